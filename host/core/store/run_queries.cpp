#include "store/run_queries.hpp"

namespace journeyman {

Statement count_runs_by_solver(Database& database, const std::string& ids) {
    return database.query(
        "SELECT coalesce(name, solver), origin, count(*) FROM runs "
        "WHERE id IN (SELECT value FROM json_each(?)) GROUP BY 1, 2",
        ids);
}

Statement select_solution(Database& database, std::int64_t run, std::size_t number) {
    return database.query("SELECT format, content FROM solutions WHERE run = ? AND number = ?", run,
                          number);
}

void add_tag(Database& database, std::int64_t run, const std::string& tag) {
    database.run("INSERT OR IGNORE INTO tags (run, tag) VALUES (?, ?)", run, tag);
}

void set_failed(Database& database, std::int64_t run, const std::string& cause) {
    database.run("UPDATE runs SET status = 'failed', error = ? WHERE id = ?", cause, run);
}

void set_planned(Database& database, std::int64_t run, const std::string& name) {
    database.run("UPDATE runs SET origin = 'experiment', name = ? WHERE id = ?", name, run);
}

}  // namespace journeyman
