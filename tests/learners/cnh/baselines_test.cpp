#include <csignal>
#include <filesystem>
#include <thread>

#include "cnh/baselines/networks.hpp"
#include "cnh/training/schedule.hpp"
#include "examples.hpp"
#include "fixture.hpp"

namespace cnh {
namespace {

TEST(CnhBaselines, TheTransferGoesThroughTheWholeLatticeByNeighbours) {
    for (const auto& [objectives, divisions] : {std::pair{2U, 20.0}, {3U, 5.0}}) {
        const std::vector<Vector> order = transfer_order(objectives, 21);
        EXPECT_THAT(order, testing::UnorderedElementsAreArray(evolution::lattice(objectives, 21)));
        EXPECT_EQ(order.front(), Vector{1});
        for (std::size_t index = 1; index < order.size(); ++index) {
            EXPECT_NEAR(evolution::squared_distance(order[index - 1], order[index]),
                        2 / (divisions * divisions), 1e-12);
        }
    }
}

// In place of training, each batch adds its number to a weight.
TEST(CnhBaselines, TheSchedulesHandOnTheWeightsAsPublished) {
    const auto run = [](Method method, const Recipe& recipe) {
        Model model = untrained({.problem = two_tours, .layers = 1, .method = method}, 1);
        const auto weight = [](auto& weights) -> auto& {
            return weights.at("encoder.0.norm1.bias").values[0];
        };
        torch::Trainer trainer(model, {}, Device::cpu);
        Schedule schedule(recipe, model, {}, trainer);
        for (std::uint64_t number = 0; number < recipe.batches(); ++number) {
            schedule.begin(number);
            neural::Tensors weights = trainer.model().weights;
            weight(weights) += static_cast<float>(number);
            trainer.load(weights);
            schedule.end(number);
        }
        schedule.store();
        return std::array{weight(model.weights), weight(model.submodels.at(0).weights),
                          weight(model.submodels.at(1).weights)};
    };
    Recipe recipe;
    recipe.reinforce_batches = 8;
    recipe.submodels = 2;
    recipe.finetune_batches = 1;
    EXPECT_THAT(run(Method::drl_moa, recipe), testing::ElementsAre(45, 28 + 8, 28 + 8 + 9));
    recipe.tasks = recipe.inner_batches = 2;
    // The tasks add 1 and 5 at a step of 1, and then 9 and 13 at a step of one half.
    EXPECT_THAT(run(Method::ml_dam, recipe), testing::ElementsAre(8.5, 8.5 + 8, 8.5 + 9));
}

class CnhBaseline : public Cnh, public testing::WithParamInterface<std::string> {
protected:
    std::string training(const std::string& more) const {
        return fmt::format(
            "train {} --set device=cpu --set layers=1 --set sizes=15 --set batch=4 {} {}", learner,
            options.at(learner), more);
    }

    const std::string learner = GetParam();
    const std::map<std::string, std::string> options{
        {"pmoco", "--set reinforce=300"},
        {"drl-moa", "--set reinforce=20 --set submodels=2 --set finetune=80"},
        {"ml-dam",
         "--set reinforce=40 --set tasks=2 --set inner=5 --set submodels=2 --set finetune=70"}};
};

TEST_P(CnhBaseline, LearnsToFollowThePreference) {
    json(training("--domain motsp --set interval=1000 --set reinforce_rate=0.003 --out m"));
    const std::string line = "solve two.csv --model m --set preferences=2 --solver " + learner;
    const Json ends = json(line)["by_preference"];
    for (const std::size_t end : {0, 1}) {
        const std::size_t wanted = ends[end]["weights"][0] == 1 ? 0 : 1;
        EXPECT_LT(ends[end]["objectives"][wanted],
                  0.85 * ends[1 - end]["objectives"][wanted].get<double>());
    }
    EXPECT_EQ(json(line + " --set backend=torch --set device=cpu")["by_preference"],
              json(line + " --set precision=float")["by_preference"]);
    EXPECT_EQ(run("plugins check " + learner + " --model m --domain motsp --test seeds").status, 0);
    expect_refusal("solve two.csv --model m --solver cnh", learner.c_str());
    expect_refusal("solve two.csv --solver " + learner, ("train " + learner).c_str());
}

TEST_P(CnhBaseline, TrainsAndSolvesOnTheOtherProblemsAndResumesExactly) {
    const std::string brief = std::string("--set reinforce=25 --set interval=7 --set sizes=5 ") +
                              (learner == "pmoco" ? "" : "--set finetune=3 ");
    json(training(brief + "--domain motsp --set objectives=3 --set interval=1000 --out three"));
    EXPECT_GT(
        json("solve three.csv --model three --set preferences=6 --solver " + learner)["solutions"]
            .size(),
        1);

    const std::string line = training(brief + "--domain mocvrp --out ");
    json(line + "whole");
    support::Process victim(words(line + "broken"), {"", folder.path()});
    while (!std::filesystem::exists(folder.path("broken.checkpoint"))) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    victim.signal(SIGKILL);
    ASSERT_EQ(victim.wait().status, -SIGKILL);
    json(line + "broken --resume");
    EXPECT_TRUE(read("broken.checkpoint", learner).tensors ==
                read("whole.checkpoint", learner).tensors);
    EXPECT_FALSE(
        json("solve fleet.vrp --domain mocvrp --model whole --set preferences=3 --solver " +
             learner)["solutions"]
            .empty());
}

TEST_F(Cnh, AStoppedTrainingKeepsTheModelThatHasAllItsSubmodels) {
    const std::string line =
        "train drl-moa --domain motsp --set device=cpu --set layers=1 --set sizes=4 --set batch=1 "
        "--set submodels=2 --set finetune=1 --out m ";
    json(line + "--set reinforce=1");
    const neural::ModelFile whole = read("m", "drl-moa");
    const support::Finished stopped = run(line + "--set reinforce=1000000000 --from m --time 2");
    EXPECT_THAT(stopped.err, HasSubstr("the time was up"));
    EXPECT_TRUE(read("m", "drl-moa").tensors == whole.tensors);
}

INSTANTIATE_TEST_SUITE_P(Each, CnhBaseline, testing::Values("pmoco", "drl-moa", "ml-dam"));

}  // namespace
}  // namespace cnh
