#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "scheduling/jobs.hpp"

namespace journeyman {

// How far an experiment has come, and how long its runs will still take. Any thread may call it.
class TimeEstimate {
public:
    struct State {
        std::string activity;
        double share_done = 0;
        bool running = false;
        std::size_t done = 0;
        std::size_t failed = 0;
        std::size_t left = 0;
        std::optional<double> seconds_left;  // Unknown until a run of each kind has been timed.
    };

    // How many runs are made at a time.
    void set_workers(std::size_t count);
    // Work that is not a run, such as checking.
    void show(const std::string& activity, double share_done);
    // Forgets what was expected of the stage, which is about to be counted anew and run.
    void begin(std::size_t stage, const std::string& name);
    void expect(std::size_t stage, const RunEstimate& run);
    void done(std::size_t stage, const RunEstimate& run, double seconds, bool finished);
    // So many steps have been seen to take so long.
    void observe(double steps, double seconds);

    State state() const;

private:
    // Budgets in seconds, budgets in steps, and the count of runs that end by themselves.
    struct Load {
        void add(const RunEstimate& run, double sign);

        double runs = 0;
        double seconds = 0;
        double steps = 0;
        double open_runs = 0;
    };
    // Seconds for each unit, from what has been seen.
    struct Rate {
        double units = 0;
        double seconds = 0;
    };

    mutable std::mutex mutex_;
    double workers_ = 1;
    State state_;
    std::map<std::size_t, Load> left_;
    Rate per_step_;
    Rate per_open_run_;
    // The wall time of all workers for each second of search, which covers loading and contention.
    Rate stretch_;
    std::chrono::steady_clock::time_point last_;
};

}  // namespace journeyman
