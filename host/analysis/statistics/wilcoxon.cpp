// Exact tails count the ways to reach each sum of ranks. Ranks are doubled to make them whole, and
// within the limits of size every count fits a double exactly.
#include "statistics/wilcoxon.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <numeric>

namespace journeyman::statistics {
namespace {

using Normal = boost::math::normal_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

double sum(Values values) { return std::accumulate(values.begin(), values.end(), 0.0); }

std::size_t doubled(double rank) { return static_cast<std::size_t>(2 * rank); }

double both_tails(double z) { return std::min(1.0, 2 * cdf(Normal(), -z)); }

double normal_p(double deviation, double variance) {
    return both_tails((std::abs(deviation) - 0.5) / std::sqrt(variance));
}

// The chance that a random subset of the ranks sums to `observed` or less.
double signed_rank_tail(Values ranks, double observed) {
    std::vector<double> ways(doubled(observed) + 1);
    ways.front() = 1;
    for (const double rank : ranks) {
        const std::size_t step = doubled(rank);
        for (std::size_t total = ways.size() - 1; total >= step; --total) {
            ways[total] += ways[total - step];
        }
    }
    return std::ldexp(sum(ways), -static_cast<int>(ranks.size()));
}

// Twice the lesser tail at `observed` of the sum of `count` of the ranks, drawn at random.
double exact_rank_sum_p(std::vector<double> ranks, std::size_t count, double observed) {
    std::ranges::sort(ranks);
    const std::size_t width = doubled(observed) + 1;
    std::vector<double> ways((count + 1) * width);  // By how many are taken, then by their sum.
    ways.front() = 1;
    for (std::size_t seen = 0; seen < ranks.size(); ++seen) {
        const std::size_t step = doubled(ranks[seen]);
        const std::size_t left = ranks.size() - seen - 1;
        for (std::size_t taken = std::min(seen + 1, count); taken > 0 && taken + left >= count;
             --taken) {
            const std::size_t end = std::min(width, taken * step + 1);
            for (std::size_t total = step + taken * (taken - 1); total < end; ++total) {
                ways[taken * width + total] += ways[(taken - 1) * width + total - step];
            }
        }
    }
    double all = 1;
    for (std::size_t taken = 0; taken < count; ++taken) {
        all = all * static_cast<double>(ranks.size() - taken) / static_cast<double>(taken + 1);
    }
    const double lower = sum(Values(ways).last(width));
    return std::min(1.0, 2 * std::min(lower, all - lower + ways.back()) / all);
}

}  // namespace

TestResult signed_rank_test(Values differences) {
    std::vector<double> sizes;
    sizes.reserve(differences.size());
    for (const double difference : differences) {
        if (difference != 0) {
            sizes.push_back(std::abs(difference));
        }
    }
    if (sizes.empty()) {
        return {};
    }
    const std::vector<double> ranked = ranks(sizes);
    double positive = 0;
    auto rank = ranked.begin();
    for (const double difference : differences) {
        positive += difference > 0 ? *rank : 0;
        rank += difference != 0 ? 1 : 0;
    }
    const double total = sum(ranked);
    const double effect = 2 * positive / total - 1;
    if (ranked.size() <= most_exact_differences) {
        return {std::min(1.0, 2 * signed_rank_tail(ranked, std::min(positive, total - positive))),
                effect};
    }
    const double squares = std::inner_product(ranked.begin(), ranked.end(), ranked.begin(), 0.0);
    return {normal_p(positive - total / 2, squares / 4), effect};
}

TestResult rank_sum_test(Values first, Values second) {
    if (first.size() > second.size()) {
        const TestResult swapped = rank_sum_test(second, first);
        return {swapped.p, -swapped.rank_biserial};
    }
    std::vector<double> pooled(first.begin(), first.end());
    pooled.insert(pooled.end(), second.begin(), second.end());
    std::vector<double> ranked = ranks(pooled);
    const double scatter = rank_scatter(ranked);
    if (first.empty() || scatter == 0) {
        return {};
    }
    const auto m = static_cast<double>(first.size());
    const auto n = static_cast<double>(second.size());
    const double expected = m * (m + n + 1) / 2;
    const double deviation = sum(Values(ranked).first(first.size())) - expected;
    const double effect = 2 * deviation / (m * n);
    if (first.size() * second.size() > most_exact_size_product) {
        return {normal_p(deviation, m * n * scatter / ((m + n) * (m + n - 1))), effect};
    }
    if (deviation > 0) {  // Small sums are quicker to count.
        std::ranges::transform(ranked, ranked.begin(), [&](double r) { return m + n + 1 - r; });
    }
    return {exact_rank_sum_p(std::move(ranked), first.size(), expected - std::abs(deviation)),
            effect};
}

double sign_test_p(double wins, double losses) {
    return std::min(1.0, 2 * cdf(boost::math::binomial(wins + losses), std::min(wins, losses)));
}

double least_signed_rank_p(std::size_t differences) {
    return std::min(1.0, std::exp2(1 - static_cast<double>(differences)));
}

double least_rank_sum_p(std::size_t first, std::size_t second) {
    double p = 2;
    for (std::size_t taken = 1; taken <= first; ++taken) {
        p *= static_cast<double>(taken) / static_cast<double>(second + taken);
    }
    return std::min(1.0, p);
}

TestResult combined(std::span<const TestResult> tests) {
    if (tests.size() < 2) {
        return tests.empty() ? TestResult{} : tests.front();
    }
    const auto count = static_cast<double>(tests.size());
    double z = 0;
    double effect = 0;
    for (const TestResult& test : tests) {
        if (test.rank_biserial != 0) {
            z += std::copysign(boost::math::quantile(Normal(), std::max(test.p, 1e-300) / 2),
                               test.rank_biserial);
        }
        effect += test.rank_biserial / count;
    }
    // Where the evidence and the mean effect point different ways, neither way is shown.
    return {z * effect > 0 ? both_tails(std::abs(z) / std::sqrt(count)) : 1, effect};
}

double a12(Values sorted_first, Values sorted_second) {
    std::size_t below = 0;
    std::size_t not_above = 0;
    std::size_t halves = 0;
    for (const double value : sorted_first) {
        while (below < sorted_second.size() && sorted_second[below] < value) {
            ++below;
        }
        while (not_above < sorted_second.size() && sorted_second[not_above] <= value) {
            ++not_above;
        }
        halves += below + not_above;
    }
    return static_cast<double>(halves) /
           static_cast<double>(2 * sorted_first.size() * sorted_second.size());
}

}  // namespace journeyman::statistics
