#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <sstream>

#include "../routing_search/cases.hpp"
#include "journeyman/preference.hpp"
#include "routing/balance/balance.hpp"
#include "routing/balance/scalarisation.hpp"
#include "routing/balance/segment_neighbours.hpp"
#include "routing/search/engine.hpp"
#include "support/program.hpp"

namespace routing {
namespace {

using testing::HasSubstr;
using Point = std::array<double, 2>;

// Asymmetric distances, so that a move which turns a piece round must say so.
struct Sample {
    Sample(int customers, std::uint64_t seed) : open(seed % 2 == 1), vehicles(customers) {
        jm::Random random(seed);
        std::vector<Point> places;
        for (int node = 0; node <= customers; ++node) {
            places.push_back({random.uniform(0, 100), random.uniform(0, 100)});
            demands.push_back(node == 0 ? 0 : random.between(1, 9));
        }
        for (const Point& from : places) {
            for (const Point& to : places) {
                const double straight = std::hypot(from[0] - to[0], from[1] - to[1]);
                distances.push_back(
                    std::ceil(straight * (seed % 3 == 0 ? random.uniform(1, 1.5) : 1)));
            }
        }
        if (seed % 4 >= 2) {
            vehicles = 2 + static_cast<int>(std::reduce(demands.begin(), demands.end()) / capacity);
        }
    }

    int nodes() const { return static_cast<int>(demands.size()); }
    double distance(int from, int to) const {
        return to == depot && open ? 0 : distances[from * nodes() + to];
    }

    std::string vrplib() const {
        std::string text = fmt::format(
            "TYPE : MOCVRP\nDIMENSION : {}\nCAPACITY : {}\nVEHICLES : {}\nEDGE_WEIGHT_TYPE : "
            "EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n",
            nodes(), capacity, vehicles);
        for (const double arc : distances) {
            text += fmt::format("{}\n", arc);
        }
        text += "DEMAND_SECTION\n";
        for (int node = 0; node < nodes(); ++node) {
            text += fmt::format("{} {}\n", node + 1, demands[node]);
        }
        return text + "DEPOT_SECTION\n1\n-1\nEOF\n";
    }

    Problem problem() const {
        Problem problem;
        problem.metric = geometry::Metric(nodes(), distances);
        problem.loads = {demands};
        problem.fleet = {{.capacities = {capacity}, .end = open ? open_end : depot}};
        problem.service.assign(nodes(), 0);
        problem.max_vehicles = vehicles;
        return problem;
    }

    // Every order of the customers, cut into routes in every way.
    std::vector<Point> exact_front() const {
        std::vector<int> order(nodes() - 1);
        std::iota(order.begin(), order.end(), 1);
        std::vector<Point> all;
        do {
            for (unsigned cuts = 1U << (order.size() - 1); cuts < 1U << order.size(); ++cuts) {
                Point point{};
                Usage usage;
                int last = depot;
                bool fits = std::popcount(cuts) <= vehicles;
                for (std::size_t rank = 0; fits && rank < order.size(); ++rank) {
                    usage.length += distance(std::exchange(last, order[rank]), order[rank]);
                    usage.load += demands[last];
                    fits = usage.load <= capacity;
                    if ((cuts >> rank & 1U) != 0) {
                        usage.length += distance(std::exchange(last, depot), depot);
                        point = {point[0] + usage.length, std::max(point[1], usage.length)};
                        usage = {};
                    }
                }
                if (fits) {
                    all.push_back(point);
                }
            }
        } while (std::ranges::next_permutation(order).found);
        std::ranges::sort(all);
        std::vector<Point> front;
        std::ranges::copy_if(all, std::back_inserter(front), [&](const Point& point) {
            return front.empty() || point[1] < front.back()[1];
        });
        return front;
    }

