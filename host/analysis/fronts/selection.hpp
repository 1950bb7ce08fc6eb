// What a person wants of a front, and the points that answer it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "fronts/front.hpp"

namespace journeyman {

struct Bound {
    // Reads "OBJECTIVE<=VALUE" or "OBJECTIVE>=VALUE". A plain "=" means: no worse than.
    static Bound parse(const std::string& text, const Front& front);

    bool holds(const Front& front, std::size_t row) const;

    std::size_t objective;
    bool upper;
    double value;  // In the natural sign.
};

// Bounds come first. Without a spread or weights, they lead to the best compromise between the
// objectives that have no bound.
struct SelectionCriteria {
    bool picks_one() const { return spread == 0 && (!bounds.empty() || !weights.empty() || row); }
    bool narrows() const { return spread > 0 || picks_one(); }

    std::vector<Bound> bounds;
    std::size_t spread = 0;
    std::vector<double> weights;
    bool scaled = false;  // The weights apply once each objective spans 0 to 1.
    std::optional<std::size_t> row;
};

// The rows that meet the criteria, rising. Empty if no point meets the bounds.
Rows select(const Front& front, const SelectionCriteria& criteria);
// Says how near the front comes to bounds that no point meets.
std::string explain_unmet(const Front& front, const SelectionCriteria& criteria);

struct MarkedPoint {
    std::size_t row;
    std::string label;
    bool chosen;
};

// The points worth showing: the extremes and the knee of the front, then the first of the chosen.
std::vector<MarkedPoint> marked_points(const Front& front, const Rows& chosen);

}  // namespace journeyman
