// The networks' inputs. Training and search both build them here, so that they cannot differ.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace apprentice::paper {

inline constexpr std::size_t remembered_moves = 8;

// The gains of the remembered moves, oldest first, and then their distances.
using Inputs = std::array<float, 2 * remembered_moves>;

// Cost before less cost after. Domains update costs incrementally, so rounding noise is a tie.
inline double gain_of(double before, double after) {
    const double gain = before - after;
    return std::abs(gain) <= 1e-12 * std::abs(before) ? 0 : gain;
}

// The latest accepted moves, which start as zeros. A call that returns the same solution is no
// move.
class History {
public:
    const Inputs& inputs() const { return inputs_; }

    void push(double gain, double distance) {
        std::shift_left(inputs_.begin(), inputs_.end(), 1);
        inputs_[remembered_moves - 1] = narrow(gain);
        inputs_.back() = narrow(distance);
    }

private:
    static float narrow(double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); }

    Inputs inputs_{};
};

}  // namespace apprentice::paper
