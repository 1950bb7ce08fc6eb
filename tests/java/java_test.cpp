// The two plugins `java`, through the program, with the classes in example/.
#include <csignal>
#include <filesystem>
#include <thread>

#include "experiment/laboratory.hpp"

namespace journeyman {
namespace {

using support::Finished;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words java_solver(const std::string& name, const std::string& flaw = "") {
    const Words words{"--solver", "java",
                      "--set",    "classpath=lib/example.jar:lib/hyflex.jar",
                      "--set",    "class=example." + name};
    return flaw.empty() ? words : words + Words{"--set", "arguments=seed," + flaw};
}

class Java : public Laboratory {
protected:
    Java() {
        where = {"", folder.path(), {"JAVA_HOME=" JDK}};
        std::filesystem::create_directory(folder.path("lib"));
        for (const std::string jar : {"example.jar", "hyflex.jar"}) {
            std::filesystem::copy(support::build_path("tests/java/" + jar), folder.path("lib"));
        }
        write_domain("instance = 4");
    }

    void write_domain(const std::string& rest) const {
        folder.write("lib/counters.toml",
                     "domain = 'java'\nclasspath = ['example.jar', 'hyflex.jar']\n"
                     "class = 'example.Counters'\n" +
                         rest);
    }
    void flaw_domain(const std::string& flaw) const {
        write_domain("instance = 4\narguments = 'seed, " + flaw + "'");
    }

    Json solve(const Words& words) const {
        const Finished ended = run(Words{"solve", "--json"} + words);
        EXPECT_EQ(ended.status, 0) << ended.err;
        return Json::parse(ended.out);
    }
    static double cost(const Json& result) { return result["solutions"][0]["objectives"][0]; }

    void expect_failure(const Words& words, int status,
                        const testing::Matcher<std::string>& cause) const {
        const Finished ended = run(Words{"solve", "--steps", "500"} + words);
        EXPECT_EQ(ended.status, status) << ended.err;
        EXPECT_THAT(ended.err, cause);
    }

