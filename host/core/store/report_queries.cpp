#include "store/report_queries.hpp"

#include <fmt/format.h>

namespace journeyman {

Statement prepare_convergence(Database& database, bool by_steps, bool of_fronts) {
    return database.prepare(
        fmt::format("SELECT {}, {} WHERE run = ? ORDER BY number", by_steps ? "step" : "seconds",
                    of_fronts ? "points FROM snapshots" : "objective FROM curve"));
}

void clear_shown_runs(Database& database) {
    database.execute(
        "CREATE TEMP TABLE IF NOT EXISTS shown (id INTEGER, instance_at, solver_at, solved);"
        "DELETE FROM shown");
}

}  // namespace journeyman
