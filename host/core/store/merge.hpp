#pragma once

#include <cstddef>

#include "store/sqlite.hpp"

namespace journeyman {

struct Merged {
    std::size_t added = 0;
    std::size_t known = 0;
};

// Copies what `into` lacks: runs, files, models and stages. Each run arrives whole or not at all,
// so a merge can be cut short and repeated. A planned run replaces its own failed attempts.
Merged merge_store(Database& into, Database& from);

// The same for one run alone. Returns whether it was new.
bool merge_run(Database& into, Database& from, std::int64_t id);
// The same for `inputs`, `models` and `trainings` alone.
void merge_sources(Database& into, Database& from);

// With all that belongs to it. The caller holds the transaction.
void remove_run(Database& database, std::int64_t id);

}  // namespace journeyman