    const Words counters{"lib/counters.toml"};
    const Words routes{"a.vrp"};
};

TEST_F(Java, ADomainIsSolvedUnderOurSolvers) {
    for (const std::string solver : {"apprentice", "simple", "anneal"}) {
        EXPECT_EQ(
            cost(solve(counters + Words{"--solver", solver, "--steps", "3000", "--threads", "2",
                                        "--out", solver + ".txt", "--db", "journeyman.db"})),
            7);
        EXPECT_EQ(support::read_file(folder.path(solver + ".txt")), "é [0, 0, 0, 0, 0, 0]\n");
    }
    EXPECT_THAT(rows("SELECT name, uses FROM heuristics WHERE run = 1 ORDER BY heuristic"),
                ElementsAre("mutation_0 1", "local_search_1 0", "crossover_2 0"));
}

TEST_F(Java, AHyperHeuristicIsRecordedWithItsTrueVerdicts) {
    const Json result = solve(routes + java_solver("Climber") +
                              Words{"--set", "heuristics=classic", "--steps", "2000", "--record"});
    EXPECT_EQ(result["steps"], 2000);
    EXPECT_EQ(result["grants"], Json::array());
    EXPECT_THAT(rows("SELECT DISTINCT accepted, cost_after <= cost_before FROM steps "
                     "WHERE step < 2000 ORDER BY 1"),
                ElementsAre("0 0", "1 1"));
    // It sets the depth to the share of the time that has passed.
    EXPECT_THAT(rows("SELECT max(abs(depth - (step - 1) / 2000.0)) < 1e-4, count(DISTINCT chain) "
                     "FROM steps"),
                ElementsAre("1 2000"));
    const Finished trained = run({"train", "mix", "--domain", "ovrp", "--out", "mix.safetensors"});
    EXPECT_EQ(trained.status, 0) << trained.err;
}

TEST_F(Java, AHyperHeuristicSeesHyflexsInterface) {
    const Finished ended =
        run(Words{"solve", "--steps", "100"} + counters + java_solver("Inspector"));
    EXPECT_EQ(ended.status, 0);
    // The mutation is offered again for the kind that the domain lacks.
    EXPECT_THAT(ended.err, HasSubstr("heuristics 4, time 600000, CHOICE\nMUTATION [0]\n"
                                     "CROSSOVER [2]\nRUIN_RECREATE [3]\nLOCAL_SEARCH [1]\n"
                                     "OTHER null\nintensity [0, 3]\ncopied true true\n"
                                     "texts true, best true\ncalls 5 in 30 s\n"));
}

TEST_F(Java, TheBudgetEndsCodeThatIgnoresItOrKeepsItsOwn) {
    EXPECT_EQ(solve(routes + java_solver("Climber", "ignores") + Words{"--steps", "300"})["steps"],
              300);
    EXPECT_EQ(solve(routes + java_solver("Climber") + Words{"--time", "1e-6"})["solutions"].size(),
              1);
    EXPECT_EQ(solve(counters + java_solver("Climber") +
                    Words{"--time", "1000", "--target", "7"})["ended_by"],
              "target");
    flaw_domain("waits");
    EXPECT_EQ(solve(counters + Words{"--solver", "simple", "--time", "0.2"})["ended_by"], "budget");
}

TEST_F(Java, FaultsAreNamed) {
    const auto thrown =
        AllOf(HasSubstr("IllegalStateException: as planned"), HasSubstr("Flaws.java:"));
    expect_failure(routes + java_solver("Climber", "throws"), 3,
                   AllOf(thrown, HasSubstr("expert")));
    expect_failure(routes + java_solver("Climber", "exits"), 3, HasSubstr("System.exit(0)"));
    expect_failure(routes + java_solver("Climber", "halts"), 3, HasSubstr("ended the process"));
    expect_failure(routes + java_solver("Climber", "recurses"), 3, HasSubstr("StackOverflowError"));
    expect_failure(routes + java_solver("Climber", "strays"), 3,
                   AllOf(HasSubstr("slot 2 in a memory of 2"), HasSubstr("Climber.java:")));
    flaw_domain("throws");
    expect_failure(counters + java_solver("Climber"), 3, AllOf(thrown, HasSubstr("domain")));
}

TEST_F(Java, MistakesAreNamed) {
    const auto with = [&](const std::string& setting) {
        return routes + java_solver("Climber") + Words{"--set", setting};
    };
    expect_failure(routes + Words{"--solver", "java"}, 2, HasSubstr("`classpath` and `class`"));
    expect_failure(with("class=Absent"), 2, HasSubstr("the class Absent is not on the classpath"));
    expect_failure(with("class=example.Counters"), 2, HasSubstr("is no HyperHeuristic"));
    expect_failure(with("classpath=lib/example.jar"), 2, HasSubstr("add HyFlex's jar"));
    expect_failure(with("classpath=lib/*:absent.jar"), 2,
                   HasSubstr("absent.jar, which does not exist"));
    expect_failure(with("classpath=a.vrp"), 2, HasSubstr("a.vrp, which is neither a jar"));
    expect_failure(with("arguments=1,2,3"), 2, HasSubstr("(long) or (long, String)"));

    for (const auto& [rest, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "counters.toml: `instance` is missing"},
             {"instance = 5", "has the instances 0 to 4, and not 5"},
             {"instance = -1", "counters.toml:4: `instance` must be a whole number"},
             {"instance = [1, 2]", "choose one with --set instance"},
             {"instances = 1", "counters.toml:4: unknown key 'instances'"}}) {
        write_domain(rest);
        expect_failure(counters, 2, HasSubstr(cause));
    }
}

TEST_F(Java, OnlyJavaCodeNeedsAJvm) {
    where.variables = {"JAVA_HOME=" + folder.path()};
    expect_failure(counters, 2, HasSubstr("found no JVM"));
    expect_failure(routes + java_solver("Climber"), 2, HasSubstr("found no JVM"));
    EXPECT_EQ(solve(routes + Words{"--steps", "10"})["steps"], 10);
    EXPECT_EQ(Json::parse(run({"plugins", "show", "java", "--json"}).out).size(), 2);
}

TEST_F(Java, PathsMayHoldAnyCharacter) {
    std::filesystem::rename(folder.path("lib"), folder.path("é 100% 😀"));
    EXPECT_EQ(cost(solve({"é 100% 😀/counters.toml", "--solver", "simple", "--steps", "1000"})), 7);
}

TEST_F(Java, AnInterruptSavesTheBestOfACallThatHangs) {
    flaw_domain("hangs");
    support::Process process(
        Words{"solve", "--solver", "simple", "--time", "1000", "--out", "best.txt"} + counters,
        where);
    while (!std::filesystem::exists(folder.path("hanging"))) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    process.signal(SIGINT);
    const Finished ended = process.wait();
    EXPECT_EQ(ended.status, 130);
    EXPECT_THAT(ended.err, HasSubstr("did not stop"));
    EXPECT_THAT(support::read_file(folder.path("best.txt")), HasSubstr("é ["));
}

const std::string java_plan = R"(
steps = 40
seeds = 2
[[instances]]
files = ["lib/counters.toml", "a.vrp"]
[[solvers]]
solver = "simple"
[[solvers]]
solver = "java"
set = { classpath = "solvers/*", class = "example.Climber" }
)";

