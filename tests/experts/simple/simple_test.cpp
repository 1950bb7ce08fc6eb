#include <gtest/gtest.h>

#include <set>

#include "scripted_search.hpp"
#include "strategy/single_point_search.hpp"

namespace simple {
namespace {

using strategy::AcceptanceRule;
using strategy::SelectionRule;
using support::ScriptedSearch;

void run(ScriptedSearch& search, SelectionRule selection, AcceptanceRule acceptance) {
    const strategy::SinglePointOptions options{
        {search.brief(), true}, {0.3, 0.7}, selection, acceptance, {}};
    search.run([&](jm::Search& view) { run_search(view, options); });
}

TEST(Simple, EveryPairOfRulesRecordsAConsistentTrajectory) {
    for (int selection = 0; selection <= static_cast<int>(SelectionRule::choice_function);
         ++selection) {
        for (int acceptance = 0; acceptance <= static_cast<int>(AcceptanceRule::record_to_record);
             ++acceptance) {
            // Greedy's calls are rivals, not a chain, so it gets one heuristic.
            const bool greedy = SelectionRule{selection} == SelectionRule::greedy;
            jm::Random random(1);
            ScriptedSearch search(
                {std::vector<std::uint32_t>(greedy ? 1 : 3, JM_MUTATION),
                 [&](auto, double cost) { return cost + random.between(-3, 3); }, [] { return 0; }},
                500);
            run(search, SelectionRule{selection}, AcceptanceRule{acceptance});
            EXPECT_EQ(search.inconsistency(), "") << selection << " " << acceptance;
            EXPECT_EQ(search.calls().back().intensity, 0.3);
            EXPECT_EQ(search.calls().back().depth, 0.7);
        }
    }
}

TEST(Simple, GreedyOffersTheBestOfAllResults) {
    ScriptedSearch search(
        {{JM_MUTATION, JM_MUTATION, JM_MUTATION},
         [](auto heuristic, double cost) { return cost - (heuristic == 1 ? 5 : 1); }},
        30);
    run(search, SelectionRule::greedy, AcceptanceRule::all_moves);
    for (int step = 0; const auto& call : search.calls()) {
        EXPECT_EQ(call.input, 1000 - 5 * (step / 3));
        EXPECT_EQ(call.accepted.has_value(), ++step % 3 == 0);
        EXPECT_EQ(call.flags, JM_CALL_SURVEY);
    }
}

TEST(Simple, MatesAreRecentBests) {
    ScriptedSearch search({{JM_CROSSOVER}, [](auto, double cost) { return cost - 1; }}, 1000);
    run(search, SelectionRule::random, AcceptanceRule::all_moves);
    std::set<double> ages;
    for (const auto& call : search.calls()) {
        ages.insert(call.mate_cost - call.input);
    }
    EXPECT_EQ(*ages.begin(), 0);
    EXPECT_GT(ages.size(), 10U);
    EXPECT_LT(*ages.rbegin(), 60);
}

TEST(Simple, ProhibitiveCostsDoNotLoosenAcceptanceOnceFeasible) {
    for (const AcceptanceRule rule :
         {AcceptanceRule::late_acceptance, AcceptanceRule::annealing, AcceptanceRule::great_deluge,
          AcceptanceRule::record_to_record}) {
        ScriptedSearch search(
            {.kinds = {JM_MUTATION},
             .apply = [](auto, double cost) { return cost > 1e6 ? cost - 1e7 : cost + 100; },
             .construct = [] { return 1e9; },
             .dearest_feasible = 1e6},
            1000);
        run(search, SelectionRule::random, rule);
        EXPECT_EQ(std::ranges::count(search.calls(), true, &ScriptedSearch::Call::accepted), 100);
    }
}

}  // namespace
}  // namespace simple
