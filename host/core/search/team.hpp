#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

namespace journeyman {

// The all-gather among the threads of a run. It happens only if every thread calls it, so what is
// passed does not depend on timing.
class Team {
public:
    enum class Purpose { exchange, gather, pool_archives };
    enum class Result { held, disbanded, mismatched };

    explicit Team(std::uint32_t count) : offers_(count), purposes_(count) {}

    std::uint32_t count() const { return offers_.size(); }

    // Waits for all, lets each in turn `read` everyone's offers while the others are idle, and
    // waits until all have.
    Result all_gather(std::uint32_t member, Purpose purpose, const void* offer,
                      const std::function<void(const std::vector<const void*>&)>& read);

    // Ends every all-gather, those that others wait for included.
    void leave();

private:
    bool wait_for_all(std::unique_lock<std::mutex>& lock);
    void disband();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<const void*> offers_;
    std::vector<Purpose> purposes_;
    std::uint32_t waiting_ = 0;
    std::uint64_t round_ = 0;
    bool disbanded_ = false;
};

}  // namespace journeyman
