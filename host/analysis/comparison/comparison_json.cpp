// NaN is written as null.
#include <array>
#include <cmath>

#include "comparison/comparison.hpp"

namespace journeyman {
namespace {

using Numbers = std::initializer_list<std::pair<const char*, double>>;

void add(Json& object, Numbers numbers) {
    for (const auto& [key, number] : numbers) {
        object[key] = number;
    }
}

void add(Json& object, const RunCounts& counts) {
    object["runs"] = counts.runs;
    object["infeasible"] = counts.infeasible;
    object["failed"] = counts.failed;
    object["unfinished"] = counts.unfinished;
    object["missing"] = counts.missing;
}

Json run_json(const ComparedRun& run) {
    constexpr std::array statuses{"solved", "infeasible", "failed"};
    Json json;
    json["id"] = run.id;
    json["seed"] = run.seed ? Json(*run.seed) : Json();
    json["status"] = statuses[static_cast<std::size_t>(run.status)];
    json["value"] = run.value;
    return json;
}

Json sample_json(const Comparison& comparison, const Sample& sample) {
    Json json;
    json["solver"] = comparison.solvers[sample.solver].name;
    add(json, sample.counts);
    add(json, {{"rank", sample.rank},
               {"mean", sample.mean},
               {"sd", sample.sd},
               {"best", sample.best},
               {"lower_quartile", sample.lower_quartile},
               {"median", sample.median},
               {"upper_quartile", sample.upper_quartile},
               {"worst", sample.worst},
               {"gap", sample.gap},
               {"best_gap", sample.best_gap},
               {"worst_gap", sample.worst_gap},
               {"seconds", sample.seconds},
               {"steps", sample.steps},
               {"points", sample.points},
               {"share_found", sample.share_found},
               {"picks_hypervolume", sample.picks_hypervolume}});
    Json& values = json["values"] = Json::array();
    for (const ComparedRun& run : sample.runs) {
        values.push_back(run_json(run));
    }
    return json;
}

Json problem_json(const Comparison& comparison, const ComparedProblem& problem) {
    Json json;
    json["name"] = problem.name;
    json["family"] = problem.family;
    json["problem_hash"] = problem.problem_hash;
    json["domain"] = problem.domain;
    json["measure"] = problem.measure;
    json["sense"] = problem.maximised ? "max" : "min";
    json["best"] = problem.best;
    json["best_is_known"] = problem.best_is_known;
    if (const auto& rule = problem.hypervolume) {
        Json& shown = json["hypervolume"];
        shown["given"] = rule->given;
        shown["offset"] = rule->scaling.offset;
        shown["divisor"] = rule->scaling.divisor;
        shown["reference"] = rule->reference;
        shown["box"] = rule->box;
    }
    Json& results = json["results"] = Json::array();
    for (const Sample& sample : problem.samples) {
        results.push_back(sample_json(comparison, sample));
    }
    return json;
}

Json standing_json(const Comparison& comparison, const Standing& standing) {
    Json json;
    json["solver"] = comparison.solvers[standing.solver].name;
    json["imported"] = comparison.solvers[standing.solver].imported;
    json["instances"] = standing.problems;
    add(json, standing.counts);
    json["wins"] = standing.wins;
    add(json, {{"rank", standing.rank},
               {"formula_one", standing.formula_one},
               {"mean", standing.mean},
               {"gap", standing.gap},
               {"seconds", standing.seconds},
               {"steps", standing.steps},
               {"points", standing.points},
               {"share_found", standing.share_found},
               {"mean_front_hypervolume", standing.mean_front_hypervolume},
               {"picks_hypervolume", standing.picks_hypervolume}});
    return json;
}

Json pair_json(const Comparison& comparison, const SolverPair& pair) {
    Json json;
    json["solver"] = comparison.solvers[pair.first].name;
    json["against"] = comparison.solvers[pair.second].name;
    for (const auto& [prefix, counts] : {std::pair("", pair.problems), {"runs_", pair.runs}}) {
        json[prefix + std::string("won")] = counts.won;
        json[prefix + std::string("tied")] = counts.tied;
        json[prefix + std::string("lost")] = counts.lost;
    }
    json["result"] = pair.result();
    json["better"] = pair.better;
    json["equal"] = pair.equal;
    json["worse"] = pair.worse;
    json["untestable"] = pair.untestable;
    add(json, {{"advantage", pair.advantage},
               {"p", pair.p},
               {"holm_p", pair.holm_p},
               {"least_holm_p", pair.least_holm_p},
               {"tukey_p", pair.tukey_p},
               {"rank_biserial", pair.rank_biserial},
               {"a12", pair.a12}});
    return json;
}

// A bound of 0 or infinity is none.
Json speedup_json(const Comparison& comparison, const Speedup& speedup) {
    const auto bound = [](double number) { return std::isnormal(number) ? number : no_value; };
    const auto [factor, interval] = speedup.estimate;
    Json json;
    json["solver"] = comparison.solvers[speedup.solver].name;
    json["against"] = comparison.solvers[comparison.baseline()].name;
    json["instances"] = speedup.problems;
    add(json, {{"speedup", factor.low == factor.high ? factor.low : no_value},
               {"at_least", bound(factor.low)},
               {"at_most", bound(factor.high)},
               {"interval_low", bound(interval.low)},
               {"interval_high", bound(interval.high)}});
    json["text"] = speedup.factor_text();
    json["interval_text"] = speedup.interval_text();
    return json;
}

Json budget_json(const Comparison& comparison, const BudgetResult& result) {
    Json json;
    json["solver"] = comparison.solvers[result.solver].name;
    json["unit"] = result.in_steps ? "steps" : "seconds";
    json["runs"] = result.runs;
    json["unsolved"] = result.unsolved;
    add(json, {{"budget", result.budget}, {"gap", result.gap}});
    return json;
}

Json group_json(const Comparison& comparison, const ProblemGroup& group) {
    Json json;
    json["family"] = group.family;
    json["instances"] = group.problems.size();
    json["ranked_instances"] = group.ranked_problems.size();
    add(json, {{"friedman_statistic", group.friedman_statistic},
               {"friedman_p", group.friedman_p},
               {"nemenyi_difference", group.nemenyi_difference},
               {"tukey_difference", group.tukey_difference}});
    const auto list = [&](const char* key, const auto& items, auto convert) {
        Json& converted = json[key] = Json::array();
        for (const auto& item : items) {
            converted.push_back(convert(comparison, item));
        }
    };
    list("standings", group.standings, standing_json);
    list("pairs", group.pairs, pair_json);
    list("speedups", group.speedups, speedup_json);
    list("budgets", group.budgets, budget_json);
    return json;
}

}  // namespace

Json to_json(const Comparison& comparison) {
    const auto name = [&](std::optional<std::size_t> solver) {
        return solver ? Json(comparison.solvers[*solver].name) : Json();
    };
    Json json;
    json["title"] = comparison.title;
    json["plan"] = comparison.plan;
    json["stage"] = comparison.stage;
    json["control"] = name(comparison.control);
    add(json, comparison.counts);
    Json& verdict = json["verdict"];
    verdict["winner"] = name(comparison.verdict.winner);
    verdict["runner_up"] = name(comparison.verdict.runner_up);
    verdict["significant"] = comparison.verdict.significant;
    verdict["pair"] =
        comparison.verdict.pair ? pair_json(comparison, *comparison.verdict.pair) : Json();
    verdict["reason"] = comparison.verdict.reason;
    verdict["too_few_runs"] = comparison.verdict.too_few_runs;
    verdict["headline"] = comparison.verdict.headline;
    verdict["detail"] = comparison.verdict.detail;
    Json& warnings = json["warnings"] = Json::array();
    for (const ComparisonWarning& warning : comparison.warnings) {
        warnings.push_back({{"kind", warning.kind}, {"text", warning.text}});
    }
    json["overall"] = group_json(comparison, comparison.overall);
    Json& families = json["families"] = Json::array();
    for (const ProblemGroup& family : comparison.families) {
        families.push_back(group_json(comparison, family));
    }
    Json& problems = json["instances"] = Json::array();
    for (const ComparedProblem& problem : comparison.problems) {
        problems.push_back(problem_json(comparison, problem));
    }
    return json;
}

}  // namespace journeyman
