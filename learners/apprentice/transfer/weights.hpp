// The sizes and weights of the transfer design. docs/apprentice.md describes it.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace apprentice::transfer {

// The features of an arm: a move, a follower, a mate, or a level of intensity, depth or repetition.
namespace action_feature {
enum : std::size_t {
    // Hidden from the network, which would learn only that teachers repeat their choices (causal
    // confusion).
    untried,
    usage,
    idleness,
    // Rates per unit of time, as log ratios to the mean rate of all arms of the choice.
    improvements,
    gain,
    loss,
    new_bests,
    lows,
    near_misses,
    displacement,
    // Of a trial.
    slowness,
    ties,
    rejections,
    overshoot,
    // Static features.
    opens_with_ruin,
    opens_with_local_search,
    has_follower,
    follows_with_ruin,
    follows_with_descent,
    intensity,
    depth,
    // Only the readout sees the rest.
    opens_with_crossover,
    follows_with_mutation,
    uses_cutoff,
    extreme_level,
    best_mate,
    near_mate,
    repeated,
    repetitions,
    count
};
inline constexpr std::size_t first_network_input = improvements;
inline constexpr std::size_t network_inputs = opens_with_crossover - first_network_input;
inline constexpr std::size_t first_static = opens_with_ruin;
}  // namespace action_feature

// The features of a frame, which is a recent interval of the search.
namespace frame_feature {
enum : std::size_t { net_gain, improvements, acceptance, ties, gap, new_bests, count };
}

// The features of the search as a whole.
namespace global_feature {
enum : std::size_t {
    one,
    progress,
    midway,
    step_size,
    acceptance,
    gap,
    late_improvements,
    effort,
    early_effort,
    stagnation,
    // Only the readout sees the rest.
    counts_calls,  // The budget is in steps.
    ending,
    saturation,  // How early in the warm-up the improvements dried up.
    early_saturation,
    descent_length,  // The improvements of the warm-up.
    declared_scale,  // The domain's cost scale over the measured one.
    fluctuation,     // Of the cost from frame to frame, in temperatures.
    trend,
    uphill_moves,
    ties,
    members,
    spread,  // Of the members' costs.
    crossover_gain,
    constrained,
    reduced,  // A reduction has given up a resource.
    early_reduced,
    count
};
inline constexpr std::size_t network_inputs = counts_calls;
}  // namespace global_feature

enum class Role : std::size_t { move, follower, intensity, depth, repetition, mate };
inline constexpr std::size_t role_count = 6;

// What the readout sets after each frame. The first are the weights of the action features. Those
// marked as factors are binary logarithms of a factor on a usual value.
namespace control {
enum : std::size_t {
    sharpness = action_feature::count,     // A factor on the scores of each role.
    temperature = sharpness + role_count,  // Its natural logarithm, in units of the cost scale.
    scale_drift,           // Of the cost scale's logarithm, in a quarter of the budget.
    mutation_temperature,  // Factors on it for a mutation alone, and for a move with a follower.
    relay_temperature,
    burst,           // A factor on its length.
    measurement,     // A factor on the time between measurements of distance.
    novelty,         // The exponent of the novelty weight, from 0 to 1.
    prior_count,     // A factor on the pseudo-count of an arm's prior.
    return_to_best,  // The progress at which the search returns to its best solution.
    elitism,         // The binary logarithm of its further returns, in a whole budget.
    warm_up,         // A factor on its length.
    descent,         // A factor on the longest.
    population,      // The binary logarithm of its size.
    turnover,        // The same of the members that are replaced in a whole budget.
    restart,         // The log-odds that a new member is constructed.
    catch_up,        // A factor on the time that a new member has to itself.
    first_penalty,   // Factors on the penalty weight's start and its step size.
    penalty_step,
    feasible_share,      // A shift in the log-odds of its target.
    infeasible_time,     // A factor on the time before a return to a feasible solution.
    repair_temperature,  // A factor.
    reduction_time,      // A factor on the share of the budget that reductions may take.
    count
};
}

namespace mixing_weight {
enum : std::size_t { score, log_temperature, count };
}

inline constexpr std::size_t remembered_frames = 8;
inline constexpr std::size_t kernel = 3;
inline constexpr std::size_t taps = remembered_frames - kernel + 1;
inline constexpr std::size_t width = 8;  // Of every hidden layer.

template <std::size_t size>
using Vector = std::array<float, size>;

template <std::size_t outputs, std::size_t inputs>
struct Layer {
    Vector<outputs * inputs> weight{};  // A row for each output.
    Vector<outputs> bias{};

    bool operator==(const Layer&) const = default;
};

// The imitation policy. A time-delay neural network (TDNN) encodes the frames as a context vector,
// which feeds the selection head and the temperature head.
struct Network {
    Layer<width, kernel * frame_feature::count> delay;
    Layer<width, taps * width + global_feature::network_inputs> context;
    Layer<width, action_feature::network_inputs + width> scorer;
    Layer<1, width> score;
    Layer<1, width> log_temperature;

    // Calls visit(name, layer) with each layer of a network, which may be const.
    static void each_layer(auto& network, auto visit) {
        visit("delay", network.delay);
        visit("context", network.context);
        visit("scorer", network.scorer);
        visit("score", network.score);
        visit("heat", network.log_temperature);
    }

    bool operator==(const Network&) const = default;
};

using Controls = Vector<control::count>;

// The output layer, which the evolution strategy tunes. Each control is linear in the global
// features, and the network's weighted outputs are added to the scores and the temperature.
struct Readout {
    float& at(std::size_t which, std::size_t feature = global_feature::one) {
        return weight[feature * control::count + which];
    }
    float at(std::size_t which, std::size_t feature = global_feature::one) const {
        return weight[feature * control::count + which];
    }

    Vector<global_feature::count * std::tuple_size_v<Controls>>
        weight{};                                   // A row for each feature.
    Vector<mixing_weight::count> mixing_weights{};  // Of the network's outputs.

    bool operator==(const Readout&) const = default;
};

struct Weights {
    Network network;
    Readout readout;
    // By the signature of a set of heuristics: what is added to each arm's score, as laid out by
    // PriorLayout.
    std::map<std::string, std::vector<float>, std::less<>> priors{};

    bool operator==(const Weights&) const = default;
};

// A hand-set policy: the network is all zeros, time goes to arms that have recently improved, and
// the temperature falls geometrically.
Weights untrained_weights();

}  // namespace apprentice::transfer
