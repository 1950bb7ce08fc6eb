#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "geometry/far_neighbours.hpp"
#include "geometry/plane.hpp"
#include "routing/problem.hpp"
#include "routing/search/schedule.hpp"

namespace routing {

// What a route, or a piece of one, uses up.
struct Usage {
    double length = 0;
    Load load = 0;
    double service = 0;
};

constexpr double quadratic_factor = 0.25;

struct Neighbour {
    int customer;
    float distance;  // In the shorter direction.
};

// A problem with the tables that searches need. It is immutable, and threads share it.
class Instance {
public:
    explicit Instance(Problem problem);

    const Problem& problem() const { return problem_; }
    int customers() const { return nodes_ - 1; }
    Load demand(int node) const { return problem_.demands[node]; }
    double service(int node) const { return problem_.service[node]; }

    // The way back to the depot is free on open routes.
    double distance(int from, int to) const {
        return tabulated() ? row(from)[to] : measure(from, to);
    }
    // The same, but quicker where `to` stays while `from` varies. `to` must be a customer.
    double distance_to(int to, int from) const {
        return tabulated() && from != depot ? column(to)[from] : distance(from, to);
    }
    // Only small instances have a table, with the distances from and to each node.
    bool tabulated() const { return !rows_.empty(); }
    const double* row(int from) const { return &rows_[static_cast<std::size_t>(from) * nodes_]; }
    const double* column(int to) const {
        return columns_.empty() ? row(to) : &columns_[static_cast<std::size_t>(to) * nodes_];
    }

    // The length of a route that serves the customer alone.
    double trip(int customer) const { return trips_[customer]; }

    // Whether distances follow from the nodes' plane points, which are otherwise all alike.
    bool planar() const { return planar_; }
    geometry::PlanePoint spot(int node) const { return spots_[node]; }
    // What an arc to this node counts for: 1, or 0 where it is not driven.
    float onward(int node) const { return onward_[node == depot ? 0 : 1]; }

    // The nearest customers, nearest first. In memory the depot pads each list to its full length.
    static constexpr std::size_t listed_neighbours = 64;
    std::span<const Neighbour> neighbours(int node) const {
        return {neighbours_.data() + node * listed_neighbours, neighbour_count_};
    }
    // Customers in the next clusters, which the first few of those do not reach.
    std::span<const int> far_neighbours(int node) const { return far_neighbours_.of(node); }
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

    // How far a route is beyond its limits: about the number of customers that it has too many,
    // and more than that where they are many, or a low penalty weight would merge whole routes.
    double violation(const Usage& usage) const {
        double beyond =
            static_cast<double>(std::max<Load>(usage.load - problem_.capacity, 0)) * load_weight_;
        if (limits_distance_) {
            beyond += positive(usage.length - max_length_) * length_weight_ +
                      positive(usage.length + usage.service - max_duration_) * duration_weight_;
        }
        return beyond * (1 + quadratic_factor * beyond);
    }
    bool limits_distance() const { return limits_distance_; }
    double load_weight() const { return load_weight_; }
    double length_weight() const { return length_weight_; }
    double duration_weight() const { return duration_weight_; }
    // The violation of a solution for the vehicles that it uses beyond the fleet.
    double fleet_violation(int vehicles) const;
    // No feasible solution has fewer routes.
    int min_vehicles() const { return min_vehicles_; }

    bool windowed() const { return !problem_.windows.empty(); }
    // Only where it is windowed.
    const Schedule& schedule() const { return schedule_; }

    double cost_scale() const { return cost_scale_; }
    double prohibitive_penalty() const { return prohibitive_penalty_; }

private:
    // The compiler makes no branch of this form.
    static double positive(double value) { return value > 0 ? value : 0; }
    double measure(int from, int to) const {
        return to == depot && problem_.open ? 0 : problem_.metric(from, to);
    }
    void tabulate();
    void find_neighbours();
    void find_spots();
    void weigh_violations();
    double typical_arc() const;
    int bound_fleet() const;

    Problem problem_;
    int nodes_;
    std::vector<double> rows_;
    std::vector<double> columns_;
    std::vector<double> trips_;
    bool planar_ = false;
    std::vector<geometry::PlanePoint> spots_;
    std::array<float, 2> onward_;
    std::size_t neighbour_count_ = 0;
    std::vector<Neighbour> neighbours_;
    geometry::FarNeighbours far_neighbours_;
    std::vector<bool> in_cluster_;

    bool limits_distance_;
    double max_length_;
    double max_duration_;
    double load_weight_ = 1;
    double length_weight_ = 1;
    double duration_weight_ = 1;
    int min_vehicles_ = 0;
    double cost_scale_ = 1;
    double prohibitive_penalty_ = 1;
    Schedule schedule_;
};

}  // namespace routing
