#include "comparison/preferences.hpp"

#include <algorithm>
#include <cmath>

#include "journeyman/preference.hpp"

namespace journeyman {
namespace {

Points lattice(std::size_t objectives) {
    Points all(objectives);
    const int divisions = objectives == 2 ? 100 : 13;
    const double unit = 1.0 / divisions;
    for (int a = 0; a <= divisions; ++a) {
        for (int b = objectives == 2 ? divisions - a : 0; a + b <= divisions; ++b) {
            const double weights[]{a * unit, b * unit, (divisions - a - b) * unit};
            all.add({weights, objectives});
        }
    }
    return all;
}

// The authors' program judges by Tchebycheff from the origin for two objectives, and in effect by
// a weighted sum for three.
std::size_t best_row(const Points& front, Points::Row weights) {
    const jm_preference preference =
        weights.size() == 2 ? jm::tchebycheff(weights.data()) : jm::weighted_sum(weights.data());
    std::pair best{jm::infinity, std::size_t{0}};
    for (std::size_t row = 0; row < front.size(); ++row) {
        best =
            std::min(best, {jm::scalarise(preference, {front[row].data(), weights.size()}), row});
    }
    return best.second;
}

}  // namespace

Points paper_picks(const Points& front, const Points& weights, const Points& answers) {
    const Points preferences = lattice(front.objectives());
    std::vector<std::size_t> rows;
    for (std::size_t wanted = 0; wanted < preferences.size(); ++wanted) {
        for (std::size_t row = 0; row < std::min(weights.size(), answers.size()); ++row) {
            if (std::ranges::equal(preferences[wanted], weights[row],
                                   [](double a, double b) { return std::abs(a - b) < 1e-6; })) {
                rows.push_back(row);
                break;
            }
        }
    }
    if (rows.size() == preferences.size()) {
        return answers.subset(rows);
    }
    rows.clear();
    for (std::size_t wanted = 0; wanted < preferences.size(); ++wanted) {
        rows.push_back(best_row(front, preferences[wanted]));
    }
    return front.subset(rows);
}

Points mean_points(const std::vector<Points>& tables) {
    Points means(tables.front().objectives());
    for (std::size_t row = 0; row < tables.front().size(); ++row) {
        std::vector<double> point(means.objectives());
        for (const Points& table : tables) {
            for (std::size_t k = 0; k < point.size(); ++k) {
                point[k] += table[row][k] / static_cast<double>(tables.size());
            }
        }
        means.add(point);
    }
    return means;
}

}  // namespace journeyman
