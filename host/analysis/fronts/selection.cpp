#include "fronts/selection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "pareto/choice.hpp"

namespace journeyman {
namespace {

constexpr std::size_t most_marked_points = 40;

// Dominated points must not stretch the ranges that scaling and the knee depend on.
Rows non_dominated_among(const Front& front, const Rows& rows) {
    Rows kept = non_dominated(front.points.subset(rows));
    for (std::size_t& row : kept) {
        row = rows[row];
    }
    return kept;
}

std::size_t pick(const Points& points, const SelectionCriteria& criteria) {
    std::vector<double> weights = criteria.weights;
    if (!weights.empty() && !criteria.scaled) {
        return best_by_weights(points, weights);
    }
    if (weights.empty()) {
        weights.assign(points.objectives(), 1);
        for (const Bound& bound : criteria.bounds) {
            weights[bound.objective] = 0;
        }
    }
    return best_by_weights(Scaling::to_unit(Extent(points))(points), weights);
}

}  // namespace

Bound Bound::parse(const std::string& text, const Front& front) {
    const std::size_t equals = text.rfind('=');
    const std::optional<double> value =
        equals == std::string::npos || equals == 0
            ? std::nullopt
            : formats::to_number(formats::trim(std::string_view(text).substr(equals + 1)));
    if (!value) {
        throw BadInput(fmt::format(
            "the bound '{}' must look like 'OBJECTIVE<=NUMBER' or 'OBJECTIVE>=NUMBER', in quotes",
            text));
    }
    const char relation = text[equals - 1];
    const bool directed = relation == '<' || relation == '>';
    const std::size_t objective = front.objective_named(
        formats::trim(std::string_view(text).substr(0, directed ? equals - 1 : equals)));
    return {objective, directed ? relation == '<' : !front.objectives[objective].maximised, *value};
}

bool Bound::holds(const Front& front, std::size_t row) const {
    const double own = front.natural(row, objective);
    return upper ? own <= value : own >= value;
}

Rows select(const Front& front, const SelectionCriteria& criteria) {
    if (criteria.row) {
        return {*criteria.row};
    }
    Rows rows = all_rows(front.points);
    std::erase_if(rows, [&](std::size_t row) {
        return !std::ranges::all_of(criteria.bounds,
                                    [&](const Bound& bound) { return bound.holds(front, row); });
    });
    if (rows.empty() || !criteria.narrows()) {
        return rows;
    }
    rows = non_dominated_among(front, rows);
    const Points points = front.points.subset(rows);
    Rows chosen =
        criteria.spread > 0 ? thin(points, criteria.spread) : Rows{pick(points, criteria)};
    for (std::size_t& row : chosen) {
        row = rows[row];
    }
    std::ranges::sort(chosen);
    return chosen;
}

std::string explain_unmet(const Front& front, const SelectionCriteria& criteria) {
    const Extent extent(front.points);
    std::vector<std::string> ranges;
    for (const Bound& bound : criteria.bounds) {
        const std::size_t k = bound.objective;
        const auto [least, most] =
            std::minmax({front.sign(k) * extent.low[k], front.sign(k) * extent.high[k]});
        ranges.push_back(fmt::format("{} must be at {} {}, and runs from {} to {}",
                                     front.heading(k), bound.upper ? "most" : "least", bound.value,
                                     least, most));
    }
    return fmt::format("no point of the front meets {}: {}",
                       ranges.size() > 1 ? "all the bounds" : "the bound", join(ranges, "; "));
}

std::vector<MarkedPoint> marked_points(const Front& front, const Rows& chosen) {
    const Rows rows = non_dominated(front.points);
    const Points points = front.points.subset(rows);
    std::vector<MarkedPoint> marks;
    for (const std::size_t extreme : extremes(points)) {
        marks.push_back({rows[extreme], "best " + front.objectives[marks.size()].name, false});
    }
    // With two objectives the table then runs along the front.
    marks.insert(front.width() == 2 ? marks.begin() + 1 : marks.end(),
                 {rows[knee(points)], "knee", false});
    for (std::size_t index = 0; index < std::min(chosen.size(), most_marked_points); ++index) {
        marks.push_back({chosen[index],
                         chosen.size() == 1 ? "chosen" : fmt::format("choice {}", index + 1),
                         true});
    }
    return marks;
}

}  // namespace journeyman
