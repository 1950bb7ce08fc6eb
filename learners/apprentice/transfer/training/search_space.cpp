#include "apprentice/transfer/training/search_space.hpp"

#include <algorithm>
#include <cmath>

#include "apprentice/transfer/prior_layout.hpp"

namespace apprentice::transfer {
namespace {

namespace state = global_feature;

constexpr float rate_size = 0.2F;  // For the weights of inputs that range widely.
constexpr float flag_size = 0.7F;
// A step in a weight, for one standard deviation of its feature, as a share of the constant's.
constexpr float slope_share = 0.4F;
constexpr float least_deviation = 0.5F;
constexpr float measuring_generations = 100;

std::size_t place_of(std::size_t which, std::size_t feature) {
    return feature * control::count + which;
}

}  // namespace

SearchSpace::SearchSpace(Weights origin, const std::optional<jm::Brief>& brief,
                         std::span<const float> taught)
    : origin_(std::move(origin)) {
    add_selection(!brief);
    add_acceptance();
    add_population();
    first_constraint_ = directions_.size();
    add_constraints();
    end_of_constraints_ = directions_.size();
    if (brief && brief->heuristics().size() <= PriorLayout::most_heuristics) {
        signature_ = brief->signature();
        add_priors(*brief);
    }
    if (!taught.empty()) {
        std::vector<Term>& direction = directions_.emplace_back(taught.size());
        for (std::size_t place = 0; place < taught.size(); ++place) {
            direction[place] = {Term::prior, place, rate_size * taught[place]};
        }
    }
    // A model for one domain has too few searches to learn how its controls depend on the state.
    std::erase_if(slopes_, [&](const Slope& slope) {
        return brief && (slope.feature != state::effort || slope.control < control::temperature) &&
               slope.control != control::temperature && slope.control != control::population;
    });
}

void SearchSpace::add(std::size_t control, float size, Features features, float schedule_share) {
    slopes_.reserve(slopes_.size() + features.size());
    for (const std::size_t feature : features) {
        slopes_.push_back({control, feature, size, directions_.size(), schedule_share});
    }
    constants_.push_back(directions_.size());
    directions_.push_back({{Term::readout, control, size}});
    if (schedule_share > 0) {
        const float slope = schedule_share * size / FeatureMoments::progress_deviation;
        directions_.push_back({{Term::readout, place_of(control, state::progress), slope},
                               {Term::readout, control, -slope / 2}});
    }
}

void SearchSpace::add_selection(bool general) {
    namespace arm = action_feature;
    for (std::size_t rate = arm::usage; rate < arm::first_static; ++rate) {
        add(rate, rate_size, {state::effort});
    }
    add(arm::untried, flag_size, {state::effort});
    const Features regime{state::effort};
    if (general) {
        for (const std::size_t flag : {arm::opens_with_ruin, arm::opens_with_local_search,
                                       arm::follows_with_ruin, arm::uses_cutoff}) {
            add(flag, flag_size, regime);
        }
    }
    for (const std::size_t flag :
         {arm::follows_with_descent, arm::repeated, arm::opens_with_crossover}) {
        add(flag, flag_size, regime);
    }
    add(arm::has_follower, flag_size, regime, 0.5F);
    for (const std::size_t flag : {arm::follows_with_mutation, arm::best_mate, arm::near_mate}) {
        add(flag, flag_size);
    }
    add(arm::intensity, 0.25F, regime, 0.5F);
    add(arm::depth, 0.25F, regime);
    add(arm::extreme_level, 0.3F);
    add(arm::repetitions, 0.4F);
    for (std::size_t role = 0; role < static_cast<std::size_t>(Role::mate); ++role) {
        add(control::sharpness + role, 0.25F, {state::effort});
    }
    directions_.push_back({{Term::mixing_weight, mixing_weight::score, 0.15F}});
    add(control::burst, 0.5F, {state::effort});
    add(control::measurement, 0.7F);
    add(control::novelty, 0.15F);
    add(control::prior_count, 0.8F, {state::effort});
    add(control::descent, 0.6F, {state::effort});
}

void SearchSpace::add_acceptance() {
    add(control::temperature, 0.3F,
        {state::step_size, state::acceptance, state::gap, state::late_improvements, state::effort,
         state::early_effort, state::stagnation, state::saturation, state::early_saturation,
         state::descent_length, state::declared_scale, state::fluctuation, state::trend,
         state::uphill_moves, state::ties, state::members, state::constrained,
         state::early_reduced},
        0.6F);
    directions_.push_back({{Term::readout, place_of(control::temperature, state::midway), 0.4F},
                           {Term::readout, control::temperature, -0.27F}});
    directions_.push_back({{Term::readout, place_of(control::temperature, state::ending), 0.6F}});
    directions_.push_back({{Term::mixing_weight, mixing_weight::log_temperature, 0.04F}});
    add(control::scale_drift, 0.06F, {state::acceptance, state::step_size});
    add(control::mutation_temperature, 0.35F, {state::effort, state::ties});
    add(control::relay_temperature, 0.35F, {state::effort});
    add(control::return_to_best, 0.04F, {state::effort, state::members});
    add(control::elitism, 1.2F, {state::gap, state::effort});
    add(control::warm_up, 0.4F);
}

void SearchSpace::add_population() {
    add(control::population, 0.9F,
        {state::effort, state::early_effort, state::saturation, state::early_saturation,
         state::descent_length, state::late_improvements, state::stagnation, state::crossover_gain,
         state::trend, state::fluctuation, state::constrained, state::ties},
        0.6F);
    add(control::turnover, 1.2F,
        {state::effort, state::saturation, state::stagnation, state::members,
         state::late_improvements, state::constrained, state::ties},
        0.5F);
    add(control::restart, 2, {state::saturation, state::descent_length}, 0.6F);
    add(control::catch_up, 1, {state::saturation});
}

void SearchSpace::add_constraints() {
    add(control::first_penalty, 1, {state::reduced});
    add(control::penalty_step, 0.8F);
    add(control::feasible_share, 0.8F, {state::early_reduced}, 0.5F);
    add(control::infeasible_time, 1, {state::early_reduced});
    add(control::repair_temperature, 0.7F);
    add(control::reduction_time, 0.4F);
}

void SearchSpace::add_priors(const jm::Brief& brief) {
    const auto count = static_cast<std::uint32_t>(brief.heuristics().size());
    const PriorLayout layout(count);
    origin_.priors[signature_].resize(layout.size());
    for (std::uint32_t number = 0; number < count; ++number) {
        const auto [kind, uses] = brief.heuristics()[number];
        if (kind == JM_REDUCTION) {
            continue;
        }
        directions_.push_back({{Term::prior, layout.move(number, false), 1}});
        if (kind != JM_LOCAL_SEARCH) {
            directions_.push_back({{Term::prior, layout.move(number, true), 1}});
        }
        if (kind == JM_MUTATION || kind == JM_RUIN_RECREATE) {
            std::vector<Term>& slope = directions_.emplace_back(repetitions.size());
            for (std::size_t arm = 0; arm < slope.size(); ++arm) {
                slope[arm] = {Term::prior, layout.repetition(number) + arm,
                              static_cast<float>(arm) / 2};
            }
        }
        if (kind == JM_LOCAL_SEARCH || kind == JM_RUIN_RECREATE) {
            std::vector<Term>& as_follower = directions_.emplace_back(count);
            for (std::uint32_t opener = 0; opener < count; ++opener) {
                as_follower[opener] = {Term::prior, layout.pair(opener, number), 1};
            }
        }
        for (const bool depth : {false, true}) {
            if ((uses & (depth ? JM_USES_DEPTH : JM_USES_INTENSITY)) != 0) {
                std::vector<Term>& slope = directions_.emplace_back(2 * levels.size());
                for (std::size_t index = 0; index < slope.size(); ++index) {
                    const std::size_t level = index / 2;
                    slope[index] = {Term::prior,
                                    layout.level(number, index % 2 == 1, depth) + level,
                                    rate_size * (static_cast<float>(level) - 3.5F)};
                }
            }
        }
    }
}

float SearchSpace::deviation(std::size_t feature) const {
    return std::max(std::sqrt(squared_deviations_[feature] / std::max(measured_, 1.0F)),
                    least_deviation);
}

void SearchSpace::complete(std::span<float> gradient, std::span<const Result> results, bool apart) {
    // A step in a direction that had no effect would be all noise.
    if (std::ranges::none_of(results, &Result::constrained)) {
        std::fill(&gradient[first_constraint_], &gradient[end_of_constraints_], 0);
    }
    if (apart) {
        std::ranges::transform(constants_, gradient.last(constants_.size()).begin(),
                               [&](std::size_t axis) { return gradient[axis]; });
        std::ranges::fill(gradient.first(perturbed()), 0);
        return;
    }
    // The mean over mirrored points does not depend on the perturbations, which keeps the gradient
    // unbiased.
    FeatureMoments offsets;
    const bool measuring = measured_ < measuring_generations;
    measured_ += measuring ? 1 : 0;
    for (std::size_t order = 0; order < offsets.by_order.size(); ++order) {
        for (std::size_t feature = 0; feature < global_feature::count; ++feature) {
            float& mean = means_.by_order[order][feature];
            float& offset = offsets.by_order[order][feature];
            for (const Result& result : results) {
                offset += (result.moments.by_order[order][feature] - mean) /
                          static_cast<float>(results.size());
            }
            if (measuring) {
                mean += offset / measured_;
                squared_deviations_[feature] += offset * offset * (1 - 1 / measured_);
            }
        }
    }
    for (std::size_t index = 0; index < slopes_.size() && !measuring; ++index) {
        const Slope& slope = slopes_[index];
        float sum = gradient[slope.constant] * offsets.by_order[0][slope.feature];
        if (slope.schedule_share > 0) {
            sum += gradient[slope.constant + 1] * offsets.by_order[1][slope.feature] /
                   slope.schedule_share;
        }
        gradient[perturbed() + index] = slope_share * sum / deviation(slope.feature);
    }
}

Weights SearchSpace::at(std::span<const float> point) const {
    Weights weights = origin_;
    const auto priors = weights.priors.find(signature_);
    const std::array tables{weights.readout.weight.data(), weights.readout.mixing_weights.data(),
                            priors != weights.priors.end() ? priors->second.data() : nullptr};
    for (std::size_t axis = 0; axis < perturbed(); ++axis) {
        for (const auto& [table, place, size] : directions_[axis]) {
            tables[table][place] += point[axis] * size;
        }
    }
    const std::span<const float> under_steps = point.last(constants_.size());
    for (std::size_t index = 0; index < constants_.size(); ++index) {
        const Term& term = directions_[constants_[index]].front();
        weights.readout.at(term.place, state::counts_calls) += under_steps[index] * term.size;
    }
    // Each weight moves with the constant and the schedule, so that its feature's mean changes
    // nothing.
    for (std::size_t index = 0; index < slopes_.size(); ++index) {
        const Slope& slope = slopes_[index];
        const float change =
            point[perturbed() + index] * slope_share * slope.size / deviation(slope.feature);
        const float trend_of_mean =
            means_.by_order[1][slope.feature] / FeatureMoments::progress_deviation;
        const float tilt = slope.schedule_share > 0 ? change * trend_of_mean : 0;
        weights.readout.at(slope.control, slope.feature) += change;
        weights.readout.at(slope.control) -= change * means_.by_order[0][slope.feature] - tilt / 2;
        weights.readout.at(slope.control, state::progress) -= tilt;
    }
    return weights;
}

}  // namespace apprentice::transfer
