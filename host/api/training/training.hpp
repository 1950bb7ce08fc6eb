#pragma once

#include <atomic>
#include <ctime>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "search/stopwatch.hpp"
#include "training/practice.hpp"

namespace journeyman {

struct TrainingRequest {
    const Plugin* learner = nullptr;
    Settings settings;
    std::uint64_t seed = 1;
    double seconds = jm::infinity;
    ClockKind clock = ClockKind::wall;
    std::uint32_t threads = 1;
    std::optional<InputFile> from;
    std::optional<InputFile> shipped;
    std::optional<InputFile> checkpoint;
    std::string model_path;
    std::string checkpoint_path;
    std::function<void(std::string_view)> warn;
    CancellationToken cancellation;
};

struct TrainingResult {
    std::string json = "{}";  // An object.
    std::string text;
    bool saved = false;  // False only after an interrupt.
    double seconds = 0;
};

struct TrainingStatus {
    std::string activity;
    double share_done = 0;
    std::map<std::string, double> metrics;
};

// The host's side of a jm_training.
class Training {
public:
    Training(TrainingRequest request, Records& records, Practice& practice);

    TrainingResult run();
    // Any thread may ask.
    TrainingStatus status() const;
    // The seconds into the training at which the learner last asked whether to stop.
    double last_asked() const { return last_asked_; }
    // The most seconds of wall time that the learner has let pass between asking whether to stop.
    double longest_pause() const { return longest_pause_; }

private:
    friend struct TrainingFunctions;

    double elapsed();

    TrainingRequest request_;
    Records& records_;
    Practice& practice_;
    Stopwatch stopwatch_{ClockKind::wall};
    std::clock_t first_tick_ = 0;
    std::atomic<double> last_asked_{0};
    double last_asked_on_the_wall_ = 0;
    std::atomic<double> longest_pause_{0};
    std::exception_ptr failure_;
    TrainingResult result_;
    mutable std::mutex status_mutex_;
    TrainingStatus status_;
};

}  // namespace journeyman
