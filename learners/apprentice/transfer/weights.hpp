// The sizes and weights of the transfer design. docs/apprentice.md describes it.
#pragma once

#include <array>
#include <cstddef>

namespace apprentice::transfer {

// What the scorer is told of an option: a move, a follower, or a level of intensity or depth.
namespace action_feature {
enum : std::size_t {
    // A network that saw these two would learn only that teachers do what they have done.
    usage,
    idleness,
    // Rates in time, as logarithms of their ratio to that of the option's whole menu.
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
    // These never change.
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

// What is remembered of each recent stretch of the search.
namespace frame_feature {
enum : std::size_t { net_gain, improvements, acceptance, ties, gap, new_bests, count };
}

// Where the search stands as a whole.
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
    burst,      // The binary logarithm of a factor on a burst's length.
    novelty,    // How much a change counts by the rarity of its size, from 0 to 1.
    log_prior,  // The binary logarithm of the events that an option is credited with in advance.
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

// It predicts the teachers. A time-delay network sums up the frames as a context, which both the
// scorer and the temperature draw on.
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

// The last layer, which outcomes tune. It adds the network's answers to linear ones.
struct Readout {
    Vector<action_feature::count> action_features{};
    Vector<role_count> sharpness{};  // Binary logarithms of factors on each role's scores.
    Vector<global_feature::count> global_features{};
    Vector<mixing_weight::count> mixing_weights{};  // In the network.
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

// Before any learning the network is silent, time goes to what has lately gained, and the
// temperature falls.
Weights untrained_weights();

}  // namespace apprentice::transfer
