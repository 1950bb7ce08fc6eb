#pragma once

#include "comparison/comparison.hpp"

namespace journeyman {

// Lists of what repeats a comparison's runs (`plan`, `solvers`, `instances`, `machines`), of the
// runs that solved nothing (`failures`), and of the `models` that were used or trained. Each list
// is cut at `most_rows`.
Json provenance(Database& database, const Comparison& comparison, std::size_t most_rows);

// A model's `learner`, `file` and `metadata`, whose texts are parsed where they hold JSON.
Json model_card(Database& database, const std::string& hash);

}  // namespace journeyman
