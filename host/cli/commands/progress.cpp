#include "commands/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <indicators/progress_bar.hpp>
#include <iostream>

namespace journeyman {
namespace {

constexpr std::size_t bar_width = 20;
constexpr std::size_t bar_and_percentage = bar_width + 9;

// A line that wraps cannot be redrawn.
std::size_t room_for_text() {
    winsize size{};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return std::max<std::size_t>(known ? size.ws_col : 80, bar_and_percentage) - bar_and_percentage;
}

}  // namespace

ProgressBar::ProgressBar() {
    namespace option = indicators::option;
    if (isatty(STDERR_FILENO) != 0) {
        bar_ = std::make_unique<indicators::ProgressBar>(
            option::BarWidth{bar_width}, option::ShowPercentage{true}, option::Stream{std::cerr});
    }
}

ProgressBar::~ProgressBar() { erase(); }

void ProgressBar::draw(const Progress& state) {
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
