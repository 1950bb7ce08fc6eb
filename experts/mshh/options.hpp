#pragma once

#include <optional>

#include "strategy/heuristic_pool.hpp"
#include "strategy/options.hpp"

namespace mshh {

// Times are nominal seconds.
struct Options {
    strategy::HeuristicPool pool;
    std::optional<strategy::Strength> fixed_strength;
    double burst;
    double return_stall;
    double stage_stall;
    int survey_steps;
    double survey_probability;
    double log_base;
};

}  // namespace mshh
