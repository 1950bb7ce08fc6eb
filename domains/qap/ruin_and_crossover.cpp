#include "qap/ruin_and_crossover.hpp"

#include <algorithm>
#include <cmath>

#include "qap/rows.hpp"

namespace qap {

RuinAndCrossover::RuinAndCrossover(const Instance& instance, jm::Host host, jm::Random& random)
    : instance_(instance),
      host_(host),
      random_(random),
      order_(identity(instance.size())),
      candidate_(instance.size()),
      inverse_(instance.size()),
      vacant_(instance.size()),
      weights_(instance.size()),
      placement_costs_(instance.size()) {}

// At least two, since one could only go back to where it was.
std::span<std::uint32_t> RuinAndCrossover::choose(double share) {
    const std::size_t size = order_.size();
    const std::size_t count = std::max<std::size_t>(
        static_cast<std::size_t>(std::ceil(share * static_cast<double>(size))), 2);
    for (std::size_t index = 0; index < count; ++index) {
        std::swap(order_[index], order_[index + random_.below(size - index)]);
    }
    return std::span(order_).first(count);
}

// Its first facility, and the one after its last.
std::pair<std::size_t, std::size_t> RuinAndCrossover::choose_segment() {
    const std::size_t one = random_.below(order_.size());
    const std::size_t other = random_.below(order_.size());
    return {std::min(one, other), std::max(one, other) + 1};
}

// By swaps, so that the cost takes O(n) for each facility that moves.
void RuinAndCrossover::adopt_candidate(jm::Move& move, Solution& solution) {
    invert(solution.location, inverse_);
    for (std::size_t x = 0; x < candidate_.size(); ++x) {
        if (solution.location[x] != candidate_[x]) {
            const std::uint32_t y = inverse_[candidate_[x]];
            solution.cost += instance_.swap_delta(solution.location, x, y);
            std::swap(solution.location[x], solution.location[y]);
            inverse_[solution.location[y]] = y;
            move.add_work(1);
        }
    }
}

void RuinAndCrossover::reassign_at_random(jm::Move& move, Solution& solution) {
    const auto chosen = choose(move.intensity() / 2);
    candidate_ = solution.location;
    for (std::size_t left = chosen.size(); left > 1; --left) {
        std::swap(candidate_[chosen[left - 1]], candidate_[chosen[random_.below(left)]]);
    }
    adopt_candidate(move, solution);
}

// Frees some of `own` from their partners among `other`. In order of falling totals, each then
// takes the vacant partner that adds least to the cost. False if the time ran out.
bool RuinAndCrossover::match_greedily(jm::Move& move, const Side& own, const Side& other,
                                      Permutation& partner) {
    const auto chosen = choose(move.intensity());
    std::ranges::sort(chosen, {}, [&](std::uint32_t x) { return std::pair(-own.totals[x], x); });
    vacant_.resize(chosen.size());
    std::ranges::transform(chosen, vacant_.begin(), [&](std::uint32_t x) { return partner[x]; });
    random_.shuffle(vacant_);
    for (std::size_t done = 0; done < chosen.size(); ++done) {
        if (host_.expired()) {
            return false;
        }
        const std::uint32_t x = chosen[done];
        const auto placement_costs = std::span(placement_costs_).first(vacant_.size());
        std::ranges::transform(vacant_, placement_costs.begin(), [&](std::uint32_t k) {
            return own.diagonal[x] * other.diagonal[k];
        });
        for (std::size_t layer = 0; layer < own.layers.size(); ++layer) {
            std::ranges::fill(weights_, 0);
            const Row row = own.layers[layer][x];
            const auto weigh = [&](std::uint32_t y) { weights_[partner[y]] = row[y]; };
            std::ranges::for_each(chosen.first(done), weigh);
            std::ranges::for_each(std::span(order_).subspan(chosen.size()), weigh);
            for (std::size_t index = 0; index < vacant_.size(); ++index) {
                placement_costs[index] += dot(weights_, other.layers[layer][vacant_[index]]);
            }
        }
        move.add_work(1 + vacant_.size());
        const auto cheapest =
            vacant_.begin() + (std::ranges::min_element(placement_costs) - placement_costs.begin());
        partner[x] = *cheapest;
        vacant_.erase(cheapest);
    }
    return true;
}

void RuinAndCrossover::reassign_facilities(jm::Move& move, Solution& solution) {
    candidate_ = solution.location;
    if (match_greedily(move, instance_.facilities(), instance_.locations(), candidate_)) {
        adopt_candidate(move, solution);
    }
}

void RuinAndCrossover::reassign_locations(jm::Move& move, Solution& solution) {
    invert(solution.location, inverse_);
    if (match_greedily(move, instance_.locations(), instance_.facilities(), inverse_)) {
        invert(inverse_, candidate_);
        adopt_candidate(move, solution);
    }
}

void RuinAndCrossover::cross_partially_matched(jm::Move& move, Solution& solution,
                                               const Solution& mate) {
    const auto [first, end] = choose_segment();
    candidate_ = solution.location;
    invert(candidate_, inverse_);
    for (std::size_t x = first; x < end; ++x) {
        const std::uint32_t y = inverse_[mate.location[x]];
        std::swap(inverse_[candidate_[x]], inverse_[candidate_[y]]);
        std::swap(candidate_[x], candidate_[y]);
    }
    adopt_candidate(move, solution);
}

void RuinAndCrossover::cross_in_order(jm::Move& move, Solution& solution, const Solution& mate) {
    const auto [first, end] = choose_segment();
    const std::size_t size = candidate_.size();
    candidate_ = solution.location;
    invert(candidate_, inverse_);
    std::size_t next = end;
    for (std::size_t x = end; x < end + size; ++x) {
        const std::uint32_t location = mate.location[x % size];
        if (inverse_[location] < first || inverse_[location] >= end) {
            candidate_[next++ % size] = location;
        }
    }
    adopt_candidate(move, solution);
}

}  // namespace qap
