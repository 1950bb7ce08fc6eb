#pragma once

#include <span>
#include <vector>

#include "tours/search/problem.hpp"

namespace tour::classic {

// Each city's nearest others, nearest first. It is immutable, and threads share it.
class NeighbourLists {
public:
    struct Near {
        int city;
        double distance;
    };

    explicit NeighbourLists(const Problem& problem);

    std::span<const Near> of(int city) const {
        return {lists_.data() + static_cast<std::size_t>(city) * count_, count_};
    }
    // The eight that the local searches look at.
    std::span<const Near> candidates(int city) const { return of(city).first(candidate_count_); }
    // The cities that have this one among their candidates.
    std::span<const int> watchers(int city) const { return watchers_[city]; }

private:
    std::size_t count_;
    std::size_t candidate_count_;
    std::vector<Near> lists_;
    std::vector<std::vector<int>> watchers_;
};

}  // namespace tour::classic
