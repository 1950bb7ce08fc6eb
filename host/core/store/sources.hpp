// The instance files and the models behind the runs, kept once each, so that a database can be
// reported on wherever it is copied.
#pragma once

#include "common/json.hpp"
#include "search/prepared_run.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

void keep_sources(Database& database, const Instance& instance);
void keep_sources(Database& database, const PreparedRun& prepared);

// Loads the instance of a run that `read_run` gave, with any further KEY=VALUE. Throws BadInput if
// its files were not kept.
Instance stored_instance(Database& database, const Plugin& domain, const Json& run,
                         const std::vector<std::string>& assignments = {});

// Keeps the model's metadata, which is empty unless it is a safetensors file. Returns its hash.
std::string keep_model(Database& database, const std::string& learner, const InputFile& model);

}  // namespace journeyman
