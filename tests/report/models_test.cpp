#include <gmock/gmock.h>

#include "report/study.hpp"

namespace report_test {
namespace {

using journeyman::Json;
using testing::HasSubstr;

class Models : public testing::Test {
protected:
    std::string model(const std::string& name, const Json& evaluation,
                      const char* weights = "abcd") const {
        const Json recipe = Json::parse(R"({"start": "shipped", "teachers": ["b"], "instances": 3,
            "from": {"teachers": ["a", "b"], "instances": 81}})");
        const std::string header = Json{{"__metadata__",
                                         {{"learner", "apprentice"},
                                          {"teachers", R"(["a", "b"])"},
                                          {"recipe", recipe.dump()},
                                          {"evaluation", evaluation.dump()}}},
                                        {"w", {{"data_offsets", {0, 4}}}}}
                                       .dump();
        const std::uint64_t length = header.size();
        return folder_.write(
            name,
            std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + weights);
    }
    static support::Finished show(std::vector<std::string> words) {
        words.insert(words.begin(), {"models", "show"});
        return support::journeyman(words);
    }

private:
    support::Folder folder_;
};

TEST_F(Models, PartsThisTrainingFromItsStart) {
    Json evaluation = Json::parse(R"({
        "matches": [{"challenger": "50% imitation", "wins": 1, "ties": 0, "losses": 4, "kept": false},
                    {"challenger": "round 1", "wins": 5, "ties": 1, "losses": 3, "kept": true}],
        "test": {"wins": 9, "ties": 2, "losses": 1},
        "quantities": [{"group": "Cooling", "name": "end", "start": 0.5, "value": 0.25}]})");
    const std::string student = model("student", evaluation);
    const std::string text = show({student}).out;
    EXPECT_THAT(text,
                HasSubstr("from the shipped model, which had learned from a, b on 81 instances."));
    EXPECT_THAT(text, HasSubstr("This training learned from b on 3 instances."));
    EXPECT_THAT(text, HasSubstr("Kept: round 1; no imitation of the teachers."));
    EXPECT_THAT(text, HasSubstr("won 9, tied 2 and lost 1: a significant gain"));

    evaluation["matches"].erase(1);
    evaluation["quantities"][0]["value"] = 0.75;
    const Json both =
        Json::parse(show({student, "--against", model("other", evaluation, "abce"), "--json"}).out);
    EXPECT_NEAR(both["test"]["p"], 2 * 11.0 / 1024, 1e-12);
    EXPECT_EQ(both["quantities"][0]["against"], 0.75);
    EXPECT_EQ(both["differing_tensors"], Json::array({"w"}));
    EXPECT_THAT(both["against"]["gain"].get<std::string>(), HasSubstr("It added nothing"));
}

TEST_F(Models, ReadsTheShippedOnesAndOddOnesAndRefusesOthers) {
    const auto shipped = [](const std::string& name) {
        return support::build_path("share/journeyman/models/" + name + ".safetensors");
    };
    EXPECT_THAT(show({shipped("apprentice")}).out, HasSubstr("opens with a ruin"));
    EXPECT_THAT(show({shipped("cnh-motsp-2")}).out, HasSubstr("a model of cnh for motsp"));
    EXPECT_EQ(show({model("odd", Json::parse(R"({"matches": [1, {"wins": -2}], "test": [],
                                                 "quantities": [null]})"))})
                  .status,
              0);
    for (const auto& [words, cause] :
         {std::pair<std::vector<std::string>, const char*>{{example("stops.csv")}, "no model"},
          {{model("cut", {}, "ab")}, "cut off"},
          {{shipped("apprentice"), "--against", shipped("cnh-motsp-2")}, "of cnh"}}) {
        const support::Finished finished = show(words);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace report_test
