#pragma once

#include <x86intrin.h>

#include <cstdint>

namespace journeyman {

enum class ClockKind { wall, cpu };

// Seconds of wall time or of the calling thread's CPU time, for the price of the cycle counter.
// The true clock is read once a millisecond and the counter fills in between, so neither a counter
// that jumps nor a thread that is descheduled misleads it for longer than that.
class Stopwatch {
public:
    explicit Stopwatch(ClockKind kind) : kind_(kind) { restart(); }

    // On the thread that will read it.
    void restart();

    // Never decreases.
    double read() {
        const std::uint64_t ticks = __rdtsc() - anchor_tick_;
        if (ticks >= ticks_per_anchor_) [[unlikely]] {
            return anchor();
        }
        const double estimate =
            anchor_seconds_ + static_cast<double>(static_cast<std::int64_t>(ticks)) * tick_seconds_;
        latest_ = estimate > latest_ ? estimate : latest_;
        return latest_;
    }

private:
    double anchor();

    ClockKind kind_;
    double origin_ = 0;
    double tick_seconds_ = 0;
    double anchor_seconds_ = 0;
    double latest_ = 0;
    std::uint64_t anchor_tick_ = 0;
    std::uint64_t ticks_per_anchor_ = 0;
};

}  // namespace journeyman
