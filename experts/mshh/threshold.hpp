// MSHH's threshold acceptance: an improvement, or any cost within a small share of the stage best.
#pragma once

#include <array>
#include <cmath>

namespace mshh {

class Threshold {
public:
    static constexpr std::array offsets{0, 3, 6, 9};

    explicit Threshold(double log_base) : log_base_(log_base) {}

    // Sets the share so that it makes a margin of floor(log |cost|) + offset at this cost.
    void refresh(double stage_best, int offset);
    bool has_margin() const { return margin_ > 0; }

    bool accepts(double candidate, double current, double stage_best) const {
        return candidate < current ||
               candidate < stage_best + margin_ * (std::abs(stage_best) / reference_);
    }

private:
    double log_base_;
    // The share as a fraction, so that a whole margin stays exact.
    double margin_ = 0;
    double reference_ = 1;
};

}  // namespace mshh
