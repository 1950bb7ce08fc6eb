#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#include "journeyman/random.hpp"
#include "laboratory.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::SizeIs;
using Experiments = Laboratory;
namespace fs = std::filesystem;

std::string unruly_plan(const std::string& flaw) {
    return "steps = 20\nseeds = 2\npatience = 2\ninstances = { files = '*.vrp' }\n"
           "solvers = { solver = 'unruly', name = 'u', set.flaw = '" +
           flaw + "' }\n";
}

TEST_F(Experiments, ARunIsTheOneThatSolveMakes) {
    write_plan(small_plan);
    experiment();
    run({"solve", "b.vrp", "--solver", "adaphh", "--seed", "2", "--steps", "300", "--set",
         "heuristics=classic", "--db", "alone.db"});
    const std::string facts =
        "SELECT identity, objective, content, (SELECT count(*) FROM curve WHERE run = id) > 0 "
        "FROM runs JOIN solutions ON run = id";
    EXPECT_THAT(rows(facts), testing::Contains(rows(facts, "alone.db").at(0)));
    EXPECT_THAT(rows("SELECT count(*), sum((SELECT sum(value) FROM json_each(calls)) = 300) "
                     "FROM activity WHERE progress = 1"),
                ElementsAre("12 12"));
    EXPECT_THAT(rows("SELECT content FROM inputs ORDER BY length(content)"),
                ElementsAre(support::read_file(folder.path("a.vrp")),
                            support::read_file(folder.path("b.vrp"))));
}

TEST_F(Experiments, EndsWithTheVerdictOnItsOwnStages) {
    run({"solve", "a.vrp", "--solver", "anneal", "--steps", "10", "--db", "journeyman.db"});
    write_plan(staged_plan);
    experiment();
    const std::string verdict = Json::parse(
        run({"runs", "compare", "--stage", "test", "--json"}).out)[0]["verdict"]["headline"];
    const std::string out = run({"experiment", "plan.toml"}).out;
    EXPECT_THAT(out, HasSubstr(verdict));
    EXPECT_THAT(out, testing::Not(HasSubstr("anneal")));
    EXPECT_EQ(run({"experiment", "plan.toml", "--stage", "record"}).out,
              "record: 4 runs: 4 kept\n");
}

TEST_F(Experiments, OnlyWhatIsNewOrChangedRunsAgain) {
    write_plan(small_plan);
    EXPECT_EQ(experiment()[0]["finished"], 12);
    EXPECT_EQ(experiment()[0]["kept"], 12);

    fs::create_directory(folder.path("plugins"));
    fs::copy(where.plugin_path + "/unruly.so", folder.path("plugins"));
    where.plugin_path = "plugins";
    write_plan(small_plan + "[[solvers]]\nsolver = 'unruly'");
    EXPECT_EQ(experiment()[0]["finished"], 6);

    fs::rename(folder.path("a.vrp"), folder.path("renamed.vrp"));
    EXPECT_EQ(experiment()[0]["finished"], 0);
    run({"generate", "ovrp", "--size", "21", "--out", "b.vrp"});
    EXPECT_EQ(experiment()[0]["finished"], 9);
    std::ofstream(folder.path("plugins/unruly.so"), std::ios::app) << "rebuilt";
    EXPECT_EQ(experiment()[0]["finished"], 6);

    EXPECT_THAT(rows("SELECT (SELECT count(*) FROM runs), count(*) "
                     "FROM stage_runs JOIN runs USING (identity)"),
                ElementsAre("33 18"));
}

