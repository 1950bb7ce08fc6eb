// Record, train and solve, through the built program.
#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "neural/model_file.hpp"
#include "support/program.hpp"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

std::string example(const std::string& name) {
    return support::build_path("share/journeyman/examples/" + name + ".vrp");
}

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

class ApprenticeLoop : public testing::Test {
protected:
    support::Finished run(const Words& words) const {
        return support::journeyman(words, {"", folder.path()});
    }

    Json json_of(const Words& words) const {
        const support::Finished finished = run(words + Words{"--json"});
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_EQ(finished.err, "");
        return Json::parse(finished.out);
    }

    void record(const std::string& teacher, const Words& options = {"--set", classic}) const {
        json_of(Words{"solve", example("ovrp/train-1"), "--solver", teacher, "--steps", "12000",
                      "--record"} +
                options);
    }

    static Words training(const Words& options = {}) {
        return Words{"train", "apprentice", "--out", model, "--set", "epochs=3"} +
               Words{"--set", "design=paper"} + options;
    }

    static Words search(const Words& options, const std::string& instance = "ovrp/test-1") {
        return Words{"solve", example(instance), "--solver", "apprentice", "--steps", "3000"} +
               options;
    }

    std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
            found[entry.path().filename()] = support::read_file(entry.path());
        }
        return found;
    }

    void expect_refusal(const Words& words, const std::string& cause) const {
        const auto before = files();
        const support::Finished finished = run(words);
        EXPECT_EQ(finished.status, 2) << cause;
        EXPECT_THAT(finished.err, HasSubstr(cause));
        EXPECT_EQ(finished.out, "");
        EXPECT_TRUE(files() == before) << cause;
    }

    static constexpr const char* classic = "heuristics=classic";
    static constexpr const char* model = "student.safetensors";
    support::Folder folder;
};

TEST_F(ApprenticeLoop, LearnsFromTwoExpertsAndSolvesAnUnseenInstance) {
    record("adaphh");
    record("mshh");
    const support::Finished trained = run(training({"--set", "folds=2"}));
    ASSERT_EQ(trained.status, 0) << trained.err;
    for (const char* part : {"adaphh and mshh", "2 runs with 24000 recorded steps", "2 of 2 folds",
                             "majority class", "taught \\ predicted", "AUC", "9 geni"}) {
        EXPECT_THAT(trained.out, HasSubstr(part));
    }

    const std::string content = support::read_file(folder.path(model));
    const neural::ModelCard card = neural::read_model({model, content}, "apprentice").card;
    const Json taught = json_of({"runs", "show", "1"});
    EXPECT_EQ(card.domain, "ovrp");
    EXPECT_EQ(card.heuristic_set, "classic");
    EXPECT_THAT(card.instances,
                ElementsAre(neural::TrainingInstance{taught["instance"], taught["instance_hash"]}));

    const Words solving = search({"--model", model, "--set", classic});
    const Json solved = json_of(solving + Words{"--out", "best.sol", "--db", "journeyman.db"});
    EXPECT_EQ(json_of(solving)["solutions"], solved["solutions"]);
    EXPECT_EQ(solved["notes"]["guard_activations"]["count"], 1);
    const Json checked = json_of({"evaluate", example("ovrp/test-1"), "--solution", "best.sol"});
    EXPECT_EQ(checked["feasible"], true);
    const Json begun = json_of({"solve", example("ovrp/test-1"), "--solver", "apprentice",
                                "--model", model, "--set", classic, "--steps", "1"});
    EXPECT_LT(checked["objectives"][0], begun["solutions"][0]["objectives"][0]);

    const Json counters = json_of({"runs", "show", "3"})["heuristics"];
    for (const Json& heuristic : counters) {
        EXPECT_TRUE(heuristic["kind"] != "crossover" || heuristic["calls"] == 0) << heuristic;
    }
}

// The host's counters tell how many samples there must be: this teacher's are its improvements.
TEST_F(ApprenticeLoop, TakesTheChangesOfTheNamedTeacher) {
    record("mshh", {});
    ASSERT_EQ(run({"generate", "ovrp", "--size", "1000", "--out", "large.vrp"}).status, 0);
    json_of({"solve", "large.vrp", "--solver", "simple", "--set", "acceptance=only-improving",
             "--steps", "3000", "--record"});
    const Json report = json_of(training({"--set", "folds=0", "--set", "teachers=simple"}));
    EXPECT_EQ(report["teachers"], Json({"simple"}));
    EXPECT_EQ(report["heuristic_set"], "modern");

    const Json counters = json_of({"runs", "show", "2"})["heuristics"];
    const Json& classes = report["evaluation"]["selection"]["classes"];
    ASSERT_FALSE(classes.empty());
    for (const Json& taught : classes) {
        EXPECT_EQ(taught["samples"], counters[taught["heuristic"].get<int>()]["new_bests"]);
    }
    for (const Json& acceptance : report["evaluation"]["acceptance"]) {
        EXPECT_EQ(acceptance["rule"], "equal") << "this teacher never accepts a loss";
    }
    EXPECT_EQ(json_of(search({"--model", model}))["solutions"][0]["feasible"], true);
}

