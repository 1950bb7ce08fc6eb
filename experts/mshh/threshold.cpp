#include "mshh/threshold.hpp"

namespace mshh {

void Threshold::refresh(double stage_best, int offset) {
    const double size = std::abs(stage_best);
    if (size < 1) {
        margin_ = 1e-9;
        reference_ = 1;
        return;
    }
    // The 1e-13 keeps exact powers of the base from being rounded down.
    margin_ = std::floor(std::log(size) / std::log(log_base_) + 1e-13) + offset;
    reference_ = size;
}

}  // namespace mshh
