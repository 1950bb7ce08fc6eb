#include "routing/search/vehicle_type.hpp"

#include <utility>

namespace routing {
namespace {

VehicleType type_with(const Problem& problem, const VehicleKind& rules, int open_node) {
    VehicleType type{.capacity = rules.capacities.front(),
                     .fixed_cost = rules.fixed_cost,
                     .distance_cost = rules.distance_cost,
                     .start = rules.start,
                     .end = rules.open() ? open_node : rules.end,
                     .hours = Hours(problem.hours(rules), rules.max_duration),
                     .rules = rules};
    // A route is this long only if it takes a missing road.
    type.max_length = std::min(rules.max_length * limit_slack, problem.no_road / 2);
    if (!problem.times) {
        type.max_duration = limit_slack * (problem.windows.empty() ? problem.longest_duration(rules)
                                                                   : rules.max_duration);
    }
    type.limits_distance = type.max_length < unlimited || type.max_duration < unlimited;
    return type;
}

}  // namespace

std::vector<VehicleType> vehicle_types(const Problem& problem, int open_node) {
    std::vector<VehicleType> types;
    for (int kind = 0; kind < std::ssize(problem.fleet); ++kind) {
        VehicleKind rules = problem.fleet[kind];
        const int count = std::exchange(rules.count, 0);
        bool bars = false;
        for (int customer = 1; !bars && customer < std::ssize(rules.barred); ++customer) {
            bars = problem.is_customer(customer) && rules.barred[customer];
        }
        rules.barred.resize(bars ? rules.barred.size() : 0);
        auto type = std::ranges::find(types, rules, &VehicleType::rules);
        if (type == types.end()) {
            type = types.insert(type, type_with(problem, rules, open_node));
            type->number = static_cast<int>(types.size()) - 1;
        }
        type->count += std::min(count, unlimited_count - type->count);
        type->kinds.push_back(kind);
    }
    return types;
}

const char* fleet_feature(const Problem& problem) {
    const std::vector<VehicleType> types = vehicle_types(problem, depot);
    bool optional = false;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        optional = optional || problem.optional(customer);
    }
    const std::initializer_list<std::pair<bool, const char*>> features{
        {types.size() > 1, "vehicles that differ"},
        {problem.depots > 1, "several depots"},
        {types.front().distance_cost != 1, "a cost of distance other than 1"},
        {!types.front().rules.barred.empty(), "skills or stops tied to a vehicle"},
        {problem.loads.size() > 1, "several loads"},
        {optional, "optional stops"},
        {problem.times.has_value(), "travel times apart from the distances"},
        {problem.no_road < unlimited, "missing roads"}};
    const auto* const found =
        std::ranges::find(features, true, &std::pair<bool, const char*>::first);
    return found != features.end() ? found->second : nullptr;
}

}  // namespace routing
