#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/toml_value.hpp"
#include "search/options.hpp"

namespace journeyman {

using formats::TomlValue;

inline constexpr std::uint64_t max_planned_runs = 2'000'000;

// A plan, a stage, an instance and a solver may each give some of a run's options.
struct PlannedOptions : RunOptions {
    // What `inner` gives wins, and lists are joined.
    PlannedOptions with(const PlannedOptions& inner) const;

    std::vector<BudgetOption> further_budgets;  // Every run is made with these too.
    std::optional<double> patience;
    std::shared_ptr<const std::vector<std::uint64_t>> seeds;  // Shared, since every run has a copy.
};

// Refuses any key of the table that is neither an option nor one of `other_keys`.
PlannedOptions read_planned_options(const TomlValue& table, std::vector<std::string> other_keys);

ClockKind read_clock(const TomlValue& value);

// N for 1 to N, or a list.
std::vector<std::uint64_t> read_seeds(const TomlValue& value);
std::vector<std::uint64_t> seeds_up_to(std::uint64_t count);

// The members of the table's `set`, as KEY=VALUE.
std::vector<std::string> read_assignments(const TomlValue& table);

// A table's values with their dotted keys, such as "domain.capacity".
std::vector<std::pair<std::string, const TomlValue*>> flattened(const TomlValue& table);

}  // namespace journeyman
