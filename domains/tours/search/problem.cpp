#include "tours/search/problem.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace tour {
namespace {

using geometry::Formula;
using geometry::Metric;

// At least the longest edge. Formulas obey the triangle inequality, but for their rounding.
double longest_edge(const Metric& metric) {
    const bool matrix = metric.formula() == Formula::matrix;
    double longest = 0;
    for (int from = 0; from < (matrix ? metric.size() : 1); ++from) {
        for (int to = 0; to < metric.size(); ++to) {
            longest = std::max(longest, std::abs(metric(from, to)));
        }
    }
    return matrix ? longest : 3 * longest;
}

// A table beats a square root only while it stays in the cache, but beats trigonometry for longer.
int largest_table(const Metric& metric) {
    return metric.formula() == Formula::euclidean || metric.formula() == Formula::matrix ? 512
                                                                                         : 1024;
}

// Whole numbers must lie on the grid that `shift` gives.
bool is_rounded_plane(const Metric& metric, double shift) {
    return metric.formula() == Formula::euclidean && metric.scale() == 1 &&
           metric.rounding() == geometry::Rounding::nearest && shift < 0x1p52 &&
           std::ranges::all_of(metric.points(), [](const auto& point) { return point.z == 0; });
}

}  // namespace

Problem::Problem(std::vector<Metric> metrics)
    : metrics_(std::move(metrics)),
      size_(metrics_.front().size()),
      objectives_(static_cast<int>(metrics_.size())) {
    constexpr int edges_in_a_move = 16;
    bool small = false;
    for (int k = 0; k < objectives_; ++k) {
        directed_ = directed_ || !metrics_[k].symmetric();
        small = small || size_ <= largest_table(metrics_[k]);
        const double bound = (size_ + edges_in_a_move) * longest_edge(metrics_[k]);
        shifts_[k] = bound > 0 ? std::ldexp(1.5, std::ilogb(bound) + 1) : 0;
        check_grid(k);
    }
    if (small) {
        tabulate();
    } else if (objectives_ == 1 && is_rounded_plane(metrics_.front(), shifts_.front())) {
        points_.reserve(size_);
        for (const geometry::Point& point : metrics_.front().points()) {
            points_.push_back({point.x, point.y});
        }
    }
}

void Problem::check_grid(int objective) const {
    constexpr int sampled_nodes = 16;
    constexpr double tolerance = 1e-4;
    double total = 0;
    double error = 0;
    for (int from = 0; from < size_; from += 1 + size_ / sampled_nodes) {
        std::pair nearest{jm::infinity, from};
        for (int to = 0; to < size_; ++to) {
            if (const double length = std::abs(metrics_[objective](from, to)); length > 0) {
                nearest = std::min(nearest, {length, to});
            }
        }
        const double exact = metrics_[objective](from, nearest.second);
        total += std::abs(exact);
        error += std::abs(snapped(objective, from, nearest.second) - exact);
    }
    if (!(error <= tolerance * total)) {
        throw jm::BadInput(fmt::format(
            "the distances of objective {} span too wide a range to be added up: beside edges of "
            "about {:.0e} the short ones vanish; give forbidden edges a smaller length",
            objective + 1, longest_edge(metrics_[objective])));
    }
}

void Problem::tabulate() {
    table_.reserve(static_cast<std::size_t>(size_) * size_ * objectives_);
    for (int from = 0; from < size_; ++from) {
        for (int to = 0; to < size_; ++to) {
            for (int k = 0; k < objectives_; ++k) {
                table_.push_back(snapped(k, from, to));
            }
        }
    }
}

Lengths Problem::measure(std::span<const int> order) const {
    Lengths total{};
    for (std::size_t position = 0; position < order.size(); ++position) {
        count(order[position], order[position + 1 < order.size() ? position + 1 : 0], 1, total);
    }
    return total;
}

}  // namespace tour
