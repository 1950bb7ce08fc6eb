#include "apprentice/transfer/chain.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace apprentice::transfer {
namespace {

enum Stage : std::uint16_t { alone, opening, following };

// An action is repeated in a burst, until it has had this many trials or this share of the budget.
constexpr double usual_burst_trials = 128;
constexpr double usual_burst_share = 1.0 / 4000;
constexpr double repair_burst_trials = 16;
constexpr double usual_descent_share = 0.01;
constexpr double ancestor_period = 1.0 / 16;
constexpr double newcomer_depth = 0.6;

}  // namespace

MetropolisChain::MetropolisChain(jm::Search& search, Policy& policy, Population& population,
                                 double declared_scale)
    : search_(search),
      policy_(policy),
      population_(population),
      current_(search.inspect(current_slot)),
      best_(current_) {
    search_.copy(current_slot, best_slot);
    if (declared_scale > 0) {
        constraints_.set_unit(declared_scale, true, policy.controls());
        if (!current_.feasible()) {
            constraints_.begin_repair();
        }
    }
    policy_.begin(current_.cost, search.progress());
}

void MetropolisChain::search_until(double progress) {
    while (!search_.done()) {
        burst(policy_.choose(search_.progress(), policy_.warm() && !in_subproblem_));
        if (search_.progress() >= progress) {
            return;
        }
    }
}

bool MetropolisChain::reduce_until(double progress) {
    while (!search_.done() && search_.progress() < progress) {
        if (!constraints_.repairing()) {
            restore_feasibility();
            if (!reduce()) {
                return false;
            }
        } else {
            search_until(0);
        }
    }
    return true;
}

bool MetropolisChain::reduce() {
    if (!current_.feasible() || reductions_.empty() || constraints_.unit() == 0) {
        return false;
    }
    policy_.random().shuffle(reductions_);
    constraints_.begin_repair();
    price_ = constraints_.price();
    for (const std::uint32_t reduction : reductions_) {
        if (search_.done()) {
            break;
        }
        const jm::Outcome outcome =
            search_.apply(call_of({reduction}, current_slot, candidate_slot));
        const bool changed = !search_.equal(current_slot, candidate_slot);
        search_.judge(changed);
        if (changed) {
            search_.copy(current_slot, feasible_slot);
            can_return_ = constrained_ = true;
            accept_candidate(outcome);
            policy_.extractor().set(global_feature::reduced, 1);
            conclude({1, 0, 0, current_.feasible()});
            return true;
        }
    }
    constraints_.end_repair(policy_.controls());
    return false;
}

void MetropolisChain::restore_feasibility() {
    if (!current_.feasible() && can_return_) {
        search_.copy(feasible_slot, current_slot);
        resume("return_to_feasible");
    }
}

void MetropolisChain::resume(std::string_view event) {
    current_ = search_.inspect(current_slot);
    search_.jump(event, current_.cost);
    can_return_ = constrained_ && current_.feasible();
    if (can_return_) {
        search_.copy(current_slot, feasible_slot);
    }
    if (constraints_.repairing() && current_.feasible()) {
        constraints_.end_repair(policy_.controls());
    }
}

void MetropolisChain::restart() { adopt_descended(search_.construct(candidate_slot), "restart"); }

void MetropolisChain::recombine(std::uint32_t crossover, jm::Slot parent, jm::Slot mate) {
    jm::Call call = call_of({crossover}, parent, candidate_slot);
    call.mate = mate;
    call.stage = opening;
    adopt_descended(search_.apply(call), "offspring");
}

void MetropolisChain::adopt_descended(jm::Outcome outcome, std::string_view event) {
    if (!searches_.empty()) {
        reprice(outcome);
        follow({.heuristic = whole_descent, .depth = newcomer_depth}, outcome);
    }
    search_.judge(true);
    search_.swap(current_slot, candidate_slot);
    resume(event);
}

void MetropolisChain::keep_if_best() {
    if (rank_of(current_) < rank_of(best_) && !in_subproblem_) {
        // A cost scale measured on infeasible solutions would accept every move from here on.
        if (!best_.feasible() && current_.feasible()) {
            policy_.begin(current_.cost, search_.progress());
            repair_time_ = {};
            constrained_ = true;
        }
        best_ = current_;
        search_.copy(current_slot, best_slot);
    }
}

