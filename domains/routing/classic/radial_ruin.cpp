#include "routing/classic/radial_ruin.hpp"

#include <cmath>

#include "routing/classic/implicit_windows.hpp"

namespace routing::classic {

RadialRuin::RadialRuin(Scratch& scratch)
    : scratch_(scratch), reaches_(scratch.instance.customers() + 1, -1) {}

template <class Test>
void RadialRuin::rebuild(Solution& solution, const Test& doomed) {
    removed_.clear();
    scratch_.editor.open(solution);
    scratch_.editor.take_out(doomed, removed_);
    if (scratch_.editor.insert_all(removed_)) {
        scratch_.editor.commit(solution);
    }
}

double RadialRuin::reach(int centre) {
    double& farthest = reaches_[centre];
    if (farthest < 0) {
        // The metric, since to the instance the depot is no distance away on open routes.
        const geometry::Metric& metric = scratch_.instance.problem().metric;
        for (int node = 0; node < metric.size(); ++node) {
            farthest = std::max(farthest, metric(centre, node));
        }
    }
    return farthest;
}

void RadialRuin::by_location(Solution& solution, double intensity) {
    const Route& drawn = solution[scratch_.random.below(solution.size())];
    const int centre = drawn[scratch_.random.between(-1, drawn.size() - 1)];
    const double radius = 0.75 * intensity * reach(centre);
    rebuild(solution, [&](const Route& route, int position) {
        return scratch_.instance.distance(centre, route[position]) < radius;
    });
}

void RadialRuin::by_time(Solution& solution, double intensity) {
    if (scratch_.instance.windowed()) {
        return by_window(solution, intensity);
    }
    const ImplicitWindows implicit_windows(scratch_.instance.problem());
    double horizon = implicit_windows.horizon();
    if (horizon == unlimited) {
        horizon = 0;
        for (int slot = 0; slot < solution.size(); ++slot) {
            horizon = std::max(horizon,
                               implicit_windows.start(solution[slot], solution[slot].size() - 1));
        }
    }
    const double moment = scratch_.random.uniform(0, horizon);
    const double radius = intensity * horizon / 2;
    rebuild(solution, [&](const Route& route, int position) {
        return std::abs(implicit_windows.start(route, position) - moment) < radius;
    });
}

// Times are whole numbers, as in the original, where the depot's hours are.
void RadialRuin::by_window(Solution& solution, double intensity) {
    const Instance& instance = scratch_.instance;
    const double opening = instance.problem().windows[depot].ready;
    const double day = instance.schedule().bounded_due(depot) - opening;
    const bool whole = day == std::floor(day) && day > 1;
    const double drawn = scratch_.random.uniform(0, day);
    const double moment = opening + (whole ? std::floor(drawn) : drawn);
    const double radius = intensity * (whole ? std::floor(day / 2) : day / 2);
    rebuild(solution, [&](const Route& route, int position) {
        const double start = route.progress(position).departure - instance.service(route[position]);
        return std::abs(start - moment) < radius;
    });
}

}  // namespace routing::classic