TEST_F(Experiments, AModelIsTrainedAgainOnlyIfItOrItsRecordedRunsChange) {
    write_plan(staged_plan);
    EXPECT_EQ(experiment()[1]["trained"], 1);
    const std::string model = support::read_file(folder.path("models/student.safetensors"));
    run({"train", "mix", "--tag", "record", "--out", "by-hand.safetensors"});
    EXPECT_EQ(support::read_file(folder.path("by-hand.safetensors")), model);
    EXPECT_EQ(experiment()[1]["trained"], 0);

    folder.write("models/student.safetensors", "damaged");
    Json stages = experiment();
    EXPECT_EQ(stages[1]["trained"], 1);
    EXPECT_EQ(stages[2]["finished"], 0);

    std::string longer = staged_plan;
    write_plan(longer.replace(longer.find("2000"), 4, "3000"));
    stages = experiment();
    EXPECT_EQ(stages[1]["trained"], 1);
    EXPECT_EQ(stages[2]["finished"], 6);
    EXPECT_THAT(rows("SELECT name, compared FROM stages ORDER BY position"),
                ElementsAre("record 0", "train 0", "test 1"));
}

TEST_F(Experiments, AStageAloneRefusesAModelThatIsOutOfDate) {
    write_plan(staged_plan);
    experiment();
    const Words test_alone{"experiment", "plan.toml", "--stage", "test"};
    const auto stale = HasSubstr("is out of date");
    EXPECT_THAT(run(test_alone).err, testing::Not(stale));

    std::string longer = staged_plan;
    write_plan(longer.replace(longer.find("2000"), 4, "3000"));
    EXPECT_THAT(run(test_alone).err, stale);
}

TEST_F(Experiments, AFileInTheWayOfAModelIsCopiedFirst) {
    write_plan(staged_plan);
    fs::create_directory(folder.path("models"));
    folder.write("models/student.safetensors", "a week's work");
    EXPECT_THAT(run({"experiment", "plan.toml"}).err, HasSubstr("a copy is kept as student-"));
    experiment({"--steps", "500"});  // Its own model is simply replaced.
    Words others;
    for (const fs::path& file : fs::directory_iterator(folder.path("models"))) {
        if (file.filename() != "student.safetensors") {
            others.push_back(support::read_file(file));
        }
    }
    EXPECT_THAT(others, ElementsAre("a week's work"));
}

TEST_F(Experiments, RunsThatLeaveThePlanAreNamedAndKeptOutOfExports) {
    write_plan(small_plan);
    experiment();
    EXPECT_THAT(run({"experiment", "plan.toml", "--seeds", "1"}).err,
                HasSubstr("finished runs have left the plan 'plan' (8)"));
    const auto exported = [&](Words words) {
        words.insert(words.begin(), {"runs", "export", "--out", "runs.csv", "--json"});
        return Json::parse(run(words).out)["rows"];
    };
    EXPECT_EQ(exported({}), 4);
    EXPECT_EQ(exported({"--origin", "superseded"}), 8);
    EXPECT_EQ(experiment()[0]["kept"], 12);

    experiment({"--seeds", "2"});
    run({"runs", "remove", "--origin", "superseded", "--yes"});
    EXPECT_THAT(rows("SELECT count(*), max(seed) FROM runs"), ElementsAre("8 2"));
}

TEST_F(Experiments, AnExportHasTheNamesOfItsStageAndImportsAsKnown) {
    write_plan(R"(
steps = 100
[[instances]]
files = "a.vrp"
name = "depot"
family = "small"
[[stages]]
name = "one"
solvers = [{ solver = "simple", name = "first" }, { solver = "mshh" }]
[[stages]]
name = "two"
solvers = [{ solver = "simple", name = "second" }]
)");
    experiment();
    run({"runs", "export", "--out", "all.csv", "--solver", "second"});
    EXPECT_THAT(support::read_file(folder.path("all.csv")),
                testing::AllOf(HasSubstr(",depot,first,1,"), HasSubstr("plan/one"),
                               HasSubstr("plan/two"), testing::Not(HasSubstr("mshh"))));
    run({"runs", "export", "--out", "two.csv", "--stage", "two"});
    EXPECT_THAT(support::read_file(folder.path("two.csv")),
                testing::AllOf(HasSubstr(",depot,second,1,"), HasSubstr(",small,"),
                               testing::Not(HasSubstr("mshh"))));
    EXPECT_THAT(run({"runs", "import", "two.csv"}).out, HasSubstr("Added 0 runs"));
    EXPECT_THAT(run({"runs", "export", "--out", "x.csv", "--stage", "tow"}).err,
                HasSubstr("'tow'"));
}

