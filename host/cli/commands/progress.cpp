#include "commands/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace journeyman {
namespace {

constexpr double seconds_between_lines = 10;
constexpr std::size_t bar_width = 20;
constexpr std::size_t bar_and_percentage = bar_width + 9;

// A line that wraps cannot be redrawn.
std::size_t room_for_text() {
    winsize size{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return std::max<std::size_t>(known ? size.ws_col : 80, bar_and_percentage) - bar_and_percentage;
}

}  // namespace

ProgressBar::ProgressBar(Logged logged) : logged_(logged) {
    namespace option = indicators::option;
    if (isatty(STDERR_FILENO) != 0) {
        bar_ = std::make_unique<indicators::ProgressBar>(
            option::BarWidth{bar_width}, option::ShowPercentage{true}, option::Stream{std::cerr});
    }
}

ProgressBar::~ProgressBar() { erase(); }

void ProgressBar::draw(const Progress& state) {
    if (!bar_) {
        if (stopwatch_.read() >= last_line_ + seconds_between_lines) {
            last_line_ = stopwatch_.read();
            std::cerr << fmt::format("{:.0f} s, {:.0f}%: {}\n", last_line_, 100 * state.share_done,
                                     state.text);
        }
        return;
    }
    bar_->set_option(indicators::option::PostfixText{state.text.substr(0, room_for_text())});
    // At 100 the library would end the line.
    bar_->set_progress(static_cast<std::size_t>(std::clamp(state.share_done, 0.0, 0.99) * 100));
}

void ProgressBar::erase() {
    if (bar_) {
        bar_.reset();
        std::cerr << "\r\033[K" << std::flush;
    }
}

}  // namespace journeyman
