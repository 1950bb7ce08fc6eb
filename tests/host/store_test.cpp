#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include "harness.hpp"
#include "store/run_reader.hpp"
#include "store/run_writer.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;

class Store : public HostTest {
protected:
    std::int64_t store(Script script, const std::vector<std::string>& tags = {},
                       std::uint64_t cap = default_record_cap) {
        prepare(std::move(script));
        RunWriter writer(database, *prepared, tags, cap);
        writer.save(writer.execute(*run));
        return writer.id();
    }
    std::string identity() { return read_run(database, store(descend))["identity"]; }

    std::string path = folder.path("runs.db");
    Database database = open_or_create_store(path);
};

TEST_F(Store, HoldsTheRunWithItsSolutionCountersAndCurve) {
    request.seed = 7;
    const Json stored = read_run_in_full(database, store(descend, {"b", "a", "b"}));
    EXPECT_EQ(stored["status"], "finished");
    EXPECT_EQ(stored["instance"], "three");
    EXPECT_EQ(stored["seed"], 7);
    EXPECT_EQ(stored["objectives"].dump(), "[0.0]");
    EXPECT_EQ(stored["tags"].dump(), R"(["a","b"])");
    EXPECT_EQ(stored["recorded_steps"], 1000);
    EXPECT_EQ(stored["heuristics"][settle]["name"], "settle");
    EXPECT_EQ(stored["heuristics"][settle]["work"], 5 * 500);
    EXPECT_EQ(stored["curve"].front()["objective"], 12);
    EXPECT_EQ(stored["curve"].back()["objective"], 0);
    EXPECT_EQ(database.integer("SELECT content = 'at: 3 4 5' FROM solutions"), 1);
    EXPECT_EQ(database.integer("SELECT count(*) FROM pragma_foreign_key_check"), 0);
}

