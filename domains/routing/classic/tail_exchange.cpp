#include "routing/classic/tail_exchange.hpp"

#include <optional>

namespace routing::classic {
namespace {

// The positions at which the tails begin.
struct Cuts {
    int a;
    int b;
};

Usage joined(const Instance& instance, const Route& head, int cut, const Route& tail, int from) {
    const Route::Prefix& kept = head.prefix(cut - 1);
    const Route::Prefix& left = tail.prefix(from - 1);
    const double rest = from < tail.size() ? tail.length() - tail.prefix(from).length : 0;
    return {kept.length + instance.distance(head[cut - 1], tail[from]) + rest,
            kept.load + tail.load() - left.load,
            kept.service + tail.usage().service - left.service};
}

// The tail of `to` cannot be reached in time after the head of `from`, however near it is.
template <bool windowed>
bool too_late(const Route& from, int cut, const Route& to, int begin) {
    return windowed && from.progress(cut - 1).departure > to.deadline(begin).latest;
}

// Empty if the routes are best as they are.
template <bool windowed>
std::optional<Cuts> best_cuts(Scratch& scratch, const Route& a, const Route& b,
                              double vehicle_worth) {
    const Instance& instance = scratch.instance;
    const Load capacity = instance.first_type().capacity;
    std::optional<Cuts> best;
    // A tie with the routes as they are goes to them, since their cuts come last.
    double least = a.violation() + b.violation() > 0 ? jm::infinity : 0;
    // The cuts of b that overload neither route, and are not plainly too late, form a range. It
    // moves on with the cut of a.
    int first = 0;
    for (int i = 0; i <= a.size() && !scratch.work_counter.expired(); ++i) {
        const Load head = a.prefix(i - 1).load;
        while (first <= b.size() && (head + b.load() - b.prefix(first - 1).load > capacity ||
                                     too_late<windowed>(a, i, b, first))) {
            ++first;
        }
        const Load room = capacity - (a.load() - head);
        const double cut_arc = instance.distance(a[i - 1], a[i]);
        int j = first;
        for (; j <= b.size() && b.prefix(j - 1).load <= room && !too_late<windowed>(b, j, a, i);
             ++j) {
            const bool empties = (i == 0 && j == b.size()) || (i == a.size() && j == 0);
            const double change =
                (instance.distance(a[i - 1], b[j]) + instance.distance(b[j - 1], a[i])) -
                (cut_arc + instance.distance(b[j - 1], b[j])) - (empties ? vehicle_worth : 0);
            if ((change < least || (best && change == least)) &&
                (!windowed || (spliced_warp(instance, a, i, {}, b, j) == 0 &&
                               spliced_warp(instance, b, j, {}, a, i) == 0)) &&
                instance.first_type().violation(joined(instance, a, i, b, j)) == 0 &&
                instance.first_type().violation(joined(instance, b, j, a, i)) == 0) {
                least = change;
                best = {i, j};
            }
        }
        scratch.work_counter.add(4 + 3 * (j - first));
    }
    return best;
}

SharedRoute join(Scratch& scratch, const Route& head, int cut, const Route& tail, int from) {
    scratch.stops.assign(head.customers().begin(), head.customers().begin() + cut);
    scratch.stops.insert(scratch.stops.end(), tail.customers().begin() + from,
                         tail.customers().end());
    return scratch.build();
}

}  // namespace

void exchange_tails(Scratch& scratch, Solution& solution, double depth) {
    int trials = scratch.draw_trials(depth, solution);
    for (; trials > 0 && solution.size() > 1 && !scratch.work_counter.expired(); --trials) {
        const auto [one, other] = scratch.draw_pair(solution.size());
        const Route& a = solution[one];
        const Route& b = solution[other];
        const double worth = scratch.vehicle_worth(solution.size());
        const std::optional<Cuts> cuts = scratch.instance.windowed()
                                             ? best_cuts<true>(scratch, a, b, worth)
                                             : best_cuts<false>(scratch, a, b, worth);
        if (!cuts) {
            continue;
        }
        SharedRoute new_a = join(scratch, a, cuts->a, b, cuts->b);
        SharedRoute new_b = join(scratch, b, cuts->b, a, cuts->a);
        scratch.workspace.replace(solution, one, std::move(new_a));
        scratch.workspace.replace(solution, other, std::move(new_b));
        const int smaller = solution[one].size() < solution[other].size() ? one : other;
        if (solution[smaller].size() == 0) {
            scratch.workspace.erase(solution, smaller);
            scratch.work_counter.add(solution.size() - smaller);
        }
    }
}

}  // namespace routing::classic
