#include "tours/search/heuristics.hpp"

#include <gtest/gtest.h>

#include "journeyman/preference.hpp"
#include "problems.hpp"

namespace tour::testing {
namespace {

// Stands in for the host, and keeps every neighbour that it is offered.
class Bench {
public:
    Bench(Kind kind, int size, int objectives, jm::Random& random)
        : problem(random_problem(kind, size, objectives, random)),
          pool(problem),
          heuristics(problem, pool, jm::Host(host_), random.next()),
          list(Heuristics::list(problem)) {}

    std::uint32_t named(std::string_view name) const {
        return std::ranges::find(list, name, &jm::Heuristic::name) - list.begin();
    }
    jm_value apply(const jm_move& request, Tour& tour, const Tour* mate = nullptr) {
        jm_value value{};
        jm::Move move(request, value);
        offers.clear();
        heuristics.apply(move, tour, mate);
        return value;
    }
    bool is_sound(const Tour& tour) const {
        const Order order = order_of(tour);
        return visits_each_node_once(order, problem.size()) &&
               problem.measure(order) == tour.lengths;
    }

private:
    jm_domain_host host_{
        sizeof(jm_domain_host), this, [](void*) { return 0U; },
        [](void*, const double*) { return 1U; },
        [](void* self, const jm_solution* tour, const double*) {
            static_cast<Bench*>(self)->offers.push_back(*reinterpret_cast<const Tour*>(tour));
        }};

public:
    Problem problem;
    EdgePool pool;
    Heuristics heuristics;
    std::vector<jm::Heuristic> list;
    std::vector<Tour> offers;
};

jm_move move_of(std::uint32_t heuristic, double depth, const jm_preference* preference) {
    return {sizeof(jm_move), heuristic,    0.5,        depth,
            jm::infinity,    jm::infinity, preference, nullptr};
}

void check_random_move(Bench& bench, std::vector<Tour>& tours, jm::Random& random) {
    const std::size_t objectives = bench.problem.objectives();
    const double weights[]{0.1 + random.below(2), 0.5 * random.below(3), 0.7};
    const jm_preference preference =
        objectives > 1 && random.chance(0.3) ? jm::tchebycheff(weights) : jm::weighted_sum(weights);
    const auto score = [&](const Tour& tour) {
        return jm::scalarise(preference, {tour.lengths.data(), objectives});
    };
    Tour& tour = tours[random.below(tours.size())];
    const Tour before = tour;
    const Tour mate = tours[random.below(tours.size())];
    jm_move move = move_of(random.below(bench.list.size()), random.uniform(), &preference);
    move.intensity = random.uniform();
    const jm::Heuristic& heuristic = bench.list[move.heuristic];
    SCOPED_TRACE(heuristic.name);
    if (heuristic.kind == JM_EXPLORATION) {
        // Far from the front, a neighbourhood is too large to check quickly.
        bench.apply(move_of(bench.named("Or-opt and 3-opt"), 1, &preference), tour);
        const Order explored = order_of(tour);
        bench.apply(move, tour);
        ASSERT_EQ(order_of(tour), explored);
        for (int left = 30; left > 0 && !bench.offers.empty(); --left) {
            ASSERT_TRUE(bench.is_sound(bench.offers[random.below(bench.offers.size())]));
        }
        tour = bench.offers.empty() ? tour : bench.offers.back();
        return;
    }
    if ((heuristic.uses & JM_USES_CUTOFF) != 0 && random.chance(0.5)) {
        move.cutoff = score(before);
    }
    const jm_value value = bench.apply(move, tour, &mate);
    ASSERT_TRUE(bench.is_sound(tour));
    ASSERT_LE(score(tour), heuristic.kind == JM_LOCAL_SEARCH ? score(before) : move.cutoff);
    if (value.abandoned != 0) {
        ASSERT_EQ(order_of(tour), order_of(before));
    }
}

TEST(TourHeuristics, EveryMoveAgreesWithFullRecomputation) {
    jm::Random random(1);
    for (const Kind kind : kinds) {
        for (const int size : {1, 2, 3, 4, 5, 6, 9, 14, 40}) {
            for (const int objectives : {1, 2, 3}) {
                SCOPED_TRACE(::testing::Message()
                             << "kind " << static_cast<int>(kind) << ", " << size << " nodes, "
                             << objectives << " objectives");
                Bench bench(kind, size, objectives, random);
                std::vector tours(3, Tour::of(bench.problem, random_order(size, random)));
                bench.heuristics.construct(tours.front(), nullptr);
                ASSERT_TRUE(bench.is_sound(tours.front()));
                for (int step = 0; step < 120; ++step) {
                    ASSERT_NO_FATAL_FAILURE(check_random_move(bench, tours, random));
                }
            }
        }
    }
}

TEST(TourHeuristics, MovesAgreeWithRecomputationWhereDistancesAreNotTabulated) {
    jm::Random random(2);
    for (const int objectives : {1, 2}) {
        Bench bench(Kind::plane, 1100, objectives, random);
        std::vector<Tour> tours(2);
        for (Tour& tour : tours) {
            bench.heuristics.construct(tour, nullptr);
        }
        for (int step = 0; step < 40; ++step) {
            ASSERT_NO_FATAL_FAILURE(check_random_move(bench, tours, random));
        }
    }
}

std::vector<Order> reversals(const Order& order) {
    std::vector<Order> found;
    for (int first = 1; first < std::ssize(order); ++first) {
        for (int end = first + 2; end <= std::ssize(order) - (first == 1 ? 1 : 0); ++end) {
            Order& reversed = found.emplace_back(order);
            std::reverse(reversed.begin() + first, reversed.begin() + end);
        }
    }
    return found;
}

std::vector<Order> segment_swaps(const Order& order) {
    std::vector<Order> found;
    for (int first = 1; first < std::ssize(order); ++first) {
        for (int middle = first + 1; middle < std::ssize(order); ++middle) {
            for (int end = middle + 1; end <= std::ssize(order); ++end) {
                Order& swapped = found.emplace_back(order);
                std::rotate(swapped.begin() + first, swapped.begin() + middle,
                            swapped.begin() + end);
            }
        }
    }
    return found;
}

// With so few nodes every edge is a candidate and the limit on work is not met, so the pruning
// must lose nothing that gains.
TEST(TourHeuristics, NeighbourhoodsOfferEveryNeighbourThatGains) {
    const double weights[]{0.4, 0.6};
    const jm_preference preference = jm::weighted_sum(weights);
    jm::Random random(3);
    int gaining = 0;
    for (int trial = 0; trial < 90; ++trial) {
        const bool directed = trial % 3 == 0;
        const bool three = trial % 3 != 1;
        Bench bench(directed ? Kind::asymmetric : Kind::plane, 8, 2, random);
        Tour tour = Tour::of(bench.problem, random_order(bench.problem.size(), random));
        const auto name = three ? "Or-opt and 3-opt neighbours" : "2-opt neighbours";
        bench.apply(move_of(bench.named(name), 0.1, &preference), tour);
        std::set<Edges> offered;
        for (const Tour& neighbour : bench.offers) {
            offered.insert(edges_of(order_of(neighbour), directed));
        }
        const auto score = [&](const Order& order) {
            return jm::scalarise(preference, {bench.problem.measure(order).data(), 2});
        };
        for (const Order& neighbour : three ? segment_swaps(*tour.base) : reversals(*tour.base)) {
            if (score(neighbour) < score(*tour.base)) {
                ++gaining;
                EXPECT_TRUE(offered.contains(edges_of(neighbour, directed))) << trial;
            }
        }
    }
    EXPECT_GT(gaining, 500);
}

double shortest_by_enumeration(const Problem& problem) {
    Order order(problem.size());
    std::iota(order.begin(), order.end(), 0);
    double shortest = jm::infinity;
    do {
        shortest = std::min(shortest, problem.measure(order)[0]);
    } while (std::next_permutation(order.begin() + 1, order.end()));
    return shortest;
}

TEST(TourHeuristics, KicksFindTheShortestTourThatEnumerationDoes) {
    jm::Random random(4);
    for (const Kind kind : kinds) {
        for (int size = 3; size <= 8; ++size) {
            Bench bench(kind, size, 1, random);
            Tour tour = Tour::of(bench.problem, random_order(size, random));
            const double shortest = shortest_by_enumeration(bench.problem);
            for (int step = 0; step < 200 && tour.lengths[0] > shortest; ++step) {
                bench.apply(move_of(bench.named("kick and repair"), 0.5, nullptr), tour);
            }
            EXPECT_EQ(tour.lengths[0], shortest) << static_cast<int>(kind) << ", " << size;
        }
    }
}

TEST(TourHeuristics, EdgeAssemblyKeepsATourCrossedWithItselfAndElseMovesTowardsTheMate) {
    jm::Random random(5);
    for (const Kind kind : {Kind::plane, Kind::asymmetric}) {
        Bench bench(kind, 50, 2, random);
        Comparison comparison(bench.problem);
        const Tour mate = Tour::of(bench.problem, random_order(50, random));
        const jm_move move = move_of(bench.named("edge assembly"), 0, nullptr);
        Tour tour = mate;
        bench.apply(move, tour, &mate);
        EXPECT_EQ(comparison.differing_edges(tour, mate), 0);
        tour = Tour::of(bench.problem, random_order(50, random));
        for (int step = 0; step < 40; ++step) {
            bench.apply(move, tour, &mate);
        }
        EXPECT_LT(comparison.differing_edges(tour, mate), 20);
    }
}

TEST(TourHeuristics, EdgeAssemblyOnOneObjectiveNeverLosesAndLeadsRandomToursToTheShortest) {
    jm::Random random(6);
    for (const Kind kind : kinds) {
        constexpr int size = 9;
        Bench bench(kind, size, 1, random);
        std::vector<Tour> tours(60);
        for (Tour& tour : tours) {
            tour = Tour::of(bench.problem, random_order(size, random));
        }
        double found = jm::infinity;
        for (int step = 0; step < 3000; ++step) {
            Tour& tour = tours[step % tours.size()];
            const Tour mate = tours[random.below(tours.size())];
            const double before = tour.lengths[0];
            bench.apply(move_of(bench.named("edge assembly"), 0, nullptr), tour, &mate);
            ASSERT_TRUE(bench.is_sound(tour));
            ASSERT_LE(tour.lengths[0], before);
            found = std::min(found, tour.lengths[0]);
        }
        EXPECT_EQ(found, shortest_by_enumeration(bench.problem)) << static_cast<int>(kind);
    }
}

TEST(EdgeFrequencies, FollowThePopulationThatReceivesCrossovers) {
    jm::Random random(7);
    const Problem problem = random_problem(Kind::plane, 5, 1, random);
    EdgeFrequencies frequencies(problem);
    const auto with = std::make_shared<const Order>(Order{0, 1, 2, 3, 4});
    const auto also_with = std::make_shared<const Order>(Order{1, 0, 2, 3, 4});
    const auto without = std::make_shared<const Order>(Order{0, 2, 1, 3, 4});
    for (const auto& tour : {with, also_with, without, with}) {
        frequencies.receive(tour);
    }
    EXPECT_DOUBLE_EQ(frequencies.entropy_loss(1, 0, 1), 3 * std::log(3) - 2 * std::log(2));
    EXPECT_DOUBLE_EQ(frequencies.entropy_loss(0, 1, -1), -2 * std::log(2));
    for (const auto& tour : {without, without, without}) {
        frequencies.receive(tour);
    }
    EXPECT_EQ(frequencies.entropy_loss(0, 1, 1), 0);
}

}  // namespace
}  // namespace tour::testing
