#pragma once

#include <cstdint>
#include <utility>

#include "journeyman/domain_types.hpp"

namespace hyflex {

// Counts a heuristic's work, in units of a few nanoseconds, and uses the count to pace deadline
// polls.
class WorkCounter {
public:
    explicit WorkCounter(jm::Host host) : host_(host) {}

    void add(std::uint64_t units) { work_ += units; }
    std::uint64_t take() {
        next_poll_ = poll_interval;
        expired_ = false;
        return std::exchange(work_, 0);
    }

    // Once true, it stays so until the work is taken.
    bool expired() {
        if (!expired_ && work_ >= next_poll_) {
            next_poll_ = work_ + poll_interval;
            expired_ = host_.expired();
        }
        return expired_;
    }

private:
    static constexpr std::uint64_t poll_interval = 1 << 14;

    jm::Host host_;
    std::uint64_t work_ = 0;
    std::uint64_t next_poll_ = poll_interval;
    bool expired_ = false;
};

}  // namespace hyflex
