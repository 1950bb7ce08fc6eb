#include "apprentice/paper/training/samples.hpp"

#include <gmock/gmock.h>

#include "recorded_training.hpp"

namespace apprentice::paper {
namespace {

using testing::FieldsAre;

// Reads the runs in batches of three, and gives the samples in the order of their latest distance.
std::vector<Sample> samples_of(const std::vector<toy::Steps>& runs, bool with_distance = true,
                               std::size_t capacity = 100) {
    Sampler sampler({toy::mutate, toy::descend, toy::rebuild}, with_distance, capacity, 1);
    for (const toy::Steps& run : runs) {
        sampler.begin_run();
        for (std::size_t first = 0; first < run.window.size(); first += 3) {
            sampler.add(run.batch(first, 3));
        }
    }
    std::vector<Sample> samples = sampler.take();
    std::ranges::sort(samples, {}, [](const Sample& sample) { return sample.inputs.back(); });
    return samples;
}

// Moves whose gains and distances count up from `first` to `last`.
void count_up(toy::Steps& steps, int first, int last) {
    for (int move = first; move <= last; ++move) {
        steps.add(toy::descend, move, move);
    }
}

TEST(Samples, ComeFromAcceptedChangesAndSeeOnlyEarlierOnes) {
    toy::Steps steps;
    steps.add(toy::mutate, -4, 1);
    steps.add(toy::mutate, -9, 9, JM_REJECTED);
    steps.add(toy::cross, 9, 9);
    steps.add(toy::rebuild, NAN, 0);
    steps.add(toy::descend, 6, 2);
    steps.add(toy::descend, 0, 0);
    steps.add(toy::descend, 9, 9, JM_UNJUDGED);
    steps.add(toy::rebuild, 0, 3);
    EXPECT_THAT(
        samples_of({steps}),
        testing::ElementsAre(
            FieldsAre(Inputs{}, 0, Effect::worsened),
            FieldsAre(Inputs{0, 0, 0, 0, 0, 0, 0, -4, 0, 0, 0, 0, 0, 0, 0, 1}, 1, Effect::improved),
            FieldsAre(Inputs{0, 0, 0, 0, 0, 0, -4, 6, 0, 0, 0, 0, 0, 0, 1, 2}, 2, Effect::tied)));
}

TEST(Samples, NeverSpanWindows) {
    toy::Steps steps;
    count_up(steps, 1, 2);
    steps.current_window = 1;
    count_up(steps, 11, 19);
    steps.current_window = 2;
    count_up(steps, 21, 28);

    const std::vector<Sample> samples = samples_of({steps});
    ASSERT_EQ(samples.size(), 3);
    EXPECT_EQ(samples[2].inputs,
              (Inputs{11, 12, 13, 14, 15, 16, 17, 18, 11, 12, 13, 14, 15, 16, 17, 18}));
}

TEST(Samples, StartEachRunFromZeros) {
    toy::Steps steps;
    count_up(steps, 1, 1);
    EXPECT_THAT(samples_of({steps, steps}),
                testing::AllOf(testing::SizeIs(2),
                               testing::Each(testing::Field(&Sample::inputs, Inputs{}))));
}

TEST(Samples, NeedDistancesOnlyWhereTheyAreUsed) {
    toy::Steps steps;
    steps.add(toy::descend, 1, NAN);
    count_up(steps, 1, 9);
    EXPECT_EQ(samples_of({steps}).size(), 1);

    const std::vector<Sample> without = samples_of({steps}, false);
    ASSERT_EQ(without.size(), 10);
    EXPECT_EQ(without.back().inputs.back(), 0);
}

TEST(Samples, AreThinnedUniformly) {
    toy::Steps steps;
    count_up(steps, 1, 40'000);
    std::vector<double> quarters(4);
    const std::vector<Sample> samples = samples_of({steps}, true, 2000);
    for (const Sample& sample : samples) {
        ++quarters.at(static_cast<std::size_t>(sample.inputs.back() / 10'000));
    }
    EXPECT_EQ(samples.size(), 2000);
    EXPECT_THAT(quarters, testing::Each(testing::DoubleNear(500, 70)));
}

}  // namespace
}  // namespace apprentice::paper
