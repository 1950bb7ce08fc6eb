#include "report/contents.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "report/convergence.hpp"
#include "report/numbers.hpp"
#include "report/provenance.hpp"
#include "report/recorded_run.hpp"
#include "report/results.hpp"
#include "report/usage.hpp"

namespace journeyman {
namespace {

// With Plotly's 4.8 MB, a report stays below 15 MB until its tables alone are larger.
constexpr std::int64_t bytes_for_data = 9'000'000;
constexpr std::int64_t least_bytes_for_details = 1'500'000;
constexpr std::size_t most_solvers_drawn = 20;
constexpr std::size_t most_families = 24;
constexpr std::size_t most_instances_detailed = 100;
constexpr std::size_t most_listed_rows = 500;

std::int64_t bytes_of(const Json& json) { return std::ssize(to_text(json)); }

// Drops the members that are null, and the digits that nobody reads.
void compact(Json& json) {
    if (json.is_number_float()) {
        json = rounded(json.get<double>(), 10);
    }
    if (!json.is_structured()) {
        return;
    }
    for (auto member = json.begin(); member != json.end();) {
        compact(*member);
        member = json.is_object() && member->is_null() ? json.erase(member) : std::next(member);
    }
}

void add_group_facts(Json& json, const Comparison& comparison, const ProblemGroup& group) {
    json["gap_basis"] = gap_basis(comparison, group.problems);
    if (Json& pairs = json["pairs"];
        !comparison.control && group.standings.size() > most_solvers_drawn) {
        const Json leader = json["standings"][0]["solver"];
        std::erase_if(pairs.get_ref<Json::array_t&>(),
                      [&](const Json& pair) { return pair["solver"] != leader; });
        json["leader_pairs_only"] = true;
    }
}

// Without the value of each run, which only the detailed instances get.
Json tables_of(Database& database, const Comparison& comparison, std::size_t most_rows) {
    Json json = to_json(comparison);
    add_group_facts(json["overall"], comparison, comparison.overall);
    if (comparison.families.size() > most_families) {
        json["families"].clear();
    }
    for (std::size_t family = 0; family < json["families"].size(); ++family) {
        add_group_facts(json["families"][family], comparison, comparison.families[family]);
    }
    for (Json& instance : json["instances"]) {
        instance.erase("problem_hash");
        for (Json& result : instance["results"]) {
            result.erase("values");
        }
    }
    for (const ComparedSolver& solver : comparison.solvers) {
        json["solvers"].push_back(solver.name);
    }
    std::size_t shorter_runs = 0;
    for (const ComparedProblem& problem : comparison.problems) {
        for (const Sample& sample : problem.samples) {
            shorter_runs += sample.shorter_runs.size();
        }
    }
    json["shorter_runs"] = shorter_runs;
    json["provenance"] = provenance(database, comparison, most_rows);
    compact(json);
    return json;
}

// The first of every family, then the second of every family, and so on.
std::vector<std::size_t> problems_in_turn(const Comparison& comparison) {
    std::map<std::string, std::size_t> seen;
    std::vector<std::size_t> turns;
    turns.reserve(comparison.problems.size());
    for (const ComparedProblem& problem : comparison.problems) {
        turns.push_back(seen[problem.family]++);
    }
    std::vector<std::size_t> order(turns.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t problem) { return turns[problem]; });
    return order;
}

// How the searches on one problem, or on a group of them, went.
struct RunHistory {
    Json to_json(const Comparison& comparison) const {
        Json json;
        json["convergence"] = convergence.to_json(comparison);
        json["usage"] = usage.to_json(comparison);
        return json;
    }

    Convergence convergence;
    Usage usage;
};

// Adds a member `detail` to a comparison's groups and instances, while there is room.
class Detailer {
public:
    Detailer(Database& database, const Registry& registry, const Comparison& comparison)
        : database_(database), registry_(registry), comparison_(comparison) {
        for (const Standing& standing : comparison.overall.standings) {
            if (solvers_.size() < most_solvers_drawn) {
                solvers_.push_back(standing.solver);
            }
        }
    }

