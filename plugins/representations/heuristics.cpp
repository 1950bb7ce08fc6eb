#include "representations/heuristics.hpp"

#include <cmath>

#include "journeyman/preference.hpp"

namespace representations {
namespace {

// A call of the function, in units of a trial whose value is remembered.
constexpr int evaluation_work = 10;

}  // namespace

Heuristics::Heuristics(const ScaledProblem& problem, jm::Host host, std::uint64_t seed,
                       const std::vector<int>& variants)
    : problem_(problem),
      host_(host),
      random_(seed),
      evaluator_(problem, host),
      neighbourhoods_(static_cast<int>(variants.size())),
      variants_(variants.begin(), variants.end()) {}

Evaluator::Outcome Heuristics::evaluate(jm::Move& move, Solution& solution) {
    const Evaluator::Outcome outcome = evaluator_.evaluate(solution);
    move.add_work(outcome == Evaluator::Outcome::remembered ? 1 : evaluation_work);
    return outcome;
}

std::pair<double, double> Heuristics::rank(const jm::Move& move, const Solution& solution) const {
    const std::size_t count = problem_.objectives.size();
    auto minimised = solution.value.objectives;
    for (std::size_t k = 0; k < count; ++k) {
        minimised[k] *= problem_.objectives[k].sense == JM_MAXIMISE ? -1 : 1;
    }
    const double cost = move.preference() == nullptr
                            ? minimised[0]
                            : jm::scalarise(*move.preference(), {minimised.data(), count});
    return std::isinf(move.violation_price())
               ? std::pair(solution.value.violation, cost)
               : std::pair(0.0, cost + move.violation_price() * solution.value.violation);
}

void Heuristics::climb(jm::Move& move, Solution& solution, int trials) {
    for (; trials > 0 && !host_.expired(); --trials) {
        try_moves(move, solution, 1);
        if (rank(move, trial_) <= rank(move, solution)) {
            std::swap(solution, trial_);
        }
    }
}

std::int64_t Heuristics::draw_length(std::int64_t most) {
    const double drawn = std::exp(random_.uniform() * std::log(static_cast<double>(most) + 1));
    return std::min(static_cast<std::int64_t>(drawn), most);
}

int Heuristics::count_between(double least, double most, double parameter) {
    return static_cast<int>(least * std::pow(most / least, parameter) + 1e-9);
}

void Heuristics::try_moves(jm::Move& move, const Solution& origin, int count) {
    const int neighbourhood = neighbourhoods_.choose(random_);
    const int variant = variants_[neighbourhood].choose(random_);
    trial_.items = origin.items;
    for (; count > 0; --count) {
        move_randomly(trial_.items, neighbourhood, variant);
    }
    // A remembered trial earns nothing, so an exhausted neighbourhood is drawn less.
    const Evaluator::Outcome outcome = evaluate(move, trial_);
    const bool remembered = outcome == Evaluator::Outcome::remembered;
    const double credit = remembered ? 0
                          : outcome == Evaluator::Outcome::archived
                              ? 1
                              : credit_for(rank(move, origin), rank(move, trial_));
    const double cost = remembered ? 1.0 / evaluation_work : 1;
    learn(credit > 0);
    neighbourhoods_.credit(credit, cost);
    variants_[neighbourhood].credit(credit, cost);
}

double Heuristics::credit_for(std::pair<double, double> before, std::pair<double, double> after) {
    constexpr double quantile = 0.1;
    constexpr double step_size = 0.1;
    constexpr double small_rise_credit = 0.3;
    if (after < before) {
        return 1;
    }
    const double rise = after.second - before.second;
    if (after.first > before.first || rise == 0) {
        return 0;
    }
    small_rise_ = small_rise_ > 0 ? small_rise_ : rise;
    const bool small = rise <= small_rise_;
    small_rise_ *= 1 + step_size * (quantile - (small ? 1 : 0));
    return small ? small_rise_credit : 0;
}

void Heuristics::mutate(jm::Move& move, Solution& solution) {
    try_moves(move, solution, count_between(1, 4, move.intensity()));
    std::swap(solution, trial_);
}

void Heuristics::kick(jm::Move& move, Solution& solution) {
    const int neighbourhood = neighbourhoods_.choose(random_);
    const double most = std::clamp(static_cast<double>(problem_.size()) / 4, 3.0, 64.0);
    for (int left = count_between(1, most, move.intensity()); left > 0; --left) {
        move_randomly(solution.items, neighbourhood, 0);
    }
    learn(false);
    evaluate(move, solution);
}

void Heuristics::hill_climb(jm::Move& move, Solution& solution) {
    climb(move, solution, count_between(4, 256, move.depth()));
}

void Heuristics::explore(jm::Move& move, Solution& solution) {
    for (int left = count_between(4, 64, move.depth()); left > 0 && !host_.expired(); --left) {
        try_moves(move, solution, 1);
    }
}

}  // namespace representations
