#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "qap/instance.hpp"

namespace qap {

// Gives the delta of any swap in O(1), from what each facility would cost at each location while
// the others stay. Moving a facility costs O(n^2), so the table is kept between calls, and updated
// only for the facilities in which the next solution differs.
class SwapTable {
public:
    explicit SwapTable(const Instance& instance);

    // False if the time ran out. The table is then of no use until it has followed again.
    bool follow(const Permutation& location, jm::Host host, jm::Move& move);
    // Of the solution that it follows.
    void swap(Solution& solution, std::size_t x, std::size_t y, jm::Move& move);

    double delta(std::size_t x, std::size_t y) const {
        const std::size_t k = location_[x];
        const std::size_t l = location_[y];
        return placement_cost(x, l) + placement_cost(y, k) - present_[x] - present_[y] +
               2 * flow_[x][y] * distance_[k][l];
    }

private:
    double placement_cost(std::size_t facility, std::size_t location) const {
        return placement_costs_[facility * stride_ + location];
    }
    void enter(std::size_t facility, std::uint32_t location);
    void exchange(std::size_t x, std::size_t y);
    void note_present_costs();

    const Instance& instance_;
    const Matrix& flow_;
    const Matrix& distance_;
    std::size_t stride_;
    std::vector<double> placement_costs_;
    std::vector<double> present_;
    Permutation location_;
    std::size_t entered_ = 0;  // The facilities before this one are in the table.
    std::vector<double> down_;
    std::vector<double> across_;
};

}  // namespace qap
