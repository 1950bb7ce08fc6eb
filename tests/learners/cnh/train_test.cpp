#include <csignal>
#include <filesystem>
#include <thread>

#include "fixture.hpp"

namespace cnh {
namespace {

TEST_F(Cnh, AllWaysOfTrainingImproveTheFront) {
    for (const char* way :
         {"--domain motsp --set imitation=150 --set reinforce=0",
          "--domain mocvrp --set imitation=0 --set reinforce=150",
          "--domain motsp --set imitation=0 --set reinforce=150 --set loss=pairwise"}) {
        // Locality alone gives fair fronts, which would leave little to learn.
        const std::string line = small_training + way + " --set locality=false --out m";
        const double before = json(
            line + " --set imitation_rate=0 --set reinforce_rate=0 --set batch=1")["validation"][0]
                                                                                  ["hypervolume"];
        EXPECT_GT(json(line)["validation"][0]["hypervolume"], before + 0.03) << way;
    }
}

TEST_F(Cnh, AnInterruptedTrainingResumesExactly) {
    const std::string line =
        small_training +
        "--domain mocvrp --set imitation=40 --set reinforce=20 --set interval=15 --out ";
    json(line + "whole");
    support::Process victim(words(line + "broken"), {"", folder.path()});
    while (!std::filesystem::exists(folder.path("broken.checkpoint"))) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    victim.signal(SIGKILL);
    ASSERT_EQ(victim.wait().status, -SIGKILL);
    EXPECT_LT(Json::parse(read("broken.checkpoint").card.recipe)["batches_done"], 60);
    expect_refusal(line + "broken --resume --seed 2", "trained with seed 1, not 2");
    json(line + "broken --resume");
    EXPECT_TRUE(read("broken.checkpoint").tensors == read("whole.checkpoint").tensors);
    EXPECT_TRUE(read("broken").tensors.at("decoder.key.weight").half);
}

TEST_F(Cnh, FineTuningKeepsTheDesignTheEarlierRecipeAndTheInstances) {
    const std::string brief = small_training + "--set imitation=1 --set reinforce=1 ";
    json(brief + "--domain motsp --set attention=triple --out first");
    const Json tuned = json(brief + "--from first --out second --seed 2 --instances two.csv");
    EXPECT_EQ(tuned["recipe"]["earlier"][0]["seed"], 1);
    const neural::ModelCard card = read("second").card;
    EXPECT_THAT(card.design, HasSubstr("triple"));
    solve("two.csv --model second --set preferences=2 --db runs.db");
    EXPECT_EQ(Json(card.instances.at(0).hash), json("runs list --db runs.db")[0]["instance_hash"]);

    for (const auto& [more, cause] :
         {std::pair{"--from first --domain motsp --set attention=dual", "cannot change"},
          {"--from first --domain mocvrp", "the training is on mocvrp"},
          {"--domain motsp --set sizes=20;50", "'20;50'"},
          {"--instances two.csv three.csv", "three is motsp with 3 objectives"},
          {"--domain tsp", "two or three objectives"},
          {"--seed 1", "--domain"}}) {
        expect_refusal(brief + "--out third " + more, cause);
    }
}

TEST_F(Cnh, SkewLowersTheFirstWeightAlone) {
    json(small_training + "--domain mocvrp --set skew=3 --set effort=1 --set export=250 --out l");
    const std::vector<float> weights =
        neural::read_model({"l", support::read_file(folder.path("l"))}, "cnh-labels")
            .tensors.at("preferences")
            .values;
    ASSERT_EQ(weights.size(), 2000);
    std::array<double, 2> means{};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        means.at(i % 2) += weights[i] / 1000;
    }
    EXPECT_NEAR(means[0], 1.0 / 4, 0.03);  // The integral of the cube.
    EXPECT_NEAR(means[1], 1.0 / 2, 0.03);
}

class CnhDriver : public Cnh {
protected:
    support::Finished drive(const std::string& line) const {
        return support::Process(words(line), {"", folder.path()}, "bin/cnh-driver").wait();
    }
    double hypervolume(const std::string& model) const {
        return Json::parse(read(model).card.evaluation)["validation"].back()["hypervolume"];
    }

