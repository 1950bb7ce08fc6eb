#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "qap/instance_file.hpp"
#include "samples.hpp"

namespace qap {
namespace {

enum Heuristic : std::uint32_t {
    first_improvement,
    best_improvement,
    random_swaps,
    best_swaps,
    reassign_randomly,
    reassign_facilities,
    reassign_locations,
    pmx,
    ox,
    heuristic_count
};

using Table = std::vector<std::vector<std::int64_t>>;

// An instance in plain integers, with negative entries and diagonals, valued by the definition.
struct Plain {
    explicit Plain(std::size_t facilities, unsigned symmetries = 0, int least = -50, int most = 999)
        : size(facilities), random(facilities + symmetries), text(std::to_string(size) + "\n") {
        flow = draw((symmetries & 1U) != 0, least, most);
        distance = draw((symmetries & 2U) != 0, least, most);
    }

    Table draw(bool symmetric, int least, int most) {
        Table table(size, std::vector<std::int64_t>(size));
        for (std::size_t x = 0; x < size; ++x) {
            for (std::size_t y = 0; y < size; ++y) {
                table[x][y] = symmetric && y < x ? table[y][x] : random.between(least, most);
                text += std::to_string(table[x][y]) + (y + 1 == size ? "\n" : " ");
            }
        }
        return table;
    }

    // Facilities at location `size` are left out.
    double cost(const Permutation& location) const {
        std::int64_t sum = 0;
        for (std::size_t x = 0; x < size; ++x) {
            for (std::size_t y = 0; y < size; ++y) {
                if (location[x] < size && location[y] < size) {
                    sum += flow[x][y] * distance[location[x]][location[y]];
                }
            }
        }
        return static_cast<double>(sum);
    }

    Permutation best_neighbour(const Permutation& location) const {
        std::vector<Permutation> neighbours;
        for (std::size_t x = 0; x < size; ++x) {
            for (std::size_t y = 0; y < x; ++y) {
                neighbours.push_back(location);
                std::swap(neighbours.back()[x], neighbours.back()[y]);
            }
        }
        return std::ranges::min(neighbours, {}, [&](const Permutation& one) { return cost(one); });
    }

    // Rebuilds all of an assignment, by facilities or by locations.
    Permutation greedy(bool by_location) const {
        const Table& own = by_location ? distance : flow;
        Permutation order = identity(size);
        std::ranges::stable_sort(order, {}, [&](std::size_t x) {
            std::int64_t total = 0;
            for (std::size_t y = 0; y < size; ++y) {
                total -= own[x][y] + own[y][x];
            }
            return total;
        });
        Permutation location(size, size);
        for (const std::uint32_t next : order) {
            std::vector<Permutation> choices;
            for (std::uint32_t partner = 0; partner < size; ++partner) {
                const std::uint32_t x = by_location ? partner : next;
                const std::uint32_t k = by_location ? next : partner;
                if (location[x] == size && std::ranges::count(location, k) == 0) {
                    choices.push_back(location);
                    choices.back()[x] = k;
                }
            }
            location =
                std::ranges::min(choices, {}, [&](const Permutation& one) { return cost(one); });
        }
        return location;
    }

    std::size_t size;
    jm::Random random;
    std::string text;
    Table flow;
    Table distance;
};

struct Search {
    explicit Search(const Plain& plain, jm::Host host = {})
        : domain(load(plain.text)), context(domain, host, 1) {
        restart();
    }

    void restart() {
        context.construct(solution, nullptr);
        context.construct(mate, nullptr);
    }

    jm_value call(std::uint32_t heuristic, double strength, double cutoff = jm::infinity) {
        const jm_move asked{sizeof asked, heuristic,    strength, strength,
                            cutoff,       jm::infinity, nullptr,  nullptr};
        jm_value value{};
        jm::Move move(asked, value);
        static const auto heuristics = Domain::Context::heuristics();
        heuristics[move.heuristic()].apply(context, move, solution, &mate);
        return value;
    }

