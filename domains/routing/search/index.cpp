#include "routing/search/index.hpp"

namespace routing {

void Index::follow(const Solution& solution) {
    const int fixed = solution.subproblem().fixed;
    const int known = static_cast<int>(routes_.size());
    differing_.clear();
    for (int slot = 0; slot < std::max(known, solution.size()); ++slot) {
        if (slot >= known || slot >= solution.size() || fixed != fixed_ ||
            routes_[slot] != solution.shared(slot)) {
            differing_.push_back(slot);
        }
    }
    for (const int slot : differing_) {
        if (slot < known) {
            --used_[routes_[slot]->type().number];
            served_ -= routes_[slot]->size();
            for (const int customer : routes_[slot]->customers()) {
                visits_[customer].slot = nowhere;
            }
        }
    }
    fixed_ = fixed;
    routes_.resize(solution.size());
    route_totals_.resize(solution.size());
    scan_.resize(solution.size());
    for (const int slot : differing_) {
        if (slot < solution.size()) {
            routes_[slot] = solution.shared(slot);
            ++used_[solution[slot].type().number];
            served_ += solution[slot].size();
            if (slot >= fixed) {
                enter(slot, solution[slot]);
            }
        }
    }
}

void Index::enter(int slot, const Route& route) {
    for (int position = 0; position < route.size(); ++position) {
        const int customer = route[position];
        visits_[customer].slot = slot;
        visits_[customer].position = position;
        join(route[position - 1], customer, route.prefix(position).arc);
    }
    const int last = route[route.size() - 1];
    join(last, route.type().end, instance_.distance(last, route.type().end));
    sums(slot, route);
}

}  // namespace routing
