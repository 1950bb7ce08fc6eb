#include "store/schema.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "common/errors.hpp"
#include "common/output_files.hpp"
#include "store/write_ahead_log.hpp"

namespace journeyman {
namespace {

// docs/store.md explains each column.
constexpr const char* version_1 = R"sql(
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('finished', 'unfinished', 'failed')),
    started TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    origin TEXT NOT NULL DEFAULT 'solve' CHECK (origin IN ('solve', 'experiment', 'import')),
    version TEXT, machine TEXT, name TEXT,
    instance TEXT NOT NULL, instance_hash TEXT NOT NULL, dimension INTEGER,
    files TEXT NOT NULL, file_hashes TEXT NOT NULL DEFAULT '[]',
    problem_hash TEXT NOT NULL,
    domain TEXT NOT NULL, domain_hash TEXT, domain_settings TEXT NOT NULL,
    heuristic_set TEXT, signature TEXT,
    solver TEXT NOT NULL, solver_hash TEXT, solver_settings TEXT NOT NULL,
    decomposer TEXT, decomposer_hash TEXT, decomposer_settings TEXT, children_hash TEXT,
    model TEXT, model_hash TEXT, start_hash TEXT,
    grants TEXT NOT NULL, seed INTEGER, threads INTEGER, clock TEXT,
    budget_seconds REAL, budget_steps INTEGER, stall REAL, target REAL, archive_cap INTEGER,
    record_cap INTEGER,
    recorded_features TEXT NOT NULL DEFAULT '[]', recorded_steps INTEGER NOT NULL DEFAULT 0,
    ended_by TEXT, error TEXT, seconds REAL, steps INTEGER, objective REAL, violation REAL,
    verified INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX runs_by_identity ON runs (identity);
CREATE TABLE tags (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, tag TEXT NOT NULL,
    PRIMARY KEY (run, tag)
) WITHOUT ROWID;
CREATE TABLE objectives (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,
    name TEXT NOT NULL, unit TEXT NOT NULL, sense TEXT NOT NULL, best REAL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;
CREATE TABLE solutions (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,
    objectives TEXT NOT NULL, format TEXT, content TEXT,
    PRIMARY KEY (run, number)
);
CREATE TABLE answers (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,
    weights TEXT NOT NULL, objectives TEXT NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;
CREATE TABLE curve (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,
    seconds REAL NOT NULL, step INTEGER NOT NULL, objective REAL NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;
CREATE TABLE snapshots (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,
    seconds REAL NOT NULL, step INTEGER NOT NULL, points TEXT NOT NULL,
    PRIMARY KEY (run, number)
);
CREATE TABLE activity (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, number INTEGER NOT NULL,
    progress REAL NOT NULL, calls TEXT NOT NULL,
    PRIMARY KEY (run, number)
) WITHOUT ROWID;
CREATE TABLE heuristics (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, heuristic INTEGER NOT NULL,
    name TEXT NOT NULL, kind TEXT NOT NULL, uses INTEGER NOT NULL,
    calls INTEGER, improved INTEGER, worsened INTEGER, abandoned INTEGER, accepted INTEGER,
    new_bests INTEGER, work INTEGER, seconds REAL,
    PRIMARY KEY (run, heuristic)
) WITHOUT ROWID;
CREATE TABLE notes (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, name TEXT NOT NULL,
    count INTEGER NOT NULL, last REAL,
    PRIMARY KEY (run, name)
) WITHOUT ROWID;
CREATE TABLE steps (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    thread INTEGER NOT NULL, step INTEGER NOT NULL,
    child INTEGER, "window" INTEGER, chain INTEGER, decision INTEGER,
    heuristic INTEGER, stage INTEGER, survey INTEGER, intensity REAL, depth REAL,
    cost_before REAL, cost_after REAL, duration REAL, progress REAL,
    accepted INTEGER, new_best INTEGER, distance REAL, position_distance REAL,
    PRIMARY KEY (run, thread, step)
) WITHOUT ROWID;
CREATE TABLE events (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    thread INTEGER NOT NULL, after_step INTEGER NOT NULL,
    name TEXT NOT NULL, value REAL, jump INTEGER NOT NULL
);
CREATE INDEX events_by_run ON events (run, thread, after_step);

CREATE TABLE inputs (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE models (
    hash TEXT PRIMARY KEY, learner TEXT NOT NULL, file TEXT NOT NULL, metadata TEXT NOT NULL
);
CREATE TABLE trainings (
    identity TEXT NOT NULL, model_hash TEXT NOT NULL, seconds REAL,
    PRIMARY KEY (identity, model_hash)
) WITHOUT ROWID;
CREATE TABLE stages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plan TEXT NOT NULL, name TEXT NOT NULL, position INTEGER NOT NULL,
    title TEXT, compared INTEGER NOT NULL, source TEXT NOT NULL, command TEXT NOT NULL,
    planned TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    UNIQUE (plan, name)
);
CREATE TABLE stage_problems (
    stage INTEGER NOT NULL REFERENCES stages ON DELETE CASCADE, problem INTEGER NOT NULL,
    name TEXT NOT NULL, family TEXT NOT NULL, problem_hash TEXT NOT NULL,
    best_known REAL, known_front TEXT, reference TEXT, scale TEXT,
    PRIMARY KEY (stage, problem)
);
CREATE TABLE stage_solvers (
    stage INTEGER NOT NULL REFERENCES stages ON DELETE CASCADE, solver INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (stage, solver)
) WITHOUT ROWID;
CREATE TABLE stage_runs (
    stage INTEGER NOT NULL REFERENCES stages ON DELETE CASCADE,
    problem INTEGER NOT NULL, solver INTEGER NOT NULL, seed INTEGER NOT NULL,
    identity TEXT NOT NULL,
    PRIMARY KEY (stage, problem, solver, seed)
) WITHOUT ROWID;
CREATE TABLE stage_models (
    stage INTEGER NOT NULL REFERENCES stages ON DELETE CASCADE, name TEXT NOT NULL,
    model_hash TEXT NOT NULL,
    PRIMARY KEY (stage, name)
) WITHOUT ROWID;
)sql";

constexpr const char* all_migrations[]{version_1};

// Returns the version, which is 0 for an empty database.
std::size_t checked_version(Database& database, std::size_t newest) {
    Statement header = database.prepare(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) "
        "FROM pragma_application_id, pragma_user_version");
    header.next();
    const std::int64_t application = header.integer(0);
    const std::int64_t version = header.integer(1);
    const bool empty = application == 0 && version == 0 && header.integer(2) == 0;
    if (!empty && (application != store_application_id || version < 1)) {
        throw BadInput(database.path() + ": an SQLite database, but not one of Journeyman's");
    }
    if (std::cmp_greater(version, newest)) {
        throw BadInput(fmt::format(
            "{}: has format version {}, and this Journeyman reads up to {}; use a newer one",
            database.path(), version, newest));
    }
    return version;
}

void check_file(const std::string& path, bool create) {
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(path, absent);
    // SQLite would wait on a pipe, and would take a file of one byte for an empty database.
    if (std::filesystem::exists(status) &&
        (!std::filesystem::is_regular_file(status) || std::filesystem::file_size(path) == 1)) {
        throw BadInput(path + ": file is not a database");
    }
    if (!create && !std::filesystem::exists(status)) {
        throw BadInput(path + ": no such database; 'solve --db' or 'solve --record' makes one");
    }
}

}  // namespace

std::span<const char* const> store_migrations() { return all_migrations; }

void migrate(Database& database, std::span<const char* const> migrations) {
    if (checked_version(database, migrations.size()) == migrations.size()) {
        return;
    }
    Transaction transaction(database);
    // Another process may have done it while this one waited for the lock.
    for (const char* script : migrations.subspan(checked_version(database, migrations.size()))) {
        database.execute(script);
    }
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                 store_application_id, migrations.size()));
    transaction.commit();
}

Database open_store(const std::string& path) {
    check_file(path, false);
    Database database = Database::for_reading(path);
    if (checked_version(database, store_migrations().size()) == 0) {
        return temporary_store();  // It holds no runs, and reading must not change it.
    }
    migrate(database, store_migrations());
    return database;
}

Database open_or_create_store(const std::string& path) {
    check_file(path, true);
    check_database_output(path);
    remove_stale_log(path);
    Database database(path, true);
    migrate(database, store_migrations());
    if (is_on_network(path)) {
        database.execute_patiently("PRAGMA journal_mode = DELETE");
    } else {
        database.use_write_ahead_log();
        database.execute("PRAGMA synchronous = NORMAL");
    }
    return database;
}

Database temporary_store() {
    Database database = Database::temporary();
    migrate(database, store_migrations());
    return database;
}

Database store_in_memory() {
    static const std::string empty = [] {
        Database database = Database::in_memory();
        database.execute("PRAGMA page_size = 1024");
        migrate(database, store_migrations());
        return database.image();
    }();
    return Database::in_memory(empty);
}

}  // namespace journeyman
