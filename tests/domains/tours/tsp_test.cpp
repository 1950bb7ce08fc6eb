#include <fmt/format.h>

#include "commands.hpp"
#include "formats/table.hpp"

namespace tours {
namespace {

using testing::HasSubstr;

// The corners of a rectangle of 30 by 40, in an order that crosses itself.
constexpr const char* rectangle =
    "NAME : r\nTYPE : TSP\nDIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n"
    "1 0 0\n2 30 40\n3 30 0\n4 0 40\nEOF\n";

class Tsp : public testing::Test {
protected:
    std::string tour_file(const std::string& nodes) const {
        return folder.write("given.tour", "TYPE : TOUR\nTOUR_SECTION\n" + nodes + "\n-1\n");
    }
    static double length(const std::string& instance, const std::string& solution) {
        return result_of({"evaluate", instance, "--solution", solution})["objectives"][0];
    }
    nlohmann::json solve_table(const std::string& content) const {
        return solutions_of({folder.write("table.csv", content), "--domain", "tsp"})[0];
    }

    support::Folder folder;
    std::string instance = folder.write("rectangle.tsp", rectangle);
};

TEST_F(Tsp, ReproducesHyFlexsLengthWithoutRounding) {
    SKIP_WITHOUT_BENCHMARKS();
    const std::string checks = support::read_file(support::benchmark_path("chesc/checks.csv"));
    const std::size_t row = checks.find("\ntsp,0,") + 1;
    const Words cells = jm::split(checks.substr(row, checks.find('\n', row) - row), ',');
    std::string nodes;
    for (const std::string& city : jm::split(cells.at(3), ' ')) {
        nodes += fmt::format("{}\n", std::stoi(city) + 1);
    }
    EXPECT_NEAR(result_of({"evaluate", support::benchmark_path("chesc/tsp/pr299.tsp"), "--set",
                           "rounding=none", "--solution", tour_file(nodes)})["objectives"][0],
                std::stod(cells[2]), 1e-6);
}

TEST_F(Tsp, OffersTheClassicSetForSymmetricDistances) {
    EXPECT_EQ(solutions_of(
                  {instance, "--set", "heuristics=classic", "--threads", "2"})[0]["objectives"][0],
              140);
    expect_refusal({"solve", folder.write("roads.csv", "0,1,2\n3,0,4\n5,6,0\n"), "--domain", "tsp",
                    "--set", "heuristics=classic"},
                   {"the same both ways"});
}

TEST_F(Tsp, MeasuresAndSolvesThePublishedFiles) {
    SKIP_WITHOUT_BENCHMARKS();
    const std::string content = support::read_file(support::benchmark_path("formats/expected.csv"));
    const formats::Table table(
        {"expected.csv", content}, [](std::string_view key) { return key == "file"; }, "");
    int checked = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const auto text = [&](const char* key) { return table.text(row, *table.column(key)); };
        if (!text("type").ends_with("TSP")) {
            continue;
        }
        SCOPED_TRACE(text("file"));
        ++checked;
        const std::string file = support::benchmark_path("formats/" + text("file"));
        const int size = std::stoi(text("dimension"));
        const double optimum = std::stod(text("known_optimum"));
        std::string identity;
        for (int node = 1; node <= size; ++node) {
            identity += fmt::format("{}\n", node);
        }
        EXPECT_EQ(length(file, tour_file(identity)), std::stod(text("identity_tour_length")));
        if (!text("solution_file").empty()) {
            EXPECT_EQ(length(file, support::benchmark_path("formats/" + text("solution_file"))),
                      optimum);
        }
        // So short a run ends in another local optimum for about one seed in thirty.
        double found = solutions_of({file}, 10000)[0]["objectives"][0];
        if (size <= 50 && found > optimum) {
            found = solutions_of({file, "--seed", "2"}, 10000)[0]["objectives"][0];
        }
        EXPECT_GE(found, optimum);
        EXPECT_LE(found, optimum * (size <= 50 ? 1 : 1.03));
    }
    EXPECT_EQ(checked, 16);
}

TEST_F(Tsp, APictureOfAMatrixIsRefusedBeforeTheSearch) {
    const std::string matrix = folder.write("matrix.csv", "0,1,2\n1,0,3\n2,3,0\n");
    expect_refusal(
        {"solve", matrix, "--domain", "tsp", "--time", "1000", "--plot", folder.path("tour.svg")},
        {"no coordinates"});
}

TEST_F(Tsp, ReadsBackWhatItWrites) {
    const std::string made = folder.path("made.tsp");
    ASSERT_EQ(support::journeyman({"generate", "tsp", "--size", "60", "--out", made}).status, 0);
    for (const char* name : {"best.tour", "best.csv", "best.json"}) {
        const nlohmann::json best = solutions_of({made, "--out", folder.path(name)})[0];
        EXPECT_EQ(best["tour"].size(), 60U);
        EXPECT_EQ(length(made, folder.path(name)), best["objectives"][0]);
        EXPECT_LE(solutions_of({made, "--start", folder.path(name)}, 1)[0]["objectives"],
                  best["objectives"]);
    }
}

TEST_F(Tsp, ListsATourFromNodeOne) {
    const nlohmann::json best = solutions_of({instance})[0];
    EXPECT_EQ(best["objectives"][0], 140);
    EXPECT_EQ(best["tour"], nlohmann::json({1, 3, 2, 4}));
}

TEST_F(Tsp, NamesEachFaultOfATour) {
    const support::Finished finished =
        support::journeyman({"evaluate", instance, "--solution", tour_file("1 2 2 9")});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, HasSubstr("node 9 is not in the instance"));
    EXPECT_THAT(finished.out, HasSubstr("node 2 is visited more than once"));
    EXPECT_THAT(finished.out, HasSubstr("nodes 3, 4 are not visited"));
    expect_refusal({"evaluate", instance, "--solution", instance}, {"TYPE : TOUR"});
    expect_refusal({"evaluate", instance, "--solution", folder.write("t.json", "{\"tour\":[0]}")},
                   {"t.json", "item 1"});
}

