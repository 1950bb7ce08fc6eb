#include "routing/search/splice.hpp"

namespace routing {
namespace {

void for_each_customer(std::span<const Piece> pieces, const auto& act) {
    for (const Piece& piece : pieces) {
        for (int step = 0; step < piece.size(); ++step) {
            act((*piece.route)[piece.reversed ? piece.end - 1 - step : piece.begin + step]);
        }
    }
}

Times times_of(const Instance& instance, const VehicleType& type, std::span<const Piece> pieces) {
    const auto driven_so = [&](const Piece& piece) {
        return &piece.route->type() == &type && !piece.reversed;
    };
    Progress progress = type.hours.opening();
    int last = type.start;
    if (const Piece& head = pieces.front(); driven_so(head) && head.begin == 0) {
        progress = head.route->progress(head.end - 1);
        last = (*head.route)[head.end - 1];
        pieces = pieces.subspan(1);
    }
    Deadline deadline = type.hours.closing();
    int next = type.end;
    if (!pieces.empty() && driven_so(pieces.back()) &&
        pieces.back().end == pieces.back().route->size()) {
        const Piece& tail = pieces.back();
        deadline = tail.route->deadline(tail.begin);
        next = (*tail.route)[tail.begin];
        pieces = pieces.first(pieces.size() - 1);
    }
    const Schedule& schedule = instance.schedule();
    for_each_customer(pieces, [&](int customer) {
        progress = schedule.after(progress, instance.travel_time(last, customer), customer);
        last = customer;
    });
    return schedule.times(type.hours, progress, instance.travel_time(last, next), deadline);
}

}  // namespace

RouteValue with_side_constraints(const Instance& instance, const VehicleType& type,
                                 std::span<const Piece> pieces, RouteValue bound) {
    if (bound.vehicles == 0) {
        return bound;
    }
    if (instance.timed()) {
        instance.add_times(times_of(instance, type, pieces), bound);
    }
    if (const SideLoads& side_loads = instance.side_loads(); side_loads.any()) {
        SideLoads::Sums sums;
        for_each_customer(pieces, [&](int customer) { side_loads.add(sums, type, customer); });
        bound.violation += side_loads.violation(sums, type);
    }
    return bound;
}

void list_customers(std::span<const Piece> pieces, std::vector<int>& customers) {
    customers.clear();
    for (const Piece& piece : pieces) {
        const std::span<const int> string = piece.customers();
        if (piece.reversed) {
            customers.insert(customers.end(), string.rbegin(), string.rend());
        } else {
            customers.insert(customers.end(), string.begin(), string.end());
        }
    }
}

bool Splice::admitted(const Solution& solution, const CostEvaluator& evaluator) {
    CostDelta change;
    for (int route = 0; route < routes_; ++route) {
        const Route& old = solution[slots_[route]];
        bounds_[route] = bound_of(instance_, old.type(), pieces_of(route));
        evaluator.add(change, old.value(), bounds_[route]);
    }
    for (int route = 0; evaluator.admits(change); ++route) {
        if (route == routes_ || !instance_.has_side_constraints()) {
            change_ = change;
            return true;
        }
        evaluator.add(change, bounds_[route],
                      with_side_constraints(instance_, solution[slots_[route]].type(),
                                            pieces_of(route), bounds_[route]));
    }
    return false;
}

bool Splice::install(Solution& solution, const CostEvaluator& evaluator) {
    for (int route = 0; route < routes_; ++route) {
        list_customers(pieces_of(route), customers_);
        replacement_.set(slots_[route], solution[slots_[route]].type(), customers_);
    }
    return replacement_.install(solution, evaluator, change_);
}

}  // namespace routing