TEST_F(Java, PlansRepeatOnAnyWorkersAndKnowAJarByItsHash) {
    std::filesystem::copy(folder.path("lib"), folder.path("solvers"));
    write_domain("instance = [3, 4]");
    write_plan(java_plan);
    EXPECT_EQ(experiment()[0]["finished"], 12);
    experiment({"--jobs", "2", "--db", "two.db"});
    EXPECT_EQ(results("two.db"), results());

    // A zip file may be followed by anything.
    const auto kept_after_changing = [&](const std::string& jar) {
        folder.write(jar, support::read_file(folder.path(jar)) + "\n");
        return experiment({"--dry-run"})[0]["kept"];
    };
    EXPECT_EQ(experiment({"--dry-run"})[0]["kept"], 12);
    EXPECT_EQ(kept_after_changing("solvers/hyflex.jar"), 6);
    EXPECT_EQ(kept_after_changing("lib/example.jar"), 2);
}

TEST_F(Java, AFaultInAPlanCostsOneRun) {
    write_plan(R"(
steps = 200
[[instances]]
files = "a.vrp"
[[solvers]]
solver = "java"
set = { classpath = "lib/*", class = "example.Climber" }
grid = { arguments = ["seed,exits", "seed,none"] }
[[solvers]]
solver = "java"
patience = 3
set = { classpath = "lib/*", class = "example.Climber", arguments = "seed,hangs" }
)");
    EXPECT_EQ(run({"experiment", "plan.toml"}).status, 3);
    EXPECT_THAT(rows("SELECT status, coalesce(error, '') FROM runs ORDER BY name"),
                testing::UnorderedElementsAre(HasSubstr("System.exit(0)"), HasSubstr("it hangs"),
                                              HasSubstr("finished")));
}

TEST_F(Java, BothPluginsPassTheirChecks) {
    const auto check = [&](const Words& options) {
        const Finished ended = run(Words{"plugins", "check", "java"} + options);
        EXPECT_EQ(ended.status, 0) << ended.out << ended.err;
        return ended.out;
    };
    EXPECT_THAT(check({"--instances", "lib/counters.toml"}), HasSubstr("passed   costs"));
    EXPECT_THAT(check({"--instances", "a.vrp", "--set", "classpath=lib/*", "--set",
                       "class=example.Climber"}),
                HasSubstr("passed   seeds"));
}

}  // namespace
}  // namespace journeyman
