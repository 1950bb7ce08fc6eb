#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "routing/search/cost_evaluator.hpp"

namespace routing {

// New routes for some of a solution's slots. Moves predict their cost from differences of sums,
// which huge distances can blur, so the routes as built decide.
class RouteReplacement {
public:
    explicit RouteReplacement(Workspace& workspace) : workspace_(workspace) {}

    // A slot beyond the solution's last one means a further route.
    void set(int slot, SharedRoute route) { routes_.emplace_back(slot, std::move(route)); }
    void set(int slot, const VehicleType& type, std::span<const int> customers) {
        set(slot, workspace_.make(type, customers));
    }
    // Installs the routes if the evaluator admits them, and forgets them either way. A build with
    // JOURNEYMAN_CHECK_MOVES throws std::logic_error if they contradict the move's prediction.
    bool install(Solution& solution, const CostEvaluator& evaluator,
                 const std::optional<CostDelta>& predicted);

private:
    CostDelta change(const Solution& solution, const CostEvaluator& evaluator) const;
    void check(const Solution& solution, const CostDelta& predicted, const CostDelta& built) const;

    Workspace& workspace_;
    std::vector<std::pair<int, SharedRoute>> routes_;
};

}  // namespace routing
