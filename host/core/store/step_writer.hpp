#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "search/step.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

// Writes a run's steps on a thread of its own, which has the database until `finish`. After a
// failure it drops the rest, so that a full disk does not cost the search its result.
class StepWriter : public StepSink {
public:
    StepWriter(Database& database, std::int64_t run);

    // Waits only when the writer is a whole default cap behind.
    void accept(StepBatch batch) override;
    // Waits until all is written, and throws the failure if there was one.
    void finish();

private:
    void work(const std::stop_token& stop);
    void write(const std::vector<StepBatch>& batches);

    Database& database_;
    std::int64_t run_;
    Statement insert_block_;
    Statement insert_step_;
    Statement insert_event_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<StepBatch> queue_;
    std::exception_ptr failure_;
    std::jthread thread_;
};

}  // namespace journeyman
