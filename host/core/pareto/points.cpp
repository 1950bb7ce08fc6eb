#include "pareto/points.hpp"

#include <algorithm>
#include <numeric>

#include "journeyman/base.hpp"
#include "pareto/pareto_archive.hpp"

namespace journeyman {

Points Points::subset(std::span<const std::size_t> rows) const {
    Points result(objectives_);
    for (const std::size_t row : rows) {
        result.add((*this)[row]);
    }
    return result;
}

Extent::Extent(std::size_t objectives)
    : low(objectives, jm::infinity), high(objectives, -jm::infinity) {}

Extent::Extent(const Points& points) : Extent(points.objectives()) {
    for (std::size_t row = 0; row < points.size(); ++row) {
        include(points[row]);
    }
}

void Extent::include(Points::Row point) {
    for (std::size_t k = 0; k < point.size(); ++k) {
        low[k] = std::min(low[k], point[k]);
        high[k] = std::max(high[k], point[k]);
    }
}

Scaling Scaling::none(std::size_t objectives) {
    return {std::vector(objectives, 0.0), std::vector(objectives, 1.0)};
}

Scaling Scaling::to_unit(const Extent& extent) {
    Scaling scaling{extent.low, {}};
    for (std::size_t k = 0; k < extent.low.size(); ++k) {
        const double range = extent.high[k] - extent.low[k];
        scaling.divisor.push_back(range > 0 ? range : 1);
    }
    return scaling;
}

std::vector<double> Scaling::operator()(Points::Row point) const {
    std::vector<double> scaled(point.size());
    for (std::size_t k = 0; k < point.size(); ++k) {
        scaled[k] = (point[k] - offset[k]) / divisor[k];
    }
    return scaled;
}

Points Scaling::operator()(const Points& points) const {
    Points scaled(points.objectives());
    for (std::size_t row = 0; row < points.size(); ++row) {
        scaled.add((*this)(points[row]));
    }
    return scaled;
}

std::vector<std::size_t> all_rows(const Points& points) {
    std::vector<std::size_t> rows(points.size());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

std::vector<std::size_t> non_dominated(const Points& points) {
    std::vector<std::size_t> rows = all_rows(points);
    std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
        return std::ranges::lexicographical_compare(points[a], points[b]);
    });
    // In this order no row dominates an earlier one, so whatever is admitted stays.
    const auto archive = ParetoArchive::create(points.objectives());
    std::vector<ParetoArchive::Id> removed;
    std::erase_if(rows,
                  [&](std::size_t row) { return !archive->insert(points[row], row, removed); });
    return rows;
}

}  // namespace journeyman
