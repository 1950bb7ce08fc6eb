#include <filesystem>

#include "laboratory.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

class Cluster : public Laboratory {
protected:
    // What one job makes of the staged plan.
    Words alone() const {
        write_plan(staged_plan);
        experiment({"--db", "alone.db"});
        std::filesystem::remove_all(folder.path("models"));
        EXPECT_THAT(results("alone.db"), SizeIs(16));
        return results("alone.db");
    }

    Json merge(Words sources) const {
        sources.insert(sources.begin(), {"runs", "merge", "--json"});
        return Json::parse(run(sources).out);
    }
};

TEST_F(Cluster, SeveralJobsGiveWhatOneDoes) {
    const Words expected = alone();
    experiment({"--jobs", "3"});
    EXPECT_EQ(results(), expected);
}

TEST_F(Cluster, MergedShardsGiveWhatOneJobDoes) {
    const Words expected = alone();
    const Words shards{"journeyman-3-of-3.db", "journeyman-1-of-3.db", "journeyman-2-of-3.db"};
    EXPECT_THAT(run({"experiment", "plan.toml", "--shard", "1/3"}).err,
                HasSubstr("a shard cannot train"));
    EXPECT_THAT(run({"experiment", "plan.toml", "--stage", "test"}).err,
                HasSubstr("run the stage 'train' first"));
    for (const char* shard : {"1/3", "2/3", "3/3"}) {
        experiment({"--stage", "record", "--shard", shard});
    }
    merge({shards[0]});
    EXPECT_THAT(run({"experiment", "plan.toml", "--stage", "train"}).err,
                HasSubstr("merge all its shards"));
    EXPECT_EQ(merge(shards), (Json{{"added", 3}, {"known", 1}}));
    experiment({"--stage", "train"});
    for (const char* shard : {"1/3", "2/3", "3/3"}) {
        EXPECT_EQ(experiment({"--stage", "test", "--shard", shard})[0]["finished"], 4);
    }
    EXPECT_EQ(merge(shards)["added"], 12);
    EXPECT_EQ(merge(shards)["added"], 0);
    EXPECT_EQ(results(), expected);
    const std::string stages =
        "SELECT name, problem, solver, seed, identity FROM stage_runs JOIN stages ON id = stage "
        "ORDER BY 1, 2, 3, 4";
    EXPECT_EQ(rows(stages), rows(stages, "alone.db"));
    EXPECT_EQ(experiment()[2]["kept"], 12);
}

TEST_F(Cluster, AMergeCopiesEveryTableAndKeepsRepeatedTimedRuns) {
    write_plan(staged_plan);
    experiment({"--db", "all.db"});
    const std::string tours = SOURCE_FOLDER "/share/examples/motsp/";
    for (int repeat = 0; repeat < 2; ++repeat) {
        run({"solve", tours + "a100.tsp", tours + "b100.tsp", "--solver", "adaphh", "--time",
             "0.05", "--record", "--db", "all.db"});
    }
    EXPECT_EQ(merge({"all.db", "all.db"}), (Json{{"added", 18}, {"known", 18}}));
    for (const std::string& table : rows("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
        const std::string count = "SELECT count(*) FROM " + table;
        EXPECT_EQ(rows(count), rows(count, "all.db")) << table;
    }
    EXPECT_THAT(run({"runs", "merge", "a.vrp"}).err, HasSubstr("a.vrp: file is not a database"));
}

TEST_F(Cluster, MergedPlansOfOneNameAreAllCompared) {
    const std::string compared =
        "SELECT plan, count(*) FROM stages JOIN stage_runs ON stage = id GROUP BY plan";
    write_plan(small_plan);
    experiment({"--db", "first.db"});
    experiment({"--db", "part.db", "--seeds", "1"});
    experiment({"--db", "other.db", "--steps", "100", "--seeds", "2"});
    for (int repeat = 0; repeat < 2; ++repeat) {
        merge({"first.db", "other.db", "part.db"});
        EXPECT_THAT(rows(compared), ElementsAre("plan 12", "plan (2) 8"));
    }
    merge({"other.db", "journeyman.db", "--db", "again.db"});
    EXPECT_THAT(rows(compared, "again.db"), ElementsAre("plan 8", "plan (2) 12"));
    EXPECT_THAT(Json::parse(run({"runs", "compare", "--json"}).out), SizeIs(2));
}

TEST_F(Cluster, TwoFilesOfOneNameAreTwoPlansAndAnEditedOneIsNot) {
    std::filesystem::create_directory(folder.path("other"));
    write_plan(small_plan);
    experiment();
    for (const std::string steps : {"10", "20"}) {
        folder.write(
            "other/plan.toml",
            "steps = " + steps + "\ninstances.files = '../a.vrp'\nsolvers.solver = 'simple'");
        EXPECT_EQ(run({"experiment", "other/plan.toml"}).status, 0);
        EXPECT_THAT(
            rows("SELECT plan, count(*) FROM stages JOIN stage_runs ON stage = id GROUP BY 1"),
            ElementsAre("plan 12", "plan (2) 1"));
    }
}

#ifdef MPIRUN
class Ranks : public Cluster {
protected:
    support::Finished mpirun(const std::string& ranks) const {
        return support::Process(
                   {"--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,sm", "-n",
                    ranks, support::build_path("bin/journeyman-mpi"), "experiment", "plan.toml"},
                   where, MPIRUN)
            .wait();
    }
};

TEST_F(Ranks, GiveWhatOneJobDoes) {
    const Words expected = alone();
    const support::Finished finished = mpirun("3");
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_EQ(results(), expected);
    EXPECT_THAT(mpirun("1").out, HasSubstr("test: 12 runs: 12 kept"));
}

TEST_F(Ranks, AreRefusedUnderAnotherLauncher) {
    write_plan(small_plan);
    where.variables = {"PMI_SIZE=3", "PMI_RANK=1"};
    const support::Finished refused =
        support::Process({"experiment", "plan.toml"}, where, "bin/journeyman-mpi").wait();
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("PMI_SIZE=3"));
    EXPECT_FALSE(std::filesystem::exists(folder.path("journeyman.db")));
}

TEST_F(Ranks, OutliveACrashAndEndAtAMistake) {
    write_plan(small_plan + "[[solvers]]\nsolver = 'unruly'");
    folder.write("token", "");
    EXPECT_EQ(mpirun("3").status, 3);
    EXPECT_THAT(rows("SELECT status, count(*) FROM runs GROUP BY 1"),
                ElementsAre("failed 1", "finished 17"));

    write_plan(small_plan + "set.dept = 1");
    const support::Finished refused = mpirun("3");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("unknown key 'dept'"));
}
#endif

}  // namespace
}  // namespace journeyman