    const std::string small = "train device=cpu layers=1 sizes=12 batch=4 locality=false ";
};

TEST_F(CnhDriver, LearnsFromExportedLabelsAModelThatTheProgramRuns) {
    EXPECT_EQ(json(small_training + "--domain mocvrp --set export=30 --out labels")["labels"], 120);
    ASSERT_EQ(drive(small + "labels=labels imitation=1 reinforce=0 out=raw").status, 0);
    const support::Finished trained =
        drive(small + "labels=labels imitation=100 reinforce=5 out=m");
    ASSERT_EQ(trained.status, 0) << trained.err;
    EXPECT_GT(hypervolume("m"), hypervolume("raw") + 0.03);
    EXPECT_FALSE(solve("fleet.vrp --model m --set preferences=3")["solutions"].empty());

    expect_refusal("solve fleet.vrp --solver cnh --model labels", "cnh-labels");
    expect_refusal(small_training + "--set labels=labels --set scalarisation=tchebycheff --out n",
                   "the labels go by weighted-sum");
    expect_refusal(small_training + "--set labels=labels --domain motsp --out n",
                   "leave out --domain");
    expect_refusal(small_training + "--set labels=labels --out labels", "labels");
    expect_refusal(small_training + "--domain mocvrp --set export=1 --from m --out m",
                   "neither --from");
    EXPECT_THAT(drive(small + "labels=labels out=./labels").err, HasSubstr("overwrite the labels"));
    json(small_training + "--domain mocvrp --set export=1 --out others");
    EXPECT_THAT(drive(small + "labels=others imitation=100 reinforce=5 out=m resume=true").err,
                HasSubstr("trained with source"));

    // Both programs read both files, and so name the same source.
    ASSERT_EQ(drive(small + "labels=labels,others imitation=1 reinforce=0 out=both").status, 0);
    const std::string brief = small_training + "--set imitation=1 --set reinforce=0 --set labels=";
    const Json source = json(brief + "labels,others --out n")["recipe"]["source"];
    EXPECT_EQ(source, Json::parse(read("both").card.recipe)["source"]);
    EXPECT_NE(source, Json::parse(read("m").card.recipe)["source"]);
    expect_refusal(brief + "labels,absent --out n", "absent");
    expect_refusal(brief + "labels,others --out others", "others");
}

TEST_F(CnhDriver, StopsOnASignalAndResumesExactly) {
    const std::string line = small + "problem=motsp-3 imitation=0 reinforce=30 interval=5 out=";
    ASSERT_EQ(drive(line + "whole").status, 0);
    support::Process stopped(words(line + "broken"), {"", folder.path()}, "bin/cnh-driver");
    while (!std::filesystem::exists(folder.path("broken.checkpoint"))) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    stopped.signal(SIGTERM);
    ASSERT_EQ(stopped.wait().status, 0);
    EXPECT_LT(Json::parse(read("broken.checkpoint").card.recipe)["batches_done"], 30);
    ASSERT_EQ(drive(line + "broken resume=true").status, 0);
    EXPECT_TRUE(read("broken.checkpoint").tensors == read("whole.checkpoint").tensors);
}

TEST_F(CnhDriver, ChecksAndTimesTheBackEnds) {
    const support::Finished checked = drive("check model=mocvrp2 device=cpu size=20");
    EXPECT_EQ(checked.status, 0) << checked.out;
    EXPECT_THAT(checked.out, HasSubstr("cuda: relative error of scores"));
    EXPECT_THAT(drive("time model=motsp2 device=cpu size=10 preferences=3").out,
                HasSubstr("times as fast"));
}

TEST_F(CnhDriver, RefusesWithTheCause) {
    for (const auto& [line, cause] :
         {std::pair{"check", "model=FILE"},
          {"check model=absent", "absent: No such file"},
          {"check model=two.csv", "two.csv: "},
          {"time model=motsp2 size=2.5", "'size' must be a whole number from 2 to 1999, not '2.5'"},
          {"time model=motsp2 device=gpu", "one of cpu|cuda"},
          {"train colour=red", "'colour=red' is not KEY=VALUE"},
          {"train out=m", "give one of labels"},
          {"train out=m problem=mocvrp", "nothing to imitate"},
          {"train out=m labels=motsp2", "motsp2: "},
          {"train out=absent/m problem=mocvrp imitation=0", "cannot be written"},
          {"train out=. problem=mocvrp imitation=0", "it is a folder"},
          {"dance", "cnh-driver train KEY=VALUE"}}) {
        const support::Finished refused = drive(line);
        EXPECT_EQ(refused.status, 2) << line;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace cnh
