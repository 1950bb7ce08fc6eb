// What the runs at several budgets say.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "comparison/steps.hpp"

namespace journeyman {
namespace {

using BudgetSamples = std::vector<statistics::BudgetSample>;

bool is_in_steps(const Sample& sample) { return sample.runs.front().budget_in_steps; }

// An imported run has no budget, so its time stands in. Empty if that is unknown too.
BudgetSamples by_budget(const ComparedProblem& problem, std::size_t solver) {
    const Sample* sample = problem.sample_of(solver);
    if (sample == nullptr || sample->runs.empty()) {
        return {};
    }
    const double planned = sample->runs.front().budget;
    const double largest = std::isnan(planned) ? sample->seconds : planned;
    if (!(largest > 0)) {
        return {};
    }
    std::map<double, std::vector<double>> costs{{largest, sample->costs}};
    for (const ComparedRun& run : sample->shorter_runs) {
        costs[run.budget].push_back(run.status != ComparedRun::Status::solved ? INFINITY
                                    : problem.maximised                       ? -run.value
                                                                              : run.value);
    }
    BudgetSamples samples;
    samples.reserve(costs.size());
    for (auto& [budget, own] : costs) {
        samples.push_back({budget, std::move(own)});
    }
    return samples;
}

std::optional<Speedup> speedup_of(const Comparison& comparison, const ProblemGroup& group,
                                  std::size_t solver) {
    const std::size_t control = comparison.baseline();
    std::map<std::string, statistics::FamilySamples> by_family;
    for (const std::size_t position : group.problems) {
        const ComparedProblem& problem = comparison.problems[position];
        statistics::ProblemSamples both{by_budget(problem, solver), by_budget(problem, control)};
        if (both.solver.size() > 1 && !both.control.empty() &&
            is_in_steps(*problem.sample_of(solver)) == is_in_steps(*problem.sample_of(control))) {
            by_family[family_of(problem)].push_back(std::move(both));
        }
    }
    if (by_family.size() > 1) {
        for (const std::string& family : families_left_out(comparison, solver)) {
            by_family.erase(family);
        }
    }
    Speedup speedup{solver, 0, {}};
    std::vector<statistics::FamilySamples> families;
    for (auto& [name, problems] : by_family) {
        // While an experiment runs, some problems lack budgets.
        const auto sizes = [](const statistics::ProblemSamples& problem) {
            return std::pair(problem.solver.size(), problem.control.size());
        };
        const auto full = sizes(*std::ranges::max_element(problems, {}, sizes));
        std::erase_if(problems, [&](const auto& problem) { return sizes(problem) != full; });
        speedup.problems += problems.size();
        families.push_back(std::move(problems));
    }
    if (families.empty()) {
        return std::nullopt;
    }
    speedup.estimate = statistics::speedup(families, fewest_problems_tested, significance_level);
    return speedup;
}

// Nothing, unless the solver has equally many budgets of one kind on all the problems.
std::vector<BudgetResult> budget_results(const Comparison& comparison, const ProblemGroup& group,
                                         std::size_t solver) {
    std::vector<BudgetResult> results;
    const double weight = 1 / static_cast<double>(group.problems.size());
    double seen = 0;
    for (const std::size_t position : group.problems) {
        const ComparedProblem& problem = comparison.problems[position];
        const BudgetSamples samples = by_budget(problem, solver);
        if (samples.empty()) {
            return {};
        }
        const bool in_steps = is_in_steps(*problem.sample_of(solver));
        if (results.empty()) {
            results.assign(samples.size(), {solver, 1, in_steps, 0, 0, 0});
        }
        if (samples.size() != results.size() || in_steps != results.front().in_steps) {
            return {};
        }
        ++seen;
        const double best = problem.maximised ? -problem.best : problem.best;
        for (std::size_t at = 0; at < samples.size(); ++at) {
            std::vector<double> solved = samples[at].costs;
            results[at].runs += solved.size();
            results[at].unsolved += std::erase(solved, INFINITY);
            // A running mean, which is exact for equal budgets.
            results[at].budget *= std::pow(samples[at].budget / results[at].budget, 1 / seen);
            results[at].gap +=
                best == 0 ? no_value : weight * (mean_of_known(solved) - best) / std::abs(best);
        }
    }
    return results;
}

std::string describe_bounds(statistics::Bounds bounds) {
    const auto [low, high] = bounds;
    if (low == 0) {
        return std::isinf(high) ? "needs smaller budgets" : fmt::format("at most {:.2f}", high);
    }
    return std::isinf(high) ? fmt::format("at least {:.2f}", low)
           : low == high    ? fmt::format("{:.2f}", low)
                            : fmt::format("{:.2f} to {:.2f}", low, high);
}

}  // namespace

std::string Speedup::factor_text() const { return describe_bounds(estimate.factor); }

std::string Speedup::interval_text() const {
    if (is_unbounded(estimate.interval) && !is_unbounded(estimate.factor)) {
        return "needs smaller or larger budgets";
    }
    return std::isnan(estimate.interval.low) ? "too few runs" : describe_bounds(estimate.interval);
}

std::vector<std::string> families_left_out(const Comparison& comparison, std::size_t solver) {
    std::vector<std::string> names;
    bool any_left = false;
    for (const ProblemGroup& family : comparison.families) {
        const auto own = std::ranges::find(family.speedups, solver, &Speedup::solver);
        if (own == family.speedups.end()) {
            continue;
        }
        if (is_unbounded(own->estimate.factor)) {
            names.push_back(family.family);
        } else {
            any_left = true;
        }
    }
    return any_left ? names : std::vector<std::string>{};
}

void add_speedups(const Comparison& comparison, ProblemGroup& group) {
    if (std::ranges::all_of(group.problems, [&](std::size_t problem) {
            return std::ranges::all_of(comparison.problems[problem].samples,
                                       [](const Sample& s) { return s.shorter_runs.empty(); });
        })) {
        return;
    }
    for (const Standing& standing : group.standings) {
        std::ranges::copy(budget_results(comparison, group, standing.solver),
                          std::back_inserter(group.budgets));
        if (standing.solver != comparison.baseline()) {
            if (const auto speedup = speedup_of(comparison, group, standing.solver)) {
                group.speedups.push_back(*speedup);
            }
        }
    }
}

}  // namespace journeyman
