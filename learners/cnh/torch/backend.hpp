#pragma once

#include "cnh/rollout_engine.hpp"

namespace cnh::torch {

class Reference;

bool has_gpu();

// The reference back end. Throws jm::BadInput if the device is missing.
Backend backend(const Model& model, Device device);
Backend backend(std::shared_ptr<const Reference> network);

}  // namespace cnh::torch
