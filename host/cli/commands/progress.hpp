#pragma once

#include <functional>
#include <memory>

#include "output/outcomes.hpp"
#include "search/stopwatch.hpp"

namespace indicators {
class ProgressBar;
}

namespace journeyman {

// A bar on standard error, if that is a terminal. Otherwise it may log a line every ten seconds.
class ProgressBar {
public:
    enum class Logged { no, yes };

    explicit ProgressBar(Logged logged = Logged::no);
    ~ProgressBar();

    // A progress callback that draws the bar, or null where there is none.
    template <class Status>
    std::function<void(const Status&)> showing() {
        if (!bar_ && logged_ == Logged::no) {
            return nullptr;
        }
        return [this](const Status& status) { draw(progress_of(status)); };
    }

    // Once the callback is no longer called.
    void erase();

private:
    void draw(const Progress& state);

    std::unique_ptr<indicators::ProgressBar> bar_;
    Logged logged_;
    Stopwatch stopwatch_{ClockKind::wall};
    double last_line_ = 0;
};

}  // namespace journeyman
