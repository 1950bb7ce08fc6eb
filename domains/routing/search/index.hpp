#pragma once

#include <vector>

#include "routing/search/place_scan.hpp"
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
    // A draft edits the visits and the tallies, and puts them back when it is done.
    friend class Draft;

    struct Tally {
        Usage usage;
        double violation = 0;
        int size = 0;
        int first = depot;
        int last = depot;
        std::uint16_t watch = 0;  // PlaceScan's number for the first leg.
        bool edited = false;
    };

    void tally(int slot, const Route& route) {
        tallies_[slot] = {route.usage(), route.violation(), route.size(), route[0],
                          route[route.size() - 1]};
        scan_.set_usage(slot, route.usage());
    }
    // Either may be the depot, of whose visit only the slot means anything.
    void join(int from, int to, double leg) {
        Visit& before = visits_[from];
        before.next_spot = instance_.spot(to);
        before.rough_leg_out = static_cast<float>(leg);
        before.onward = instance_.onward(to);
        before.next = to;
        before.leg_out = leg;
        Visit& after = visits_[to];
        after.previous_spot = instance_.spot(from);
        after.rough_leg_in = static_cast<float>(leg);
        after.previous = from;
        after.leg_in = leg;
    }
    void enter(int slot, const Route& route);

    const Instance& instance_;
    std::vector<SharedRoute> routes_;
    int fixed_ = 0;
    std::vector<Visit> visits_;
    std::vector<Tally> tallies_;
    PlaceScan scan_;
    std::vector<int> differing_;
};

}  // namespace routing
