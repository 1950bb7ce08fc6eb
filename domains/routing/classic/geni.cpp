#include "routing/classic/geni.hpp"

namespace routing::classic {
namespace {

template <bool windowed>
int remotest_position(const Instance& instance, const Route& route) {
    int remotest = 0;
    double longest = -jm::infinity;
    double leg_in = instance.distance(depot, route[0]);
    for (int position = 0; position < route.size(); ++position) {
        const double leg_out = instance.distance(route[position], route[position + 1]);
        double legs = std::exchange(leg_in, leg_out) + leg_out;
        if constexpr (windowed) {
            const Schedule& schedule = instance.schedule();
            const int customer = route[position];
            legs += (schedule.window(customer).ready - schedule.window(route[position - 1]).ready) +
                    (schedule.bounded_due(route[position + 1]) - schedule.bounded_due(customer));
        }
        remotest = legs > longest ? position : remotest;
        longest = std::max(longest, legs);
    }
    return remotest;
}

// The one that is due earlier comes first, or else the nearer.
template <bool windowed>
std::pair<int, int> nearest_positions(const Instance& instance, const Route& route, int customer) {
    const auto due = [&](int node) { return windowed ? instance.schedule().bounded_due(node) : 0; };
    std::pair<double, int> nearest{jm::infinity, 0};
    std::pair<double, int> second = nearest;
    for (int position = 0; position < route.size(); ++position) {
        std::pair here{instance.distance(customer, route[position]), position};
        if constexpr (windowed) {
            here.first += std::abs(due(customer) - due(route[position]));
        }
        if (here.first < second.first) {
            second = here.first < nearest.first ? std::exchange(nearest, here) : here;
        }
    }
    if (due(route[second.second]) < due(route[nearest.second])) {
        std::swap(nearest, second);
    }
    return {nearest.second, second.second};
}

double detour_at(const Instance& instance, const Route& route, int position) {
    return detour(instance, route[position - 1], route[position], route[position + 1]);
}

template <bool windowed>
void try_transfer(Toolkit& kit, Solution& solution, int giver, int taker) {
    const Instance& instance = kit.instance;
    const Route& a = solution[giver];
    const Route& b = solution[taker];
    const int from = remotest_position<windowed>(instance, a);
    const int customer = a[from];
    kit.effort.add(2 * a.size());
    if (b.load() + instance.demand(customer) > instance.problem().capacity) {
        return;
    }
    const auto [early, late] = nearest_positions<windowed>(instance, b, customer);
    kit.effort.add(2 * b.size());
    const int next = b[early + 1 == late ? late + 1 : early + 1];
    const double added = detour(instance, b[early], b[late], next) - detour_at(instance, b, late) +
                         detour(instance, b[early], customer, b[late]);
    const double saved = detour_at(instance, a, from);

    const auto violation_after = [&](const Route& route, double length, int sign) {
        return instance.violation({route.length() + length,
                                   route.load() + sign * instance.demand(customer),
                                   route.usage().service + sign * instance.service(customer)});
    };
    const double added_violation = violation_after(a, -saved, -1) - a.violation() - b.violation();
    if (violation_after(b, added, 1) > 0 ||
        added - saved + added_violation * instance.prohibitive_price() > 0) {
        return;
    }

    kit.stops.clear();
    for (int position = 0; position < b.size(); ++position) {
        if (position == early) {
            kit.stops.insert(kit.stops.end(), {b[early], customer, b[late]});
        } else if (position != late) {
            kit.stops.push_back(b[position]);
        }
    }
    SharedRoute taken = kit.build();
    if (windowed && taken->violation() > 0) {
        return;
    }
    kit.workspace.replace(solution, taker, std::move(taken));
    kit.stops.assign(a.customers().begin(), a.customers().end());
    kit.stops.erase(kit.stops.begin() + from);
    kit.workspace.replace(solution, giver, kit.build());
}

}  // namespace

void insert_between_nearest(Toolkit& kit, Solution& solution, double depth) {
    std::vector<int>& eligible = kit.drawn;
    eligible.clear();
    for (int slot = 0; slot < solution.size(); ++slot) {
        if (solution[slot].size() >= 2) {
            eligible.push_back(slot);
        }
    }
    int trials = kit.draw_trials(depth, solution);
    for (; trials > 0 && eligible.size() > 1 && !kit.effort.expired(); --trials) {
        const auto [giver, taker] = kit.draw_pair(static_cast<int>(eligible.size()));
        (kit.instance.windowed() ? try_transfer<true> : try_transfer<false>)(kit, solution,
                                                                             eligible[giver],
                                                                             eligible[taker]);
        if (solution[eligible[giver]].size() < 2) {
            eligible.erase(eligible.begin() + giver);
            kit.effort.add(eligible.size() / 8);
        }
    }
}

}  // namespace routing::classic
