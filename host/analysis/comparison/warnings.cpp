// What makes a comparison unfair or incomplete.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "comparison/steps.hpp"
#include "comparison/wording.hpp"
#include "store/comparison_queries.hpp"

namespace journeyman {
namespace {

std::string some_of(std::vector<std::string> items) {
    constexpr std::size_t most = 5;
    if (items.size() <= most) {
        return join(items);
    }
    const std::size_t more = items.size() - most;
    items.resize(most);
    return fmt::format("{} and {} more", join(items), grouped(more));
}

// An example of two runs on the problem that differ in this; empty if there are none.
std::string difference_in(std::string RunSetup::* member, const Comparison& comparison,
                          const ComparedProblem& problem, const StoredRuns& runs) {
    const std::string* first = nullptr;
    const std::string* first_solver = nullptr;
    for (const Sample& sample : problem.samples) {
        const ComparedSolver& solver = comparison.solvers[sample.solver];
        for (const ComparedRun& run : sample.runs) {
            const std::string& value = runs[run].setup->*member;
            if (value.empty() || (solver.imported && member == &RunSetup::instance_grants)) {
                continue;
            }
            if (first == nullptr) {
                first = &value;
                first_solver = &solver.name;
            } else if (value != *first) {
                return fmt::format("on {}, {} had {} and {} had {}", problem.name, *first_solver,
                                   *first, solver.name, value);
            }
        }
    }
    return "";
}

void warn_of_unequal(const std::string& kind, std::string RunSetup::* member,
                     Comparison& comparison, const StoredRuns& runs) {
    std::vector<std::string> examples;
    for (const ComparedProblem& problem : comparison.problems) {
        if (std::string found = difference_in(member, comparison, problem, runs); !found.empty()) {
            examples.push_back(std::move(found));
        }
    }
    if (!examples.empty()) {
        comparison.warnings.push_back(
            {kind, fmt::format("The {} differ on {}: {}.", kind,
                               counted(examples.size(), "instance"), examples.front())});
    }
}

void warn_of_training(Database& database, Comparison& comparison, const StoredRuns& runs) {
    std::set<std::pair<std::string, std::string>> trained_on;
    for (Statement row = select_training_instances(database); row.next();) {
        trained_on.emplace(row.text(0), row.text(1));
    }
    std::map<std::size_t, std::vector<std::string>> seen;
    for (const ComparedProblem& problem : comparison.problems) {
        for (const Sample& sample : problem.samples) {
            if (std::ranges::any_of(sample.runs, [&](const ComparedRun& compared) {
                    const StoredRun& run = runs[compared];
                    return trained_on.contains({run.setup->model_hash, run.instance_hash});
                })) {
                seen[sample.solver].push_back(problem.name);
            }
        }
    }
    for (const auto& [solver, names] : seen) {
        comparison.warnings.push_back(
            {"training", fmt::format("{} is tested on {} that its model was trained on: {}.",
                                     comparison.solvers[solver].name,
                                     counted(names.size(), "instance"), some_of(names))});
    }
}

// The names of the solvers that have one of these runs, with this status.
std::vector<std::string> solvers_with(const Comparison& comparison, ComparedRun::Status status,
                                      Statement runs) {
    std::set<std::int64_t> ids;
    while (runs.next()) {
        ids.insert(runs.integer(0));
    }
    std::set<std::string> names;
    for (const ComparedProblem& problem : comparison.problems) {
        for (const Sample& sample : problem.samples) {
            if (std::ranges::any_of(sample.runs, [&](const ComparedRun& run) {
                    return run.status == status && ids.contains(run.id);
                })) {
                names.insert(comparison.solvers[sample.solver].name);
            }
        }
    }
    return {names.begin(), names.end()};
}

void warn_of_memory(Database& database, Comparison& comparison) {
    const std::vector<std::string> names =
        solvers_with(comparison, ComparedRun::Status::failed, select_runs_out_of_memory(database));
    if (!names.empty()) {
        comparison.warnings.push_back(
            {"memory",
             fmt::format("Runs of {} ran out of memory, and count as failed.", some_of(names))});
    }
}

void warn_of_unverified(Database& database, Comparison& comparison) {
    const std::vector<std::string> names =
        solvers_with(comparison, ComparedRun::Status::solved, select_unverified_runs(database));
    if (!names.empty()) {
        comparison.warnings.push_back(
            {"unverified",
             fmt::format("Values of {} were imported without solutions, so no domain checked them.",
                         some_of(names))});
    }
}

// A new record is rarely this far off; other units, rounding or constraints often are.
void warn_of_beaten_records(Comparison& comparison) {
    constexpr double believable_gain = 0.02;
    std::vector<std::string> beaten;
    for (const ComparedProblem& problem : comparison.problems) {
        double gain = 0;
        for (const Sample& sample : problem.samples) {
            gain = std::fmax(gain, -sample.best_gap);
        }
        if (problem.best_is_known && gain > believable_gain) {
            beaten.push_back(fmt::format("{} (by {})", problem.name, percentage(gain, 1)));
        }
    }
    if (!beaten.empty()) {
        comparison.warnings.push_back(
            {"best_known", fmt::format("Runs beat the best known value on {}. Check that it is for "
                                       "the same problem, in the same units.",
                                       some_of(beaten))});
    }
}

void warn_of_gaps_in_the_table(Comparison& comparison) {
    const ProblemGroup& group = comparison.overall;
    std::vector<std::string> unranked;
    std::vector<std::string> unsolved;
    std::size_t ranked = 0;
    for (const Standing& standing : group.standings) {
        const std::string& name = comparison.solvers[standing.solver].name;
        if (std::isnan(standing.rank)) {
            unranked.push_back(name);
        } else {
            ++ranked;
        }
        if (standing.counts.unsolved() > 0) {
            unsolved.push_back(fmt::format("{} ({})", name, grouped(standing.counts.unsolved())));
        }
    }
    if (!unranked.empty() || group.ranked_problems.size() < group.problems.size()) {
        comparison.warnings.push_back(
            {"unranked",
             fmt::format("Not every solver ran every instance. The ranks cover {} on {} of {}{}.",
                         counted(ranked, "solver"), grouped(group.ranked_problems.size()),
                         counted(group.problems.size(), "instance"),
                         unranked.empty() ? "" : ", and leave out " + some_of(unranked))});
    }
    const RunCounts& counts = comparison.counts;
    if (!unsolved.empty()) {
        comparison.warnings.push_back(
            {"unsolved",
             fmt::format("Of {}, {} failed and {} found nothing feasible: {}. They rank last; "
                         "means and gaps cover the other runs.",
                         counted(counts.runs, "run"), grouped(counts.failed),
                         grouped(counts.infeasible), some_of(unsolved))});
    }
    if (counts.unfinished + counts.missing > 0) {
        comparison.warnings.push_back(
            {"incomplete", fmt::format("The results lack {}: {} unfinished and {} not started.",
                                       counted(counts.unfinished + counts.missing, "run"),
                                       grouped(counts.unfinished), grouped(counts.missing))});
    }
}

}  // namespace

void add_warnings(Database& database, const StoredRuns& runs, Comparison& comparison) {
    warn_of_training(database, comparison, runs);
    warn_of_unequal("budgets", &RunSetup::budget, comparison, runs);
    warn_of_unequal("grants", &RunSetup::instance_grants, comparison, runs);
    warn_of_unverified(database, comparison);
    warn_of_beaten_records(comparison);
    warn_of_gaps_in_the_table(comparison);
    warn_of_memory(database, comparison);
}

}  // namespace journeyman
