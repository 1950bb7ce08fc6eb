// The solutions that the routing domains write, check and start from.
#include "domains/routing/desk.hpp"

namespace routing_test {
namespace {

using testing::ContainsRegex;
using testing::Not;

class RoutingSolutions : public Desk {
protected:
    void SetUp() override { write("stops.csv", heading + east + north); }

    // The names of each route's stops.
    static std::vector<std::string> visits(const json& solution) {
        std::vector<std::string> routes;
        for (const json& route : solution["details"]) {
            std::string& names = routes.emplace_back();
            for (const json& stop : route["stops"]) {
                names += stop["name"].get<std::string>() + "/";
            }
        }
        return routes;
    }

    const std::string heading = "name,x,y,demand,address,route\nHome,0,0,0,,\n";
    const std::string east = "=A,10,0,0.1,\"1 <b>St, Town\",old\nCafé,20,0,0.2,2 Rd,old\n";
    const std::string north = "\"C \"\"1\"\"\",0,10,0.3,=cmd(),old\n";
    const std::string instance = "stops.csv --domain ovrp --set capacity=0.3 --set speed=30";
    const std::vector<std::string> formats{"sol", "json", "csv", "geojson"};
    const std::string outputs = " --out a.sol --out a.json --out a.csv --out a.geojson";
};

TEST_F(RoutingSolutions, EachFormatHoldsTheStopsInOrder) {
    write("start.sol", "Route #1: 1 2\nRoute #2: 3\n");
    const std::string shown = search(instance + outputs + " --start start.sol", 1).out;
    EXPECT_THAT(shown, HasSubstr("2 vehicles, 3 stops, distance 30"));
    EXPECT_THAT(shown, ContainsRegex("1 +2 +0.3 +20 +40 +=A, Café"));
    EXPECT_THAT(read("a.sol"), testing::StartsWith("Route #1: 1 2\nRoute #2: 3\nCost 30\n"));
    EXPECT_EQ(read("a.csv"),
              "route,position,name,x,y,demand,load,distance,arrival,address,input route\n"
              "1,0,Home,0,0,0,0,0,0,,\n"
              "1,1,'=A,10,0,0.1,0.1,10,20,\"1 <b>St, Town\",old\n"
              "1,2,Café,20,0,0.2,0.3,20,40,2 Rd,old\n"
              "2,0,Home,0,0,0,0,0,0,,\n"
              "2,1,\"C \"\"1\"\"\",0,10,0.3,0.3,10,20,'=cmd(),old\n");
    EXPECT_EQ(json::parse(read("a.json"))["solutions"][0]["details"][0]["stops"][1]["address"],
              "2 Rd");

    const json features = json::parse(read("a.geojson"))["features"];
    ASSERT_EQ(features.size(), 2 + 4);
    EXPECT_EQ(features[0]["geometry"],
              json::parse(R"({"type": "LineString", "coordinates": [[0, 0], [10, 0], [20, 0]]})"));
    EXPECT_EQ(features[4]["properties"]["name"], "Café");
    EXPECT_EQ(features[4]["properties"]["position"], 2);
}

TEST_F(RoutingSolutions, GeoJsonPutsLongitudeFirstAndClosesClosedRoutes) {
    write("a.csv", "lat,lon\n52,5\n53,6\n");
    solve("a.csv --domain cvrp --out a.geojson");
    EXPECT_EQ(json::parse(read("a.geojson"))["features"][0]["geometry"]["coordinates"],
              json::parse("[[5, 52], [6, 53], [5, 52]]"));
}

TEST_F(RoutingSolutions, ThePageHasASheetPerRouteAndKeepsTextAsText) {
    solve(instance + " --plot a.html");
    EXPECT_THAT(read("a.html"), HasSubstr("Route 2: "));
    EXPECT_THAT(read("a.html"), HasSubstr("1 &#60;b&#62;St, Town"));
    EXPECT_THAT(read("a.html"), Not(HasSubstr("<b>")));
}

TEST_F(RoutingSolutions, AMatrixAloneCanBeDrawnAndWritten) {
    write("stops.csv", "name\nHome\nA\nB\n");
    write("m.csv", "0,3,4\n3,0,5\n4,5,0\n");
    const std::string roads = "stops.csv --domain cvrp --set matrix=m.csv";
    solve(roads + " --plot a.svg --out a.geojson");
    EXPECT_THAT(read("a.svg"), HasSubstr("<polyline"));
    EXPECT_THAT(read("a.svg"), HasSubstr("this is a sketch"));
    EXPECT_TRUE(json::parse(read("a.geojson"))["features"][0]["geometry"].is_null());
    EXPECT_EQ(cost(evaluate(roads + " --solution a.geojson")), 12);
}

TEST_F(RoutingSolutions, AStartInAnyFormatIsNeverMadeWorse) {
    run("generate cvrp --size 60 --out a.vrp");
    const double best = cost(solve("a.vrp" + outputs, 3000));
    ASSERT_GT(cost(solve("a.vrp", 1)), best);
    for (const std::string& format : formats) {
        EXPECT_EQ(cost(evaluate("a.vrp --solution a." + format)), best) << format;
        const std::string start = "a.vrp --start a." + format;
        EXPECT_LE(cost(solve(start, 20)), best);
        EXPECT_LE(cost(solve(start + " --solver simple --set acceptance=all-moves", 20)), best);
    }
}

TEST_F(RoutingSolutions, AStartFollowsNamesWhenRowsAreReordered) {
    solve(instance + outputs);
    write("stops.csv", heading + north + east);
    for (const std::string& format : formats) {
        const json result = evaluate(instance + " --solution a." + format);
        EXPECT_EQ(cost(result), 2030) << format;
        EXPECT_EQ(result["feasible"], true) << format;
    }
}

TEST_F(RoutingSolutions, AStartFitsStopsAddedAndDropped) {
    solve(instance + outputs);
    write("stops.csv", heading + north + "New,15,0,0.1,,\nCAFÉ,20,0,0.2,,\n");
    for (const std::string& format : formats) {
        const std::string start = instance + " --start a." + format;
        const std::string warnings = search(start, 1).err;
        EXPECT_THAT(warnings,
                    HasSubstr("dropped, since they are not in the instance: stop '=A'\n"));
        EXPECT_THAT(warnings, HasSubstr("added, since they are on no route: stop 'New'\n"));
        EXPECT_THAT(visits(solve(start, 1)),
                    testing::UnorderedElementsAre("New/CAFÉ/", "C \"1\"/"));
    }
}

TEST_F(RoutingSolutions, AStartThatBreaksTheLimitsIsRepaired) {
    write("a.sol", "Route #1: 3 1 2 1\n");
    EXPECT_EQ(cost(solve(instance + " --start a.sol")), 2030);
    write("a.sol", "Route #1: 1\nRoute #2: 2\nRoute #3: 3\n");
    EXPECT_EQ(cost(solve(instance + " --start a.sol --set vehicles=2")), 2030);
}

TEST_F(RoutingSolutions, RoutesKeepTheirNumbersInEveryOutput) {
    // Each arm fills a vehicle. The east shares most with route 7, but more stops keep their number
    // if the north has that one.
    write("arms.csv",
          "name,x,y,demand\nHome,0,0,0\nE1,10,0,2\nE2,11,0,2\nE3,12,0,2\nE4,13,0,2\nE5,14,0,2\n"
          "N1,0,10,5\nN2,0,11,5\nW,-10,0,10\nS,0,-10,10\n");
    write("old.csv", "route,name\n7,E1\n7,E2\n7,E3\n7,N1\n7,N2\n4,E4\n4,E5\n1,Gone\nVan 2,W\n");
    const std::string arms = "arms.csv --domain cvrp --set capacity=10";
    const auto numbers = [&](const std::string& arguments) {
        std::map<char, int> by_arm;
        const json best = solve(arms + arguments, 2000);
        for (const json& route : best["details"]) {
            by_arm[route["stops"][0]["name"].get<std::string>()[0]] = route["route"];
        }
        return by_arm;
    };
    const std::map<char, int> first{{'S', 1}, {'W', 2}, {'E', 4}, {'N', 7}};
    EXPECT_EQ(numbers(" --start old.csv --plot a.html" + outputs), first);
    EXPECT_THAT(read("a.html"), HasSubstr("Route 7: "));
    for (const std::string& format : formats) {
        EXPECT_EQ(numbers(" --threads 2 --start a." + format), first) << format;
    }
    EXPECT_THAT(evaluate(arms + " --solution old.csv")["violations"].dump(),
                HasSubstr("route 7 has a load of 16"));
}

TEST_F(RoutingSolutions, AStartByNameServesADayWithRepeatedNames) {
    write("a.csv", "order,name,x,y\n0,Home,0,0\n1,A,1,0\n2,B,0,1\n3,B,0,1\n");
    write("old.csv", "route,name\n5,A\n5,B\n");
    EXPECT_EQ(solve("a.csv --domain cvrp --start old.csv")["details"][0]["route"], 5);
}

TEST_F(RoutingSolutions, AnEditedTableIsReadByRouteAndPosition) {
    write("a.csv", "Name;Position;Route\nCafé;2;van\n\"C \"\"1\"\"\";1;bike\n=A;1,5;van\n");
    EXPECT_EQ(cost(evaluate(instance + " --solution a.csv")), 2030);
}

TEST_F(RoutingSolutions, EvaluationNamesEachBrokenRule) {
    write("a.sol", "Route #1: 2 1 2\nRoute #2:\nRoute #3: 9 1\nRoute #4: 1\nCost 0\n");
    const json result = evaluate(
        instance + " --solution a.sol --set vehicles=2 --set max_length=30 --set max_duration=70");
    EXPECT_EQ(result["feasible"], false);
    EXPECT_EQ(cost(result), 3060);
    EXPECT_THAT(
        result["violations"].get<std::vector<std::string>>(),
        ElementsAre(
            "customer 9 is not in the instance", "stop '=A' is served 3 times",
            "stop 'Café' is served 2 times", "stop 'C \"1\"' is not served",
            "route 1 has a load of 0.5, above the capacity of 0.3",
            "route 1 has a length of 40, 10 above the limit of 30",
            "route 1 has a duration of 80 min with service, 10 min above the limit of 70 min",
            "3 vehicles are used; 2 allowed"));
}

TEST_F(RoutingSolutions, WhatIsNoSolutionIsRefused) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Route #1: 1\nRoute #2: two\n", "start:2: 'two' is not a customer's number"},
        {"Route #1: 1\n2 3\n", "start:2: expected 'Route #1:'"},
        {"Route #1: 1 0 2\n", "route 1 has the depot between two stops"},
        {"hello\n", "found no solution"},
        {"route,name\n1,Elsewhere\n", "none of its stops is in this instance"},
        {"{\"routes\": [[1,\n", "the JSON ends too early"},
        {"{\"routes\": [[1, 2],]}", "unexpected ']'"},
        {R"({"routes": [[1.5]]})", "'1.5' in \"routes\" is neither"},
        {R"({"routes": 3})", "expected a list"},
        {R"({"solutions": []})", "holds no solution"},
        {R"({"features": [1, {}]})", "no feature has a list"},
        {"{\"routes\": " + std::string(100'000, '['), "nested more than"}};
    for (const auto& [content, message] : cases) {
        write("start", content);
        expect_refusal(instance + " --start start", message);
    }
}

TEST_F(RoutingSolutions, GenerateKeepsStopsWhoseTitleEndsInADate) {
    const std::string stops = "Deliveries 2027-01-02\nname,x,y\nD,0,0\nA,1,1\nB,2,5\n";
    write("stops.csv", stops);
    EXPECT_EQ(run("generate cvrp --size 5 --out stops.csv").status, 2);
    EXPECT_EQ(read("stops.csv"), stops);
}

}  // namespace
}  // namespace routing_test
