#include "workers/worker_pool.hpp"

#include <utility>

namespace journeyman {

std::vector<std::size_t> workers_for(const WorkerPool& pool, std::size_t threads) {
    std::vector<Cores> cores;
    cores.reserve(pool.size());
    for (std::size_t worker = 0; worker < pool.size(); ++worker) {
        cores.push_back(pool.cores_of(worker));
    }
    return with_own_cores(cores, threads);
}

void distribute(WorkerPool& pool, std::size_t count,
                const std::function<Message(std::size_t job)>& write,
                const std::function<void(std::size_t job, Message answer)>& take,
                std::size_t threads) {
    std::vector<std::size_t> job_of(pool.size());
    std::size_t next = 0;
    const auto employ = [&](std::size_t worker) {
        if (next < count) {
            job_of[worker] = next;
            pool.hand(worker, write(next++));
        }
    };
    for (const std::size_t worker : workers_for(pool, threads)) {
        employ(worker);
    }
    for (std::size_t done = 0; done < count;) {
        std::optional<WorkerPool::Answer> answer = pool.wait(std::chrono::milliseconds(50));
        if (answer && answer->message.head.contains("interrupted")) {
            pool.cancellation.cancel();
        } else if (answer) {
            // The worker goes on while its answer is being stored.
            const std::size_t job = job_of[answer->worker];
            employ(answer->worker);
            take(job, std::move(answer->message));
            ++done;
        }
        if (pool.cancellation.cancelled()) {
            throw Interrupted{};
        }
    }
}

}  // namespace journeyman
