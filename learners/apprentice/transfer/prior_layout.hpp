#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace apprentice::transfer {

// The discrete intensities and depths. They are dense near zero, since on a large instance a small
// share of the solution is already a large move.
inline constexpr std::array levels{0.0, 0.02, 0.05, 0.1, 0.2, 0.35, 0.6, 1.0};

// How often a mutation or a ruin may be called in one trial. A heuristic may have no intensity, and
// a series of calls needs only one copy of the solution.
inline constexpr std::array repetitions{1, 2, 5, 25};

// In place of a follower's heuristic: variable neighbourhood descent over all local searches.
inline constexpr std::uint32_t whole_descent = UINT32_MAX;

// Where each arm's prior score stands. There is a row for each heuristic, and one for the descent.
class PriorLayout {
public:
    // Pairs make the table quadratic.
    static constexpr std::size_t most_heuristics = 128;

    explicit PriorLayout(std::size_t heuristics) : rows_(heuristics + 1) {}

    std::size_t size() const { return rows_ * (first_pair + rows_); }
    std::size_t move(std::uint32_t heuristic, bool followed) const {
        return row(heuristic) + (followed ? 1 : 0);
    }
    // Of the lowest level. A heuristic has other levels as a follower.
    std::size_t level(std::uint32_t heuristic, bool following, bool depth) const {
        return row(heuristic) + 2 + ((following ? 2 : 0) + (depth ? 1 : 0)) * levels.size();
    }
    // Of a single call.
    std::size_t repetition(std::uint32_t heuristic) const {
        return row(heuristic) + first_repetition;
    }
    std::size_t pair(std::uint32_t opener, std::uint32_t follower) const {
        return row(opener) + first_pair + place(follower);
    }

private:
    static constexpr std::size_t first_repetition = 2 + 4 * levels.size();
    static constexpr std::size_t first_pair = first_repetition + repetitions.size();

    std::size_t place(std::uint32_t heuristic) const {
        return std::min<std::size_t>(heuristic, rows_ - 1);
    }
    std::size_t row(std::uint32_t heuristic) const {
        return place(heuristic) * (first_pair + rows_);
    }

    std::size_t rows_;
};

}  // namespace apprentice::transfer
