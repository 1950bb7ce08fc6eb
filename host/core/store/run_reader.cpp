#include "store/run_reader.hpp"

#include <fmt/format.h>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "store/stages.hpp"

namespace journeyman {
namespace {

bool holds_json(const std::string& column) {
    return column.ends_with("_settings") ||
           contains({"files", "file_hashes", "grants", "recorded_features"}, column);
}

Json cell(const Database& database, const Statement& row, int column) {
    switch (row.type(column)) {
        case Statement::Type::null:
            return nullptr;
        case Statement::Type::integer:
            return row.integer(column);
        case Statement::Type::real:
            return row.real(column);
        case Statement::Type::text:
            break;
    }
    if (!holds_json(row.name(column))) {
        return row.text(column);
    }
    Json parsed = try_parse_json(row.text(column));
    if (!parsed.is_structured()) {
        throw BadInput(fmt::format("{}: the column '{}' holds text that is no JSON: {}",
                                   database.path(), row.name(column), row.text(column)));
    }
    return parsed;
}

// An object per row, without the run's id, or a bare value where the query has one column.
Json rows(Database& database, std::string_view sql, std::int64_t run) {
    Json list = Json::array();
    for (Statement row = database.query(sql, run); row.next();) {
        Json object;
        for (int column = 0; column < row.columns(); ++column) {
            object[row.name(column)] = cell(database, row, column);
        }
        object.erase("run");
        list.push_back(row.columns() == 1 ? object.front() : object);
    }
    return list;
}

void check_tags(Database& database, const std::vector<std::string>& tags) {
    std::vector<std::string> known;
    for (Statement row = database.prepare("SELECT DISTINCT tag FROM tags ORDER BY tag");
         row.next();) {
        known.push_back(row.text(0));
    }
    for (const std::string& tag : tags) {
        if (!contains(known, tag)) {
            throw BadInput(fmt::format("{}: {}", database.path(),
                                       known.empty() ? fmt::format("no run has the tag '{}'", tag)
                                                     : unknown_name("tag", tag, known)));
        }
    }
}

}  // namespace

std::vector<std::int64_t> find_runs(Database& database, const RunFilter& filter) {
    check_tags(database, filter.tags);
    // Each stage may have a name of its own for the solver of a run.
    std::string sql = fmt::format(R"sql(
        WITH planned AS (
            SELECT identity, name FROM stage_runs JOIN stage_solvers USING (stage, solver)
            WHERE stage IN (SELECT value FROM json_each(?1)))
        SELECT id FROM runs WHERE ?2 IN ('', domain)
            AND (?3 IN ('', lower(solver), lower(name))
                 OR identity IN (SELECT identity FROM planned WHERE lower(name) = ?3))
            AND (?4 = '' OR identity IN (SELECT identity FROM planned))
            AND (?5 = '' OR ?5 = iif({}, 'superseded', origin)))sql",
                                  is_superseded);
    if (!filter.tags.empty()) {
        sql += fmt::format(" AND id IN (SELECT run FROM tags WHERE tag IN ({}))",
                           join(std::vector<std::string>(filter.tags.size(), "?")));
    }
    for (std::size_t count = 0; count < filter.domain_settings.size(); ++count) {
        sql += " AND (?, ?) IN (SELECT key, value FROM json_each(domain_settings))";
    }
    Statement row = database.query(
        sql + " ORDER BY id", ids_of(find_stages(database, filter.stage, Stages::all)),
        formats::lower(filter.domain), formats::lower(filter.solver), filter.stage, filter.origin);
    for (const std::string& tag : filter.tags) {
        row.bind(tag);
    }
    for (const auto& [key, value] : filter.domain_settings) {
        row.bind(key, value);
    }
    std::vector<std::int64_t> ids;
    while (row.next()) {
        ids.push_back(row.integer(0));
    }
    return ids;
}

Json read_run(Database& database, std::int64_t id) {
    Json found = rows(database,
                      "SELECT *, (SELECT count(*) FROM solutions WHERE run = id) AS solutions "
                      "FROM runs WHERE id = ?",
                      id);
    if (found.empty()) {
        throw BadInput(fmt::format("{}: there is no run {}", database.path(), id));
    }
    Json run = std::move(found.front());
    run["objectives"] =
        rows(database,
             "SELECT best FROM objectives WHERE run = ? AND best NOT NULL ORDER BY number", id);
    run["tags"] = rows(database, "SELECT tag FROM tags WHERE run = ? ORDER BY tag", id);
    return run;
}

Json read_run_in_full(Database& database, std::int64_t id) {
    Json run = read_run(database, id);
    run["objective_info"] = rows(
        database, "SELECT name, unit, sense FROM objectives WHERE run = ? ORDER BY number", id);
    run["heuristics"] =
        rows(database, "SELECT * FROM heuristics WHERE run = ? ORDER BY heuristic", id);
    run["notes"] = rows(database, "SELECT * FROM notes WHERE run = ? ORDER BY name", id);
    run["curve"] = rows(
        database, "SELECT seconds, step, objective FROM curve WHERE run = ? ORDER BY number", id);
    return run;
}

}  // namespace journeyman
