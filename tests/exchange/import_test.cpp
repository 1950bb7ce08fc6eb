#include <filesystem>

#include "desk.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Import : public Desk {
protected:
    support::Finished take(const std::string& table, const Words& more = {}) const {
        folder.write("t.csv", table);
        return call({"runs", "import", "t.csv"}, more);
    }
    std::string taken(const std::string& table, const Words& more = {}) const {
        const support::Finished finished = take(table, more);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    }
    Words imported(const std::string& columns) const {
        return rows("SELECT " + columns + " FROM runs WHERE origin = 'import' ORDER BY id");
    }
};

TEST_F(Import, JoinsTheProblemsOfStoredRunsByAnyName) {
    solve({"three.pegs"});
    taken(
        "instance,solver,seed,seconds,value\n"
        "three,Rival,9007199254740993,1.5,4\nTHREE,rival,2,,infeasible\nthree.pegs,Rival,,,"
        "failed\n",
        {"--tag", "peers"});
    EXPECT_THAT(imported("name, solver, seed, seconds, status, objective, violation, verified"),
                ElementsAre("Rival|Rival|9007199254740993|1.5|finished|4.0|0.0|0",
                            "Rival|Rival|2||finished|||0", "Rival|Rival|||failed|||0"));
    EXPECT_THAT(rows("SELECT count(DISTINCT problem_hash), (SELECT count(*) FROM tags) FROM runs"),
                ElementsAre("1|3"));
    EXPECT_THAT(rows("SELECT run, name, sense, best FROM objectives WHERE run > 1"),
                ElementsAre("2|left|min|4.0", "3|left|min|", "4|left|min|"));
    EXPECT_THAT(rows("SELECT run, objectives FROM solutions WHERE run > 1"),
                ElementsAre("2|[4.0]"));
    EXPECT_THAT(output({"runs", "--solver", "Rival", "list"}), HasSubstr("failed"));
    EXPECT_THAT(output({"runs", "show", "2"}), HasSubstr("Rival"));
}

TEST_F(Import, ReadsATableAsASpreadsheetSavesIt) {
    taken(
        "\xEF\xBB\xBFResults, May\r\n;;\r\n Instance ;ALGORITHM;Time (ms);Cost;Feasible\r\n\r\n"
        "two;\"a;b\";250;1.234,5;TRUE\r\ntwo;c;500;7;FALSE\r\n",
        {"--instances", "three.pegs", "two.pegs"});
    EXPECT_THAT(imported("instance, name, seconds, objective"),
                ElementsAre("two|a;b|0.25|1234.5", "two|c|0.5|"));
}

TEST_F(Import, TakesEachProgramsWordForAMissingTime) {
    taken("instance,solver,seed,seconds,value\ntwo.pegs,a,1,NA,7\ntwo.pegs,a,2,NaN,7\n");
    EXPECT_THAT(imported("seconds IS NULL"), ElementsAre("1", "1"));
}

TEST_F(Import, WarnsWhereOtherSettingsKeepResultsFromTheStoredRuns) {
    solve({"three.pegs", "--set", "maximise=true"});
    const auto warning = HasSubstr("will not meet the database's own runs");
    EXPECT_THAT(take("instance,solver,value\nthree,a,7\n").err, testing::Not(warning));
    EXPECT_THAT(take("instance,solver,value\nthree.pegs,b,7\n", {"--set", "maximise=false"}).err,
                warning);
}

TEST_F(Import, AddsNothingTwiceAndKeepsRepeatedRows) {
    const std::string table = "instance,solver,value\ntwo.pegs,a,7\ntwo.pegs,a,7\ntwo.pegs,b,7\n";
    EXPECT_THAT(taken(table), HasSubstr("Added 3 runs"));
    EXPECT_THAT(taken(table, {"./t.csv"}), HasSubstr("Added 0 runs"));
    EXPECT_THAT(taken(table + "two.pegs,a,7\n", {"--json"}), HasSubstr(R"("added":1,"known":3)"));

    EXPECT_EQ(take("instance,solver,seed,value\ntwo,a,1,7\ntwo,a,1,7\n").err, "");
    expect_refusal(take("instance,solver,seed,value\ntwo,a,1,8\n"),
                   "t.csv:2: 'a' has another result");
    expect_refusal(take("instance,solver,seed,value\ntwo,c,1,7\ntwo,c,1,8\n"), "t.csv:3");
}

