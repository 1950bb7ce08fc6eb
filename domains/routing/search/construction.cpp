#include "routing/search/construction.hpp"

#include <algorithm>
#include <tuple>

#include "routing/search/route_editor.hpp"

namespace routing {
namespace {

// Each round uses up at least one type. The customers that are then left are inserted one by one.
constexpr int most_rounds = 12;
// A route whose type has run out takes another only if that costs little more.
constexpr double tolerated_cost = 1.05;
// A route may cost so many times its penalties, since the search can still make it pay.
constexpr double tolerated_waste = 1.5;
// What a route drives from customer to customer, in typical arcs.
constexpr double arcs_per_customer = 0.75;

std::vector<int> counts_of(const Instance& instance) {
    std::vector<int> counts(instance.types().size());
    std::ranges::transform(instance.types(), counts.begin(), &VehicleType::count);
    return counts;
}

// Those with required customers first, and then the fullest first.
std::vector<std::size_t> by_priority(const Instance& instance, const Routes& routes) {
    std::vector<std::tuple<bool, Load, std::size_t, std::size_t>> ranked;
    ranked.reserve(routes.size());
    for (std::size_t slot = 0; slot < routes.size(); ++slot) {
        Load load = 0;
        bool required = false;
        for (const int customer : routes[slot]) {
            load += instance.demand(customer);
            required = required || !instance.problem().optional(customer);
        }
        ranked.emplace_back(required, load, routes[slot].size(), slot);
    }
    std::ranges::sort(ranked, std::greater());
    std::vector<std::size_t> order(routes.size());
    std::ranges::transform(ranked, order.begin(),
                           [](const auto& entry) { return std::get<3>(entry); });
    return order;
}

// The spare type with the least violation and then the least cost, or null.
const VehicleType* best_spare(const Instance& instance, std::span<const int> spare,
                              std::span<const int> route) {
    const VehicleType* best = nullptr;
    std::pair least{unlimited, unlimited};
    for (const VehicleType& type : instance.types()) {
        if (spare[type.number] > 0) {
            const RouteValue value = instance.value(type, route);
            if (std::pair(value.violation, value.cost) < least) {
                least = {value.violation, value.cost};
                best = &type;
            }
        }
    }
    return best;
}

// Whether its cost is far more than leaving out all of its customers would be.
bool is_wasteful(const Instance& instance, const VehicleType& type, std::span<const int> route) {
    double penalties = 0;
    for (const int customer : route) {
        penalties += instance.problem().penalty(customer);
    }
    return instance.value(type, route).cost > tolerated_waste * penalties;
}

// Gives out vehicles in the plan's order of priority, and empties the routes that get none.
void fit_to_fleet(const Instance& instance, RoutePlan& plan) {
    plan.kinds.resize(plan.routes.size(), any_kind);
    std::vector<int> spare = counts_of(instance);
    int vehicles = 0;
    const std::vector<std::size_t> order = by_priority(instance, plan.routes);
    const auto give = [&](std::size_t slot, const VehicleType* type) {
        const bool given = type != nullptr && spare[type->number] > 0 &&
                           vehicles < instance.max_vehicles() && !plan.routes[slot].empty();
        plan.kinds[slot] = given ? type->kinds.front() : any_kind;
        if (given) {
            --spare[type->number];
            ++vehicles;
        }
    };
    for (const std::size_t slot : order) {
        if (plan.kinds[slot] != any_kind) {
            give(slot, &instance.type_of_kind(plan.kinds[slot]));
        }
    }
    for (const std::size_t slot : order) {
        if (plan.kinds[slot] == any_kind) {
            give(slot, best_spare(instance, spare, plan.routes[slot]));
        }
        if (plan.kinds[slot] == any_kind) {
            plan.routes[slot].clear();
        }
    }
}

}  // namespace

TypeChoice choose_types(const Instance& instance, std::span<const int> spare) {
    const Problem& problem = instance.problem();
    TypeChoice choice(instance.customers() + 1);
    if (!instance.mixed() && !instance.has_optional()) {
        std::fill(choice.begin() + 1, choice.end(), &instance.types().front());
        return choice;
    }
    std::vector<double> least(choice.size(), unlimited);
    for (const VehicleType& type : instance.types()) {
        // About how many customers one vehicle takes.
        double stops = std::min<double>(instance.customers(), problem.longest_duration(type.rules) *
                                                                  instance.weights().duration);
        for (int load = 0; load < std::ssize(problem.loads) && spare[type.number] > 0; ++load) {
            stops = std::min(stops, static_cast<double>(type.rules.capacities[load]) *
                                        weight_of_load(problem, load));
        }
        for (int customer = 1; customer <= instance.customers() && spare[type.number] > 0;
             ++customer) {
            const RouteValue alone = instance.value(type, std::span(&customer, 1));
            const double cost = alone.cost / std::max(stops, 1.0) +
                                arcs_per_customer * type.distance_cost * instance.arc_scale();
            if (alone.violation == 0 && cost < least[customer]) {
                least[customer] = cost;
                choice[customer] = &type;
            }
        }
    }
    return choice;
}

// Each round routes the customers that are left, and keeps the routes for which there are vehicles.
void construct_by_savings(Workspace& workspace, Solution& solution) {
    const Instance& instance = workspace.instance();
    RoutePlan plan;
    std::vector<int> spare = counts_of(instance);
    for (int round = 0, dropped = 1; round < most_rounds && dropped > 0; ++round) {
        TypeChoice choice = choose_types(instance, spare);
        for (const std::vector<int>& route : plan.routes) {
            for (const int customer : route) {
                choice[customer] = nullptr;
            }
        }
        Routes routes = savings_routes(instance, choice, workspace.random(), workspace.host());
        std::vector<int> kinds(routes.size(), any_kind);
        dropped = 0;
        for (const std::size_t slot : by_priority(instance, routes)) {
            const std::vector<int>& route = routes[slot];
            const VehicleType* type = choice[route.front()];
            if (instance.has_optional() && is_wasteful(instance, *type, route)) {
                continue;
            }
            if (spare[type->number] == 0 && instance.mixed()) {
                const double tolerated = tolerated_cost * instance.value(*type, route).cost;
                type = best_spare(instance, spare, route);
                const RouteValue value = type ? instance.value(*type, route) : RouteValue{};
                if (type == nullptr || value.violation > 0 || value.cost > tolerated) {
                    ++dropped;
                    continue;
                }
            }
            spare[type->number] -= spare[type->number] > 0 ? 1 : 0;
            kinds[slot] = type->kinds.front();
        }
        for (std::size_t slot = 0; slot < routes.size(); ++slot) {
            if (kinds[slot] != any_kind) {
                plan.routes.push_back(std::move(routes[slot]));
                plan.kinds.push_back(kinds[slot]);
            }
        }
        dropped = workspace.host().expired() ? 0 : dropped;
    }
    complete(workspace, solution, std::move(plan));
}

void complete(Workspace& workspace, Solution& solution, RoutePlan plan) {
    const Instance& instance = workspace.instance();
    const Problem& problem = instance.problem();
    fit_to_fleet(instance, plan);
    workspace.set(solution, plan.routes, plan.kinds);

    const Index& index = workspace.index(solution);
    std::ranges::sort(plan.unserved);
    std::vector<int> missing;
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        if (index[customer].slot == nowhere &&
            !(problem.optional(customer) && std::ranges::binary_search(plan.unserved, customer))) {
            missing.push_back(customer);
        }
    }
    std::ranges::stable_sort(missing, std::greater(), [&](int customer) {
        return std::pair(problem.penalty(customer), instance.demand(customer));
    });
    RouteEditor editor(workspace);
    editor.open(solution, CostEvaluator::unconditional(instance));
    for (const int customer : missing) {
        if (problem.optional(customer)) {
            editor.recall(customer);
            if (!editor.insert_nearby(customer, problem.penalty(customer), false)) {
                editor.leave_out(customer);
            }
        } else if (!editor.insert_anywhere(customer)) {
            editor.discard();
            throw jm::BadInput("impossible: the fleet has no vehicle");
        }
    }
    editor.commit(solution);
}

}  // namespace routing
