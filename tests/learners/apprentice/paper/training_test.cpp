#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "apprentice/paper/policy.hpp"
#include "apprentice/paper/training/cross_validation.hpp"
#include "apprentice/paper/training/torch_perceptron.hpp"
#include "recorded_training.hpp"

namespace apprentice::paper {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Json = nlohmann::json;

// Descends after a loss. Otherwise it rebuilds if the move before last went far, or else mutates.
// It takes any rebuilding, and a worse mutation only straight after a gain.
class ScriptedTeacher {
public:
    struct Step {
        toy::Heuristic heuristic;
        double gain;
        double distance;
        bool accepted;
    };

    ScriptedTeacher(std::uint64_t seed, double huge_share)
        : random_(seed), huge_share_(huge_share) {}

    Step step() {
        const toy::Heuristic perturbation = earlier_distance_ > 5 ? toy::rebuild : toy::mutate;
        const toy::Heuristic heuristic = last_gain_ < 0 ? toy::descend : perturbation;
        const double size = random_.chance(huge_share_) ? 1000 : random_.uniform(1, 3);
        const double change = random_.chance(heuristic == toy::descend ? 0.4 : 0.2) ? 0 : size;
        const double gain = heuristic == toy::descend ? change : -change;
        const double distance =
            random_.chance(0.5) ? random_.between(0, 3) : random_.between(8, 12);

        const bool accepted = gain >= 0 || heuristic == toy::rebuild || last_gain_ > 0;
        if (accepted) {
            last_gain_ = gain;
            earlier_distance_ = std::exchange(last_distance_, distance);
        }
        return {heuristic, gain, distance, accepted};
    }

private:
    jm::Random random_;
    double huge_share_;
    double last_gain_ = 0;
    double last_distance_ = 0;
    double earlier_distance_ = 0;
};

toy::Steps lesson(std::size_t length, double huge_share = 0) {
    ScriptedTeacher teacher(1, huge_share);
    toy::Steps steps;
    while (steps.window.size() < length) {
        const auto step = teacher.step();
        steps.add(step.heuristic, step.gain, step.distance,
                  step.accepted ? JM_ACCEPTED : JM_REJECTED);
    }
    return steps;
}

Dataset random_data(std::size_t rows, std::size_t width, std::size_t classes) {
    jm::Random random(1);
    Dataset data{width, classes, std::vector<float>(rows * width),
                 std::vector<std::uint32_t>(rows)};
    std::ranges::generate(data.inputs, [&] { return static_cast<float>(random.uniform(-1, 1)); });
    std::ranges::generate(data.labels, [&] { return random.below(classes); });
    return data;
}

TEST(Fit, LibTorchAndTheSearchAgreeOnTheForwardPass) {
    const Dataset data = random_data(64, 16, 8);
    FitRequest request;
    request.max_epochs = 1;
    TorchPerceptron torch(fit(data, request).network, data);
    for (int update = 0; update < 300; ++update) {
        torch.learn(0, data.size(), 0.05, 0.9);
    }

    const neural::Perceptron network = torch.network();
    std::vector<float> outputs(data.size() * data.classes);
    for (std::size_t row = 0; row < data.size(); ++row) {
        network.forward(data.row(row), &outputs[row * data.classes]);
    }
    EXPECT_THAT(outputs,
                testing::Pointwise(testing::FloatNear(1e-5), torch.outputs(0, data.size())));
    EXPECT_GT(std::ranges::max(outputs) - std::ranges::min(outputs), 0.9);
}

TEST(Fit, StopsEarlyAndScoresNoBetterThanChanceOnNoise) {
    const Dataset noise = random_data(400, 16, 2);
    FitRequest request;
    request.max_epochs = 100'000;
    EXPECT_LT(fit(noise, request).epochs, 5000);

    CrossValidation validation(noise, 3);
    while (!validation.finished()) {
        validation.advance({});
    }
    EXPECT_EQ(validation.evaluation()->samples, 400);
    EXPECT_NEAR(validation.evaluation()->accuracy, 0.5, 0.08);
}

// As in recorded experts: most histories are blank, and only the others hint at a rare class.
TEST(Fit, FindsARareClassAmongBlankHistories) {
    constexpr std::uint32_t rare = 3;
    jm::Random random(1);
    Dataset data{16, 8, {}, {}};
    while (data.size() < 30'000) {
        Inputs inputs{};
        const bool moved = random.chance(0.03);
        inputs.back() = moved ? random.uniform(0.5, 1) : 0;
        data.add(inputs.data(), random.chance(moved ? 0.5 : 0.002) ? rare : random.below(rare));
    }
    CrossValidation validation(data, 2);
    validation.advance({});
    EXPECT_GT(validation.evaluation()->classes[rare].auc, 0.75);
}

class Training : public testing::Test, protected toy::RecordedTraining {
protected:
    Model trained() {
        train();
        return load_model({"model", model}, jm::Brief(toy::brief));
    }

