// The classic heuristics against versions that measure whole tours, and against their odds.
#include "tours/classic/classic.hpp"

#include <gtest/gtest.h>

#include <map>

#include "problems.hpp"

namespace tour::testing {
namespace {

struct Bench {
    Bench(Kind kind, int size, jm::Host host = {})
        : random(size),
          problem(random_problem(kind, size, 1, random)),
          neighbour_lists(problem),
          heuristics(problem, neighbour_lists, host, 1),
          tour(Tour::of(problem, random_order(size, random))),
          mate(Tour::of(problem, random_order(size, random))) {}

    std::uint64_t apply(std::uint32_t heuristic, double strength) {
        const jm_move request{sizeof request, heuristic,    strength, strength,
                              jm::infinity,   jm::infinity, nullptr,  nullptr};
        jm_value value{};
        jm::Move move(request, value);
        heuristics.apply(move, tour, &mate);
        return value.work;
    }
    double length(const Order& order) const { return problem.measure(order)[0]; }

    jm::Random random;
    Problem problem;
    classic::NeighbourLists neighbour_lists;
    classic::Heuristics heuristics;
    Tour tour;
    Tour mate;
};

Order from(Order order, int city) {
    std::ranges::rotate(order, std::ranges::find(order, city));
    return order;
}

Order reversed(const Order& order, int first, int last) {
    Order result = from(order, first);
    std::reverse(result.begin(), std::ranges::find(result, last) + 1);
    return result;
}

Order two_opt_at(const Bench& bench, const Order& start, int city, bool best) {
    Order order = start;
    for (const auto& near : bench.neighbour_lists.candidates(city)) {
        const Order tried = reversed(best ? start : order, city, near.city);
        order = bench.length(tried) < bench.length(order) ? tried : order;
    }
    return order;
}

Order three_opt_at(const Bench& bench, const Order& order, int city) {
    const int before = from(order, city).back();
    for (const auto& near : bench.neighbour_lists.candidates(city)) {
        if (near.city == before || near.city == from(order, before).back()) {
            continue;
        }
        const Order trial = reversed(order, city, near.city);
        const int following = from(trial, near.city)[1];
        for (const int start : {following, before}) {
            for (const auto& [end, distance] : bench.neighbour_lists.candidates(start)) {
                const Order tried = reversed(trial, start, end);
                if (end != before && end != near.city && end != following &&
                    bench.length(tried) < bench.length(order)) {
                    return tried;
                }
            }
        }
    }
    return order;
}

Order plain_descent(const Bench& bench, std::uint32_t heuristic, int sweeps) {
    Order order = order_of(bench.tour);
    for (double last = jm::infinity; sweeps > 0 && bench.length(order) < last; --sweeps) {
        last = bench.length(order);
        for (int city = 0; city < bench.problem.size(); ++city) {
            order = heuristic == 8 ? three_opt_at(bench, order, city)
                                   : two_opt_at(bench, order, city, heuristic == 7);
        }
    }
    return from(order, order_of(bench.tour).front());
}

// It draws the cities with a copy of the heuristics' generator.
Order plain_reinsertion(const Bench& bench, double share) {
    classic::Scratch scratch = bench.heuristics.scratch();
    const Order source = order_of(bench.tour);
    const auto positions = scratch.draw_positions(1 + static_cast<int>(share * (scratch.size - 1)));
    Order order = source;
    for (const int position : positions) {
        std::erase(order, source[position]);
    }
    for (const int position : positions) {
        std::vector<double> legs;
        for (int previous = order.back(); const int next : order) {
            legs.push_back(scratch.distance(std::exchange(previous, next), source[position]) +
                           scratch.distance(source[position], next));
        }
        order.insert(order.begin() + (std::ranges::min_element(legs) - legs.begin()),
                     source[position]);
    }
    return order;
}

constexpr std::array symmetric_kinds{Kind::plane, Kind::grid, Kind::one_position, Kind::line,
                                     Kind::symmetric};

TEST(ClassicTours, HaveHyFlexsNumbersKindsAndParameters) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Order> numbers;
    for (int number = 0; const jm::Heuristic& heuristic : classic::Heuristics::list()) {
        numbers[{heuristic.kind, heuristic.uses}].push_back(number++);
    }
    EXPECT_EQ(numbers, (decltype(numbers){{{JM_MUTATION, 0}, {0, 1, 2}},
                                          {{JM_MUTATION, JM_USES_INTENSITY}, {3, 4}},
                                          {{JM_RUIN_RECREATE, JM_USES_INTENSITY}, {5}},
                                          {{JM_LOCAL_SEARCH, JM_USES_DEPTH}, {6, 7, 8}},
                                          {{JM_CROSSOVER, 0}, {9, 10, 11, 12}}}));
}

TEST(ClassicTours, KeepExactLengthsAndLeaveCopiesAlone) {
    for (const Kind kind : symmetric_kinds) {
        for (const int size : {1, 2, 3, 4, 5, 9, 80}) {
            Bench bench(kind, size);
            for (int call = 0; call < 300; ++call) {
                const Tour copy = bench.tour;
                const Order source = order_of(copy);
                bench.apply(bench.random.below(13U), bench.random.below(6) / 5.0);
                ASSERT_TRUE(visits_each_node_once(order_of(bench.tour), size));
                ASSERT_EQ(bench.tour.lengths[0], bench.length(order_of(bench.tour)));
                ASSERT_EQ(order_of(copy), source);
            }
        }
    }
}

TEST(ClassicTours, SearchesAndReinsertionMatchThePlainOnes) {
    for (const Kind kind : symmetric_kinds) {
        for (const int size : {4, 5, 7, 12, 40}) {
            Bench bench(kind, size);
            for (int call = 0; call < (size < 40 ? 60 : 20); ++call) {
                if (bench.random.chance(0.7)) {
                    bench.apply(bench.random.below(5U), 0.2);
                }
                const auto heuristic = 5 + bench.random.below(4U);
                const int fifth = bench.random.below(5);
                const Order expected = heuristic == 5
                                           ? plain_reinsertion(bench, (fifth + 1) / 10.0)
                                           : plain_descent(bench, heuristic, 10 * (fifth + 1));
                bench.apply(heuristic, fifth / 5.0);
                ASSERT_EQ(order_of(bench.tour), expected)
                    << "heuristic " << heuristic << ", size " << size;
            }
        }
    }
}

TEST(ClassicTours, ConstructionGoesToTheNearestUnvisitedCity) {
    Bench bench(Kind::plane, 400);
    std::set<int> starts;
    for (int made = 0; made < 4; ++made) {
        bench.heuristics.construct(bench.tour);
        const Order order = order_of(bench.tour);
        ASSERT_TRUE(visits_each_node_once(order, 400));
        starts.insert(order.front());
        for (auto next = order.begin() + 1; next != order.end(); ++next) {
            ASSERT_EQ(next, std::ranges::min_element(next, order.end(), {}, [&](int city) {
                          return bench.problem.length(0, next[-1], city);
                      }));
        }
    }
    EXPECT_GT(starts.size(), 1U);
}

Order without(Order order, const Order& cities) {
    std::erase_if(order, [&](int city) { return std::ranges::count(cities, city) > 0; });
    return order;
}

Order inserted(Order order, std::ptrdiff_t position, const Order& cities) {
    order.insert(order.begin() + position, cities.begin(), cities.end());
    return order;
}

// The results of a heuristic on five cities, from each of its equally likely draws.
std::vector<Order> outcomes(std::uint32_t heuristic, const Order& first, const Order& second) {
    std::vector<Order> all;
    for (int pair = 0; pair < 25; ++pair) {
        const int i = pair / 5;
        const int j = pair % 5;
        const Order stretch(first.begin() + std::min(i, j), first.begin() + std::max(i, j));
        Order order = first;
        if (heuristic == 1) {
            std::swap(order[i], order[j]);
        } else if (heuristic == 12) {
            order = inserted(without(second, {first.begin(), first.begin() + i}), 0,
                             {first.begin(), first.begin() + i});
        } else if (i == j) {
            continue;
        } else if (heuristic == 0) {
            order = inserted(without(first, {first[i]}), j, {first[i]});
        } else if (heuristic == 4) {
            std::reverse(order.begin() + (i < j ? i : j + 1), order.begin() + (i < j ? j + 1 : i));
        } else if (heuristic == 9) {
            const Order head(second.begin(), std::ranges::find(second, stretch.front()));
            order = inserted(without(second, stretch), std::ssize(without(head, stretch)), stretch);
        } else {
            order = inserted(without(second, stretch), std::min(i, j), stretch);
        }
        all.push_back(order);
    }
    return all;
}

std::vector<Order> precedence_outcomes(const Order& first, const Order& second) {
    std::vector<Order> all(32);
    for (int coins = 0; Order& child : all) {
        for (int position = 0; position < 5; ++position) {
            child.push_back(without((coins >> position & 1) == 0 ? first : second, child).front());
        }
        ++coins;
    }
    return all;
}

// Each order counts once for each choice of positions that covers those which differ.
std::vector<Order> shuffle_outcomes(const Order& first, int positions) {
    std::vector<Order> all;
    Order order{0, 1, 2, 3, 4};
    do {
        unsigned differing = 0;
        for (int position = 0; position < 5; ++position) {
            differing |= order[position] != first[position] ? 1U << position : 0;
        }
        for (unsigned chosen = 0; chosen < 32; ++chosen) {
            if (std::popcount(chosen) == positions && (differing & ~chosen) == 0) {
                all.push_back(order);
            }
        }
    } while (std::ranges::next_permutation(order).found);
    return all;
}

TEST(ClassicTours, MutationsAndCrossoversHaveTheirOdds) {
    Bench bench(Kind::plane, 5);
    const Tour source = bench.tour;
    const Order first = order_of(source);
    const Order second = order_of(bench.mate);
    constexpr int draws = 12000;
    for (const std::uint32_t heuristic : {0, 1, 2, 3, 4, 9, 10, 11, 12}) {
        const std::vector<Order> all = heuristic == 2    ? shuffle_outcomes(first, 5)
                                       : heuristic == 3  ? shuffle_outcomes(first, 3)
                                       : heuristic == 11 ? precedence_outcomes(first, second)
                                                         : outcomes(heuristic, first, second);
        std::map<Order, int> seen;
        for (int draw = 0; draw < draws; ++draw) {
            bench.tour = source;
            bench.apply(heuristic, heuristic == 3 ? 0.5 : 0.2);
            ++seen[order_of(bench.tour)];
        }
        EXPECT_EQ(seen.size(), std::set(all.begin(), all.end()).size()) << heuristic;
        for (const auto& [order, count] : seen) {
            const double expected = 1.0 * draws * std::ranges::count(all, order) / all.size();
            EXPECT_NEAR(count, expected, 4.5 * std::sqrt(expected)) << heuristic;
        }
    }
}

TEST(ClassicTours, LongCallsEndAtTheDeadlineWithAValidTour) {
    std::uint32_t expired = 0;
    jm_domain_host host{};
    host.state = &expired;
    host.expired = [](void* state) { return *static_cast<std::uint32_t*>(state); };
    Bench bench(Kind::plane, 2000, jm::Host(host));
    const Tour start = bench.tour;
    for (const std::uint32_t heuristic : {5, 6, 7, 8}) {
        std::array<std::uint64_t, 2> work{};
        for (expired = 0; expired < 2; ++expired) {
            bench.tour = start;
            work.at(expired) = bench.apply(heuristic, 1);
            EXPECT_TRUE(visits_each_node_once(order_of(bench.tour), 2000));
            EXPECT_EQ(bench.tour.lengths[0], bench.length(order_of(bench.tour)));
        }
        EXPECT_LT(4 * work[1], work[0]) << heuristic;
    }
}

}  // namespace
}  // namespace tour::testing
