#include "anneal/metropolis.hpp"

#include <cmath>
#include <utility>

namespace anneal {
namespace {

constexpr double low_strength = 0.1;
constexpr double high_strength = 0.5;
constexpr strategy::CreditRule credit_rule{.period = 128,
                                           .counts_failures = true,
                                           .decay = 0.95,
                                           .untried_quality = 0,
                                           .squares_quality = false,
                                           .least_share = 0.03,
                                           .rescales_waits = true};

}  // namespace

MetropolisChain::MetropolisChain(jm::Search& search, double scale)
    : search_(search),
      scale_(scale),
      random_(search.seed()),
      operators_(credit_rule),
      local_searches_(search.brief().of_kind(JM_LOCAL_SEARCH)),
      reductions_(search.brief().of_kind(JM_REDUCTION)),
      current_(Fitness::of(search.inspect(current_slot))) {
    add_operators();
    keep_if_best(current_slot, current_);
}

void MetropolisChain::add_operators() {
    for (std::uint32_t heuristic = 0; heuristic < search_.heuristics().size(); ++heuristic) {
        const auto [kind, uses] = search_.heuristics()[heuristic];
        if (kind == JM_REDUCTION) {
            continue;
        }
        operators_.add({.heuristic = heuristic, .strength = low_strength});
        if (kind == JM_LOCAL_SEARCH) {
            continue;
        }
        if ((uses & (JM_USES_INTENSITY | JM_USES_DEPTH)) != 0) {
            operators_.add({.heuristic = heuristic, .strength = high_strength});
        }
        // A heuristic that ignores the cutoff seldom improves unless a local search follows it.
        if (!local_searches_.empty() && (uses & JM_USES_CUTOFF) == 0) {
            operators_.add({.heuristic = heuristic, .strength = low_strength, .descends = true});
        }
    }
}

void MetropolisChain::advance(double temperature, double step_size, double tolerance) {
    if (constexpr std::uint64_t noted_every = 64; bursts_++ % noted_every == 0) {
        search_.note("temperature", scale_ * temperature);
    }
    const Operator& chosen = operators_.choose();
    const std::uint32_t kind = search_.heuristics()[chosen.heuristic].kind;
    const bool only_descends = kind == JM_LOCAL_SEARCH;
    jm::Call call(chosen.heuristic, current_slot, current_slot);
    call.mate = best_slot;
    call.intensity = call.depth = chosen.strength;
    call.violation_price = scale_ * penalty_.weight();
    const int calls = only_descends || chosen.descends ? 1 : burst;
    const double began = search_.elapsed();
    double gain = 0;
    int feasible_calls = 0;
    for (int made = 0; made < calls && !search_.done(); ++made) {
        const double cost = current_.objective + call.violation_price * current_.violation;
        // The Metropolis criterion as a threshold, cost - T ln(1 - u). Drawing it before the call
        // lets the heuristic abandon a candidate early.
        if (!only_descends) {
            call.cutoff = cost - scale_ * temperature * std::log(1 - random_.uniform());
        }
        const jm::Outcome outcome =
            chosen.descends ? perturb_and_descend(call) : search_.apply(call);
        search_.judge(outcome.abandoned == 0);
        call.flags = JM_CALL_REPEAT;
        if (outcome.abandoned == 0) {
            current_ = Fitness::of(outcome);
            // A local search, or a crossover with the best, is not credited for merely undoing
            // accepted worsening moves.
            if ((!only_descends && kind != JM_CROSSOVER) || current_ < best_) {
                gain += std::max(cost - outcome.cost - discount_ * scale_ * temperature, 0.0);
            }
            keep_if_best(current_slot, current_);
        }
        feasible_calls += current_.violation <= tolerance ? 1 : 0;
    }
    // A coarse clock may show no time, and the operator would then be chosen for ever.
    operators_.credit(gain, std::max(search_.elapsed() - began, 1e-8));
    penalty_.observe(static_cast<double>(feasible_calls) / calls, step_size);
}

jm::Outcome MetropolisChain::perturb_and_descend(jm::Call call) {
    const double cutoff = std::exchange(call.cutoff, jm::infinity);
    call.target = spare_slot;
    jm::Outcome outcome = search_.apply(call);
    if (!search_.done()) {
        call.heuristic = local_searches_[random_.below(local_searches_.size())];
        call.source = spare_slot;
        outcome = search_.apply(call);
    }
    outcome.abandoned = outcome.cost > cutoff ? 1 : 0;
    if (outcome.abandoned == 0) {
        search_.swap(current_slot, spare_slot);
    }
    return outcome;
}

bool MetropolisChain::reduce() {
    random_.shuffle(reductions_);
    for (const std::uint32_t reduction : reductions_) {
        jm::Call call(reduction, current_slot, spare_slot);
        call.violation_price = scale_ * penalty_.weight();
        const jm::Outcome outcome = search_.apply(call);
        const bool changed = !search_.equal(current_slot, spare_slot);
        search_.judge(changed);
        if (changed) {
            search_.swap(current_slot, spare_slot);
            current_ = Fitness::of(outcome);
            keep_if_best(current_slot, current_);
            return true;
        }
    }
    return false;
}

void MetropolisChain::move_to(jm::Slot slot) {
    search_.copy(slot, current_slot);
    current_ = Fitness::of(search_.inspect(current_slot));
    keep_if_best(current_slot, current_);
    search_.jump("restart", current_.objective);
}

void MetropolisChain::consider(jm::Slot slot) {
    keep_if_best(slot, Fitness::of(search_.inspect(slot)));
}

void MetropolisChain::keep_if_best(jm::Slot slot, const Fitness& fitness) {
    if (fitness < best_ && !in_subproblem_) {
        best_ = fitness;
        search_.copy(slot, best_slot);
    }
}

}  // namespace anneal
