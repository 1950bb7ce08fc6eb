#include "loader/hang_guard.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <map>

#include "common/errors.hpp"
#include "common/timer.hpp"

namespace journeyman {
namespace {

constexpr std::chrono::duration<double> hang_check_interval{0.1};

std::mutex calls_mutex;
std::map<std::uint64_t, std::string> calls_under_way;  // In the order in which they began.
std::uint64_t next_call = 1;
std::uint64_t abandoned_call = 0;

}  // namespace

PluginCall::PluginCall(std::string plugins) {
    const std::scoped_lock lock(calls_mutex);
    number_ = next_call++;
    calls_under_way.emplace(number_, std::move(plugins));
}

PluginCall::~PluginCall() {
    std::unique_lock lock(calls_mutex);
    calls_under_way.erase(number_);
    if (number_ == abandoned_call) {
        lock.unlock();
        while (true) {
            pause();
        }
    }
}

HangGuard::HangGuard(CancellationToken interrupt, double patience)
    : interrupt_(std::move(interrupt)) {
    watch(patience);
    timer_ = repeat_every(hang_check_interval, [this] { check(); });
}

void HangGuard::watch(Patience patience, std::function<void()> rescue) {
    const std::scoped_lock lock(mutex_, calls_mutex);
    patience_ = std::move(patience);
    rescue_ = std::move(rescue);
    first_watched_ = next_call;
}

void HangGuard::watch(double patience, std::function<void()> rescue) {
    watch([patience] { return patience; }, std::move(rescue));
}

// The outermost call is timed, and the innermost is named.
void HangGuard::check() {
    if (!interrupt_.cancelled()) {
        return;
    }
    const std::scoped_lock lock(mutex_, calls_mutex);
    const auto outermost = calls_under_way.lower_bound(first_watched_);
    if (outermost == calls_under_way.end()) {
        return;
    }
    waited_ = outermost->first == suspect_ ? waited_ + hang_check_interval.count() : 0;
    suspect_ = outermost->first;
    if (waited_ < patience_()) {
        return;
    }
    std::fputs(fmt::format("\njourneyman: interrupted, and the {} did not stop within {:.0f} s\n",
                           calls_under_way.rbegin()->second, waited_)
                   .c_str(),
               stderr);
    if (!rescue_ || suspect_ != first_watched_) {
        _exit(exit_status::interrupted);
    }
    abandoned_call = suspect_;
    first_watched_ = next_call;
    std::thread(std::exchange(rescue_, nullptr)).detach();
}

}  // namespace journeyman
