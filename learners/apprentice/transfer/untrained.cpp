#include <utility>

#include "apprentice/transfer/weights.hpp"

namespace apprentice::transfer {

Weights untrained_weights() {
    namespace arm = action_feature;
    namespace state = global_feature;
    using Constant = std::pair<std::size_t, float>;
    Readout readout;
    for (const auto& [which, value] :
         std::initializer_list<Constant>{{arm::untried, 1},
                                         {arm::uses_cutoff, 2},
                                         {control::elitism, -1},
                                         {control::population, 2.75},
                                         {control::restart, 3},
                                         {arm::opens_with_crossover, -1},
                                         {arm::improvements, 0.25},
                                         {arm::gain, 0.75},
                                         {arm::loss, -0.25},
                                         {arm::new_bests, 0.5},
                                         {arm::lows, 0.75},
                                         {arm::near_misses, 0.5},
                                         {arm::displacement, 0.75},
                                         {arm::slowness, 0.75},
                                         {arm::ties, -0.5},
                                         {arm::opens_with_ruin, 1.5},
                                         {arm::opens_with_local_search, -0.5},
                                         {arm::has_follower, 1.5},
                                         {arm::follows_with_mutation, -3},
                                         {arm::repeated, -3},
                                         {arm::repetitions, -0.5},
                                         {arm::intensity, -0.25},
                                         {arm::depth, 0.25},
                                         {control::novelty, 0.5},
                                         {control::prior_count, -1.5},
                                         {control::turnover, 5},
                                         {control::return_to_best, 0.9}}) {
        readout.at(which) = value;
    }
    readout.at(arm::depth, state::counts_calls) = 0.5;
    readout.at(control::temperature, state::progress) = -1.5;
    readout.at(control::temperature, state::acceptance) = -0.2;
    readout.at(control::temperature, state::early_effort) = 0.25;
    readout.at(control::temperature, state::declared_scale) = 0.2;
    readout.at(control::population, state::progress) = -1.5;
    readout.at(control::population, state::effort) = 0.5;
    readout.at(control::population, state::saturation) = 1.25;
    readout.at(control::population, state::constrained) = -2;
    readout.at(control::turnover, state::effort) = 0.5;
    readout.at(control::turnover, state::saturation) = 2.5;
    readout.at(control::turnover, state::constrained) = -4;
    readout.at(control::restart, state::progress) = -20;
    readout.at(control::infeasible_time, state::early_reduced) = 6;
    return {{}, readout};
}

}  // namespace apprentice::transfer
