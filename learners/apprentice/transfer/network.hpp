#pragma once

#include "apprentice/transfer/lanes.hpp"
#include "apprentice/transfer/weights.hpp"

namespace apprentice::transfer {

using ActionFeatures = std::array<Lanes, action_feature::count>;

struct SearchState {
    Vector<remembered_frames * frame_feature::count> frames{};  // The oldest first.
    Vector<global_feature::count> global_features{};
};

// The part of the forward pass that depends only on the state, cached for many decisions.
class ForwardPass {
public:
    ForwardPass(const Weights& weights, const SearchState& search_state);

    // The natural logarithm of the temperature, in units of the cost scale.
    float log_temperature() const { return log_temperature_; }
    // Base-2 logits of the arms' shares of the time.
    Lanes scores(Role role, const ActionFeatures& action_features) const;

private:
    const Weights* weights_;
    Vector<width> scorer_bias_{};
    Vector<role_count> sharpness_{};
    float log_temperature_ = 0;
};

}  // namespace apprentice::transfer
