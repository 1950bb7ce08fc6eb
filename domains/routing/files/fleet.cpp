#include "routing/files/fleet.hpp"

#include <fmt/format.h>

#include <functional>
#include <numeric>

#include "routing/files/loads.hpp"

namespace routing {
namespace {

// The distance that a length of so many metres is. Where either unit is unknown they are the same.
double in_distance_units(const RawInstance& source, double metres, std::string_view what) {
    const formats::Unit unit = unit_of(source.metadata.units.distance);
    if (metres > 0 && unit.seconds > 0) {
        throw jm::BadInput(fmt::format(
            "{}: its {} is for lengths, but the matrix holds times alone; give distances in --set "
            "matrix=FILE and the times in --set time_matrix=FILE",
            source.fleet_file, what));
    }
    return metres > 0 && unit.metres > 0 ? metres / unit.metres : 1;
}

void add_load(Problem& problem, RawInstance& source, std::size_t load, jm::Sink warn) {
    const std::vector<double>& demands = source.loads[load];
    const double total = std::accumulate(demands.begin(), demands.end(), 0.0);
    if (total > max_total_load) {
        refuse(source,
               fmt::format("the demands add up to {}; the limit is {:g}", total, max_total_load));
    }
    std::vector<double> capacities(source.fleet.size());
    std::ranges::transform(source.fleet, capacities.begin(), [&](const RawVehicle& kind) {
        return kind.capacities[load].value_or(unlimited);
    });
    const bool stated = std::ranges::any_of(
        source.fleet, [&](auto& kind) { return kind.capacities[load].has_value(); });
    if (total > 0 && !stated && source.fleet_file.empty()) {
        refuse(source, fmt::format("the stops have demands, {} in all, so say what a vehicle "
                                   "holds with --set capacity=NUMBER",
                                   rounded_text(total)));
    }
    if (total > 0 && !stated) {
        warn(source.fleet_file + ": no vehicle has a capacity, so the demands limit nothing");
    }
    if (total == 0 && stated && source.nodes() > 1 && source.loads.size() == 1) {
        warn(source.file_name + ": no stop has a demand, so the capacity limits nothing");
    }
    Loads loads = to_whole_loads(demands, capacities);
    if (!loads.exact) {
        warn(fmt::format("{}: demands are rounded to the nearest {:g}", source.file_name,
                         1 / loads.scale));
    }
    problem.loads.push_back(std::move(loads.demands));
    for (std::size_t kind = 0; kind < capacities.size(); ++kind) {
        problem.fleet[kind].capacities.push_back(loads.capacities[kind]);
    }
    source.metadata.units.loads[load].scale = loads.scale;
}

}  // namespace

void apply_limits(InstanceFiles& files, const jm::Settings& settings,
                  std::optional<double> vehicle_cost, jm::Sink warn) {
    RawInstance& source = files.source;
    const TimeSettings& times = files.times;
    const auto minutes = [&](const char* key, double most_minutes, double most_hours) {
        const double value = settings.real(key);
        if (!times.seconds && value > 0 &&
            (times.travel_seconds == 1 ? value > most_minutes
                                       : times.travel_seconds == 3600 && value <= most_hours)) {
            refuse(source, fmt::format("`{0}` of {1} may be in {2}, as the travel times are, or in "
                                       "min; say which with --set time_unit={2} or --set "
                                       "time_unit=min",
                                       key, value, times.travel_seconds == 1 ? "s" : "h"));
        }
        return times.timed() ? times.minutes(value) : value;
    };
    const auto fill = [&](const char* key, double value, const auto& member) {
        bool used = false;
        for (RawVehicle& kind : source.fleet) {
            std::optional<double>& own = std::invoke(member, kind);
            if (settings.has(key) && (!own || source.fleet_file.empty())) {
                own = value;
                used = true;
            }
        }
        if (settings.has(key) && !used) {
            warn(fmt::format("`{}` is not used, since {} gives each vehicle its own", key,
                             source.fleet_file));
        }
    };
    const double length_factor =
        in_distance_units(source, source.metres_in_max_length, "max_length");
    const double cost_factor =
        1 / in_distance_units(source, source.metres_in_distance_cost, "distance_cost");
    for (RawVehicle& kind : source.fleet) {
        if (kind.max_length) {
            *kind.max_length *= length_factor;
        }
        if (kind.distance_cost || source.metres_in_distance_cost > 0) {
            kind.distance_cost = kind.distance_cost.value_or(1) * cost_factor;
        }
    }
    fill("capacity", settings.real("capacity"),
         [](RawVehicle& kind) -> auto& { return kind.capacities.front(); });
    fill("max_length", settings.real("max_length"), &RawVehicle::max_length);
    fill("max_duration", minutes("max_duration", 24 * 60, 24), &RawVehicle::max_duration);
    if (vehicle_cost) {
        fill("vehicle_cost", *vehicle_cost, &RawVehicle::fixed_cost);
    }
    if (settings.has("vehicles")) {
        source.vehicles = static_cast<int>(settings.integer("vehicles"));
    }
    if (settings.has("service_time")) {
        std::fill_n(source.service.begin() + 1, source.metadata.stops.customers,
                    minutes("service_time", 60, 1));
    }
    source.times_have_unit = source.times_have_unit || times.seconds;
}

void set_fleet(Problem& problem, RawInstance& source, const FleetDefaults& defaults,
               jm::Sink warn) {
    const Units& units = source.metadata.units;
    const auto held = [&](double minutes) {
        return minutes < unlimited ? minutes * units.pace : unlimited;
    };
    problem.fleet.reserve(source.fleet.size());
    for (RawVehicle& kind : source.fleet) {
        problem.fleet.push_back({.count = kind.count,
                                 .fixed_cost = kind.fixed_cost.value_or(defaults.fixed_cost),
                                 .distance_cost = kind.distance_cost.value_or(1),
                                 .start = kind.start,
                                 .end = kind.end != usual_end ? kind.end
                                        : defaults.open       ? open_end
                                                              : kind.start,
                                 .shift = {held(kind.shift.ready), held(kind.shift.due)},
                                 .max_length = kind.max_length.value_or(unlimited),
                                 .max_duration = held(kind.max_duration.value_or(unlimited)),
                                 .barred = std::move(kind.barred)});
    }
    for (std::size_t load = 0; load < source.loads.size(); ++load) {
        add_load(problem, source, load, warn);
    }
    problem.max_vehicles = source.vehicles.value_or(unlimited_count);
    // A rate such as 0.45 is far more likely for a kilometre.
    if (units.distance == "m" && source.metres_in_distance_cost == 0 &&
        !source.fleet_file.empty() && std::ranges::any_of(source.fleet, [](auto& kind) {
            return kind.distance_cost.value_or(kind.fixed_cost ? 1 : 0) > 0.05;
        })) {
        warn(source.fleet_file +
             ": distance_cost is for each metre, as the distances are in metres; for kilometres, "
             "head the column 'distance_cost (km)'");
    }
}

}  // namespace routing
