#include "report/results.hpp"

#include <algorithm>
#include <cmath>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "pareto/choice.hpp"
#include "report/drawing.hpp"
#include "report/numbers.hpp"
#include "store/comparison_queries.hpp"
#include "store/report_queries.hpp"
#include "store/run_reader.hpp"
#include "store/sources.hpp"
#include "store/stored_numbers.hpp"

namespace journeyman {
namespace {

constexpr std::int64_t largest_drawn = 20'000;
constexpr std::size_t most_known_points = 1'000;

Points stored_front(Database& database, const ComparedProblem& problem, std::int64_t run) {
    Points front(problem.objectives.size());
    for (Statement row = select_front(database, run); row.next();) {
        front.add(stored_numbers(database, run, row.text(0), front.objectives()));
    }
    return front;
}

Points thinned(const Points& natural, const ComparedProblem& problem, std::size_t most) {
    return natural.empty() ? natural
                           : natural.subset(thin(problem.hypervolume->scaling(natural), most));
}

// Best first.
std::vector<const ComparedRun*> solved_runs(const Sample& sample, const ComparedProblem& problem) {
    std::vector<const ComparedRun*> runs;
    for (const ComparedRun& run : sample.runs) {
        if (run.status == ComparedRun::Status::solved) {
            runs.push_back(&run);
        }
    }
    std::ranges::stable_sort(runs, {}, [&](const ComparedRun* run) {
        return problem.maximised ? -run->value : run->value;
    });
    return runs;
}

Drawing draw_stored(Database& database, const Registry& registry, std::int64_t id,
                    std::size_t number) {
    Statement stored = select_nth_solution(database, id, number);
    if (!stored.next()) {
        throw BadInput("only its value is stored");
    }
    const Json run = read_run(database, id);
    const Plugin& domain = registry.domain(run["domain"].get<std::string>());
    if (domain.table<void>(JM_TABLE_DRAWING) == nullptr) {
        throw BadInput("the domain '" + domain.name() + "' draws nothing");
    }
    if (run["dimension"].is_number() && run["dimension"] > largest_drawn) {
        throw BadInput("the instance is larger than " + grouped(largest_drawn));
    }
    const Instance instance = stored_instance(database, domain, run);
    Context context(instance);
    const SolutionPointer solution = context.create();
    std::vector<std::string> warnings;
    context.read({"solution." + stored.text(0), stored.text(1)}, *solution, warnings);
    if (!std::ranges::equal(
            instance.natural(solution->objectives), stored_numbers(database, id, stored.text(2)),
            [](double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(a); })) {
        throw BadInput("the installed domain values it differently");
    }
    Drawing drawing = draw(*solution, "", "");
    if (drawing.points.empty()) {
        throw BadInput("the instance has no coordinates");
    }
    return drawing;
}

}  // namespace

Json front_columns(const Points& points) {
    Json columns;
    for (std::size_t row = 0; row < points.size(); ++row) {
        for (std::size_t k = 0; k < points.objectives(); ++k) {
            columns[k].push_back(rounded(points[row][k], 7));
        }
    }
    return columns;
}

Json typical_fronts(Database& database, const Comparison& comparison,
                    const ComparedProblem& problem, const std::vector<std::size_t>& solvers) {
    const std::size_t most = problem.objectives.size() <= 3 ? 300 : 60;
    Json json;
    json["known"] = front_columns(thinned(problem.known_front, problem, most_known_points));
    json["found"] = Json::array();
    for (const std::size_t solver : solvers) {
        const Sample* sample = problem.sample_of(solver);
        const auto runs =
            sample != nullptr ? solved_runs(*sample, problem) : std::vector<const ComparedRun*>();
        if (runs.empty()) {
            continue;
        }
        const ComparedRun& median = *runs[runs.size() / 2];
        if (const Points front = stored_front(database, problem, median.id); !front.empty()) {
            Json& found = json["found"].emplace_back();
            found["solver"] = comparison.solvers[solver].name;
            found["run"] = median.id;
            found["size"] = front.size();
            found["columns"] = front_columns(thinned(front, problem, most));
        }
    }
    return json;
}

Json best_solution(Database& database, const Registry& registry, const Comparison& comparison,
                   const ComparedProblem& problem) {
    const ComparedRun* best = nullptr;
    Json json;
    for (const Sample& sample : problem.samples) {
        const auto runs = solved_runs(sample, problem);
        if (!runs.empty() &&
            (best == nullptr || (problem.maximised ? runs.front()->value > best->value
                                                   : runs.front()->value < best->value))) {
            best = runs.front();
            json["solver"] = comparison.solvers[sample.solver].name;
        }
    }
    if (best == nullptr) {
        return json;
    }
    json["run"] = best->id;
    std::size_t number = 0;
    if (!problem.hypervolume) {
        json["objectives"].push_back(best->value);
    } else if (const Points front = stored_front(database, problem, best->id); !front.empty()) {
        number = knee(problem.hypervolume->scaling(front));
        json["objectives"] = rounded(front[number], 10);
    }
    // A picture that cannot be had must not cost the report.
    try {
        json.update(to_json(draw_stored(database, registry, best->id, number)));
    } catch (const std::exception& obstacle) {
        json["obstacle"] = obstacle.what();
    }
    return json;
}

}  // namespace journeyman
