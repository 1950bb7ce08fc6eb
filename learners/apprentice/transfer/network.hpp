#pragma once

#include <cmath>

#include "apprentice/transfer/lanes.hpp"
#include "apprentice/transfer/weights.hpp"

namespace apprentice::transfer {

using ActionFeatures = std::array<Lanes, action_feature::count>;

struct SearchState {
    Vector<remembered_frames * frame_feature::count> frames{};  // The oldest first.
    Vector<global_feature::count> global_features{};
};

// The global features of a whole search, projected on a constant and on progress, which is centred
// and scaled to a variance of 1.
struct FeatureMoments {
    static constexpr float progress_deviation = 0.2887F;

    void add(const SearchState& search_state, float share);

    std::array<Vector<global_feature::count>, 2> by_order{};
};

// The part of the forward pass that depends only on the state, cached for many decisions.
class ForwardPass {
public:
    ForwardPass(const Weights& weights, const SearchState& search_state);

    float operator[](std::size_t which) const { return controls_[which]; }
    // Of a control that is a binary logarithm.
    double factor(std::size_t which) const { return std::exp2(controls_[which]); }
    // Base-2 logits of the arms' shares of the time.
    Lanes scores(Role role, const ActionFeatures& action_features) const;

private:
    Lanes network_scores(const ActionFeatures& action_features) const;

    const Weights* weights_;
    Vector<width> scorer_bias_{};
    Vector<role_count> sharpness_{};
    Controls controls_{};
};

}  // namespace apprentice::transfer
