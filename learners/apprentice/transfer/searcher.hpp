#pragma once

#include "apprentice/transfer/network.hpp"
#include "journeyman/solver.hpp"

namespace apprentice::transfer {

FeatureMoments search_with(const Weights& weights, jm::Search& search);

class Searcher {
public:
    explicit Searcher(const jm::SolverRequest& request);

    void run(jm::Search& search) const { search_with(weights_, search); }

private:
    Weights weights_;
};

}  // namespace apprentice::transfer
