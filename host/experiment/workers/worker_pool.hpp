#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "common/cancellation.hpp"
#include "workers/cores.hpp"
#include "workers/message.hpp"

namespace journeyman {

// Workers that each do one job at a time, and answer every job once.
class WorkerPool {
public:
    struct Answer {
        std::size_t worker = 0;
        Message message;
    };

    WorkerPool() = default;
    virtual ~WorkerPool() = default;
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    virtual std::size_t size() const = 0;
    virtual Cores cores_of(std::size_t worker) const = 0;
    // The worker must be free.
    virtual void hand(std::size_t worker, const Message& job) = 0;
    virtual std::optional<Answer> wait(std::chrono::milliseconds patience) = 0;

    // Ends `distribute`. A worker that meets the limit on CPU time cancels it too.
    CancellationToken cancellation;
};

// Thrown when the user has asked to stop.
struct Interrupted {};

// The workers that can each run so many threads at once without sharing a core. All for none.
std::vector<std::size_t> workers_for(const WorkerPool& pool, std::size_t threads);

// Hands out jobs 0 to count - 1 as workers come free, among the `workers_for` those `threads`, of
// whom there must be one. After a throw the workers are still busy, and can only be destroyed.
void distribute(WorkerPool& pool, std::size_t count,
                const std::function<Message(std::size_t job)>& write,
                const std::function<void(std::size_t job, Message answer)>& take,
                std::size_t threads = 0);

}  // namespace journeyman
