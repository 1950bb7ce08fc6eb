#pragma once

#include <vector>

#include "routing/search/route_replacement.hpp"

namespace routing {

// What RouteEditor is to routes without time windows, with the same members. It evaluates a
// position in constant time, and a removal or an insertion passes along the route as far as times
// change.
class TimedRouteEditor {
public:
    explicit TimedRouteEditor(Workspace& workspace);

    void open(const Solution& solution, const CostEvaluator& evaluator);
    bool commit(Solution& solution);
    void discard();

    const CostDelta& change() const { return delta_; }
    double cost() const { return evaluator_.cost(delta_); }
    bool edited(int slot) const { return route_totals_[slot].edited; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

    void remove(int slot, int position, int count);
    void retire(int slot) { retired_ = slot; }
    bool insert_nearby(int customer, double bound, bool blink);
    void insert_anywhere(int customer);

private:
    // An arc has the number of the customer that it leaves. Routes' first arcs follow, by slot.
    struct Arc {
        Progress progress;  // On leaving `from`.
        Deadline deadline;  // For reaching `to`.
        double length = 0;
        int from = depot;
        int to = depot;
        int previous = nowhere;  // The arc before.
        int slot = nowhere;      // Also `nowhere` on a route that belongs to another thread.
    };

    struct RouteTotals {
        SharedRoute origin;  // Null once the arcs differ from any route's.
        Usage usage;
        double violation = 0;
        int size = 0;
        bool edited = false;
    };

    struct Found {
        int arc = nowhere;
        double cost = jm::infinity;
        bool harmless = false;  // It adds no violation.
    };

    int first_arc(int slot) const { return instance_.customers() + 1 + slot; }
    void resize(int slots);
    void enter(int slot, const SharedRoute& route);

    void consider(int customer, int number, Found& best) const;
    void consider_nearby(int customer, std::uint64_t overlooked, Found& best);
    void consider_far_routes(int customer, Found& best);
    void consider_route(int customer, int slot, Found& best);
    void consider_new_route(int customer, Found& best);
    void insert(int customer, int number);
    void link(int number, int to);
    void retime(int first, int last);
    void account(int number, const Usage& added, int customers);

    Workspace& workspace_;
    const Instance& instance_;
    const Schedule& schedule_;
    RouteReplacement replacement_;
    std::vector<Arc> arcs_;
    // One more than there are routes: the last is empty, and stands for a further vehicle.
    std::vector<RouteTotals> route_totals_;
    int slots_ = 0;
    int fixed_ = 0;

    const Solution* solution_ = nullptr;
    CostEvaluator evaluator_;
    CostDelta delta_;
    int max_vehicles_ = 0;
    int retired_ = nowhere;
    bool scans_far_routes_ = false;
    std::uint64_t work_ = 0;

    std::vector<int> edited_slots_;
    std::vector<int> cuts_;  // The arcs that have taken the place of removed customers.
    std::vector<int> customers_;
};

}  // namespace routing
