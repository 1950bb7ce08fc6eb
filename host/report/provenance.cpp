#include "report/provenance.hpp"

#include "formats/json_depth.hpp"

namespace journeyman {
namespace {

// Columns named `solver_at` and `instance_at` hold positions, which become names.
constexpr const char* solvers_query = R"sql(
SELECT solver_at, origin, solver AS plugin, solver_hash, solver_settings, decomposer,
       decomposer_settings, model, model_hash, start_hash IS NOT NULL AS started, grants, threads,
       clock, stall, archive_cap, min(target) AS target,
       min(budget_seconds) AS least_seconds, max(budget_seconds) AS most_seconds,
       min(budget_steps) AS least_steps, max(budget_steps) AS most_steps,
       min(seed) AS first_seed, max(seed) AS last_seed, count(DISTINCT seed) AS seeds
FROM shown JOIN runs USING (id)
GROUP BY solver_at, solver_hash, solver_settings, decomposer_settings, model_hash, grants, threads,
         clock, stall, archive_cap LIMIT ?)sql";

constexpr const char* instances_query = R"sql(
SELECT instance_at, files, instance_hash, dimension, domain, domain_hash, domain_settings,
       max(budget_seconds) AS most_seconds, max(budget_steps) AS most_steps
FROM shown JOIN runs USING (id) GROUP BY instance_at, domain_hash, domain_settings LIMIT ?)sql";

constexpr const char* machines_query = R"sql(
SELECT machine, version, origin, count(*) AS runs, min(started) AS first, max(started) AS last,
       total(seconds) AS seconds
FROM shown JOIN runs USING (id) GROUP BY machine, version, origin LIMIT ?)sql";

constexpr const char* failures_query = R"sql(
SELECT solver_at, instance_at, status, substr(error, 1, 500) AS error, count(*) AS runs,
       min(id) AS run, min(violation) AS violation
FROM shown JOIN runs USING (id) WHERE NOT solved
GROUP BY solver_at, instance_at, status, 4 ORDER BY status, runs DESC LIMIT ?)sql";

constexpr const char* models_query = R"sql(
SELECT hash, coalesce((SELECT min(name) FROM stage_models WHERE model_hash = hash), file) AS name
FROM models
WHERE hash IN (SELECT model_hash FROM shown JOIN runs USING (id)
               UNION SELECT model_hash FROM stage_models WHERE stage = ?)
ORDER BY name LIMIT ?)sql";

void list_runs(Database& database, const Comparison& comparison) {
    database.execute(
        "CREATE TEMP TABLE IF NOT EXISTS shown (id INTEGER, instance_at, solver_at, solved);"
        "DELETE FROM shown");
    Statement insert = database.prepare("INSERT INTO shown VALUES (?, ?, ?, ?)");
    for (std::size_t problem = 0; problem < comparison.problems.size(); ++problem) {
        for (const Sample& sample : comparison.problems[problem].samples) {
            for (const ComparedRun& run : sample.runs) {
                insert
                    .bind(run.id, problem, sample.solver, run.status == ComparedRun::Status::solved)
                    .run();
            }
        }
    }
}

// Stays text if it is no list or object, or nests so deeply that it could not be written again.
Json parsed(const std::string& text) {
    const Json json = formats::nested_too_deep(text) ? Json() : Json::parse(text, nullptr, false);
    return json.is_structured() ? json : Json(text);
}

Json rows_of(Statement row, const Comparison& comparison) {
    Json rows = Json::array();
    while (row.next()) {
        Json& object = rows.emplace_back();
        for (int column = 0; column < row.columns(); ++column) {
            const std::string name = row.name(column);
            if (name == "solver_at") {
                object["solver"] = comparison.solvers[row.integer(column)].name;
            } else if (name == "instance_at") {
                object["instance"] = comparison.problems[row.integer(column)].name;
            } else if (name.ends_with("_settings") || name == "grants" || name == "files") {
                object[name] = parsed(row.text(column));
            } else if (row.type(column) == Statement::Type::text || name.ends_with("_seed")) {
                object[name] = row.text(column);  // JavaScript would round a large seed.
            } else if (row.type(column) != Statement::Type::null) {
                object[name] = row.real(column);
            }
        }
    }
    return rows;
}

}  // namespace

Json provenance(Database& database, const Comparison& comparison, std::size_t most_rows) {
    list_runs(database, comparison);
    Json json;
    json["most_rows"] = most_rows;
    json["plan"] = rows_of(
        database.query("SELECT source, command FROM stages WHERE id = ?", comparison.stage_id),
        comparison);
    for (const auto& [name, query] : {std::pair{"solvers", solvers_query},
                                      {"instances", instances_query},
                                      {"machines", machines_query},
                                      {"failures", failures_query}}) {
        json[name] = rows_of(database.query(query, most_rows), comparison);
    }
    constexpr std::size_t most_models = 30;
    json["models"] =
        rows_of(database.query(models_query, comparison.stage_id, most_models), comparison);
    return json;
}

Json model_card(Database& database, const std::string& hash) {
    Json card;
    for (Statement row =
             database.query("SELECT learner, file, metadata FROM models WHERE hash = ?", hash);
         row.next();) {
        card["learner"] = row.text(0);
        card["file"] = row.text(1);
        const Json metadata = parsed(row.text(2));
        Json& shown = card["metadata"] = Json::object();
        for (const char* key : {"domain", "heuristic_set", "teachers", "instances",
                                "required_features", "recipe", "evaluation"}) {
            if (metadata.contains(key) && metadata[key].is_string()) {
                shown[key] = parsed(metadata[key]);
            }
        }
    }
    return card;
}

}  // namespace journeyman
