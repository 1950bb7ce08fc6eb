#include "qap/swaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace qap {
namespace {

constexpr std::size_t most_random_swaps = 5;
constexpr double most_best_swaps = 1000;

std::size_t at_least_one(double count) {
    return std::max<std::size_t>(static_cast<std::size_t>(std::ceil(count)), 1);
}

}  // namespace

Swaps::Swaps(const Instance& instance, jm::Host host, jm::Random& random)
    : instance_(instance),
      host_(host),
      random_(random),
      table_(instance),
      order_(identity(instance.size())),
      swapped_(instance.size() * instance.size()),
      current_{order_} {}

void Swaps::descend_by_first(jm::Move& move, Solution& solution) {
    if (!table_.follow(solution.location, host_, move)) {
        return;
    }
    random_.shuffle(order_);
    const std::size_t size = order_.size();
    // Ends once every facility in turn has found no partner.
    for (std::size_t turn = 0, idle = 0; idle < size; ++turn, ++idle) {
        const std::size_t x = order_[turn % size];
        move.add_work(1);
        for (const std::size_t y : order_) {
            if (table_.delta(x, y) < 0) {
                if (host_.expired()) {
                    return;
                }
                table_.swap(solution, x, y, move);
                idle = 0;
            }
        }
    }
}

// `allowed` is asked with a swap's delta, and whether this call has made it before.
template <class Allowed>
bool Swaps::make_best_swap(jm::Move& move, Solution& solution, Allowed allowed) {
    const std::size_t size = instance_.size();
    double least = jm::infinity;
    Pair best;
    for (std::size_t x = 1; x < size; ++x) {
        for (std::size_t y = 0; y < x; ++y) {
            const double delta = table_.delta(x, y);
            if (delta < least && allowed(delta, swapped_[x * size + y])) [[unlikely]] {
                least = delta;
                best = {x, y};
            }
        }
    }
    move.add_work(size);
    if (least == jm::infinity || host_.expired()) {
        return false;
    }
    swapped_[best.x * size + best.y] = true;
    table_.swap(solution, best.x, best.y, move);
    return true;
}

void Swaps::descend_by_best(jm::Move& move, Solution& solution) {
    if (!table_.follow(solution.location, host_, move)) {
        return;
    }
    swapped_.assign(swapped_.size(), false);
    current_ = solution;
    const auto patience =
        static_cast<std::size_t>(move.depth() * static_cast<double>(instance_.size()));
    std::size_t idle = 0;
    // Swaps that change no cost are left out: identical facilities would use up the limit on swaps
    // without a new best.
    const auto allowed = [&](double delta, bool repeated) {
        return current_.cost + delta < solution.cost ||
               (idle < patience && !repeated && delta != 0);
    };
    while (make_best_swap(move, current_, allowed)) {
        ++idle;
        if (current_.cost < solution.cost) {
            solution = current_;
            idle = 0;
        }
    }
}

void Swaps::mutate_at_random(jm::Move& move, Solution& solution) {
    const std::size_t size = instance_.size();
    const std::size_t count = at_least_one(most_random_swaps * move.intensity());
    std::array<Pair, most_random_swaps> made;
    double cost = solution.cost;
    for (std::size_t done = 0; done < count; ++done) {
        const std::size_t x = random_.below(size);
        const std::size_t y = (x + 1 + random_.below(size - 1)) % size;
        cost += instance_.swap_delta(solution.location, x, y);
        std::swap(solution.location[x], solution.location[y]);
        made[done] = {x, y};
    }
    move.add_work(count);
    if (cost <= move.cutoff()) {
        solution.cost = cost;
        return;
    }
    for (std::size_t left = count; left-- > 0;) {
        std::swap(solution.location[made[left].x], solution.location[made[left].y]);
    }
    move.abandon();
}

void Swaps::mutate_by_best(jm::Move& move, Solution& solution) {
    if (!table_.follow(solution.location, host_, move)) {
        return;
    }
    swapped_.assign(swapped_.size(), false);
    const double before = solution.cost;
    const double intensity = move.intensity();
    const auto allowed = [](double /*delta*/, bool repeated) { return !repeated; };
    std::size_t left = at_least_one(most_best_swaps * intensity * intensity * intensity);
    while (left > 0 && solution.cost >= before && make_best_swap(move, solution, allowed)) {
        --left;
    }
}

}  // namespace qap
