#pragma once

#include <vector>

#include "routing/search/insertion_scan.hpp"
#include "routing/search/solution.hpp"

namespace routing {

// One route as a RouteEditor sees it.
struct RouteTotals {
    Usage usage;
    double violation = 0;
    double workload = 0;
    const VehicleType* type = nullptr;
    int size = 0;
    int first = depot;        // The end, if it is empty.
    int last = depot;         // The start, if it is empty.
    std::uint16_t watch = 0;  // InsertionScan's number for the first arc.
    bool edited = false;
};

// Where each customer stands in one solution.
class Index {
public:
    explicit Index(const Instance& instance)
        : instance_(instance),
          visits_(instance.nodes()),
          used_(instance.types().size()),
          scan_(instance) {}

    const Visit& operator[](int customer) const { return visits_[customer]; }
    // The numbers of routes of one type, and of customers on all routes.
    int used(const VehicleType& type) const { return used_[type.number]; }
    int served() const { return served_; }

    // Turns to another solution, walking only the routes that differ.
    void follow(const Solution& solution);

private:
    // A RouteEditor edits the visits and the routes' totals, and puts them back when it is done.
    friend class RouteEditor;

    void sums(int slot, const Route& route) {
        route_totals_[slot] = {route.usage(),          route.violation(), route.workload(),
                               &route.type(),          route.size(),      route[0],
                               route[route.size() - 1]};
        scan_.set_usage(slot, route.type(), route.usage());
    }
    // Either may be a depot, of whose visit only the slot means anything.
    void join(int from, int to, double arc) {
        Visit& before = visits_[from];
        before.next_spot = instance_.spot(to);
        before.rough_arc_out = static_cast<float>(arc);
        before.onward = instance_.onward(to);
        before.next = to;
        before.arc_out = arc;
        Visit& after = visits_[to];
        after.previous_spot = instance_.spot(from);
        after.rough_arc_in = static_cast<float>(arc);
        after.previous = from;
        after.arc_in = arc;
    }
    void enter(int slot, const Route& route);

    const Instance& instance_;
    std::vector<SharedRoute> routes_;
    int fixed_ = 0;
    std::vector<Visit> visits_;
    std::vector<RouteTotals> route_totals_;
    std::vector<int> used_;
    int served_ = 0;
    InsertionScan scan_;
    std::vector<int> differing_;
};

}  // namespace routing