TEST_F(Import, MapsAndCombinesColumns) {
    EXPECT_THAT(taken("file,entrant,cost,vans,km,best-of,note\ntwo.pegs,a,0,3,41.5,2,x\n",
                      {"--column", "instance=File", "--column", "solver=entrant", "--column",
                       "value=1e+3 * vans + km - 2*vans*0.25", "--column", "seconds=best-of"}),
                HasSubstr("Columns not used: cost, note."));
    EXPECT_THAT(imported("name, objective, seconds"), ElementsAre("a|3040.0|2.0"));
}

TEST_F(Import, VerifiesSolutionsAgainstTheInstanceThatTheDatabaseHolds) {
    solve({"three.pegs", "--set", "maximise=true"});
    std::filesystem::remove(folder.path("three.pegs"));
    std::filesystem::create_directory(folder.path("peer"));
    folder.write("peer/a.txt", "at:  1 4   8");
    folder.write("peer/t.csv", "instance,solution,value\nthree,a.txt,\nthree,a.txt,-5\n");
    output({"runs", "import", "peer/t.csv", "--solver", "peer"});
    EXPECT_THAT(imported("objective, verified"), ElementsAre("-5.0|1", "-5.0|1"));
    EXPECT_THAT(rows("SELECT format, content FROM solutions WHERE run = 2"),
                ElementsAre("txt|at: 1 4 8"));

    expect_refusal(take("instance,solver,solution,value\nthree,x,peer/a.txt,-4\n"),
                   "t.csv:2: peer/a.txt has a left of -5, not the claimed -4");
    expect_refusal(take("instance,solver,solution,value\nthree,x,peer/a.txt,-5.01\n"), "claimed");
    EXPECT_THAT(
        take("instance,solver,solution,value\nthree,x,peer/a.txt,0\n", {"--set", "flaw=infeasible"})
            .err,
        HasSubstr("t.csv:2: the run counts as infeasible"));
    EXPECT_THAT(rows("SELECT status, objective, violation, verified FROM runs WHERE name = 'x'"),
                ElementsAre("finished||2.0|1"));
}

TEST_F(Import, TakesFrontsWithAndWithoutSolutions) {
    const Words two{"--set", "objectives=2", "--set", "maximise=true"};
    folder.write("points.txt", "-4 8\n-9 3\n-9 5\n\n0 12\n");
    const auto saved = [](const std::string& imported_row) {
        return R"({"solutions":[{"objectives":[-11,1],"file":"at: 1 0 0"},{"objectives":)" +
               imported_row +
               R"(,"file":"at: 3 4 5"},{"objectives":[-13,1],"file":"at: -1 0 0"}]})";
    };
    folder.write("true.json", saved("[0,12]"));
    folder.write("false.json", saved("[0,11]"));
    folder.write("wide.txt", "1 2 3\n");
    taken("instance,solver,front\nthree.pegs,a,points.txt\nthree.pegs,b,true.json\n", two);
    EXPECT_THAT(imported("name, verified, objective"), ElementsAre("a|0|", "a|0|", "b|1|"));
    EXPECT_THAT(rows("SELECT run, objectives, content FROM solutions WHERE run != 2"),
                ElementsAre("1|[-4.0,8.0]|", "1|[-9.0,3.0]|", HasSubstr("0.0,12.0]|at: 3 4 5"),
                            "3|[-11.0,1.0]|at: 1 0 0"));
    EXPECT_THAT(rows("SELECT best FROM objectives WHERE run = 1"), ElementsAre("-4.0", "3.0"));

    expect_refusal(take("instance,solver,front\nthree,c,false.json\n"), "not the claimed 11");
    expect_refusal(take("instance,solver,front\nthree,c,wide.txt\n"), "has 3 objectives");
    taken("instance,solver,front\nthree,d,wide.txt\n", {"--columns", "3,1"});
    EXPECT_THAT(rows("SELECT objectives FROM solutions WHERE run = 4"), ElementsAre("[3.0,1.0]"));
    expect_refusal(take("instance,solver,front,seed\nthree,c,points.txt,1\n"), "holds 2 fronts");
    expect_refusal(take("instance,solver,value\nthree,c,5\n"), "the problem has 2");
}

