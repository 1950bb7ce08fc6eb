// What the plugin takes from its second library, which has LibTorch. The two are built together, so
// C++ may cross here.
#pragma once

#include "cnh/rollout_engine.hpp"
#include "journeyman/abi/plugin.h"

JM_EXPORT bool cnh_has_cuda();

// The `cuda` back end if `fused`, and otherwise `torch`.
JM_EXPORT void cnh_library_backend(const cnh::Model& model, bool fused, cnh::Device device,
                                   cnh::Backend& backend);
