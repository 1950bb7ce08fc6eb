#include "routing/balance/route_exchange.hpp"

#include <algorithm>
#include <vector>

namespace routing {
namespace {

std::vector<int> slots_near_a_customer(Workspace& workspace, const Solution& solution, int count) {
    const int centre = workspace.random_customer(solution);
    const Index& index = workspace.index(solution);
    std::vector<int> slots{index[centre].slot};
    for (const Neighbour& neighbour : workspace.instance().neighbours(centre)) {
        const int slot = index[neighbour.customer].slot;
        if (std::ssize(slots) < count && std::ranges::find(slots, slot) == slots.end()) {
            slots.push_back(slot);
        }
    }
    return slots;
}

}  // namespace

std::uint64_t exchange_routes(Workspace& workspace, RouteEditor& editor, Solution& solution,
                              const Solution& mate, int count, CostEvaluator evaluator) {
    const int fleet = workspace.max_vehicles(solution);
    Routes routes;
    std::vector<bool> adopted(workspace.instance().customers() + 1);
    for (const int slot : slots_near_a_customer(workspace, mate, std::min(count, fleet))) {
        const auto customers = mate[slot].customers();
        for (const int customer : routes.emplace_back(customers.begin(), customers.end())) {
            adopted[customer] = true;
        }
    }

    // The routes that lose least have first call on the vehicles.
    std::vector<std::pair<double, std::vector<int>>> remnants;
    for (std::vector<int>& route : solution.routes()) {
        const auto size = static_cast<double>(route.size());
        const auto lost = std::erase_if(route, [&](int customer) { return adopted[customer]; });
        remnants.emplace_back(static_cast<double>(lost) / size, std::move(route));
    }
    std::ranges::sort(remnants);
    std::vector<int> missing;
    for (auto& [share_lost, route] : remnants) {
        if (share_lost < 0.5 && std::ssize(routes) < fleet) {
            routes.push_back(std::move(route));
        } else {
            missing.insert(missing.end(), route.begin(), route.end());
        }
    }

    workspace.set(solution, routes);
    workspace.random().shuffle(missing);
    evaluator.allowance = evaluator.max_added_violation = jm::infinity;
    editor.open(solution, evaluator);
    for (const int customer : missing) {
        editor.insert_anywhere(customer);
    }
    editor.commit(solution);
    return adopted.size() + editor.take_work();
}

}  // namespace routing
