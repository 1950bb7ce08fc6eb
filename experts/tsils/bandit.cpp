#include "tsils/bandit.hpp"

#include <cmath>
#include <utility>

namespace tsils {
namespace {

// By Marsaglia's polar method.
double draw_normal(jm::Random& random) {
    while (true) {
        const double x = random.uniform(-1, 1);
        const double y = random.uniform(-1, 1);
        if (const double square = x * x + y * y; square > 0 && square < 1) {
            return x * std::sqrt(-2 * std::log(square) / square);
        }
    }
}

// By the method of Marsaglia and Tsang (2000).
double draw_gamma(double shape, jm::Random& random) {
    const double d = shape - 1.0 / 3;
    while (true) {
        const double x = draw_normal(random);
        const double root = 1 + x / std::sqrt(9 * d);
        const double v = root * root * root;
        const double u = random.uniform();
        if (v > 0 && (u < 1 - 0.0331 * x * x * x * x ||
                      std::log(u) < x * x / 2 + d * (1 - v + std::log(v)))) {
            return d * v;
        }
    }
}

}  // namespace

double draw_beta(double a, double b, jm::Random& random) {
    // Late in a search most arms have no recent win, and then there is a closed form.
    if (a == 1) {
        return 1 - std::pow(random.uniform(), 1 / b);
    }
    const double x = draw_gamma(a, random);
    return x / (x + draw_gamma(b, random));
}

int Bandit::choose(jm::Random& random) const {
    int chosen = 0;
    double largest = -1;
    for (int arm = 0; arm < std::ssize(arms_); ++arm) {
        const double sample = draw_beta(1 + arms_[arm].wins, 1 + arms_[arm].losses, random);
        if (sample > largest) {
            largest = sample;
            chosen = arm;
        }
    }
    return chosen;
}

void Bandit::observe(int arm, bool won) {
    const Observation observation{static_cast<std::uint8_t>(arm), won};
    ++count_of(observation);
    if (observations_.size() < window_) {
        observations_.push_back(observation);
    } else {
        --count_of(std::exchange(observations_[oldest_], observation));
        oldest_ = (oldest_ + 1) % window_;
    }
}

}  // namespace tsils