    // Returns the bytes that are left.
    std::int64_t add_details(Json& json, std::int64_t room) {
        room_ = room;
        json["drawn_solvers"] = solvers_.size();
        read_histories(!json["families"].empty());
        add_group(json["overall"], comparison_.overall, overall_);
        for (std::size_t index = 0; index < json["families"].size() && room_ > 0; ++index) {
            const ProblemGroup& family = comparison_.families[index];
            add_group(json["families"][index], family, families_[family.family]);
        }
        for (const auto& [problem, history] : detailed_) {
            if (room_ > 0 || problem == detailed_.front().first) {
                add_instance(json["instances"][problem], comparison_.problems[problem], history);
            }
        }
        return room_;
    }

private:
    void read_histories(bool by_family) {
        for (const std::size_t index : problems_in_turn(comparison_)) {
            const ComparedProblem& problem = comparison_.problems[index];
            RunHistory history{{database_, problem, solvers_}, {database_, problem, solvers_}};
            const auto pool_in = [&](RunHistory& group) {
                group.convergence.add_gaps(history.convergence, problem);
                group.usage.add(history.usage);
            };
            pool_in(overall_);
            if (by_family) {
                pool_in(families_[problem.family]);
            }
            const bool ran = std::ranges::any_of(
                problem.samples, [](const Sample& sample) { return !sample.runs.empty(); });
            if (ran && detailed_.size() < most_instances_detailed) {
                detailed_.emplace_back(index, std::move(history));
            }
        }
    }

    void attach(Json& owner, Json detail) {
        room_ -= bytes_of(detail);
        owner["detail"] = std::move(detail);
    }

    void add_group(Json& json, const ProblemGroup& group, const RunHistory& history) {
        Json detail = history.to_json(comparison_);
        for (const Standing& standing : group.standings) {
            if (!standing.mean_front.empty() &&
                std::ranges::find(solvers_, standing.solver) != solvers_.end()) {
                Json& front = detail["fronts"]["found"].emplace_back();
                front["solver"] = comparison_.solvers[standing.solver].name;
                front["columns"] = front_columns(standing.mean_front);
                detail["objectives"] = comparison_.problems[group.problems.front()].objectives;
            }
        }
        attach(json, std::move(detail));
    }

    void add_instance(Json& json, const ComparedProblem& problem, const RunHistory& history) {
        Json detail = history.to_json(comparison_);
        detail["objectives"] = problem.objectives;
        detail["values"] = Json::array();
        for (const std::size_t solver : solvers_) {
            if (const Sample* sample = problem.sample_of(solver)) {
                std::vector<double> values;
                for (const ComparedRun& run : sample->runs) {
                    if (run.status == ComparedRun::Status::solved) {
                        values.push_back(run.value);
                    }
                }
                Json& entry = detail["values"].emplace_back();
                entry["solver"] = comparison_.solvers[solver].name;
                entry["values"] = rounded(values, 10);
            }
        }
        if (problem.hypervolume) {
            detail["fronts"] = typical_fronts(database_, comparison_, problem, solvers_);
        }
        detail["solution"] = best_solution(database_, registry_, comparison_, problem);
        attach(json, std::move(detail));
    }

    Database& database_;
    const Registry& registry_;
    const Comparison& comparison_;
    std::vector<std::size_t> solvers_;  // The leading ones, which figures show.
    std::int64_t room_ = 0;
    RunHistory overall_;
    std::map<std::string, RunHistory> families_;
    std::vector<std::pair<std::size_t, RunHistory>> detailed_;
};

}  // namespace

Json report_contents(Database& database, const Registry& registry,
                     const std::vector<Comparison>& comparisons) {
    Json tables = Json::array();
    Json models = Json::object();
    Json recorded = Json::object();
    const std::size_t most_rows = std::max(most_listed_rows / comparisons.size(), 100UL);
    for (const Comparison& comparison : comparisons) {
        const Json& added = tables.emplace_back(tables_of(database, comparison, most_rows));
        for (const Json& model : added["provenance"]["models"]) {
            const std::string hash = model["hash"];
            models[hash] = model_card(database, hash);
        }
        for (const Json& row : added["provenance"]["recorded"]) {
            if (const std::int64_t run = row["run"]; !recorded.contains(std::to_string(run))) {
                recorded[std::to_string(run)] = recorded_run(database, run);
            }
        }
    }
    std::int64_t room =
        std::max(bytes_for_data - bytes_of(tables) - bytes_of(models), least_bytes_for_details);
    for (std::size_t index = 0; index < comparisons.size(); ++index) {
        // Each gets an equal share of the rest, and hands on what it does not need.
        const std::int64_t share = room / static_cast<std::int64_t>(comparisons.size() - index);
        room += Detailer(database, registry, comparisons[index]).add_details(tables[index], share) -
                share;
    }
    Json contents;
    contents["comparisons"] = std::move(tables);
    contents["models"] = std::move(models);
    contents["recorded"] = std::move(recorded);
    return contents;
}

}  // namespace journeyman
