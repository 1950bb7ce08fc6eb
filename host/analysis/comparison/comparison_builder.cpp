#include "comparison/comparison_builder.hpp"

#include <algorithm>
#include <numeric>

#include "store/comparison_queries.hpp"

namespace journeyman {
namespace {

// Returns their signs. A run that failed early may not list them.
std::vector<double> read_objectives(Statement& query, ComparedProblem& problem) {
    std::vector<double> signs;
    for (const Sample& sample : problem.samples) {
        for (const ComparedRun& run : sample.runs) {
            for (query.bind(run.id); query.next();) {
                problem.objectives.push_back(query.text(0));
                signs.push_back(query.text(1) == "max" ? -1 : 1);
            }
            if (!signs.empty()) {
                return signs;
            }
        }
    }
    problem.objectives = {"objective"};
    return {1};
}

void set_shorter_runs_aside(Sample& sample) {
    double largest = 0;
    for (const ComparedRun& run : sample.runs) {
        largest = std::fmax(largest, run.budget);
    }
    const auto is_shorter = [&](const ComparedRun& run) { return run.budget < largest; };
    std::ranges::copy_if(sample.runs, std::back_inserter(sample.shorter_runs), is_shorter);
    std::erase_if(sample.runs, is_shorter);
}

void rank_groups(Comparison& comparison) {
    std::vector<std::size_t> all(comparison.problems.size());
    std::iota(all.begin(), all.end(), 0);
    std::map<std::string, std::vector<std::size_t>> families;
    for (const std::size_t problem : all) {
        families[family_of(comparison.problems[problem])].push_back(problem);
    }
    if (families.size() > 1) {
        for (const auto& [family, problems] : families) {
            comparison.families.push_back(rank_group(comparison, family, problems));
        }
        std::ranges::sort(comparison.families, {}, &ProblemGroup::problems);
    }
    comparison.overall = rank_group(comparison, "", all);
}

}  // namespace

std::size_t ComparisonBuilder::add_problem(ComparedProblem problem,
                                           FrontReference front_reference) {
    rows_by_hash_[problem.problem_hash].push_back(rows_.size());
    rows_.push_back({std::move(problem), std::move(front_reference), {}});
    return rows_.size() - 1;
}

std::size_t ComparisonBuilder::add_solver(const std::string& name, bool imported) {
    const auto [entry, is_new] = solver_keys_.try_emplace({name, imported}, solvers_.size());
    if (is_new) {
        const bool taken = imported && solver_keys_.contains({name, false});
        solvers_.push_back({taken ? name + " (imported)" : name, imported});
    }
    return entry->second;
}

bool ComparisonBuilder::has_solver(const std::string& name) const {
    return std::ranges::count(solvers_, name, &ComparedSolver::name) > 0;
}

void ComparisonBuilder::add_run(std::size_t problem, std::size_t solver, const StoredRun* run) {
    Sample& sample = rows_[problem].samples[solver];
    if (run == nullptr) {
        ++sample.counts.missing;
    } else if (!run->ended) {
        ++sample.counts.unfinished;
    } else {
        sample.runs.push_back(run->result);
        rows_[problem].problem.domain = run->setup->domain;
        has_results_ = true;
    }
}

void ComparisonBuilder::add_by_hash(const StoredRun& run, const std::string& solver) {
    if (has_problem(run.problem_hash)) {
        for (const std::size_t problem : rows_by_hash_[run.problem_hash]) {
            add_run(problem, add_solver(solver, run.origin == "import"), &run);
        }
    }
}

Comparison ComparisonBuilder::finish(Database& database, const StoredRuns& runs,
                                     Comparison comparison) {
    std::erase_if(rows_, [](const Row& row) { return row.samples.empty(); });
    std::map<std::size_t, std::size_t> positions;
    for (const Row& row : rows_) {
        for (const auto& [key, sample] : row.samples) {
            positions.try_emplace(key);
        }
    }
    for (auto& [key, position] : positions) {
        position = comparison.solvers.size();
        comparison.solvers.push_back(solvers_[key]);
        if (solvers_[key].name == control_) {
            comparison.control = position;
        }
    }
    Statement objectives = prepare_objectives(database);
    for (Row& row : rows_) {
        ComparedProblem& problem = comparison.problems.emplace_back(std::move(row.problem));
        for (auto& [key, sample] : row.samples) {
            sample.solver = positions[key];
            set_shorter_runs_aside(sample);
            std::ranges::stable_sort(sample.runs, {}, &ComparedRun::seed);
            problem.samples.push_back(std::move(sample));
        }
        const std::vector<double> signs = read_objectives(objectives, problem);
        if (signs.size() == 1) {
            problem.measure = problem.objectives.front();
            problem.maximised = signs.front() < 0;
        } else if (std::string caveat =
                       measure_fronts(database, problem, signs, row.front_reference);
                   !caveat.empty()) {
            comparison.warnings.push_back({"fronts", std::move(caveat)});
        }
        summarise(problem);
        for (const Sample& sample : problem.samples) {
            comparison.counts += sample.counts;
        }
    }
    rank_groups(comparison);
    comparison.verdict = verdict_of(comparison);
    add_warnings(database, runs, comparison);
    return comparison;
}

}  // namespace journeyman