TEST_F(Experiments, WarnsOfABestKnownValueThatIsFarTooHigh) {
    write_plan(
        "steps = 100\n[[instances]]\nfiles = 'a.vrp'\nbest_known = 1e9\n[[solvers]]\n"
        "solver = 'simple'");
    EXPECT_THAT(run({"experiment", "plan.toml"}).err, HasSubstr("beat the best known value on a"));
}

class Misbehaviour : public Laboratory,
                     public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(Misbehaviour, CostsOneRunWhichIsTriedAgain) {
    write_plan(unruly_plan(GetParam().first));
    folder.write("token", "");
    const support::Finished finished = run({"experiment", "plan.toml"});
    EXPECT_EQ(finished.status, 3);
    EXPECT_THAT(finished.out, HasSubstr("4 runs: 3 finished, 1 failed"));
    EXPECT_THAT(finished.err, HasSubstr("'u' on a, seed 1, failed: "));
    EXPECT_THAT(rows("SELECT error FROM runs WHERE status = 'failed'"),
                ElementsAre(HasSubstr(GetParam().second)));

    EXPECT_EQ(experiment()[0]["finished"], 1);
    EXPECT_THAT(rows("SELECT status, count(*), (SELECT count(*) FROM objectives) FROM runs"),
                ElementsAre("finished 4 4"));
}

INSTANTIATE_TEST_SUITE_P(
    Experiments, Misbehaviour,
    testing::Values(std::pair("crashes", "(Segmentation fault"), std::pair("throws", "threw a fit"),
                    std::pair("exits", "status 0 after printing: goodbye"),
                    std::pair("exhausts", "out of memory"), std::pair("spins", "it hangs"),
                    std::pair("sleeps", "it hangs"), std::pair("overruns", "it hangs")),
    [](const auto& flaw) { return flaw.param.first; });

TEST_F(Experiments, ARunOutOfMemoryKeepsItsResultAndTheComparisonSaysSo) {
    write_plan(unruly_plan("exhausts"));
    folder.write("token", "");
    run({"experiment", "plan.toml"});
    EXPECT_THAT(rows("SELECT status, ended_by FROM runs JOIN solutions ON run = id WHERE id = 1"),
                ElementsAre("failed memory"));
    const support::Finished compared = run({"runs", "compare"});
    EXPECT_THAT(compared.out + compared.err, HasSubstr("Runs of u ran out of memory"));
}

TEST_F(Experiments, ATrainingThatFallsSilentOrIgnoresItsTimeIsNamed) {
    for (const std::string time : {"", "time = 0.1, "}) {
        write_plan("[[stages]]\nname = 'train'\ntrain = [{ " + time +
                   "learner = 'unruly', domain = 'ovrp', out = 'm', patience = 0.3 }]\n");
        const support::Finished finished = run({"experiment", "plan.toml"});
        EXPECT_EQ(finished.status, 3);
        EXPECT_THAT(finished.err, HasSubstr("it hangs: the learner 'unruly'"));
    }
}

TEST_F(Experiments, ARunThatOutlastsThePatienceButKeepsSteppingHasNotHung) {
    write_plan(unruly_plan("dawdles"));
    folder.write("token", "");
    EXPECT_EQ(experiment()[0]["finished"], 4);
}

TEST_F(Experiments, AStackOverflowOnAnyThreadNamesThePlugin) {
    for (const char* threads : {"1", "4"}) {
        folder.write("token", "");
        const support::Finished finished =
            run({"solve", "a.vrp", "--solver", "unruly", "--set", "flaw=overflows", "--steps", "20",
                 "--threads", threads});
        EXPECT_EQ(finished.status, 3);
        EXPECT_THAT(finished.err, HasSubstr("the solver 'unruly'"));
    }
}

