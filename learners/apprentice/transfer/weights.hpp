// The sizes and weights of the transfer design. docs/apprentice.md describes it.
#pragma once

#include <array>
#include <cstddef>

namespace apprentice::transfer {

// The features of an arm: a move, a follower, or a level of intensity or depth.
namespace action_feature {
enum : std::size_t {
    // Hidden from the network, which would learn only that teachers repeat their choices (causal
    // confusion).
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
    count
};
inline constexpr std::size_t first_network_input = improvements;
inline constexpr std::size_t network_inputs = count - first_network_input;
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
    count
};
}

namespace hyperparameter {
enum : std::size_t {
    burst,           // log2 of a factor on a burst's length.
    novelty,         // The exponent of the novelty weight, from 0 to 1.
    log_prior,       // log2 of the pseudo-count of an arm's prior.
    return_to_best,  // The progress at which the search returns to its best solution.
    count
};
}

namespace mixing_weight {
enum : std::size_t { score, log_temperature, count };
}

enum class Role : std::size_t { move, follower, intensity, depth };
inline constexpr std::size_t role_count = 4;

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
    Layer<width, taps * width + global_feature::count> context;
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

// The output layer, which SPSA tunes: linear terms plus the network's weighted outputs.
struct Readout {
    Vector<action_feature::count> action_features{};
    Vector<role_count> sharpness{};  // log2 of the inverse softmax temperature of each role.
    Vector<global_feature::count> global_features{};
    Vector<mixing_weight::count> mixing_weights{};  // Of the network's outputs.
    Vector<hyperparameter::count> hyperparameters{};

    // Calls visit(name, vector) with each member of a readout, which may be const.
    static void each_part(auto& readout, auto visit) {
        visit("traits", readout.action_features);
        visit("sharpness", readout.sharpness);
        visit("standings", readout.global_features);
        visit("trust", readout.mixing_weights);
        visit("habits", readout.hyperparameters);
    }

    bool operator==(const Readout&) const = default;
};

struct Weights {
    Network network;
    Readout readout;

    bool operator==(const Weights&) const = default;
};

// A hand-set policy: the network is all zeros, time goes to arms that have recently improved, and
// the temperature falls geometrically.
Weights untrained_weights();

}  // namespace apprentice::transfer
