#include "store/merge.hpp"

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "common/text.hpp"
#include "store/plan_names.hpp"
#include "store/schema.hpp"
#include "store/stages.hpp"

namespace journeyman {
namespace {

// Copies the rows of a query on `from` into `table`, with `owner` as their first column, if given.
// Rows whose key is there already are left out.
void copy_rows(Database& into, std::string_view table, Statement rows,
               std::optional<std::optional<std::int64_t>> owner = {}) {
    if (!rows.next()) {
        return;
    }
    Statement insert =
        into.prepare(fmt::format("INSERT INTO {} VALUES ({}) ON CONFLICT DO NOTHING", table,
                                 join(std::vector<std::string>(rows.columns(), "?"))));
    do {
        if (owner) {
            insert.bind(*owner);
        }
        insert.bind_row(rows, owner ? 1 : 0).run();
    } while (rows.next());
}

// Copies a row of `runs` under a new id, and returns that.
std::int64_t copy_renumbered(Database& into, Database& from, std::int64_t id) {
    copy_rows(into, "runs", from.query("SELECT * FROM runs WHERE id = ?", id),
              std::optional<std::int64_t>());
    return into.integer("SELECT last_insert_rowid()");
}

// The run that makes this one needless, or 0. Under a time budget, `solve` gives different results
// for one identity, so its runs are the same only where their times are.
std::int64_t find_twin(Database& into, Database& from, std::int64_t id) {
    Statement run =
        from.query("SELECT identity, origin, status, started, seconds FROM runs WHERE id = ?", id);
    run.next();
    Statement twin = into.prepare(
        "SELECT id FROM runs WHERE identity = ?1 AND iif(?2 = 'solve', "
        "  status = ?3 AND started = ?4 AND seconds IS ?5, "
        "  status = 'finished' OR (status = ?3 AND started >= ?4))");
    return twin.bind_row(run, 0).next() ? twin.integer(0) : 0;
}

void forget_failures(Database& database, std::int64_t successor) {
    while (const std::int64_t id = database.integer(
               "SELECT old.id FROM runs AS new JOIN runs AS old USING (identity, origin) "
               "WHERE new.id = ?1 AND old.id != ?1 AND origin = 'experiment' "
               "  AND old.status != 'finished'",
               successor)) {
        remove_run(database, id);
    }
}

// Of two forms of a stage the larger stays, and of equal ones the later.
void merge_plan(Database& into, Database& from, const std::string& plan) {
    const std::string name = name_for_merged_plan(into, from, plan);
    for (Statement stage = from.query("SELECT id, name, planned FROM stages WHERE plan = ?", plan);
         stage.next();) {
        const std::int64_t source = stage.integer(0);
        const std::int64_t twin =
            into.integer("SELECT id FROM stages WHERE plan = ? AND name = ?", name, stage.text(1));
        const bool later =
            into.integer("SELECT planned < ? FROM stages WHERE id = ?", stage.text(2), twin) != 0;
        if (twin != 0 && plans_all_of(into, twin, from, source) &&
            !(later && plans_all_of(from, source, into, twin))) {
            continue;
        }
        forget_stage(into, name, stage.text(1));
        copy_rows(into, "stages",
                  from.query("SELECT NULL, ?, name, position, title, compared, source, command, "
                             "planned FROM stages WHERE id = ?",
                             name, source));
        const std::int64_t id = into.integer("SELECT last_insert_rowid()");
        for (const char* table : stage_tables) {
            copy_rows(into, table,
                      from.query(fmt::format("SELECT * FROM {} WHERE stage = ?", table), source),
                      id);
        }
    }
    if (const std::string file = file_of_plan(from, plan);
        !file.empty() && file_of_plan(into, name).empty()) {
        keep_plan_file(into, name, file);
    }
}

void merge_plans(Database& into, Database& from) {
    Transaction transaction(into);
    for (Statement plan = from.prepare("SELECT DISTINCT plan FROM stages ORDER BY plan");
         plan.next();) {
        merge_plan(into, from, plan.text(0));
    }
    transaction.commit();
}

}  // namespace

bool merge_run(Database& into, Database& from, std::int64_t id) {
    Transaction transaction(into);
    const std::int64_t twin = find_twin(into, from, id);
    const std::int64_t copy = twin != 0 ? twin : copy_renumbered(into, from, id);
    for (const std::string_view table : run_tables) {
        if (twin == 0 || table == "tags") {
            copy_rows(into, table,
                      from.query(fmt::format("SELECT * FROM {} WHERE run = ?", table), id), copy);
        }
    }
    forget_failures(into, copy);
    transaction.commit();
    return twin == 0;
}

void merge_sources(Database& into, Database& from) {
    Transaction transaction(into);
    for (const char* table : {"inputs", "models", "trainings"}) {
        copy_rows(into, table, from.prepare(fmt::format("SELECT * FROM {}", table)));
    }
    transaction.commit();
}

void remove_run(Database& database, std::int64_t id) {
    for (const char* table : run_tables) {
        database.run(fmt::format("DELETE FROM {} WHERE run = ?", table), id);
    }
    database.run("DELETE FROM runs WHERE id = ?", id);
}

Merged merge_store(Database& into, Database& from) {
    // While this is under way, `from` shows one state, whoever else writes to it.
    Statement runs = from.prepare("SELECT id FROM runs ORDER BY id");
    bool more = runs.next();
    merge_sources(into, from);
    merge_plans(into, from);
    Merged merged;
    for (; more; more = runs.next()) {
        ++(merge_run(into, from, runs.integer(0)) ? merged.added : merged.known);
    }
    return merged;
}

}  // namespace journeyman
