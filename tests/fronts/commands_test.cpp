// Fronts from end to end: the solvers, and the commands that a person chooses with.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "common/json.hpp"
#include "support/program.hpp"

namespace {

using journeyman::Json;
using testing::HasSubstr;
using Words = std::vector<std::string>;
using Point = std::vector<double>;

class Commands : public testing::Test {
protected:
    void SetUp() override {
        output({"generate", "motsp", "--size", "30", "--out", "tour.csv"});
        output({"generate", "mocvrp", "--size", "20", "--out", "fleet.vrp"});
    }

    support::Finished run(const Words& words) const {
        return support::journeyman(words, {"", folder.path()});
    }
    std::string output(const Words& words) const {
        const support::Finished finished = run(words);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    }
    Json json(Words words) const {
        words.emplace_back("--json");
        return Json::parse(output(words));
    }
    static Words solve(const std::string& file, Words more) {
        more.insert(more.begin(), {"solve", file, "--domain", domain_of(file)});
        return more;
    }
    static std::string domain_of(const std::string& file) {
        return file.ends_with(".vrp") ? "mocvrp" : "motsp";
    }
    Point evaluate(const std::string& file, const std::string& solution) const {
        return json({"evaluate", file, "--domain", domain_of(file), "--solution", solution})
            .at("objectives");
    }
    static std::vector<Point> points(const Json& result) {
        std::vector<Point> all;
        for (const Json& solution : result.at("solutions")) {
            all.push_back(solution.at("objectives"));
        }
        return all;
    }
    static testing::Matcher<Point> near(const Point& point) {
        return testing::Pointwise(testing::DoubleNear(1e-9), point);
    }

    support::Folder folder;
};

TEST_F(Commands, StartingFromAFrontLosesNoneOfIt) {
    for (const char* file : {"tour.csv", "fleet.vrp"}) {
        folder.write("printed.json", output(solve(file, {"--steps", "3000", "--out", "f.json",
                                                         "--out", "f.csv", "--json"})));
        for (const char* start : {"f.json", "f.csv", "printed.json"}) {
            SCOPED_TRACE(std::string(file) + " from " + start);
            output(solve(file,
                         {"--start", start, "--steps", "2", "--threads", "2", "--out", "g.txt"}));
            EXPECT_LE(json({"indicators", "g.txt", "--against", "f.json"})[0].at("epsilon"), 1e-9);
            EXPECT_THAT(
                run({"evaluate", file, "--domain", domain_of(file), "--solution", start}).err,
                HasSubstr("this is the first"));
        }
    }
}

TEST_F(Commands, EveryFormatHoldsTheSameFront) {
    const auto front =
        points(json(solve("tour.csv", {"--solver", "moead", "--steps", "3000", "--out", "f.txt",
                                       "--out", "f.csv", "--out", "f.json", "--plot", "f.html"})));
    ASSERT_GT(front.size(), 20);
    double area = 0;
    for (std::size_t row = 0; row < front.size(); ++row) {
        area += (30 - front[row][0]) * ((row > 0 ? front[row - 1][1] : 30) - front[row][1]);
    }
    const Json scores = json(
        {"indicators", "f.txt", "f.csv", "f.json", "--reference", "30,30", "--against", "f.txt"});
    ASSERT_EQ(scores.size(), 3);
    for (const Json& score : scores) {
        EXPECT_NEAR(score.at("hypervolume"), area, 1e-9);
        EXPECT_EQ(score.at("share_found"), 1);
    }
    EXPECT_THAT(output({"indicators", "f.txt"}),
                testing::AllOf(HasSubstr("scaling: none"), HasSubstr("reference point: ")));
    EXPECT_THAT(support::read_file(folder.path("f.html")), HasSubstr(R"("files":{"tour":)"));
}

TEST_F(Commands, AChoiceIsTheSameWhileSolvingAndLater) {
    for (const auto& [file, format] : {std::pair("tour.csv", "tour"), {"fleet.vrp", "sol"}}) {
        const Words search = solve(file, {"--solver", "nsga2", "--steps", "3000"});
        Words whole = search;
        whole.insert(whole.end(), {"--out", "f.json"});
        const auto front = points(json(whole));
        const Point& middle = front.at(front.size() / 2);
        const std::string bound = "2<=" + Json(middle[1]).dump();
        const std::string now = std::string("now.") + format;
        const std::string later = std::string("later.") + format;

        Words bounded = search;
        bounded.insert(bounded.end(), {"--bound", bound, "--out", now});
        EXPECT_THAT(points(json(bounded)), testing::ElementsAre(middle));
        output({"choose", "f.json", "--bound", bound, "--out", later});
        EXPECT_EQ(support::read_file(folder.path(now)), support::read_file(folder.path(later)));
        EXPECT_THAT(evaluate(file, later), near(middle));

        const auto three = points(json({"choose", "f.json", "--thin", "3", "--out", later}));
        ASSERT_EQ(three.size(), 3);
        EXPECT_THAT(evaluate(file, std::string("later-3.") + format), near(front.back()));
    }
}

TEST_F(Commands, CsvHoldsTheStopsOfOnePickAndTheRowsOfSeveral) {
    output(solve("fleet.vrp",
                 {"--steps", "500", "--pick", "knee", "--out", "one.csv", "--out", "one.sol"}));
    EXPECT_THAT(evaluate("fleet.vrp", "one.csv"), near(evaluate("fleet.vrp", "one.sol")));
    output(solve("fleet.vrp", {"--steps", "500", "--thin", "2", "--out", "two.csv"}));
    EXPECT_EQ(json({"indicators", "two.csv"})[0]["points"], 2);
}

TEST_F(Commands, ABoundThatNoPointMeetsStillSavesTheFront) {
    const support::Finished finished =
        run(solve("fleet.vrp", {"--steps", "500", "--bound", "longest<=0.1", "--out", "f.txt",
                                "--out", "p.sol"}));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("longest route must be at most 0.1"));
    EXPECT_TRUE(std::filesystem::exists(folder.path("f.txt")));
    EXPECT_FALSE(std::filesystem::exists(folder.path("p.sol")));
}

