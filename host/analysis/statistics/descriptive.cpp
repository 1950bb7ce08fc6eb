#include "statistics/descriptive.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

namespace journeyman::statistics {
namespace {

// Gives each value `worth(least, begin, end)`, where those equal to it take these places, from 0.
template <class Equal, class Worth>
std::vector<double> share_places(Values values, Equal equal, Worth worth) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return values[index]; });
    std::vector<double> shares(values.size());
    for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
        const double least = values[order[begin]];
        do {
            ++end;
        } while (end < order.size() && equal(least, values[order[end]]));
        const double share = worth(least, begin, end);
        for (std::size_t place = begin; place < end; ++place) {
            shares[order[place]] = share;
        }
    }
    return shares;
}

double squares_around(Values values, double centre) {
    double sum = 0;
    for (const double value : values) {
        sum += (value - centre) * (value - centre);
    }
    return sum;
}

}  // namespace

double mean(Values values) {
    if (values.empty()) {
        return NAN;
    }
    // Summing differences keeps the mean of equal values exact.
    double excess = 0;
    for (const double value : values) {
        excess += value - values.front();
    }
    return values.front() + excess / static_cast<double>(values.size());
}

double standard_deviation(Values values) {
    if (values.size() < 2) {
        return NAN;
    }
    return std::sqrt(squares_around(values, mean(values)) / static_cast<double>(values.size() - 1));
}

double quantile(Values sorted, double share) {
    if (sorted.empty()) {
        return NAN;
    }
    const double place = share * static_cast<double>(sorted.size() - 1);
    const double below = sorted[static_cast<std::size_t>(place)];
    const double above = sorted[static_cast<std::size_t>(std::ceil(place))];
    return below == above ? below : below + (place - std::floor(place)) * (above - below);
}

std::vector<double> ranks(Values values) {
    return share_places(values, std::equal_to(), [](double, std::size_t begin, std::size_t end) {
        return static_cast<double>(begin + end + 1) / 2;
    });
}

double rank_scatter(Values ranks) {
    return squares_around(ranks, static_cast<double>(ranks.size() + 1) / 2);
}

std::vector<double> formula_one_points(Values values) {
    static constexpr std::array<double, 8> points{10, 8, 6, 5, 4, 3, 2, 1};
    return share_places(values, std::equal_to(), [](double, std::size_t begin, std::size_t end) {
        return std::accumulate(points.begin() + std::min(begin, points.size()),
                               points.begin() + std::min(end, points.size()), 0.0) /
               static_cast<double>(end - begin);
    });
}

bool nearly_equal(double a, double b) {
    return a == b || std::abs(a - b) < 1e-12 * std::min(std::abs(a), std::abs(b));
}

std::vector<double> with_noise_removed(Values values) {
    return share_places(values, nearly_equal,
                        [](double least, std::size_t, std::size_t) { return least; });
}

}  // namespace journeyman::statistics
