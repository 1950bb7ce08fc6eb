#pragma once

#include <array>
#include <span>

#include "routing/search/route_replacement.hpp"

namespace routing {

// The routes that result from cutting a few arcs and joining the loose ends in another way. This
// covers reversals, exchanges of tails, moved strings and their longer relatives. Its cost does not
// depend on the routes' lengths.
class KOptMove {
public:
    static constexpr int max_cuts = 8;

    // The arc that leads to this position, which may be the route's size.
    struct Cut {
        int slot;
        int position;

        bool operator==(const Cut&) const = default;
    };
    // Cut i leaves the loose ends 2i, before it, and 2i + 1, after it. Each has a partner.
    using Partners = std::array<int, 2 * max_cuts>;

    // Returns false if the ends form a loop, or an open route with two starts.
    bool trace(const Solution& solution, std::span<const Cut> cuts, const Partners& partners,
               bool open);
    CostDelta change(const Instance& instance, const Solution& solution,
                     const CostEvaluator& evaluator) const;
    void write(const Solution& solution, RouteReplacement& replacement);

private:
    struct Piece {
        int slot;
        int begin;
        int end;
        bool reversed;
    };

    std::span<const Piece> pieces_of(int route) const {
        return std::span(pieces_).subspan(starts_[route], starts_[route + 1] - starts_[route]);
    }

    int routes_ = 0;
    std::array<int, max_cuts> slots_{};
    std::array<int, max_cuts + 1> starts_{};
    std::array<Piece, 2 * max_cuts> pieces_{};
    std::vector<int> customers_;
};

}  // namespace routing
