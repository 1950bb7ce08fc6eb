#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <sstream>

#include "journeyman/random.hpp"
#include "support/program.hpp"

namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

constexpr double infinity = std::numeric_limits<double>::infinity();

Json solve(const std::string& file, int steps, const Words& options = {}) {
    Words words{"solve", file, "--solver", "anneal", "--json", "--steps", std::to_string(steps)};
    words.insert(words.end(), options.begin(), options.end());
    const support::Finished run = support::journeyman(words);
    EXPECT_EQ(run.status, 0) << run.err;
    return Json::parse(run.out);
}

double cost(const Json& result) { return result.at("solutions").at(0).at("objectives").at(0); }
int vehicles(const Json& result) { return result.at("solutions").at(0).at("vehicles"); }

// A routing problem that is small enough to solve by trying everything.
struct Small {
    static constexpr int capacity = 20;

    Small(int customers, int variant, jm::Random& random)
        : nodes(customers + 1),
          open(variant % 2 == 1),
          service(variant % 3 == 0 ? 10 : 0),
          limit(service > 0 ? 215 : infinity),
          weights(nodes, std::vector<int>(nodes)),
          demands(nodes) {
        const bool symmetric = variant % 4 < 2;
        for (int from = 1; from < nodes; ++from) {
            demands[from] = random.between(0, 12);
            for (int to = 0; to < from; ++to) {
                weights[from][to] = random.between(0, 100);
                weights[to][from] = symmetric ? weights[from][to] : random.between(0, 100);
            }
        }
    }

    std::string text() const {
        std::ostringstream out;
        out << "NAME : small\nTYPE : " << (open ? "OVRP" : "CVRP") << "\nDIMENSION : " << nodes
            << "\nCAPACITY : " << capacity << '\n';
        if (service > 0) {
            out << "DISTANCE : " << limit << "\nSERVICE_TIME : " << service << '\n';
        }
        out << "EDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\n"
               "EDGE_WEIGHT_SECTION\n";
        for (const std::vector<int>& row : weights) {
            for (const int weight : row) {
                out << weight << ' ';
            }
            out << '\n';
        }
        out << "DEMAND_SECTION\n";
        for (int node = 0; node < nodes; ++node) {
            out << node + 1 << ' ' << demands[node] << '\n';
        }
        return out.str() + "DEPOT_SECTION\n1\n-1\nEOF\n";
    }

    double best_route(unsigned set) const {
        std::vector<int> order;
        int load = 0;
        for (int customer = 1; customer < nodes; ++customer) {
            if ((set >> (customer - 1) & 1U) != 0) {
                order.push_back(customer);
                load += demands[customer];
            }
        }
        if (load > capacity) {
            return infinity;
        }
        double least = infinity;
        do {
            double length = weights[0][order.front()] + (open ? 0 : weights[order.back()][0]);
            for (std::size_t at = 1; at < order.size(); ++at) {
                length += weights[order[at - 1]][order[at]];
            }
            least = std::min(least, length);
        } while (std::ranges::next_permutation(order).found);
        const double duration = least + service * static_cast<double>(order.size());
        return duration <= limit ? least + (open ? 1000 : 0) : infinity;
    }

    double optimum() const {
        std::vector<double> route(1U << (nodes - 1));
        std::vector<double> best(route.size(), infinity);
        best[0] = 0;
        for (unsigned set = 1; set < best.size(); ++set) {
            route[set] = best_route(set);
            for (unsigned part = set; part != 0; part = (part - 1) & set) {
                best[set] = std::min(best[set], route[part] + best[set ^ part]);
            }
        }
        return best.back();
    }

    int nodes;
    bool open;
    int service;
    double limit;
    std::vector<std::vector<int>> weights;
    std::vector<int> demands;
};

class Anneal : public testing::Test {
protected:
    std::string generate(const std::string& domain, int size, const Words& settings = {}) {
        std::string path = folder.path(domain + std::to_string(size) + ".txt");
        Words words{"generate", domain, "--size", std::to_string(size), "--out", path};
        for (const std::string& setting : settings) {
            words.insert(words.end(), {"--set", setting});
        }
        EXPECT_EQ(support::journeyman(words).status, 0);
        return path;
    }

    support::Folder folder;
};

