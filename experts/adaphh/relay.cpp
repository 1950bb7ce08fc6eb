#include "adaphh/relay.hpp"

#include <cmath>
#include <utility>

namespace adaphh {
namespace {

constexpr std::size_t remembered_followers = 10;
constexpr int longest_suspension = 10;

std::optional<int> look_for(HeuristicClass wanted, const Records& records, jm::Random& random) {
    for (int draw = 0; draw < 9; ++draw) {
        const int heuristic = random.below(static_cast<int>(records.size()));
        if (records[heuristic].kind == wanted) {
            return heuristic;
        }
    }
    return std::nullopt;
}

}  // namespace

Relay::Relay(int heuristics)
    : first_probabilities_(heuristics, 1.0 / heuristics), followers_(heuristics) {}

double Relay::probability(int iteration, int phase_length) const {
    if (suspended_phases_ > 0 || iteration == phase_length) {
        return 0;
    }
    const double exponent =
        std::clamp((new_bests_ - successes_ + 1) / (successes_ + 1), 0.02, 50.0);
    return std::pow(static_cast<double>(iteration) / phase_length, exponent);
}

std::optional<int> Relay::draw_second(int first_heuristic, const Records& records,
                                      jm::Random& random) const {
    const std::vector<int>& followers = followers_[first_heuristic];
    if (!followers.empty() && random.chance(0.25)) {
        return followers[random.below(followers.size())];
    }
    const std::optional<int> improver =
        random.chance(0.5) ? look_for(HeuristicClass::improver, records, random) : std::nullopt;
    return improver ? improver : look_for(HeuristicClass::mostly_improving, records, random);
}

void Relay::add_follower(int first_heuristic, int second) {
    std::vector<int>& followers = followers_[first_heuristic];
    if (followers.size() == remembered_followers) {
        followers.erase(followers.begin());
    }
    followers.push_back(second);
}

void Relay::reward(int first_heuristic, double slowness_of_second) {
    ++successes_;
    succeeded_in_phase_ = true;
    const double step = std::max(0.5 / slowness_of_second, 0.02);
    for (double& probability : first_probabilities_) {
        probability *= 1 - step;
    }
    first_probabilities_[first_heuristic] += step;
}

void Relay::close_phase() {
    if (suspended_phases_ > 0) {
        --suspended_phases_;
    } else if (std::exchange(succeeded_in_phase_, false)) {
        last_suspension_ = 0;
    } else {
        last_suspension_ = std::min(last_suspension_ + 1, longest_suspension);
        suspended_phases_ = last_suspension_;
    }
}

}  // namespace adaphh
