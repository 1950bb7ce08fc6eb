#include "apprentice/transfer/searcher.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "apprentice/transfer/model.hpp"
#include "apprentice/transfer/policy.hpp"
#include "apprentice/transfer/repair_time.hpp"

namespace apprentice::transfer {
namespace {

enum : jm::Slot { current_slot, candidate_slot, origin_slot, best_slot, slot_count };
enum Stage : std::uint16_t { alone, opening, following };

// An action is repeated in a burst, until it has had this many trials or this share of the budget.
constexpr double usual_burst_trials = 128;
constexpr double usual_burst_share = 1.0 / 4000;
constexpr double longest_descent = 0.01;

class SearchLoop {
public:
    SearchLoop(jm::Search& search, const Weights& weights)
        : search_(search),
          distance_(search),
          policy_(weights, search.brief(), search.seed()),
          burst_factor_(std::exp2(
              std::clamp(weights.readout.hyperparameters[hyperparameter::burst], -3.0F, 3.0F))),
          return_to_best_(weights.readout.hyperparameters[hyperparameter::return_to_best]) {
        search.reserve(slot_count);
        current_ = search.construct(current_slot);
        policy_.begin(current_.cost, search.progress());
    }

    void run() {
        search_until(return_to_best_);
        if (best_ < current_.cost && !search_.done()) {
            search_.swap(best_slot, current_slot);
            current_ = search_.inspect(current_slot);
            search_.jump("return_to_best", current_.cost);
        }
        search_until(jm::infinity);
        search_.note("decisions", static_cast<double>(decisions_));
        search_.note("yardstick", policy_.extractor().cost_scale());
    }

private:
    void search_until(double progress) {
        while (!search_.done() && search_.progress() < progress) {
            const bool was_feasible = current_.feasible();
            burst(policy_.choose(search_.progress()));
            if (constexpr std::uint64_t noted_every = 8; decisions_++ % noted_every == 0) {
                search_.note("temperature", policy_.temperature());
            }
            // A cost scale measured on infeasible solutions would accept every move from here on.
            if (!was_feasible && current_.feasible()) {
                policy_.begin(current_.cost, search_.progress());
                repair_time_ = {};
            }
            keep_if_best();
        }
    }

    void keep_if_best() {
        if (current_.cost < best_) {
            best_ = current_.cost;
            search_.copy(current_slot, best_slot);
        }
    }

    void burst(const Action& action) {
        const double began = search_.elapsed();
        const double quantum =
            decisions_ > 0 ? burst_factor_ * usual_burst_share * search_.budget() : 0;
        // Distances are costly, so they are measured at most once in a burst's share of the budget.
        const bool measured = began >= next_measurement_;
        if (measured) {
            search_.copy(current_slot, origin_slot);
            next_measurement_ = began + quantum;
        }
        TrialStatistics statistics;
        const bool feasible = current_.feasible();
        do {
            trial(action, statistics);
        } while (!search_.done() && statistics.trials < burst_factor_ * usual_burst_trials &&
                 search_.elapsed() - began < quantum && current_.feasible() == feasible);
        statistics.time = static_cast<float>(search_.elapsed() - began);
        if (measured) {
            statistics.measured = statistics.time;
            if (statistics.rejections < statistics.trials) {
                statistics.displacement = policy_.extractor().displacement(distance_moved());
            }
        }
        policy_.learn(action, statistics, current_.cost, search_.progress());
    }

    double distance_moved() {
        if (distance_) {
            return distance_(origin_slot, current_slot);
        }
        return search_.equal(origin_slot, current_slot) ? 0 : 1;
    }