TEST_F(Anneal, FindsTheOptimumThatBruteForceFinds) {
    jm::Random random(1);
    for (const int customers : {1, 2, 3, 6, 9}) {
        for (int variant = 0; variant < 12; variant += customers < 6 ? 3 : 1) {
            const Small small(customers, variant, random);
            EXPECT_EQ(cost(solve(folder.write("small.vrp", small.text()), 30'000)), small.optimum())
                << small.text();
        }
    }
}

// No customer can move without overloading a route, so only a search that allows this gets on.
TEST_F(Anneal, SolvesDemandsThatFillTheFleetExactly) {
    const Words rings{"layout=rings", "route_size=20"};
    const auto solve_filled = [&](const std::string& fill) {
        return solve(generate("ovrp", 120, {rings[0], rings[1], fill}), 100'000);
    };
    const Json exact = solve_filled("fill=1");
    const Json loose = solve_filled("fill=0.9");
    EXPECT_EQ(vehicles(exact), 6);
    EXPECT_EQ(vehicles(loose), 6);
    EXPECT_LT(cost(exact) - 6000, 1.1 * (cost(loose) - 6000));
}

TEST_F(Anneal, KeepsATightFleetLimit) {
    const std::string file = generate("cvrp", 100, {"route_size=5", "fill=0.99"});
    EXPECT_EQ(vehicles(solve(file, 50'000, {"--set", "vehicles=20"})), 20);
}

// Far from the depot an overload saves much. An oscillating penalty weight would keep disturbing
// the routes, and the results would vary with the seed.
TEST_F(Anneal, SeedsAgreeOnFullRoutesFarFromTheDepot) {
    const std::string file =
        generate("cvrp", 240, {"depot=corner", "demands=unit", "route_size=8", "fill=1"});
    std::vector<double> costs;
    for (const char* seed : {"1", "2", "3"}) {
        costs.push_back(cost(solve(file, 100'000, {"--seed", seed})));
    }
    EXPECT_LT(std::ranges::max(costs), 1.002 * std::ranges::min(costs));
}

TEST_F(Anneal, NeverEndsWorseThanItsStart) {
    const std::string file = generate("ovrp", 150, {"route_limit=true"});
    const std::string start = folder.path("start.sol");
    const double reached = cost(solve(file, 50'000, {"--out", start}));
    for (const int steps : {1, 100, 5000}) {
        for (const char* threads : {"1", "2"}) {
            EXPECT_LE(cost(solve(file, steps,
                                 {"--start", start, "--threads", threads, "--set", "hot=9"})),
                      reached + 1e-9);
        }
    }
}

TEST_F(Anneal, ATeamRepeatsExactly) {
    for (const int size : {30, 300}) {
        const std::string file = generate("cvrp", size);
        const Json team = solve(file, 45'000, {"--threads", "3"});
        EXPECT_EQ(solve(file, 45'000, {"--threads", "3"})["solutions"], team["solutions"]);
        EXPECT_LE(cost(team), cost(solve(file, 3000)));
    }
}

// Without `parts`, each thread searches the whole solution with its sixth of the steps.
TEST_F(Anneal, ATeamSharesTheWork) {
    const std::string file = generate("cvrp", 1000, {"route_size=20", "depot=centre"});
    for (const char* seed : {"1", "2"}) {
        const Json divided = solve(file, 60'000, {"--seed", seed, "--threads", "6"});
        const Json separate =
            solve(file, 60'000, {"--seed", seed, "--threads", "6", "--deny", "parts"});
        EXPECT_LT(cost(divided), 0.999 * cost(separate)) << seed;
    }
}

// With this seed, the threads' calibrations disagree on whether there are two cost scales.
TEST_F(Anneal, ATeamKeepsOneScheduleWhereItsCalibrationsDiffer) {
    const std::string file = generate("cvrp", 3000);
    EXPECT_LT(cost(solve(file, 30'000, {"--threads", "3"})), cost(solve(file, 1)));
}

TEST_F(Anneal, ImprovesWithOtherHeuristicsAndBehindAClosedBarrier) {
    const std::string routes = generate("cvrp", 80);
    const Words closed{"--deny", "cost_scale", "--deny", "distance", "--deny", "parts"};
    const Words classic{"--set", "heuristics=classic"};
    for (const auto& [file, options] : {std::pair(routes, closed), std::pair(routes, classic),
                                        std::pair(generate("tsp", 80), closed)}) {
        EXPECT_LT(cost(solve(file, 10'000, options)), 0.99 * cost(solve(file, 1, options)));
    }
}

TEST_F(Anneal, CoolsAsOftenAsAsked) {
    const Json result = solve(generate("cvrp", 30), 5000, {"--set", "cycles=3", "--set", "hot=2"});
    EXPECT_EQ(result["notes"]["cycles"]["last"], 3);
    EXPECT_EQ(result["notes"]["hot"]["last"], 2);
}

}  // namespace
