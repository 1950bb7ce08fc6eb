#include "routing/files/route_numbers.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

namespace routing {
namespace {

// The assignment problem on a sparse table, by shortest augmenting paths (the Hungarian method).
// `gains[row]` maps columns to gains. Each row needs a column that no other row has.
std::vector<int> best_assignment(const std::vector<std::map<int, int>>& gains, int columns) {
    std::vector<int> column_of(gains.size(), -1);
    std::vector<int> row_of(columns, -1);
    std::vector<int> price(columns);
    const auto cost = [&](int row, int column) { return price[column] - gains[row].at(column); };
    for (int first = 0; first < std::ssize(gains); ++first) {
        using Step = std::tuple<int, bool, int, int>;  // Length, whether taken, column, row.
        std::priority_queue<Step, std::vector<Step>, std::greater<>> queue;
        std::map<int, Step> reached;
        const auto leave = [&](int row, int length) {
            for (const auto& [column, gain] : gains[row]) {
                queue.emplace(length + cost(row, column), row_of[column] >= 0, column, row);
            }
        };
        leave(first, 0);
        while (std::get<1>(queue.top())) {
            const Step step = queue.top();
            queue.pop();
            if (const auto [length, taken, column, row] = step;
                reached.emplace(column, step).second) {
                leave(row_of[column], length - cost(row_of[column], column));
            }
        }
        auto [total, taken, column, row] = queue.top();
        for (const auto& [passed, step] : reached) {
            price[passed] += total - std::get<0>(step);
        }
        while (column >= 0) {
            row_of[column] = row;
            column = std::exchange(column_of[row], column);
            row = column >= 0 ? std::get<3>(reached.at(column)) : row;
        }
    }
    return column_of;
}

// A route beyond its kind's count is left without a number.
void number_by_vehicle(const std::vector<Trip>& trips, const Metadata& metadata,
                       std::vector<std::optional<int>>& numbers) {
    std::vector<std::set<int>> free(metadata.fleet.size());
    std::ranges::transform(metadata.fleet, free.begin(), [](const Vehicle& kind) {
        return std::set(kind.numbers.begin(), kind.numbers.end());
    });
    for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        if (numbers[trip] && free[trips[trip].kind].erase(*numbers[trip]) == 0) {
            numbers[trip].reset();
        }
    }
    for (std::size_t trip = 0; trip < trips.size(); ++trip) {
        if (std::set<int>& own = free[trips[trip].kind]; !numbers[trip] && !own.empty()) {
            numbers[trip] = own.extract(own.begin()).value();
        }
    }
}

}  // namespace

RouteNumbers::RouteNumbers(const RoutePlan& earlier, const std::vector<int>& numbers, int nodes)
    : numbers_(numbers), kinds_(earlier.kinds), route_of_(nodes, -1) {
    for (int route = 0; route < std::ssize(earlier.routes); ++route) {
        for (const int customer : earlier.routes[route]) {
            route_of_[customer] = route;
        }
    }
}

NumberedTrips RouteNumbers::number(std::vector<Trip> trips, const Metadata& metadata) const {
    std::ranges::stable_sort(trips, {}, &Trip::kind);
    std::vector<std::optional<int>> kept(trips.size());
    if (const int earlier = static_cast<int>(numbers_.size()); earlier > 0) {
        std::vector<std::map<int, int>> shared(trips.size());
        for (int trip = 0; trip < std::ssize(trips); ++trip) {
            shared[trip][earlier + trip] = 0;  // Stands for a new number.
            for (const Waypoint& visit : trips[trip].customers()) {
                if (const int route = route_of_[visit.node];
                    route >= 0 &&
                    (kinds_[route] == trips[trip].kind || kinds_[route] == any_kind)) {
                    ++shared[trip][route];
                }
            }
        }
        std::ranges::transform(best_assignment(shared, earlier + static_cast<int>(trips.size())),
                               kept.begin(), [&](int route) {
                                   return route < earlier ? std::optional(numbers_[route])
                                                          : std::nullopt;
                               });
    }
    if (metadata.numbers_vehicles()) {
        number_by_vehicle(trips, metadata, kept);
    }
    std::map<int, Trip> by_number;
    auto trip = trips.begin();
    for (const int number : completed_numbers(kept)) {
        by_number.emplace(number, std::move(*trip++));
    }
    NumberedTrips numbered;
    for (auto& [number, own] : by_number) {
        numbered.numbers.push_back(number);
        numbered.trips.push_back(std::move(own));
    }
    return numbered;
}

std::vector<int> completed_numbers(const std::vector<std::optional<int>>& numbers) {
    std::set<std::optional<int>> unclaimed(numbers.begin(), numbers.end());
    const std::set<std::optional<int>> taken = unclaimed;
    std::vector<int> completed;
    int next = 1;
    for (const std::optional<int>& number : numbers) {
        while (taken.contains(next)) {
            ++next;
        }
        completed.push_back(number && unclaimed.erase(number) > 0 ? *number : next++);
    }
    return completed;
}

}  // namespace routing
