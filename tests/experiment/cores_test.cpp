#include "workers/cores.hpp"

#include <sched.h>

#include <filesystem>

#include "laboratory.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(OwnCores, GoToAsManyProcessesAsFit) {
    const Cores four{"a", {0, 1, 2, 3}, "", 0};
    const Cores bound{"a", {0}, "", 0};
    const Cores elsewhere{"b", {0, 1, 2, 3}, "/job", 3};
    EXPECT_THAT(with_own_cores({four, four, four}, 2), ElementsAre(0, 1));
    EXPECT_THAT(with_own_cores({four, bound, bound}, 1), ElementsAre(1, 0));
    EXPECT_THAT(with_own_cores({bound, bound}, 2), ElementsAre());
    EXPECT_THAT(with_own_cores({bound, bound}, 0), ElementsAre(0, 1));
    EXPECT_THAT(with_own_cores({four, elsewhere, elsewhere}, 2), ElementsAre(0, 1));
}

TEST(OwnCores, HaveTheTightestQuotaOfTheirControlGroups) {
    const support::Folder root;
    for (const char* path : {"proc/self", "sys/fs/cgroup/job/task", "sys/fs/cgroup/cpu"}) {
        std::filesystem::create_directories(root.path(path));
    }
    root.write("proc/self/cgroup", "0::/job/task\n");
    root.write("sys/fs/cgroup/job/task/cpu.max", "max 100000\n");
    EXPECT_EQ(own_cores(root.path()).group, "");
    root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
    EXPECT_EQ(own_cores(root.path()).quota, 2);

    root.write("proc/self/cgroup", "3:cpuset:/job\n2:cpu,cpuacct:/docker/1\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(own_cores(root.path()).quota, 3);
}

// The programs that it starts inherit a mask of one core.
class OneCore : public Laboratory {
protected:
    OneCore() {
        sched_getaffinity(0, sizeof usual_, &usual_);
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    ~OneCore() override { sched_setaffinity(0, sizeof usual_, &usual_); }

    support::Finished run_plan(const std::string& options) const {
        write_plan(options + "\nseeds = 2\ninstances.files = 'a.vrp'\nsolvers.solver = 'simple'");
        return run({"experiment", "plan.toml", "--jobs", "2"});
    }

private:
    cpu_set_t usual_{};
};

TEST_F(OneCore, RunsOnTheWallClockTakeTurnsOrAreRefused) {
    const support::Finished refused = run_plan("time = 0.01\nthreads = 2");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("would share cores"));
    EXPECT_THAT(run_plan("time = 0.01").err, HasSubstr("only 1 of the 2 jobs"));
    for (const char* options :
         {"time = 0.01\nthreads = 2\nclock = 'cpu'", "steps = 9\nthreads = 2"}) {
        const support::Finished finished = run_plan(options);
        EXPECT_EQ(finished.status, 0);
        EXPECT_THAT(finished.err, testing::Not(HasSubstr("cores")));
    }
}

}  // namespace
}  // namespace journeyman
