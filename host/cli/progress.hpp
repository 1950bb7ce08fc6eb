#pragma once

#include <functional>
#include <string>
#include <thread>

namespace journeyman {

// While it lives, redraws a bar on standard error if that is a terminal, and then erases it.
class ProgressBar {
public:
    struct State {
        double share_done = 0;
        std::string text;
    };

    // `poll` is called on another thread.
    explicit ProgressBar(std::function<State()> poll);
    ~ProgressBar();

private:
    std::jthread painter_;
};

}  // namespace journeyman
