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
    std::span<const Candidate> candidates = space.graph.far_candidates(node, side);
    if (candidates.empty() || !space.random.chance(far_share)) {
        candidates = space.graph.candidates(node, side);
    }
    return candidates[space.random.below(candidates.size())].node;
}

// Cuts the current tour after each of these nodes, and joins each to the successor of the one
// before it.
KOptMove rotation(const ArrayTour& array, std::initializer_list<int> nodes) {
    KOptMove exchange;
    for (const int node : nodes) {
        exchange.push(node, array.next(node));
    }
    return exchange;
}

void make(Workspace& space, const KOptMove& exchange) {
    space.edges_considered += exchange.count;
    space.make(exchange);
    space.active.activate(exchange.nodes());
}

}  // namespace

void reverse_segment(Workspace& space) {
    ArrayTour& array = space.array;
    const Problem& problem = space.problem;
    const int before = space.random.below(array.size());
    const int last = random_candidate(space, before);
    const int first = array.next(before);
    const int after = array.next(last);
    Lengths lengths = array.lengths();
    problem.count(before, first, -1, lengths);
    problem.count(last, after, -1, lengths);
    problem.count(before, last, 1, lengths);
    problem.count(first, after, 1, lengths);
    Flip flip{array.position(first),
              array.wrap(array.position(last) - array.position(before) + array.size())};
    if (problem.directed()) {
        for (int node = first; node != last; node = array.next(node)) {
            problem.count(node, array.next(node), -1, lengths);
            problem.count(array.next(node), node, 1, lengths);
            space.active.activate(node);
        }
        space.edges_considered += flip.count;
    } else if (2 * flip.count > array.size()) {
        flip = {array.position(after), array.size() - flip.count};
    }
    array.change({&flip, 1}, lengths);
    space.active.activate(std::array{before, first, last, after});
}

void move_segment(Workspace& space) {
    const ArrayTour& array = space.array;
    const int first = space.random.below(array.size());
    const int before = array.previous(first);
    const int last =
        array.at(array.position(first) + space.random.below(std::min(3, array.size() - 2)));
    int target = random_candidate(space, first, Side::incoming);
    if (array.between(before, target, last)) {
        target = array.next(last);
    }
    make(space, rotation(array, {before, target, last}));
}

void find_long_edges(Workspace& space) {
    constexpr std::ptrdiff_t most_edges = 12;
    constexpr double share_of_kicks = 0.5;
    // Looking at the whole tour takes as long as many kicks do on a large one.
    constexpr double affordable_nodes = 2000;
    const ArrayTour& array = space.array;
    CandidateGraph& graph = space.graph;
    const int centre = space.random.below(array.size());
    const std::span<const Candidate> far = graph.far_candidates(centre);
    if (far.empty() ||
        !space.random.chance(share_of_kicks * std::min(affordable_nodes / array.size(), 1.0))) {
        return;
    }
    // Clusters lie within clusters, so each kick draws what counts as long.
    const double least =
        std::lerp(graph.candidates(centre).back().cost, far[space.random.below(far.size())].cost,
                  space.random.uniform(0, 0.8));
    std::vector<std::pair<double, int>> found;
    for (int from = array.order().back(); const int to : array.order()) {
        if (graph.cost(from, to) > least) {
            found.emplace_back(std::min(graph.cost(centre, from), graph.cost(centre, to)), from);
        }
        from = to;
    }
    space.edges_considered += array.size();
    const auto end = found.begin() + std::min(most_edges, std::ssize(found));
    std::partial_sort(found.begin(), end, found.end());
    for (auto edge = found.begin(); edge != end; ++edge) {
        space.long_edge_ends.push_back(edge->second);
        space.long_edge_ends.push_back(array.next(edge->second));
    }
}

void double_bridge(Workspace& space, int walk) {
    const ArrayTour& array = space.array;
    std::array<int, 4> cuts{};
    if (array.size() < std::ssize(cuts)) {
        move_segment(space);
        return;
    }
    const std::vector<int>& ends = space.long_edge_ends;
    int node = space.random.below(array.size());
    for (auto cut = cuts.begin(); cut != cuts.end(); ++cut) {
        if (!ends.empty() && (cut == cuts.begin() || space.random.chance(long_edge_share))) {
            node = ends[2 * space.random.below(ends.size() / 2)];
        } else {
            for (int step = 0; step < walk; ++step) {
                node = random_candidate(space, node);
            }
        }
        while (std::find(cuts.begin(), cut, node) != cut) {
            node = array.next(node);
        }
        *cut = node;
    }
    std::ranges::sort(cuts, {}, [&](int cut) { return array.position(cut); });
    make(space, rotation(array, {cuts[0], cuts[2]}).with(rotation(array, {cuts[1], cuts[3]})));
}

}  // namespace tour
