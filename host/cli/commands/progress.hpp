#pragma once

#include <functional>
#include <memory>

#include "output/outcomes.hpp"

namespace indicators {
class ProgressBar;
}

namespace journeyman {

// A bar on standard error, if that is a terminal.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar();

    // A progress callback that draws the bar, or null where there is none.
    template <class Status>
    std::function<void(const Status&)> showing() {
        if (!bar_) {
            return nullptr;
        }
        return [this](const Status& status) { draw(progress_of(status)); };
    }

    // Once the callback is no longer called.
    void erase();

private:
    void draw(const Progress& state);

    std::unique_ptr<indicators::ProgressBar> bar_;
};

}  // namespace journeyman
