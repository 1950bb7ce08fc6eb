#include "exchange/verification.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "search/context.hpp"

namespace journeyman {
namespace {

// Tables round their values, and some programs compute in single precision.
bool agrees(double claimed, double actual) {
    double last_place = 1;
    while (last_place > 1e-9 &&
           std::abs(std::remainder(claimed, last_place)) > 1e-13 * std::abs(claimed)) {
        last_place /= 10;
    }
    return std::abs(claimed - actual) <= last_place / 2 + 1e-6 * std::abs(actual);
}

void check_width(const std::string& what, std::size_t width, const NamedProblem& problem,
                 const std::string& advice = "") {
    if (const std::size_t count = problem.description.objectives.size(); width != count) {
        throw BadInput(fmt::format("{} has {}, and the problem has {}{}", what,
                                   counted(width, "objective"), count, advice));
    }
}

// `claimed` may be empty.
void add_verified(Context& context, const InputFile& file, const std::vector<double>& claimed,
                  ImportedResult& result) {
    const Instance& instance = context.instance();
    std::vector<std::string> remarks;
    const Value value = context.evaluate(file, remarks);
    result.verified = true;
    if (!value.feasible() || !remarks.empty()) {
        remarks.push_back("its violation is " + readable(value.violation));
        if (result.rejected++ == 0) {
            result.first_violation = file.name + ": " + remarks.front();
        }
        if (!value.feasible()) {
            result.least_violation =
                std::min(value.violation, result.least_violation.value_or(jm::infinity));
        }
        return;
    }
    const std::vector<double> actual = instance.natural(value.objectives);
    for (std::size_t k = 0; k < claimed.size(); ++k) {
        if (!agrees(claimed[k], actual[k])) {
            throw BadInput(fmt::format(
                "{} has a {} of {}, not the claimed {}; if the other program rounds or counts "
                "otherwise, say so with --set",
                file.name, instance.objectives()[k].name, actual[k], claimed[k]));
        }
    }
    const SolutionPointer solution = context.create();
    context.read(file, *solution, remarks);
    result.solutions.push_back({actual, context.write(*solution, instance.domain().own_format())});
}

void drop_dominated(std::vector<ImportedSolution>& solutions, const std::vector<double>& signs) {
    Points points(signs.size());
    std::vector<double> minimised(signs.size());
    for (const ImportedSolution& solution : solutions) {
        std::ranges::transform(solution.objectives, signs, minimised.begin(), std::multiplies{});
        points.add(minimised);
    }
    std::vector<ImportedSolution> kept;
    for (const std::size_t row : non_dominated(points)) {
        kept.push_back(std::move(solutions[row]));
    }
    solutions = std::move(kept);
}

std::vector<ImportedResult> verify_fronts(const InputFile& file,
                                          const std::vector<InputFile>& solutions,
                                          NamedProblem& problem, ProblemFinder& finder,
                                          const ColumnChoice& columns) {
    std::optional<Context> context;
    if (!solutions.empty()) {
        context.emplace(finder.load(problem));
    }
    std::vector<ImportedResult> results;
    for (const Front& front : context ? std::vector{read_front(file, Keep::points, columns)}
                                      : read_fronts(file, Keep::points, columns)) {
        check_width(front.name, front.width(), problem, columns.advice());
        ImportedResult& result = results.emplace_back();
        result.columns = front.columns;
        for (std::size_t row = 0; row < front.points.size(); ++row) {
            if (context) {
                add_verified(*context, solutions.at(row), front.natural_point(row), result);
            } else {
                result.solutions.push_back({front.natural_point(row)});
            }
        }
        drop_dominated(result.solutions, signs_of(problem));
    }
    return results;
}

}  // namespace

std::vector<double> signs_of(const NamedProblem& problem) {
    std::vector<double> signs;
    for (const Json& objective : problem.description.objectives) {
        signs.push_back(objective.back() == "max" ? -1 : 1);
    }
    return signs;
}

std::vector<ImportedResult> verify_row(const ImportedRow& imported_row,
                                       const std::filesystem::path& folder, NamedProblem& problem,
                                       ProblemFinder& finder, const ColumnChoice& columns) {
    std::vector<double> claimed;
    if (imported_row.value) {
        check_width("a single value", 1, problem);
        claimed.push_back(*imported_row.value);
    }
    ImportedResult result;
    if (imported_row.solution.empty() && imported_row.front.empty()) {
        if (imported_row.value) {
            result.solutions.push_back({claimed});
        }
        return {result};
    }

    const InputFile file = read_file(
        folder / (imported_row.front.empty() ? imported_row.solution : imported_row.front));
    const bool several_objectives = problem.description.objectives.size() > 1;
    const auto solutions = several_objectives ? solutions_of_front(file) : std::vector<InputFile>{};
    if (imported_row.front.empty() && solutions.empty()) {
        Context context(finder.load(problem));
        add_verified(context, file, claimed, result);
        return {result};
    }
    std::vector<ImportedResult> results = verify_fronts(file, solutions, problem, finder, columns);
    if (results.size() > 1 && imported_row.seed) {
        throw BadInput(fmt::format("{} holds {} fronts, and one seed cannot stand for several runs",
                                   file.name, results.size()));
    }
    return results;
}

}  // namespace journeyman
