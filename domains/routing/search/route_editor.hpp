#pragma once

#include <span>
#include <vector>

#include "routing/search/route_replacement.hpp"
#include "routing/search/side_tracker.hpp"

namespace routing {

// Removes and inserts customers on the linked lists of the workspace's index, in constant time
// unless times must follow. The solution stays as it is, and no route is built, unless the edit is
// committed. Between `open` and `commit` or `discard`, nothing else may use the index.
class RouteEditor {
public:
    explicit RouteEditor(Workspace& workspace);

    void open(const Solution& solution, const CostEvaluator& evaluator);
    // From here on, positions are chosen as if no violation could be paid for.
    void avoid_violation() { weigh_positions(instance_.prohibitive_penalty()); }
    // Returns false if nothing changed, or if the evaluator does not admit the change.
    bool commit(Solution& solution);
    void discard();

    // Customers that are off the routes cost nothing until they are inserted or left out.
    const CostDelta& change() const { return delta_; }
    double cost() const { return evaluator_.cost(delta_); }
    bool edited(int slot) const { return route_totals_[slot].edited; }
    std::uint64_t take_work() { return std::exchange(work_, 0) + sides_.take_work(); }

    // Takes out customers that follow each other on a route.
    void remove(std::span<const int> string);
    // Keeps an emptied route empty.
    void retire(int slot);
    // Treats an unserved customer like a removed one. Returns false if the edit knows it already.
    bool recall(int customer);
    // An optional customer that is off the routes stays so.
    void leave_out(int customer) { delta_.cost += instance_.problem().penalty(customer); }
    // What its route would cost less without the customer.
    double saving(int customer) const;

    // Inserts the customer at the cheapest of the positions near it, on the arcs that the edit has
    // made, and on routes with room, unless that costs clearly more than `bound`. With `blink`, it
    // overlooks half of the near positions. Returns whether it did.
    bool insert_nearby(int customer, double bound, bool blink);
    // The same, but searches every route if all of the near positions break a limit.
    bool insert_anywhere(int customer, double bound = unlimited);
    // At the cheapest position on one route.
    void insert_on(int customer, int slot);
    // On a further route, for which there must be a vehicle.
    void insert_alone(int customer, const VehicleType& type);

private:
    using Found = InsertionScan::Found;
    struct Candidate {
        InsertionPosition place;
        int next = depot;
        double arc = 0;
        double least = 0;  // A bound on its cost.
    };

    double least_cost(int customer, const Candidate& candidate) const;
    void weigh_positions(double penalty_weight);
    Found find_nearby(int customer, double bound, bool blink);
    void consider_partners(int customer, std::uint64_t overlooked, Found& best);
    void consider_routes_with_room(int customer, Found& best);
    void consider_timely_positions(int customer, Found& best);
    void consider_all_routes(int customer, Found& best);
    void consider_route(int customer, int slot, Found& best);
    template <bool sided>
    void consider(int customer, InsertionPosition place, Found& best) const;
    void consider_new_routes(int customer, Found& best);
    bool may_open_route(int customer, const Found& best) const;
    int next_of(InsertionPosition place) const;
    double arc_of(InsertionPosition place) const;
    bool is_harmless(int customer, InsertionPosition place) const;
    template <bool sided>
    RouteValue value_with(InsertionPosition place, const SideTracker::Insertion& insertion,
                          double detour) const;

    bool differs() const;
    template <bool sided>
    void take_out(std::span<const int> string);
    template <bool sided>
    void put_in(int customer, InsertionPosition place);
    void insert(int customer, InsertionPosition place);
    void add_route(const VehicleType& type);
    template <bool sided>
    double link(int slot, int from, int to);
    void watch_ends(int slot);
    Visit& edit(int node);
    template <bool sided>
    void account(InsertionPosition place, const Usage& added, int customers);
    int slots() const { return static_cast<int>(index_->route_totals_.size()); }

    Workspace& workspace_;
    const Instance& instance_;
    // With side constraints, positions are valued one by one, and not by the InsertionScan.
    const bool sided_;
    RouteReplacement replacement_;
    Index* index_ = nullptr;
    Visit* visits_ = nullptr;
    RouteTotals* route_totals_ = nullptr;
    const Solution* solution_ = nullptr;

    CostEvaluator evaluator_;
    double position_weight_ = 0;  // The penalty weight by which positions are chosen.
    CostDelta delta_;
    int max_vehicles_ = 0;
    bool scans_far_routes_ = false;
    int retired_ = nowhere;
    const VehicleType* new_type_ = nullptr;  // Of the further route that was last found best.
    std::uint64_t work_ = 0;

    std::vector<int> edited_slots_;
    // The first `saved_` of each: the edited nodes, and their visits as they were.
    std::vector<int> saved_nodes_;
    std::vector<Visit> saved_visits_;
    int saved_ = 0;
    std::vector<int> customers_;

    SideTracker sides_;
    std::vector<InsertionPosition> cuts_;  // With side constraints: where customers were removed.
    std::vector<Candidate> candidates_;
    std::vector<int> listed_for_;  // The last customer for whom the arc out of a node was listed.
};

}  // namespace routing