TEST_F(Tsp, TakesATourThatReturnsToItsStartAsClosed) {
    EXPECT_EQ(length(instance, tour_file("1 3 2 4 1")), 140);
}

TEST_F(Tsp, SolvesTinyAndDegenerateInstances) {
    const std::pair<const char*, double> cases[]{{"5,5\n", 0},
                                                 {"0,0\n3,4\n", 10},
                                                 {"0,0\n3,4\n3,0\n", 12},
                                                 {"1,1\n1,1\n1,1\n1,1\n1,1\n", 0},
                                                 {"0,0\n-4,0\n2,0\n2,0\n9,0\n1,0\n", 26}};
    for (const auto& [rows, shortest] : cases) {
        EXPECT_EQ(solve_table(std::string("x,y\n") + rows)["objectives"][0], shortest) << rows;
    }
}

TEST_F(Tsp, MeasuresLatitudeAndLongitudeInKilometres) {
    const double there_and_back = solve_table("name,lat,lon\nA,0,0\nB,0,90\n")["objectives"][0];
    EXPECT_NEAR(there_and_back, 20015, 25);
}

TEST_F(Tsp, FollowsTheCheapDirectionOfAMatrix) {
    const std::string matrix = "0,9,9,1\n1,0,9,9\n9,1,0,9\n9,9,1,0\n";
    const nlohmann::json best = solve_table(matrix);
    EXPECT_EQ(best["objectives"][0], 4);
    EXPECT_EQ(best["tour"], nlohmann::json({1, 4, 3, 2}));
    EXPECT_EQ(solutions_of({instance, "--set", "matrix=" + folder.write("m.csv", matrix)})[0],
              best);
}

TEST_F(Tsp, TakesAMatrixOfPlacesNamedLikeCoordinatesForAMatrix) {
    EXPECT_EQ(
        solve_table(",W,X,Y,Z\nW,0,9,9,1\nX,1,0,9,9\nY,9,1,0,9\nZ,9,9,1,0\n")["objectives"][0], 4);
}

TEST_F(Tsp, ReadsVrplibsFormOfATour) {
    const std::string one = folder.write("one.vrp", std::string("VEHICLES : 1\n") + rectangle);
    EXPECT_EQ(length(one, folder.write("one.sol", "Route #1: 2 1 3\nCost: 140\nOptimal: True\n")),
              140);
    expect_refusal({"solve", folder.write("two.vrp", std::string("VEHICLES : 2\n") + rectangle)},
                   {"--domain cvrp"});
}

TEST_F(Tsp, TakesColumnsAsTheUserSaysAndRefusesWindows) {
    const std::string table =
        folder.write("t.csv", "Ort,Ost,Nord,kg,Termin\nA,0,0,1,\nB,3,4,2,9:00-10:00\n");
    const std::string columns = "columns=Ort=name,Ost=x,C=y";
    expect_refusal({"solve", table, "--domain", "tsp", "--set", columns}, {"Termin=none"});
    const nlohmann::json best =
        solutions_of({table, "--domain", "tsp", "--set", columns + ",Termin=none"})[0];
    EXPECT_EQ(best["objectives"][0], 10);
    EXPECT_EQ(best["columns"]["Nord"], "y");
    EXPECT_EQ(best["columns"]["kg"], "none");
}

TEST_F(Tsp, AnItineraryFollowsLabelsWhenRowsAreReordered) {
    const std::string saved = folder.path("saved.csv");
    solutions_of({folder.write("t.csv", "name,x,y\nA,0,0\nB,3,0\nC,3,4\nD,0,4\n"), "--domain",
                  "tsp", "--out", saved});
    EXPECT_EQ(
        result_of({"evaluate", folder.write("t.csv", "name,x,y\nA,0,0\nC,3,4\nB,3,0\nD,0,4\n"),
                   "--domain", "tsp", "--solution", saved})["objectives"][0],
        14);
}

TEST_F(Tsp, RefusesWhatItCannotSolveFaithfully) {
    const auto refuse = [&](const std::string& content, const Words& phrases) {
        expect_refusal({"solve", folder.write("bad.csv", content), "--domain", "tsp"}, phrases);
    };
    refuse("x,y\n0,0\n1,one\n", {"bad.csv:3", "one"});
    refuse("x,height\n0,0\n", {"column y is missing"});
    refuse("name,x,y\nA,1,2\nB,3,5\nTotal,4,7\n", {"bad.csv:4", "sum of the others"});
    refuse("x,y\n", {"bad.csv"});
    refuse("x1,y1,x2,y2\n0,0,0,0\n", {"--domain motsp"});
    refuse("0,1.5,1e18\n1.5,0,2.5\n1e18,2.5,0\n", {"too wide a range"});
    refuse(
        "TYPE : TSP\nDIMENSION : 2\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n"
        "FIXED_EDGES_SECTION\n1 2\n-1\n",
        {"FIXED_EDGES_SECTION"});
    expect_refusal({"generate", "tsp", "--size", "200001", "--out", folder.path("big.tsp")},
                   {"200000"});
}

}  // namespace
}  // namespace tours
