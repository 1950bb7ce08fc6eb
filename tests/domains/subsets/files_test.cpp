// The files of knapsack and maxcut, through the program.
#include "domains/tours/commands.hpp"

namespace {

using nlohmann::json;
using tours::expect_refusal;
using tours::Words;

struct SubsetFiles : testing::Test {
    std::string file(const std::string& content) {
        return folder.write("file" + std::to_string(++files), content);
    }
    static json solve(Words arguments) {
        arguments.insert(arguments.end(), {"--solver", "fsils"});
        return tours::solutions_of(arguments, 2000)[0];
    }
    void expect_refused(const std::string& domain, const std::string& content,
                        const Words& phrases) {
        expect_refusal({"solve", file(content), "--domain", domain}, phrases);
    }

    support::Folder folder;
    int files = 0;
    // Of the 16 selections, items 2 and 3 are the best that fit.
    const std::string items = "npieces: 4\ncapacity: 10\n1 9 10\n2 6 4\n3 5 5\n4 1 6\n";
    // An odd cycle, so every cut misses an edge; the best misses the lightest.
    const std::string cycle = "5 5\n1 2 3\n2 3 4\n3 4 5\n4 5 6\n5 1 2\n";
};

TEST_F(SubsetFiles, EveryLayoutOfAKnapsackGivesItsOptimum) {
    const Words layouts{items, "4 10\n9 10\n6 4\n5 5\n1 6",
                        "Van\r\nNPIECES:;4\r\nCapacity;10\r\nid;profit;weight\r\n\r\n"
                        "4;1;6\r\n2;6;4\r\n3;5;5\r\n1;9;10\r\n"};
    for (const std::string& layout : layouts) {
        const json best = solve({file(layout), "--domain", "knapsack"});
        EXPECT_EQ(best["objectives"][0], 11);
        EXPECT_EQ(best["items"], json({2, 3}));
        EXPECT_EQ(best["weight"], 9);
    }
}

TEST_F(SubsetFiles, EveryLayoutOfAGraphGivesItsOptimum) {
    EXPECT_EQ(solve({file(cycle)})["objectives"][0], 18);
    const std::string table = "Ring\n5,7\nu,v,w\n1,2,1\n2,1,2\n2,3,4\n3,4,5\n4,5,6\n5,1,2\n3,3,9";
    EXPECT_EQ(solve({file(table)})["objectives"][0], 18);
    EXPECT_EQ(solve({file("3 3\n1 2\n2 3\n1 3\n"), "--domain", "maxcut"})["objectives"][0], 2);
}

TEST_F(SubsetFiles, AFlowShopThatCouldBeAGraphStaysAFlowShop) {
    EXPECT_TRUE(solve({file("3 2\n3 1 4\n2 3 1\n")}).contains("order"));
}

TEST_F(SubsetFiles, BadInstancesAreRefusedWithTheirLine) {
    expect_refused("knapsack", items + "5 1 1\n", {":7:", "goes on after its 4 items"});
    expect_refused("knapsack", "3 10\n1 2\n3 4\n", {":3:", "ends after 2 of its 3"});
    expect_refused("knapsack", "2 10\n1\n2 3 4\n", {":2:", "profit and weight"});
    expect_refused("knapsack", "1 10\n1.5 2\n", {":2:", "whole number", "1.5"});
    expect_refused("knapsack", "1 10\nWeight Value\n1 2\n", {":2:", "before the weights"});
    for (const std::string heading : {"w,p", "Size;Value", "# weight (kg), profit (EUR)"}) {
        expect_refused("knapsack", "1 10\n" + heading + "\n1 2\n", {":2:", "before the weights"});
        expect_refused("knapsack", heading + "\n1 10\n1 2\n", {":1:", "before the weights"});
    }
    expect_refused("knapsack", "npieces 2\n9\n1 2 3\n1 4 5\n", {":4:", "item 1 is listed twice"});
    expect_refused("knapsack", "2 9\n9e14 1\n9e14 1\n", {":3:", "10^15"});
    expect_refused("maxcut", cycle + "1 3 1\n", {":7:", "goes on after its 5 edges"});
    expect_refused("maxcut", "4 2\n1 2 1\n", {":2:", "ends after 1 of its 2"});
    expect_refused("maxcut", "4 2\n1 2 1\n3 4\n", {":3:", "and a weight"});
    expect_refused("maxcut", "4 2\nNA 2 1\n3 4 1\n", {":2:", "not 'NA'"});
    expect_refused("maxcut", "4 1\n0 2 1\n", {":2:", "from 1 up to 4"});
    expect_refused("maxcut", "1 2 1\n2 3 1\n", {":1:", "count the vertices"});
}

TEST_F(SubsetFiles, SolutionsAreValuedAsTheyStand) {
    const auto value = [&](const std::string& instance, const std::string& solution) {
        return tours::result_of(
            {"evaluate", file(instance), "--solution", file(solution)})["objectives"][0];
    };
    EXPECT_EQ(value(items, "2 4"), 7);
    EXPECT_EQ(value(cycle, "1\n3\n"), 14);
    EXPECT_EQ(value(cycle, "2, 4, 5"), 14);
    const support::Finished heavy =
        support::journeyman({"evaluate", file(items), "--solution", file("1 2")});
    EXPECT_EQ(heavy.status, 1);
    EXPECT_THAT(heavy.out, testing::HasSubstr("weigh 14, but the capacity is 10"));
    EXPECT_EQ(solve({file(items), "--start", file("1 2 3 4")})["objectives"][0], 11);
    expect_refusal({"evaluate", file(cycle), "--solution", file("1\n1")}, {":2:", "twice"});
    expect_refusal({"evaluate", file(items), "--solution", file("0 1 1 0")}, {"from 1 up to 4"});
}

TEST_F(SubsetFiles, PublicInstancesAreRecognisedAndNearlySolved) {
    SKIP_WITHOUT_BENCHMARKS();
    const auto best = [](const char* name) -> double {
        return solve({support::benchmark_path(std::string("chesc/") + name)})["objectives"][0];
    };
    for (const auto& [name, known] : {std::pair("knapsack/0.kp", 104'046),
                                      {"maxcut/g14.rud", 3064},
                                      {"maxcut/g3-8.txt", 41'684'814}}) {
        EXPECT_THAT(best(name), testing::AllOf(testing::Le(known), testing::Gt(0.9 * known)));
    }
}

}  // namespace
