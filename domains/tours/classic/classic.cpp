#include "tours/classic/classic.hpp"

#include <algorithm>
#include <atomic>

#include "tours/classic/mutations.hpp"

namespace tour::classic {
namespace {

enum Index : std::uint32_t {
    city_move,
    city_swap,
    full_shuffle,
    partial_shuffle,
    reversals,
    reinsertion,
    two_opt,
    best_two_opt,
    three_opt,
    order_crossover,
    position_crossover,
    precedence_crossover,
    prefix_crossover
};

// From 1 to 5, by fifths.
int level(double parameter) {
    constexpr std::array steps{0.2, 0.4, 0.6, 0.8};
    return 1 + static_cast<int>(std::ranges::upper_bound(steps, parameter) - steps.begin());
}

}  // namespace

std::vector<jm::Heuristic> Heuristics::list() {
    return {{"move a city", JM_MUTATION, 0},
            {"swap two cities", JM_MUTATION, 0},
            {"shuffle all", JM_MUTATION, 0},
            {"shuffle some", JM_MUTATION, JM_USES_INTENSITY},
            {"random reversals", JM_MUTATION, JM_USES_INTENSITY},
            {"reinsert random cities", JM_RUIN_RECREATE, JM_USES_INTENSITY},
            {"2-opt", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"best 2-opt", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"3-opt", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"order crossover", JM_CROSSOVER, 0},
            {"place crossover", JM_CROSSOVER, 0},
            {"precedence crossover", JM_CROSSOVER, 0},
            {"prefix crossover", JM_CROSSOVER, 0}};
}

void Heuristics::construct(Tour& tour) {
    tour = Tour::of(scratch_.problem, nearest_neighbour_order(scratch_));
    scratch_.work_counter.take();
}

void Heuristics::apply(jm::Move& move, Tour& tour, const Tour* mate) {
    // Smaller instances have only one tour.
    if (scratch_.size < 4) {
        return;
    }
    switch (move.heuristic()) {
        case two_opt:
            descend(tour, Descent::Rule::each_gain, move.depth());
            break;
        case best_two_opt:
            descend(tour, Descent::Rule::best_gain, move.depth());
            break;
        case three_opt:
            descend(tour, Descent::Rule::pair_of_reversals, move.depth());
            break;
        default:
            perturb(move, tour, mate);
    }
    constexpr std::uint64_t work_of_a_call = 30;
    move.add_work(work_of_a_call + scratch_.work_counter.take());
}

void Heuristics::perturb(const jm::Move& move, Tour& tour, const Tour* mate) {
    std::shared_ptr<Order> made = copy_of(*tour.base);
    Order& order = *made;
    double& length = tour.lengths[0];
    const auto measure = [&] {
        double sum = 0;
        for (int from = order.back(); const int to : order) {
            sum += scratch_.distance(std::exchange(from, to), to);
        }
        length = sum;
        scratch_.work_counter.add(order.size());
    };
    const auto cross = [&](auto way) {
        (crossover_.*way)(*tour.base, *mate->base, order);
        scratch_.work_counter.add(2 * order.size());
        measure();
    };
    switch (move.heuristic()) {
        case city_move:
            length += move_city(scratch_, order);
            break;
        case city_swap:
            length += swap_cities(scratch_, order);
            break;
        case full_shuffle:
            shuffle_all(scratch_, order);
            measure();
            break;
        case partial_shuffle:
            shuffle_some(scratch_, order, move.intensity());
            measure();
            break;
        case reversals:
            length += reverse_stretches(scratch_, order, move.intensity());
            break;
        case reinsertion:
            length += insertion_.rebuild(order, level(move.intensity()) / 10.0);
            break;
        case order_crossover:
            cross(&hyflex::OrderCrossover::by_order);
            break;
        case position_crossover:
            cross(&hyflex::OrderCrossover::by_place);
            break;
        case precedence_crossover:
            cross(&hyflex::OrderCrossover::by_precedence);
            break;
        default:
            cross(&hyflex::OrderCrossover::by_prefix);
    }
    if (order != *tour.base) {
        tour.base = std::move(made);
        tour.dont_look = {};
    }
}

// These searches draw no random numbers, so a sweep that gained nothing need not be made again.
void Heuristics::descend(Tour& tour, Descent::Rule rule, double depth) {
    const auto flag = rule == Descent::Rule::pair_of_reversals
                          ? &DontLookBits::against_two_reversals
                          : &DontLookBits::against_one_reversal;
    if (tour.dont_look.*flag) {
        return;
    }
    std::shared_ptr<Order> made = copy_of(*tour.base);
    const Descent::Outcome outcome = descent_.run(*made, rule, 10 * level(depth));
    if (outcome.gain > 0) {
        tour.base = std::move(made);
        tour.lengths[0] -= outcome.gain;
        tour.dont_look = {};
    }
    tour.dont_look.*flag = outcome.dont_look;
}

std::shared_ptr<Order> Heuristics::copy_of(const Order& order) {
    scratch_.work_counter.add(order.size() / 16);
    const auto spare = std::ranges::find(orders_, 1, &std::shared_ptr<Order>::use_count);
    if (spare == orders_.end()) {
        return orders_.emplace_back(std::make_shared<Order>(order));
    }
    // Its last holder may have been another thread.
    std::atomic_thread_fence(std::memory_order_acquire);
    **spare = order;
    return *spare;
}

}  // namespace tour::classic
