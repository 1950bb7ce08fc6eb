#include "routing/search/vehicle_keeping.hpp"

#include <cmath>
#include <map>
#include <tuple>

namespace routing {
namespace {

class Trades {
public:
    Trades(const Instance& instance, std::span<const int> earlier_kinds, RoutePlan& plan)
        : instance_(instance), plan_(plan), holders_(instance.problem().fleet.size()) {
        for (int route = 0; route < std::ssize(plan.routes); ++route) {
            holders_[plan.kinds[route]].push_back(route);
            for (const int customer : plan.routes[route]) {
                if (earlier_kinds[customer] != any_kind) {
                    ++kept_[{route, earlier_kinds[customer]}];
                }
            }
        }
    }

    // Each trade keeps more customers than before, so they come to an end.
    void make_all() {
        std::vector<std::pair<std::pair<int, int>, int>> wishes(kept_.begin(), kept_.end());
        std::ranges::stable_sort(wishes, std::greater(),
                                 [](const auto& wish) { return wish.second; });
        for (bool traded = true; std::exchange(traded, false);) {
            for (const auto& [wish, customers] : wishes) {
                traded = take(wish.first, wish.second) || traded;
            }
        }
    }

private:
    int kept(int route, int kind) const {
        const auto found = kept_.find({route, kind});
        return found == kept_.end() ? 0 : found->second;
    }

    // What the route would cost more on that kind, or nothing if its other values would change.
    std::optional<double> added_cost(int route, int kind) const {
        const RouteValue now =
            instance_.value(instance_.type_of_kind(plan_.kinds[route]), plan_.routes[route]);
        const RouteValue then = instance_.value(instance_.type_of_kind(kind), plan_.routes[route]);
        const bool alike = then.violation == now.violation &&
                           std::abs(then.workload - now.workload) <= 1e-12 * now.workload;
        return alike ? std::optional(then.cost - now.cost) : std::nullopt;
    }
    bool is_negligible(double cost) const {
        return std::abs(cost) <= 1e-11 * instance_.cost_scale();
    }

    void give(int route, int kind) {
        std::erase(holders_[plan_.kinds[route]], route);
        holders_[kind].push_back(route);
        plan_.kinds[route] = kind;
    }

    bool take(int route, int kind) {
        const int own = plan_.kinds[route];
        const int gain = kept(route, kind) - kept(route, own);
        const std::optional<double> cost = gain > 0 ? added_cost(route, kind) : std::nullopt;
        if (!cost) {
            return false;
        }
        if (std::ssize(holders_[kind]) < instance_.problem().fleet[kind].count &&
            is_negligible(*cost)) {
            give(route, kind);
            return true;
        }
        for (const int other : holders_[kind]) {
            const std::optional<double> other_cost =
                gain + kept(other, own) > kept(other, kind) ? added_cost(other, own) : std::nullopt;
            if (other_cost && is_negligible(*cost + *other_cost)) {
                give(other, own);
                give(route, kind);
                return true;
            }
        }
        return false;
    }

    const Instance& instance_;
    RoutePlan& plan_;
    std::vector<std::vector<int>> holders_;    // The routes of each kind.
    std::map<std::pair<int, int>, int> kept_;  // The customers that a route keeps on a kind.
};

}  // namespace

void keep_vehicles(const Instance& instance, std::span<const int> earlier_kinds, RoutePlan& plan) {
    Trades(instance, earlier_kinds, plan).make_all();
}

}  // namespace routing