TEST_F(Commands, MistakesAreRefusedBeforeAnySearch) {
    folder.write("f.txt", "1 2\n2 1\n");
    const std::vector<std::pair<Words, std::string>> cases{
        {solve("fleet.vrp", {"--out", "f.xlsx"}), "must end in"},
        {solve("fleet.vrp", {"--weights", "1"}), "each of the 2 objectives"},
        {solve("fleet.vrp", {"--pick", "cost"}), "names no objective"},
        {solve("fleet.vrp", {"--bound", "2"}), "must look like"},
        {solve("fleet.vrp", {"--thin", "3", "--pick", "knee"}), "one way only"},
        {{"solve", "fleet.vrp", "--domain", "cvrp", "--solver", "simple", "--thin", "3"},
         "several"},
        {{"choose", "f.txt", "--out", "p.sol"}, "holds no solution files"},
        {{"choose", "f.txt", "--thin", "1", "--out", "f.txt"}, "is an input too"},
        {{"choose", "f.txt", "--point", "3"}, "from 1 to 2"},
        {{"indicators", "f.txt", "--reference", "1,5"}, "excludes the whole front"},
        {{"indicators", "f.txt", "--reference", "5"}, "has 1 number"},
        {{"indicators", "f.txt", "--scale", "0,1"}, "positive divisor"}};
    for (const auto& [words, message] : cases) {
        const support::Finished finished = run(words);
        EXPECT_EQ(finished.status, 2) << message;
        EXPECT_THAT(finished.err, HasSubstr(message));
    }
}

TEST_F(Commands, IndicatorsReproducePublishedHypervolumes) {
    SKIP_WITHOUT_BENCHMARKS();
    const auto volume = [&](const std::string& name, const char* scale, const char* reference) {
        return json({"indicators", support::benchmark_path("motsp/fronts/" + name), "--normalise",
                     "--scale", scale, "--reference", reference})[0]["hypervolume"]
            .get<double>();
    };
    EXPECT_NEAR(volume("kroAB100.txt", "3955,3938", "60,60"), 0.781521, 1e-6);
    EXPECT_NEAR(volume("dimacsABC15.txt", "999,954,945", "15,15,15"), 0.415692, 1e-6);
}

class Solvers : public Commands, public testing::WithParamInterface<const char*> {};

TEST_P(Solvers, RepeatTheirFrontsAndImproveOnTheirStart) {
    for (const char* file : {"tour.csv", "fleet.vrp"}) {
        const auto search = [&](const char* steps, const char* threads, const char* out) {
            return points(json(solve(file, {"--solver", GetParam(), "--steps", steps, "--threads",
                                            threads, "--out", out})));
        };
        search("1", "1", "first.txt");
        EXPECT_EQ(search("600", "2", "last.txt"), search("600", "2", "last.txt"));
        const Json scores = json({"indicators", "first.txt", "last.txt"});
        EXPECT_GT(scores[1]["hypervolume"], scores[0]["hypervolume"]) << file;
    }
}

