// The baselines have CNH's encoder and decoder, which are never told the preference. It determines
// their weights:
//
// - PMOCO (Lin et al. 2022) makes each of the decoder's matrices a sum of two bases, with
//   coefficients that a linear hypernetwork computes from the preference.
// - DRL-MOA (Li et al. 2021) and ML-DAM (Zhang et al. 2023) keep a submodel for each of several
//   preferences, and take the nearest.
#pragma once

#include "cnh/rollout_engine.hpp"

namespace cnh {

// What a baseline's network sees in place of every preference.
inline constexpr Vector constant_preference{1, 1, 1};

// The weights that the back ends compute with. The preference sums to 1.
Model network_for(const Model& model, const Vector& preference);

// For a model of any method. `make` is given its networks.
Backend backend_of(Model model, MakeBackend make);

}  // namespace cnh
