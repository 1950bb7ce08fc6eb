#include "routing/classic/crossover.hpp"

namespace routing::classic {

void Crossover::combine_at_random(Solution& first, const Solution& second) {
    const bool first_gives = kit_.random.chance(0.5);
    const Solution& donor = first_gives ? first : second;
    const Solution& other = first_gives ? second : first;
    const double share = kit_.random.between(26, 75) / 100.0;
    begin();
    for (int slot = 0; slot < donor.size(); ++slot) {
        if (kit_.random.chance(share)) {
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
    kit_.effort.add(8 * ranking_.size());
    begin();
    for (const auto& [rank, at] : ranking_) {
        inherit(pooled(at));
    }
    finish(kit_.random.chance(0.5) ? first : second, first);
}

void Crossover::begin() {
    kit_.workspace.set(child_, {});
    served_.assign(kit_.instance.customers() + 1, 0);
}

void Crossover::inherit(const SharedRoute& route) {
    if (std::ranges::none_of(route->customers(), [&](int stop) { return served_[stop] != 0; })) {
        for (const int customer : route->customers()) {
            served_[customer] = 1;
        }
        kit_.workspace.append(child_, route);
    }
}

void Crossover::finish(const Solution& order, Solution& result) {
    std::vector<int>& missing = kit_.stops;
    missing.clear();
    for (int slot = 0; slot < order.size(); ++slot) {
        for (const int customer : order[slot].customers()) {
            if (served_[customer] == 0) {
                missing.push_back(customer);
            }
        }
    }
    kit_.effort.add(2 * served_.size());
    if (!missing.empty()) {
        kit_.sketch.open(child_);
        if (!kit_.sketch.insert_all(missing)) {
            return;
        }
        kit_.sketch.commit(child_);
    }
    std::swap(result, child_);
}

}  // namespace routing::classic
