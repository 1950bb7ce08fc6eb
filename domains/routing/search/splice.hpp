// Routes that are made of pieces of others, as every exchange of arcs makes them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "routing/search/route_replacement.hpp"

namespace routing {

// The customers from the position `begin` up to before `end`.
struct Piece {
    const Route* route;
    int begin;
    int end;
    bool reversed = false;

    int size() const { return end - begin; }
    std::span<const int> customers() const { return route->customers().subspan(begin, size()); }
};

// The route along these pieces, in time that does not depend on their lengths. It leaves out the
// side constraints, so that violation and workload may be more.
[[gnu::always_inline]] inline RouteValue bound_of(const Instance& instance, const VehicleType& type,
                                                  std::span<const Piece> pieces) {
    Usage usage;
    int last = type.start;
#pragma GCC unroll 4
    for (const auto& [route, begin, end, reversed] : pieces) {
        if (begin == end) {
            continue;
        }
        const Route::Prefix& before = route->prefix(begin - 1);
        const Route::Prefix& front = route->prefix(begin);
        const Route::Prefix& back = route->prefix(end - 1);
        usage.length +=
            instance.distance(last, (*route)[reversed ? end - 1 : begin]) +
            (reversed ? back.reversed_length - front.reversed_length : back.length - front.length);
        usage.load += back.load - before.load;
        usage.service += back.service - before.service;
        last = (*route)[reversed ? begin : end - 1];
    }
    usage.length += instance.distance(last, type.end);
    return last == type.start ? RouteValue{} : instance.value(type, usage);
}

// Completes that bound. For times, it walks along all but a route's own head and tail.
RouteValue with_side_constraints(const Instance& instance, const VehicleType& type,
                                 std::span<const Piece> pieces, RouteValue bound);

inline RouteValue value_of(const Instance& instance, const VehicleType& type,
                           std::span<const Piece> pieces) {
    const RouteValue bound = bound_of(instance, type, pieces);
    return instance.has_side_constraints() ? with_side_constraints(instance, type, pieces, bound)
                                           : bound;
}

// Puts the customers along the pieces in place of the list's.
void list_customers(std::span<const Piece> pieces, std::vector<int>& customers);

// A move that rebuilds a few routes from each other's pieces. Each slot keeps its vehicle.
class Splice {
public:
    static constexpr int max_routes = 8;

    explicit Splice(Workspace& workspace)
        : instance_(workspace.instance()), replacement_(workspace) {}

    void clear() { routes_ = pieces_ = 0; }
    // There is room for twice as many pieces as routes.
    void add(const Piece& piece) { list_[pieces_++] = piece; }
    // Makes a route of the pieces that were added since the last one.
    void finish_route(int slot) {
        slots_[routes_] = slot;
        starts_[++routes_] = pieces_;
    }
    void add_route(int slot, std::span<const Piece> pieces) {
        for (const Piece& piece : pieces) {
            if (piece.size() > 0) {
                add(piece);
            }
        }
        finish_route(slot);
    }

    // Whether the evaluator admits the move, whose exact effect is then change().
    bool admitted(const Solution& solution, const CostEvaluator& evaluator);
    const CostDelta& change() const { return change_; }
    // For an admitted move. Returns whether the routes as built were admitted too.
    bool install(Solution& solution, const CostEvaluator& evaluator);

private:
    std::span<const Piece> pieces_of(int route) const {
        return {&list_[starts_[route]], &list_[starts_[route + 1]]};
    }

    const Instance& instance_;
    RouteReplacement replacement_;
    int routes_ = 0;
    int pieces_ = 0;
    std::array<int, max_routes> slots_{};
    std::array<int, max_routes + 1> starts_{};
    std::array<Piece, 2 * max_routes + 1> list_{};
    std::array<RouteValue, max_routes> bounds_{};
    CostDelta change_;
    std::vector<int> customers_;
};

}  // namespace routing
