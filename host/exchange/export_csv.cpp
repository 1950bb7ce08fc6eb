#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>

#include "common/json.hpp"
#include "common/output_files.hpp"
#include "exchange/export.hpp"
#include "formats/csv.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

// ?1 is the folder of the fronts.
constexpr std::string_view chosen_runs = R"sql(
WITH chosen AS NOT MATERIALIZED (
    SELECT *, (SELECT count(*) FROM solutions WHERE run = id) AS points,
        CASE WHEN EXISTS (SELECT 1 FROM objectives WHERE run = id AND number = 1 AND best NOT NULL)
             THEN nullif(?1, '') || '/' || id || '.txt' END AS front
    FROM exported JOIN runs USING (id)
))sql";

const std::map<std::string, std::string_view>& queries() {
    static const std::map<std::string, std::string_view> all{{"runs", R"sql(
SELECT id AS run, instance_label AS instance, label AS solver, seed,
    iif(status = 'finished' AND points = 0, 'infeasible', status) AS status,
    objective, violation, seconds, steps, points, front, verified, ended_by, error,
    stages, family, best_known, domain, dimension, heuristic_set, domain_settings,
    iif(origin = 'import', NULL, solver) AS plugin, solver_settings, model, model_hash, grants,
    threads, clock, budget_seconds, budget_steps, recorded_steps,
    (SELECT json_group_array(tag) FROM tags WHERE run = id) AS tags,
    origin, started, version, machine, problem_hash, identity
FROM chosen ORDER BY id)sql"},
                                                             {"steps", R"sql(
SELECT s.*, (SELECT name FROM heuristics WHERE run = s.run AND heuristic = s.heuristic)
    AS heuristic_name
FROM steps AS s WHERE run IN (SELECT id FROM chosen) ORDER BY run, thread, step)sql"},
                                                             {"curves", R"sql(
SELECT run, instance_label AS instance, label AS solver, seed, c.seconds, step, c.objective
FROM chosen CROSS JOIN curve AS c ON run = id ORDER BY id, number)sql"},
                                                             {"heuristics", R"sql(
SELECT run, instance_label AS instance, label AS solver, seed, heuristic, h.name, kind,
    calls, improved, worsened, abandoned, accepted, new_bests, work, h.seconds
FROM chosen CROSS JOIN heuristics AS h ON run = id ORDER BY id, heuristic)sql"}};
    return all;
}

std::string heading_line(const Statement& row) {
    formats::CsvWriter line;
    for (int column = 0; column < row.columns(); ++column) {
        line.text(row.name(column));
    }
    line.end_row();
    return line.content();
}

std::string row_line(const Statement& row) {
    formats::CsvWriter line;
    for (int column = 0; column < row.columns(); ++column) {
        if (row.type(column) == Statement::Type::real) {
            line.number(row.real(column));
        } else {
            line.text(row.text(column));
        }
    }
    line.end_row();
    return line.content();
}

void write_front_points(Database& database, std::int64_t run, const fs::path& path) {
    make_folder(path.parent_path());
    check_output(path);
    write_file(path, [&](const Append& append) {
        for (Statement row = database.query(
                 "SELECT objectives FROM solutions WHERE run = ? ORDER BY number", run);
             row.next();) {
            const std::vector<double> point = Json::parse(row.text(0));
            append(fmt::format("{}\n", fmt::join(point, " ")));
        }
    });
}

}  // namespace

std::vector<std::string> exportable_tables() {
    std::vector<std::string> names;
    for (const auto& [name, query] : queries()) {
        names.push_back(name);
    }
    return names;
}

std::uint64_t export_csv(Database& database, const std::string& table, const std::string& path) {
    // Nothing lies beside a pipe or a device.
    std::error_code absent;
    const bool with_fronts =
        table == "runs" && !fs::is_other(path, absent) && !fs::is_symlink(path, absent);
    const std::string fronts = with_fronts ? with_suffix(fs::path(path).stem(), "-fronts") : "";
    const auto select = [&](std::string_view query) {
        return database.query(fmt::format("{} {}", chosen_runs, query), fronts);
    };
    std::uint64_t rows = 0;
    write_file(path, [&](const Append& append) {
        Statement row = select(queries().at(table));
        append(heading_line(row));
        for (; row.next(); ++rows) {
            append(row_line(row));
        }
    });
    for (Statement row = select("SELECT id, front FROM chosen WHERE front NOT NULL"); row.next();) {
        write_front_points(database, row.integer(0), fs::path(path).parent_path() / row.text(1));
    }
    return rows;
}

}  // namespace journeyman
