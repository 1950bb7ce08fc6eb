#include "apprentice/transfer/training/matches.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/binomial.hpp>
#include <cmath>

namespace apprentice::transfer {
namespace {

constexpr double significance = 0.025;
// In standard deviations of a coin's lead.
constexpr double hopeless = -1.5;
constexpr double overwhelming = 4;

double lead_of(const Match& match) {
    return static_cast<double>(match.wins) - static_cast<double>(match.losses);
}

bool is_decided(const Match& match) {
    const double deviations = lead_of(match) / std::sqrt(match.wins + match.losses + 4);
    return deviations < hopeless || deviations > overwhelming;
}

}  // namespace

void Match::add(int outcome) { ++(outcome > 0 ? wins : outcome < 0 ? losses : ties); }

bool Match::won() const {
    return wins > 0 &&
           cdf(boost::math::binomial(static_cast<double>(wins + losses)), losses) < significance;
}

Match play_match(std::string name, const Weights& challenger, const Weights& incumbent,
                 Evaluator& evaluator, std::size_t threads, const GoesOn& goes_on) {
    Match match{std::move(name)};
    for (std::size_t played = 0; goes_on(played) && !is_decided(match);) {
        // The threads share the duels of one budget, so that none waits long.
        Task task = evaluator.draw(Part::validation);
        std::vector<Trial> trials;
        for (; trials.size() < threads; ++task.seed, ++played) {
            trials.insert(trials.end(), {{task, &challenger}, {task, &incumbent}});
        }
        const std::vector<Result> results = evaluator.search(trials);
        for (std::size_t index = 0; index < results.size(); index += 2) {
            match.add(compare(results[index], results[index + 1]));
        }
    }
    return match;
}

Test play_test(const Weights& result, const Weights& start, Evaluator& evaluator,
               const GoesOn& goes_on) {
    std::array<Match, 3> by_halvings;
    std::vector<double> gains;
    try {
        for (std::size_t played = 0; goes_on(played); ++played) {
            const Task task = evaluator.draw(Part::test);
            const std::vector<Result> results = evaluator.search(
                std::array<Trial, 4>{{{task, &start},
                                      {task, &result},
                                      {task.with_budget_times(0.5), &result},
                                      {task.with_budget_times(1 / Test::most_speed_up), &result}}});
            for (std::size_t halvings = 0; halvings < by_halvings.size(); ++halvings) {
                by_halvings[halvings].add(compare(results[halvings + 1], results[0]));
            }
            if (results[0].violation == 0 && results[1].violation == 0 &&
                results[0].objective != 0) {
                gains.push_back((results[0].objective - results[1].objective) /
                                std::abs(results[0].objective));
            }
        }
    } catch (const jm::Halt& halt) {
        if (halt.status() != JM_STOP) {
            throw;
        }
    }

    Test test{by_halvings[0]};
    test.match.challenger = "the result";
    if (!gains.empty()) {
        std::ranges::sort(gains);
        test.gain = (gains[(gains.size() - 1) / 2] + gains[gains.size() / 2]) / 2;
    }
    if (lead_of(by_halvings[0]) > 0) {
        test.speed_up = Test::most_speed_up;
        for (std::size_t halvings = by_halvings.size() - 1; halvings > 0; --halvings) {
            const double ahead = lead_of(by_halvings[halvings - 1]);
            if (const double behind = -lead_of(by_halvings[halvings]); ahead > 0 && behind >= 0) {
                test.speed_up =
                    std::exp2(static_cast<double>(halvings) - behind / (ahead + behind));
            }
        }
    }
    return test;
}

}  // namespace apprentice::transfer
