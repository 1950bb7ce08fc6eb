#include "tours/search/edge_assembly.hpp"

#include <algorithm>
#include <cmath>

namespace tour {
namespace {

// At the intensities 0 and 1. An edge's entropy counts in proportion to its length, so that a
// cluster is treated like the whole.
constexpr double most_entropy_weight = 0.06;
constexpr double least_entropy_weight = 0.002;

constexpr std::size_t most_grown_sets = 3;
constexpr std::size_t most_cycles_in_set = 8;
// A set that always took the cheapest cycle would fail in the same way in each generation.
constexpr double skipped_share = 0.3;

}  // namespace

bool EdgeAssembly::compare(const Tour& mate) {
    if (!mate.flips.empty()) {
        mate.unfold(mate_order_);
    }
    ab_cycles_.compare(mate.flips.empty() ? *mate.base : mate_order_);
    starts_ = ab_cycles_.nodes();
    if (starts_.empty()) {
        return false;
    }
    space_.random.shuffle(starts_);
    offspring_.begin();
    return true;
}

void EdgeAssembly::cross(const Tour& mate, int cycles) {
    if (!compare(mate)) {
        return;
    }
    for (int cycle = 0; cycle < cycles; ++cycle) {
        offspring_.trade(ab_cycles_.take_cycle(starts_[space_.random.below(starts_.size())]));
    }
    offspring_.merge(jm::infinity);
    offspring_.commit();
}

void EdgeAssembly::cross_selectively(const Tour& mate, double intensity) {
    frequencies_.receive(space_.array.own_base());
    if (!compare(mate)) {
        return;
    }
    entropy_weight_ =
        most_entropy_weight * std::pow(least_entropy_weight / most_entropy_weight, intensity);
    ends_.clear();
    left_.clear();
    bool kept = false;
    for (const int start : starts_) {
        for (auto ends = ab_cycles_.take_cycle(start); !ends.empty() && !space_.host.expired();
             ends = ab_cycles_.take_cycle(start)) {
            const Cycle cycle{ends_.size(), ends.size(), cost(ends)};
            ends_.insert(ends_.end(), ends.begin(), ends.end());
            if (cycle.cost <= 0 && try_set({&cycle, 1})) {
                kept = true;
            } else {
                left_.push_back(cycle);
            }
        }
    }
    if (!kept) {
        std::ranges::stable_sort(left_, {}, &Cycle::cost);
        for (const Cycle& centre :
             std::span(left_).first(std::min(most_grown_sets, left_.size()))) {
            grow_set(centre);
        }
    }
    frequencies_.replace_parent(space_.array.own_base());
}

double EdgeAssembly::cost(std::span<const int> cycle) const {
    double change = 0;
    int from = cycle.front();
    for (std::size_t end = cycle.size(); end > 0; end -= 2) {
        change += space_.problem.length(0, from, cycle[end - 1]) -
                  space_.problem.length(0, cycle[end - 2], cycle[end - 1]);
        from = cycle[end - 2];
    }
    space_.edges_considered += cycle.size();
    return change;
}

bool EdgeAssembly::trade(std::span<const Cycle> set) {
    return std::ranges::all_of(set, [this](const Cycle& cycle) {
        const bool admitted = offspring_.admits(ends(cycle));
        if (admitted) {
            offspring_.trade(ends(cycle));
        }
        return admitted;
    });
}

// Adds cheap cycles that meet several subtours, for as long as the set gains before merging.
void EdgeAssembly::grow_set(const Cycle& centre) {
    set_.assign(1, centre);
    double total = centre.cost;
    do {
        const auto affordable = std::ranges::lower_bound(left_, -total, {}, &Cycle::cost);
        auto next = affordable;
        if (total < 0 && set_.size() < most_cycles_in_set && trade(set_)) {
            offspring_.find_subtours();
            next = std::find_if(left_.begin(), affordable, [this](const Cycle& cycle) {
                return offspring_.spans_subtours(ends(cycle)) && offspring_.admits(ends(cycle)) &&
                       !space_.random.chance(skipped_share);
            });
        }
        offspring_.undo();
        if (next == affordable) {
            return;
        }
        set_.push_back(*next);
        total += next->cost;
    } while (!try_set(set_));
}

bool EdgeAssembly::try_set(std::span<const Cycle> set) {
    double gain = 0;
    for (const Cycle& cycle : set) {
        gain -= cycle.cost;
    }
    if (!trade(set) || !offspring_.merge(gain) || !pays()) {
        offspring_.undo();
        return false;
    }
    for (const auto [from, to, sign] : offspring_.changes()) {
        frequencies_.count(from, to, sign);
    }
    offspring_.commit();
    return true;
}

bool EdgeAssembly::pays() const {
    double change = 0;
    double loss = 0;
    for (const auto [from, to, sign] : offspring_.changes()) {
        const double length = space_.problem.length(0, from, to);
        change += sign * length;
        loss += std::abs(length) * frequencies_.entropy_loss(from, to, sign);
    }
    return change <= 0 && change + entropy_weight_ * loss < 0;
}

}  // namespace tour
