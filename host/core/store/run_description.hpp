#pragma once

#include "common/json.hpp"
#include "search/prepared_run.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

// A file is named by its content's hash, so that moving it changes no identity.
std::string stored_value(const Settings::Entry& entry);

// What is known before the search of all the runs that differ from one only in their seeds.
struct RunConfiguration {
    // Of all that repeats a run. File names and the program's version are no part of it.
    std::string identity(std::uint64_t seed) const;

    std::string hash;
    Json columns;     // Of `runs`, without those that are null.
    Json objectives;  // A list of [name, unit, sense].
};

RunConfiguration describe_configuration(const PreparedRun& prepared,
                                        std::optional<std::uint64_t> record_cap);
// The same without a solver and a hash, for runs that another program made.
RunConfiguration describe_problem(const Instance& instance);

// Adds an unfinished run with its objectives, and returns its id.
std::int64_t insert_run(Database& database, const RunConfiguration& configuration,
                        std::uint64_t seed);

}  // namespace journeyman
