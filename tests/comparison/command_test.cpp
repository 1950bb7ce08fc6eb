#include "store.hpp"
#include "support/program.hpp"

namespace {

using journeyman::Json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class Compare : public Store {
protected:
    support::Finished run(const Words& words) const {
        return support::journeyman(words, {"", folder.path()});
    }
    std::string output(const Words& words) const {
        const support::Finished finished = run(words);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    }
    std::string written(const std::string& name) const {
        output({"runs", "compare", "--instances", "--out", name});
        return support::read_file(folder.path(name));
    }
};

TEST_F(Compare, ComparesWhatSolveStored) {
    output({"generate", "ovrp", "--size", "30", "--out", "a.vrp"});
    double sum = 0;
    for (const char* steps : {"1", "300"}) {
        sum = 0;
        for (const char* seed : {"1", "2"}) {
            const Json solved =
                Json::parse(output({"solve", "a.vrp", "--solver", "simple", "--steps", steps,
                                    "--seed", seed, "--db", "r.db", "--json"}));
            sum += solved["solutions"][0]["objectives"][0].get<double>();
        }
    }
    const support::Finished finished = run({"runs", "compare", "--db", "r.db", "--json"});
    const Json comparison = Json::parse(finished.out).at(0);
    EXPECT_EQ(comparison["verdict"]["winner"], "simple steps=300");
    EXPECT_DOUBLE_EQ(comparison["instances"][0]["results"][1]["mean"], sum / 2);
    EXPECT_TRUE(comparison["overall"]["friedman_p"].is_null());
    EXPECT_THAT(finished.err, HasSubstr("The budgets differ"));
}

TEST_F(Compare, KeepsNamesAsTextInEveryFormat) {
    const std::string name = "=a_b|c\n\\d & 5%";
    plan("[p]", name, {-1.5});
    plan("[p]", "plain", {250});
    EXPECT_THAT(output({"runs", "compare"}), HasSubstr("=a_b|c \\d & 5% is first of 2 solvers"));
    const std::string markdown = written("t.md");
    EXPECT_THAT(markdown, HasSubstr(R"(| Instance | =a\_b\|c \\d \& 5% | plain |)"));
    EXPECT_THAT(markdown, HasSubstr(R"(| \[p\] | **-1.5000** | 250)"));
    const std::string latex = written("t.tex");
    EXPECT_THAT(latex, HasSubstr(R"(=a\_b\textbar{}c \textbackslash{}d \& 5\% & plain \\)"));
    EXPECT_THAT(latex, HasSubstr(R"({[}p] & \textbf{$-$1.5000} & 250)"));
    EXPECT_THAT(written("t.csv"), HasSubstr("\"'" + name + "\",1,0,0,0,0,1,-1.5,,"));
}

TEST_F(Compare, WritesOneTable) {
    plan("p", "a", {1, 2});
    plan("p", "b", {3, 5});
    for (const char* out : {"t.csv", "t.tex"}) {
        output({"runs", "compare", "--control", "a", "--table", "pairs", "--out", out});
    }
    EXPECT_EQ(support::read_file(folder.path("t.csv")),
              "comparison,Solver,Against,Won,Tied,Lost,Lead,A12,Holm p,Result\n"
              "plan/test,b,a,0,0,2,-0.625,0,0.5,too few runs\n");
    EXPECT_THAT(support::read_file(folder.path("t.tex")),
                testing::AllOf(HasSubstr("Pairs"), testing::Not(HasSubstr("Standings"))));
}

// The target is reached halfway between the first two budgets, in their logarithms.
TEST_F(Compare, WritesSpeedUpsAtFullPrecision) {
    plan("p", "a", {9, 8, 2});
    plan("p", "b", {4, 1, 1});
    database.execute("UPDATE runs SET budget_seconds = 1 << (seed - 1)");
    output({"runs", "compare", "--table", "speedups", "--out", "t.csv"});
    EXPECT_THAT(support::read_file(folder.path("t.csv")),
                testing::AllOf(HasSubstr("solver,against,instances,speedup,"),
                               HasSubstr(",b,a,1,2.828427124746")));
}

TEST_F(Compare, RefusesWithTheCause) {
    const auto refusal = [&](Words words) {
        words.insert(words.begin(), {"runs", "compare"});
        const support::Finished finished = run(words);
        EXPECT_EQ(finished.status, 2);
        return finished.err;
    };
    EXPECT_THAT(refusal({}), HasSubstr("nothing to compare"));
    plan("p", "a", {1});
    EXPECT_THAT(refusal({"--out", "t.pdf"}), HasSubstr(".md, .tex, .csv"));
    EXPECT_THAT(refusal({"--out", "t.svg"}), HasSubstr("'report' draws"));
    EXPECT_THAT(refusal({"--table", "pair"}), HasSubstr("pairs"));
    EXPECT_THAT(refusal({"--table", "speedups"}), HasSubstr("nothing for the table"));
    EXPECT_THAT(refusal({"--stage", "tset"}), HasSubstr("plan/test"));
    EXPECT_THAT(refusal({"--tag", "none"}), HasSubstr("no run has the tag"));
    amend("solver_settings = '{'");
    EXPECT_THAT(refusal({}), HasSubstr("run 1 are damaged"));
}

}  // namespace
