#include "routing/search/instance.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "geometry/neighbours.hpp"

namespace routing {
namespace {

// Beyond this a table no longer fits the caches, and a formula is quicker.
constexpr int max_tabulated_nodes = 2048;
constexpr int max_tabulated_euclidean_nodes = 512;
// Far neighbours lie beyond gaps that this many nearest neighbours do not cross.
constexpr int near_width = 10;
constexpr double cluster_gap = 6;  // In distances to the third nearest.

Problem in_both_forms(Problem problem) {
    if (problem.fleet.empty()) {
        problem.loads = {problem.demands};
        problem.fleet = {{.capacities = {problem.capacity},
                          .fixed_cost = problem.vehicle_cost,
                          .end = problem.open ? open_end : depot,
                          .max_length = problem.max_length,
                          .max_duration = problem.max_duration}};
        return problem;
    }
    const VehicleKind& kind = problem.fleet.front();
    problem.open = kind.open();
    problem.demands = problem.loads.front();
    problem.capacity = kind.capacities.front();
    problem.max_length = kind.max_length;
    problem.max_duration = kind.max_duration;
    problem.vehicle_cost = kind.fixed_cost;
    if (problem.fleet.size() == 1) {
        problem.max_vehicles = std::min(problem.max_vehicles, kind.count);
    }
    return problem;
}

}  // namespace

Instance::Instance(Problem problem)
    : problem_(in_both_forms(std::move(problem))),
      nodes_(problem_.metric.size()),
      onward_{problem_.open ? 0.0F : 1.0F, 1},
      limits_distance_(problem_.max_length < unlimited || problem_.max_duration < unlimited),
      max_length_(problem_.max_length * limit_slack),
      max_duration_(problem_.max_duration * limit_slack) {
    const bool euclidean = problem_.metric.formula() == geometry::Formula::euclidean;
    if (nodes_ <= (euclidean ? max_tabulated_euclidean_nodes : max_tabulated_nodes)) {
        tabulate();
    }
    for (int node = 0; node < nodes_; ++node) {
        trips_.push_back(distance(depot, node) + distance(node, depot));
    }
    find_neighbours();
    cost_scale_ = typical_arc();
    find_spots();
    weigh_violations();
    min_vehicles_ = bound_fleet();
    if (windowed()) {
        schedule_ = Schedule(problem_, duration_weight_);
    }
}

void Instance::tabulate() {
    const bool symmetric = problem_.metric.symmetric();
    rows_.reserve(static_cast<std::size_t>(nodes_) * nodes_);
    for (int node = 0; node < nodes_; ++node) {
        for (int other = 0; other < nodes_; ++other) {
            rows_.push_back(measure(node, other));
            if (!symmetric) {
                columns_.push_back(measure(other, node));
            }
        }
    }
}

void Instance::find_neighbours() {
    const geometry::Metric& metric = problem_.metric;
    const geometry::Neighbours nearest(metric, listed_neighbours, 1);
    far_neighbours_ = geometry::FarNeighbours(metric, nearest, near_width, 1);
    neighbour_count_ = nearest.count();
    neighbours_.reserve(nodes_ * listed_neighbours);
    for (int node = 0; node < nodes_; ++node) {
        for (const int other : nearest.of(node)) {
            const double shorter = std::min(metric.shorter_way(node, other),
                                            double{std::numeric_limits<float>::max()});
            neighbours_.push_back({other, static_cast<float>(shorter)});
        }
        neighbours_.resize((node + 1) * listed_neighbours, {depot, 0});
        in_cluster_.push_back(gap(node) > 0 &&
                              gap(node) > cluster_gap * neighbours(node)[2].distance);
    }
}

void Instance::find_spots() {
    const geometry::Rounding rounding = problem_.metric.rounding();
    if (rounding == geometry::Rounding::none || rounding == geometry::Rounding::nearest) {
        spots_ = geometry::flatten(problem_.metric, cost_scale_);
    }
    planar_ = !spots_.empty();
    spots_.resize(nodes_);
}

// The mean distance to the few nearest other places, leaving out the remotest tenth of customers.
double Instance::typical_arc() const {
    constexpr int few = 4;
    std::vector<double> arcs;
    for (int customer = 1; customer < nodes_; ++customer) {
        double sum = 0;
        int count = 0;
        for (const Neighbour& neighbour : neighbours(customer)) {
            if (neighbour.distance > 0 && count < few) {
                sum += problem_.metric.shorter_way(customer, neighbour.customer);
                ++count;
            }
        }
        arcs.push_back(count > 0           ? sum / count
                       : gap(customer) > 0 ? gap(customer)
                                           : distance(depot, customer));
    }
    std::sort(arcs.begin(), arcs.end());
    arcs.resize(arcs.size() - arcs.size() / 10);
    const double sum = std::accumulate(arcs.begin(), arcs.end(), 0.0);
    return sum > 0 ? sum / static_cast<double>(arcs.size()) : 1;
}

void Instance::weigh_violations() {
    const double count = std::max(customers(), 1);
    const double demand = std::accumulate(problem_.demands.begin(), problem_.demands.end(), 0.0);
    const double service = std::accumulate(problem_.service.begin(), problem_.service.end(), 0.0);
    load_weight_ = 1 / std::max(demand / count, 1.0);
    length_weight_ = 1 / cost_scale_;
    duration_weight_ = 1 / (cost_scale_ + service / count);

    const double dearest_route = std::max(cost_scale_, std::ranges::max(trips_));
    // The least overload, or a thousandth of a typical arc, outweighs ten more routes.
    prohibitive_penalty_ =
        10 * (problem_.vehicle_cost + dearest_route) / std::min(load_weight_, 1e-3);
}

int Instance::bound_fleet() const {
    double demand = 0;
    double length = 0;
    double service_time = 0;
    for (int customer = 1; customer < nodes_; ++customer) {
        demand += static_cast<double>(this->demand(customer));
        service_time += service(customer);
        const auto near = neighbours(customer);
        const double from_depot = distance(depot, customer);
        length += near.empty() ? from_depot : std::min<double>(from_depot, near.front().distance);
    }
    // The margin allows for rounding, and for neighbours' distances being floats.
    const auto needed = [](double total, double limit) {
        return total > 0 ? std::ceil(total / limit * (1 - 1e-6)) : 0;
    };
    const double bound = std::max(
        {1.0, needed(demand, static_cast<double>(problem_.capacity)), needed(length, max_length_),
         needed(length + service_time, problem_.longest_duration() * limit_slack)});
    return static_cast<int>(std::min<double>(bound, customers()));
}

double Instance::fleet_violation(int vehicles) const {
    // Giving up any route, however full, must count as progress.
    return vehicles > problem_.max_vehicles
               ? static_cast<double>(vehicles - problem_.max_vehicles) * customers()
               : 0;
}

double Instance::longest_arc(std::span<const int> route) const {
    double longest = 0;
    for (std::size_t at = 1; at < route.size(); ++at) {
        longest = std::max(longest, distance(route[at - 1], route[at]));
    }
    return longest;
}

}  // namespace routing
