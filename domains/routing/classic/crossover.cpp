#include "routing/classic/crossover.hpp"

namespace routing::classic {

void Crossover::combine_at_random(Solution& first, const Solution& second) {
    const bool first_gives = scratch_.random.chance(0.5);
    const Solution& donor = first_gives ? first : second;
    const Solution& other = first_gives ? second : first;
    const double share = scratch_.random.between(26, 75) / 100.0;
    begin();
    for (int slot = 0; slot < donor.size(); ++slot) {
        if (scratch_.random.chance(share)) {
            inherit(donor.shared(slot));
        }
    }
    for (int slot = 0; slot < other.size(); ++slot) {
        inherit(other.shared(slot));
    }
    finish(other, first);
}

void Crossover::combine_longest(Solution& first, const Solution& second) {
    const auto pooled = [&](int at) -> const SharedRoute& {
        return at < first.size() ? first.shared(at) : second.shared(at - first.size());
    };
    ranking_.clear();
    for (int at = 0; at < first.size() + second.size(); ++at) {
        ranking_.emplace_back(-pooled(at)->size(), at);
    }
    std::ranges::sort(ranking_);
    scratch_.work_counter.add(8 * ranking_.size());
    begin();
    for (const auto& [rank, at] : ranking_) {
        inherit(pooled(at));
    }
    finish(scratch_.random.chance(0.5) ? first : second, first);
}

void Crossover::begin() {
    scratch_.workspace.set(child_, {});
    served_.assign(scratch_.instance.customers() + 1, 0);
}

void Crossover::inherit(const SharedRoute& route) {
    if (std::ranges::none_of(route->customers(), [&](int stop) { return served_[stop] != 0; })) {
        for (const int customer : route->customers()) {
            served_[customer] = 1;
        }
        scratch_.workspace.append(child_, route);
    }
}

void Crossover::finish(const Solution& order, Solution& result) {
    std::vector<int>& missing = scratch_.stops;
    missing.clear();
    for (int slot = 0; slot < order.size(); ++slot) {
        for (const int customer : order[slot].customers()) {
            if (served_[customer] == 0) {
                missing.push_back(customer);
            }
        }
    }
    scratch_.work_counter.add(2 * served_.size());
    if (!missing.empty()) {
        scratch_.editor.open(child_);
        if (!scratch_.editor.insert_all(missing)) {
            return;
        }
        scratch_.editor.commit(child_);
    }
    std::swap(result, child_);
}

}  // namespace routing::classic
