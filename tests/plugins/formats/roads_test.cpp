#include <gmock/gmock.h>

#include "formats/matrix_order.hpp"
#include "formats/pair_table.hpp"
#include "formats/service_matrix.hpp"

namespace formats {
namespace {

constexpr double no_road = jm::infinity;

Roads service(const std::string& json) { return read_service_matrix({"m.json", json}, {}); }

Roads pairs(const std::string& table, std::optional<bool> two_way = {}) {
    return read_pair_table({"m.csv", table}, two_way, {});
}

auto fails_with(const std::string& cause) {
    return testing::ThrowsMessage<jm::BadInput>(testing::HasSubstr(cause));
}

TEST(Roads, EveryFormGivesTheSame) {
    for (
        const Roads& roads :
        {service(
             R"({"code": "Ok", "distances": [[0, 1500], [null, 0]], "durations": [[0, 90.5], [null, 0]]})"),
         service(
             R"([{"originIndex": 1, "destinationIndex": 0, "status": {}, "condition": "ROUTE_NOT_FOUND"},
                      {"destinationIndex": 1, "distanceMeters": 1500, "duration": "90.5s", "condition": "ROUTE_EXISTS"},
                      {"originIndex": 1, "destinationIndex": 1, "duration": "0s", "condition": "ROUTE_EXISTS"}])"),
         service(R"({"status": "OK", "rows": [
              {"elements": [{"status": "ZERO_RESULTS"},
                            {"status": "OK", "distance": {"value": 1500}, "duration": {"value": 90.5}}]},
              {"elements": [{"status": "ZERO_RESULTS"}, {"status": "ZERO_RESULTS"}]}]})"),
         pairs("from,to,distance (m),duration_seconds\nA,B,1500,90.5\n"),
         pairs("Roads\n\nTime (s);Origin ID;Destination "
               "ID;Metres\n90,5;A;B;1.500\n;b;a;\n0;A;A;0\n")}) {
        EXPECT_THAT(roads.distances->weights, testing::ElementsAre(0, 1500, no_road, 0));
        EXPECT_THAT(roads.times->weights, testing::ElementsAre(0, 90.5, no_road, 0));
        EXPECT_EQ(roads.distances->unit + " " + roads.times->unit, "m s");
    }
    EXPECT_THAT(read_matrix_table({"m.csv", ",A,B\nA,0,1:30\nB,inf,0\n"}).weights,
                testing::ElementsAre(0, 90, no_road, 0));
}

TEST(Roads, AServicesFailureIsNoMissingRoad) {
    const auto refused = [](const std::string& json, const std::string& cause) {
        EXPECT_THAT([&] { service(json); }, fails_with(cause)) << json;
    };
    refused(R"({"code": "TooBig", "message": "Too many table coordinates"})", "'TooBig': Too many");
    refused(R"([{"error": {"code": 400, "message": "Bad key", "status": "INVALID_ARGUMENT"}}])",
            "Bad key");
    refused(
        R"([{"originIndex": 0, "destinationIndex": 1, "status": {"code": 8, "message": "Quota"}}])",
        "'Quota'");
    refused(R"({"rows": [{"elements": [{"status": "NOT_FOUND"}]}]})", "'NOT_FOUND'");
    refused(R"({"durations": [[0, 1, 2]]})", "1 origins and 3 destinations");
    refused(R"({"durations": [[0, "1"], [1, 0]]})", "durations[0][1] is '1'");
    refused(R"([{"distanceMeters": 5}, {"distanceMeters": 6}])", "ask for originIndex");
    refused(R"([{"originIndex": 1, "duration": "5s"}, {"destinationIndex": 1, "duration": "5s"},
                {"originIndex": 1, "duration": "6s"}])",
            "two elements are from 1 to 0");
    refused(
        R"([{"originIndex": 1, "duration": "500s"}, {"destinationIndex": 1, "duration": "5s", "distanceMeters": 9}])",
        "from 1 to 0 lacks its distance");
    refused(R"({"routes": []})", "this JSON is no matrix");
}

TEST(Roads, HalfOfThePairsNeedADirection) {
    const std::string half = "from,to,km\nA,B,1\nA,C,2\nA,D,3\nB,C,4\nB,D,5\nC,D,6\n";
    EXPECT_THAT([&] { pairs(half); }, fails_with("--set two_way=true"));
    EXPECT_EQ(pairs(half, false).distances->weights[4], no_road);
    EXPECT_EQ(pairs(half, true).distances->weights[4], 1);
    EXPECT_EQ(pairs(half + "B,A,9\n", true).distances->weights[4], 9);
    EXPECT_THAT([&] { pairs(half + "A,B,7\n"); },
                fails_with("m.csv:8: cell C8: an earlier row has another value"));
    EXPECT_THAT([&] { pairs(half + "B,A,far\n"); }, fails_with("'far' is not a finite number"));
}

TEST(Roads, WaypointsPutTheRowsInTheStopsOrder) {
    const MatrixTable matrix =
        *service(R"({"durations": [[0, 1, 2], [3, 0, 4], [5, 6, 0]], "sources": [
        {"location": [5.0, 52.0]}, {"location": [5.1, 52.001], "distance": 111}, {"location": [5.2, 52.0]}]})")
             .times;
    EXPECT_THAT(rows_by_waypoint(matrix, {{5.2, 52}, {5.1, 52}}, {}), testing::ElementsAre(2, 1));
    EXPECT_THAT([&] { rows_by_waypoint(matrix, {{5.2, 52}, {5.3, 52}, {5, 52}}, {"A", "B", "C"}); },
                fails_with("none of its locations is at 'B'"));
}

}  // namespace
}  // namespace formats