    bool open;
    int vehicles;
    Load capacity = 22;
    std::vector<Load> demands;
    std::vector<double> distances;
};

std::vector<Point> solved_front(const support::Folder& folder, std::vector<std::string> words) {
    words.insert(words.begin(), "solve");
    words.insert(words.end(), {"--out", folder.path("front.txt")});
    const support::Finished finished = support::journeyman(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    std::istringstream text(support::read_file(folder.path("front.txt")));
    std::vector<Point> front;
    for (Point point; text >> point[0] >> point[1];) {
        front.push_back(point);
    }
    return front;
}

TEST(Mocvrp, TheFilesTypeSaysWhetherRoutesAreOpen) {
    const support::Folder folder;
    const std::string file = folder.write("open.vrp",
                                          "TYPE: OVRP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: "
                                          "EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 0 5.25\nEOF\n");
    std::vector<std::string> words{file, "--domain", "mocvrp", "--steps", "10"};
    EXPECT_EQ(solved_front(folder, words).at(0)[0], 5.25);
    words.insert(words.end(), {"--set", "open=false"});
    EXPECT_EQ(solved_front(folder, words).at(0)[0], 10);
}

TEST(Mocvrp, FindsTheExactFrontsOfSmallInstances) {
    const support::Folder folder;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Sample sample(seed < 4 ? static_cast<int>(seed) + 1 : 6, seed);
        EXPECT_EQ(solved_front(folder, {folder.write("small.vrp", sample.vrplib()), "--steps",
                                        "5000", "--set", fmt::format("open={}", sample.open)}),
                  sample.exact_front())
            << "seed " << seed;
    }
}

// One vehicle drives 3 + 5 and 4 back; two drive 3 and 4, and as far back.
TEST(Mocvrp, ReadsOneInstanceOfATableOfMany) {
    const support::Folder folder;
    const std::string table = folder.write(
        "set.csv",
        "instance,node,x,y,demand\n0,0,0,0,0\n0,1,9,9,1\n1,0,0,0,0\n1,1,3,0,1\n1,2,0,4,1\n");
    std::vector<std::string> words{table,   "--domain",   "mocvrp", "--steps",    "500",
                                   "--set", "instance=1", "--set",  "capacity=30"};
    EXPECT_THAT(solved_front(folder, words), testing::ElementsAre(Point{12, 12}, Point{14, 8}));
    words.insert(words.end(), {"--set", "open=true", "--set", "vehicles=1"});
    EXPECT_THAT(solved_front(folder, words), testing::ElementsAre(Point{8, 8}));
}

TEST(Mocvrp, GeneratesThePapersCapacities) {
    const support::Folder folder;
    for (const auto& [size, capacity] :
         {std::pair(20, 30), {50, 40}, {80, 50}, {100, 50}, {150, 60}, {200, 70}}) {
        support::journeyman(
            {"generate", "mocvrp", "--size", std::to_string(size), "--out", folder.path("g.vrp")});
        EXPECT_THAT(support::read_file(folder.path("g.vrp")),
                    HasSubstr(fmt::format("CAPACITY : {}\n", capacity)));
    }
}

// Wants everything, and checks what it gets.
struct Auditor {
    static std::uint32_t expired(void* /*state*/) { return 0; }
    static std::uint32_t wanted(void* state, const double* objectives) {
        static_cast<Auditor*>(state)->asked.push_back({objectives[0], objectives[1]});
        return 1;
    }
    static void offer(void* state, const jm_solution* solution, const double* objectives) {
        Auditor& self = *static_cast<Auditor*>(state);
        const Totals totals = total(
            *self.instance, reinterpret_cast<const Solution*>(solution)->plan(*self.instance));
        EXPECT_EQ(totals.violation, 0);
        const auto near = [](const Point& point) {
            return testing::Pointwise(testing::DoubleNear(1e-8), point);
        };
        EXPECT_THAT(self.asked, testing::Each(near(objectives_of(totals))));
        EXPECT_THAT(objectives_of(totals), near({objectives[0], objectives[1]}));
        self.asked.clear();
        ++self.offers;
    }

    const Instance* instance;
    std::vector<Point> asked;
    int offers = 0;
};

void check_contracts(const Instance& instance, std::uint64_t seed, bool strict, int steps,
                     int& offers) {
    const HeuristicSet set = balance_set();
    Auditor auditor{&instance, {}};
    const jm_domain_host host{sizeof host, &auditor, Auditor::expired, Auditor::wanted,
                              Auditor::offer};
    Engine engine(instance, set, jm::Host(host), seed);
    jm::Random random(seed);
    Solution solution;
    Solution mate;
    engine.construct(solution, nullptr);
    engine.construct(mate, nullptr);
    for (int step = 0; step < steps; ++step) {
        const auto heuristic = static_cast<std::uint32_t>(step % set.heuristics.size());
        const jm::Heuristic& kind = set.heuristics[heuristic];
        const double share = random.between(0, 4) / 4.0;
        const Point weights{share, 1 - share};
        const Point ideal{random.uniform(0, 900), random.uniform(0, 200)};
        const jm_preference preference = random.chance(0.5)
                                             ? jm::weighted_sum(weights.data())
                                             : jm::tchebycheff(weights.data(), ideal.data());
        const double price = strict ? jm::infinity : 100;
        const auto cost = [&](const Totals& totals) {
            return jm::scalarise(preference, objectives_of(totals)) +
                   totals.violation * std::min(price, instance.prohibitive_penalty());
        };
        const Routes routes = solution.routes();
        const Totals before = total(instance, solution.plan(instance));
        const bool cuts = (kind.uses & JM_USES_CUTOFF) != 0 && random.chance(0.7);
        const jm_move call{sizeof call,
                           heuristic,
                           random.uniform(),
                           random.uniform(0, 0.2),
                           cuts ? cost(before) + 10 : jm::infinity,
                           price,
                           &preference,
                           nullptr};
        jm_value value{};
        jm::Move move(call, value);
        engine.apply(move, solution, &mate);

        SCOPED_TRACE(fmt::format("{}, seed {}, step {}", kind.name, seed, step));
        const Totals after = total(instance, solution.plan(instance));
        ASSERT_NEAR(engine.recompute(solution).objectives[0],
                    engine.workspace().totals(solution).cost, 1e-8);
        ASSERT_NEAR(after.longest, engine.workspace().totals(solution).longest, 1e-8);
        ASSERT_TRUE(cases::is_solution(instance.problem(), solution.plan(instance)));
        ASSERT_LE(cost(after), (kind.kind == JM_LOCAL_SEARCH ? cost(before) : call.cutoff) + 1e-6);
        ASSERT_TRUE(price < jm::infinity || after.violation <= before.violation + 1e-9);
        ASSERT_TRUE((value.abandoned == 0 && kind.kind != JM_EXPLORATION) ||
                    solution.routes() == routes);
    }
    offers += auditor.offers;
}

TEST(Balance, HeuristicsKeepTheirContracts) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        int offers = 0;
        check_contracts(Instance(Sample(25, seed).problem()), seed, seed < 8, 200, offers);
        EXPECT_GT(offers, 100) << "seed " << seed;
    }
}

