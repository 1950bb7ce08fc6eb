// Gathers the runs of each comparison.
#include "comparison/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "comparison/comparison_builder.hpp"
#include "comparison/labels.hpp"
#include "store/comparison_queries.hpp"
#include "store/stages.hpp"

namespace journeyman {
namespace {

using RunList = std::vector<const StoredRun*>;

// Comparisons that have only their names.
std::vector<Comparison> read_stages(Database& database, const ComparisonFilter& filter) {
    std::vector<Comparison> stages;
    for (const StoredStage& stored : find_stages(database, filter.stage, Stages::compared)) {
        if (filter.plan.empty() || filter.plan == stored.plan) {
            Comparison& stage = stages.emplace_back();
            stage.stage_id = stored.id;
            stage.plan = stored.plan;
            stage.stage = stored.name;
            stage.title = stored.title.empty() ? stored.path() : stored.title;
        }
    }
    return stages;
}

void gather_stage(Database& database, std::int64_t stage, const StoredRuns& runs,
                  bool count_missing, ComparisonBuilder& builder) {
    std::map<std::int64_t, std::size_t> problems;
    for (Statement row = select_stage_problems(database, stage); row.next();) {
        ComparedProblem problem;
        problem.name = row.text(1);
        problem.family = row.text(2);
        problem.problem_hash = row.text(3);
        problem.best = row.real(4);
        problem.best_is_known = std::isfinite(problem.best);
        problems[row.integer(0)] =
            builder.add_problem(std::move(problem), {row.text(5), row.text(6), row.text(7)});
    }
    std::map<std::int64_t, std::size_t> solvers;
    for (Statement row = select_stage_solvers(database, stage); row.next();) {
        if (row.integer(0) == control_position) {
            builder.set_control(row.text(1));
        } else {
            solvers[row.integer(0)] = builder.add_solver(row.text(1));
        }
    }
    for (Statement row = select_stage_runs(database, stage); row.next();) {
        const StoredRun* run = runs.with_identity(row.text(2));
        // An experiment may have planned the stage anew since its problems were read.
        if ((run != nullptr || count_missing) && problems.contains(row.integer(0)) &&
            solvers.contains(row.integer(1))) {
            builder.add_run(problems[row.integer(0)], solvers[row.integer(1)], run);
        }
    }
}

void gather_loose(const StoredRuns& runs, const RunList& homeless_imports,
                  ComparisonBuilder& builder) {
    RunList solved;
    std::set<std::string_view> seen;
    for (const StoredRun& run : runs.all()) {
        // A copy of a run that repeats exactly would pass for further evidence.
        if (run.origin == "solve" &&
            (!run.setup->repeats_exactly || !run.finished || seen.insert(run.identity).second)) {
            solved.push_back(&run);
        }
    }
    RunList all = solved;
    all.insert(all.end(), homeless_imports.begin(), homeless_imports.end());
    const bool one_domain = std::ranges::all_of(
        all, [&](const StoredRun* run) { return run->setup->domain == all[0]->setup->domain; });
    const std::map<std::string, std::string> names = problem_labels(all);
    for (const StoredRun* run : all) {
        if (!builder.has_problem(run->problem_hash)) {
            ComparedProblem problem;
            problem.name = names.at(run->problem_hash);
            problem.family = one_domain ? "" : run->setup->domain;
            problem.problem_hash = run->problem_hash;
            builder.add_problem(std::move(problem));
        }
    }
    const std::map<const RunSetup*, std::string> labels = solver_labels(solved);
    for (const StoredRun* run : solved) {
        builder.add_by_hash(*run, labels.at(run->setup));
    }
}

void check_control(const std::vector<Comparison>& comparisons, const std::string& control) {
    std::set<std::string> names;
    for (const Comparison& comparison : comparisons) {
        for (const ComparedSolver& solver : comparison.solvers) {
            names.insert(solver.name);
        }
    }
    if (!control.empty() && !names.empty() && !names.contains(control)) {
        throw BadInput(unknown_name("control", control, {names.begin(), names.end()}));
    }
}

}  // namespace

std::vector<Comparison> read_comparisons(Database& database, const ComparisonFilter& filter) {
    const StoredRuns runs(database, filter.tags);
    RunList imports;
    for (const StoredRun& run : runs.all()) {
        if (run.origin == "import") {
            imports.push_back(&run);
        }
    }
    std::vector<Comparison> comparisons;
    const auto finish = [&](ComparisonBuilder& builder, Comparison heading) {
        for (const StoredRun* run : imports) {
            builder.add_by_hash(*run, run->name);
        }
        if (builder.has_solver(filter.control)) {
            builder.set_control(filter.control);
        }
        if (builder.has_results()) {
            comparisons.push_back(builder.finish(database, runs, std::move(heading)));
        }
    };

    RunList homeless = imports;
    for (Comparison& stage : read_stages(database, filter)) {
        ComparisonBuilder builder;
        gather_stage(database, *stage.stage_id, runs, filter.tags.empty(), builder);
        if (builder.has_results()) {
            std::erase_if(homeless, [&](const StoredRun* run) {
                return builder.has_problem(run->problem_hash);
            });
            finish(builder, std::move(stage));
        }
    }
    if (filter.plan.empty() && filter.stage.empty()) {
        ComparisonBuilder builder;
        gather_loose(runs, homeless, builder);
        Comparison loose;
        loose.title = "Runs outside plans";
        finish(builder, std::move(loose));
    }
    check_control(comparisons, filter.control);
    return comparisons;
}

}  // namespace journeyman
