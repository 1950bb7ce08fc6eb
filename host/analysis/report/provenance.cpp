#include "report/provenance.hpp"

#include <filesystem>

#include "report/model_description.hpp"
#include "store/plan_names.hpp"
#include "store/recorded_queries.hpp"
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
                object[name] = parsed_or_text(row.text(column));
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
    if (const std::string file = file_of_plan(database, comparison.plan); !file.empty()) {
        json["folder"] = std::filesystem::path(file).parent_path().lexically_normal();
    }
    constexpr std::size_t most_recorded = 8;
    json["recorded"] =
        rows_of(select_recorded_runs(database, comparison.plan, most_recorded), comparison);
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
    Statement row = select_model(database, hash);
    row.next();
    Json card = describe_model(parsed_or_text(row.text(2)));
    card["learner"] = row.text(0);
    return card;
}

}  // namespace journeyman
