#include "tours/search/chains.hpp"

#include <algorithm>

namespace tour {

void Chains::descend(Reach reach, double known) {
    // The guide's costs only approximate a Tchebycheff score, so a small loss may be a gain.
    constexpr double tchebycheff_slack = 0.25;
    const Ring& ring = space_.ring;
    reach_ = reach;
    reach_.breadth = std::min({reach.breadth, EdgePool::width, ring.size() - 1});
    // Beside long edges the gain prunes nothing.
    constexpr int links_between_clusters = 5;
    if (!space_.long_edge_ends.empty()) {
        reach_.links = std::min(reach.links, links_between_clusters);
    }
    slack_ = space_.guide.linear() ? 0 : tchebycheff_slack * space_.guide.mean_cost(ring.lengths());
    while (!space_.awake.empty() && !space_.host.expired()) {
        const int node = space_.awake.take();
        if (improve(node, ring.next(node)) || improve(node, ring.previous(node))) {
            space_.awake.wake(chain_);
            if (space_.guide.score(ring.lengths()) == known) {
                space_.awake.clear();
            }
        }
    }
}

bool Chains::improve(int first, int second) {
    Ring& ring = space_.ring;
    const Ring::Mark start = ring.mark();
    score_ = space_.guide.score(start.lengths);
    chain_.clear();
    forward_ = ring.next(first) == second;
    double gain = cost(first, second);
    for (int link = 1;; ++link) {
        const bool improves = find_link(first, second, gain);
        if (!improves && (link == reach_.links || promising_.count == 0)) {
            ring.undo(start);
            return false;
        }
        const Exchange& made = improves ? trial_ : promising_;
        space_.make(made);
        chain_.insert(chain_.end(), made.nodes().begin(), made.nodes().end());
        if (improves) {
            return true;
        }
        second = chain_.back();
        gain = promising_gain_;
        forward_ = ring.next(first) == second;
    }
}

template <class Attempt>
bool Chains::try_candidates(int odd, double gain, Attempt attempt) {
    const Side side = forward_ ? Side::incoming : Side::outgoing;
    const auto pays = [&](double added) {
        ++space_.edges_considered;
        return gain - added > -slack_;
    };
    const auto succeeds = [&](double added, int node) {
        return !joined(node, odd) && attempt(node, gain - added);
    };
    for (const auto& [added, node] : space_.guide.candidates(odd, side).first(reach_.breadth)) {
        if (!pays(added)) {
            return false;
        }
        if (succeeds(added, node)) {
            return true;
        }
    }
    for (const int node : space_.long_edge_ends) {
        const double added = space_.guide.cost(odd, node, side);
        if (node != odd && pays(added) && succeeds(added, node)) {
            return true;
        }
    }
    for (const auto& [added, node] : space_.guide.far_candidates(odd, side)) {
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
bool Chains::find_link(int first, int second, double gain) {
    const Ring& ring = space_.ring;
    promising_.count = 0;
    promising_gain_ = -jm::infinity;
    trial_.count = 0;
    trial_.push(first, second);
    return try_candidates(second, gain, [&](int third, double left) {
        // Cutting behind the third node leaves a path, and cutting ahead of it a loop.
        for (const bool closable : {true, false}) {
            const int fourth = ring.step(third, closable != forward_);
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

bool Chains::find_third_edge(double gain, bool closable) {
    const Ring& ring = space_.ring;
    const int second = trial_.ends[1];
    const int fourth = trial_.ends[3];
    const int limit = closable ? fourth : trial_.ends[2];
    return try_candidates(fourth, gain, [&](int fifth, double left) {
        if (fifth == trial_.ends[0]) {
            return false;
        }
        const bool inside =
            forward_ ? ring.between(second, fifth, limit) : ring.between(limit, fifth, second);
        const bool ahead = inside;
        const bool behind =
            closable ? !inside : inside && fifth != second && !space_.problem.directed();
        return (ahead && try_third_edge(fifth, ring.step(fifth, forward_), left)) ||
               (behind && try_third_edge(fifth, ring.step(fifth, !forward_), left));
    });
}

bool Chains::try_third_edge(int from, int to, double gain) {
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

bool Chains::closes(double gain) {
    return gain > -slack_ &&
           space_.guide.score(trial_.result(space_.problem, space_.ring)) < score_;
}

bool Chains::added_by_chain(int a, int b) const {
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
