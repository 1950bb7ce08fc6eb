#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace journeyman {

// Calls `tick` after each interval, on a thread that ends as soon as the result is destroyed.
template <class Tick>
std::jthread repeat_every(std::chrono::duration<double> interval, Tick tick) {
    return std::jthread([interval, tick = std::move(tick)](const std::stop_token& stop) mutable {
        std::mutex mutex;
        std::condition_variable_any never;
        std::unique_lock lock(mutex);
        while (!never.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
            tick();
        }
    });
}

}  // namespace journeyman
