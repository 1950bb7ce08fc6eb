#include "search/stopwatch.hpp"

#include <algorithm>
#include <ctime>

namespace journeyman {
namespace {

constexpr double anchor_interval = 1e-3;

double now(ClockKind kind) {
    timespec time{};
    clock_gettime(kind == ClockKind::cpu ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

// The median of a few short trials, since the thread may be descheduled during any one.
double measure_tick() {
    double trials[5];
    for (double& trial : trials) {
        const double start = now(ClockKind::wall);
        const std::uint64_t first_tick = __rdtsc();
        double end = start;
        while (end - start < 50e-6) {
            end = now(ClockKind::wall);
        }
        trial = (end - start) / static_cast<double>(__rdtsc() - first_tick);
    }
    std::ranges::sort(trials);
    return trials[2];
}

}  // namespace

void Stopwatch::restart() {
    static const double tick = measure_tick();
    tick_seconds_ = tick;
    ticks_per_anchor_ = static_cast<std::uint64_t>(anchor_interval / tick);
    origin_ = now(kind_);
    latest_ = 0;
    anchor();
}

double Stopwatch::anchor() {
    anchor_seconds_ = now(kind_) - origin_;
    anchor_tick_ = __rdtsc();
    latest_ = std::max(latest_, anchor_seconds_);
    return latest_;
}

}  // namespace journeyman
