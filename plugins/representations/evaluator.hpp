#pragma once

#include <optional>

#include "journeyman/random.hpp"
#include "representations/problem.hpp"

namespace representations {

// As in "[3, 1, ...]", with at most so many items.
std::string abridged(const Items& items, std::size_t most);

// A problem with the size of its objectives, from which the price of violation follows.
struct ScaledProblem : Problem {
    // Values solutions from `draw`. Throws BadInput if the problem is unsound.
    ScaledProblem(Problem problem, const std::function<Items(const Problem&, jm::Random&)>& draw);

    double prohibitive_price() const { return std::max(1e6, 1e3 * magnitude); }
    // None if the function declines.
    std::optional<jm::Value> value_of(const Items& items) const;
    // From its numbers, which must be within the bounds, and perhaps distinct.
    Solution read(jm::File file, bool distinct) const;

    double magnitude = 0;
};

// One thread's calls of the function. It remembers recent values, since a search near a local
// optimum meets the same neighbours again and again, and offers each solution to a Pareto archive.
class Evaluator {
public:
    enum class Outcome { remembered, computed, archived };

    Evaluator(const ScaledProblem& problem, jm::Host host);

    Outcome evaluate(Solution& solution);

private:
    const ScaledProblem& problem_;
    jm::Host host_;
    // A direct-mapped cache. Each entry has a solution's hash, objectives and violation.
    std::vector<std::uint64_t> hashes_;
    std::vector<double> values_;
};

}  // namespace representations
