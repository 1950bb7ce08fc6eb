// Comparisons of two models by duels: pairs of searches with the same task.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "apprentice/transfer/training/evaluator.hpp"

namespace apprentice::transfer {

struct Match {
    void add(int outcome);
    // Whether the wins would be so many in less than 2.5% of matches between equals, by the sign
    // test.
    bool won() const;

    std::string challenger;
    std::size_t wins = 0;
    std::size_t ties = 0;
    std::size_t losses = 0;
};

// A trained model against its start.
struct Test {
    Match match;
    double gain = 0;  // The median fall in cost, as a share of the start's.
    // The factor by which its budget may shrink until it only draws, up to `most_speed_up`. There
    // is none if it is behind with the whole budget.
    std::optional<double> speed_up{};

    static constexpr double most_speed_up = 4;
};

// Given the duels so far, it says whether to play another.
using GoesOn = std::function<bool(std::size_t)>;

// On the validation instances. It ends early once its result is beyond doubt.
Match play_match(std::string name, const Weights& challenger, const Weights& incumbent,
                 Evaluator& evaluator, std::size_t threads, const GoesOn& goes_on);

// Keeps what it has if the training is stopped.
Test play_test(const Weights& result, const Weights& start, Evaluator& evaluator,
               const GoesOn& goes_on);

}  // namespace apprentice::transfer
