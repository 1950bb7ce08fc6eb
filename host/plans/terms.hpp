#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plans/toml_value.hpp"

namespace journeyman {

inline constexpr std::uint64_t max_planned_runs = 2'000'000;

// A budget that may grow with the instance.
struct Allowance {
    bool in_steps = false;
    double base = 0;
    double per_size = 0;
};

// How runs are made. A plan, a stage, an instance and a solver may each give some of these.
struct Terms {
    // What `inner` gives wins, and lists are joined.
    Terms with(const Terms& inner) const;

    std::optional<Allowance> budget;
    std::optional<bool> cpu_clock;
    std::optional<double> stall;
    std::optional<double> patience;
    std::optional<std::uint64_t> threads;
    std::optional<std::uint64_t> archive_cap;
    std::optional<std::uint64_t> record_cap;                  // Zero for no recording.
    std::shared_ptr<const std::vector<std::uint64_t>> seeds;  // Terms are copied for every run.
    std::vector<std::string> assignments;
    std::vector<std::string> allowed;
    std::vector<std::string> denied;
    std::vector<std::string> tags;
};

// Refuses any key of the table that is neither a term nor one of `other_keys`.
Terms read_terms(const TomlValue& table, std::vector<std::string> other_keys);

// N for 1 to N, or a list.
std::vector<std::uint64_t> read_seeds(const TomlValue& value);
std::vector<std::uint64_t> seeds_up_to(std::uint64_t count);

// The members of the table's `set`, as KEY=VALUE.
std::vector<std::string> read_assignments(const TomlValue& table);

// A table's values with their dotted keys, such as "domain.capacity".
std::vector<std::pair<std::string, const TomlValue*>> flattened(const TomlValue& table);

}  // namespace journeyman
