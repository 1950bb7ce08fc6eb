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
    std::vector<TestResult> best_cases;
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
        const bool paired = paired_by_seed(*first, *second);
        const std::size_t size = first->runs.size();
        best_cases.push_back({paired ? statistics::least_signed_rank_p(size)
                                     : statistics::least_rank_sum_p(size, second->runs.size()),
                              1});
        pair.untestable += best_cases.back().p >= significance_level ? 1 : 0;
        pair.problems.add(first->rank, second->rank);
        for (std::size_t run = 0; paired && run < size; ++run) {
            pair.runs.add(first->costs[run], second->costs[run]);
        }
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
    const bool few = tests.size() < fewest_problems_tested;
    const TestResult overall =
        few ? statistics::combined(tests) : statistics::signed_rank_test(margins);
    pair.least_holm_p =
        few ? statistics::combined(best_cases).p : statistics::least_signed_rank_p(tests.size());
    pair.p = overall.p;
    pair.rank_biserial = overall.rank_biserial;
    pair.advantage = mean_of_known(std::move(leads));
    pair.a12 = statistics::mean(chances);
    return pair;
}

}  // namespace

SolverPair SolverPair::reversed() const {
    SolverPair other = *this;
    std::swap(other.first, other.second);
    std::swap(other.problems.won, other.problems.lost);
    std::swap(other.runs.won, other.runs.lost);
    std::swap(other.better, other.worse);
    other.advantage = 0 - advantage;
    other.rank_biserial = 0 - rank_biserial;
    other.a12 = 1 - a12;
    return other;
}

const char* SolverPair::result() const {
    if (is_significant()) {
        return rank_biserial > 0 ? "better" : "worse";
    }
    return has_too_few_runs() ? "too few runs" : "not significant";
}

std::vector<SolverPair> test_pairs(const Comparison& comparison, const ProblemGroup& group) {
    const std::size_t solvers = group.standings.size();
    const bool leader_only = !comparison.control && solvers > most_solvers_paired;
    std::vector<SolverPair> pairs;
    const auto add = [&](std::size_t first, std::size_t second) {
        if (first == second) {
            return;
        }
        if (const auto pair = test_pair(comparison, group, first, second)) {
            pairs.push_back(*pair);
        }
    };
    for (std::size_t first = 0; first < (leader_only ? 1 : solvers); ++first) {
        const std::size_t solver = group.standings[first].solver;
        if (comparison.control) {
            add(solver, *comparison.control);
            continue;
        }
        for (std::size_t second = first + 1; second < solvers; ++second) {
            add(solver, group.standings[second].solver);
        }
    }
    const auto correct = [&](double SolverPair::* from, double SolverPair::* to) {
        std::vector<double> p_values(pairs.size());
        std::ranges::transform(pairs, p_values.begin(), from);
        // The data chose the leader, so the pairs that were left out still count as tests.
        p_values = statistics::holm(p_values, leader_only ? solvers * (solvers - 1) / 2 : 0);
        for (std::size_t index = 0; index < pairs.size(); ++index) {
            pairs[index].*to = p_values[index];
        }
    };
    correct(&SolverPair::p, &SolverPair::holm_p);
    correct(&SolverPair::least_holm_p, &SolverPair::least_holm_p);
    return pairs;
}

}  // namespace journeyman
