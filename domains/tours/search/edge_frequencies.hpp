#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <memory>
#include <vector>

#include "tours/search/tour.hpp"

namespace tour {

// How many tours of the solver's population have each edge. A domain sees no population, so it is
// taken to be the tours that have lately received a crossover.
class EdgeFrequencies {
public:
    explicit EdgeFrequencies(const Problem& problem);

    // Counts the tour if it is new. Those that received nothing while it did twice are dropped.
    void receive(const std::shared_ptr<const Order>& parent);
    // The child takes its parent's place. `count` must have been told how their edges differ.
    void replace_parent(std::shared_ptr<const Order> child) {
        members_[parent_].order = std::move(child);
    }
    void count(int from, int to, int change);

    // The edge entropy, -sum f ln f, that the population loses as a tour takes the edge (1) or
    // gives it up (-1).
    double entropy_loss(int from, int to, int change) const {
        const auto found = counts_.find(key(from, to));
        const int others = (found != counts_.end() ? found->second : 0) + std::min(change, 0);
        return change * marginal_losses_[std::max(others, 0)];
    }

private:
    struct Member {
        std::shared_ptr<const Order> order;
        std::uint64_t latest;  // The times of its crossovers.
        std::uint64_t before;
    };

    std::uint64_t key(int from, int to) const {
        const bool turned = !directed_ && to < from;
        return static_cast<std::uint64_t>(turned ? to : from) << 32 | (turned ? from : to);
    }
    void count(const Order& order, int change);
    void drop_older_than(std::uint64_t time);

    bool directed_;
    std::size_t most_members_;
    std::vector<double> marginal_losses_;  // By the number of other tours with the edge.
    boost::unordered_flat_map<std::uint64_t, int> counts_;
    std::vector<Member> members_;
    std::size_t parent_ = 0;
    std::uint64_t time_ = 0;
};

}  // namespace tour
