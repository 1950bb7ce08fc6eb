#include "workers/watchdog.hpp"

#include <unistd.h>

#include <cstdio>

#include "common/errors.hpp"
#include "common/timer.hpp"

namespace journeyman {

// It counts its own beats, so that a suspended machine does not look like a hang.
Watchdog::Watchdog(double patience, const std::string& complaint, std::function<double()> pulse) {
    constexpr std::chrono::duration<double> beat{0.1};
    thread_ = repeat_every(beat, [=, message = "\njourneyman: " + complaint + "\n",
                                  pulse = std::move(pulse), last = 0.0, silence = 0.0]() mutable {
        const double now = pulse ? pulse() : 0;
        silence = now == last ? silence + beat.count() : 0;
        last = now;
        if (silence >= patience) {
            std::fputs(message.c_str(), stderr);
            _exit(exit_status::fault);
        }
    });
}

}  // namespace journeyman
