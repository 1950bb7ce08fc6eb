#include "scheduling/time_estimate.hpp"

#include <algorithm>
#include <cmath>

namespace journeyman {

void TimeEstimate::Load::add(const RunEstimate& run, double sign) {
    runs += sign;
    if (run.steps != 0) {
        steps += sign * run.steps;
    } else if (std::isfinite(run.seconds)) {
        seconds += sign * run.seconds;
    } else {
        open_runs += sign;
    }
}

void TimeEstimate::set_workers(std::size_t count) {
    const std::scoped_lock lock(mutex_);
    workers_ = static_cast<double>(count);
}

void TimeEstimate::show(const std::string& activity, double share_done) {
    const std::scoped_lock lock(mutex_);
    state_.activity = activity;
    state_.share_done = share_done;
    state_.running = false;
}

void TimeEstimate::begin(std::size_t stage, const std::string& name) {
    const std::scoped_lock lock(mutex_);
    left_.erase(stage);
    state_.activity = name;
    state_.running = true;
    last_ = std::chrono::steady_clock::now();
}

void TimeEstimate::expect(std::size_t stage, const RunEstimate& run) {
    const std::scoped_lock lock(mutex_);
    left_[stage].add(run, 1);
}

void TimeEstimate::observe(double steps, double seconds) {
    const std::scoped_lock lock(mutex_);
    per_step_.units += steps;
    per_step_.seconds += seconds;
}

void TimeEstimate::done(std::size_t stage, const RunEstimate& run, double seconds, bool finished) {
    if (finished && run.steps != 0) {
        observe(run.steps, seconds);
    }
    const std::scoped_lock lock(mutex_);
    left_[stage].add(run, -1);
    ++state_.done;
    state_.failed += finished ? 0 : 1;
    if (finished && run.steps == 0 && !std::isfinite(run.seconds)) {
        per_open_run_.units += 1;
        per_open_run_.seconds += seconds;
    }
    const auto now = std::chrono::steady_clock::now();
    stretch_.units += seconds;
    stretch_.seconds += workers_ * std::chrono::duration<double>(now - last_).count();
    last_ = now;
}

TimeEstimate::State TimeEstimate::state() const {
    const std::scoped_lock lock(mutex_);
    State state = state_;
    double runs = 0;
    double work = 0;
    const auto priced = [](double units, const Rate& rate) {
        return units > 0 ? units * rate.seconds / rate.units : 0;  // NaN without a rate.
    };
    for (const auto& [stage, load] : left_) {
        runs += load.runs;
        work +=
            load.seconds + priced(load.steps, per_step_) + priced(load.open_runs, per_open_run_);
    }
    state.left = static_cast<std::size_t>(runs);
    if (std::isfinite(work)) {
        // Before each worker has ended a run, the time of those under way would inflate it.
        const bool settled = static_cast<double>(state.done) >= 2 * workers_ && stretch_.units > 0;
        state.seconds_left = std::max(work, 0.0) / std::clamp(runs, 1.0, workers_) *
                             (settled ? stretch_.seconds / stretch_.units : 1);
    }
    if (state.running) {
        const auto done = static_cast<double>(state.done);
        state.share_done = state.seconds_left && stretch_.units + work > 0
                               ? stretch_.units / (stretch_.units + work)
                               : done / std::max(done + runs, 1.0);
    }
    return state;
}

}  // namespace journeyman
