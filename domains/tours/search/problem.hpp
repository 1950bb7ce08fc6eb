#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/base.hpp"

namespace tour {

// One number per objective.
using Lengths = std::array<double, jm::max_objectives>;

// The edges' lengths under each objective. They are snapped to a binary grid, about 2^-50 of the
// longest possible tour, on which every sum is exact. A tour therefore has one length however it
// was reached, and cannot enter an archive a second time through rounding.
class Problem {
public:
    // The metrics have one size. Throws jm::BadInput if the grid would distort their short edges.
    explicit Problem(std::vector<geometry::Metric> metrics);

    int size() const { return size_; }
    int objectives() const { return objectives_; }
    // Whether any objective depends on the direction of travel.
    bool directed() const { return directed_; }
    const geometry::Metric& metric(int objective) const { return metrics_[objective]; }

    [[gnu::always_inline]] double length(int objective, int from, int to) const {
        if (!points_.empty()) {
            const double x = points_[from][0] - points_[to][0];
            const double y = points_[from][1] - points_[to][1];
            // NOLINTNEXTLINE(bugprone-incorrect-roundings): it must round as the metric does.
            return static_cast<double>(static_cast<long long>(std::sqrt(x * x + y * y) + 0.5));
        }
        return table_.empty() ? snapped(objective, from, to) : row(from, to)[objective];
    }
    double weighted(const Lengths& weights, int from, int to) const {
        double sum = 0;
        if (table_.empty()) {
            for (int k = 0; k < objectives_; ++k) {
                sum += weights[k] * snapped(k, from, to);
            }
            return sum;
        }
        const double* lengths = row(from, to);
        if (objectives_ == 2) {
            return weights[0] * lengths[0] + weights[1] * lengths[1];
        }
        for (int k = 0; k < objectives_; ++k) {
            sum += weights[k] * lengths[k];
        }
        return sum;
    }
    // Adds an edge's lengths, times `sign`, to `total`.
    void count(int from, int to, double sign, Lengths& total) const {
        for (int k = 0; k < objectives_; ++k) {
            total[k] += sign * length(k, from, to);
        }
    }
    // The lengths of the closed tour through these nodes.
    Lengths measure(std::span<const int> order) const;

private:
    double snapped(int objective, int from, int to) const {
        return (metrics_[objective](from, to) + shifts_[objective]) - shifts_[objective];
    }
    const double* row(int from, int to) const {
        return &table_[(static_cast<std::size_t>(from) * size_ + to) * objectives_];
    }
    void check_grid(int objective) const;
    void tabulate();

    std::vector<geometry::Metric> metrics_;
    int size_;
    int objectives_;
    bool directed_ = false;
    Lengths shifts_{};
    // Only for one objective of TSPLIB's EUC_2D, which is then computed without the metric's cases.
    std::vector<std::array<double, 2>> points_;
    std::vector<double> table_;  // Small instances only.
};

}  // namespace tour
