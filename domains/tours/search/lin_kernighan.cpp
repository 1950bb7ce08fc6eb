#include "tours/search/lin_kernighan.hpp"

#include <algorithm>

namespace tour {

void LinKernighan::descend(Reach reach, double known) {
    // The candidate graph's costs only approximate a Tchebycheff score, so a small loss may be a
    // gain.
    constexpr double tchebycheff_slack = 0.25;
    const ArrayTour& array = space_.array;
    reach_ = reach;
    reach_.breadth = std::min({reach.breadth, EdgePool::width, array.size() - 1});
    // Beside long edges the gain prunes nothing.
    constexpr int links_between_clusters = 5;
    if (!space_.long_edge_ends.empty()) {
        reach_.links = std::min(reach.links, links_between_clusters);
    }
    slack_ =
        space_.graph.linear() ? 0 : tchebycheff_slack * space_.graph.mean_cost(array.lengths());
    while (!space_.active.empty() && !space_.host.expired()) {
        const int node = space_.active.take();
        if (improve(node, array.next(node)) || improve(node, array.previous(node))) {
            space_.active.activate(chain_);
            if (space_.graph.score(array.lengths()) == known) {
                space_.active.clear();
            }
        }
    }
}

bool LinKernighan::improve(int first, int second) {
    ArrayTour& array = space_.array;
    const ArrayTour::Mark start = array.mark();
    score_ = space_.graph.score(start.lengths);
    chain_.clear();
    forward_ = array.next(first) == second;
    double gain = cost(first, second);
    for (int link = 1;; ++link) {
        const bool improves = find_link(first, second, gain);
        if (!improves && (link == reach_.links || promising_.count == 0)) {
            array.undo(start);
            return false;
        }
        const KOptMove& made = improves ? trial_ : promising_;
        space_.make(made);
        chain_.insert(chain_.end(), made.nodes().begin(), made.nodes().end());
        if (improves) {
            return true;
        }
        second = chain_.back();
        gain = promising_gain_;
        forward_ = array.next(first) == second;
    }
}

template <class Attempt>
bool LinKernighan::try_candidates(int odd, double gain, Attempt attempt) {
    const Side side = forward_ ? Side::incoming : Side::outgoing;
    const auto pays = [&](double added) {
        ++space_.edges_considered;
        return gain - added > -slack_;
    };
    const auto succeeds = [&](double added, int node) {
        return !joined(node, odd) && attempt(node, gain - added);
    };
    for (const auto& [added, node] : space_.graph.candidates(odd, side).first(reach_.breadth)) {
        if (!pays(added)) {
            return false;
        }
        if (succeeds(added, node)) {
            return true;
        }
    }
    for (const int node : space_.long_edge_ends) {
        const double added = space_.graph.cost(odd, node, side);
        if (node != odd && pays(added) && succeeds(added, node)) {
            return true;
        }
    }
    for (const auto& [added, node] : space_.graph.far_candidates(odd, side)) {
        if (!pays(added)) {
            return false;
        }
        if (succeeds(added, node)) {
            return true;
        }
    }
    return false;
}

// Leaves an improving exchange in `trial_`, or else the best to go on from in `promising_`.
bool LinKernighan::find_link(int first, int second, double gain) {
    const ArrayTour& array = space_.array;
    promising_.count = 0;
    promising_gain_ = -jm::infinity;
    trial_.count = 0;
    trial_.push(first, second);
    return try_candidates(second, gain, [&](int third, double left) {
        // Cutting behind the third node leaves a path, and cutting ahead of it a loop.
        for (const bool closable : {true, false}) {
            const int fourth = array.step(third, closable != forward_);
            if ((closable && space_.problem.directed()) || added_by_chain(third, fourth)) {
                continue;
            }
            const double open_gain = left + cost(third, fourth);
            trial_.push(third, fourth);
            if ((closable && closes(open_gain - cost(first, fourth))) ||
                find_third_edge(open_gain, closable)) {
                return true;
            }
            trial_.pop();
        }
        return false;
    });
}

bool LinKernighan::find_third_edge(double gain, bool closable) {
    const ArrayTour& array = space_.array;
    const int second = trial_.ends[1];
    const int fourth = trial_.ends[3];
    const int limit = closable ? fourth : trial_.ends[2];
    return try_candidates(fourth, gain, [&](int fifth, double left) {
        if (fifth == trial_.ends[0]) {
            return false;
        }
        const bool inside =
            forward_ ? array.between(second, fifth, limit) : array.between(limit, fifth, second);
        const bool ahead = inside;
        const bool behind =
            closable ? !inside : inside && fifth != second && !space_.problem.directed();
        return (ahead && try_third_edge(fifth, array.step(fifth, forward_), left)) ||
               (behind && try_third_edge(fifth, array.step(fifth, !forward_), left));
    });
}

bool LinKernighan::try_third_edge(int from, int to, double gain) {
    space_.edges_considered += 2;
    gain += cost(from, to);
    trial_.push(from, to);
    if (closes(gain - cost(trial_.ends[0], to))) {
        return true;
    }
    if (gain > promising_gain_ && gain > candidates(to).front().cost - slack_ &&
        !added_by_chain(from, to)) {
        promising_ = trial_;
        promising_gain_ = gain;
    }
    trial_.pop();
    return false;
}

bool LinKernighan::closes(double gain) {
    return gain > -slack_ &&
           space_.graph.score(trial_.result(space_.problem, space_.array)) < score_;
}

bool LinKernighan::added_by_chain(int a, int b) const {
    constexpr std::size_t ends_per_link = 6;
    const auto is = [&](std::size_t end) {
        return (chain_[end] == a && chain_[end + 1] == b) ||
               (chain_[end] == b && chain_[end + 1] == a);
    };
    for (std::size_t link = 0; link < chain_.size(); link += ends_per_link) {
        if (is(link + 1) || is(link + 3)) {
            return true;
        }
    }
    return false;
}

}  // namespace tour
