#include "tours/search/reinsertion.hpp"

#include <algorithm>
#include <utility>

namespace tour {

void Reinsertion::apply(int count) {
    const auto wanted = static_cast<std::size_t>(std::min(count, space_.array.size() - 1));
    links_.assign(space_.array.order());
    removed_.clear();
    remove(space_.random.below(space_.array.size()));
    for (std::size_t spread = 0; spread < removed_.size() && removed_.size() < wanted; ++spread) {
        for (const Candidate& near : space_.graph.candidates(removed_[spread])) {
            if (removed_.size() < wanted && !absent_[near.node]) {
                remove(near.node);
            }
        }
    }
    space_.random.shuffle(removed_);
    for (const int node : removed_) {
        insert(node);
    }
    links_.commit(space_);
}

void Reinsertion::remove(int node) {
    gap_ = links_.previous(node);
    links_.set(gap_, links_.next(node));
    absent_[node] = true;
    removed_.push_back(node);
}

void Reinsertion::insert(int node) {
    CandidateGraph& graph = space_.graph;
    std::pair best{jm::infinity, gap_};
    const auto try_after = [&](int from) {
        const int to = links_.next(from);
        const double detour = graph.cost(from, node) + graph.cost(node, to) - graph.cost(from, to);
        best = std::min(best, {detour, from});
        space_.edges_considered += 3;
    };
    try_after(gap_);
    for (const Candidate& near : graph.candidates(node, Side::incoming)) {
        if (!absent_[near.node]) {
            try_after(near.node);
        }
    }
    for (const Candidate& near : graph.candidates(node, Side::outgoing)) {
        if (!absent_[near.node]) {
            try_after(links_.previous(near.node));
        }
    }
    links_.set(node, links_.next(best.second));
    links_.set(best.second, node);
    absent_[node] = false;
}

}  // namespace tour
