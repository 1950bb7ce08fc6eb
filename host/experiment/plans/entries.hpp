// One [[instances]], [[solvers]] or [[stages.train]] table each.
#pragma once

#include "plans/paths.hpp"
#include "plans/plan_file.hpp"

namespace journeyman {

std::vector<PlannedInstance> read_instances(const TomlValue& table, const PlanPaths& paths);
std::vector<PlannedSolver> read_solvers(const TomlValue& table, const PlanPaths& paths);
PlannedTraining read_training(const TomlValue& table, const PlanPaths& paths,
                              const std::vector<PlannedStage>& earlier);

BestKnownValues read_best_known_values(const TomlValue& table, const PlanPaths& paths);

}  // namespace journeyman
