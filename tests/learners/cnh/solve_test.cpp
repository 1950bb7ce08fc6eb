#include "fixture.hpp"

namespace cnh {
namespace {

TEST_F(Cnh, AllBackEndsAndAnyThreadCountGiveOneFront) {
    for (const std::string& each : cases) {
        const Json front = solve(each + " --set precision=float --set preferences=10");
        EXPECT_EQ(front["ended_by"], "solver");
        EXPECT_EQ(front["by_preference"].size(), 10);
        for (const char* other : {" --set backend=torch", " --set backend=cuda", " --threads 3"}) {
            const Json again = solve(each + " --set precision=float --set preferences=10" + other);
            ASSERT_EQ(again["solutions"].size(), front["solutions"].size()) << each << other;
            for (std::size_t row = 0; row < front["solutions"].size(); ++row) {
                EXPECT_NEAR(again["solutions"][row]["objectives"][0],
                            front["solutions"][row]["objectives"][0], 1e-9);
            }
        }
    }
    EXPECT_EQ(solve(cases[0])["by_preference"].size(), 101);
    EXPECT_EQ(solve(cases[1])["by_preference"].size(), 105);
}

TEST_F(Cnh, ShippedModelsComeNearTheSearchInEitherPrecision) {
    for (const char* instance : {"two.csv", "three.csv", "fleet.vrp"}) {
        const auto shortest = [&](const std::string& options) {
            const Json front = json(fmt::format("solve {} {}", instance, options));
            double least = jm::infinity;
            for (const Json& solution : front["solutions"]) {
                least = std::min(least, solution["objectives"][0].get<double>());
            }
            return least;
        };
        const double searched = shortest("--solver pls --steps 3000");
        for (const std::string precision : {"float", "bfloat16"}) {
            EXPECT_LT(shortest("--solver cnh --set preferences=6 --set precision=" + precision),
                      1.05 * searched)
                << instance << ", " << precision;
        }
    }
}

// A tour through n uniform points is about 0.7124 sqrt(n) (1 + 0.33 / n) long (Percus and Martin
// 1996), and the nearest neighbour heuristic is a quarter longer.
TEST_F(Cnh, ShippedModelsHoldUpFarBeyondTheUsualSize) {
    constexpr int nodes = 2000;
    jm::Random random(1);
    std::string table = "x1,y1,x2,y2\n";
    for (int node = 0; node < nodes; ++node) {
        table += fmt::format("{},{},{},{}\n", random.uniform(), random.uniform(), random.uniform(),
                             random.uniform());
    }
    folder.write("large.csv", table);
    const Json front = solve("large.csv --set preferences=2");
    EXPECT_LT(front["solutions"][0]["objectives"][0], 1.2 * 0.7124 * std::sqrt(nodes));
}

TEST_F(Cnh, KeepingTheBestLeavesOnlyAnswersAndMirrorsNeverHurt) {
    const std::string line = cases[0] + " --set preferences=5 --set reflect=false";
    const Json best = solve(line + " --set keep=best");
    std::vector<Json> answers;
    for (const Json& answer : best["by_preference"]) {
        answers.push_back(answer["objectives"]);
    }
    for (const Json& solution : best["solutions"]) {
        EXPECT_THAT(answers, testing::Contains(solution["objectives"]));
    }
    const Json mirrored = solve(line + " --set augment=true");
    EXPECT_GT(mirrored["solutions"].size(), 5);
    double gain = 0;
    for (std::size_t index = 0; index < 5; ++index) {
        const Json& answer = mirrored["by_preference"][index];
        double change = 0;
        for (const std::size_t k : {0, 1}) {
            change += answer["weights"][k].get<double>() *
                      (answer["objectives"][k].get<double>() - answers[index][k].get<double>());
        }
        EXPECT_LE(change, 1e-6);
        gain -= change;
    }
    EXPECT_GT(gain, 0.1);
}

TEST_F(Cnh, UnitsAndOriginDoNotChangeTheTours) {
    write_table("small.csv", 1, 0);
    write_table("large.csv", 1024, -4096);
    const Json small = solve("small.csv --model motsp2 --set preferences=7")["by_preference"];
    const Json large = solve("large.csv --model motsp2 --set preferences=7")["by_preference"];
    for (std::size_t index = 0; index < 7; ++index) {
        EXPECT_NEAR(large[index]["objectives"][1],
                    1024 * small[index]["objectives"][1].get<double>(), 1e-6);
    }
}

TEST_F(Cnh, SpareTimeGoesToMorePreferencesAndNoTimeStillGivesATour) {
    EXPECT_GT(
        solve(cases[0] + " --set preferences=3 --time 0.2 --clock cpu")["by_preference"].size(), 3);
    EXPECT_GT(
        solve(cases[0] + " --set preferences=2 --threads 3 --time 0.3 --clock cpu")["by_preference"]
            .size(),
        4);
    EXPECT_EQ(solve(cases[0] + " --time 1e-6")["by_preference"].size(), 1);
}

TEST_F(Cnh, ARunThatOutlastsThePatienceWithoutAStepHasNotHung) {
    folder.write("plan.toml", R"(
        patience = 1
        instances = [{ domain = "motsp", generate = { size = 60 } }]
        solvers = [{ solver = "cnh", set = { backend = "cpu", preferences = 500 } }]
    )");
    EXPECT_EQ(json("experiment plan.toml")["stages"][0]["failed"], 0);
}

TEST_F(Cnh, SolvesTheSmallestAndFlattestInstances) {
    for (const char* rows : {"0,0,0,0\n1,1,2,2\n", "5,5,5,5\n5,5,5,5\n5,5,5,5\n"}) {
        folder.write("tiny.csv", std::string("x1,y1,x2,y2\n") + rows);
        EXPECT_EQ(solve("tiny.csv --model motsp2 --set preferences=2")["solutions"].size(), 1);
    }
    for (const char* rows : {"3,4,0\n", "3,4,0.1\n3,4,0.2\n"}) {
        folder.write("stops.csv", std::string("x,y,demand\n0,0,0\n") + rows);
        const Json front = solve("stops.csv --domain mocvrp --set capacity=0.3 --model mocvrp2");
        EXPECT_EQ(front["solutions"][0]["objectives"][1], 10);
    }
    folder.write("depot.csv", "x,y,demand\n0,0,0\n");
    EXPECT_THAT(solve("depot.csv --domain mocvrp --set capacity=3")["solutions"][0]["objectives"],
                testing::ElementsAre(0, 0));
}

TEST_F(Cnh, RefusesWhatItCannotSolveWithTheCause) {
    const std::string model = support::read_file(folder.path("motsp2"));
    folder.write("cut", model.substr(0, model.size() / 2));
    folder.write("matrix.csv", "0,1,2\n1,0,3\n2,3,0\n");
    run("generate motsp --size 2001 --out huge.csv");
    run("generate motsp --size 5 --set objectives=4 --out four.csv");
    for (const auto& [line, cause] :
         {std::pair{"two.csv --model cut", "cut: the file is truncated"},
          {"three.csv --model motsp2", "motsp2: the model is for motsp with 2 objectives"},
          {"two.csv --model mocvrp2", "the model is for mocvrp"},
          {"four.csv", "no model for motsp with 4 objectives"},
          {"matrix.csv matrix.csv --domain motsp --model motsp2", "no coordinates"},
          {"two.csv --model motsp2 --deny coordinates", "denied"},
          {"two.csv --set backend=cpu --set device=cuda", "cannot run on device=cuda"},
          {"huge.csv --model motsp2", "up to 2000 nodes"}}) {
        expect_refusal(std::string("solve --solver cnh ") + line, cause);
    }
}

}  // namespace
}  // namespace cnh
