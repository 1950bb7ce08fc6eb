#include "cnh/training/losses.hpp"

#include <algorithm>
#include <cmath>

namespace cnh {
namespace {

// One solution, summed in another order, must not count as better than itself.
constexpr double cost_tolerance = 1e-9;

}  // namespace

std::vector<float> reinforce_weights(const std::vector<Score>& scores, bool scaled) {
    const auto count = static_cast<double>(scores.size());
    double mean = 0;
    for (const Score& score : scores) {
        mean += score.cost / count;
    }
    double variance = 0;
    for (const Score& score : scores) {
        variance += (score.cost - mean) * (score.cost - mean) / count;
    }
    const double unit = scaled ? std::sqrt(variance) + 1e-3 : 1;
    std::vector<float> weights(scores.size());
    std::ranges::transform(scores, weights.begin(), [&](const Score& score) {
        return static_cast<float>((mean - score.cost) / unit / count);
    });
    return weights;
}

std::vector<float> pairwise_weights(const std::vector<Score>& scores, const Rollouts& rollouts) {
    const std::size_t count = scores.size();
    std::vector<double> factors(count);
    std::vector<double> odds(count);
    for (std::size_t index = 0; index < count; ++index) {
        factors[index] =
            pairwise_sharpness / static_cast<double>(rollouts.sequences[index].size() - 1);
        odds[index] = std::exp(factors[index] * rollouts.log_likelihoods[index]);
    }
    std::vector<double> slopes(count);
    double pairs = 0;
    for (std::size_t better = 0; better < count; ++better) {
        for (std::size_t worse = 0; worse < count; ++worse) {
            if (scores[better].cost < scores[worse].cost * (1 - cost_tolerance)) {
                const double slope = odds[worse] / (odds[better] + odds[worse]);
                slopes[better] += slope;
                slopes[worse] -= slope;
                ++pairs;
            }
        }
    }
    std::vector<float> weights(count);
    std::ranges::transform(slopes, factors, weights.begin(), [&](double slope, double factor) {
        return static_cast<float>(slope * factor / std::max(pairs, 1.0));
    });
    return weights;
}

}  // namespace cnh
