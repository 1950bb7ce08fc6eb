// Expected values are worked by hand from the rules in docs/analysis.md.
#include <cmath>

#include "common/errors.hpp"
#include "store.hpp"

namespace {

using namespace journeyman;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

class Ranking : public Store {
protected:
    // Six seeds, from `least` upwards.
    static Values from(double least) {
        return {least, least + 1, least + 2, least + 3, least + 4, least + 5};
    }
};
using Gathering = Store;

TEST_F(Ranking, DescribesASample) {
    plan("p", "a", {110, 104, 101, 105});
    database.execute("UPDATE stage_problems SET best_known = 100");
    const Comparison comparison = compare();
    const Sample& sample = comparison.problems.at(0).samples.at(0);
    EXPECT_EQ(sample.mean, 105);
    EXPECT_EQ(sample.median, 104.5);
    EXPECT_DOUBLE_EQ(sample.sd, std::sqrt(14.0));
    EXPECT_EQ(sample.best, 101);
    EXPECT_EQ(sample.worst, 110);
    EXPECT_EQ(sample.gap, 0.05);
    EXPECT_FALSE(comparison.verdict.winner);
    EXPECT_EQ(comparison.verdict.headline, "Only a has results, from 4 runs on p.");
    EXPECT_THAT(comparison.warnings, testing::IsEmpty());
}

TEST_F(Ranking, FindsAClearWinnerAcrossInstancesAndByFamily) {
    for (int problem = 1; problem <= 8; ++problem) {
        const std::string name = std::to_string(problem);
        plan(name, "c", from(100 * problem + 30));
        plan(name, "b", from(100 * problem + (problem == 8 ? 40 : 20)));
        plan(name, "a", from(100 * problem));
    }
    database.execute("UPDATE stage_problems SET family = iif(problem < 6, 'S', 'L')");
    const Comparison comparison = compare();
    EXPECT_THAT(order(comparison), ElementsAre("a", "b", "c"));
    const ProblemGroup& all = comparison.overall;
    EXPECT_EQ(all.standings[0].wins, 8);
    EXPECT_EQ(all.standings[1].rank, 17.0 / 8);
    EXPECT_EQ(all.standings[1].formula_one, 7 * 8 + 6);
    EXPECT_DOUBLE_EQ(all.friedman_statistic, (8.0 * 8 + 17 * 17 + 23 * 23) / 8 - 96);
    EXPECT_EQ(all.pairs.at(0).p, 2.0 / 256);
    EXPECT_EQ(all.pairs[0].holm_p, 6.0 / 256);
    EXPECT_EQ(all.pairs[0].a12, 1);
    EXPECT_LT(all.pairs[0].tukey_p, 1e-4);
    EXPECT_EQ(all.pairs.at(2).better, 7);
    EXPECT_EQ(all.pairs[2].worse, 1);
    EXPECT_EQ(comparison.families.at(0).family, "S");
    EXPECT_EQ(comparison.families.at(1).standings.at(1).rank, 2.5);
    EXPECT_TRUE(comparison.verdict.significant);
    EXPECT_EQ(comparison.verdict.headline,
              "a is first of 3 solvers on 8 instances, significantly ahead of b.");
    EXPECT_THAT(comparison.verdict.detail, HasSubstr("gap to the best seen"));
}

TEST_F(Ranking, PairsRunsOnlyWhereTheSeedsAreTheSame) {
    plan("p", "a", {10, 20, 30, 40, 50, 60});
    plan("p", "b", {11, 21, 31, 41, 51, 61});
    EXPECT_EQ(compare().overall.pairs.at(0).p, 2.0 / 64);
    EXPECT_TRUE(compare().verdict.significant);
    amend("seed = 7");
    EXPECT_GT(compare().overall.pairs.at(0).p, 0.5);
    EXPECT_THAT(compare().verdict.headline, HasSubstr("but not significantly"));
}

TEST_F(Ranking, CombinesTheTestsOfAFewInstances) {
    for (const char* problem : {"p", "q"}) {
        plan(problem, "a", from(10));
        plan(problem, "b", from(20));
    }
    // Each p of 1/32 is a z of 2.15387.
    EXPECT_NEAR(compare().overall.pairs.at(0).p, std::erfc(2.15387), 1e-6);
    EXPECT_THAT(compare().verdict.detail, HasSubstr("these instances only"));
}

TEST_F(Ranking, SaysWhenTheRunsAreTooFewAndWhatWouldDo) {
    const auto add_problem = [&](int problem) {
        for (int solver = 0; solver < 9; ++solver) {
            const double value = 100 + solver * problem;
            plan(std::to_string(problem), "s" + std::to_string(solver), {value, value + 0.5});
        }
    };
    for (int problem = 1; problem <= 9; ++problem) {
        add_problem(problem);
    }
    const Comparison small = compare();
    const SolverPair& pair = small.overall.pairs.at(0);
    EXPECT_EQ(pair.problems.won, 9);
    EXPECT_EQ(pair.runs.won, 18);
    EXPECT_EQ(pair.untestable, 9);
    EXPECT_EQ(pair.least_holm_p, 36 * 2.0 / 512);
    EXPECT_STREQ(pair.result(), "too few runs");
    EXPECT_THAT(small.verdict.headline, HasSubstr("too few runs to test its lead over s1"));
    EXPECT_THAT(small.verdict.detail,
                HasSubstr("at least 11 instances; against one control, these runs would do."));

    const Comparison controlled = compare({"", "", {}, "s4"});
    EXPECT_EQ(controlled.overall.pairs.size(), 8);
    EXPECT_EQ(controlled.overall.pairs[0].holm_p, 8 * 2.0 / 512);
    EXPECT_STREQ(controlled.overall.pairs.back().result(), "worse");
    EXPECT_THAT(controlled.verdict.headline, HasSubstr("significantly ahead of the control s4."));
    EXPECT_THAT(controlled.verdict.detail, HasSubstr("behind 4 of the 8 others, and ahead of 4."));
    EXPECT_EQ(compare({"", "", {}, "s0"}).verdict.headline,
              "The control s0 is first of 9 solvers on 9 instances, significantly ahead of s1.");
    EXPECT_THROW(compare({"", "", {}, "s9"}), BadInput);

    add_problem(10);
    EXPECT_FALSE(compare().verdict.significant);
    add_problem(11);
    EXPECT_TRUE(compare().verdict.significant);
}

TEST_F(Ranking, SaysWhyTheFirstHasTheWorseMean) {
    for (const char* problem : {"1", "2", "3", "4", "5", "6"}) {
        plan(problem, "steady", {100, 100});
        plan(problem, "lucky", {90, failed});
    }
    const Verdict verdict = compare().verdict;
    EXPECT_TRUE(verdict.significant);
    EXPECT_DOUBLE_EQ(verdict.pair->advantage, -0.1);
    EXPECT_THAT(verdict.detail,
                testing::StartsWith("It is first because it left fewer runs unsolved"));
}

// Each doubling of the budget gains 10, and `fast` starts one and a half doublings ahead.
TEST_F(Ranking, MeasuresSpeedUpAndRanksByTheLargestBudget) {
    for (const auto& [solver, start] : {std::pair("base", 1000), {"fast", 985}, {"slow", 1005}}) {
        plan("p", solver, {start - 0.0, start - 10.0, start - 20.0, start - 30.0});
    }
    database.execute("UPDATE runs SET budget_seconds = 1 << (seed - 1)");
    const Comparison comparison = compare();
    EXPECT_EQ(comparison.counts.runs, 3);
    EXPECT_EQ(comparison.overall.standings.at(0).mean, 955);
    EXPECT_EQ(warning(comparison, "budgets"), "");
    const std::vector<Speedup>& speedups = comparison.overall.speedups;
    EXPECT_NEAR(speedups.at(0).estimate.factor.low, std::pow(2, 1.5), 0.01);
    EXPECT_EQ(speedups[0].interval_text(), "too few runs");
    EXPECT_EQ(speedups.at(1).factor_text(), "at most 1.00");
    EXPECT_NEAR(compare({"", "", {}, "slow"}).overall.speedups.at(1).estimate.factor.high,
                std::sqrt(2), 0.01);
}

TEST_F(Ranking, LeavesAFamilyThatBothSolveAtOnceOutOfTheSpeedUp) {
    const auto at_four_budgets = [&] {
        database.execute("UPDATE runs SET budget_seconds = 1 << (seed - 1)");
        database.execute("UPDATE stage_problems SET family = iif(problem = 0, 'easy', 'hard')");
        return compare();
    };
    plan("1", "base", {5, 5, 5, 5});
    plan("1", "fast", {5, 5, 5, 5});
    EXPECT_THAT(
        at_four_budgets().verdict.detail,
        HasSubstr("cannot be measured, since both reach the final quality at their smallest"));
    for (const char* problem : {"2", "3"}) {
        plan(problem, "base", {1000, 990, 980, 970});
        plan(problem, "fast", {990, 980, 970, 960});
    }
    const Comparison comparison = at_four_budgets();
    EXPECT_EQ(comparison.overall.speedups.at(0).factor_text(), "2.00");
    EXPECT_EQ(comparison.overall.speedups[0].problems, 2);
    EXPECT_THAT(comparison.verdict.detail, HasSubstr("leaves out the family easy,"));
    EXPECT_EQ(comparison.families.at(1).budgets.at(1).budget, 2);
}

TEST_F(Ranking, SaysThatTheGapDecidesBetweenEqualRanks) {
    plan("1", "a", {100});
    plan("1", "b", {101});
    plan("2", "a", {110});
    plan("2", "b", {100});
    EXPECT_THAT(order(compare()), ElementsAre("b", "a"));
    EXPECT_THAT(compare().verdict.reason, HasSubstr("by its mean gap"));
}

TEST_F(Ranking, RespectsTheSense) {
    plan("p", "low", from(10));
    plan("p", "high", from(20));
    database.execute("INSERT INTO objectives SELECT id, 0, 'profit', '', 'max', 0 FROM runs");
    const Comparison comparison = compare();
    EXPECT_THAT(order(comparison), ElementsAre("high", "low"));
    const Sample& low = comparison.problems.at(0).samples.at(0);
    EXPECT_EQ(low.best, 15);
    EXPECT_EQ(low.lower_quartile, 11.25);
    EXPECT_EQ(low.gap, 0.5);
    EXPECT_EQ(comparison.overall.pairs.at(0).better, 1);
    EXPECT_DOUBLE_EQ(comparison.overall.pairs[0].advantage, 10 / 22.5);
    EXPECT_EQ(comparison.overall.standings[0].formula_one, 10);
}

TEST_F(Ranking, PutsUnsolvedRunsLastAndCountsThem) {
    plan("p", "lucky", {1, 2, failed});
    plan("p", "hopeless", {infeasible, failed, infeasible});
    plan("p", "steady", {7, 8, 9, unfinished, missing});
    const Comparison comparison = compare();
    EXPECT_THAT(order(comparison), ElementsAre("steady", "lucky", "hopeless"));
    const Sample& lucky = comparison.problems.at(0).samples.at(0);
    EXPECT_EQ(lucky.mean, 1.5);
    EXPECT_EQ(lucky.median, 2);
    EXPECT_THAT(lucky.worst, IsNan());
    EXPECT_EQ(comparison.overall.standings[2].formula_one, 0);
    EXPECT_DOUBLE_EQ(comparison.overall.pairs.at(0).a12, 1.0 / 3);
    EXPECT_THAT(warning(comparison, "unsolved"), HasSubstr("Of 9 runs, 2 failed and 2 found"));
    EXPECT_THAT(warning(comparison, "incomplete"), HasSubstr("1 unfinished and 1 not started"));
}

TEST_F(Ranking, GivesNoMeanGapToASolverThatNeverSolvedAnInstance) {
    plan("easy", "a", {10});
    plan("easy", "b", {11});
    plan("hard", "a", {infeasible});
    plan("hard", "b", {10});
    const Comparison comparison = compare();
    EXPECT_THAT(comparison.overall.standings.at(1).gap, IsNan());
    EXPECT_THAT(order(comparison), ElementsAre("b", "a"));
    EXPECT_EQ(comparison.verdict.winner, 1);
    EXPECT_THAT(comparison.verdict.detail, HasSubstr("Too few runs"));
}

TEST_F(Ranking, NamesNoWinnerWithoutOne) {
    plan("p", "a", {failed});
    plan("p", "b", {infeasible});
    EXPECT_EQ(compare().verdict.headline, "No run found a feasible solution.");
    plan("q", "a", {0.3, 0});
    plan("q", "b", {0.1 + 0.2, 0});
    const Comparison comparison = compare();
    EXPECT_EQ(comparison.verdict.headline, "a and b tie for first place on 2 instances.");
    EXPECT_FALSE(comparison.verdict.winner);
    EXPECT_EQ(comparison.overall.pairs.at(0).p, 1);
}

TEST_F(Ranking, IsNotDistortedByMissingInstances) {
    for (const char* problem : {"p", "q", "r"}) {
        plan(problem, "a", {2});
        plan(problem, "b", {3});
    }
    plan("last", "b", {3});
    plan("last", "a", {missing});
    add("import", "p", "a", 1, 1);
    const Comparison comparison = compare();
    EXPECT_THAT(order(comparison), ElementsAre("a", "b", "a (imported)"));
    EXPECT_EQ(comparison.overall.standings[0].rank, 1);
    EXPECT_EQ(comparison.overall.standings[1].rank, 2);
    EXPECT_THAT(comparison.overall.standings[2].rank, IsNan());
    EXPECT_EQ(comparison.overall.pairs.at(1).advantage, -0.5);
    EXPECT_THAT(warning(comparison, "unranked"), HasSubstr("2 solvers on 3 of 4 instances"));
}

TEST_F(Ranking, PairsOnlyTheLeaderAmongVeryManySolvers) {
    for (std::size_t solver = 0; solver <= most_solvers_paired; ++solver) {
        plan("p", std::to_string(solver), from(1000.0 - static_cast<double>(solver)));
    }
    const Comparison comparison = compare();
    EXPECT_EQ(comparison.overall.pairs.size(), most_solvers_paired);
    EXPECT_EQ(comparison.verdict.winner, most_solvers_paired);
    EXPECT_FALSE(comparison.verdict.significant);
}

TEST_F(Gathering, TakesTheFirstFinishedRunOfAnIdentityOrElseTheLast) {
    plan("p", "a", {failed, unfinished});
    add("experiment", "p", "a", 1, 5);
    add("experiment", "p", "a", 1, 6);
    add("experiment", "p", "a", 2, failed);
    add("experiment", "p", "dropped from the plan", 1, 1);
    const Comparison comparison = compare();
    EXPECT_EQ(comparison.problems.at(0).best, 5);
    EXPECT_EQ(comparison.counts.runs, 2);
    EXPECT_EQ(comparison.counts.failed, 1);
}

TEST_F(Gathering, JoinsImportsToEveryRowOfTheirProblemAndKeepsTheRestApart) {
    plan("classic", "a", {2});
    plan("modern", "a", {4});
    database.execute("UPDATE stage_problems SET problem_hash = 'p'");
    add("import", "p", "peer", 1, 3);
    add("import", "elsewhere", "peer", 1, 3);
    const std::vector<Comparison> comparisons = read_comparisons(database);
    ASSERT_EQ(comparisons.size(), 2);
    EXPECT_EQ(comparisons[0].problems.at(0).samples.at(1).rank, 2);
    EXPECT_EQ(comparisons[0].problems.at(1).samples.at(1).rank, 1);
    EXPECT_EQ(comparisons[1].problems.size(), 1);
    EXPECT_EQ(comparisons[1].problems.at(0).name, "elsewhere");
}

TEST_F(Gathering, FiltersByStageAndTag) {
    plan("p", "a", {1, missing});
    plan("p", "b", {2});
    add("solve", "p", "c", 1, 3);
    database.execute("INSERT INTO tags VALUES (2, 'kept')");
    for (const char* name : {"test", "plan", "plan/test"}) {
        EXPECT_THAT(order(compare({"", name, {}})), ElementsAre("a", "b"));
    }
    EXPECT_THAT(order(compare({"", "", {"kept"}})), ElementsAre("b"));
    EXPECT_THROW(compare({"", "tset", {}}), BadInput);
    database.execute("UPDATE stages SET compared = 0");
    EXPECT_THAT(order(compare()), ElementsAre("c"));
}

TEST_F(Gathering, NamesLooseSolversByWhatTellsThemApart) {
    add("solve", "p", "a", 1, 1);
    amend(R"(solver_settings = '{"depth": "1", "same": "0"}')");
    add("solve", "p", "a", 1, 2);
    amend(R"(solver_settings = '{"depth": "2", "same": "0"}')");
    add("solve", "p", "b", 1, 3);
    amend("model = 'models/m\xfc.safetensors', model_hash = 'x'");
    add("solve", "large", "b", 1, 3);
    amend("budget_seconds = 60");
    add("solve", "p", "c", 1, 4);
    amend("model = 'one/m.safetensors', model_hash = 'aaaaaaa'");
    add("solve", "p", "c", 1, 5);
    amend("model = 'two/m.safetensors', model_hash = 'bbbbbbb'");
    EXPECT_THAT(order(compare()),
                ElementsAre("a depth=1", "a depth=2", "b", "c model=m@aaaaaa", "c model=m@bbbbbb"));
}

TEST_F(Gathering, CountsCopiesOfARunThatRepeatsExactlyOnce) {
    add("solve", "p", "a", 1, 1);
    add("solve", "p", "a", 1, 1);
    EXPECT_EQ(compare().counts.runs, 2);
    database.execute("UPDATE runs SET budget_seconds = NULL, budget_steps = 100");
    EXPECT_EQ(compare().counts.runs, 1);
}

TEST_F(Gathering, WarnsOfValuesThatNoDomainChecked) {
    add("import", "p", "checked", 1, 1);
    add("import", "p", "claimed", 1, 2);
    amend("verified = 0");
    EXPECT_THAT(warning(compare(), "unverified"), HasSubstr("Values of claimed were"));
}

TEST_F(Gathering, WarnsOfUnfairness) {
    plan("p", "a", {1});
    plan("p", "b", {2});
    amend(R"(budget_seconds = 2.5, threads = 4, grants = '["distance"]', model_hash = 'm')");
    EXPECT_EQ(warning(compare(), "grants"), "");
    amend(R"(grants = '["demands", "distance"]')");
    const auto train_on = [&](const std::string& hash) {
        database.run(
            "REPLACE INTO models VALUES ('m', '', '', json_object('instances', "
            "'[{\"name\":\"p\",\"hash\":\"' || ? || '\"}]'))",
            hash);
    };
    train_on("a namesake");
    const Comparison comparison = compare();
    EXPECT_THAT(warning(comparison, "budgets"), HasSubstr("a had 1 s and b had 2.5 s, 4 threads"));
    EXPECT_THAT(warning(comparison, "grants"), HasSubstr("a had none and b had demands."));
    EXPECT_EQ(warning(comparison, "training"), "");
    for (const char* foreign : {"a.tsp b.tsp", R"(["a.tsp"])"}) {
        database.run("INSERT INTO models VALUES (?1, '', '', json_object('instances', ?1))",
                     foreign);
    }
    train_on("p");
    EXPECT_THAT(warning(compare(), "training"), HasSubstr("b is tested on 1 instance that"));
}

}  // namespace
