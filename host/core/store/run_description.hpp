#pragma once

#include "common/json.hpp"
#include "search/mission.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

// A file is named by its content's hash, so that moving it changes no identity.
std::string stored_value(const Settings::Entry& entry);

// What is known before the search of all the runs that differ from one only in their seeds.
struct Series {
    // Of all that repeats a run. File names and the program's version are no part of it.
    std::string identity(std::uint64_t seed) const;

    std::string hash;
    Json columns;     // Of `runs`, without those that are null.
    Json objectives;  // A list of [name, unit, sense].
};

Series describe_series(const Mission& mission, std::optional<std::uint64_t> record_cap);
// The same without a solver and a hash, for runs that another program made.
Series describe_problem(const Instance& instance);

// Adds an unfinished run with its objectives, and returns its id.
std::int64_t insert_run(Database& database, const Series& series, std::uint64_t seed);

}  // namespace journeyman
