#pragma once

#include <array>
#include <span>

#include "tours/search/array_tour.hpp"

namespace tour {

// A k-opt move, as one or two cycles that alternate between edges to remove and edges to add. It
// removes ends[0]-ends[1], adds ends[1]-ends[2], removes ends[2]-ends[3], and so on; a cycle's last
// end is joined to its first. On a directed problem, all edges that a cycle removes must be given
// in one direction, which keeps every segment from being reversed.
struct KOptMove {
    static constexpr int most_edges = 24;

    std::array<int, 2 * most_edges> ends;
    int count = 0;   // Of ends.
    int second = 0;  // Where the second cycle starts; 0 if there is none.

    void push(int from, int to) {
        ends[count++] = from;
        ends[count++] = to;
    }
    void pop() { count -= 2; }
    std::span<const int> nodes() const { return std::span(ends).first(count); }

    bool fits_with(const KOptMove& other) const { return count + other.count <= 2 * most_edges; }
    // This cycle and another, as one move.
    KOptMove with(const KOptMove& other) const;
    // The index of the end that an added edge joins to this one.
    int partner(int end) const {
        const int first = end < second ? 0 : second;
        const int last = (end < second ? second : count) - 1;
        if (end % 2 == 0) {
            return end == first ? last : end - 1;
        }
        return end == last ? first : end + 1;
    }

    // The current tour's lengths after the move.
    Lengths result(const Problem& problem, const ArrayTour& array) const;
};

// The order in which an exchange leaves the segments between its removed edges.
class Rearrangement {
public:
    Rearrangement(const KOptMove& exchange, const ArrayTour& array);

    // Whether the result is one tour.
    bool valid() const { return valid_; }
    // The flips that make it, leaving the longest segment in place.
    std::span<const Flip> flips();

private:
    struct Segment {
        int index;
        bool reversed;
    };
    template <class T>
    using PerEdge = std::array<T, KOptMove::most_edges>;

    // Cut i has the port 2i before it, and 2i + 1 after it, where segment i starts. This gives the
    // port at a segment's other end.
    int far_port(int port) const;

    const ArrayTour& array_;
    int segments_;
    bool valid_ = false;
    PerEdge<int> cuts_;                                 // Rising positions.
    std::array<int, 2 * KOptMove::most_edges> joined_;  // The port that a new edge leads to.
    std::array<Flip, 2 * KOptMove::most_edges> flips_;
};

}  // namespace tour
