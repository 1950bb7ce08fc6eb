// Three objectives are swept with a search tree (Beume, Fonseca, Lopez-Ibanez, Paquete and
// Vahrenhold 2009). More are reduced to three by exclusive volumes and slicing, as in the WFG
// algorithm (While, Bradstreet and Barone 2012).
#include "pareto/hypervolume.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "journeyman/base.hpp"

namespace journeyman {
namespace {

// The area that a growing set of points dominates in the plane.
class Area {
public:
    Area(double right, double top) : steps_{{-jm::infinity, top}, {right, -jm::infinity}} {}

    double value() const { return area_; }

    void add(double x, double y) {
        if (std::prev(steps_.upper_bound(x))->second <= y) {
            return;
        }
        auto next = steps_.lower_bound(x);
        double left = x;
        double height = std::prev(next)->second;
        for (; next->second >= y; next = steps_.erase(next)) {
            area_ += (next->first - left) * (height - y);
            left = next->first;
            height = next->second;
        }
        area_ += (next->first - left) * (height - y);
        steps_.emplace_hint(next, x, y);
    }

private:
    std::map<double, double> steps_;
    double area_ = 0;
};

double volume(const Points& points, Points::Row reference);

// What `point` adds to `others`, in as many objectives as `others` has.
double exclusive_volume(Points::Row point, const Points& others, Points::Row reference) {
    const std::size_t objectives = others.objectives();
    Points overlaps(objectives);
    std::vector<double> overlap(objectives);
    for (std::size_t row = 0; row < others.size(); ++row) {
        std::ranges::transform(others[row], point, overlap.begin(), std::ranges::max);
        overlaps.add(overlap);
    }
    double box = 1;
    for (std::size_t k = 0; k < objectives; ++k) {
        box *= reference[k] - point[k];
    }
    // The sweep passes over dominated points faster than they can be filtered.
    return box -
           volume(objectives > 3 ? overlaps.subset(non_dominated(overlaps)) : overlaps, reference);
}

// Goes up the last objective, and grows the cross-section by each point in turn.
double volume(const Points& points, Points::Row reference) {
    const std::size_t last = points.objectives() - 1;
    std::vector<std::size_t> rows = all_rows(points);
    std::ranges::sort(rows, {}, [&](std::size_t row) { return points[row][last]; });

    double total = 0;
    double section = last == 0 ? 1 : 0;
    Area area(reference[0], reference[std::min<std::size_t>(last, 1)]);
    Points below(std::max<std::size_t>(last, 1));
    for (std::size_t rank = 0; rank < rows.size(); ++rank) {
        const Points::Row point = points[rows[rank]];
        if (last == 1) {
            section = std::max(section, reference[0] - point[0]);
        } else if (last == 2) {
            area.add(point[0], point[1]);
            section = area.value();
        } else if (last > 2) {
            section += exclusive_volume(point, below, reference);
            below.add(point.first(last));
        }
        const double top = rank + 1 < rows.size() ? points[rows[rank + 1]][last] : reference[last];
        total += section * (top - point[last]);
    }
    return total;
}

}  // namespace

Points inside(const Points& points, Points::Row reference) {
    Points result(points.objectives());
    for (std::size_t row = 0; row < points.size(); ++row) {
        if (std::ranges::equal(points[row], reference, std::less())) {
            result.add(points[row]);
        }
    }
    return result;
}

double hypervolume(const Points& points, Points::Row reference) {
    const Points counted = inside(points, reference);
    return volume(counted.subset(non_dominated(counted)), reference);
}

}  // namespace journeyman
