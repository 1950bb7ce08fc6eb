#pragma once

#include "apprentice/transfer/weights.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

// One member, one return to the best, and one call of each opener.
inline Weights single_chain(Weights weights) {
    for (const std::size_t which : std::initializer_list<std::size_t>{
             control::population, control::turnover, control::elitism, action_feature::repeated,
             action_feature::follows_with_mutation}) {
        weights.readout.at(which) = -100;
    }
    return weights;
}

// The untrained readout over a network whose every weight affects the output.
inline Weights random_weights(std::uint64_t seed) {
    jm::Random random(seed);
    Weights weights = untrained_weights();
    Network::each_layer(weights.network, [&](const char* /*name*/, auto& layer) {
        for (float& weight : layer.weight) {
            weight = static_cast<float>(random.uniform(-0.3, 0.3));
        }
        for (float& bias : layer.bias) {
            bias = static_cast<float>(random.uniform(0, 0.3));
        }
    });
    weights.readout.mixing_weights.fill(0.5);
    return weights;
}

}  // namespace apprentice::transfer