    Domain domain;
    Domain::Context context;
    Solution solution;
    Solution mate;
};

void expect_valid(const Plain& plain, const Solution& solution) {
    ASSERT_TRUE(std::ranges::is_permutation(solution.location, identity(plain.size)));
    EXPECT_EQ(solution.cost, plain.cost(solution.location));
}

void expect_true_costs(const Plain& plain) {
    Search search(plain);
    for (const double strength : {0.0, 0.2, 1.0}) {
        for (std::uint32_t heuristic = 0; heuristic < heuristic_count; ++heuristic) {
            SCOPED_TRACE(heuristic);
            search.call(heuristic, strength);
            expect_valid(plain, search.solution);
            std::swap(search.solution, search.mate);
        }
    }
}

TEST(QapCosts, EverySwapDeltaIsTheDifferenceOfTwoCosts) {
    for (unsigned symmetries = 0; symmetries < 4; ++symmetries) {
        Plain plain(19, symmetries);
        const Instance instance = read_instance({"in", plain.text});
        SwapTable table(instance);
        const jm_move asked{};
        jm_value value{};
        jm::Move move(asked, value);
        Permutation location = identity(plain.size);
        for (int round = 0; round < 3; ++round) {
            plain.random.shuffle(location);
            ASSERT_TRUE(table.follow(location, {}, move));
            EXPECT_EQ(instance.cost(location), plain.cost(location));
            for (std::size_t x = 0; x < plain.size; ++x) {
                for (std::size_t y = 0; y < plain.size; ++y) {
                    Permutation swapped = location;
                    std::swap(swapped[x], swapped[y]);
                    const double delta = plain.cost(swapped) - plain.cost(location);
                    ASSERT_EQ(instance.swap_delta(location, x, y), delta);
                    ASSERT_EQ(table.delta(x, y), delta);
                }
            }
        }
    }
}

TEST(QapCosts, EveryHeuristicKeepsThemTrue) {
    for (const std::size_t size : {1, 2, 3, 8, 13}) {
        for (unsigned symmetries = 0; symmetries < 4; ++symmetries) {
            expect_true_costs(Plain(size, symmetries));
        }
    }
}

TEST(QapCosts, TheyAreExactAtTheLimit) { expect_true_costs(Plain(10, 0, 999'000, 1'000'000)); }

TEST(QapHeuristics, TheyFindTheOptimumThatBruteForceFinds) {
    for (unsigned symmetries = 0; symmetries < 4; ++symmetries) {
        const Plain plain(7, symmetries);
        double optimum = jm::infinity;
        Permutation location = identity(plain.size);
        do {
            optimum = std::min(optimum, plain.cost(location));
        } while (std::ranges::next_permutation(location).found);
        Search search(plain);
        double best = jm::infinity;
        for (std::uint32_t step = 0; step < 900; ++step) {
            search.call(step % heuristic_count, 0.5);
            best = std::min(best, search.solution.cost);
        }
        EXPECT_EQ(best, optimum);
    }
}

TEST(QapHeuristics, LocalSearchesEndAtALocalOptimum) {
    const Plain plain(14);
    Search search(plain);
    for (std::uint32_t round = 0; round < 40; ++round) {
        search.restart();
        const double before = search.solution.cost;
        EXPECT_GT(search.call(round % 2, round / 40.0).work, 0U);
        EXPECT_LE(search.solution.cost, before);
        EXPECT_GE(plain.cost(plain.best_neighbour(search.solution.location)), search.solution.cost);
    }
}

TEST(QapHeuristics, BestImprovementIsSteepestDescentAndDepthGoesFurther) {
    const Plain plain(14);
    Search search(plain);
    int gains = 0;
    for (int round = 0; round < 10; ++round) {
        search.restart();
        Permutation expected = search.solution.location;
        while (plain.cost(plain.best_neighbour(expected)) < plain.cost(expected)) {
            expected = plain.best_neighbour(expected);
        }
        search.call(best_improvement, 0);
        EXPECT_EQ(search.solution.location, expected);
        search.call(best_improvement, 1);
        gains += search.solution.cost < plain.cost(expected) ? 1 : 0;
    }
    EXPECT_GT(gains, 0);
}

TEST(QapHeuristics, BestSwapsLeaveALocalOptimumAndDoNotSwapBack) {
    const Plain plain(14);
    Search search(plain);
    search.call(first_improvement, 0);
    const Solution optimum = search.solution;
    search.call(best_swaps, 0);
    EXPECT_EQ(search.solution.location, plain.best_neighbour(optimum.location));
    search.solution = optimum;
    search.call(best_swaps, 0.12);  // Two swaps.
    EXPECT_GT(Domain::Context::distance(search.solution, optimum), 2.0 / 14);
}

TEST(QapHeuristics, GreedyRebuildsMatchPlainOnes) {
    for (unsigned symmetries = 0; symmetries < 4; ++symmetries) {
        const Plain plain(11, symmetries, -50'000, 900'000);  // Too wide a range for ties.
        Search search(plain);
        search.call(reassign_facilities, 1);
        EXPECT_EQ(search.solution.location, plain.greedy(false));
        search.call(reassign_locations, 1);
        EXPECT_EQ(search.solution.location, plain.greedy(true));
    }
}

TEST(QapHeuristics, IntensityBoundsTheFacilitiesThatMove) {
    Search search{Plain(40)};
    for (const auto& [heuristic, most] : {std::pair(random_swaps, 4),
                                          {reassign_randomly, 5},
                                          {reassign_facilities, 10},
                                          {reassign_locations, 10}}) {
        double furthest = 0;
        for (int round = 0; round < 50; ++round) {
            search.restart();
            const Solution before = search.solution;
            search.call(heuristic, 0.25);
            furthest = std::max(furthest, Domain::Context::distance(before, search.solution));
        }
        EXPECT_EQ(furthest, most / 40.0) << heuristic;
    }
}

// The children of all ten segments.
TEST(QapHeuristics, CrossoversGiveTheTextbookChildren) {
    const Plain plain(4);
    Search search(plain);
    const auto children = [&](std::uint32_t heuristic) {
        std::set<Permutation> seen;
        search.mate.location = {2, 0, 3, 1};
        for (int round = 0; round < 200; ++round) {
            search.solution.location = identity(4);
            search.call(heuristic, 0);
            seen.insert(search.solution.location);
        }
        return seen;
    };
    EXPECT_EQ(children(pmx), (std::set<Permutation>{{2, 1, 0, 3},
                                                    {1, 0, 2, 3},
                                                    {0, 1, 3, 2},
                                                    {0, 3, 2, 1},
                                                    {2, 0, 1, 3},
                                                    {1, 0, 3, 2},
                                                    {0, 2, 3, 1},
                                                    {2, 0, 3, 1}}));
    EXPECT_EQ(
        children(ox),
        (std::set<Permutation>{
            {0, 3, 1, 2}, {0, 1, 3, 2}, {0, 3, 2, 1}, {2, 0, 1, 3}, {3, 1, 2, 0}, {0, 1, 2, 3}}));
}

TEST(QapHeuristics, ACutoffLeavesTheSolutionAsItWas) {
    const Plain plain(9);
    Search search(plain);
    int abandoned = 0;
    for (int round = 0; round < 100; ++round) {
        const Solution before = search.solution;
        if (search.call(random_swaps, round / 100.0, before.cost).abandoned != 0) {
            EXPECT_EQ(search.solution, before);
            ++abandoned;
        }
        EXPECT_LE(search.solution.cost, before.cost);
        expect_valid(plain, search.solution);
    }
    EXPECT_GT(abandoned, 0);
    EXPECT_LT(abandoned, 100);
}

TEST(QapHeuristics, ADeadlineAtAnyMomentSpoilsNoLaterCall) {
    const Plain plain(12);
    int polls_left = 0;
    const auto expired = [](void* left) { return --*static_cast<int*>(left) < 0 ? 1U : 0U; };
    const jm_domain_host host{sizeof host, &polls_left, expired, nullptr, nullptr};
    for (int polls = 0; polls < 30; ++polls) {
        Search search(plain, jm::Host(host));
        for (std::uint32_t heuristic = 0; heuristic < heuristic_count; ++heuristic) {
            search.restart();
            polls_left = polls;
            search.call(heuristic, 1);
            EXPECT_GE(polls_left, -1) << "it went on after the deadline";
            expect_valid(plain, search.solution);
        }
    }
}

}  // namespace
}  // namespace qap
