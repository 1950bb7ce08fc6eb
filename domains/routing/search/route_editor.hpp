#pragma once

#include <vector>

#include "routing/search/route_replacement.hpp"

namespace routing {

// Removes and inserts customers in constant time, on the linked lists of the workspace's index. The
// solution stays as it is, and no route is built, unless the edit is committed. Between `open` and
// `commit` or `discard`, nothing else may use the index.
class RouteEditor {
public:
    explicit RouteEditor(Workspace& workspace);

    void open(const Solution& solution, const CostEvaluator& evaluator);
    // Returns false if nothing changed, or if the evaluator does not admit the change.
    bool commit(Solution& solution);
    void discard();

    const CostDelta& change() const { return delta_; }
    double cost() const { return evaluator_.cost(delta_); }
    bool edited(int slot) const { return route_totals_[slot].edited; }
    std::uint64_t take_work() { return std::exchange(work_, 0); }

    // Takes out the customers at `count` positions of one of the solution's routes.
    void remove(int slot, int position, int count);
    // Keeps an emptied route empty.
    void retire(int slot);

    // Inserts the customer at the cheapest of the positions near it, on the arcs that the edit has
    // made, and on routes with room, unless that costs clearly more than `bound`. With `blink`, it
    // overlooks half of the near positions. Returns whether it did.
    bool insert_nearby(int customer, double bound, bool blink);
    // Searches every route, if all of the near positions break a limit.
    void insert_anywhere(int customer);
    // At the cheapest position on one route.
    void insert_on(int customer, int slot);

private:
    using Found = InsertionScan::Found;

    Found find_nearby(int customer, bool blink);
    void consider_routes_with_room(int customer, Found& best);
    void consider_all_routes(int customer, Found& best);
    void consider_route(int customer, int slot, Found& best);
    void consider(int customer, InsertionPosition place, Found& best) const;
    void consider_new_route(int customer, Found& best) const;
    int next_of(InsertionPosition place) const;
    double arc_of(InsertionPosition place) const;
    double detour(int customer, InsertionPosition place) const;
    double added_violation(int customer, int slot, double detour) const;

    bool differs() const;
    void insert(int customer, InsertionPosition place);
    double link(int slot, int from, int to);
    void watch_ends(int slot);
    Visit& edit(int customer);
    void account(int slot, const Usage& added, int customers);
    int slots() const { return static_cast<int>(index_->route_totals_.size()); }

    Workspace& workspace_;
    const Instance& instance_;
    RouteReplacement replacement_;
    Index* index_ = nullptr;
    Visit* visits_ = nullptr;
    Index::RouteTotals* route_totals_ = nullptr;
    const Solution* solution_ = nullptr;

    CostEvaluator evaluator_;
    CostDelta delta_;
    int max_vehicles_ = 0;
    bool scans_far_routes_ = false;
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
