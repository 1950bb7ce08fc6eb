#include <fmt/format.h>

#include <cmath>

#include "commands.hpp"
#include "tours/domain.hpp"
#include "tours/files/generators.hpp"
#include "tours/files/point_table.hpp"

namespace tours {
namespace {

class Motsp : public testing::Test {
protected:
    std::string generated(const std::string& name, int size, int seed) const {
        return folder.write(name, tour::generate_tsplib(size, seed));
    }

    support::Folder folder;
};

TEST_F(Motsp, EachFileIsAnObjectiveAsTspMeasuresIt) {
    const Words files{generated("a.tsp", 12, 1), generated("b.tsp", 12, 2),
                      generated("c.tsp", 12, 3)};
    const nlohmann::json front = solutions_of(files);
    ASSERT_GT(front.size(), 10U);
    const nlohmann::json& middle = front[front.size() / 2];
    const std::string solution = folder.write("middle.json", middle.dump());
    for (std::size_t k = 0; k < files.size(); ++k) {
        EXPECT_EQ(result_of({"evaluate", files[k], "--solution", solution})["objectives"][0],
                  middle["objectives"][k]);
    }
}

TEST_F(Motsp, ATableOfManyInstancesGivesTheLabelledOneUnrounded) {
    const std::string file = folder.write("set.csv",
                                          "instance,node,x1,y1,x2,y2\n0,0,0,0,0,0\n0,1,1,0,2,0\n"
                                          "1,0,0,0,0,0\n1,1,0.3,0.4,0,0.125\n");
    const nlohmann::json objectives = solutions_of({file, "--set", "instance=1"})[0]["objectives"];
    EXPECT_NEAR(objectives[0], 1, 1e-12);
    EXPECT_NEAR(objectives[1], 0.25, 1e-12);
    expect_refusal({"solve", file}, {"instance"});
    expect_refusal({"solve", file, "--set", "instance=2"}, {"set.csv"});
}

TEST_F(Motsp, ReadsThePublishedRandomSets) {
    SKIP_WITHOUT_BENCHMARKS();
    for (const auto& [name, objectives] : {std::pair{"bitsp20", 2U}, std::pair{"tritsp20", 3U}}) {
        const std::string file = support::benchmark_path(fmt::format("random/{}.csv", name));
        const nlohmann::json first = solutions_of({file, "--set", "instance=99"}, 50)[0];
        EXPECT_EQ(first["objectives"].size(), objectives);
        EXPECT_EQ(first["tour"].size(), 20U);
    }
}

TEST_F(Motsp, MatchesNodesByTheirLabels) {
    const std::string points = folder.write("p.csv", "name,x,y\nA,0,0\nB,3,0\nC,3,4\n");
    const std::string tolls = folder.write("t.csv", ",C,B,A\nC,0,7,1\nB,1,0,7\nA,7,1,0\n");
    const nlohmann::json front = solutions_of({points, tolls, "--domain", "motsp"});
    ASSERT_EQ(front.size(), 1U);
    EXPECT_EQ(front[0]["objectives"], nlohmann::json({12, 3}));
    EXPECT_EQ(front[0]["tour"], nlohmann::json({1, 2, 3}));
    const std::string bare = folder.write("b.csv", "0,1,1\n1,0,1\n1,1,0\n");
    EXPECT_EQ(solutions_of({bare, points, tolls, "--domain", "motsp"})[0]["tour"],
              front[0]["tour"]);
    const std::string others = folder.write("q.csv", "name,x,y\nA,0,0\nB,3,0\nD,3,4\n");
    expect_refusal({"solve", points, others, "--domain", "motsp"}, {"q.csv", "labelled", "C"});
}

TEST_F(Motsp, NamesFilesOfUnequalSize) {
    expect_refusal({"solve", generated("a.tsp", 12, 1), generated("b.tsp", 13, 2)},
                   {"b.tsp has 13 nodes", "a.tsp has 12"});
}

TEST_F(Motsp, RefusesTooFewOrTooManyObjectivesOrNodes) {
    const std::string file = generated("a.tsp", 5, 1);
    expect_refusal({"solve", file, "--domain", "motsp"}, {"two objectives or more"});
    const std::string three = folder.write("three.csv", "x1,y1,x2,y2,x3,y3\n0,0,0,0,0,0\n");
    expect_refusal({"solve", three, three, three}, {"9 objectives; the limit is 8"});
    const std::string large = generated("large.tsp", tour::max_multi_objective_nodes + 1, 1);
    expect_refusal({"solve", large, large}, {"large.tsp has 20001 nodes"});
    expect_refusal({"solve", folder.write("t.csv", "x1,y1,x2\n0,0,0\n")}, {"y2 is missing"});
}

std::vector<tour::Layer> layers_of(const std::string& table) {
    return tour::read_point_table({"table.csv", table}, "", "table");
}

TEST(MotspGenerator, DrawsEachCoordinateUniformlyAndIndependently) {
    constexpr int size = 4000;
    const std::string table = tour::generate_table(size, 1, 3);
    EXPECT_EQ(table, tour::generate_table(size, 1, 3));
    EXPECT_NE(table, tour::generate_table(size, 2, 3));
    const std::vector<tour::Layer> layers = layers_of(table);
    ASSERT_EQ(layers.size(), 3U);
    int cells[2][2][2]{};
    for (int node = 0; node < size; ++node) {
        const geometry::Point first = layers[0].places[node];
        const geometry::Point last = layers[2].places[node];
        ASSERT_TRUE(std::min({first.x, first.y, last.x}) >= 0 &&
                    std::max({first.x, first.y, last.x}) < 1);
        ++cells[first.x < 0.5][first.y < 0.5][last.x < 0.5];
    }
    for (int cell = 0; cell < 8; ++cell) {
        const int count = cells[cell / 4][cell / 2 % 2][cell % 2];
        EXPECT_NEAR(count, size / 8.0, 80);
    }
}

TEST(MotspFeatures, GiveEachNodesCoordinatesAndScoreSequences) {
    const tour::Domain domain(layers_of("y2,x1,y1,x2\n1,0,0,2\n1,3,0,7\n13,3,4,7\n"));
    const jm_matrix matrix = domain.matrix("coordinates");
    EXPECT_EQ(matrix.rows, 3U);
    EXPECT_THAT(std::vector(matrix.values, matrix.values + matrix.rows * matrix.columns),
                testing::ElementsAre(0, 0, 2, 1, 3, 0, 7, 1, 3, 4, 7, 13));

    tour::Domain::Context context(domain, {}, 1);
    tour::Tour tour;
    context.decode(std::vector{2, 0, 1}, tour);
    EXPECT_EQ(tour.lengths, (tour::Lengths{12, 30}));
    const auto items = context.encode(tour);
    EXPECT_THAT(std::vector(items.begin(), items.end()), testing::ElementsAre(0, 1, 2));
    EXPECT_THROW(context.decode(std::vector{2, 0, 0}, tour), jm::BadInput);
    EXPECT_THROW(context.decode(std::vector{0, 1, -1}, tour), jm::BadInput);
}

TEST(MotspFeatures, SayWhyThereAreNoCoordinates) {
    std::vector<tour::Layer> layers = layers_of("x1,y1,x2,y2\n0,0,0,0\n1,1,1,1\n");
    layers.back().metric = geometry::Metric(2, {0, 1, 2, 0});
    const tour::Domain domain(std::move(layers));
    EXPECT_THAT([&] { domain.matrix("coordinates"); },
                testing::ThrowsMessage<jm::BadInput>(testing::HasSubstr("no coordinates")));
}

}  // namespace
}  // namespace tours
