#pragma once

#include "workers/worker_pool.hpp"

namespace journeyman {

// Rank 0's view of the other ranks. They are dismissed when it is destroyed.
class Ranks : public WorkerPool {
public:
    // Waits for each rank to say which cores it has.
    explicit Ranks(std::size_t count);
    ~Ranks() override;

    std::size_t size() const override { return cores_.size(); }
    Cores cores_of(std::size_t worker) const override { return cores_[worker]; }
    void hand(std::size_t worker, const Message& job) override;
    std::optional<Answer> wait(std::chrono::milliseconds patience) override;

private:
    std::vector<Cores> cores_;
};

// The life of every other rank. It passes each job to a process of its own, since a crash in the
// rank itself would end the whole MPI job.
void relay_jobs(const std::string& program);

}  // namespace journeyman
