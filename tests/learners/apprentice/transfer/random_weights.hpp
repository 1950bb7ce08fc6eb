#pragma once

#include "apprentice/transfer/weights.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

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
