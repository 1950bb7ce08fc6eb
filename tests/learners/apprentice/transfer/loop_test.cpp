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

    static std::string training(const std::string& out, const std::string& arm_features) {
        return "train apprentice --out " + out +
               " --set search_steps=600 --set samples=2000 --set epochs=2 " + arm_features;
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
    const std::string arm_features =
        "--domain flowshop --set size=20 --set untrained=true --set rounds=2 --set duels=9";
    const Json report = json_of(training("a.safetensors", arm_features));
    EXPECT_EQ(report["teachers"], Json({"adaphh", "fsils", "mshh", "sshh", "tsils"}));
    EXPECT_EQ(report["recipe"]["instances"], 9);
    EXPECT_EQ(report["recipe"]["held_out"], 3);
    EXPECT_EQ(report["recipe"]["runs"], 45);
    EXPECT_EQ(report["evaluation"]["matches"].size(), 5);
    EXPECT_EQ(model("a.safetensors").card.instances.size(), 9);

    json_of(training("b.safetensors", arm_features));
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
    ASSERT_EQ(report["evaluation"]["matches"].size(), 3 + 4);  // Mixing weights, and rounds.
    for (const Json& match : report["evaluation"]["matches"]) {
        EXPECT_EQ(match["ties"], 2);
        EXPECT_EQ(match["kept"], false);
    }
    EXPECT_TRUE(model("a.safetensors").weights.readout == untrained_weights().readout);
}

// A model that accepts everything and favours worsening moves is beaten by any imitation.
TEST_F(TransferLoop, ReplacesAHopelessModel) {
    Model hopeless;
    hopeless.weights.readout.global_features[global_feature::one] = 12;
    hopeless.weights.readout.action_features[action_feature::loss] = 4;
    hopeless.weights.readout.hyperparameters[hyperparameter::return_to_best] = 1;
    folder.write("hopeless.safetensors", save_model(hopeless));
    const Json report = json_of(
        training("a.safetensors",
                 "--domain maxsat --from hopeless.safetensors --set rounds=0 --set duels=18"));
    EXPECT_EQ(report["recipe"]["start"], "given");
    EXPECT_EQ(report["evaluation"]["matches"][0]["kept"], true);
    EXPECT_FALSE(model("a.safetensors").weights.readout == hopeless.weights.readout);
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
    const auto expect_refusal = [&](const std::string& arm_features, const std::string& cause) {
        const support::Finished finished = run(training("a.safetensors", arm_features));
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
