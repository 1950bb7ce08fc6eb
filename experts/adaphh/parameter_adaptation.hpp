// Each heuristic has one adaptive level, which serves as intensity and as depth.
#pragma once

#include <vector>

#include "adaphh/records.hpp"
#include "journeyman/random.hpp"

namespace adaphh {

class ParameterAdaptation {
public:
    explicit ParameterAdaptation(int heuristics) : levels_(heuristics, lowest) {}

    double operator[](int heuristic) const { return levels_[heuristic]; }

    // After each call. While the search is stuck, levels sweep their range instead of learning.
    void adapt(int heuristic, HeuristicClass kind, const CallResult& result, bool stuck,
               jm::Random& random);

private:
    static constexpr double lowest = 0.2;

    std::vector<double> levels_;
    int sweep_ = 0;
};

}  // namespace adaphh
