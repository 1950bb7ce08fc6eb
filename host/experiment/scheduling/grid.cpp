#include "scheduling/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "comparison/comparison.hpp"
#include "formats/text.hpp"
#include "store/merge.hpp"

namespace journeyman {
namespace {

bool picks_instance(const PlannedOptions& options) {
    return std::ranges::any_of(options.assignments, [](const std::string& assignment) {
        const std::string key = formats::lower(assignment.substr(0, assignment.find('=')));
        return key == "instance" || key == "domain.instance";
    });
}

std::vector<Grid::Problem> list_problems(const PlannedStage& stage, const Checking& checking) {
    std::vector<std::vector<std::string>> labels(stage.instances.size());
    distribute(
        checking.pool, labels.size(),
        [&](std::size_t job) {
            const PlannedInstance& instance = stage.instances[job];
            return message_for(
                ListJob{instance.source, stage.options.with(instance.options).patience},
                checking.folder);
        },
        [&](std::size_t job, const Message& answer) {
            expect_success(answer, stage.instances[job].place);
            answer.head["labels"].get_to(labels[job]);
        });

    std::vector<Grid::Problem> problems;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const PlannedInstance& instance = stage.instances[index];
        std::vector<std::string>& own = labels[index];
        if (own.empty() || picks_instance(stage.options.with(instance.options))) {
            own = {""};
        }
        own.resize(std::min<std::size_t>(own.size(), instance.first.value_or(own.size())));
        if (own.size() > 1 &&
            (instance.best_values->best_known || !instance.best_values->known_front.empty())) {
            throw BadInput(instance.place +
                           ": this file holds many instances, and a `known_front` or a single "
                           "`best_known` fits one");
        }
        for (std::string& label : own) {
            problems.push_back({&instance, std::move(label), "", "", {}});
        }
    }
    return problems;
}

void check_size(const Grid& grid) {
    std::uint64_t runs = 0;
    for (const Grid::Problem& problem : grid.problems) {
        for (const PlannedSolver& solver : grid.stage->solvers) {
            const PlannedOptions options = grid.stage->options_of(*problem.planned, solver);
            runs += seeds_of(options).size() * (1 + options.further_budgets.size());
            if (runs > max_planned_runs) {
                throw BadInput(fmt::format("{}: the stage passes the limit of {} runs",
                                           problem.planned->place, grouped(max_planned_runs)));
            }
        }
    }
}

std::string stem_of(const Grid::Problem& problem) {
    return joined_stems(problem.planned->source.files) +
           (problem.label.empty() ? "" : "#" + problem.label);
}

// People know an instance by its file, and files often keep the inner name of the one they were
// copied from.
void name_problems(Grid& grid) {
    std::map<std::string, int> uses;
    std::map<std::string, int> uses_in_family;
    for (Grid::Problem& problem : grid.problems) {
        const PlannedInstance& planned = *problem.planned;
        if (!planned.name.empty()) {
            problem.name = planned.name + (problem.label.empty() ? "" : "#" + problem.label);
        } else if (!planned.source.files.empty()) {
            problem.name = stem_of(problem);
        } else {
            const InstanceSource& source = planned.source;
            problem.name = fmt::format("{}-{}-{}", source.domain, source.size, source.seed);
        }
        ++uses[problem.name];
    }
    for (Grid::Problem& problem : grid.problems) {
        if (uses[problem.name] > 1 && !problem.planned->family.empty()) {
            problem.name += fmt::format(" ({})", problem.planned->family);
        }
        if (const int count = ++uses_in_family[problem.name]; count > 1) {
            problem.name += fmt::format(" ({})", count);
        }
    }
}

void measure_problem(Grid::Problem& problem, const RunEstimate& estimate, const Warn& warn) {
    const BestKnownValues& best_values = *problem.planned->best_values;
    const auto refuse = [&](std::string_view cause) {
        throw BadInput(fmt::format("{}: {} has {}, and {}", problem.planned->place, problem.name,
                                   counted(estimate.objectives, "objective"), cause));
    };
    for (const std::size_t width :
         {best_values.reference.size(), best_values.scale.size(),
          best_values.known_front.empty() ? 0 : best_values.known_front.front().size()}) {
        if (width != 0 && (width != estimate.objectives || width == 1)) {
            refuse("its `reference`, `scale` or `known_front` does not fit");
        }
    }
    if (estimate.objectives > 1 && (best_values.best_known || !best_values.best_by_name.empty())) {
        refuse("`best_known` is for one; a front has a `known_front`");
    }
    problem.best_known = best_values.best_known;
    for (const std::string& name : {estimate.instance, stem_of(problem), problem.name}) {
        if (const auto found = best_values.best_by_name.find(formats::lower(name));
            found != best_values.best_by_name.end()) {
            problem.best_known = found->second;
        }
    }
    if (!problem.best_known && !best_values.best_by_name.empty()) {
        warn(fmt::format("{}: `best_known` has no value for {}", problem.planned->place,
                         problem.name));
    }
}

// The solvers of a row must work on one problem, and no two rows may be the same runs.
void match_problems(Grid& grid) {
    std::map<std::pair<std::size_t, std::string>, std::size_t> rows;
    for (const Grid::Cell& cell : grid.cells) {
        if (cell.awaits_model) {
            continue;
        }
        Grid::Problem& problem = grid.problems[cell.problem];
        const std::string hash = cell.estimate.configuration.columns["problem_hash"];
        if (!problem.problem_hash.empty() && problem.problem_hash != hash) {
            throw BadInput(fmt::format(
                "{}: the settings of {} pose another problem than the other solvers get; move "
                "them to [[instances]]",
                grid.stage->solvers[cell.solver].place, grid.describe(cell)));
        }
        problem.problem_hash = hash;
        const auto [row, fresh] = rows.emplace(
            std::pair(grid.column(cell), cell.estimate.configuration.hash), cell.problem);
        if (!fresh) {
            throw BadInput(fmt::format("{}: {} is the same instance as {}, and would count twice",
                                       problem.planned->place, problem.name,
                                       grid.problems[row->second].name));
        }
    }
}

}  // namespace

