// The parts of the transfer design's training, each on a task whose answer is known.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "apprentice/transfer/training/evolution_strategy.hpp"
#include "apprentice/transfer/training/imitation.hpp"
#include "apprentice/transfer/training/matches.hpp"
#include "apprentice/transfer/training/search_space.hpp"
#include "random_weights.hpp"

namespace apprentice::transfer {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

// A teacher who takes the arm with the most gain, and whose temperature is e^progress.
std::vector<Example> greedy_lessons(std::size_t count, std::uint64_t seed) {
    jm::Random random(seed);
    const auto scatter = [&](auto& values) {
        std::ranges::generate(values, [&] { return static_cast<float>(random.uniform(-1, 1)); });
    };
    std::vector<Example> examples(count);
    for (Example& example : examples) {
        scatter(example.search_state.frames);
        std::ranges::generate(example.priors,
                              [&] { return static_cast<float>(random.uniform(0, 0.1)); });
        scatter(example.search_state.global_features);
        const std::span arm_features(example.arm_features.data(), 2 + random.below(5));
        std::ranges::for_each(arm_features, scatter);
        std::ranges::sort(arm_features, std::greater{},
                          [](const auto& arm) { return arm[action_feature::gain]; });
        example.arm_count = static_cast<float>(arm_features.size());
        const double temperature =
            std::exp(example.search_state.global_features[global_feature::progress]);
        for (float& rise : std::span(example.rises).first(6)) {
            rise = static_cast<float>(random.uniform(0.1, 2));
            rise *= random.chance(std::exp(-rise / temperature)) ? 1 : -1;
        }
    }
    return examples;
}

double log_temperature_of(const Network& network, const SearchState& search_state) {
    Weights weights{network, {}};
    weights.readout.mixing_weights[mixing_weight::log_temperature] = 1;
    return ForwardPass(weights, search_state)[control::temperature];
}

TEST(TransferImitation, LibTorchAndTheSearchComputeTheSameNetwork) {
    const Network network = random_weights(3).network;
    const std::vector<Example> examples = greedy_lessons(50, 1);
    NegativeLogLikelihood expected;
    for (const Example& example : examples) {
        expected.picks -= std::log(predict(network, example)[0]) / 50;
        const double temperature = std::exp(log_temperature_of(network, example.search_state));
        for (const float rise : std::span(example.rises).first(6)) {
            const double accepts = 0.001 + 0.998 * std::exp(-std::abs(rise) / temperature);
            expected.verdicts -= std::log(rise > 0 ? accepts : 1 - accepts) / 300;
        }
    }
    const TorchNetwork torch(network);
    EXPECT_NEAR(torch.nll(examples).picks, expected.picks, 1e-5);
    EXPECT_NEAR(torch.nll(examples).verdicts, expected.verdicts, 1e-5);
    EXPECT_TRUE(torch.network() == network);
}

TEST(TransferImitation, RecoversATeachersPicksAndTemperature) {
    const Imitation learned = imitate({greedy_lessons(8000, 1), greedy_lessons(1000, 2)}, {}, 20, 1,
                                      [](double /*surprise*/) { return true; });
    double chance_of_the_best = 0;
    double log_temperature_error = 0;
    for (const Example& example : greedy_lessons(200, 3)) {
        chance_of_the_best += predict(learned.network, example)[0] / 200;
        log_temperature_error +=
            std::abs(log_temperature_of(learned.network, example.search_state) -
                     example.search_state.global_features[global_feature::progress]) /
            200;
    }
    EXPECT_GT(chance_of_the_best, 0.85);
    EXPECT_LT(log_temperature_error, 0.15);
}

TEST(TransferImitation, GivesEachRunHalfTheShareOfTheNextBetter) {
    std::array<jm_run_info, 4> runs{};
    runs[0].objective = 7;
    runs[1].objective = 5;
    runs[2].objective = 7;
    runs[3].violation = 1;
    EXPECT_THAT(rank_weights({runs.data(), &runs[1], &runs[2], &runs[3]}),
                ElementsAre(DoubleEq(4.0 / 17), DoubleEq(8.0 / 17), DoubleEq(4.0 / 17),
                            DoubleEq(1.0 / 17)));
}

TEST(TransferImitation, JoinsCallsWithOneVerdictAcrossBatches) {
    const std::array<std::uint64_t, 5> window{0, 0, 0, 0, 1};
    const std::array<std::uint64_t, 5> chain{1, 1, 1, 2, 2};
    const std::array<std::uint32_t, 5> heuristic{0, 3, 2, 0, 1};
    const std::array<std::uint8_t, 5> verdict{JM_ACCEPTED, JM_ACCEPTED, JM_ACCEPTED, JM_REJECTED,
                                              JM_UNJUDGED};
    const std::array<std::uint8_t, 5> survey{};
    const std::array<double, 5> before{10, 14, 12, 11, 8};
    const std::array<double, 5> after{14, 12, 11, NAN, 7};
    const std::array<double, 5> duration{1, 5, 2, 1, 1};
    const std::array<double, 5> zeros{};
    ChainReader reader;
    for (const std::size_t first : {0, 2}) {
        jm_steps steps{};
        steps.count = first == 0 ? 2 : 3;
        steps.window = &window[first];
        steps.chain = &chain[first];
        steps.heuristic = &heuristic[first];
        steps.verdict = &verdict[first];
        steps.survey = &survey[first];
        steps.cost_before = &before[first];
        steps.cost_after = &after[first];
        steps.duration = &duration[first];
        steps.intensity = steps.depth = steps.distance = steps.progress = &zeros[first];
        reader.add(steps);
    }
    using RunLog = std::tuple<int, int, double, double, double, bool, bool>;
    std::vector<RunLog> run_logs;
    for (const Chain& read : reader.chains()) {
        run_logs.emplace_back(read.opener.heuristic, read.follower ? read.follower->heuristic : -1,
                              read.before, read.after, read.duration, read.accepted,
                              read.opens_window);
    }
    EXPECT_THAT(run_logs, ElementsAre(RunLog{0, 3, 10, 11, 8, true, true},
                                      RunLog{0, -1, 11, jm::infinity, 1, false, false},
                                      RunLog{1, -1, 8, 7, 1, true, true}));
}

// The teacher calls a mutation and a local search in turn, and the latter takes thrice as long.
TEST(TransferImitation, TakesExamplesInProportionToTime) {
    constexpr std::array<jm_heuristic, 2> heuristics{{{JM_MUTATION, 0}, {JM_LOCAL_SEARCH, 0}}};
    const jm_brief brief{sizeof(jm_brief), 1, heuristics.size(), heuristics.data(), {}, {}};
    std::vector<Chain> chains(4000);
    for (std::size_t index = 0; index < chains.size(); ++index) {
        chains[index].opener.heuristic = index % 2;
        chains[index].duration = index % 2 == 0 ? 1 : 3;
        chains[index].progress = static_cast<double>(index) / 4000;
    }
    jm::Random random(1);
    std::vector<Example> examples;
    replay(chains, jm::Brief(brief), {}, 997, random, examples);
    EXPECT_NEAR(std::ranges::count(examples, 1, &Example::picks_a_move), 997, 1);
    EXPECT_NEAR(std::ranges::count_if(
                    examples,
                    [](const Example& example) {
                        return example.arm_features[0][action_feature::opens_with_local_search];
                    }),
                0.75 * 997, 10);
}

// Of 4 units of time, the teacher spends 3 on a mutation with a local search, and 1 on that alone.
TEST(TransferImitation, TakesPriorsFromSharesOfTime) {
    constexpr std::array<jm_heuristic, 3> heuristics{
        {{JM_MUTATION, JM_USES_INTENSITY}, {JM_LOCAL_SEARCH, 0}, {JM_MUTATION, 0}}};
    const jm_brief brief{sizeof(jm_brief), 1, heuristics.size(), heuristics.data(), {}, {}};
    const std::vector<Chain> chains{
        {.opener = {0, 0.58}, .follower = HeuristicCall{1}, .duration = 3},
        {.opener = {1}, .follower = {}, .duration = 1}};
    jm::Random random(1);
    std::vector<Example> examples;
    TimeShares shares;
    replay(chains, jm::Brief(brief), {}, 1, random, examples, &shares);
    const std::vector<float> priors = shares.priors(3);
    const PriorLayout layout(3);
    EXPECT_NEAR(priors[layout.move(0, true)] - priors[layout.move(1, false)], std::log2(3), 0.02);
    EXPECT_LT(priors[layout.move(2, false)], priors[layout.move(1, false)] - 6);
    EXPECT_GT(priors[layout.pair(0, 1)], priors[layout.pair(0, 2)] + 6);
    EXPECT_NEAR(priors[layout.level(0, false, false) + 6], std::log2(levels.size()), 0.02);
    EXPECT_EQ(priors[layout.pair(2, 1)], 0);
}

TEST(TransferEvolution, FindsTheOptimumThroughNoise) {
    jm::Random noise(5);
    EvolutionStrategy strategy(3, 2, 1);
    for (int generation = 0; generation < 1000; ++generation) {
        std::vector<Result> results;
        results.reserve(8);
        for (const EvolutionStrategy::Point& point : strategy.ask(4)) {
            results.push_back(
                {0, std::pow(point[0] - 3, 2) + std::pow(point[1] + 2, 2) + noise.uniform(-5, 5)});
        }
        strategy.ascend(strategy.gradient(leads_of(results)), 0.03);
    }
    EXPECT_THAT(strategy.average(),
                ElementsAre(testing::FloatNear(3, 0.15), testing::FloatNear(-2, 0.15), 0));
}

// The best temperature is 1 + 0.8 times the effort, which differs from task to task.
TEST(TransferEvolution, LearnsAWeightThatItNeverPerturbs) {
    jm::Random random(5);
    SearchSpace space({}, std::nullopt, {});
    EvolutionStrategy strategy(space.dimension(), space.perturbed(), 1);
    for (int generation = 0; generation < 1500; ++generation) {
        Result result{.violation = 0};
        const float effort = result.moments.by_order[0][global_feature::effort] =
            static_cast<float>(random.uniform(-0.5, 1.5));
        std::vector<Result> results;
        results.reserve(8);
        for (const EvolutionStrategy::Point& point : strategy.ask(4)) {
            const Readout readout = space.at(point).readout;
            const double temperature =
                readout.at(control::temperature) +
                readout.at(control::temperature, global_feature::effort) * effort;
            result.objective = std::abs(temperature - 1 - 0.8 * effort) + random.uniform(0, 1);
            results.push_back(result);
        }
        EvolutionStrategy::Point gradient = strategy.gradient(leads_of(results));
        space.complete(gradient, results, false);
        strategy.ascend(gradient, 0.03);
    }
    const Readout readout = space.at(strategy.average()).readout;
    EXPECT_NEAR(readout.at(control::temperature), 1, 0.1);
    EXPECT_NEAR(readout.at(control::temperature, global_feature::effort), 0.8, 0.1);
}

// A fair coin gives at least 15 of 20 with the probability 0.0207, and 14 with 0.0577.
TEST(TransferMatch, IsWonOnlyBeyondChance) {
    EXPECT_TRUE((Match{"", 15, 9, 5}.won()));
    EXPECT_FALSE((Match{"", 14, 0, 6}.won()));
    EXPECT_TRUE((Match{"", 6, 0, 0}.won()));
    EXPECT_FALSE((Match{"", 5, 0, 0}.won()));
    EXPECT_FALSE((Match{"", 0, 3, 0}.won()));
}

TEST(TransferVariation, DropsDoublesSlowsAndSpoilsButLeavesAMove) {
    constexpr std::array<jm_heuristic, 3> heuristics{
        {{JM_LOCAL_SEARCH, 0}, {JM_MUTATION, 0}, {JM_CROSSOVER, 0}}};
    const jm_brief brief{sizeof(jm_brief), 1, heuristics.size(), heuristics.data(), {}, {}};
    std::set<std::size_t> sizes;
    int slowed = 0;
    int useless = 0;
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        const std::vector<ShownHeuristic> shown = draw_variation(brief, seed).heuristics;
        sizes.insert(shown.size());
        slowed += shown[0].idle_calls > 0 ? 1 : 0;
        useless += shown.back().useless ? 1 : 0;
        EXPECT_TRUE(std::ranges::any_of(
            shown, [](const ShownHeuristic& one) { return one.number == 1 && !one.useless; }));
    }
    EXPECT_THAT(sizes, testing::IsSupersetOf({2, 3, 4}));
    EXPECT_GT(slowed, 0);
    EXPECT_GT(useless, 0);
    EXPECT_EQ(draw_variation(brief, 0).heuristics.size(), 3);
}

}  // namespace
}  // namespace apprentice::transfer
