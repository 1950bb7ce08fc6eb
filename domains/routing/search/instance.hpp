#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "geometry/far_neighbours.hpp"
#include "geometry/plane.hpp"
#include "routing/search/side_loads.hpp"

namespace routing {

struct Neighbour {
    int customer;
    float distance;  // In the shorter direction.
};

// Penalties as whole numbers of a tiny unit, so that taking the served from all leaves no error.
__extension__ using Prize = __int128;

// What one route counts for. An empty one counts for nothing.
struct RouteValue {
    double cost = 0;  // Of the vehicle and its distance.
    double violation = 0;
    double workload = 0;
    int vehicles = 0;
};

// A problem with the tables that searches need. It is immutable, and threads share it.
class Instance {
public:
    explicit Instance(Problem problem);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    const Problem& problem() const { return problem_; }
    int customers() const { return static_cast<int>(customers_); }
    bool is_customer(int node) const { return static_cast<unsigned>(node - 1) < customers_; }
    // Where open routes end: the first depot if all are open, and else a node after the problem's.
    int open_node() const { return open_node_; }
    int nodes() const { return nodes_; }
    Load demand(int node) const { return demands_[node]; }
    double service(int node) const { return problem_.service[node]; }

    const std::vector<VehicleType>& types() const { return types_; }
    const VehicleType& first_type() const { return types_.front(); }
    const VehicleType& type_of_kind(int kind) const { return types_[type_numbers_[kind]]; }
    bool mixed() const { return types_.size() > 1; }
    int max_vehicles() const { return max_vehicles_; }
    // No feasible solution has fewer routes.
    int min_vehicles() const { return min_vehicles_; }
    // Whether vehicles cost so much that their number comes first.
    bool minimises_fleet() const { return minimises_fleet_; }

    bool has_optional() const { return !prizes_.empty(); }
    Prize prize(int customer) const { return prizes_[customer]; }
    // Of the unserved customers, given the prizes of the served.
    double penalties(Prize collected) const {
        return static_cast<double>(all_prizes_ - collected) * prize_unit_;
    }
    double penalty_of(Prize prize) const { return static_cast<double>(prize) * prize_unit_; }

    // Nothing is driven to the open node, or between two depots.
    [[gnu::always_inline]] double distance(int from, int to) const {
        return tabulated() ? row(from)[to] : measure(from, to);
    }
    // The same, but quicker where `to` stays while `from` varies. `to` must be a customer.
    [[gnu::always_inline]] double distance_to(int to, int from) const {
        return tabulated() && from != depot ? column(to)[from] : distance(from, to);
    }
    // For an arc whose distance is known.
    [[gnu::always_inline]] double travel_time(int from, int to, double distance) const {
        return !problem_.times ? distance
               : tabulated()   ? time_rows_[static_cast<std::size_t>(from) * nodes_ + to]
                               : measure_time(from, to);
    }
    double travel_time(int from, int to) const {
        return travel_time(from, to, problem_.times ? 0 : distance(from, to));
    }
    // Only small instances have a table, with the distances from and to each node.
    bool tabulated() const { return !rows_.empty(); }
    const double* row(int from) const { return &rows_[static_cast<std::size_t>(from) * nodes_]; }
    const double* column(int to) const {
        return columns_.empty() ? row(to) : &columns_[static_cast<std::size_t>(to) * nodes_];
    }
    bool lacks_roads() const { return problem_.no_road < unlimited; }

    // The least length, and the least cost, of a route that serves the customer alone.
    double trip(int customer) const { return trips_[customer].length; }
    double trip_cost(int customer) const { return trips_[customer].cost; }

    // Whether distances follow from the nodes' plane points, which are otherwise all alike.
    bool planar() const { return planar_; }
    geometry::PlanePoint spot(int node) const { return spots_[node]; }
    // What an arc to this node counts for: 1, or 0 where it is not driven.
    float onward(int node) const { return onward_[node == open_node_ ? 0 : 1]; }

    // The nearest customers, nearest first. In memory the depot pads each list to its full length.
    static constexpr std::size_t listed_neighbours = 64;
    std::span<const Neighbour> neighbours(int node) const {
        return {neighbours_.data() + node * listed_neighbours, neighbour_count_};
    }
    // Customers in the next clusters, which the first few of those do not reach.
    std::span<const int> far_neighbours(int node) const {
        return is_customer(node) && !lacks_roads() ? far_neighbours_.of(node)
                                                   : std::span<const int>();
    }
    // The distance to the nearest of them, or 0 if there is none.
    double gap(int node) const {
        const auto far = far_neighbours(node);
        return far.empty() ? 0 : problem_.metric.shorter_way(node, far.front());
    }
    // Whether that gap is much wider than the way to its nearest neighbours.
    bool in_cluster(int node) const { return in_cluster_[node]; }
    // Between two of the customers, so without the depot's arcs.
    double longest_arc(std::span<const int> route) const;
    // Whether an arc this long may lead out of the node's cluster.
    bool leaves_cluster(int node, double arc) const { return gap(node) > 0 && 2 * arc > gap(node); }