void MetropolisChain::reprice(jm::Outcome& outcome) const {
    if (price_ < jm::infinity) {
        outcome.cost = outcome.objective + price_ * outcome.violation;
    }
}

void MetropolisChain::burst(const Action& action) {
    const ForwardPass& controls = policy_.controls();
    const double factor = controls.factor(control::burst);
    const double began = search_.progress();
    const double quantum = decisions_ > 0 ? factor * usual_burst_share : 0;
    const double most_trials =
        constraints_.repairing() ? repair_burst_trials : factor * usual_burst_trials;
    const bool mutates = search_.heuristics()[action.opener.heuristic].kind == JM_MUTATION;
    const double temperature = constraints_.temperature(policy_.temperature(), controls) *
                               (action.follower ? controls.factor(control::relay_temperature)
                                : mutates       ? controls.factor(control::mutation_temperature)
                                                : 1);
    price_ = constraints_.price();
    reprice(current_);
    // Distances are costly, so only some bursts measure theirs.
    const bool measured = began >= next_measurement_;
    if (measured) {
        search_.copy(current_slot, origin_slot);
        next_measurement_ = began + quantum * controls.factor(control::measurement);
    }
    Population::Member* mate = action.mate ? &choose_mate(*action.mate) : nullptr;
    if (began >= next_ancestor_ && !in_subproblem_ && mate == nullptr) {
        search_.copy(current_slot, ancestor_slot);
        next_ancestor_ = began + ancestor_period;
    }
    const bool seeks_feasibility = constraints_.repairing() || !best_.feasible();
    TrialStatistics statistics;
    double feasible_trials = 0;
    do {
        trial(action, mate, temperature, statistics);
        feasible_trials += current_.feasible() ? 1 : 0;
    } while (!search_.done() && statistics.trials < most_trials &&
             search_.progress() - began < quantum && !(seeks_feasibility && current_.feasible()));
    statistics.time = static_cast<float>(search_.progress() - began);
    if (measured) {
        statistics.measured = statistics.time;
        if (statistics.rejections < statistics.trials) {
            statistics.displacement = policy_.extractor().displacement(distance_moved());
        }
    }
    policy_.learn(action, statistics, current_.cost, search_.progress());
    if (constexpr std::uint64_t noted_every = 8; decisions_++ % noted_every == 0) {
        search_.note("temperature", policy_.temperature());
    }
    conclude({statistics.trials, feasible_trials, statistics.time, current_.feasible()});
}

// Without other members, crossovers can still show their worth on the chain's own past.
Population::Member& MetropolisChain::choose_mate(Mate mate) {
    if (population_.size() > 0) {
        return population_.choose(mate, current_slot);
    }
    const jm::Slot slot = mate == Mate::best ? best_slot : ancestor_slot;
    return lone_mate_ = {slot, search_.inspect(slot)};
}

void MetropolisChain::conclude(const ConstraintHandler::Burst& burst) {
    keep_if_best();
    if (constraints_.unit() == 0 && policy_.warm() && best_.feasible()) {
        constraints_.set_unit(policy_.extractor().cost_scale(), false, policy_.controls());
    }
    if (!constrained_ && burst.feasible_trials < burst.trials && best_.feasible() &&
        !in_subproblem_) {
        search_.copy(best_slot, feasible_slot);
        constrained_ = can_return_ = true;
    }
    if (!constrained_ && current_.feasible()) {
        return;
    }
    policy_.extractor().set(global_feature::constrained, 1);
    if (constraints_.unit() > 0 && constraints_.observe(burst, policy_.controls())) {
        restore_feasibility();
    } else if (current_.feasible()) {
        search_.copy(current_slot, feasible_slot);
        can_return_ = true;
        if (constraints_.repairing()) {
            constraints_.end_repair(policy_.controls());
        }
    }
}

double MetropolisChain::distance_moved() {
    if (distance_) {
        return distance_(origin_slot, current_slot);
    }
    return search_.equal(origin_slot, current_slot) ? 0 : 1;
}

