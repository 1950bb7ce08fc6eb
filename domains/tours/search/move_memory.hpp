#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "tours/search/k_opt_move.hpp"

namespace tour {

// Exchanges that have led from one good tour to another. The tours of a front differ in the same
// few ways over and over, so what was costly to find for one is cheap to recall for the rest.
//
// Each exchange is filed under one edge that it removes, and looked at only for a tour with that
// edge. If the tour lacks another, it is filed under that one instead, as SAT solvers watch
// literals. Going through similar tours therefore touches little but what applies.
class MoveMemory {
public:
    using Index = std::uint32_t;

    explicit MoveMemory(const Problem& problem);

    // Adds an exchange of the current tour's edges, and the one that undoes it.
    void learn(const KOptMove& exchange, const ArrayTour& array);
    // The exchanges that remove only edges of the current tour, though they need not leave one
    // tour. Their indices last until the next call.
    const std::vector<Index>& recall(const ArrayTour& array);

    KOptMove exchange(Index index) const;
    // What it adds to each objective.
    const double* change(Index index) const { return &changes_[index * problem_.objectives()]; }
    // How many exchanges `recall` has looked at in all.
    std::uint64_t inspected() const { return inspected_; }

private:
    struct Known {
        std::uint32_t first_end;
        std::uint16_t count;
        std::uint16_t second;
    };
    struct Bucket {
        int to;
        std::vector<Index> exchanges;
    };

    void add(const KOptMove& exchange, const Lengths& from, const Lengths& to);
    Bucket* find_bucket(int from, int to);
    void file(Index index, const int* edge);
    const int* missing_edge(Index index, const ArrayTour& array) const;

    const Problem& problem_;
    std::vector<Known> known_;
    std::vector<int> ends_;
    std::vector<double> changes_;
    std::unordered_set<std::uint64_t> fingerprints_;
    std::vector<std::vector<Bucket>> buckets_;  // By an edge's first node, or else its lower.
    std::vector<Index> recalled_;
    std::vector<std::pair<Index, const int*>> moving_;
    std::uint64_t inspected_ = 0;
};

}  // namespace tour
