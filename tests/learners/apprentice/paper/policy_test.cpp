#include "apprentice/paper/policy.hpp"

#include <gmock/gmock.h>

#include "toy.hpp"

namespace apprentice::paper {
namespace {

using testing::ElementsAre;

// A network whose one hidden node is on exactly when the latest move was a loss. It then gives the
// second list of logits, and otherwise the first.
neural::Perceptron switch_on_loss(const std::vector<float>& usual, std::vector<float> after_loss) {
    neural::Layer hidden{std::vector<float>(2 * remembered_moves), {-20}};
    hidden.weights[remembered_moves - 1] = -1000;
    for (std::size_t i = 0; i < usual.size(); ++i) {
        after_loss[i] -= usual[i];
    }
    return {hidden, {after_loss, usual}};
}

// Its usual outputs are 0.5, 0.25 and 0.75.
Model example() {
    neural::ModelCard card;
    card.learner = learner_name;
    card.design = design::paper;
    card.signature = jm::view(toy::brief.signature);
    card.required_features = {JM_FEATURE_POSITION_DISTANCE};
    card.input_ranges.assign(2 * remembered_moves, {"", -10, 10});
    return {card,
            {toy::mutate, toy::descend, toy::rebuild},
            switch_on_loss({0, -std::log(3.0F), std::log(3.0F)}, {0, 5, 0}),
            {{switch_on_loss({0, 1}, {1, 0})}, {std::nullopt, equal}, {std::nullopt, worsening}}};
}

TEST(History, SlidesGainsAndDistancesApart) {
    History history;
    for (int move = 1; move <= 9; ++move) {
        history.push(-move, 10 * move);
    }
    EXPECT_THAT(history.inputs(),
                ElementsAre(-2, -3, -4, -5, -6, -7, -8, -9, 20, 30, 40, 50, 60, 70, 80, 90));
}

TEST(History, TakesRoundingNoiseForATie) {
    EXPECT_EQ(gain_of(0.1 + 0.2, 0.3), 0);
    EXPECT_EQ(gain_of(10, 6), 4);  // The paper's example.
    EXPECT_LT(gain_of(10'000, 10'000.000001), 0);
}

TEST(Scaling, MapsTheRangeToPlusMinusOneWithoutClipping) {
    const Scaling scaling({{"", 2, 6}, {"", 2, 6}, {"", 2, 6}, {"", 3, 3}});
    EXPECT_EQ(scaling({2, 6, 10, 7, 9}), (Inputs{-1, 1, 3, 0, 0}));
}

TEST(Policy, TakesTheHighestOutputForTheCurrentHistory) {
    const Model model = example();
    Policy policy(model, 1);
    EXPECT_EQ(policy.select(), 2);
    policy.accepted(-1, 3);
    EXPECT_EQ(policy.select(), 1);
    policy.stayed();
    EXPECT_EQ(policy.select(), 1);
    policy.accepted(1, 3);
    EXPECT_EQ(policy.select(), 2);
}

TEST(Policy, AsksEachHeuristicsRuleAboutLossesOnly) {
    const Model model = example();
    Policy policy(model, 1);
    EXPECT_TRUE(policy.accepts(1, 5));
    EXPECT_TRUE(policy.accepts(1, 0));
    EXPECT_FALSE(policy.accepts(1, -1e-6));
    EXPECT_TRUE(policy.accepts(2, -1e9));

    EXPECT_TRUE(policy.accepts(0, -1));
    policy.accepted(-1, 3);
    EXPECT_FALSE(policy.accepts(0, -1));
    EXPECT_TRUE(policy.accepts(0, 0));
}

TEST(Policy, GuardDrawsByOutputAfterEightIdleCallsUntilTheCostChanges) {
    const Model model = example();
    Policy policy(model, 1);
    for (int pair = 0; pair < 4; ++pair) {
        EXPECT_EQ(policy.select(), 2);
        policy.stayed();
        EXPECT_EQ(policy.select(), 2);
        policy.accepted(0, 2);
    }
    EXPECT_EQ(policy.guard_activations(), 0);

    std::vector<double> draws(3);
    for (int call = 0; call < 6000; ++call) {
        ++draws[policy.select()];
        policy.stayed();
    }
    EXPECT_THAT(draws, testing::Pointwise(testing::DoubleNear(150), {2000, 1000, 3000}));

    policy.accepted(1, 2);
    EXPECT_EQ(policy.select(), 2);
    EXPECT_EQ(policy.guard_activations(), 1);
    EXPECT_EQ(policy.guarded_choices(), 6000);
}

TEST(ApprenticeModel, SurvivesARoundTrip) {
    const Model saved = example();
    const Model loaded = load_model({"m", save_model(saved)}, jm::Brief(toy::brief));
    EXPECT_EQ(loaded.card, saved.card);
    EXPECT_EQ(loaded.choices, saved.choices);
    EXPECT_EQ(loaded.selection.hidden(), saved.selection.hidden());
    EXPECT_EQ(loaded.selection.output(), saved.selection.output());
    EXPECT_EQ(loaded.acceptance[0].network->output(), saved.acceptance[0].network->output());
    EXPECT_EQ(loaded.acceptance[1].constant, equal);
    EXPECT_EQ(loaded.acceptance[2].constant, worsening);
}

TEST(ApprenticeModel, RefusesWhatItCannotRun) {
    using File = neural::ModelFile;
    const std::pair<void (*)(File&), const char*> cases[] = {
        {[](File& f) { f.card.design = "transfer"; }, "the design 'transfer'"},
        {[](File& f) { f.card.signature = "toy/2"; }, "other heuristics"},
        {[](File& f) { f.card.required_features.emplace_back("parts"); }, "feature 'parts'"},
        {[](File& f) { f.card.required_features.clear(); }, "input ranges"},
        {[](File& f) { f.card.input_ranges.emplace_back(); }, "input ranges"},
        {[](File& f) { f.tensors.erase("acceptance.2.constant"); },
         "'acceptance.2.hidden.weight' is"},
        {[](File& f) { f.tensors["acceptance.2.constant"] = {{0}, {}}; }, "wrong shape"},
        {[](File& f) { f.tensors["selection.hidden.bias"] = {{0}, {}}; }, "wrong shape"},
        {[](File& f) { f.tensors["selection.output.weight"].shape = {1, 3}; }, "wrong shape"},
    };
    for (const auto& [edit, cause] : cases) {
        File file = neural::read_model({"m", save_model(example())}, learner_name);
        edit(file);
        const auto loading = [&] { load_model({"m", write_model(file)}, jm::Brief(toy::brief)); };
        EXPECT_THAT(loading, testing::ThrowsMessage<jm::BadInput>(testing::HasSubstr(cause)));
    }
}

}  // namespace
}  // namespace apprentice::paper