    void trial(const Action& action, TrialStatistics& statistics) {
        const double threshold = policy_.threshold(current_.cost);
        // The warm-up uses no cutoff, since it needs the size of each rise.
        const bool in_place =
            !action.follower && policy_.extractor().cost_scale() > 0 &&
            (search_.heuristics()[action.opener.heuristic].uses & JM_USES_CUTOFF) != 0;
        jm::Call call =
            call_of(action.opener, current_slot, in_place ? current_slot : candidate_slot);
        call.flags = statistics.trials > 0 ? JM_CALL_REPEAT : 0;
        call.stage = action.follower ? opening : alone;
        call.cutoff = in_place ? threshold : jm::infinity;
        const double began = search_.progress();
        jm::Outcome outcome = search_.apply(call);
        const double damage = outcome.cost - current_.cost;
        if (!action.follower) {
            if (damage < 0) {
                repair_time_.note(-damage, search_.progress() - began);
            }
        } else if (repair_time_.affordable(damage)) {
            follow(*action.follower, outcome);
            repair_time_.note(damage, search_.progress() - began);
        }
        const bool accepted = outcome.abandoned == 0 && outcome.cost <= threshold;
        search_.judge(accepted);
        policy_.extractor().observe(current_.cost,
                                    outcome.abandoned != 0 ? jm::infinity : outcome.cost, accepted,
                                    statistics);
        if (accepted) {
            // A call in place has overwritten the solution, and a copy before each would undo the
            // saving.
            if (!in_place && outcome.cost > current_.cost) {
                keep_if_best();
            }
            current_ = outcome;
            if (!in_place) {
                search_.swap(current_slot, candidate_slot);
            }
        }
    }

    // Descends until no local search improves, or the cost is back at that of the current solution.
    // Those that have failed since the last improvement are moved to the end.
    void follow(const HeuristicCall& follower, jm::Outcome& outcome) {
        const bool whole = follower.heuristic == whole_descent;
        const bool descends =
            whole || search_.heuristics()[follower.heuristic].kind == JM_LOCAL_SEARCH;
        jm::Call call = call_of(follower, candidate_slot, candidate_slot);
        call.stage = following;
        const std::span<std::uint32_t> all = whole ? searches_ : std::span(&call.heuristic, 1);
        const double deadline = search_.progress() + longest_descent;
        const double tolerance = FeatureExtractor::tolerance(current_.cost);
        for (std::size_t untried = all.size(); untried > 0 && !search_.done();) {
            std::uint32_t& drawn = all[untried > 1 ? policy_.random().below(untried) : 0];
            const double before = outcome.cost;
            call.heuristic = drawn;
            outcome = search_.apply(call);
            if (!descends || search_.progress() > deadline ||
                std::abs(outcome.cost - current_.cost) <= tolerance) {
                return;
            }
            if (outcome.cost < before - tolerance) {
                untried = all.size();
            } else {
                std::swap(drawn, all[--untried]);
            }
        }
    }

    static jm::Call call_of(const HeuristicCall& heuristic_call, jm::Slot source, jm::Slot target) {
        jm::Call call(heuristic_call.heuristic, source, target);
        call.intensity = heuristic_call.intensity;
        call.depth = heuristic_call.depth;
        return call;
    }

    jm::Search& search_;
    jm::Distance distance_;
    Policy policy_;
    std::vector<std::uint32_t> searches_ = policy_.action_space().local_searches();
    RepairTimeModel repair_time_;
    double burst_factor_;
    double return_to_best_;
    jm::Outcome current_;
    double best_ = jm::infinity;
    double next_measurement_ = 0;
    std::uint64_t decisions_ = 0;
};

Weights weights_for(const jm::SolverRequest& request) {
    if (request.settings.boolean("untrained")) {
        return untrained_weights();
    }
    if (!request.model) {
        throw jm::BadInput("the apprentice's shipped model is missing; pass --model FILE");
    }
    return load_model(*request.model).weights;
}

}  // namespace

Searcher::Searcher(const jm::SolverRequest& request) : weights_(weights_for(request)) {
    const ActionSpace refuses_an_empty_action_space(request.brief);
}

void Searcher::run(jm::Search& search) const { SearchLoop(search, weights_).run(); }

}  // namespace apprentice::transfer
