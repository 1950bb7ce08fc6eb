#include <fmt/format.h>

#include "common/json.hpp"
#include "common/table.hpp"
#include "desk.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Export : public Desk {
protected:
    Table exported(const std::string& what, const Words& more = {}) const {
        output({"runs", "export", "--out", "out.csv", "--what", what}, more);
        return read_table(folder.path("out.csv"), {"run"});
    }
    static std::string routing() {
        return support::build_path("share/journeyman/examples/ovrp/train-1.vrp");
    }
};

TEST_F(Export, WritesEveryRowAtFullPrecision) {
    solve({"three.pegs", "--record"});
    solve({routing(), "--solver", "simple", "--set", "heuristics=classic", "--record"});
    Database database = open_store(folder.path("journeyman.db"));
    for (const auto& [what, column, query] :
         {std::tuple{"steps", "cost_before", "steps WHERE run = 2 ORDER BY step"},
          {"curves", "objective", "curve WHERE run = 2 ORDER BY number"},
          {"heuristics", "calls", "heuristics WHERE run = 2 ORDER BY heuristic"},
          {"runs", "objective", "runs WHERE id = 2"}}) {
        const Table table = exported(what, {"--domain", "ovrp"});
        std::vector<double> written(table.rows());
        for (int row = 0; row < table.rows(); ++row) {
            written[row] = table.number(row, required_column(table, column));
        }
        std::vector<double> stored;
        for (auto row = database.prepare(fmt::format("SELECT {} FROM {}", column, query));
             row.next();) {
            stored.push_back(row.real(0));
        }
        EXPECT_EQ(written, stored) << what;
    }
}

TEST_F(Export, RunsComeBackAsTheyLeft) {
    solve({routing(), "--solver", "simple"});
    solve({"three.pegs", "--seed", "7"});
    folder.write("t.csv",
                 "instance,solver,value\nthree,=1+1,2\nthree,\"a,\"\"b\",failed\nthree,c,inf\n");
    output({"runs", "import", "t.csv"});
    const Table table = exported("runs");
    EXPECT_EQ(table.text(2, required_column(table, "solver")), "'=1+1");

    EXPECT_THAT(output({"runs", "import", "out.csv"}), HasSubstr("Added 0 runs"));
    const Words elsewhere{"runs",   "import",      "out.csv",    "--db",
                          "new.db", "--instances", "three.pegs", routing()};
    expect_refusal(call(elsewhere, {"--set", "capacity=1000"}), "its files or its settings differ");
    output(elsewhere);
    const std::string query =
        "SELECT problem_hash, solver, seed, status, format('%!.17g %!.17g', objective, seconds) "
        "FROM runs ORDER BY id";
    EXPECT_EQ(rows(query, "new.db"), rows(query));
}

TEST_F(Export, FrontsComeBackToo) {
    solve({"two.pegs", "--set", "objectives=2"});
    exported("runs");
    output({"runs", "import", "out.csv", "--db", "new.db", "--set", "objectives=2", "--instances",
            "two.pegs"});
    const std::string query = "SELECT objectives FROM solutions ORDER BY number";
    EXPECT_GT(rows(query).size(), 1);
    EXPECT_EQ(rows(query, "new.db"), rows(query));
}

TEST_F(Export, WritesIohprofilersIndexAndCurves) {
    for (const char* seed : {"1", "2"}) {
        solve({"three.pegs", "--set", "maximise=true", "--seed", seed});
    }
    solve({"three.pegs", "--set", "maximise=true", "--set", "selection=greedy"});
    solve({"two.pegs", "--set", "objectives=2"});
    const Words words{"runs", "export", "--format", "ioh", "--out", "ioh"};
    EXPECT_THAT(call(words).err, HasSubstr("1 of the 4 runs have no place"));
    expect_refusal(call(words), "exists already");

    const Json index =
        Json::parse(support::read_file(folder.path("ioh/2_simple__2_/IOHprofiler_f1_three.json")));
    EXPECT_EQ(index["algorithm"]["name"], "simple (2)");
    EXPECT_EQ(index["maximization"], true);
    const Json& scenario = index["scenarios"][0];
    ASSERT_EQ(scenario["runs"].size(), 2);
    // No peg starts in its hole, which costs 3 + 4 + 5, and all end there.
    const std::string data =
        support::read_file(folder.path("ioh/2_simple__2_/" + scenario["path"].get<std::string>()));
    EXPECT_THAT(data, testing::MatchesRegex(
                          "(evaluations raw_y\n1 -12\n([0-9]+ -?[0-9]+\n)+201 -?0\n){2}"));
    EXPECT_EQ(scenario["runs"][1]["evals"], 201);
    EXPECT_EQ(scenario["runs"][1]["best"]["y"], 0);
    EXPECT_THAT(rows("SELECT max(step) + 1 FROM curve WHERE run = 2"),
                ElementsAre(scenario["runs"][1]["best"]["evals"].dump()));
}

TEST_F(Export, EveryIohprofilerRunBeginsAtEvaluation1) {
    solve({"three.pegs"});
    solve({"three.pegs", "--seed", "2"});
    open_or_create_store(folder.path("journeyman.db"))
        .execute(
            "DELETE FROM curve; INSERT INTO curve VALUES (1, 0, 0.1, 49, 0);"
            "UPDATE runs SET objective = NULL WHERE id = 2");
    output({"runs", "export", "--format", "ioh", "--out", "ioh"});
    EXPECT_EQ(support::read_file(folder.path("ioh/1_simple/data_f1_three/IOHprofiler_f1_DIM1.dat")),
              "evaluations raw_y\n1 inf\n50 0\n201 0\nevaluations raw_y\n1 inf\n201 inf\n");
}

TEST_F(Export, RefusesWhatItCannotWrite) {
    solve({"three.pegs"});
    const Words words{"runs", "export", "--out"};
    expect_refusal(call(words, {"a.xlsx"}), "implies no format");
    expect_refusal(call(words, {"a.csv", "--what", "step"}), "the nearest is 'steps'");
    expect_refusal(call(words, {"a.csv", "--solver", "mshh"}), "no such runs");
    expect_refusal(call(words, {"journeyman.db", "--format", "csv"}), "is an input too");
    expect_refusal(call(words, {"a", "--format", "ioh", "--what", "steps"}), "only curves");
}

using TargetRunner = Desk;

TEST_F(TargetRunner, PrintsNothingButNumbersToMinimise) {
    // The start's spare peg would draw a warning, and irace reads standard error too.
    folder.write("start.txt", "at: 0 0 9");
    const Words words{"solve", "two.pegs", "--print", "cost", "--start", "start.txt", "--target"};
    support::Finished finished = call(words, {"30"});
    EXPECT_EQ(finished.out + finished.err, "30\n");
    EXPECT_EQ(output(words, {"-30", "--set", "maximise=true"}), "30\n");

    finished = call({"solve", "two.pegs", "--print", "cost,time", "--time", "0.02", "--set",
                     "flaw=infeasible"});
    EXPECT_EQ(finished.out + finished.err, "Inf 0.02\n");
    EXPECT_EQ(finished.status, 0);
}

TEST_F(TargetRunner, RefusesBeforeSearching) {
    const Words words{"solve", "two.pegs", "--print"};
    expect_refusal(call(words, {"cost", "--set", "objectives=2"}), "needs one objective");
    expect_refusal(call(words, {"cots"}), "the nearest is 'cost'");
    expect_refusal(call(words, {"cost", "--json"}), "not both");
}

}  // namespace
}  // namespace journeyman
