#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "mshh/burst.hpp"
#include "mshh/stages.hpp"
#include "scripted_search.hpp"

namespace mshh {
namespace {

using support::ScriptedSearch;
using testing::Each;
using testing::ElementsAre;
using testing::Field;

using Kinds = std::vector<std::uint32_t>;

// With 6,000 steps of equal work, a nominal second is ten of them, and a burst one application.
constexpr int steps = 6000;

void run(ScriptedSearch& search, const std::function<void(Options&)>& adjust = [](Options&) {}) {
    Options options{{search.brief(), false}, {}, 0.015, 8.95, 19.95, 5, 0.3, 10};
    adjust(options);
    search.run([&](jm::Search& view) { alternate_stages(view, options); });
    EXPECT_EQ(search.inconsistency(), "");
}

void always_survey(Options& options) { options.survey_probability = 1; }

double one_worse(std::uint32_t /*heuristic*/, double cost) { return cost + 1; }

// The first cost that is refused when the current solution is the stage best.
double limit(double refreshed_at, int offset, double stage_best, double base = 10) {
    Threshold threshold(base);
    threshold.refresh(refreshed_at, offset);
    double cost = stage_best;
    while (threshold.accepts(cost, stage_best, stage_best)) {
        ++cost;
    }
    return cost;
}

TEST(MshhThreshold, IsAFewUnitsAboveTheStageBest) {
    EXPECT_EQ(limit(6250, 3, 6250), 6256);
    EXPECT_EQ(limit(1000, 0, 1000), 1003);
    EXPECT_EQ(limit(999, 0, 999), 1001);
    EXPECT_EQ(limit(8, 0, 8), 8);
    EXPECT_EQ(limit(8, 0, 8, 2), 11);
    EXPECT_EQ(limit(-6250, 3, -6250), -6244);
    EXPECT_EQ(limit(6250, 3, 3125), 3128) << "the share stays until it is refreshed";
}

TEST(MshhThreshold, PassesImprovementsAndLittleElseBelowOne) {
    Threshold threshold(10);
    threshold.refresh(0.5, 9);
    EXPECT_TRUE(threshold.accepts(0.5, 0.5, 0.5));
    EXPECT_FALSE(threshold.accepts(0.500001, 0.5, 0.5));
    EXPECT_TRUE(threshold.accepts(7, 8, 0.5));
    EXPECT_FALSE(threshold.accepts(8, 8, 0.5));
}

TEST(MshhScores, FollowThePapersExample) {
    const std::vector<Operator> all = all_operators(2);
    EXPECT_THAT(all, ElementsAre(Operator{0, {}}, Operator{1, {}}, Operator{0, 0}, Operator{0, 1},
                                 Operator{1, 0}, Operator{1, 1}));
    Scores scores(2);
    scores.set_by_dominance(std::vector<SurveyStep>{
        {9, {all[0], all[1]}}, {8, {all[0]}}, {8.5, {all[4]}}, {7, {all[2]}}, {7, {all[5]}}});
    EXPECT_THAT(scores.points(), testing::UnorderedElementsAre(all[0], all[0], all[1], all[2]));

    scores.set_by_dominance(std::vector<SurveyStep>(3));
    EXPECT_THAT(scores.points(), ElementsAre(all[0], all[1]));
}

TEST(Mshh, ABurstRepeatsOneChoiceForItsShareOfTheWork) {
    ScriptedSearch search({.kinds = {JM_MUTATION, JM_CROSSOVER, JM_MUTATION},
                           .apply = [](auto, double cost) { return cost - 1; },
                           .work = [](auto heuristic) { return heuristic == 0 ? 1.0 : 4.0; }},
                          steps);
    run(search, [](Options& options) { options.burst = 1.2; });
    EXPECT_EQ(search.share_of(1), 0);
    EXPECT_NEAR(search.share_of(0), 0.8, 0.05);
    int bursts = 0;
    for (std::uint32_t previous = 0; const auto& call : search.calls()) {
        const bool repeats = (call.flags & JM_CALL_REPEAT) != 0;
        bursts += repeats ? 0 : 1;
        ASSERT_TRUE(!repeats || call.heuristic == previous);
        previous = call.heuristic;
    }
    EXPECT_NEAR(bursts, 600 / 1.2, 60);
    EXPECT_THAT(search.calls(), Each(Field(&jm_call::stage, stage_one))) << "it never stalls";
}

TEST(Mshh, KeepsAParameterOnlyAfterAnImprovement) {
    jm::Random random(1);
    const support::Script script{{JM_MUTATION},
                                 [&](auto, double cost) { return cost + random.between(-1, 1); }};
    ScriptedSearch search(script, steps);
    run(search, [](Options& options) { options.survey_probability = 0; });
    const auto& calls = search.calls();
    EXPECT_EQ(calls[0].intensity, 0);
    for (std::size_t at = 1; at < calls.size(); ++at) {
        ASSERT_EQ(calls[at].intensity == calls[at - 1].intensity,
                  calls[at - 1].output < calls[at - 1].input);
        ASSERT_EQ(calls[at].depth, calls[at].intensity);
    }

    ScriptedSearch fixed(script, steps);
    run(fixed, [](Options& options) { options.fixed_strength = {0.4, 0.8}; });
    EXPECT_THAT(fixed.calls(),
                Each(testing::AllOf(Field(&jm_call::intensity, 0.4), Field(&jm_call::depth, 0.8))));
}

TEST(Mshh, AStallReturnsToTheStageBestAndALongerOneEndsTheStage) {
    ScriptedSearch search({{JM_MUTATION}, one_worse}, steps);
    run(search, [](Options& options) { options.survey_probability = 0; });
    const auto returns = search.events("return_to_stage_best");
    EXPECT_EQ(returns[0].after_step, 90U);
    EXPECT_EQ(returns[1].after_step, 180U);
    EXPECT_EQ(search.events("stage_one")[0].after_step, 200U);
    EXPECT_EQ(returns[2].after_step, 290U);
    EXPECT_THAT(returns, Each(Field(&ScriptedSearch::Event::value, 1000)));
    EXPECT_EQ(std::ranges::max(search.calls(), {}, &ScriptedSearch::Call::input).input, 1002);
    EXPECT_TRUE(search.events("survey").empty());
}

TEST(Mshh, ASurveyTriesEveryOperatorFromOneInputAndMovesOnEvenUphill) {
    ScriptedSearch search({Kinds(2, JM_MUTATION), one_worse}, steps);
    run(search, always_survey);
    const auto starts = search.events("survey");
    for (int burst = 0; burst < 5 * 6; ++burst) {
        const int step = burst / 6;
        EXPECT_EQ(starts[burst].value, 1000 + step);
    }
    std::vector<std::uint32_t> heuristics;
    for (const auto& call : std::span(search.calls()).subspan(starts[0].after_step, 10)) {
        heuristics.push_back(call.heuristic);
        EXPECT_EQ(call.flags, JM_CALL_SURVEY);
        EXPECT_EQ(call.stage, stage_two);
    }
    EXPECT_THAT(heuristics, ElementsAre(0, 1, 0, 0, 0, 1, 1, 0, 1, 1));
    EXPECT_EQ(search.events("stage_one")[0].value, 1004) << "the last step's input";
    EXPECT_EQ(search.events("score_points")[0].value, 2) << "the singles won the first step";
}

TEST(Mshh, ASurveyFindsAPairAndStageOneThenUsesIt) {
    // Only heuristic 0 can use what heuristic 1 leaves, which by itself is far worse.
    const auto apply = [](std::uint32_t heuristic, double cost) {
        const bool prepared = cost != std::floor(cost);
        return prepared && heuristic == 0 ? cost - 101.5 : cost + (heuristic == 1 ? 100.5 : 0);
    };
    ScriptedSearch search({Kinds(2, JM_MUTATION), apply}, steps);
    run(search, always_survey);
    ASSERT_EQ(search.events("stage_one").size(), 1U);
    EXPECT_EQ(search.events("stage_one")[0].value, 995);
    EXPECT_EQ(search.calls().back().output, 995 - (steps - 250) / 2);
}

TEST(Mshh, FruitlessSurveysWidenTheMarginUntilTheCurrentSolutionTakesOver) {
    ScriptedSearch search({{JM_MUTATION}, [](auto, double cost) { return cost + 11; }}, steps);
    run(search, [](Options& options) {
        always_survey(options);
        options.survey_steps = 1;
    });
    const auto stages = search.events("stage_one");
    const auto first_accepted =
        std::ranges::find(search.calls(), true, &ScriptedSearch::Call::accepted);
    EXPECT_EQ(first_accepted - search.calls().begin(), search.events("survey")[4].after_step)
        << "only the third survey's margin of 3 + 9 admits 11";
    const auto replaced = search.events("stage_best_replaced");
    EXPECT_EQ(replaced[0].after_step, stages[2].after_step + 200);
    EXPECT_EQ(replaced[0].value, 1011);
    EXPECT_EQ(stages[3].value, 1011);
}

TEST(Mshh, ASurveyWithoutAMarginDrawsAnOffset) {
    int uphill = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        // The first call improves, so the first survey has offset 0, at a cost below ten.
        ScriptedSearch search(
            {{JM_MUTATION}, [](auto, double cost) { return cost == 1000 ? 5 : cost + 1; }}, 600,
            seed);
        run(search, always_survey);
        uphill += *search.calls()[search.events("survey")[0].after_step].accepted ? 1 : 0;
    }
    EXPECT_NEAR(uphill, 30, 7);
}

TEST(Mshh, RecordsAConsistentTrajectoryWhateverTheCostsAndHeuristics) {
    for (const std::size_t heuristics : {1, 3, 40}) {
        for (const double scale : {0.0, -1e-9, 1.0, -1e15}) {
            for (const std::uint64_t budget : {1, 2, steps}) {
                jm::Random random(1);
                ScriptedSearch search(
                    {Kinds(heuristics, JM_REDUCTION),
                     [&](auto, double) { return scale * random.between(-1, 9); }, [] { return 0; }},
                    budget);
                run(search);
            }
        }
    }
}

}  // namespace
}  // namespace mshh
