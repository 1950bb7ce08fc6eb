#pragma once

#include "routing/search/cluster_removal.hpp"
#include "routing/search/vehicle_change.hpp"

namespace routing {

// One step of ruin and recreate around a customer. It mostly removes strings. Where the instance
// calls for it, some steps remove visits to clusters or change vehicles instead.
class RuinRecreate {
public:
    explicit RuinRecreate(Workspace& workspace)
        : workspace_(workspace),
          strings_(workspace),
          clusters_(workspace),
          vehicles_(workspace, strings_),
          changes_vehicles_(workspace.instance().mixed() || workspace.instance().has_optional()) {}

    // The seed may be unserved. Returns whether the solution changed.
    bool apply(Solution& solution, int seed, const CostEvaluator& evaluator,
               StringRemoval::Extent extent) {
        if (changes_vehicles_ && workspace_.random().chance(vehicle_share)) {
            return vehicles_.apply(solution, seed, evaluator);
        }
        return clusters_.chosen_for(solution, seed)
                   ? clusters_.apply(solution, seed, evaluator)
                   : strings_.apply(solution, seed, evaluator, extent);
    }
    StringRemoval& strings() { return strings_; }

    std::uint64_t take_work() {
        return strings_.take_work() + clusters_.take_work() + vehicles_.take_work();
    }

private:
    static constexpr double vehicle_share = 0.05;

    Workspace& workspace_;
    StringRemoval strings_;
    ClusterRemoval clusters_;
    VehicleChange vehicles_;
    bool changes_vehicles_;
};

}  // namespace routing
