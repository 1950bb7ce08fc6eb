#pragma once

#include <vector>

#include "routing/search/insertion_scan.hpp"
#include "routing/search/solution.hpp"

namespace routing {

// Where each customer stands in one solution.
class Index {
public:
    explicit Index(const Instance& instance)
        : instance_(instance), visits_(instance.customers() + 1), scan_(instance) {}

    const Visit& operator[](int customer) const { return visits_[customer]; }

    // Turns to another solution, walking only the routes that differ.
    void follow(const Solution& solution);

private:
    // A RouteEditor edits the visits and the routes' totals, and puts them back when it is done.
    friend class RouteEditor;

    struct RouteTotals {
        Usage usage;
        double violation = 0;
        int size = 0;
        int first = depot;
        int last = depot;
        std::uint16_t watch = 0;  // InsertionScan's number for the first arc.
        bool edited = false;
    };

    void sums(int slot, const Route& route) {
        route_totals_[slot] = {route.usage(), route.violation(), route.size(), route[0],
                               route[route.size() - 1]};
        scan_.set_usage(slot, route.usage());
    }
    // Either may be the depot, of whose visit only the slot means anything.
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
    InsertionScan scan_;
    std::vector<int> differing_;
};

}  // namespace routing
