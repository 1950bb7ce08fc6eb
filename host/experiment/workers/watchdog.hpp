#pragma once

#include <functional>
#include <string>
#include <thread>

namespace journeyman {

// While it lives, ends the process with a complaint if `pulse` gives one value for `patience`
// seconds. A hung thread cannot be stopped in any milder way.
class Watchdog {
public:
    // `pulse` is called on another thread, and may be null.
    Watchdog(double patience, const std::string& complaint, std::function<double()> pulse = {});

private:
    std::jthread thread_;
};

}  // namespace journeyman
