#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "store/sqlite.hpp"

namespace journeyman {

inline constexpr std::int32_t store_application_id = 0x4A524E59;  // "JRNY"

// What belongs to a run. In each of these, the first column names it.
inline constexpr const char* run_tables[]{"tags",  "objectives", "solutions", "answers",
                                          "curve", "snapshots",  "activity",  "heuristics",
                                          "notes", "steps",      "events"};

// Script i takes a store from version i to version i + 1. A released script never changes.
std::span<const char* const> store_migrations();

// These bring an older store up to date. They refuse, untouched, a file that is no store or is
// from a newer release.
// The first is for reading, and the second for writing.
Database open_store(const std::string& path);
Database open_or_create_store(const std::string& path);
Database temporary_store();
// Small enough to send to another process as its image().
Database store_in_memory();

// Runs the scripts that the database has not had, all or none.
void migrate(Database& database, std::span<const char* const> migrations);

}  // namespace journeyman
