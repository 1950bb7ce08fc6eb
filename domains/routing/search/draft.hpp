#pragma once

#include <vector>

#include "routing/search/rewrite.hpp"

namespace routing {

// Removes and inserts customers in constant time, on the linked lists of the workspace's index. The
// solution stays as it is, and no route is built, unless the draft is committed. Between `open` and
// `commit` or `discard`, nothing else may use the index.
class Draft {
public:
    explicit Draft(Workspace& workspace);

    void open(const Solution& solution, const Terms& terms);
    // Returns false if nothing changed, or if the terms do not admit the change.
    bool commit(Solution& solution);
    void discard();

    const Change& change() const { return change_; }
    double cost() const { return terms_.cost(change_); }
    bool edited(int slot) const { return tallies_[slot].edited; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

    // Takes out the customers at `count` positions of one of the solution's routes.
    void remove(int slot, int position, int count);
    // Keeps an emptied route empty.
    void retire(int slot);

    // Inserts the customer at the cheapest of the places near it, on the legs that the draft has
    // made, and on routes with room, unless that costs clearly more than `bound`. With `blink`, it
    // overlooks half of the near places. Returns whether it did.
    bool insert_nearby(int customer, double bound, bool blink);
    // Searches every route, if all of the near places break a limit.
    void insert_anywhere(int customer);
    // At the cheapest place on one route.
    void insert_on(int customer, int slot);

private:
    using Found = PlaceScan::Found;

    Found find_nearby(int customer, bool blink);
    void consider_routes_with_room(int customer, Found& best);
    void consider_all_routes(int customer, Found& best);
    void consider_route(int customer, int slot, Found& best);
    void consider(int customer, Place place, Found& best) const;
    void consider_new_route(int customer, Found& best) const;
    int next_of(Place place) const;
    double leg_of(Place place) const;
    double detour(int customer, Place place) const;
    double added_violation(int customer, int slot, double detour) const;

    bool differs() const;
    void insert(int customer, Place place);
    double link(int slot, int from, int to);
    void watch_ends(int slot);
    Visit& edit(int customer);
    void account(int slot, const Usage& added, int customers);
    int slots() const { return static_cast<int>(index_->tallies_.size()); }

    Workspace& workspace_;
    const Instance& instance_;
    Rewrite rewrite_;
    Index* index_ = nullptr;
    Visit* visits_ = nullptr;
    Index::Tally* tallies_ = nullptr;
    const Solution* solution_ = nullptr;

    Terms terms_;
    Change change_;
    int max_vehicles_ = 0;
    bool looks_afar_ = false;
    int retired_ = nowhere;
    std::uint64_t work_ = 0;

    std::vector<int> edited_slots_;
    // The first `saved_` of each: the edited nodes, and their visits as they were.
    std::vector<int> saved_nodes_;
    std::vector<Visit> saved_visits_;
    int saved_ = 0;
    std::vector<int> customers_;
};

}  // namespace routing