TEST_F(Experiments, APluginThatCannotStartIsNamedByTheCheck) {
    write_plan(unruly_plan("unborn"));
    const support::Finished finished = run({"experiment", "plan.toml"});
    EXPECT_EQ(finished.status, 3);
    EXPECT_THAT(finished.err, HasSubstr("the solver 'unruly'"));
}

TEST_F(Experiments, AFileThatChangesUnderWayStopsTheExperiment) {
    write_plan(unruly_plan("edits"));
    folder.write("token", "");
    const support::Finished finished = run({"experiment", "plan.toml"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err,
                HasSubstr("'u' on b: the instance, the model or a plugin has changed"));
    EXPECT_THAT(results(), SizeIs(2));
}

TEST_F(Experiments, KillsAndInterruptsLoseAndDoubleNothing) {
    write_plan(staged_plan);
    const Words options{"experiment", "plan.toml", "--seeds", "20", "--jobs", "2"};
    experiment({"--seeds", "20", "--db", "whole.db"});
    fs::remove_all(folder.path("models"));
    jm::Random random(1);
    Words before;
    for (int turn = 0; turn < 12; ++turn) {
        support::Process process(options, where);
        std::this_thread::sleep_for(std::chrono::milliseconds(random.below(200)));
        process.signal(turn % 3 == 0 ? SIGTERM : SIGKILL);
        process.wait();
        if (fs::exists(folder.path("journeyman.db"))) {
            const Words now = results();
            EXPECT_TRUE(std::ranges::includes(now, before));
            EXPECT_THAT(rows("SELECT id FROM runs WHERE status != 'finished'"), SizeIs(0));
            before = now;
        }
    }
    EXPECT_EQ(run(options).status, 0);
    EXPECT_EQ(results(), results("whole.db"));
}

TEST_F(Experiments, AFinishedRunReachesTheFileItselfWhileTheNextOneRuns) {
    write_plan(
        "instances.files = 'a.vrp'\n[[solvers]]\nsolver = 'simple'\nsteps = 10\n"
        "[[solvers]]\nsolver = 'adaphh'\ntime = 1000");
    const support::Process process({"experiment", "plan.toml"}, where);
    const auto copy_has_the_run = [&] {
        std::error_code absent;
        fs::copy(folder.path("journeyman.db"), folder.path("copy.db"),
                 fs::copy_options::overwrite_existing, absent);
        return run({"runs", "list", "--db", "copy.db"}).out.find("finished") != std::string::npos;
    };
    for (int tries = 0; !copy_has_the_run(); ++tries) {
        ASSERT_LT(tries, 300);
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
}

TEST_F(Experiments, TwoAtOnceDoubleNothing) {
    write_plan(small_plan);
    const Words options{"experiment", "plan.toml", "--seeds", "10"};
    support::Process other(options, where);
    EXPECT_EQ(run(options).status, 0);
    EXPECT_EQ(other.wait().status, 0);
    EXPECT_THAT(results(), SizeIs(40));
}

TEST_F(Experiments, AFullDiskLeavesASoundDatabase) {
    write_plan(small_plan);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{600'000, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    support::Process process({"experiment", "plan.toml", "--seeds", "20"}, where);
    setrlimit(RLIMIT_FSIZE, &usual);
    const support::Finished finished = process.wait();
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("journeyman.db: "));
    EXPECT_THAT(finished.err, HasSubstr("the finished runs are kept"));
    EXPECT_THAT(rows("PRAGMA integrity_check"), ElementsAre("ok"));
    const Words kept = results();
    EXPECT_GT(kept.size(), 0);
    EXPECT_EQ(experiment({"--seeds", "20"})[0]["finished"], 80 - kept.size());
    EXPECT_THAT(results(), IsSupersetOf(kept));
}

}  // namespace
}  // namespace journeyman
