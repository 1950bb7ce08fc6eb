#pragma once

#include <cstdint>
#include <vector>

#include "routing/balance/scalarisation.hpp"
#include "routing/search/splice.hpp"

namespace routing {

// Offers the archive a solution if it is feasible and wanted.
void offer_if_wanted(const Workspace& workspace, const Solution& solution);

// The solutions in which two routes have exchanged a segment each: moved and swapped strings,
// exchanged tails, and routes split in two. Each is valued without being built, which it is only if
// the archive wants it.
class SegmentNeighbours {
public:
    explicit SegmentNeighbours(Workspace& workspace) : workspace_(workspace) {}

    // Segments start on the longest route, or at a few random customers, and land next to one of
    // this many nearest customers. Returns the work done.
    std::uint64_t offer(const Solution& solution, std::size_t nearest);

private:
    struct Segment {
        int slot;  // The solution's size stands for a new route.
        int begin;
        int end;
    };

    const Route& route(int slot) const {
        return slot < solution_->size() ? (*solution_)[slot] : *empty_;
    }
    void join(const Visit& moved, const Visit& host, const Longest& longest);
    void consider(Segment a, Segment b, const Longest& longest);
    std::array<Piece, 3> pieces_with(Segment gap, Segment filling) const;
    void build(Segment gap, Segment filling);

    Workspace& workspace_;
    SharedRoute empty_;  // Of a spare vehicle.
    const Solution* solution_ = nullptr;
    Totals totals_;
    Solution neighbour_;
    std::vector<int> customers_;
    std::uint64_t work_ = 0;
};

}  // namespace routing
