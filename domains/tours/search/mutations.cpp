#include "tours/search/mutations.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace tour {
namespace {

// Of the candidates drawn, where a node has far ones; and of the cuts, where edges are long.
constexpr double far_share = 0.3;
constexpr double long_edge_share = 0.75;

int random_candidate(Workspace& space, int node, Side side = Side::outgoing) {
    ++space.edges_considered;
    std::span<const Candidate> candidates = space.guide.far_candidates(node, side);
    if (candidates.empty() || !space.random.chance(far_share)) {
        candidates = space.guide.candidates(node, side);
    }
    return candidates[space.random.below(candidates.size())].node;
}

// Cuts the ring after each of these nodes, and joins each to the successor of the one before it.
Exchange rotation(const Ring& ring, std::initializer_list<int> nodes) {
    Exchange exchange;
    for (const int node : nodes) {
        exchange.push(node, ring.next(node));
    }
    return exchange;
}

void make(Workspace& space, const Exchange& exchange) {
    space.edges_considered += exchange.count;
    space.make(exchange);
    space.awake.wake(exchange.nodes());
}

}  // namespace

void reverse_segment(Workspace& space) {
    Ring& ring = space.ring;
    const Problem& problem = space.problem;
    const int before = space.random.below(ring.size());
    const int last = random_candidate(space, before);
    const int first = ring.next(before);
    const int after = ring.next(last);
    Lengths lengths = ring.lengths();
    problem.count(before, first, -1, lengths);
    problem.count(last, after, -1, lengths);
    problem.count(before, last, 1, lengths);
    problem.count(first, after, 1, lengths);
    Flip flip{ring.place(first), ring.wrap(ring.place(last) - ring.place(before) + ring.size())};
    if (problem.directed()) {
        for (int node = first; node != last; node = ring.next(node)) {
            problem.count(node, ring.next(node), -1, lengths);
            problem.count(ring.next(node), node, 1, lengths);
            space.awake.wake(node);
        }
        space.edges_considered += flip.count;
    } else if (2 * flip.count > ring.size()) {
        flip = {ring.place(after), ring.size() - flip.count};
    }
    ring.change({&flip, 1}, lengths);
    space.awake.wake(std::array{before, first, last, after});
}

void move_segment(Workspace& space) {
    const Ring& ring = space.ring;
    const int first = space.random.below(ring.size());
    const int before = ring.previous(first);
    const int last = ring.at(ring.place(first) + space.random.below(std::min(3, ring.size() - 2)));
    int target = random_candidate(space, first, Side::incoming);
    if (ring.between(before, target, last)) {
        target = ring.next(last);
    }
    make(space, rotation(ring, {before, target, last}));
}

void find_long_edges(Workspace& space) {
    constexpr std::ptrdiff_t most_edges = 12;
    constexpr double share_of_kicks = 0.5;
    // Looking at the whole tour takes as long as many kicks do on a large one.
    constexpr double affordable_nodes = 2000;
    const Ring& ring = space.ring;
    Guide& guide = space.guide;
    const int centre = space.random.below(ring.size());
    const std::span<const Candidate> far = guide.far_candidates(centre);
    if (far.empty() ||
        !space.random.chance(share_of_kicks * std::min(affordable_nodes / ring.size(), 1.0))) {
        return;
    }
    // Clusters lie within clusters, so each kick draws what counts as long.
    const double least =
        std::lerp(guide.candidates(centre).back().cost, far[space.random.below(far.size())].cost,
                  space.random.uniform(0, 0.8));
    std::vector<std::pair<double, int>> found;
    for (int from = ring.order().back(); const int to : ring.order()) {
        if (guide.cost(from, to) > least) {
            found.emplace_back(std::min(guide.cost(centre, from), guide.cost(centre, to)), from);
        }
        from = to;
    }
    space.edges_considered += ring.size();
    const auto end = found.begin() + std::min(most_edges, std::ssize(found));
    std::partial_sort(found.begin(), end, found.end());
    for (auto edge = found.begin(); edge != end; ++edge) {
        space.long_edge_ends.push_back(edge->second);
        space.long_edge_ends.push_back(ring.next(edge->second));
    }
}

void double_bridge(Workspace& space, int walk) {
    const Ring& ring = space.ring;
    std::array<int, 4> cuts{};
    if (ring.size() < std::ssize(cuts)) {
        move_segment(space);
        return;
    }
    const std::vector<int>& ends = space.long_edge_ends;
    int node = space.random.below(ring.size());
    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
        if (!ends.empty() && (cut == cuts.begin() || space.random.chance(long_edge_share))) {
            node = ends[2 * space.random.below(ends.size() / 2)];
        } else {
            for (int step = 0; step < walk; ++step) {
                node = random_candidate(space, node);
            }
        }
        while (std::find(cuts.begin(), cut, node) != cut) {
            node = ring.next(node);
        }
        *cut = node;
    }
    std::ranges::sort(cuts, {}, [&](int cut) { return ring.place(cut); });
    make(space, rotation(ring, {cuts[0], cuts[2]}).with(rotation(ring, {cuts[1], cuts[3]})));
}

}  // namespace tour
