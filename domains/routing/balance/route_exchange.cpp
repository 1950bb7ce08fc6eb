#include "routing/balance/route_exchange.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace routing {
namespace {

std::vector<int> slots_near_a_customer(Workspace& workspace, const Solution& solution, int count) {
    const int centre = workspace.random_customer(solution);
    const Index& index = workspace.index(solution);
    std::vector<int> slots{index[centre].slot};
    for (const Neighbour& neighbour : workspace.instance().neighbours(centre)) {
        const int slot = index[neighbour.customer].slot;
        if (slot != nowhere && std::ssize(slots) < count &&
            std::ranges::find(slots, slot) == slots.end()) {
            slots.push_back(slot);
        }
    }
    return slots;
}

}  // namespace

std::uint64_t exchange_routes(Workspace& workspace, RouteEditor& editor, Solution& solution,
                              const Solution& mate, int count, CostEvaluator evaluator) {
    const Instance& instance = workspace.instance();
    if (mate.size() == 0) {
        return 0;
    }
    const int fleet = workspace.max_vehicles(solution);
    const Solution own = solution;
    std::vector<bool> adopted(instance.customers() + 1);
    const std::vector<int> slots = slots_near_a_customer(workspace, mate, std::min(count, fleet));
    workspace.set(solution, {});
    for (const int slot : slots) {
        workspace.append(solution, mate.shared(slot));
        for (const int customer : mate[slot].customers()) {
            adopted[customer] = true;
        }
    }

    // The routes that lose least have first call on the vehicles.
    std::vector<std::tuple<double, std::vector<int>, int>> remnants;
    remnants.reserve(own.size());
    for (int slot = 0; slot < own.size(); ++slot) {
        std::vector<int> route(own[slot].customers().begin(), own[slot].customers().end());
        const auto lost = std::erase_if(route, [&](int customer) { return adopted[customer]; });
        remnants.emplace_back(static_cast<double>(lost) / own[slot].size(), std::move(route), slot);
    }
    std::ranges::sort(remnants);
    std::vector<int> used(instance.types().size());
    for (const int slot : slots) {
        ++used[mate[slot].type().number];
    }
    std::vector<int> missing;
    for (const auto& [share_lost, route, slot] : remnants) {
        const VehicleType& type = own[slot].type();
        if (share_lost < 0.5 && solution.size() < fleet && used[type.number]++ < type.count) {
            workspace.append(solution,
                             share_lost == 0 ? own.shared(slot) : workspace.make(type, route));
        } else {
            missing.insert(missing.end(), route.begin(), route.end());
        }
    }

    workspace.random().shuffle(missing);
    evaluator.allowance = evaluator.max_added_violation = jm::infinity;
    editor.open(solution, evaluator);
    for (const int customer : missing) {
        if (instance.problem().optional(customer)) {
            editor.recall(customer);
        }
        if (!editor.insert_anywhere(customer, instance.problem().penalty(customer))) {
            editor.leave_out(customer);
        }
    }
    editor.commit(solution);
    return adopted.size() + editor.take_work();
}

}  // namespace routing
