#include "strategy/iterated_local_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "strategy/heuristic_pool.hpp"
#include "strategy/nominal_time.hpp"
#include "strategy/roulette.hpp"

namespace strategy {
namespace {

enum : jm::Slot { base_slot, trial_slot };

}  // namespace

HeuristicGroups::HeuristicGroups(const jm::Brief& brief) {
    const HeuristicPool pool(brief, false);
    for (int choice = 0; choice < pool.size(); ++choice) {
        const std::uint32_t heuristic = pool[choice].heuristic;
        const std::uint32_t kind = brief.heuristics()[heuristic].kind;
        const bool descends = kind == JM_LOCAL_SEARCH || kind == JM_EXPLORATION;
        (descends ? local_searches : kind == JM_MUTATION ? mutations : ruins).push_back(heuristic);
    }
}

int FairShares::draw(const jm::Search& search, jm::Random& random) {
    const bool all_tried = std::ranges::count(records_, 0, &Record::uses) == 0;
    const double milliseconds = 1000 * nominal_rate(search);
    std::ranges::transform(records_, weights_.begin(), [&](const Record& record) {
        if (!all_tried) {
            return record.uses == 0 ? 1.0 : 0.0;
        }
        return (1 + record.accepted) / (record.duration * milliseconds + record.uses);
    });
    return roulette(weights_, random);
}

void FairShares::credit(int option, bool accepted, double duration) {
    Record& record = records_[option];
    ++record.uses;
    record.accepted += accepted ? 1 : 0;
    record.duration += duration;
}

IteratedLocalSearch::IteratedLocalSearch(jm::Search& search, jm::Random& random, double temperature)
    : search_(search), random_(random), temperature_(temperature) {
    begin_run();
}

void IteratedLocalSearch::begin_run() {
    candidate_ = current_ = search_.construct(base_slot);
    run_best_ = current_.cost;
    mean_improvement_ = {};
    began_ = search_.elapsed();
}

void IteratedLocalSearch::restart() {
    begin_run();
    search_.jump("restart", current_.cost);
}

void IteratedLocalSearch::construct_candidate() {
    candidate_ = search_.construct(trial_slot);
    constructed_ = true;
    search_.jump("fresh_candidate", candidate_.cost);
}

bool IteratedLocalSearch::apply(std::uint32_t heuristic, double strength, Stage stage) {
    if (search_.done()) {
        return false;
    }
    jm::Call call(heuristic, called_ || constructed_ ? trial_slot : base_slot, trial_slot);
    call.intensity = call.depth = strength;
    call.stage = stage;
    called_ = true;
    const double before = candidate_.cost;
    candidate_ = search_.apply(call);
    return candidate_.cost < before;
}

IteratedLocalSearch::Decision IteratedLocalSearch::conclude() {
    const bool accepted = (called_ || constructed_) && acceptable();
    // A constructed candidate's descent is recorded as accepted. If the candidate is rejected, a
    // jump back follows.
    if (called_) {
        search_.judge(accepted || constructed_);
    }
    if (accepted) {
        search_.swap(base_slot, trial_slot);
        current_ = candidate_;
    } else if (constructed_) {
        search_.jump("return_to_current", current_.cost);
    }
    candidate_ = current_;
    called_ = constructed_ = false;
    const bool run_best = current_.cost < run_best_;
    run_best_ = std::min(run_best_, current_.cost);
    const double now = search_.elapsed();
    return {accepted, run_best, now - std::exchange(began_, now)};
}

bool IteratedLocalSearch::acceptable() {
    const double rise = candidate_.cost - current_.cost;
    if (rise < 0) {
        // An infeasible solution's penalty would make the mean so large that every move is
        // accepted.
        if (current_.feasible()) {
            mean_improvement_.observe({candidate_.cost, current_.cost, run_best_, 0});
        }
        return true;
    }
    const double temperature = temperature_ * mean_improvement_.value();
    if (rise == 0) {
        return (mean_improvement_.value() > 0 || !current_.feasible()) &&
               !search_.equal(base_slot, trial_slot);
    }
    return temperature > 0 && random_.chance(std::exp(-rise / temperature));
}

jm_parameter temperature_parameter() {
    return jm::parameter::real("temperature", "0.5", 0, 1e6,
                               "The temperature of acceptance, in mean improvements");
}

}  // namespace strategy
