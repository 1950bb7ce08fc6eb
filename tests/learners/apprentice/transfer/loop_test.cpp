// Trains and uses the transfer design through the built program.
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "apprentice/transfer/model.hpp"
#include "support/program.hpp"

namespace apprentice::transfer {
namespace {

using testing::HasSubstr;
using Json = nlohmann::json;

class TransferLoop : public testing::Test {
protected:
    // A line's words are separated by spaces.
    support::Finished run(const std::string& line) const {
        return support::journeyman(jm::split(line, ' '), {"", folder.path()});
    }

    Json json_of(const std::string& line) const {
        const support::Finished finished = run(line + " --json");
        EXPECT_EQ(finished.status, 0) << finished.err;
        return Json::parse(finished.out);
    }

    static std::string training(const std::string& out, const std::string& options) {
        return "train apprentice --out " + out +
               " --set search_steps=600 --set samples=2000 --set epochs=2 " + options;
    }

    void generate(const std::string& domain, const std::string& file, int seed = 1) const {
        ASSERT_EQ(run("generate " + domain + " --size 20 --seed " + std::to_string(seed) +
                      " --out " + file)
                      .status,
                  0);
    }

    Model model(const std::string& file) const {
        const std::string content = support::read_file(folder.path(file));
        return load_model({file, content});
    }

