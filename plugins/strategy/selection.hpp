// The standard heuristic selection methods.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "journeyman/random.hpp"

namespace strategy {

enum class SelectionRule {
    random,
    random_descent,
    random_permutation,
    greedy,
    reinforcement,
    choice_function
};
inline constexpr const char* selection_names =
    "random|random-descent|random-permutation|greedy|reinforcement|choice-function";

// A weight for each heuristic. Some must be positive.
using Shares = std::vector<double>;

// What one call did to the current solution's cost, whether or not its result is accepted.
struct Feedback {
    int heuristic;
    double gain;
    double seconds;  // Nominal ones.
};

class Selection {
public:
    virtual ~Selection() = default;

    // The heuristics to try on the current solution, whose best result is the candidate.
    virtual std::span<const int> choose() = 0;
    virtual void learn(const Feedback& /*feedback*/) {}
};

// The generator must outlive the rule.
std::unique_ptr<Selection> make_selection(SelectionRule rule, int heuristics, jm::Random& random);
// Draws each heuristic independently, in proportion to its share.
std::unique_ptr<Selection> make_selection(Shares shares, jm::Random& random);

}  // namespace strategy
