#pragma once

#include <functional>
#include <vector>

#include "apprentice/transfer/weights.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

// Learns a readout from the outcomes of whole searches, by simultaneous perturbation (Spall 1992):
// all weights are nudged at random, the result meets its mirror image, and the weights move
// towards the winner.
class Spsa {
public:
    // By how much the first did better, in usual differences.
    using Duel = std::function<double(const Readout&, const Readout&)>;

    // Steps are the smaller, the more duels are planned in all.
    Spsa(const Readout& start, std::size_t planned_duels, std::uint64_t seed);

    // Goes on from where the last round ended, and returns a mean of all weights so far, in which
    // the later count for more.
    Readout round(std::size_t duels, const Duel& duel);

private:
    std::vector<float> weights_;
    std::vector<float> mean_;
    std::size_t played_ = 0;
    double rate_;
    jm::Random random_;
};

}  // namespace apprentice::transfer
