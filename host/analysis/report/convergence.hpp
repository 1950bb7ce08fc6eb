#pragma once

#include <array>
#include <map>
#include <vector>

#include "comparison/comparison.hpp"

namespace journeyman {

// What runs had reached at fixed shares of the longest run on their problem. The shares rise by
// equal factors from a thousandth to the whole.
class Convergence {
public:
    Convergence() = default;
    // The objective or hypervolume of these solvers' runs. Runs without a record are left out.
    Convergence(Database& database, const ComparedProblem& problem,
                const std::vector<std::size_t>& solvers);

    // Adds a problem's quartiles, as gaps to its best value. They are averaged over the problems.
    void add_gaps(const Convergence& other, const ComparedProblem& problem);

    // The `axis`, its values `x`, and each solver's quartiles. Null if there is nothing to show.
    Json to_json(const Comparison& comparison) const;

private:
    static constexpr std::size_t moments = 37;
    // Minimised, and infinite before the first solution.
    using Costs = std::array<double, moments>;
    struct Line {
        std::array<Costs, 3> quartiles{};  // Summed over the problems.
        std::size_t problems = 0;
        std::size_t runs = 0;
    };

    static Line line_of(const std::vector<Costs>& runs);
    double moment(std::size_t index) const;

    const char* axis_ = "share";
    double end_ = 1;
    double sign_ = 1;
    int digits_ = 4;
    std::map<std::size_t, Line> lines_;  // By solver.
};

}  // namespace journeyman
