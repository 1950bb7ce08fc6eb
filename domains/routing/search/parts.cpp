#include "routing/search/parts.hpp"

#include <algorithm>
#include <tuple>

namespace routing {
namespace {

constexpr int min_routes_per_part = 4;
constexpr int min_customers_per_part = 75;

// Orders the routes from those near one random customer to those near another, so that each call
// cuts the map along a different line. The order does not depend on the routes' slots.
std::vector<SharedRoute> sweep(const Instance& instance, const Solution& solution,
                               std::uint64_t seed) {
    jm::Random random(seed);
    const int start = 1 + random.below(instance.customers());
    const int end = 1 + random.below(instance.customers());
    std::vector<std::tuple<double, int, int>> ranked;
    for (int slot = 0; slot < solution.size(); ++slot) {
        double lean = 0;
        for (const int customer : solution[slot].customers()) {
            lean += instance.distance(start, customer) - instance.distance(end, customer);
        }
        ranked.emplace_back(lean / solution[slot].size(), solution[slot][0], slot);
    }
    std::sort(ranked.begin(), ranked.end());
    std::vector<SharedRoute> routes;
    routes.reserve(ranked.size());
    for (const auto& [lean, first, slot] : ranked) {
        routes.push_back(solution.shared(slot));
    }
    return routes;
}

}  // namespace

bool restrict_to_part(Workspace& workspace, Solution& solution, int part, int count,
                      std::uint64_t seed) {
    const int customers = workspace.instance().customers();
    if (solution.size() < count * min_routes_per_part ||
        customers < count * min_customers_per_part) {
        return false;
    }
    std::vector<std::vector<SharedRoute>> groups(count);
    std::int64_t passed = 0;
    for (const SharedRoute& route : sweep(workspace.instance(), solution, seed)) {
        groups[(passed + route->size() / 2) * count / customers].push_back(route);
        passed += route->size();
    }
    if (std::ranges::any_of(groups, [](const auto& group) { return group.empty(); })) {
        return false;
    }

    const int vehicles = solution.size();
    const int spare = std::clamp(workspace.problem().max_vehicles - vehicles, 0, customers);
    std::swap(groups[part], groups.back());
    workspace.set(solution, {});
    for (const std::vector<SharedRoute>& group : groups) {
        for (const SharedRoute& route : group) {
            workspace.append(solution, route);
        }
    }
    workspace.set_subproblem(solution, {.fixed = vehicles - static_cast<int>(groups.back().size()),
                                        .max_vehicles = vehicles + (spare + part) / count});
    return true;
}

}  // namespace routing