    Json report(const char* pointer) const {
        return Json::parse(json).at(Json::json_pointer(pointer));
    }

    void expect_refusal(const char* cause) {
        model.clear();
        EXPECT_THAT([&] { train(); }, testing::ThrowsMessage<jm::BadInput>(HasSubstr(cause)));
        EXPECT_EQ(model, "");
    }
};

// The shares of selections, and of verdicts on worse mutations, in which a model is true to the
// teacher on a run that it has not seen.
std::pair<double, double> agreement(const Model& model) {
    constexpr int length = 3000;
    ScriptedTeacher teacher(2, 0);
    Policy policy(model, 1);
    double selections = 0;
    double verdicts = 0;
    double worse_mutations = 0;
    for (int call = 0; call < length; ++call) {
        const auto step = teacher.step();
        selections += model.choices[policy.select()] == step.heuristic;
        if (step.heuristic == toy::mutate && step.gain < 0) {
            verdicts += policy.accepts(0, step.gain) == step.accepted;
            ++worse_mutations;
        }
        // Leaving out rejections keeps the guard from acting.
        if (step.accepted) {
            policy.accepted(step.gain, step.distance);
        }
    }
    return {selections / length, verdicts / worse_mutations};
}

TEST_F(Training, RecoversAScriptedTeachersRule) {
    add_run("scripted", "a", lesson(20'000));
    settings["epochs"] = 50;
    const Model learnt = trained();

    EXPECT_THAT(agreement(learnt), testing::Pair(testing::Gt(0.98), testing::Gt(0.98)));
    EXPECT_EQ(report("/evaluation/acceptance/0/rule"), "network");
    EXPECT_EQ(report("/evaluation/acceptance/1/rule"), "equal");
    EXPECT_FALSE(Policy(learnt, 1).accepts(1, -1));
    EXPECT_TRUE(Policy(learnt, 1).accepts(2, -1));
}

// Huge moves, like a change of fleet, make ordinary ones a thousandth of the inputs' range.
TEST_F(Training, RecoversTheRuleDespiteRareHugeMoves) {
    add_run("scripted", "a", lesson(20'000, 0.01));
    settings["epochs"] = 50;
    EXPECT_THAT(agreement(trained()), testing::Pair(testing::Gt(0.98), testing::Gt(0.98)));
}

TEST_F(Training, ReportsTheCrossValidationAndStoresItInTheModel) {
    add_run("scripted", "a", lesson(7000));
    settings["epochs"] = 40;
    settings["folds"] = 2;
    settings["samples"] = 3000;
    const Model learnt = trained();

    const Json selection = report("/evaluation/selection");
    EXPECT_GT(selection["accuracy"], 0.9);
    EXPECT_LT(selection["majority_accuracy"], 0.45);
    EXPECT_GT(selection["classes"][2]["auc"], 0.95);
    EXPECT_EQ(selection["classes"][2]["name"], "rebuild");
    int counted = 0;
    for (const Json& count : selection["confusion"].flatten()) {
        counted += count.get<int>();
    }
    EXPECT_EQ(counted, 3000);
    EXPECT_EQ(Json::parse(learnt.card.evaluation), report("/evaluation"));
    EXPECT_EQ(Json::parse(learnt.card.recipe), report("/recipe"));
    EXPECT_THAT(text, HasSubstr("cross-validated on 2 of 2 folds"));
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Training, IsRepeatableAndDependsOnTheSeed) {
    add_run("scripted", "a", lesson(2000));
    const Model first = trained();
    EXPECT_EQ(save_model(trained()), save_model(first));
    seed = 2;
    EXPECT_NE(trained().selection.hidden(), first.selection.hidden());
}

TEST_F(Training, LearnsFromTheNamedTeachersOrFromAll) {
    add_run("first", "a", lesson(300));
    add_run("second", "b", lesson(500));
    add_run("third", "a", lesson(700));
    add_run("unrecorded", "c", {});
    EXPECT_THAT(trained().card.teachers, ElementsAre("first", "second", "third"));
    EXPECT_THAT(text, HasSubstr("of first, second and third for toy"));

    teachers = "third, first";
    const Model learnt = trained();
    EXPECT_THAT(learnt.card.teachers, ElementsAre("first", "third"));
    EXPECT_THAT(learnt.card.instances, ElementsAre(neural::TrainingInstance{"a", "a"}));
    EXPECT_EQ(report("/recipe/steps"), 1000);
}

TEST_F(Training, RefusesToDropDistancesThatWereAskedFor) {
    add_run("scripted", "a", lesson(500));
    briefs.back().grants = {};
    expect_refusal("--set distance=false");
    settings["distance"] = 0;
    const Model learnt = trained();
    EXPECT_EQ(learnt.selection.hidden().inputs(), remembered_moves);
    EXPECT_THAT(learnt.card.required_features, testing::IsEmpty());
}

TEST_F(Training, GoesOnFromAnEarlierModel) {
    add_run("first", "a", lesson(10'000));
    settings["epochs"] = 50;
    train();

    from = model;
    runs.clear();
    recorded.clear();
    add_run("second", "b", lesson(300));
    settings["epochs"] = 1;
    const Model learnt = trained();
    EXPECT_THAT(agreement(learnt), testing::Pair(testing::Gt(0.95), testing::Gt(0.95)));
    EXPECT_THAT(learnt.card.teachers, ElementsAre("first", "second"));
    EXPECT_EQ(learnt.card.instances.size(), 2);

    settings["distance"] = 0;
    expect_refusal("trained with distance=true");
}

TEST_F(Training, KeepsWhatItHasWhenInterrupted) {
    add_run("scripted", "a", lesson(1000));
    settings["folds"] = 5;
    stop_at = "cross-validating, fold 3";
    trained();
    EXPECT_THAT(text, HasSubstr("cross-validated on 2 of 5 folds"));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("cut short")));

    stopped = false;
    stop_at = "fitting selection";
    trained();
    EXPECT_THAT(text, HasSubstr("not cross-validated"));
    EXPECT_EQ(report("/recipe/cut_short"), true);

    model.clear();
    EXPECT_THROW(train(), jm::Halt);
    EXPECT_EQ(model, "");
}

TEST_F(Training, RefusesWhatItCannotLearnFrom) {
    expect_refusal("no recorded steps");
    add_run("first", "a", lesson(50));
    expect_refusal("the 50 recorded steps give only");

    teachers = "first,frist";
    expect_refusal("'frist' has no recorded runs; these have some: first");
    teachers = "";

    jm_run_info& other = add_run("second", "b", lesson(500));
    briefs.back().signature = jm::text("toy/2");
    other.heuristic_set = jm::text("modern");
    expect_refusal("first on a (toy, classic) and second on b (toy, modern)");
    briefs.back().objective_count = 2;
    expect_refusal("one objective");

    settings["folds"] = 1;
    expect_refusal("at least 2 folds");
}

}  // namespace
}  // namespace apprentice::paper
