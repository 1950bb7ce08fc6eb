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

// An instance with its files, as JSON for a saved front. Empty if they are too large to keep.
std::string pack_instance(const Instance& instance);
// Throws BadInput if that is damaged, or its domain is missing or draws nothing.
Instance unpack_instance(const Registry& registry, const std::string& packed);

// The JSON that a safetensors file opens with, which is no object for any other file.
Json model_header(std::string_view model);

// Keeps the model's metadata, which is empty unless it is a safetensors file. Returns its hash.
std::string keep_model(Database& database, const std::string& learner, const InputFile& model);

}  // namespace journeyman
