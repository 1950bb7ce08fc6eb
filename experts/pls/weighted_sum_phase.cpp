#include "weighted_sum_phase.hpp"

#include <algorithm>
#include <cmath>

#include "evolution/weights.hpp"

namespace pls {
namespace {

constexpr double search_depth = 0.5;
constexpr double most_intensity = 0.6;
constexpr double first_sweep = 10;         // In multiples of the time that the corners took.
constexpr double longest_sweep = 0.04;     // As a share of the budget.
constexpr double corners_share = 0.2;      // Of a sweep, at least.
constexpr double construction_rate = 0.3;  // The share of visits that construct a solution.
constexpr double first_temperature = 0.5;  // In units of the domain's cost scale.
constexpr double short_budget = 0.1;       // Where the first sweep would take more than this share.
constexpr int coarse_sweeps = 2;

}  // namespace

WeightedSumPhase::WeightedSumPhase(jm::Search& search, const HeuristicGroups& groups, Front& front,
                                   jm::Random& random)
    : search_(search),
      groups_(groups),
      front_(front),
      random_(random),
      team_(search),
      cost_scale_(jm::CostScale(search) ? jm::CostScale(search)() : 0) {
    for (const std::uint32_t perturbation : groups.perturbations) {
        operators_.add({perturbation, std::nullopt});
        if (!groups.local_searches.empty()) {
            operators_.add({perturbation, groups.local_searches.back()});
        }
    }
}

void WeightedSumPhase::find_corners() {
    for (std::size_t k = 0; k < front_.objectives(); ++k) {
        preference_ =
            front_.prefer(front_.directions()[(k + team_.member()) % front_.objectives()]);
        const jm_preference preference = preference_.view();
        search_.construct(current_slot, &preference);
        descend();
    }
    // All lengths are multiples of the time so far, and under a budget of steps only calls take
    // any.
    if (groups_.local_searches.empty()) {
        search_.copy(current_slot, mate_slot);
        step({groups_.perturbations.front(), std::nullopt}, 0);
    }
    sweep_length_ = first_sweep * search_.elapsed();
    // A budget that has no time for long visits goes to covering the front.
    sweeps_ = sweep_length_ > short_budget * search_.budget() ? coarse_sweeps : 0;
}

void WeightedSumPhase::work(double deadline) {
    while (search_.elapsed() < deadline && !search_.done()) {
        const double began = search_.elapsed();
        visit_spent_ < visit_length_ ? burst() : begin_visit();
        visit_spent_ += search_.elapsed() - began;
    }
}

// Few directions give long visits, which suit a front whose solutions are alike.
void WeightedSumPhase::begin_sweep() {
    constexpr int period = 8;
    constexpr double few = 0.01;
    const std::size_t all = front_.directions().size();
    const auto advances = static_cast<double>(front_.take_advances());
    stalled_ = stalled_ || (sweep_directions_ == all && advances < few * all);
    const std::size_t coarse = 1 + (front_.objectives() << (2 * (sweeps_++ % period)));
    sweep_directions_ = std::min(all, coarse);
    next_direction_ = (team_.member() + sweeps_) % team_.count();
    sweep_length_ = std::min(2 * sweep_length_, longest_sweep * search_.budget());
}

void WeightedSumPhase::begin_visit() {
    front_.append_new_entries();
    if (next_direction_ >= sweep_directions_) {
        begin_sweep();
    }
    const std::size_t direction = next_direction_ % sweep_directions_;
    next_direction_ += team_.count();
    Vector weights = front_.directions()[direction];
    // Every other sweep looks between the directions, and between a corner and its neighbours.
    const bool corner = direction < front_.objectives();
    if (sweeps_ % 2 == 0 && !corner) {
        const double spacing = std::pow(sweep_directions_, -1.0 / (front_.objectives() - 1));
        const Vector other = evolution::random_weights(front_.objectives(), random_);
        for (std::size_t k = 0; k < front_.objectives(); ++k) {
            weights[k] = std::lerp(weights[k], other[k], spacing);
        }
    }
    preference_ = front_.prefer(weights);
    const jm_preference preference = preference_.view();
    if (random_.chance(construction_rate) || !front_.load_best(direction, current_slot)) {
        search_.construct(current_slot, &preference);
    }
    descend();
    search_.jump("direction", cost_);
    // The ends of a front weigh most in its hypervolume, and are what people look at first.
    const double share =
        std::max(1.0 / sweep_directions_, corner ? corners_share / front_.objectives() : 0);
    visit_length_ = sweep_length_ * share * team_.count();
    visit_spent_ = 0;
    // The scale of moves is given for the first objective, and grows with the cost.
    const double least = std::abs(front_.least_first_objective());
    initial_temperature_ = first_temperature * cost_scale_ *
                           (least > 0 ? std::clamp(std::abs(cost_) / least, 0.2, 5.0) : 1);
}

void WeightedSumPhase::descend() {
    const jm_preference preference = preference_.view();
    cost_ = search_.inspect(current_slot, &preference).cost;
    if (!groups_.local_searches.empty()) {
        jm::Call call(groups_.local_searches.back(), current_slot, current_slot);
        call.depth = search_depth;
        call.preference = &preference;
        cost_ = search_.apply(call).cost;
        search_.judge(true);
    }
    best_cost_ = cost_;
}

void WeightedSumPhase::burst() {
    constexpr int steps = 4;
    constexpr int draws_for_a_mate = 16;
    const double began = search_.elapsed();
    const Operator& chosen = operators_.choose();
    if (search_.heuristics()[chosen.first].kind == JM_CROSSOVER) {
        const double* point = search_.inspect(current_slot).objectives;
        if (!front_.load(front_.near(point, draws_for_a_mate, random_), mate_slot)) {
            search_.copy(current_slot, mate_slot);
        }
    }
    const double temperature = initial_temperature_ * (1 - visit_spent_ / visit_length_);
    double gain = 0;
    for (int made = 0; made < steps; ++made) {
        gain += step(chosen, temperature);
    }
    operators_.credit(gain > 0 ? 1 : 0, search_.elapsed() - began);
}

// Returns by how much it has lowered the visit's best cost.
double WeightedSumPhase::step(const Operator& chosen, double temperature) {
    const jm_preference preference = preference_.view();
    const double threshold = cost_ - temperature * std::log(1 - random_.uniform());
    jm::Call call(chosen.first, current_slot, chosen.second ? trial_slot : current_slot);
    call.mate = mate_slot;
    call.intensity = random_.uniform(0, most_intensity);
    call.depth = search_depth;
    call.preference = &preference;
    if (chosen.second) {
        search_.apply(call);
        call.heuristic = *chosen.second;
        call.source = trial_slot;
    } else {
        call.cutoff = threshold;
    }
    const jm::Outcome outcome = search_.apply(call);
    const bool accepted = outcome.abandoned == 0 && outcome.cost <= threshold;
    search_.judge(accepted);
    if (!accepted) {
        return 0;
    }
    search_.swap(current_slot, call.target);
    cost_ = outcome.cost;
    const double gain = std::max(best_cost_ - cost_, 0.0);
    best_cost_ = std::min(best_cost_, cost_);
    return gain;
}

}  // namespace pls
