#include "evolution/niching.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

#include "evolution/ranking.hpp"
#include "evolution/weights.hpp"

namespace evolution {
namespace {

// Where the plane through the points meets each axis, if it meets all on their positive side.
std::optional<Vector> plane_intercepts(std::vector<Vector> rows) {
    const std::size_t size = rows.size();
    std::vector<double> right(size, 1);
    for (std::size_t column = 0; column < size; ++column) {
        std::size_t pivot = column;
        for (std::size_t row = column; row < size; ++row) {
            pivot = std::abs(rows[row][column]) > std::abs(rows[pivot][column]) ? row : pivot;
        }
        if (std::abs(rows[pivot][column]) < 1e-9) {
            return std::nullopt;
        }
        std::swap(rows[column], rows[pivot]);
        std::swap(right[column], right[pivot]);
        for (std::size_t row = 0; row < size; ++row) {
            const double factor = row == column ? 0 : rows[row][column] / rows[column][column];
            for (std::size_t k = 0; k < size; ++k) {
                rows[row][k] -= factor * rows[column][k];
            }
            right[row] -= factor * right[column];
        }
    }
    Vector intercepts{};
    for (std::size_t k = 0; k < size; ++k) {
        intercepts[k] = rows[k][k] / right[k];
        if (!std::isfinite(intercepts[k]) || intercepts[k] < 1e-6) {
            return std::nullopt;
        }
    }
    return intercepts;
}

}  // namespace

Normaliser::Normaliser(std::size_t objectives) : objectives_(objectives) {
    ideal_.fill(jm::infinity);
}

void Normaliser::update(const std::vector<Population>& fronts) {
    const Population& best = fronts.front();
    for (const Individual& member : best) {
        std::ranges::transform(ideal_, member.objectives, ideal_.begin(), std::ranges::min);
    }
    // The ranges come first, so that the plane is sought among numbers near one.
    for (std::size_t k = 0; k < objectives_; ++k) {
        double range = 0;
        for (auto front = fronts.begin(); range == 0 && front != fronts.end(); ++front) {
            for (const Individual& member : *front) {
                range = std::max(range, member.objectives[k] - ideal_[k]);
            }
        }
        intercepts_[k] = range > 0 ? range : 1;
    }
    find_extremes(best);
    std::vector<Vector> corners(objectives_);
    std::ranges::transform(extremes_, corners.begin(), std::cref(*this));
    if (const auto found = plane_intercepts(corners)) {
        std::ranges::transform(intercepts_, *found, intercepts_.begin(), std::multiplies());
    }
}

// An axis's extreme point minimises the achievement scalarising function along it.
void Normaliser::find_extremes(const Population& best_front) {
    std::vector<Vector> candidates = extremes_;
    for (const Individual& member : best_front) {
        candidates.push_back(member.objectives);
    }
    extremes_.clear();
    for (std::size_t axis = 0; axis < objectives_; ++axis) {
        extremes_.push_back(std::ranges::min(candidates, {}, [&](const Vector& candidate) {
            Vector scaled = (*this)(candidate);
            scaled[axis] *= 1e-6;
            return std::ranges::max(scaled);
        }));
    }
}

Vector Normaliser::operator()(const Vector& objectives) const {
    Vector scaled{};
    for (std::size_t k = 0; k < objectives_; ++k) {
        scaled[k] = (objectives[k] - ideal_[k]) / intercepts_[k];
    }
    return scaled;
}

Niching::Niching(std::size_t objectives, std::vector<Vector> references, jm::Random& random)
    : objectives_(objectives),
      lines_(std::move(references)),
      random_(random),
      normaliser_(objectives) {
    for (Vector& line : lines_) {
        const double length = std::sqrt(squared_distance(line, {}));
        for (double& component : line) {
            component /= length;
        }
    }
}

// The nearest line is the one with the longest projection.
Niching::Association Niching::associate(const Individual& individual) const {
    const Vector point = normaliser_(individual.objectives);
    std::size_t nearest = 0;
    double longest = -jm::infinity;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
        const double projection = std::inner_product(point.begin(), point.begin() + objectives_,
                                                     lines_[line].begin(), 0.0);
        if (projection > longest) {
            nearest = line;
            longest = projection;
        }
    }
    return {nearest, squared_distance(point, {}) - longest * longest};
}

void Niching::select(Population& population, std::size_t count) {
    std::vector<Population> fronts = sort_into_fronts(population, objectives_);
    if (fronts.front().front().violation == 0) {
        normaliser_.update(fronts);
    }
    population.clear();
    for (Population& front : fronts) {
        const bool split = population.size() < count && population.size() + front.size() > count;
        if (split && front.front().violation == 0) {
            fill_niches(population, front);
        }
        population.insert(population.end(), front.begin(), front.end());
    }
    violations_.resize(population.size());
    std::ranges::transform(population, violations_.begin(), &Individual::violation);
}

// Niche preservation: reorders the front so that the survivors come first. Repeatedly filling the
// niche with the lowest count is the same as sorting by the count that each member meets.
void Niching::fill_niches(std::span<const Individual> chosen, Population& front) {
    std::vector<std::size_t> members(lines_.size(), 0);
    for (const Individual& individual : chosen) {
        ++members[associate(individual).line];
    }
    random_.shuffle(front);
    std::vector<Association> places(front.size());
    std::vector<std::size_t> closest(lines_.size(), front.size());
    for (std::size_t index = 0; index < front.size(); ++index) {
        places[index] = associate(front[index]);
        std::size_t& best = closest[places[index].line];
        if (best == front.size() ||
            places[index].squared_distance < places[best].squared_distance) {
            best = index;
        }
    }
    // An empty niche takes its closest member, and after that any. Ties between niches are random.
    std::vector<std::size_t> turns = members;
    std::vector<std::pair<double, Individual>> queue;
    for (std::size_t index = 0; index < front.size(); ++index) {
        const std::size_t line = places[index].line;
        const bool empty = members[line] == 0;
        const std::size_t turn =
            empty && closest[line] == index ? 0 : turns[line]++ + (empty ? 1 : 0);
        queue.emplace_back(static_cast<double>(turn) + random_.uniform(), front[index]);
    }
    std::ranges::sort(queue, {}, [](const auto& entry) { return entry.first; });
    std::ranges::transform(queue, front.begin(), [](const auto& entry) { return entry.second; });
}

}  // namespace evolution
