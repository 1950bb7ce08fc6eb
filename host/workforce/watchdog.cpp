#include "workforce/watchdog.hpp"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>

#include "common/errors.hpp"

namespace journeyman {
namespace {

constexpr std::chrono::duration<double> beat{0.1};

// It counts its own beats, so that a suspended machine does not look like a hang.
void watch(const std::stop_token& stop, double patience, const std::string& complaint,
           const std::function<double()>& pulse) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    double last = 0;
    double silence = 0;
    while (!never.wait_for(lock, stop, beat, [&] { return stop.stop_requested(); })) {
        const double now = pulse ? pulse() : 0;
        silence = now == last ? silence + beat.count() : 0;
        last = now;
        if (silence >= patience) {
            std::fputs(complaint.c_str(), stderr);
            _exit(exit_status::fault);
        }
    }
}

}  // namespace

Watchdog::Watchdog(double patience, const std::string& complaint, std::function<double()> pulse)
    : thread_(watch, patience, "\njourneyman: " + complaint + "\n", std::move(pulse)) {}

}  // namespace journeyman
