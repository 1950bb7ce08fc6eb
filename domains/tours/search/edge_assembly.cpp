#include "tours/search/edge_assembly.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace tour {

void EdgeAssembly::cross(const Tour& mate, int cycles) {
    mate.unfold(mate_order_);
    ab_cycles_.compare(mate_order_);
    const std::vector<int>& starts = ab_cycles_.nodes();
    if (starts.empty()) {
        return;
    }
    child_.assign(space_.array.order());
    for (int cycle = 0; cycle < cycles; ++cycle) {
        trade(ab_cycles_.take_cycle(starts[space_.random.below(starts.size())]));
    }
    find_loops();
    std::ranges::stable_sort(loops_, {}, &Loop::size);
    loops_.pop_back();
    for (const Loop& loop : loops_) {
        merge(loop.node);
    }
    child_.commit(space_);
}

void EdgeAssembly::trade(std::span<const int> ends) {
    for (std::size_t end = 0; end < ends.size(); end += 2) {
        child_.remove(ends[end], ends[end + 1]);
    }
    for (std::size_t end = 0; end < ends.size(); end += 2) {
        child_.add(ends[(end + 2) % ends.size()], ends[end + 1]);
    }
}

void EdgeAssembly::find_loops() {
    labels_.assign(space_.array.size(), Links::none);
    loops_.clear();
    for (int start = 0; start < space_.array.size(); ++start) {
        int size = 0;
        for (int from = child_.previous(start), node = start; labels_[node] == Links::none;
             from = std::exchange(node, child_.next(node))) {
            child_.orient(from, node);
            labels_[node] = start;
            ++size;
        }
        if (size > 0) {
            loops_.push_back({size, start});
        }
    }
}

// Joins a loop to another by the cheapest exchange of two edges.
void EdgeAssembly::merge(int label) {
    CandidateGraph& graph = space_.graph;
    walk_.assign(1, label);
    while (child_.next(walk_.back()) != label) {
        walk_.push_back(child_.next(walk_.back()));
    }
    // The new edges are inner to outer, and outer's predecessor to `beside`.
    std::tuple best{jm::infinity, label, label, label};
    const auto consider = [&](int inner, int outer) {
        const int before = child_.previous(outer);
        const double shared = graph.cost(inner, outer) - graph.cost(before, outer);
        for (const int beside : {child_.next(inner), child_.previous(inner)}) {
            const double cost = shared + graph.cost(before, beside) - graph.cost(inner, beside);
            best = std::min(best, {cost, inner, outer, beside});
            if (space_.problem.directed()) {
                break;
            }
        }
        space_.edges_considered += 6;
    };
    for (const int inner : walk_) {
        for (const Candidate& near : graph.candidates(inner)) {
            if (labels_[near.node] != label) {
                consider(inner, near.node);
            }
        }
    }
    if (std::get<0>(best) == jm::infinity) {
        for (int outer = 0; outer < space_.array.size(); ++outer) {
            if (labels_[outer] != label) {
                consider(label, outer);
            }
        }
    }
    const auto [cost, inner, outer, beside] = best;
    const bool turned = beside != child_.next(inner);
    for (const int node : walk_) {
        labels_[node] = labels_[outer];
        if (turned) {
            child_.orient(child_.next(node), node);
        }
    }
    child_.set(child_.previous(outer), beside);
    child_.set(inner, outer);
}

}  // namespace tour
