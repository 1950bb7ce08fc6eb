#pragma once

#include <array>
#include <span>

#include "routing/search/splice.hpp"

namespace routing {

// Moves for routes with time windows, which reverse nothing. Each makes a customer and one of its
// partners adjacent: two routes exchange their tails or strings of up to three customers, one of
// which may be empty, or a string moves within its route.
class SegmentExchange {
public:
    explicit SegmentExchange(Workspace& workspace)
        : workspace_(workspace), instance_(workspace.instance()), move_(workspace) {}

    struct Reach {
        int partners;  // How many to try.
        double skip;   // The probability of overlooking one.
    };

    // Makes the first move that the evaluator admits, with a partner before or after the customer.
    bool apply(Solution& solution, int customer, bool after, const CostEvaluator& evaluator,
               Reach reach);

    // The nodes at the arcs that the latest move cut.
    std::span<const int> touched() const { return touched_; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    // The customers from the position `begin` up to before `end`.
    struct Segment {
        int slot;
        const Route* route;
        int begin;
        int end;

        bool exists() const { return begin >= 0 && end <= route->size(); }
        Piece piece() const { return {route, begin, end}; }
        Piece head() const { return {route, 0, begin}; }
        Piece tail() const { return {route, end, route->size()}; }
    };

    bool join(const Visit& from, const Visit& to);
    bool exchange(const Segment& a, const Segment& b);
    bool shift(const Segment& string, int gap);
    bool affordable(double cost);
    bool make(const Segment& a, const Segment& b);

    Workspace& workspace_;
    const Instance& instance_;
    Splice move_;
    Solution* solution_ = nullptr;
    CostEvaluator evaluator_;
    std::uint64_t work_ = 0;
    std::array<int, 8> touched_{};
};

}  // namespace routing
