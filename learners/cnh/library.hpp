// What the plugins take from the library that has LibTorch. They are built together, so
// C++ may cross here.
#pragma once

#include "cnh/rollout_engine.hpp"
#include "journeyman/learner.hpp"

JM_EXPORT void cnh_train(cnh::Method method, const jm::Training& training);

JM_EXPORT bool cnh_has_cuda();

// The `cuda` back end if `fused`, and otherwise `torch`.
JM_EXPORT void cnh_library_backend(const cnh::Model& model, bool fused, cnh::Device device,
                                   cnh::Backend& backend);