    // Side constraints are those that a Usage does not show: times, and the side loads. Only where
    // there are any, or roads are missing, is there a schedule.
    bool has_side_constraints() const { return has_side_constraints_; }
    const Schedule& schedule() const { return schedule_; }
    const SideLoads& side_loads() const { return side_loads_; }
    // Whether routes must be walked in time, as they must under windows.
    bool timed() const { return timed_; }
    bool windowed() const { return !problem_.windows.empty(); }
    bool balances_time() const { return problem_.workload_per_time > 0; }

    // A route that is not empty, without its side constraints: violation and workload may be more.
    RouteValue value(const VehicleType& type, const Usage& usage) const {
        return {type.cost(usage.length), type.violation(usage), balances_time() ? 0 : usage.length,
                1};
    }
    void add_times(const Times& times, RouteValue& value) const {
        value.violation += schedule_.violation(times.warp);
        value.workload += problem_.workload_per_time * times.duration;
    }
    // In full, by walking along it.
    RouteValue value(const VehicleType& type, std::span<const int> customers) const;

    const ViolationWeights& weights() const { return weights_; }
    // The violation of a solution for the vehicles that it uses beyond a limit.
    double fleet_violation(int vehicles, int limit) const;
    double fleet_violation(int vehicles) const { return fleet_violation(vehicles, max_vehicles_); }

    // The length of a typical arc, a typical cost for each unit of distance, and their product.
    double arc_scale() const { return arc_scale_; }
    double distance_cost() const { return distance_cost_; }
    double cost_scale() const { return cost_scale_; }
    // What a typical customer adds to a route's workload.
    double workload_scale() const {
        return balances_time() ? problem_.workload_per_time / weights_.duration : arc_scale_;
    }
    double prohibitive_penalty() const { return prohibitive_penalty_; }

private:
    struct Trip {
        double length = unlimited;
        double cost = unlimited;
    };

    bool is_free(int from, int to) const {
        return !is_customer(to) && (to == open_node_ || !is_customer(from));
    }
    [[gnu::always_inline]] double measure(int from, int to) const {
        if (has_free_arcs_ && is_free(from, to)) {
            return 0;
        }
        if (points_.empty()) {
            return problem_.metric(from, to);
        }
        const double x = points_[from][0] - points_[to][0];
        const double y = points_[from][1] - points_[to][1];
        const double length = std::sqrt(x * x + y * y);
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it must round as the metric does.
        return rounds_ ? static_cast<double>(static_cast<long long>(length + 0.5)) : length;
    }
    double measure_time(int from, int to) const {
        return is_free(from, to) ? 0 : (*problem_.times)(from, to);
    }
    void copy_points();
    void tabulate();
    void find_neighbours(const geometry::Metric& metric);
    void find_spots();
    void measure_fleet();
    void find_prizes();
    void weigh_violations(double pace);
    void find_side_constraints(double pace);
    double typical_arc() const;
    double typical_pace() const;
    int bound_fleet() const;

    Problem problem_;
    unsigned customers_;
    int open_node_;
    int nodes_;
    bool has_free_arcs_;
    bool has_side_constraints_ = false;
    bool timed_ = false;
    std::vector<Load> demands_;
    std::vector<double> rows_;
    std::vector<double> columns_;
    std::vector<double> time_rows_;
    // Only for plain distances in the plane, which large instances compute in most of their steps.
    std::vector<std::array<double, 2>> points_;
    bool rounds_ = false;
    std::vector<Trip> trips_;
    bool planar_ = false;
    std::vector<geometry::PlanePoint> spots_;
    std::array<float, 2> onward_{0, 1};
    std::size_t neighbour_count_ = 0;
    std::vector<Neighbour> neighbours_;
    geometry::FarNeighbours far_neighbours_;
    std::vector<bool> in_cluster_;

    std::vector<VehicleType> types_;
    std::vector<int> type_numbers_;  // By kind.
    int max_vehicles_ = 0;
    int min_vehicles_ = 0;
    bool minimises_fleet_ = false;
    std::vector<Prize> prizes_;
    Prize all_prizes_ = 0;
    double prize_unit_ = 1;

    ViolationWeights weights_;
    double arc_scale_ = 1;
    double distance_cost_ = 1;
    double cost_scale_ = 1;
    double prohibitive_penalty_ = 1;
    Schedule schedule_;
    SideLoads side_loads_;
};

}  // namespace routing
