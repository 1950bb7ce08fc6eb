#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "journeyman/base.hpp"
#include "support/program.hpp"

namespace {

using testing::HasSubstr;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

TEST(NewPlugin, IsRefusedWithoutTouchingAnything) {
    const support::Folder folder;
    std::filesystem::create_directory(folder.path("mine"));
    folder.write("mine/plugin.cpp", "my work");
    for (const auto& [line, cause] : {std::pair{"domain mine", "exists already"},
                                      {"domain ../up", "a-z"},
                                      {"domain Upper", "a-z"},
                                      {"expert adaphh", "is taken"},
                                      {"solver one", "unknown kind"},
                                      {"domain one --language c", "no example"},
                                      {"domain one --objectives 3", "objectives"},
                                      {"expert one --objectives 2", "for domains"},
                                      {"domain", "a kind and a name"}}) {
        const support::Finished refused = support::journeyman(
            jm::split(std::string("plugins new ") + line, ' '), {"", folder.path()});
        EXPECT_EQ(refused.status, 2) << line;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
    EXPECT_EQ(support::read_file(folder.path("mine/plugin.cpp")), "my work");
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder.path()), {}), 2);
}

// Returns how many commands it found.
int expect_examples(const Words& command) {
    Words asked = command;
    asked.emplace_back("--help");
    const std::string help = support::journeyman(asked).out;
    if (help.find("\nOptions:") != std::string::npos) {
        EXPECT_THAT(help, testing::ContainsRegex("Examples:\n.*journeyman " + command.front()));
        return 1;
    }
    int found = 0;
    for (const std::string& line : jm::split(help, '\n')) {
        if (line.starts_with("  ")) {
            asked.back() = line.substr(2, line.find(' ', 2) - 2);
            found += expect_examples(asked);
        }
    }
    return found;
}

TEST(Help, GivesExamplesForEveryCommand) { EXPECT_GE(expect_examples({}), 20); }

TEST(Vectors, EveryLevelGivesTheSameSearch) {
    const std::string examples = support::build_path("share/journeyman/examples/");
    const auto json_of = [](const Words& words, const std::string& vectors) {
        const support::Finished finished =
            support::journeyman(words, {"", "", {"JOURNEYMAN_VECTORS=" + vectors}});
        EXPECT_EQ(finished.status, 0) << finished.err;
        return Json::parse(finished.out);
    };
    EXPECT_EQ(json_of({"--version", "--json"}, "sse2")["vectors"], "sse2");
    for (const char* file : {"flowshop/uniform20x10.txt", "ovrp/test-1.vrp", "vrptw/mixed-50.txt",
                             "tsp/uniform200.tsp"}) {
        const Words solve{"solve", examples + file, "--steps", "2000", "--json"};
        const Json best = json_of(solve, "")["solutions"];
        for (const char* vectors : {"avx2", "sse4", "sse2"}) {
            EXPECT_EQ(json_of(solve, vectors)["solutions"], best) << file << " with " << vectors;
        }
    }
    const Words front{"solve", examples + "motsp/three20.csv", "--solver", "cnh", "--json"};
    EXPECT_GT(json_of(front, "sse2")["solutions"].size(), 100);
    EXPECT_EQ(support::journeyman({"--version"}, {"", "", {"JOURNEYMAN_VECTORS=mmx"}}).status, 2);
}

}  // namespace
