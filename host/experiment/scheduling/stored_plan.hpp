// What an experiment asks of its database, and tells it.
#pragma once

#include <map>
#include <string>

#include "scheduling/grid.hpp"
#include "store/experiment_queries.hpp"

namespace journeyman {

void store_failure(Database& database, const RunConfiguration& configuration, const RunJob& job,
                   const std::string& cause);

// Replaces what the database has of this stage, and forgets the stages that have left the plan.
// Runs that are finished already get the stage's tags. `models` are hashes by name.
// Returns how many finished runs were in the plan and are in none now.
std::int64_t store_stage(Database& database, const PlanFile& plan, const Grid& grid,
                         const std::map<std::string, std::string>& models,
                         const std::string& command);

void store_training(Database& database, const std::string& identity, const Message& answer);

}  // namespace journeyman
