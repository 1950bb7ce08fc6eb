#include "routing/search/instance.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "geometry/neighbours.hpp"

namespace routing {
namespace {

// Beyond this a table no longer fits the caches, and a formula is quicker. Under windows the
// search does not compute distances in vectors, so that comes later.
constexpr int max_tabulated_nodes = 2048;
constexpr int max_tabulated_euclidean_nodes = 512;
// Far neighbours lie beyond gaps that this many nearest neighbours do not cross.
constexpr int near_width = 10;
constexpr double cluster_gap = 6;  // In distances to the third nearest.
constexpr int prize_bits = 100;    // Of the largest, which leaves room for the sum.
// In a mixed fleet, more vehicles may well cost less than fewer, unless their fixed costs are
// within this ratio, and this many typical arcs.
constexpr double alike_fixed_costs = 0.7;
constexpr double dominant_fixed_cost = 100;
// A little lateness is as hard to repair as a whole customer too many, and most of all after a
// route was eliminated.
constexpr double lateness_severity = 10;
constexpr double reduction_lateness_severity = 100;

int open_node_of(const Problem& problem) {
    const auto open = std::ranges::count_if(problem.fleet, &VehicleKind::open);
    return open == std::ssize(problem.fleet) ? depot : open > 0 ? problem.nodes() : open_end;
}

Neighbour neighbour_of(const geometry::Metric& metric, int node, int other) {
    const double shorter =
        std::min(metric.shorter_way(node, other), double{std::numeric_limits<float>::max()});
    return {other, static_cast<float>(shorter)};
}

}  // namespace

Instance::Instance(Problem problem)
    : problem_(std::move(problem)),
      customers_(problem_.customers()),
      open_node_(open_node_of(problem_)),
      nodes_(std::max(problem_.nodes(), open_node_ + 1)),
      has_free_arcs_(open_node_ != open_end || problem_.depots > 1),
      demands_(problem_.loads.front()),
      types_(vehicle_types(problem_, open_node_)) {
    const bool euclidean = problem_.metric.formula() == geometry::Formula::euclidean;
    if (nodes_ <=
        (euclidean && !windowed() ? max_tabulated_euclidean_nodes : max_tabulated_nodes)) {
        tabulate();
    } else if (euclidean) {
        copy_points();
    }
    if (problem_.depots > 1) {
        find_neighbours(problem_.without_further_depots());
    } else {
        find_neighbours(problem_.metric);
    }
    arc_scale_ = typical_arc();
    find_spots();
    measure_fleet();
    find_prizes();
    const double pace = typical_pace();
    weigh_violations(pace);
    find_side_constraints(pace);
    min_vehicles_ = bound_fleet();
}

void Instance::copy_points() {
    const geometry::Metric& metric = problem_.metric;
    rounds_ = metric.rounding() == geometry::Rounding::nearest;
    if ((rounds_ || metric.rounding() == geometry::Rounding::none) && metric.scale() == 1 &&
        std::ranges::all_of(metric.points(), [](const geometry::Point& point) {
            return point.z == 0 && std::abs(point.x) + std::abs(point.y) < 1e15;
        })) {
        points_.resize(metric.points().size());
        std::ranges::transform(metric.points(), points_.begin(), [](const geometry::Point& point) {
            return std::array{point.x, point.y};
        });
    }
}

void Instance::tabulate() {
    const bool symmetric = problem_.metric.symmetric();
    const auto entry = [&](int from, int to) {
        return from < problem_.nodes() ? measure(from, to) : 0;
    };
    rows_.reserve(static_cast<std::size_t>(nodes_) * nodes_);
    for (int node = 0; node < nodes_; ++node) {
        for (int other = 0; other < nodes_; ++other) {
            rows_.push_back(entry(node, other));
            if (!symmetric) {
                columns_.push_back(entry(other, node));
            }
            if (problem_.times) {
                time_rows_.push_back(node < problem_.nodes() ? measure_time(node, other) : 0);
            }
        }
    }
}

// The metric has no further depots, since they must be on no list.
void Instance::find_neighbours(const geometry::Metric& metric) {
    const geometry::Neighbours nearest(metric, listed_neighbours, 1);
    far_neighbours_ = geometry::FarNeighbours(metric, nearest, near_width, 1);
    neighbour_count_ = nearest.count();
    neighbours_.reserve(nodes_ * listed_neighbours);
    std::vector<Neighbour> all;
    for (int node = 0; node < problem_.nodes(); ++node) {
        if (node < metric.size()) {
            for (const int other : nearest.of(node)) {
                neighbours_.push_back(neighbour_of(metric, node, other));
            }
        } else {
            all.resize(customers_);
            for (int customer = 1; customer <= customers(); ++customer) {
                all[customer - 1] = neighbour_of(problem_.metric, node, customer);
            }
            const auto end = all.begin() + nearest.count();
            std::ranges::partial_sort(all, end, {}, &Neighbour::distance);
            neighbours_.insert(neighbours_.end(), all.begin(), end);
        }
        neighbours_.resize((node + 1) * listed_neighbours, {depot, 0});
        in_cluster_.push_back(gap(node) > 0 &&
                              gap(node) > cluster_gap * neighbours(node)[2].distance);
    }
}

void Instance::find_spots() {
    const geometry::Rounding rounding = problem_.metric.rounding();
    if (rounding == geometry::Rounding::none || rounding == geometry::Rounding::nearest) {
        spots_ = geometry::flatten(problem_.metric, arc_scale_);
    }
    planar_ = !spots_.empty();
    spots_.resize(nodes_);
}

// The mean distance to the few nearest other places, leaving out the remotest tenth of customers.
double Instance::typical_arc() const {
    constexpr int few = 4;
    std::vector<double> arcs;
    for (int customer = 1; customer <= customers(); ++customer) {
        double sum = 0;
        int count = 0;
        for (const Neighbour& neighbour : neighbours(customer)) {
            if (neighbour.distance > 0 && neighbour.distance < problem_.no_road / 2 &&
                count < few) {
                sum += problem_.metric.shorter_way(customer, neighbour.customer);
                ++count;
            }
        }
        const double arc = count > 0           ? sum / count
                           : gap(customer) > 0 ? gap(customer)
                                               : distance(depot, customer);
        if (arc < problem_.no_road) {
            arcs.push_back(arc);
        }
    }
    std::sort(arcs.begin(), arcs.end());
    arcs.resize(arcs.size() - arcs.size() / 10);
    const double sum = std::accumulate(arcs.begin(), arcs.end(), 0.0);
    return sum > 0 ? sum / static_cast<double>(arcs.size()) : 1;
}

// The distance covered in a unit of time, on the way to the nearest customers.
double Instance::typical_pace() const {
    double length = 0;
    double time = 0;
    for (int node = 0; problem_.times && node <= customers(); ++node) {
        for (const Neighbour& neighbour : neighbours(node)) {
            if (problem_.has_road(node, neighbour.customer)) {
                length += problem_.metric(node, neighbour.customer);
                time += problem_.travel_time(node, neighbour.customer);
            }
        }
    }
    return length > 0 && time > 0 ? length / time : 1;
}

void Instance::measure_fleet() {
    type_numbers_.resize(problem_.fleet.size());
    trips_.resize(customers_ + 1);
    double vehicles = 0;
    double available = 0;
    double distance_costs = 0;
    double least_fixed_cost = unlimited;
    double most_fixed_cost = 0;
    for (const VehicleType& type : types_) {
        for (const int kind : type.kinds) {
            type_numbers_[kind] = type.number;
        }
        if (type.count == 0) {
            continue;
        }
        vehicles += type.count;
        ++available;
        distance_costs += type.distance_cost;
        least_fixed_cost = std::min(least_fixed_cost, type.fixed_cost);
        most_fixed_cost = std::max(most_fixed_cost, type.fixed_cost);
        for (int customer = 1; customer <= customers(); ++customer) {
            const double length = distance(type.start, customer) + distance(customer, type.end);
            Trip& trip = trips_[customer];
            trip = {std::min(trip.length, length), std::min(trip.cost, type.cost(length))};
        }
    }
    max_vehicles_ = static_cast<int>(std::min<double>(vehicles, problem_.max_vehicles));
    // Where distance is free, short routes still leave room, so an arc gets a share of a vehicle.
    distance_cost_ = distance_costs > 0    ? distance_costs / available
                     : most_fixed_cost > 0 ? most_fixed_cost / (100 * arc_scale_)
                                           : 1;
    cost_scale_ = arc_scale_ * distance_cost_;
    minimises_fleet_ = most_fixed_cost > 0 &&
                       least_fixed_cost >= alike_fixed_costs * most_fixed_cost &&
                       (!mixed() || least_fixed_cost >= dominant_fixed_cost * cost_scale_);
}

void Instance::find_prizes() {
    double largest = -1;
    for (int customer = 1; customer <= customers(); ++customer) {
        largest = std::max(largest, problem_.optional(customer) ? problem_.penalty(customer) : -1);
    }
    if (largest < 0) {
        return;
    }
    prize_unit_ = std::ldexp(1.0, std::ilogb(std::max(largest, 1e-100)) - prize_bits);
    prizes_.resize(customers_ + 1);
    for (int customer = 1; customer <= customers(); ++customer) {
        if (problem_.optional(customer)) {
            prizes_[customer] = static_cast<Prize>(problem_.penalty(customer) / prize_unit_);
            all_prizes_ += prizes_[customer];
        }
    }
}

void Instance::weigh_violations(double pace) {
    const double service = std::accumulate(problem_.service.begin(), problem_.service.end(), 0.0);
    weights_ = {weight_of_load(problem_, 0), 1 / arc_scale_,
                1 / (arc_scale_ / pace + service / std::max(customers(), 1))};
    double longest_trip = arc_scale_;
    double dearest = cost_scale_;
    for (int customer = 1; customer <= customers(); ++customer) {
        longest_trip = std::max(longest_trip, max_vehicles_ > 0 ? trip(customer) : 0);
        dearest = std::max(dearest, problem_.optional(customer) ? problem_.penalty(customer) : 0);
    }
    for (VehicleType& type : types_) {
        type.weights = weights_;
        dearest = std::max(dearest, type.cost(longest_trip));
    }
    double least_weight = 1e-3;
    for (int load = 0; load < std::ssize(problem_.loads); ++load) {
        least_weight = std::min(least_weight, weight_of_load(problem_, load));
    }
    // The least overload, or a thousandth of a typical arc, outweighs ten more routes.
    prohibitive_penalty_ = 10 * dearest / least_weight;
}

void Instance::find_side_constraints(double pace) {
    bool tracks_durations = balances_time();
    bool limits_time = false;
    for (const VehicleType& type : types_) {
        tracks_durations = tracks_durations || type.hours.limits_duration();
        limits_time = limits_time || problem_.longest_duration(type.rules) < unlimited;
    }
    timed_ = windowed() || balances_time() || (problem_.times && limits_time);
    side_loads_ = SideLoads(problem_, types_);
    has_side_constraints_ = timed_ || side_loads_.any() || lacks_roads();
    if (has_side_constraints_) {
        schedule_ = Schedule(problem_,
                             weights_.duration * (minimises_fleet_ ? reduction_lateness_severity
                                                                   : lateness_severity),
                             pace, tracks_durations);
    }
}

// As if each vehicle had the best of all types, and only the required customers were served.
int Instance::bound_fleet() const {
    std::vector<double> demands(problem_.loads.size());
    double length = 0;
    double service_time = 0;
    int required = 0;
    for (int customer = 1; customer <= customers(); ++customer) {
        if (problem_.optional(customer)) {
            continue;
        }
        ++required;
        for (std::size_t load = 0; load < demands.size(); ++load) {
            demands[load] += static_cast<double>(problem_.loads[load][customer]);
        }
        service_time += service(customer);
        const auto near = neighbours(customer);
        double arc_in = near.empty() ? unlimited : near.front().distance;
        for (const VehicleType& type : types_) {
            arc_in = std::min(arc_in, distance(type.start, customer));
        }
        length += arc_in;
    }
    // The margin allows for rounding, and for neighbours' distances being floats.
    const auto needed = [&](double total, const auto& limit_of) {
        double limit = 0;
        for (const VehicleType& type : types_) {
            limit = std::max(limit, static_cast<double>(limit_of(type.rules)));
        }
        return total > 0 ? std::ceil(total / limit * (1 - 1e-6)) : 0;
    };
    double bound = std::max(
        {1.0, needed(length, [](const VehicleKind& kind) { return kind.max_length; }),
         needed((problem_.times ? 0 : length) + service_time,
                [&](const VehicleKind& kind) { return problem_.longest_duration(kind); })});
    for (std::size_t load = 0; load < demands.size(); ++load) {
        bound = std::max(bound, needed(demands[load], [&](const VehicleKind& kind) {
                             return kind.capacities[load];
                         }));
    }
    return static_cast<int>(std::min<double>(bound, required));
}

RouteValue Instance::value(const VehicleType& type, std::span<const int> customers) const {
    if (customers.empty()) {
        return {};
    }
    Usage usage;
    SideLoads::Sums side_sums;
    Progress progress = type.hours.opening();
    int last = type.start;
    for (const int customer : customers) {
        const double arc = distance(last, customer);
        usage = {usage.length + arc, usage.load + demand(customer),
                 usage.service + service(customer)};
        side_loads_.add(side_sums, type, customer);
        if (timed_) {
            progress = schedule_.after(progress, travel_time(last, customer, arc), customer);
        }
        last = customer;
    }
    usage.length += distance(last, type.end);
    RouteValue whole = value(type, usage);
    if (timed_) {
        add_times(schedule_.times(type.hours, progress, travel_time(last, type.end),
                                  type.hours.closing()),
                  whole);
    }
    whole.violation += side_loads_.violation(side_sums, type);
    return whole;
}

double Instance::fleet_violation(int vehicles, int limit) const {
    // Giving up any route, however full, must count as progress.
    return vehicles > limit ? static_cast<double>(vehicles - limit) * customers() : 0;
}

double Instance::longest_arc(std::span<const int> route) const {
    double longest = 0;
    for (std::size_t at = 1; at < route.size(); ++at) {
        longest = std::max(longest, distance(route[at - 1], route[at]));
    }
    return longest;
}

}  // namespace routing
