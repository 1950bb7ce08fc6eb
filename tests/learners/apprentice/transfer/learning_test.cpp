// The parts of the transfer design's training, each on a task whose answer is known.
#include <gmock/gmock.h>

#include <cmath>

#include "apprentice/transfer/training/imitation.hpp"
#include "apprentice/transfer/training/spsa.hpp"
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
    return ForwardPass(weights, search_state).log_temperature();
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
    EXPECT_NEAR(examples.size(), 997, 1);
    EXPECT_NEAR(std::ranges::count_if(
                    examples,
                    [](const Example& example) {
                        return example.arm_features[0][action_feature::opens_with_local_search];
                    }),
                0.75 * 997, 10);
}

TEST(TransferSpsa, FindsTheWeightsThatWinNoisyDuels) {
    jm::Random noise(5);
    const auto merit = [](const Readout& readout) {
        return -std::abs(readout.action_features[action_feature::gain] - 0.4) -
               std::abs(readout.global_features[global_feature::one] + 0.6);
    };
    Spsa spsa({}, 4000, 1);
    const Readout tuned = spsa.round(4000, [&](const Readout& first, const Readout& second) {
        return merit(first) - merit(second) + noise.uniform(-1, 1) > 0 ? 1 : -1;
    });
    EXPECT_NEAR(tuned.action_features[action_feature::gain], 0.4, 0.05);
    EXPECT_NEAR(tuned.global_features[global_feature::one], -0.6, 0.05);
}

}  // namespace
}  // namespace apprentice::transfer
