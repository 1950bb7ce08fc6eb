#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/sqlite.hpp"

namespace journeyman {

// The row of `stage_solvers` that names the control.
inline constexpr std::int64_t control_position = -1;

// In each of these, the first column names the stage.
inline constexpr const char* stage_tables[]{"stage_problems", "stage_solvers", "stage_runs",
                                            "stage_models"};

// A condition on a row of `runs`: an experiment made it, and its plan has changed since.
inline constexpr const char* is_superseded =
    "(origin = 'experiment' AND identity NOT IN (SELECT identity FROM stage_runs))";

struct StoredStage {
    // PLAN/STAGE, or the plan alone if it has no stages.
    std::string path() const { return name.empty() ? plan : plan + "/" + name; }

    std::int64_t id = 0;
    std::string plan;
    std::string name;
    std::string title;
};

enum class Stages { all, compared };

// Those that have `wanted` as their name, plan or path, in the plans' order; all if it is empty.
// Throws BadInput for a name that none has.
std::vector<StoredStage> find_stages(Database& database, const std::string& wanted, Stages among);
// Their ids as a JSON array, for SQL's json_each.
std::string ids_of(const std::vector<StoredStage>& stages);

// Removes the stage, if it is there, and leaves its runs.
void forget_stage(Database& database, const std::string& plan, const std::string& name);

}  // namespace journeyman
