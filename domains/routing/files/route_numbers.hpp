// The numbers by which outputs refer to routes, and drivers know them.
#pragma once

#include <optional>
#include <vector>

#include "routing/files/metadata.hpp"
#include "routing/files/trip.hpp"

namespace routing {

struct Unserved {
    int customer;
    std::string reason;
};

struct NumberedTrips {
    std::vector<Trip> trips;
    std::vector<int> numbers;  // One for each, ascending.
    std::vector<Unserved> unserved{};
};

// Gives routes the numbers of earlier ones, so that as many stops as possible keep theirs. The
// others take the lowest numbers that are free, in the order of the fleet. Where a file numbers its
// vehicles, a route has the number of one of its kind.
class RouteNumbers {
public:
    RouteNumbers() = default;
    RouteNumbers(const RoutePlan& earlier, const std::vector<int>& numbers, int nodes);

    NumberedTrips number(std::vector<Trip> trips, const Metadata& metadata) const;

private:
    std::vector<int> numbers_;
    std::vector<int> kinds_;
    std::vector<int> route_of_;  // For each node, an index into those, or -1.
};

// The lowest numbers from 1 that no other entry has, in place of those that are missing or
// repeated.
std::vector<int> completed_numbers(const std::vector<std::optional<int>>& numbers);

}  // namespace routing
