#pragma once

#include <functional>
#include <vector>

#include "apprentice/transfer/weights.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

// Tunes a readout on the results of whole searches, by simultaneous perturbation stochastic
// approximation (SPSA; Spall 1992). It compares w + d with w - d, where d has random signs, and
// steps towards the better.
class Spsa {
public:
    // The first's lead, in mean absolute differences.
    using Duel = std::function<double(const Readout&, const Readout&)>;

    // The step size is proportional to 1 / sqrt(planned_duels + 1).
    Spsa(const Readout& start, std::size_t planned_duels, std::uint64_t seed);

    // Continues from the last iterate, and returns the weighted average of all iterates so far.
    Readout round(std::size_t duels, const Duel& duel);

private:
    std::vector<float> weights_;
    std::vector<float> mean_;
    std::size_t played_ = 0;
    double rate_;
    jm::Random random_;
};

}  // namespace apprentice::transfer
