// A folder with an untrained model and an instance of each problem.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cnh/model.hpp"
#include "journeyman/random.hpp"
#include "support/program.hpp"

namespace cnh {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;

class Cnh : public testing::Test {
protected:
    Cnh() {
        for (const Problem problem : {Problem{false, 2}, {false, 3}, {true, 2}}) {
            folder.write(fmt::format("{}{}", problem.domain(), problem.objectives),
                         neural::write_model(to_file(untrained({problem, 1}, 1), {})));
        }
        for (const char* line :
             {"motsp --size 15 --out two.csv", "mocvrp --size 15 --out fleet.vrp",
              "motsp --size 9 --set objectives=3 --out three.csv"}) {
            EXPECT_EQ(run("generate " + std::string(line)).status, 0);
        }
    }

    static Words words(const std::string& line) { return jm::split(line, ' '); }
    support::Finished run(const std::string& line) const {
        return support::journeyman(words(line), {"", folder.path()});
    }
    Json json(const std::string& line) const {
        const support::Finished finished = run(line + " --json");
        EXPECT_EQ(finished.status, 0) << finished.err;
        return Json::parse(finished.out);
    }
    Json solve(const std::string& line) const {
        return json("solve --solver cnh --set device=cpu " + line);
    }
    void expect_refusal(const std::string& line, const char* cause) const {
        const support::Finished refused = run(line);
        EXPECT_EQ(refused.status, 2) << line;
        EXPECT_THAT(refused.err, HasSubstr(cause));
    }
    neural::ModelFile read(const std::string& name, const std::string& learner = "cnh") const {
        return neural::read_model({name, support::read_file(folder.path(name))}, learner);
    }
    // Twelve nodes, whose second pair of coordinates is stretched and moved.
    void write_table(const std::string& name, double stretch, double shift) const {
        jm::Random random(1);
        std::string table = "x1,y1,x2,y2\n";
        for (int node = 0; node < 12; ++node) {
            const std::array drawn{random.below(64), random.below(64), random.below(64),
                                   random.below(64)};
            table += fmt::format("{},{},{},{}\n", drawn[0], drawn[1], drawn[2] * stretch + shift,
                                 drawn[3] * stretch - shift);
        }
        folder.write(name, table);
    }

    const std::string small_training =
        "train cnh --set device=cpu --set layers=1 --set sizes=12,16 --set batch=4 --set "
        "interval=1000 ";
    const Words cases{"two.csv --model motsp2", "three.csv --model motsp3",
                      "fleet.vrp --model mocvrp2"};
    support::Folder folder;
};

}  // namespace cnh
