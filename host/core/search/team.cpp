#include "search/team.hpp"

#include <algorithm>

namespace journeyman {

bool Team::wait_for_all(std::unique_lock<std::mutex>& lock) {
    if (disbanded_) {
        return false;
    }
    const std::uint64_t round = round_;
    if (++waiting_ == count()) {
        waiting_ = 0;
        ++round_;
        changed_.notify_all();
    }
    changed_.wait(lock, [&] { return round_ != round || disbanded_; });
    return round_ != round;
}

Team::Result Team::all_gather(std::uint32_t member, Purpose purpose, const void* offer,
                              const std::function<void(const std::vector<const void*>&)>& read) {
    std::unique_lock lock(mutex_);
    offers_[member] = offer;
    purposes_[member] = purpose;
    if (!wait_for_all(lock) || disbanded_) {
        return Result::disbanded;
    }
    // A thread that backs out takes its offer with it, so nobody may read after that.
    if (std::ranges::count(purposes_, purpose) != count()) {
        disband();
        return Result::mismatched;
    }
    try {
        read(offers_);
    } catch (...) {
        disband();
        throw;
    }
    return wait_for_all(lock) ? Result::held : Result::disbanded;
}

void Team::leave() {
    const std::scoped_lock lock(mutex_);
    disband();
}

void Team::disband() {
    disbanded_ = true;
    changed_.notify_all();
}

}  // namespace journeyman
