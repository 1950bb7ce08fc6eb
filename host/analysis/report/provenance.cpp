#include "report/provenance.hpp"

#include "formats/json_depth.hpp"
#include "store/report_queries.hpp"

namespace journeyman {
namespace {

void list_runs(Database& database, const Comparison& comparison) {
    clear_shown_runs(database);
    Statement insert = prepare_show_run(database);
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
    const Json json = formats::nested_too_deep(text) ? Json() : try_parse_json(text);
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
    json["plan"] = rows_of(select_stage_source(database, comparison.stage_id), comparison);
    for (const auto& [name, select] : {std::pair{"solvers", select_shown_solvers},
                                       {"instances", select_shown_instances},
                                       {"machines", select_shown_machines},
                                       {"failures", select_shown_failures}}) {
        json[name] = rows_of(select(database, most_rows), comparison);
    }
    constexpr std::size_t most_models = 30;
    json["models"] =
        rows_of(select_shown_models(database, comparison.stage_id, most_models), comparison);
    return json;
}

Json model_card(Database& database, const std::string& hash) {
    Json card;
    for (Statement row = select_model(database, hash); row.next();) {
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