void MetropolisChain::trial(const Action& action, Population::Member* mate, double temperature,
                            TrialStatistics& statistics) {
    const double threshold = policy_.threshold(current_.cost, temperature);
    const auto [kind, uses] = search_.heuristics()[action.opener.heuristic];
    // The warm-up uses no cutoff, since it needs the size of each rise.
    const bool cuts = !action.follower && action.calls == 1 && mate == nullptr && policy_.warm() &&
                      (uses & JM_USES_CUTOFF) != 0;
    // A local search is never worse, so its input needs no copy.
    const bool in_place = cuts || kind == JM_LOCAL_SEARCH;
    jm::Call call = call_of(action.opener, current_slot, in_place ? current_slot : candidate_slot);
    call.mate = mate != nullptr ? mate->slot : current_slot;
    call.flags = statistics.trials > 0 ? JM_CALL_REPEAT : 0;
    call.stage = action.follower || action.calls > 1 ? opening : alone;
    call.cutoff = cuts ? threshold : jm::infinity;
    const double began = search_.progress();
    jm::Outcome outcome = search_.apply(call);
    for (int made = 1; made < action.calls && !search_.done(); ++made) {
        call.source = call.target;
        outcome = search_.apply(call);
    }
    const double damage = outcome.cost - current_.cost;
    if (!action.follower) {
        if (damage < 0) {
            repair_time_.note(-damage, search_.progress() - began);
        }
    } else if (repair_time_.affordable(damage)) {
        follow(*action.follower, outcome);
        repair_time_.note(damage, search_.progress() - began);
    }
    const bool accepted = outcome.abandoned == 0 && (in_place || outcome.cost <= threshold);
    if (mate == &lone_mate_) {
        // A mere return to the past is no gain of the crossover's.
        if (accepted && rank_of(outcome) >= rank_of(best_) &&
            population_.resembles_mate(candidate_slot, outcome, current_slot, *mate)) {
            search_.judge(false);
            policy_.extractor().observe(current_.cost, current_.cost, false, statistics);
            return;
        }
    } else if (mate != nullptr && (accepted || rank_of(outcome) < rank_of(mate->outcome)) &&
               population_.resembles_mate(candidate_slot, outcome, current_slot, *mate)) {
        judge_against_mate(outcome, *mate, statistics);
        return;
    }
    search_.judge(accepted);
    policy_.extractor().observe(current_.cost, outcome.abandoned != 0 ? jm::infinity : outcome.cost,
                                accepted, statistics, outcome.feasible() || !best_.feasible());
    if (accepted && in_place) {
        // The call has overwritten the solution, and a copy before each would undo the saving.
        current_ = outcome;
    } else if (accepted) {
        accept_candidate(outcome);
    }
}

void MetropolisChain::accept_candidate(const jm::Outcome& outcome) {
    if (rank_of(outcome) > rank_of(current_)) {
        keep_if_best();
    }
    current_ = outcome;
    search_.swap(current_slot, candidate_slot);
}

void MetropolisChain::judge_against_mate(const jm::Outcome& child, Population::Member& mate,
                                         TrialStatistics& statistics) {
    const bool better = rank_of(child) < rank_of(mate.outcome);
    search_.judge(better);
    policy_.extractor().observe(
        mate.outcome.objective,
        better ? child.objective : std::max(child.cost, mate.outcome.objective), better, statistics,
        child.feasible());
    if (better) {
        search_.swap(mate.slot, candidate_slot);
        mate.outcome = child;
    }
}

// Descends until no local search improves, or the cost is back at that of the current solution.
// Those that have failed since the last improvement are moved to the end.
void MetropolisChain::follow(const HeuristicCall& follower, jm::Outcome& outcome) {
    const bool whole = follower.heuristic == whole_descent;
    const bool descends = whole || search_.heuristics()[follower.heuristic].kind == JM_LOCAL_SEARCH;
    jm::Call call = call_of(follower, candidate_slot, candidate_slot);
    call.stage = following;
    const std::span<std::uint32_t> all = whole ? searches_ : std::span(&call.heuristic, 1);
    const double deadline =
        search_.progress() + usual_descent_share * policy_.controls().factor(control::descent);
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

jm::Call MetropolisChain::call_of(const HeuristicCall& heuristic_call, jm::Slot source,
                                  jm::Slot target) const {
    jm::Call call(heuristic_call.heuristic, source, target);
    call.intensity = heuristic_call.intensity;
    call.depth = heuristic_call.depth;
    call.violation_price = price_;
    return call;
}

}  // namespace apprentice::transfer
