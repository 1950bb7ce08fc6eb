// Two solvers against each other.
#include <algorithm>
#include <cmath>

#include "comparison/steps.hpp"
#include "journeyman/base.hpp"
#include "statistics/multiple.hpp"
#include "statistics/wilcoxon.hpp"

namespace journeyman {
namespace {

using statistics::TestResult;

bool paired_by_seed(const Sample& first, const Sample& second) {
    // Runs without a seed come first.
    return first.runs.front().seed &&
           std::ranges::equal(first.runs, second.runs, {}, &ComparedRun::seed,
                              &ComparedRun::seed) &&
           std::ranges::adjacent_find(first.runs, {}, &ComparedRun::seed) == first.runs.end();
}

// The effect is positive where the first is better.
TestResult test_runs(const Sample& first, const Sample& second) {
    if (!paired_by_seed(first, second)) {
        return statistics::rank_sum_test(second.costs, first.costs);
    }
    std::vector<double> differences(first.costs.size());
    std::ranges::transform(first.costs, second.costs, differences.begin(),
                           [](double own, double other) { return own == other ? 0 : other - own; });
    return statistics::signed_rank_test(differences);
}

// By what share of the larger mean the first is better. This has no unit, so problems of any size
// weigh alike, and it exists where the best value is zero.
double relative_lead(const ComparedProblem& problem, const Sample& first, const Sample& second) {
    if (statistics::nearly_equal(first.mean, second.mean)) {
        return 0;
    }
    return (problem.maximised ? first.mean - second.mean : second.mean - first.mean) /
           std::max(std::abs(first.mean), std::abs(second.mean));
}

// Empty if they share no problem.
std::optional<SolverPair> test_pair(const Comparison& comparison, const ProblemGroup& group,
                                    std::size_t first_solver, std::size_t second_solver) {
    SolverPair pair;
    pair.first = first_solver;
    pair.second = second_solver;
    std::vector<TestResult> tests;
    std::vector<double> leads;
    std::vector<double> margins;  // The leads, but for what unsolved runs decide.
    std::vector<double> chances;
    for (const std::size_t position : group.problems) {
        const ComparedProblem& problem = comparison.problems[position];
        const Sample* first = problem.sample_of(first_solver);
        const Sample* second = problem.sample_of(second_solver);
        if (first == nullptr || second == nullptr || first->runs.empty() || second->runs.empty()) {
            continue;
        }
        const TestResult& test = tests.emplace_back(test_runs(*first, *second));
        ++(test.p >= significance_level ? pair.equal
           : test.rank_biserial > 0     ? pair.better
                                        : pair.worse);
        leads.push_back(relative_lead(problem, *first, *second));
        const double reliability = second->counts.unsolved_share() - first->counts.unsolved_share();
        margins.push_back(first->rank == second->rank ? 0
                          : reliability != 0          ? reliability * jm::infinity
                                                      : leads.back());
        chances.push_back(statistics::a12(second->sorted_costs, first->sorted_costs));
    }
    if (tests.empty()) {
        return std::nullopt;
    }
    const TestResult overall = tests.size() < fewest_problems_tested
                                   ? statistics::combined(tests)
                                   : statistics::signed_rank_test(margins);
    pair.p = overall.p;
    pair.rank_biserial = overall.rank_biserial;
    pair.advantage = mean_of_known(std::move(leads));
    pair.a12 = statistics::mean(chances);
    return pair;
}

}  // namespace

std::vector<SolverPair> test_pairs(const Comparison& comparison, const ProblemGroup& group) {
    const std::size_t solvers = group.standings.size();
    const bool all = solvers <= most_solvers_paired;
    std::vector<SolverPair> pairs;
    std::vector<double> p_values;
    for (std::size_t first = 0; first < (all ? solvers : 1); ++first) {
        for (std::size_t second = first + 1; second < solvers; ++second) {
            if (const auto pair = test_pair(comparison, group, group.standings[first].solver,
                                            group.standings[second].solver)) {
                pairs.push_back(*pair);
                p_values.push_back(pair->p);
            }
        }
    }
    // The data chose the leader, so the pairs that were left out still count as tests.
    p_values = statistics::holm(p_values, all ? 0 : solvers * (solvers - 1) / 2);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        pairs[index].holm_p = p_values[index];
    }
    return pairs;
}

}  // namespace journeyman
