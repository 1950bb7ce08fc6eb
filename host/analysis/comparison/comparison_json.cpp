// NaN is written as null.
#include <array>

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
    json["better"] = pair.better;
    json["equal"] = pair.equal;
    json["worse"] = pair.worse;
    add(json, {{"advantage", pair.advantage},
               {"p", pair.p},
               {"holm_p", pair.holm_p},
               {"tukey_p", pair.tukey_p},
               {"rank_biserial", pair.rank_biserial},
               {"a12", pair.a12}});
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
    Json& standings = json["standings"] = Json::array();
    for (const Standing& standing : group.standings) {
        standings.push_back(standing_json(comparison, standing));
    }
    Json& pairs = json["pairs"] = Json::array();
    for (const SolverPair& pair : group.pairs) {
        pairs.push_back(pair_json(comparison, pair));
    }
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
    add(json, comparison.counts);
    Json& verdict = json["verdict"];
    verdict["winner"] = name(comparison.verdict.winner);
    verdict["runner_up"] = name(comparison.verdict.runner_up);
    verdict["significant"] = comparison.verdict.significant;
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
