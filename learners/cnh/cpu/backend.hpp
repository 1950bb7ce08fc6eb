#pragma once

#include "cnh/rollout_engine.hpp"

namespace cnh::cpu {

// The tuned back end, which needs no LibTorch. It copies what it needs of the model.
Backend backend(const Model& model, bool bfloat16 = false);

}  // namespace cnh::cpu
