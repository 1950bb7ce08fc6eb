// Stored runs as JSON, with a member for each column.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

// The last is for an experiment's runs that its plan no longer has.
inline constexpr const char* run_origins[]{"solve", "experiment", "import", "superseded"};

// Chooses runs. An empty member lets every run through.
struct RunFilter {
    bool operator==(const RunFilter&) const = default;

    std::vector<std::string> tags;  // Any one of them is enough.
    std::string domain;
    std::string solver;
    std::map<std::string, std::string> domain_settings;  // As they are stored.
    std::string stage;                                   // A stage's name, a plan's, or PLAN/STAGE.
    std::string origin;                                  // One of `run_origins`.
};

// The ids, rising. Throws BadInput for an unknown tag or stage.
std::vector<std::int64_t> find_runs(Database& database, const RunFilter& filter);

// Its row of `runs`, with `tags`, the number of `solutions`, and each objective's best value in
// `objectives`. Throws BadInput if there is no such run.
Json read_run(Database& database, std::int64_t id);

// The same, with `objective_info`, `heuristics`, `notes` and `curve`.
Json read_run_in_full(Database& database, std::int64_t id);

}  // namespace journeyman
