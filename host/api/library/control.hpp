#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <thread>

#include "common/cancellation.hpp"
#include "common/timer.hpp"

namespace journeyman {

using Warn = std::function<void(const std::string&)>;

// How a caller follows and stops a long call. The callbacks may be null.
template <class Status>
struct Control {
    // Calls `progress` with `status()` until the result is destroyed.
    template <class Read>
    std::jthread report_progress(Read status) const {
        if (!progress) {
            return {};
        }
        return repeat_every(std::chrono::milliseconds(100),
                            [report = progress, status] { report(status()); });
    }

    CancellationToken cancellation{};
    // Called ten times a second on a thread of its own. It must not throw.
    std::function<void(const Status&)> progress{};
    // Called as each warning arises.
    Warn warn{};
};

}  // namespace journeyman
