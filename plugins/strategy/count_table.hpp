#pragma once

#include <vector>

#include "strategy/roulette.hpp"

namespace strategy {

// A table of counts that start at 1. A row is a state, and its counts weigh the choices in it.
class CountTable {
public:
    CountTable(std::size_t rows, std::size_t choices)
        : choices_(choices), counts_(rows * choices, 1) {}

    int draw(std::size_t row, jm::Random& random) const {
        return roulette(std::span(counts_).subspan(row * choices_, choices_), random);
    }
    void reward(std::size_t row, std::size_t choice) { ++counts_[row * choices_ + choice]; }

private:
    std::size_t choices_;
    std::vector<double> counts_;
};

// The choices of intensity and depth: 0, 0.1 and so on to 1.
inline constexpr int strength_levels = 11;
inline double strength_at(int level) { return level / 10.0; }

}  // namespace strategy