// Three objectives on seven nodes, against all 720 tours.
TEST_P(Solvers, FindAnExactFront) {
    constexpr int nodes = 7;
    const auto place = [](int node, int axis) {
        return (node * node * (axis + 3) + node * axis) % 23;
    };
    std::string table = "x1,y1,x2,y2,x3,y3\n";
    for (int cell = 0; cell < nodes * 6; ++cell) {
        table += std::to_string(place(cell / 6, cell % 6)) + (cell % 6 == 5 ? "\n" : ",");
    }
    folder.write("small.csv", table);
    const auto found =
        points(json(solve("small.csv", {"--solver", GetParam(), "--steps", "20000"})));
    std::vector order{0, 1, 2, 3, 4, 5, 6};
    do {
        Point lengths(3);
        for (int leg = 0; leg < nodes * 3; ++leg) {
            const int k = leg % 3;
            const int from = order[leg / 3];
            const int to = order[(leg / 3 + 1) % nodes];
            lengths[k] += std::hypot(place(from, 2 * k) - place(to, 2 * k),
                                     place(from, 2 * k + 1) - place(to, 2 * k + 1));
        }
        ASSERT_TRUE(std::ranges::any_of(found, [&](const Point& point) {
            return std::ranges::equal(point, lengths,
                                      [](double a, double b) { return a <= b + 1e-9; });
        })) << testing::PrintToString(order);
    } while (std::next_permutation(order.begin() + 1, order.end()));
}

INSTANTIATE_TEST_SUITE_P(Fronts, Solvers,
                         testing::Values("nsga2", "nsga3", "moead", "mogls", "simple"),
                         [](const auto& solver) { return std::string(solver.param); });

TEST_F(Commands, NamingASolverOfOneObjectiveDecomposes) {
    for (const char* scalarisation : {"weighted-sum", "tchebycheff"}) {
        const Json result = json(
            solve("tour.csv", {"--solver", "adaphh", "--steps", "11000", "--set", "preferences=11",
                               "--set", std::string("scalarisation=") + scalarisation}));
        EXPECT_EQ(result["solver"], "adaphh");
        EXPECT_EQ(result["steps"], 11000);
        const Json& answers = result.at("by_preference");
        ASSERT_EQ(answers.size(), 11);
        // As the weight on the first objective falls, that objective must rise.
        for (const int index : {0, 5}) {
            EXPECT_LT(answers[index]["objectives"][0], answers[index + 5]["objectives"][0]);
            EXPECT_GT(answers[index]["objectives"][1], answers[index + 5]["objectives"][1]);
        }
    }
}

TEST_F(Commands, ChildSearchesAreRecorded) {
    output(solve("fleet.vrp", {"--solver", "adaphh", "--steps", "3000", "--record"}));
    const Json runs = json({"runs", "list"});
    ASSERT_EQ(runs.size(), 1);
    EXPECT_EQ(runs[0]["solver"], "adaphh");
    EXPECT_EQ(runs[0]["recorded_steps"], 3000);
}

TEST_F(Commands, ColumnsAreChosenAndNamed) {
    folder.write("plans.csv", "name,time,co2,cost\nA,5,7,1\nB,2,8,3\n");
    folder.write("best.csv", "x,y\n5,1\n2,3\n");
    const Json score = json({"indicators", "plans.csv", "--columns", "cost,2", "--reference", "6,6",
                             "--against", "best.csv", "--against-columns", "y,x"})[0];
    EXPECT_EQ(score["hypervolume"], 14);
    EXPECT_EQ(score["share_found"], 1);
    EXPECT_EQ(score["columns"], Json(Words{"cost", "time"}));
    EXPECT_EQ(score["against_columns"], Json(Words{"y", "x"}));
    for (const char* command : {"indicators", "choose"}) {
        EXPECT_THAT(output({command, "plans.csv", "--columns", "cost,time"}),
                    HasSubstr("columns: cost, time; not used: name, co2\n"));
    }
    EXPECT_EQ(json({"choose", "plans.csv"})["columns"], Json(Words{"time", "co2", "cost"}));
}

}  // namespace
