#include <filesystem>

#include "laboratory.hpp"
#include "plans/plan_file.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Plans = Laboratory;

TEST_F(Plans, TheInnermostTermWinsAndBudgetsGrowWithSize) {
    write_plan(R"(
steps = 50
clock = "CPU"
tags = "all"
[[instances]]
files = "a.vrp"
[[instances]]
Files = "b.vrp"
steps = { base = 7, per_size = 2.5 }
seeds = [4, 9]
[[solvers]]
solver = "simple"
[[solvers]]
solver = "adaphh"
time = { per_size = 0.0001 }
tags = ["timed"]
)");
    experiment();
    EXPECT_THAT(rows("SELECT dimension, solver, seed, budget_steps, round(budget_seconds, 9), "
                     "  clock, (SELECT group_concat(tag) FROM tags WHERE run = id) "
                     "FROM runs ORDER BY 1, 2, 3"),
                ElementsAre("20 adaphh 1  0.002 cpu all,timed", "20 simple 1 50   all",
                            "30 adaphh 4  0.003 cpu all,timed", "30 adaphh 9  0.003 cpu all,timed",
                            "30 simple 4 82   all", "30 simple 9 82   all"));
}

TEST_F(Plans, SeveralBudgetsAControlAndAFolder) {
    std::filesystem::create_directory(folder.path("elsewhere"));
    folder.write("elsewhere/plan.toml", R"(
folder = ".."
control = "slow"
steps = [10, 40]
seeds = 2
instances = [{ files = "a.vrp" }, { files = "b.vrp", steps = [20, { base = 20, per_size = 2 }] }]
solvers = [{ solver = "simple" }, { solver = "adaphh", name = "slow", steps = 30 }])");
    EXPECT_THAT(run({"experiment", "elsewhere/plan.toml", "--dry-run"}).out,
                HasSubstr("That takes at least 4 seeds or 6 instances."));
    EXPECT_THAT(run({"experiment", "elsewhere/plan.toml"}).out, HasSubstr("Speed-up"));
    const Json comparison = Json::parse(run({"runs", "compare", "--json"}).out).at(0);
    EXPECT_EQ(comparison["control"], "slow");
    EXPECT_EQ(comparison["overall"]["speedups"].at(0)["solver"], "simple");
    EXPECT_THAT(
        rows("SELECT name, budget_steps, count(*) FROM runs GROUP BY 1, 2"),
        ElementsAre("simple 10 2", "simple 20 2", "simple 40 2", "simple 80 2", "slow 30 4"));
    for (const auto& [line, cause] : {std::pair("time = [2, 1]", "from the least to the largest"),
                                      {"control = 'simpel'", "unknown control"},
                                      {"folder = 'none'", "there is no folder"}}) {
        write_plan(line + std::string("\ninstances.files = 'a.vrp'\nsolvers.solver = 'simple'"));
        EXPECT_THAT(run({"experiment", "plan.toml"}).err,
                    testing::AllOf(HasSubstr("plan.toml:1"), HasSubstr(cause)));
    }
}

TEST_F(Plans, TheCommandLineReplacesBudgetsAndTheTopSeeds) {
    write_plan(staged_plan);
    experiment({"--steps", "1500", "--seeds", "1"});
    EXPECT_THAT(rows("SELECT solver, budget_steps, max(seed) FROM runs GROUP BY 1, 2"),
                ElementsAre("adaphh 1500 2", "mix 1500 1", "simple 1500 1"));
}

TEST_F(Plans, AGridTriesEveryCombination) {
    write_plan(R"(
steps = 10
instances = [{ files = "a.vrp" }]
solvers = [{ solver = "simple", grid = { intensity = [0.1, 1], solver.depth = [0, 0.5] } }]
)");
    experiment();
    EXPECT_THAT(rows("SELECT name, solver_settings ->> 'intensity', solver_settings ->> 'depth' "
                     "FROM runs ORDER BY id"),
                ElementsAre("simple intensity=0.1 solver.depth=0 0.1 0",
                            "simple intensity=0.1 solver.depth=0.5 0.1 0.5",
                            "simple intensity=1 solver.depth=0 1 0",
                            "simple intensity=1 solver.depth=0.5 1 0.5"));
}

