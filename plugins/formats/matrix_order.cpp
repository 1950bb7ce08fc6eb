#include "formats/matrix_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <ranges>
#include <string>

#include "formats/text.hpp"
#include "journeyman/base.hpp"

namespace formats {
namespace {

// Roads never fit straight lines exactly, so another order must fit this many times better.
constexpr double clearly_better = 2.5;

// One-way streets lengthen one direction only.
double shorter_way(const geometry::Metric& metric, int a, int b) {
    return std::min(metric(a, b), metric(b, a));
}

std::string misplaced(int row, int place) {
    return fmt::format("row {} of its distances fits the place listed as number {}", row + 1,
                       place + 1);
}

// Tries every order, and compares each distance's share of the total.
std::optional<std::string> mismatch_of_few(const geometry::Metric& matrix,
                                           const geometry::Metric& straight) {
    const int size = matrix.size();
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    // Every leg may take a fixed time besides, but a few distances cannot show that too.
    const bool centred = size >= 5;
    const auto shares = [&](const geometry::Metric& metric) {
        const auto total = [&](double offset) {
            double sum = 0;
            for (int a = 0; a < size; ++a) {
                for (int b = 0; b < a; ++b) {
                    sum += 2 * std::abs(shorter_way(metric, a, b) - offset);
                }
            }
            return sum;
        };
        const double offset = centred ? total(0) / (size * (size - 1)) : 0;
        const double whole = total(offset);
        return geometry::Metric::among(order, [&](int a, int b) {
            return whole > 0 ? (shorter_way(metric, a, b) - offset) / whole : 0;
        });
    };
    const geometry::Metric given = shares(matrix);
    const geometry::Metric expected = shares(straight);
    const auto misfit = [&] {
        double sum = 0;
        for (int a = 0; a < size; ++a) {
            for (int b = 0; b < a; ++b) {
                sum += 2 * std::abs(given(a, b) - expected(order[a], order[b]));
            }
        }
        return sum;
    };
    // Among fewer distances, a fair fit is more often chance.
    double least =
        std::min(centred ? 0.07 * size : 0.05 * (size - 2), (misfit() - 0.05) / clearly_better);
    std::optional<std::string> found;
    while (std::ranges::next_permutation(order).found) {
        if (const double own = misfit(); own < least) {
            least = own;
            int row = 0;
            while (order[row] == row) {
                ++row;
            }
            found = misplaced(row, order[row]);
        }
    }
    return found;
}

// For each node, its distances to a sample of nodes, as ranks from 0 to 1 among them all. Ranks
// are proof against forbidden arcs, and against times that grow more slowly than lengths.
std::vector<double> ranked_distances(const geometry::Metric& metric, int samples) {
    std::vector<double> values;
    for (int node = 0; node < metric.size(); ++node) {
        for (int sample = 0; sample < samples; ++sample) {
            values.push_back(shorter_way(metric, node, sample * metric.size() / samples));
        }
    }
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    for (double& value : values) {
        const auto equal = std::ranges::equal_range(sorted, value);
        value = (static_cast<double>(equal.begin() - sorted.begin()) + 0.5 * equal.size()) /
                static_cast<double>(sorted.size());
    }
    return values;
}

std::optional<std::string> mismatch_of_many(const geometry::Metric& matrix,
                                            const geometry::Metric& straight) {
    constexpr double unrelated = 0.22;  // Independent ranks differ by a third.
    constexpr double noticeable = 0.1;
    const int size = matrix.size();
    const int samples = std::min(size, 48);
    const std::vector<double> given = ranked_distances(matrix, samples);
    const std::vector<double> expected = ranked_distances(straight, samples);
    const auto misfit = [&](int row, int place) {
        double sum = 0;
        for (int sample = 0; sample < samples; ++sample) {
            const int node = sample * size / samples;
            if (node != row && node != place) {
                sum += std::abs(given[row * samples + sample] - expected[place * samples + sample]);
            }
        }
        return sum / samples;
    };
    std::vector<double> own(size);
    std::vector<int> worst(size);
    for (int node = 0; node < size; ++node) {
        own[node] = misfit(node, node);
        worst[node] = node;
    }
    if (std::accumulate(own.begin(), own.end(), 0.0) > unrelated * size) {
        return "its distances bear little relation to the coordinates";
    }
    std::ranges::stable_sort(worst, std::greater{}, [&](int node) { return own[node]; });
    worst.resize(samples);
    for (const int row : worst) {
        for (int place = 0; place < size; ++place) {
            const double both = std::min(own[row], own[place]);
            if (both > noticeable && clearly_better * misfit(row, place) < both) {
                return misplaced(row, place);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

jm_parameter matrix_order_parameter() {
    return jm::parameter::choice(
        "matrix_order", "", "same",
        "Says that a matrix without labels follows the stops, whatever their coordinates suggest.");
}

std::vector<int> rows_by_waypoint(const MatrixTable& matrix,
                                  const std::vector<geometry::Point>& places,
                                  const std::vector<std::string>& names) {
    constexpr double tolerance = 50;  // Metres, beyond those by which a stop was moved.
    const int count = static_cast<int>(places.size());
    if (matrix.waypoints.empty() || count > matrix.size) {
        return {};
    }
    std::vector<geometry::Point> all = places;
    std::ranges::transform(matrix.waypoints, std::back_inserter(all), &Waypoint::place);
    const geometry::Metric metres(geometry::Formula::great_circle, all, geometry::Rounding::none,
                                  1000);
    const auto misfit = [&](int place, int row) {
        return std::abs(metres(place, count + row) - matrix.waypoints[row].moved);
    };
    std::vector<int> rows;
    std::vector<int> strays;
    bool in_order = count == matrix.size;
    for (int place = 0; place < count; ++place) {
        const bool own = count == matrix.size && misfit(place, place) <= tolerance;
        rows.push_back(own ? place
                           : std::ranges::min(std::views::iota(0, matrix.size), {}, [&](int row) {
                                 return misfit(place, row) + metres(place, count + row);
                             }));
        in_order = in_order && rows.back() == place;
        if (misfit(place, rows.back()) > tolerance) {
            strays.push_back(place);
        }
    }
    if (in_order || strays.empty()) {
        return rows;
    }
    if (2 * std::ssize(strays) > count) {
        return {};
    }
    throw jm::BadInput(fmt::format(
        "{}: none of its locations is at {}, so it is for other stops. If it is for these, in "
        "their order, --set matrix_order=same",
        matrix.file_name,
        names.empty() ? fmt::format("stop number {}", strays[0] + 1)
                      : in_quotes(names[strays[0]])));
}

void check_matrix_order(const geometry::Metric& matrix, std::string_view matrix_file,
                        const std::vector<geometry::Point>& places, bool geographic,
                        std::string_view places_file, const jm::Settings& settings) {
    using geometry::Formula;
    constexpr int few = 8;
    if (places.empty() || settings.has("matrix_order")) {
        return;
    }
    // With many roads missing, the rest say too little.
    int missing = 0;
    for (int from = 0; from < matrix.size(); ++from) {
        for (int to = 0; to < from; ++to) {
            missing += shorter_way(matrix, from, to) == jm::infinity ? 1 : 0;
        }
    }
    if (missing > (matrix.size() <= few ? 0 : matrix.size() * matrix.size() / 40)) {
        return;
    }
    const geometry::Metric straight(geographic ? Formula::great_circle : Formula::euclidean,
                                    places);
    if (const auto reason = matrix.size() <= few ? mismatch_of_few(matrix, straight)
                                                 : mismatch_of_many(matrix, straight)) {
        throw jm::BadInput(fmt::format(
            "{}: the matrix seems to be in another order than {}: {}. Label its rows with the "
            "stops' names, or with 1, 2, 3 and so on for their places in that file. If the order "
            "is right, --set matrix_order=same",
            matrix_file, places_file, *reason));
    }
}

}  // namespace formats
