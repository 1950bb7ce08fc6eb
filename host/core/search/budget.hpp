#pragma once

#include <cstdint>
#include <optional>

#include "search/stopwatch.hpp"

namespace journeyman {

inline constexpr std::uint64_t max_threads = 256;
inline constexpr std::uint64_t max_steps = 1'000'000'000'000'000;

struct Budget {
    double seconds = 10;
    std::uint64_t steps = 0;  // Over all threads. Unless zero, it replaces `seconds`.
    ClockKind clock = ClockKind::wall;
    std::optional<double> stall;   // Without a new best; in seconds or in steps, like the budget.
    std::optional<double> target;  // In the objective's natural sign.

    bool timed() const { return steps == 0; }
};

enum class StopReason { solver, budget, stall, target, interrupt, memory };

constexpr const char* name_of(StopReason stop_reason) {
    constexpr const char* names[]{"solver", "budget", "stall", "target", "interrupt", "memory"};
    return names[static_cast<int>(stop_reason)];
}

}  // namespace journeyman
