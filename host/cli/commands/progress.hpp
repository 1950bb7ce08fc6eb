#pragma once

#include <functional>
#include <memory>
#include <string>

namespace indicators {
class ProgressBar;
}

namespace journeyman {

// A bar on standard error, if that is a terminal.
class ProgressBar {
public:
    struct State {
        double share_done = 0;
        std::string text;
    };

    ProgressBar();
    ~ProgressBar();

    // A progress callback that draws the bar, or null where there is none.
    template <class Status>
    std::function<void(const Status&)> showing(State (*describe)(const Status&)) {
        if (!bar_) {
            return nullptr;
        }
        return [this, describe](const Status& status) { draw(describe(status)); };
    }

    // Once the callback is no longer called.
    void erase();

private:
    void draw(const State& state);

    std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace journeyman