TEST_F(Import, AsksWhichProblemAnAmbiguousNameMeans) {
    solve({"three.pegs"});
    solve({"three.pegs", "--set", "maximise=true"});
    const std::string table = "instance,solver,value\nthree,a,1\n";
    expect_refusal(take(table), "t.csv:2: 'three' names several problems");
    expect_refusal(take(table, {"--domain", "ovrp"}), "only with another domain or other settings");
    taken(table, {"--set", "maximise=true"});
    taken(table, {"--instances", "three.pegs"});
    EXPECT_THAT(
        rows("SELECT group_concat(id ORDER BY id) FROM runs GROUP BY problem_hash ORDER BY 1"),
        ElementsAre("1,4", "2,3"));
}

TEST_F(Import, RefusesBadTablesWhole) {
    const std::string good = "instance,solver,value,seed,status,seconds\ntwo.pegs,a,1\n";
    const Words given{"--instances", "three.pegs"};
    for (const auto& [table, cause] : std::vector<std::pair<std::string, std::string>>{
             {good + "thre,a,1\n", "t.csv:3: unknown instance 'thre'; the nearest is 'three'"},
             {good + "three,,1\n", "t.csv:3: cell B3 (solver): the value is missing"},
             {good + "three,a,\n", "t.csv:3: the row has no value"},
             {good + "three,a,12 km\n", "'12 km' is not a finite number"},
             {good + "three,a,1,1.5\n", "'1.5' is not a whole number"},
             {good + "three,a,1,1,maybe\n", "'maybe' is not finished"},
             {good + "three,a,1,1,,-2\n", "the time is negative"},
             {"instance,solver,solution\nthree,a,gone.txt\n", "t.csv:2: gone.txt: cannot read"},
             {"instance,solver,median\nthree,a,1\n", "--column value=HEADING"},
             {"instance,cost\nthree,1\n", "--solver"},
             {"instance,solver,cost,value\nthree,a,1,1\n", "both give the value"},
             {"instance,solver,cost,time (days)\nthree,a,1,1\n", "no unit of time"},
             {"a,b\n1,2\n", "found no header row"}}) {
        expect_refusal(take(table, given), cause);
    }
    expect_refusal(take(good + "two.pegs,b,1\n", {"--solver", "x"}), "this is a second");
    expect_refusal(take(good, {"--column", "valeu=x"}), "the nearest is 'value'");
    expect_refusal(take(good, {"--column", "value=2*vans"}), "'vans' is neither");
    expect_refusal(take(good, {"--column", "value=value+"}), "'' is neither");
    EXPECT_FALSE(std::filesystem::exists(folder.path("journeyman.db")));
}

TEST_F(Import, ConfirmsAPublishedSolution) {
    SKIP_WITHOUT_BENCHMARKS();
    const std::string row = "instance,solver,solution,vehicles,distance\nS1,LKH-3," +
                            support::benchmark_path("ovrp/solutions/S1.sol");
    const Words options{"--column", "value=1000*vehicles+distance", "--instances",
                        support::benchmark_path("ovrp/S1.vrp")};
    expect_refusal(take(row + ",5,416.04\n", options), "not the claimed 5416.04");
    taken(row + ",5,416.06\n", options);
    EXPECT_THAT(imported("round(objective, 2), verified"), ElementsAre("5416.06|1"));
}

}  // namespace
}  // namespace journeyman
