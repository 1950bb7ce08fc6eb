#include "routing/classic/geni.hpp"

namespace routing::classic {
namespace {

template <bool windowed>
int remotest_position(const Instance& instance, const Route& route) {
    int remotest = 0;
    double longest = -jm::infinity;
    double arc_in = instance.distance(depot, route[0]);
    for (int position = 0; position < route.size(); ++position) {
        const double arc_out = instance.distance(route[position], route[position + 1]);
        double arcs = std::exchange(arc_in, arc_out) + arc_out;
        if constexpr (windowed) {
            const Schedule& schedule = instance.schedule();
            const int customer = route[position];
            arcs += (schedule.window(customer).ready - schedule.window(route[position - 1]).ready) +
                    (schedule.bounded_due(route[position + 1]) - schedule.bounded_due(customer));
        }
        remotest = arcs > longest ? position : remotest;
        longest = std::max(longest, arcs);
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
void try_transfer(Scratch& scratch, Solution& solution, int giver, int taker) {
    const Instance& instance = scratch.instance;
    const Route& a = solution[giver];
    const Route& b = solution[taker];
    const int from = remotest_position<windowed>(instance, a);
    const int customer = a[from];
    scratch.work_counter.add(2 * a.size());
    if (b.load() + instance.demand(customer) > instance.first_type().capacity) {
        return;
    }
    const auto [early, late] = nearest_positions<windowed>(instance, b, customer);
    scratch.work_counter.add(2 * b.size());
    const int next = b[early + 1 == late ? late + 1 : early + 1];
    const double added = detour(instance, b[early], b[late], next) - detour_at(instance, b, late) +
                         detour(instance, b[early], customer, b[late]);
    const double saved = detour_at(instance, a, from);

    const auto violation_after = [&](const Route& route, double length, int sign) {
        return instance.first_type().violation(
            {route.length() + length, route.load() + sign * instance.demand(customer),
             route.usage().service + sign * instance.service(customer)});
    };
    const double added_violation = violation_after(a, -saved, -1) - a.violation() - b.violation();
    if (violation_after(b, added, 1) > 0 ||
        added - saved + added_violation * instance.prohibitive_penalty() > 0) {
        return;
    }

    scratch.stops.clear();
    for (int position = 0; position < b.size(); ++position) {
        if (position == early) {
            scratch.stops.insert(scratch.stops.end(), {b[early], customer, b[late]});
        } else if (position != late) {
            scratch.stops.push_back(b[position]);
        }
    }
    SharedRoute taken = scratch.build();
    if (windowed && taken->violation() > 0) {
        return;
    }
    scratch.workspace.replace(solution, taker, std::move(taken));
    scratch.stops.assign(a.customers().begin(), a.customers().end());
    scratch.stops.erase(scratch.stops.begin() + from);
    scratch.workspace.replace(solution, giver, scratch.build());
}

}  // namespace

void insert_between_nearest(Scratch& scratch, Solution& solution, double depth) {
    std::vector<int>& eligible = scratch.drawn;
    eligible.clear();
    for (int slot = 0; slot < solution.size(); ++slot) {
        if (solution[slot].size() >= 2) {
            eligible.push_back(slot);
        }
    }
    int trials = scratch.draw_trials(depth, solution);
    for (; trials > 0 && eligible.size() > 1 && !scratch.work_counter.expired(); --trials) {
        const auto [giver, taker] = scratch.draw_pair(static_cast<int>(eligible.size()));
        (scratch.instance.windowed() ? try_transfer<true> : try_transfer<false>)(scratch, solution,
                                                                                 eligible[giver],
                                                                                 eligible[taker]);
        if (solution[eligible[giver]].size() < 2) {
            eligible.erase(eligible.begin() + giver);
            scratch.work_counter.add(eligible.size() / 8);
        }
    }
}

}  // namespace routing::classic