TEST_F(Plans, InstancesComeFromPatternsListsTablesAndGenerators) {
    std::filesystem::create_directory(folder.path("deep [1]"));
    for (const char* number : {"10", "2"}) {
        run({"generate", "ovrp", "--size", "9", "--seed", number, "--out",
             std::string("deep [1]/S") + number + ".vrp"});
    }
    std::string table = "instance,x1,y1,x2,y2\n";
    for (int row = 0; row < 15; ++row) {
        table += std::string(1, "pqr"[row / 5]) + "," + std::to_string(row) + ",1,2," +
                 std::to_string(row * row % 7) + "\n";
    }
    folder.write("deep [1]/many.csv", table);
    folder.write("deep [1]/front.txt", "1 2\n2 1\n");
    folder.write("deep [1]/best.csv", "Records\r\n\r\nInstance;Fleet;Length\r\ns2;2;10,5\r\n");
    folder.write("deep [1]/plan.toml",
                 "\xEF\xBB\xBFsteps = 10\r\n"
                 R"(
solvers = [{ solver = "simple" }]
[[instances]]
files = "S*.vrp"
family = "S"
best_known = { file = "best.csv", value = { fleet = 1000, length = 1 } }
[[instances]]
files = "many.csv"
domain = "motsp"
first = 2
[[instances]]
files = [[")" SOURCE_FOLDER R"(/share/examples/motsp/{a,b}100.tsp"]]
known_front = { file = "front.txt", columns = [2, 1] }
reference = [60, 60]
[[instances]]
domain = "ovrp"
generate = { size = 8, seeds = 2 }
best_known = { ovrp-8-1 = 5, ovrp-8-2 = 6 }
)");
    const support::Finished finished = run({"experiment", "deep [1]/plan.toml"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr("plan.toml:4: `best_known` has no value for S10"));
    EXPECT_THAT(
        rows("SELECT name, family, best_known, known_front FROM stage_problems"),
        ElementsAre("S2 S 2010.5 ", "S10 S  ", "many#p   ", "many#q   ",
                    "a100+b100   [[2.0,1.0],[1.0,2.0]]", "ovrp-8-1  5.0 ", "ovrp-8-2  6.0 "));
    EXPECT_THAT(rows("SELECT count(DISTINCT problem_hash) FROM runs"), ElementsAre("7"));
}

TEST_F(Plans, AMistakeAnywhereIsNamedBeforeAnythingRuns) {
    folder.write("broken.txt", "TYPE : OVRP\nDIMENSION : many\n");
    folder.write("best.csv", "instance,best_known\na,1\n,2\n");
    std::string endless_key;
    for (int part = 0; part < 40'000; ++part) {
        endless_key += R"(a."\",." . '='.1.)";
    }
    const std::pair<std::string, std::string> mistakes[]{
        {"time = ", "plan.toml:11: "},
        {"[=]", "plan.toml:11: "},
        {"größe = 1", "plan.toml:11: "},
        {endless_key + "a = 1", "plan.toml:11: a key has more than 32 parts"},
        {"time = " + std::string(100'000, '['), "plan.toml:11: values are nested more than 32"},
        {"time = 1\ntime = 2", "plan.toml:12: failed to insert a value, value already exists"},
        {"# [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[ '\ntime = '" + std::string(40, '[') + "'",
         "plan.toml:12: `time` must be"},
        {"sead = 2", "plan.toml:11: unknown key 'sead'"},
        {"time = -1", "plan.toml:11: `time` must be a number from"},
        {"time = nan", "plan.toml:11: `time` must be a number from"},
        {"time = 1\nsteps = 2", "plan.toml:12: give `time` or `steps`, not both"},
        {"seeds = [1, 1]", "plan.toml:11: the seed 1 is listed twice"},
        {"seeds = '3'", "plan.toml:11: `seeds` must be a whole number"},
        {"seeds = 2_000_000", "passes the limit of 2,000,000 runs"},
        {"set.depth = [0.1, 0.2]", "plan.toml:11: `set` takes one value"},
        {"set.dept = 1", "plan.toml:9: 'adaphh dept=1' on a (plan.toml:5): unknown key 'dept'"},
        {"set.depth = 1\ngrid.depth = [0, 1]", "plan.toml:12: 'depth' is in both `set` and `grid`"},
        {"[[instances]]\nfiles = 'a.vrp'\nbest_known.file = 'best.csv'", "best.csv:3:"},
        {"set.capacity = 9999", "pose another problem"},
        {"model = 'a.vrp'", "takes no model"},
        {"[[solvers]]\nsolver = 'adaphh'", "plan.toml:11: a second solver is called 'adaphh'"},
        {"[[solvers]]\nsolver = 'adapp'", "unknown solver 'adapp'"},
        {"[[solvers]]\nsolver = 'mix'\nmodel = 'none'", "none: cannot read"},
        {"[[instances]]\nfiles = 'c*.vrp'", "plan.toml:12: no file matches"},
        {"[[instances]]\nfiles = '${NOWHERE}/a.vrp'", "variable NOWHERE is not set"},
        {"[[instances]]\nfiles = 'a.vrp'", "would count twice"},
        {"[[instances]]\nfiles = 'broken.txt'", "broken.txt:2:"},
        {"[[stages]]\nname = 's'\nsolvers = 'simpel'", "plan.toml:13: unknown solver 'simpel'"},
        {"[[stages]]\nname = 's'\ntrain = { learner = 'mix', out = 'm' }", "nothing to learn from"},
        {"[[stages]]\nname = 'r'\nrecord = true\n[[stages]]\nname = 's'\n"
         "train = { learner = 'mix', out = 'm', set.cont = 'all' }",
         "plan.toml:16: unknown key 'cont'"},
        {"[[stages]]\nname = 'r'\nrecord = true\n[[stages]]\nname = 's'\n"
         "train = { learner = 'mix', out = 'a.vrp' }",
         "plan.toml:16: would overwrite"},
        {"[[stages]]\nname = 'r'\nrecord = true\n[[stages]]\nname = 's'\n"
         "train = { learner = 'mix', out = 'm' }\n"
         "solvers = { solver = 'mix', model = 'm', set.depth = 2 }",
         "plan.toml:17: 'mix m depth=2' on a"},
    };
    for (const auto& [addition, message] : mistakes) {
        write_plan(small_plan + addition);
        const support::Finished finished = run({"experiment", "plan.toml"});
        EXPECT_EQ(finished.status, 2) << addition;
        EXPECT_THAT(finished.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(folder.path("journeyman.db"))) << addition;
    }
}

TEST_F(Plans, ADryRunCountsAndEstimatesAndWritesNothing) {
    write_plan(staged_plan);
    const support::Finished finished =
        run({"experiment", "plan.toml", "--dry-run", "--json", "--time", "30", "--jobs", "2"});
    const Json outcome = Json::parse(finished.out);
    EXPECT_EQ(outcome["seconds_left"], (4 + 12) * 30 / 2);
    EXPECT_EQ(outcome["stages"][2]["left"], 12);
    EXPECT_GT(Json::parse(run({"experiment", "plan.toml", "--dry-run", "--json"}).out)
                  .at("seconds_left")
                  .get<double>(),
              0);
    EXPECT_FALSE(std::filesystem::exists(folder.path("journeyman.db")));
    EXPECT_FALSE(std::filesystem::exists(folder.path("models")));
}

TEST(ShippedPlans, AreWellFormed) {
    SKIP_WITHOUT_BENCHMARKS();
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(SOURCE_FOLDER "/share/plans")) {
        const std::string name = file.path().stem();
        const bool lacks_files = (name == "fleets" || name == "peers") &&
                                 !std::filesystem::exists(support::benchmark_path(name));
        if (file.path().extension() == ".toml" && !lacks_files) {
            EXPECT_NO_THROW(read_plan(read_file(file.path()))) << file;
            ++count;
        }
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace journeyman
