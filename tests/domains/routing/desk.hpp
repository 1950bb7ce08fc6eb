// A user's folder, in which the program is run on routing files.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "journeyman/base.hpp"
#include "support/program.hpp"

namespace routing_test {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Desk : public testing::Test {
protected:
    void write(const std::string& name, const std::string& content) const {
        folder_.write(name, content);
    }
    std::string read(const std::string& name) const {
        return support::read_file(folder_.path(name));
    }
    void fetch_benchmark(const std::string& group, const std::string& name) const {
        write(name, support::read_file(support::benchmark_path(group + "/" + name)));
    }

    // Words are separated by spaces, and a tilde is a space within one.
    support::Finished run(const std::string& command) const {
        std::vector<std::string> words = jm::split(command, ' ');
        std::erase(words, "");
        for (std::string& word : words) {
            std::ranges::replace(word, '~', ' ');
        }
        return support::journeyman(words, {"", folder_.path()});
    }
    support::Finished search(const std::string& arguments, int steps = 300) const {
        return run("solve --steps " + std::to_string(steps) + " " + arguments);
    }

    json solve(const std::string& arguments, int steps = 300) const {
        const support::Finished finished = search(arguments + " --json", steps);
        EXPECT_EQ(finished.status, 0) << arguments << "\n" << finished.err;
        return json::parse(finished.out).at("solutions").at(0);
    }
    json evaluate(const std::string& arguments) const {
        const support::Finished finished = run("evaluate --json " + arguments);
        EXPECT_LE(finished.status, 1) << arguments << "\n" << finished.err;
        return json::parse(finished.out);
    }
    static double cost(const json& result) { return result.at("objectives").at(0); }

    void expect_refusal(const std::string& arguments, const std::string& message) const {
        const support::Finished finished = search(arguments);
        EXPECT_EQ(finished.status, 2) << arguments;
        EXPECT_THAT(finished.err, HasSubstr(message));
        EXPECT_THAT(finished.out, IsEmpty());
    }

private:
    support::Folder folder_;
};

}  // namespace routing_test