    support::Folder folder;
};

TEST_F(TransferLoop, RecordsItsOwnTeachersAndServesAnotherDomain) {
    const std::string options =
        "--domain flowshop --set size=20 --set untrained=true --set rounds=2 --set duels=9";
    const Json report = json_of(training("a.safetensors", options));
    EXPECT_EQ(report["teachers"], Json({"adaphh", "fsils", "mshh", "sshh", "tsils"}));
    EXPECT_EQ(report["recipe"]["instances"], 72);
    EXPECT_EQ(report["recipe"]["held_out"], 24);
    EXPECT_EQ(report["recipe"]["runs"], 40);
    EXPECT_EQ(report["evaluation"]["matches"].size(), 4 + 2);
    EXPECT_EQ(model("a.safetensors").card.instances.size(), 8);

    json_of(training("b.safetensors", options));
    EXPECT_TRUE(support::read_file(folder.path("a.safetensors")) ==
                support::read_file(folder.path("b.safetensors")));

    generate("ovrp", "other.vrp");
    const std::string solve = "solve other.vrp --solver apprentice --model a.safetensors --steps ";
    const Json begun = json_of(solve + "1");
    for (const char* denial : {"", " --deny distance"}) {
        const Json solved = json_of(solve + "3000" + denial);
        EXPECT_LT(solved["solutions"][0]["objectives"][0], begun["solutions"][0]["objectives"][0]);
    }
}

// On two jobs every search finds the optimum, so no challenger can win.
TEST_F(TransferLoop, KeepsItsFirstReadoutUnlessAChallengerWins) {
    const Json report = json_of(training(
        "a.safetensors", "--domain flowshop --set size=2 --set untrained=true --set duels=6"));
    ASSERT_EQ(report["evaluation"]["matches"].size(), 4 + 4);  // Imitations, and rounds.
    for (const Json& match : report["evaluation"]["matches"]) {
        EXPECT_EQ(match["ties"], 2);
        EXPECT_EQ(match["kept"], false);
    }
    EXPECT_TRUE(model("a.safetensors").weights.readout == untrained_weights().readout);
}

// A model that accepts everything and favours worsening moves is beaten by any imitation.
TEST_F(TransferLoop, ReplacesAHopelessModel) {
    Model hopeless;
    hopeless.weights.readout.at(control::temperature) = 12;
    hopeless.weights.readout.at(action_feature::loss) = 4;
    hopeless.weights.readout.at(control::return_to_best) = 1;
    folder.write("hopeless.safetensors", save_model(hopeless));
    const Json report = json_of(training("a.safetensors",
                                         "--domain maxsat --from hopeless.safetensors --set "
                                         "rounds=0 --set duels=36 --set budget_range=1"));
    EXPECT_EQ(report["recipe"]["start"], "given");
    EXPECT_EQ(report["evaluation"]["matches"][0]["kept"], true);
    EXPECT_FALSE(model("a.safetensors").weights.readout == hopeless.weights.readout);
    EXPECT_EQ(model("a.safetensors").weights.priors.size(), 1);
    const Json& test = report["evaluation"]["test"];
    EXPECT_EQ(report["recipe"]["test_instances"], 12);
    EXPECT_GT(test["wins"].get<int>(), 3 * test["losses"].get<int>());
    EXPECT_GT(test["gain"], 0.1);
    EXPECT_GT(test["speed_up"], 1.5);
}

TEST_F(TransferLoop, TrainsAlikeOnTwoThreadsWithVariedTasksAndNoTeacher) {
    const std::string options =
        "--domain synthetic-integers --set size=20 --set imitate=false --set variation=0.5 "
        "--set rounds=1 --set duels=24 --threads 2";
    const Json report = json_of(training("a.safetensors", options));
    EXPECT_EQ(report["recipe"]["runs"], 0);
    EXPECT_EQ(report["evaluation"], json_of(training("b.safetensors", options))["evaluation"]);
}

// On two jobs no challenger can win, so the result is the model that was kept before.
TEST_F(TransferLoop, ResumesWithTheModelThatItHadKept) {
    Model kept{{}, untrained_weights()};
    kept.weights.readout.at(control::temperature) = 0.123F;
    folder.write("a.safetensors.checkpoint", save_checkpoint({kept, untrained_weights()}));
    const Json report =
        json_of(training("a.safetensors", "--domain flowshop --set size=2 --set duels=6 --resume"));
    EXPECT_EQ(report["recipe"]["runs"], 0);
    EXPECT_TRUE(model("a.safetensors").weights == kept.weights);
}

TEST_F(TransferLoop, LearnsPriorsWithoutTeachers) {
    folder.write("b.safetensors.checkpoint", save_checkpoint({{}, untrained_weights()}));
    json_of(training("b.safetensors",
                     "--domain flowshop --set size=5 --set rounds=1 --set duels=4 --resume"));
    const std::string content = support::read_file(folder.path("b.safetensors.checkpoint"));
    EXPECT_EQ(load_checkpoint({"b", content}).iterate.priors.size(), 1);
}

TEST_F(TransferLoop, EndsInTimeOnTheProcessorsClock) {
    const Json report = json_of(
        "train apprentice --out a.safetensors --domain maxsat --time 2 --clock cpu "
        "--set search_time=0.005 --set samples=2000 --set rounds=1");
    EXPECT_EQ(report["recipe"]["cut_short"], false);
    EXPECT_GT(report["recipe"]["duels"], 20);
}

TEST_F(TransferLoop, LearnsFromRecordedRunsOfSeveralDomains) {
    for (const int seed : {1, 2}) {
        generate("ovrp", "routes.vrp", seed);
        generate("maxsat", "formula.cnf", seed);
        json_of("solve routes.vrp --solver mshh --steps 1000 --record");
        json_of("solve formula.cnf --solver adaphh --steps 1000 --record");
    }
    const std::string briefly = "--set rounds=1 --set duels=3";
    const Json report = json_of(training("a.safetensors", briefly + " --set untrained=true"));
    EXPECT_EQ(report["teachers"], Json({"adaphh", "mshh"}));
    EXPECT_EQ(report["recipe"]["runs"], 4);
    EXPECT_EQ(report["recipe"]["held_out"], 2);

    const Json continued = json_of(training("b.safetensors", briefly));
    EXPECT_EQ(continued["recipe"]["start"], "shipped");
    EXPECT_EQ(continued["teachers"], Json({"adaphh", "fsils", "mshh", "sshh", "tsils"}));
}

TEST_F(TransferLoop, RefusesWhatItCannotTrainOn) {
    const auto expect_refusal = [&](const std::string& options, const std::string& cause) {
        const support::Finished finished = run(training("a.safetensors", options));
        EXPECT_EQ(finished.status, 2) << cause;
        EXPECT_THAT(finished.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(folder.path("a.safetensors"))) << cause;
    };
    generate("ovrp", "one.vrp");
    folder.write("start.safetensors", save_model({}));
    expect_refusal("--seed 1", "needs two instances");
    expect_refusal("--instances one.vrp", "needs two instances");
    expect_refusal("--domain motsp", "one objective");
    expect_refusal("--domain ovrp --set folds=3", "'folds' belongs to design=paper");
    expect_refusal("--domain ovrp --set teachers=nobody", "nobody");
    expect_refusal("--domain ovrp --from start.safetensors --set untrained=true", "not both");
}

}  // namespace
}  // namespace apprentice::transfer