TEST_F(Store, StepsAreStoredAsTheyWereMade) {
    request.budget = BudgetOption::steps(10'001);
    CollectedSteps collected;
    solve(descend, {&collected});
    store(descend);
    Statement row = database.prepare(
        "SELECT step, heuristic, accepted, cost_before, cost_after, duration, progress, distance, "
        "new_best FROM steps ORDER BY step");
    for (const Step& step : collected.steps) {
        ASSERT_TRUE(row.next());
        int column = 0;
        for (const double made :
             {1.0 * step.number, 1.0 * step.heuristic, 1.0 * step.verdict, step.cost_before,
              step.cost_after, step.duration, step.progress, step.distance, 1.0 * step.new_best}) {
            ASSERT_EQ(row.real(column), made) << row.name(column) << " of step " << step.number;
            ++column;
        }
    }
    EXPECT_FALSE(row.next());
}

TEST_F(Store, ASearchThatEndsEarlyIsKeptWholeOrSpreadWithinTheCap) {
    request.files = {{"far.pegs", "pegs: 90000 90000"}};
    request.budget = BudgetOption::steps(1'000'000'000);
    request.target = 165'000;
    for (const std::int64_t cap : {100'000, 5000, 256}) {
        const std::int64_t id = store(descend, {}, cap);
        const Json stored = read_run(database, id);
        const std::int64_t steps = stored["steps"];
        Statement kept = database.query(
            "SELECT count(*), count(DISTINCT step * 5 / (? + 1)) FROM steps WHERE run = ?", steps,
            id);
        ASSERT_TRUE(kept.next());
        EXPECT_EQ(kept.integer(0), stored["recorded_steps"]);
        EXPECT_LE(kept.integer(0), cap);
        EXPECT_GE(kept.integer(0), steps < cap ? steps : cap * 2 / 5);
        EXPECT_EQ(kept.integer(1), 5) << "fifths of the run";
    }
    EXPECT_EQ(database.integer("SELECT count(*) FROM (SELECT 1 FROM steps GROUP BY run, \"window\" "
                               "HAVING max(step) - min(step) + 1 != count(*))"),
              0);
}

TEST_F(Store, AProblemIsItsFilesAndTheSettingsThatChangeIt) {
    const auto problem = [&](std::vector<std::string> assignments) {
        request.assignments = std::move(assignments);
        return read_run(database, store(descend))["problem_hash"];
    };
    const Json plain = problem({});
    EXPECT_EQ(problem({"objectives=1", "flaw=infeasible", "solver.maximise=true"}), plain);
    EXPECT_NE(problem({"domain.maximise=true"}), plain);
    EXPECT_THAT(find_runs(database, {{}, "", "", {{"maximise", "false"}}, "", ""}),
                ElementsAre(1, 2));
    EXPECT_EQ(problem({"hints=" + folder.write("hints.txt", "try the left")}), plain);
    request.files[0].content = "pegs: 3 4 6";
    EXPECT_NE(problem({}), plain);
}

TEST_F(Store, IdentityFollowsContentAndSettingsButNotNames) {
    std::string previous = identity();
    request.files[0].name = "renamed.pegs";
    request.assignments = {"flaw=none"};
    EXPECT_EQ(identity(), previous);
    const std::function<void()> changes[]{[&] { request.files[0].content = "pegs: 3 4 6"; },
                                          [&] { request.seed = 2; },
                                          [&] { request.threads = 2; },
                                          [&] { request.budget = BudgetOption::steps(999); },
                                          [&] { request.assignments = {"solver.maximise=true"}; },
                                          [&] { request.permissions.allowed = {"holes"}; },
                                          [&] { request.start = {"start.txt", "at: 1 1 1"}; }};
    for (const auto& change : changes) {
        change();
        const std::string next = identity();
        EXPECT_NE(next, std::exchange(previous, next));
    }
}

TEST_F(Store, ARunIsUnfinishedUntilSavedAndFailedIfItThrows) {
    Database onlooker = open_store(path);
    const Script script = [&](jm::Search& /*search*/) {
        EXPECT_EQ(read_run(onlooker, 1)["status"], "unfinished");
        throw std::runtime_error("gave up");
    };
    EXPECT_THROW(store(script), Fault);
    const Json stored = read_run(onlooker, 1);
    EXPECT_EQ(stored["status"], "failed");
    EXPECT_THAT(stored["error"].get<std::string>(), testing::HasSubstr("gave up"));
}

TEST_F(Store, AFullDiskCostsTheSearchNothing) {
    request.budget = BudgetOption::steps(20'000);
    database.execute("PRAGMA max_page_count = 60");
    prepare(descend);
    RunWriter writer(database, *prepared, {}, default_record_cap);
    const RunResult& result = writer.execute(*run);
    EXPECT_EQ(result.steps, 20'000);
    EXPECT_THROW_WITH(writer.save(result), BadInput, "runs.db: database or disk is full");
    EXPECT_EQ(read_run(database, 1)["status"], "failed");
}

TEST_F(Store, TagsAreTextAndChooseRuns) {
    const std::string awkward = "it's\"); DROP TABLE runs; -- é";
    store(descend, {awkward});
    store(descend, {"other"});
    store(descend);
    EXPECT_THAT(find_runs(database, {{awkward}, "", "", {}, "", ""}), ElementsAre(1));
    EXPECT_THAT(find_runs(database, {{awkward, "other"}, "pegs", "plain", {}, "", ""}),
                ElementsAre(1, 2));
    EXPECT_THAT(find_runs(database, {}), ElementsAre(1, 2, 3));
    EXPECT_THAT(find_runs(database, {{}, "", "pry", {}, "", ""}), ElementsAre());
    EXPECT_THROW_WITH(find_runs(database, {{"othr"}, "", "", {}, "", ""}), BadInput, "'other'");
}

TEST_F(Store, WhatIsNoStoreOfOursIsRefusedUntouched) {
    Database(folder.path("foreign.db"), true).execute("CREATE TABLE mine (x)");
    open_or_create_store(folder.path("newer.db")).execute("PRAGMA user_version = 99");
    folder.write("notes.txt", std::string(2000, 'x'));
    folder.write("byte.db", "x");
    folder.write("cut.db", support::read_file(folder.path("newer.db")).substr(0, 5000));
    for (const auto& [name, words] : {std::pair{"foreign.db", "not one of Journeyman's"},
                                      {"newer.db", "version 99"},
                                      {"notes.txt", "not a database"},
                                      {"byte.db", "not a database"},
                                      {"cut.db", "malformed"}}) {
        const std::string file = folder.path(name);
        const std::string before = support::read_file(file);
        EXPECT_THROW_WITH(open_or_create_store(file), BadInput, words);
        EXPECT_THROW_WITH(open_store(file), BadInput, name);
        EXPECT_TRUE(support::read_file(file) == before) << name;
    }
    EXPECT_THROW_WITH(open_store(folder.path("absent.db")), BadInput, "no such database");
    EXPECT_FALSE(std::filesystem::exists(folder.path("absent.db")));
}

namespace fs = std::filesystem;

// Returns what `work` does, in a process that has no more than a user's rights.
int as_a_user(const std::function<int()>& work) {
    constexpr uid_t nobody = 65534;
    const pid_t child = fork();
    if (child == 0) {
        try {
            _exit(getuid() != 0 || setuid(nobody) == 0 ? work() : 0);
        } catch (...) {
            _exit(0);
        }
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WEXITSTATUS(status);
}

TEST(StoreFile, IsOneFileOnceItsWritersAreDone) {
    const support::Folder shelf;
    open_or_create_store(shelf.path("runs.db")).execute("CREATE TABLE kept AS SELECT 7");
    EXPECT_EQ(std::distance(fs::directory_iterator(shelf.path()), {}), 1);
}

TEST(StoreFile, IsWrittenWhileAReadThatBeganEarlierGoesOn) {
    const support::Folder shelf;
    const std::string file = shelf.path("runs.db");
    open_or_create_store(file).execute("CREATE TABLE kept AS SELECT 7");
    Database reader(file, false);
    Statement row = reader.prepare("SELECT * FROM kept");
    ASSERT_TRUE(row.next());
    open_or_create_store(file).execute("INSERT INTO kept VALUES (8)");
    EXPECT_FALSE(row.next());
    EXPECT_EQ(reader.integer("SELECT sum(\"7\") FROM kept"), 15);
}

TEST(StoreFile, HasAllThatWasWrittenWithoutItsLogThoughAnotherProgramKeepsItOpen) {
    const support::Folder shelf;
    const std::string file = shelf.path("runs.db");
    open_or_create_store(file);
    Database other = open_store(file);
    open_or_create_store(file).execute("CREATE TABLE kept AS SELECT 7");
    fs::copy(file, shelf.path("copy.db"));
    EXPECT_EQ(open_store(shelf.path("copy.db")).integer("SELECT * FROM kept"), 7);
}

TEST(StoreFile, IsReadWholeWithoutTheRightToWriteAndNothingIsLeft) {
    const support::Folder source;
    const support::Folder shelf;
    const auto shelve = [&](const std::string& name, const std::vector<std::string>& parts) {
        for (const std::string& part : parts) {
            fs::copy(source.path("db" + part), shelf.path(name + part));
            fs::permissions(shelf.path(name + part), fs::perms{0444});
        }
    };
    open_or_create_store(source.path("db"));
    {
        Database writer(source.path("db"), false);
        writer.execute("CREATE TABLE kept AS SELECT 7");
        shelve("killed", {"", "-wal", "-shm"});
        shelve("copied", {"", "-wal"});
    }
    shelve("in WAL mode", {""});
    Database(source.path("db"), false).execute("PRAGMA journal_mode = DELETE");
    shelve("100% kept?#", {""});

    for (const int mode : {0555, 0777}) {
        fs::permissions(shelf.path(), static_cast<fs::perms>(mode));
        for (const char* name : {"killed", "copied", "in WAL mode", "100% kept?#"}) {
            EXPECT_EQ(as_a_user([&] {
                          return open_store(shelf.path(name)).integer("SELECT * FROM kept");
                      }),
                      7)
                << name;
            EXPECT_EQ(std::distance(fs::directory_iterator(shelf.path()), {}), 7) << name;
        }
    }
}

TEST(StoreFile, IsWrittenDespiteTheLogThatAnotherProgramsReaderLeft) {
    const support::Folder shelf;
    const std::string file = shelf.path("runs.db");
    fs::permissions(shelf.path(), fs::perms::all);
    const auto write = [&] {
        open_or_create_store(file);
        for (const char* part : {"runs.db-wal", "runs.db-shm"}) {
            fs::permissions(shelf.write(part, ""), fs::perms{0444});
        }
        open_or_create_store(file).execute("CREATE TABLE kept AS SELECT 7");
        return open_store(file).integer("SELECT * FROM kept");
    };
    EXPECT_EQ(as_a_user(write), 7);
}

TEST(StoreFile, InMemoryHoldsMoreThanSqliteLetsADeserialisedOne) {
    constexpr sqlite3_int64 cap = 1 << 20;  // In place of 1 GiB.
    const auto fill = [&] {
        sqlite3_shutdown();
        const bool capped = sqlite3_config(SQLITE_CONFIG_MEMDB_MAXSIZE, cap) == SQLITE_OK;
        Database store = store_in_memory();
        store.run("INSERT INTO inputs VALUES ('a', zeroblob(?))", 7 * cap);
        const std::string image = store.image();
        return capped ? Database::view_of(image).integer("SELECT length(content) FROM inputs") / cap
                      : 0;
    };
    EXPECT_EQ(as_a_user(fill), 7);
}

TEST_F(Store, MigrationsRunOnceKeepTheRunsAndFailWhole) {
    store(descend);
    std::vector scripts(store_migrations().begin(), store_migrations().end());
    const std::size_t released = scripts.size();
    scripts.insert(scripts.end(), {"ALTER TABLE runs ADD COLUMN extra DEFAULT 5", "nonsense"});
    EXPECT_THROW(migrate(database, scripts), BadInput);
    EXPECT_EQ(database.integer("PRAGMA user_version"), released);
    EXPECT_FALSE(read_run(database, 1).contains("extra"));

    scripts.pop_back();
    migrate(database, scripts);
    migrate(database, scripts);
    EXPECT_EQ(database.integer("PRAGMA user_version"), released + 1);
    EXPECT_EQ(read_run(database, 1)["extra"], 5);
}

TEST_F(Store, TheManualsQueriesRunAndReturnRows) {
    store(descend);
    const std::string manual = support::read_file(SOURCE_FOLDER "/docs/store.md");
    const std::string opening = "```sql\n";
    int queries = 0;
    for (std::size_t at = manual.find(opening); at != std::string::npos;
         at = manual.find(opening, at), ++queries) {
        at += opening.size();
        const std::string sql = manual.substr(at, manual.find("```", at) - at);
        EXPECT_TRUE(database.prepare(sql).next()) << sql;
    }
    EXPECT_GE(queries, 3);
}

}  // namespace
}  // namespace journeyman
