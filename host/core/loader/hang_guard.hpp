// A plugin that does not return would keep an interrupt from ending the program.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "common/cancellation.hpp"

namespace journeyman {

// While it lives, a HangGuard knows that plugins, such as "domain 'tsp'", have control. It takes a
// lock, and so is not for a search's single steps.
class PluginCall {
public:
    explicit PluginCall(std::string plugins);
    ~PluginCall();
    PluginCall(const PluginCall&) = delete;
    PluginCall& operator=(const PluginCall&) = delete;

private:
    std::uint64_t number_;
};

// After an interrupt, names the plugin of a call that lasts too long, and ends the process.
class HangGuard {
public:
    using Patience = std::function<double()>;  // In seconds. It is called on another thread.

    HangGuard(CancellationToken interrupt, double patience);

    // Watches only the calls that begin from now on. If the first of them hangs, it is kept from
    // ever returning, and `rescue` runs on a thread of its own. That must end the process.
    void watch(Patience patience, std::function<void()> rescue = {});
    void watch(double patience, std::function<void()> rescue = {});

private:
    void check();

    CancellationToken interrupt_;
    std::mutex mutex_;
    Patience patience_;
    std::function<void()> rescue_;
    std::uint64_t first_watched_ = 0;
    std::uint64_t suspect_ = 0;
    double waited_ = 0;
    std::jthread timer_;
};

}  // namespace journeyman