const std::vector<std::uint64_t>& seeds_of(const PlannedOptions& options) {
    static const std::vector<std::uint64_t> one{1};
    return options.seeds ? *options.seeds : one;
}

CheckJob Grid::job(const Cell& cell) const {
    const Problem& problem = problems[cell.problem];
    const PlannedSolver& solver = stage->solvers[cell.solver];
    CheckJob job{problem.planned->source,
                 {solver.solver, solver.model_for(*problem.planned), solver.start},
                 stage->options_of(*problem.planned, solver),
                 cell.awaits_model};
    if (cell.budget > 0) {
        job.options.budget = job.options.further_budgets[cell.budget - 1];
    }
    if (!problem.label.empty()) {
        job.options.assignments.push_back("domain.instance=" + problem.label);
    }
    return job;
}

std::string Grid::too_few_runs() const {
    const std::size_t solvers = stage->solvers.size();
    if (!stage->compared || solvers < 2) {
        return "";
    }
    StudySize size{stage->control.empty() ? solvers * (solvers - 1) / 2 : solvers - 1, solvers,
                   problems.size(), SIZE_MAX};
    for (const Cell& cell : cells) {
        size.seeds = std::min(size.seeds, seeds_of(job(cell).options).size());
    }
    return can_be_significant(size) ? "" : describe_too_few_runs(size);
}

std::string Grid::describe(const Cell& cell) const {
    return fmt::format("'{}' on {}", stage->solvers[cell.solver].name, problems[cell.problem].name);
}

Grid check_stage(const PlannedStage& stage, const Checking& checking) {
    Grid grid{&stage, list_problems(stage, checking), {}};
    check_size(grid);
    name_problems(grid);
    for (std::size_t problem = 0; problem < grid.problems.size(); ++problem) {
        for (std::size_t solver = 0; solver < stage.solvers.size(); ++solver) {
            const std::string model =
                stage.solvers[solver].model_for(*grid.problems[problem].planned);
            const std::size_t further =
                stage.options_of(*grid.problems[problem].planned, stage.solvers[solver])
                    .further_budgets.size();
            for (std::size_t budget = 0; budget <= further; ++budget) {
                grid.cells.push_back(
                    {problem, solver, checking.awaited_models.contains(model), {}, budget});
            }
        }
    }
    distribute(
        checking.pool, grid.cells.size(),
        [&](std::size_t job) { return message_for(grid.job(grid.cells[job]), checking.folder); },
        [&](std::size_t job, const Message& answer) {
            Grid::Cell& cell = grid.cells[job];
            Grid::Problem& problem = grid.problems[cell.problem];
            expect_success(answer, fmt::format("{}: {} ({})", stage.solvers[cell.solver].place,
                                               grid.describe(cell), problem.planned->place));
            answer.head.get_to(cell.estimate);
            if (!answer.body.empty()) {
                Database sources = Database::view_of(answer.body);
                merge_sources(checking.sources, sources);
            }
            std::ranges::for_each(cell.estimate.warnings, checking.warn);
            if (cell.solver == 0) {
                measure_problem(problem, cell.estimate, checking.warn);
            }
            checking.progress(static_cast<double>(job) / static_cast<double>(grid.cells.size()));
        });
    match_problems(grid);
    return grid;
}

}  // namespace journeyman