TEST(Balance, HeuristicsKeepTheirContractsWithFleets) {
    jm::Random random(1);
    int offers = 0;
    for (int draw = 0; draw < 60 && !HasFailure(); ++draw) {
        Problem problem = cases::fleet_problem(random.below(cases::all_features + 1), 12, random);
        problem.workload_per_time = draw % 2 * 0.5;
        check_contracts(Instance(problem), draw, draw % 3 != 0, 40, offers);
    }
    EXPECT_GT(offers, 1000);
}

// As `pls` does, it explores from each point of the front so far.
TEST(Balance, ExplorationsFindTheExactFrontsOfSmallFleets) {
    using Archive = std::map<Point, Solution>;
    static constexpr auto is_new = [](const Archive& archive, const double* point) {
        return std::ranges::none_of(archive, [&](const auto& kept) {
            return kept.first[0] <= point[0] + 1e-6 && kept.first[1] <= point[1] + 1e-6;
        });
    };
    jm::Random random(2);
    for (int draw = 0; draw < 40; ++draw) {
        Problem problem = cases::fleet_problem(random.below(cases::all_features + 1), 4, random);
        problem.workload_per_time = draw % 2;
        const Instance instance(problem);
        std::optional<Engine> engine;
        Archive archive;
        const jm_domain_host host{
            sizeof host, &archive, Auditor::expired,
            [](void* state, const double* point) -> std::uint32_t {
                return is_new(*static_cast<Archive*>(state), point) ? 1 : 0;
            },
            [](void* state, const jm_solution* solution, const double* point) {
                (*static_cast<Archive*>(state))[{point[0], point[1]}] =
                    *reinterpret_cast<const Solution*>(solution);
            }};
        engine.emplace(instance, balance_set(), jm::Host(host), 1);
        Solution solution;
        engine->construct(solution, nullptr);
        for (int step = 0; step < 1500; ++step) {
            const auto heuristic = static_cast<std::uint32_t>(step % 2 == 0 ? 0 : 4 + step % 3);
            const jm_move call{sizeof call,  heuristic,    0.1,     0.1,
                               jm::infinity, jm::infinity, nullptr, nullptr};
            jm_value value{};
            jm::Move move(call, value);
            engine->apply(move, solution, &solution);
            offer_if_wanted(engine->workspace(), solution);
            if (!archive.empty()) {
                solution = std::next(archive.begin(), random.below(archive.size()))->second;
            }
        }
        for (const Point& point : cases::exact_front(problem)) {
            EXPECT_FALSE(is_new(archive, point.data()))
                << "draw " << draw << ": " << point[0] << ", " << point[1];
        }
    }
}

// A km takes 2 min. One vehicle works 24 + 30 min; of two, one works 12 + 20 and one 16 + 10.
TEST(Mocvrp, BalancesWorkingTime) {
    const support::Folder folder;
    std::vector<std::string> words{
        folder.write("stops.csv", "name,x,y,service\ndepot,0,0,0\na,3,0,20\nb,0,4,10\n"),
        "--domain",
        "mocvrp",
        "--steps",
        "500",
        "--set",
        "balance=time"};
    words.insert(words.begin(), "solve");
    EXPECT_THAT(support::journeyman(words).err, HasSubstr("`balance=time` needs travel times"));
    words.erase(words.begin());
    words.insert(words.end(), {"--set", "speed=30"});
    EXPECT_THAT(solved_front(folder, words), testing::ElementsAre(Point{12, 54}, Point{14, 32}));
}

TEST(Balance, DescentFollowsThePreference) {
    Sample roomy(60, 1);
    roomy.capacity = 150;
    const Instance instance(roomy.problem());
    Engine engine(instance, balance_set(), {}, 1);
    const auto descended = [&](Point weights) {
        const jm_preference preference = jm::weighted_sum(weights.data());
        Solution solution;
        engine.construct(solution, &preference);
        return total(instance, solution.routes());
    };
    const Totals cheap = descended({1, 0});
    const Totals fair = descended({0, 1});
    EXPECT_LT(cheap.length, fair.length);
    EXPECT_LT(fair.longest, 0.9 * cheap.longest);
}

}  // namespace
}  // namespace routing
