#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "comparison/comparison.hpp"

namespace journeyman {

// How solvers used their heuristics. Every run weighs the same, however many calls it made.
class Usage {
public:
    Usage() = default;
    Usage(Database& database, const ComparedProblem& problem,
          const std::vector<std::size_t>& solvers);

    void add(const Usage& other);

    // For each solver and heuristic: its mean shares of `calls` and `new_bests`, and as `activity`
    // its mean calls up to each twentieth of the budget. Null if no run has any calls.
    Json to_json(const Comparison& comparison) const;

private:
    static constexpr std::size_t marks = 20;

    // Sums over runs.
    struct Heuristic {
        std::string name;
        std::string kind;
        double calls = 0;
        double new_bests = 0;
        std::array<double, marks> activity{};
    };
    struct Totals {
        void add(const Totals& other);

        // The runs that have each.
        double with_calls = 0;
        double with_new_bests = 0;
        double with_activity = 0;
        std::vector<Heuristic> heuristics;
    };

    static Totals read_shares(Statement& row);
    static void read_activity(const Database& database, std::int64_t id, Statement& row,
                              Totals& run);

    std::map<std::size_t, Totals> totals_;  // By solver.
};

}  // namespace journeyman
