#pragma once

#include "front.hpp"
#include "operators.hpp"

namespace pls {

// Perturbs random entries, to reach points that no neighbourhood of the archive holds.
class PerturbationPhase {
public:
    PerturbationPhase(jm::Search& search, const HeuristicGroups& groups, Front& front,
                      jm::Random& random);

    // Works until the search's clock reads `deadline`.
    void work(double deadline);

private:
    int perturb(const Operator& chosen);

    jm::Search& search_;
    Front& front_;
    jm::Random& random_;
    strategy::AdaptiveOperatorSelection<Operator> operators_{credit_rule};
};

}  // namespace pls