TEST_F(ApprenticeLoop, RefusesAnUnsuitableModel) {
    record("mshh");
    json_of(training({"--set", "folds=0"}));
    const std::string content = support::read_file(folder.path(model));
    folder.write("short.safetensors", content.substr(0, content.size() - 100));

    const auto refuse = [&](const Words& words, const std::string& cause) {
        expect_refusal(words + Words{"--record", "--out", "best.sol"}, cause);
    };
    refuse(search({"--model", model}), "--domain ovrp --set heuristics=classic");
    refuse(search({"--model", model, "--set", classic}, "cvrp/mixed-100"), "other heuristics");
    refuse(search({"--model", "short.safetensors", "--set", classic}), "truncated");
    refuse(search({"--model", "journeyman.db", "--set", classic}), "journeyman.db");
    refuse(search({"--model", model, "--set", classic, "--deny", "position_distance"}),
           "needs the feature 'position_distance'");
    refuse(search({"--set", classic, "--set", "design=paper"}), "needs a model");
}

TEST_F(ApprenticeLoop, NeedsNoFeatureWhenTrainedWithoutDistances) {
    record("mshh");
    json_of(training({"--set", "folds=0", "--set", "distance=false"}));
    const Json solved =
        json_of(search({"--model", model, "--set", classic, "--deny", "position_distance"}));
    EXPECT_THAT(solved["grants"], testing::Not(testing::Contains("position_distance")));
}

TEST_F(ApprenticeLoop, LearnsFromCostsAloneInADomainWithoutDistances) {
    const std::string cities = support::build_path("share/journeyman/examples/tsp/uniform200.tsp");
    json_of({"solve", cities, "--solver", "simple", "--set", "acceptance=all-moves", "--steps",
             "3000", "--record"});
    const support::Finished trained = run(training({"--set", "folds=0"}));
    EXPECT_THAT(trained.err, HasSubstr("learns from costs alone"));
    EXPECT_THAT(trained.out, HasSubstr("for tsp, without distances"));
    const Json solved =
        json_of({"solve", cities, "--solver", "apprentice", "--model", model, "--steps", "200"});
    EXPECT_EQ(solved["solutions"][0]["tour"].size(), 200);
}

TEST_F(ApprenticeLoop, LearnsFromChildSearchesAndBuildsAFront) {
    EXPECT_EQ(run({"generate", "motsp", "--size", "100", "--out", "two.csv"}).status, 0);
    const Words solve{"solve", "two.csv", "--steps", "9000", "--set", "preferences=5", "--record"};
    json_of(solve + Words{"--solver", "adaphh"});
    EXPECT_EQ(run(training({"--set", "folds=0"})).status, 0);
    const Json solved = json_of(solve + Words{"--solver", "apprentice", "--model", model});
    EXPECT_EQ(solved["by_preference"].size(), 5);
    EXPECT_GT(solved["solutions"].size(), 5);
    const Json recorded = json_of({"runs", "list"}).at(1);
    EXPECT_EQ(recorded["solver"], "apprentice");
    EXPECT_EQ(recorded["recorded_steps"], 9000);
}

TEST_F(ApprenticeLoop, RefusesToTrainOnWhatItCannotLearnFromAndKeepsTheOldModel) {
    folder.write(model, "an older model");
    expect_refusal(training(), "no recorded steps");
    json_of({"solve", example("ovrp/train-1"), "--steps", "10", "--db", "journeyman.db"});
    expect_refusal(training(), "no recorded steps");

    record("mshh");
    expect_refusal(training({"--set", "teachers=adaphh"}), "'adaphh' has no recorded runs");
    expect_refusal({"train", "apprentice", "--out", model, "--set", "design=other"}, "design");
    expect_refusal(training({"--set", "rounds=2"}), "'rounds' belongs to design=transfer");
    expect_refusal(training({"--from", model}), "no safetensors file");
    expect_refusal(training({"--time", "1e-6"}), "the time was up");
    expect_refusal(training({"--instances", example("ovrp/train-1")}), "takes no --instances");
    expect_refusal(training({"--domain", "ovrp", "--set", "heuristics=modern"}),
                   "no recorded steps");
    record("adaphh", {});
    expect_refusal(training(), "the runs mix them");
}

TEST(ApprenticeLibraries, OnlyTheTrainerNamesLibTorch) {
    const auto names_torch = [](const char* file) {
        return support::read_file(support::build_path(file)).find("libtorch_cpu.so") !=
               std::string::npos;
    };
    EXPECT_FALSE(names_torch("bin/journeyman"));
    EXPECT_FALSE(names_torch("lib/journeyman/plugins/apprentice.so"));
    EXPECT_TRUE(names_torch("lib/journeyman/apprentice_trainer.so"));
}

}  // namespace
