#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "desk.hpp"

namespace routing_test {
namespace {

using Vrptw = Desk;

const std::string heading =
    "small\n\nVEHICLE\nNUMBER CAPACITY\n1 10\n\nCUSTOMER\n"
    "CUST NO.  XCOORD.  YCOORD.  DEMAND  READY TIME  DUE DATE  SERVICE   TIME\n\n";
// The corners of a rectangle of 30 by 40. The windows force a tour that crosses itself.
const std::string rectangle =
    heading + "0 0 0 0 0 300 0\n1 30 0 1 40 45 5\n2 30 40 1 130 140 5\n3 0 40 1 0 100 5\n";
const std::string clock_table =
    "name,x,y,ready,due,service_time\nDepot,0,0,8:00,13:00,\nA,30,0,8:40,8:45,5\n"
    "B,30,40,10:10,10:20,5\nC,0,40,,9:40,5\n";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST_F(Vrptw, LeavesInTimeForTheWindowsAndReportsTheTimes) {
    write("small.txt", rectangle);
    const json solution = solve("small.txt --out routes.csv --out routes.sol --plot routes.html");
    EXPECT_EQ(cost(solution), 1160);
    EXPECT_EQ(solution["routes"], json::parse("[[1, 3, 2]]"));
    // It leaves at 10, which spares all waiting, and is back at 185.
    EXPECT_EQ(solution["details"][0]["stops"][0]["arrival"], 40);
    EXPECT_EQ(solution["details"][0]["stops"][0]["start"], 40);
    EXPECT_EQ(solution["details"][0]["duration"], 175);
    EXPECT_THAT(read("routes.csv"), HasSubstr("arrival,start,ready,due"));
    EXPECT_THAT(read("routes.csv"), HasSubstr("110,130,130,130,140"));
    EXPECT_THAT(read("routes.html"), HasSubstr("Route 1: 3 stops"));
    EXPECT_EQ(cost(evaluate("small.txt --solution routes.csv")), 1160);
    EXPECT_EQ(cost(evaluate("small.txt --solution routes.sol")), 1160);
}

TEST_F(Vrptw, CountsWaitingTowardsADuration) {
    write("day.csv",
          "name,x,y,ready,due\nDepot,0,0,6:00,22:00\nA,10,0,6:00,6:30\nB,11,0,20:00,21:00\n");
    write("one.sol", "Route #1: 1 2\n");
    // A vehicle that serves both leaves at 6:20 and is back at 20:11.
    for (const std::string set : {"modern", "classic"}) {
        const std::string day = "day.csv --domain vrptw --set speed=60 --set heuristics=" + set;
        EXPECT_EQ(solve(day)["details"][0]["duration"], 831);
        EXPECT_EQ(solve(day + " --set max_duration=831")["vehicles"], 1);
        const json two = solve(day + " --set max_duration=830");
        ASSERT_EQ(two["vehicles"], 2);
        EXPECT_EQ(two["details"][0]["duration"].get<double>() +
                      two["details"][1]["duration"].get<double>(),
                  42);
    }
    EXPECT_THAT(evaluate("day.csv --domain vrptw --set speed=60 --set max_duration=480 "
                         "--solution one.sol")["violations"],
                ElementsAre(HasSubstr("a duration of 831 min with service and waiting")));
}

TEST_F(Vrptw, NamesEachLateStopAndRepairsALateStart) {
    write("small.txt", rectangle);
    write("late.sol", "Route #1: 2 3 1\n");
    write("short.txt", replaced(rectangle, "0 300", "0 250"));
    EXPECT_THAT(evaluate("short.txt --solution late.sol")["violations"],
                ElementsAre("route 1 reaches customer 3 at 165, 65 after it is due at 100",
                            "route 1 reaches customer 1 at 220, 175 after it is due at 45",
                            "route 1 reaches the depot at 255, 5 after it is due at 250"));
    EXPECT_EQ(cost(solve("small.txt --start late.sol", 3000)), 1160);
    write("part.sol", "Route #1: 1 2\n");
    EXPECT_EQ(cost(solve("small.txt --start part.sol", 1)), 1160);
}

TEST_F(Vrptw, ReadsTheSameInstanceInEveryForm) {
    write("a.vrp",
          "TYPE : CVRP\nDIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nSERVICE_TIME : 5\n"
          "NODE_COORD_SECTION\n1 30 0\n2 30 40\n3 0 40\n4 0 0\nTIME_WINDOW_SECTION\n"
          "1 40 45\n2 130 140\n3 0 100\n4 0 300\nDEPOT_SECTION\n4\n-1\nEOF\n");
    write("pasted.txt", replaced(replaced(rectangle, "NUMBER CAPACITY", "Number\u00a0Capacity\r"),
                                 "40 45", "40\u00a045"));
    write("clock.csv", clock_table);
    write("range.csv",
          "x;y;Time window;service\n0;0;8 am - 1 pm;\n30;0;8:40-8:45;5\n"
          "30;40;10:10:00 to 10:20;5\n0;40;0-9:40;5\n");
    write("seconds.csv",
          "x,y,earliest (s),latest (s),service\n0,0,,,\n30,0,2400,2700,5\n"
          "30,40,7800,8400,5\n0,40,0,6000,5\n");
    write("bare.csv",
          "CUST NO.,XCOORD.,YCOORD.,READY TIME,DUE DATE,SERVICE TIME\n1,0,0,0,300,0\n"
          "2,30,0,40,45,5\n3,30,40,130,140,5\n4,0,40,0,100,5\n");
    for (const std::string arguments :
         {"a.vrp", "pasted.txt", "clock.csv --domain vrptw --set speed=60",
          "range.csv --domain vrptw --set speed=60", "seconds.csv --domain vrptw --set speed=60",
          "bare.csv --domain vrptw"}) {
        EXPECT_EQ(solve(arguments)["routes"], json::parse("[[1, 3, 2]]")) << arguments;
    }
    const json first = solve("clock.csv --domain vrptw --set speed=120")["details"][0]["stops"][0];
    EXPECT_EQ(first["arrival"], 525);
    EXPECT_EQ(first["clock"], "08:45");
    EXPECT_EQ(solve("a.vrp --domain cvrp")["routes"], json::parse("[[1, 3, 2]]"));
}

TEST_F(Vrptw, RefusesBadFilesByLineAndCause) {
    const auto expect_for = [&](const std::string& name, const std::string& content,
                                const std::string& message) {
        write(name, content);
        expect_refusal(name + " --domain vrptw", message);
    };
    expect_for("a.txt", replaced(rectangle, "40 45", "46 45"),
               "a.txt:11: the ready time 46 is after");
    expect_for("a.txt", replaced(rectangle, "45 5", "45"),
               ":11: the line ends before the service time");
    expect_for("a.txt", replaced(rectangle, "45 5", "45 5 9"), ":11: the line goes on with '9'");
    expect_for("a.txt", replaced(rectangle, "45 5", "nan 5"),
               ":11: due date: 'nan' is not a number");
    expect_for("a.txt", replaced(rectangle, "0 1 40", "0 -1 40"), ":11: demand: '-1'");
    expect_for("a.txt", replaced(rectangle, "2 30 40", "3 30 40"),
               ":12: expected customer number 2");
    expect_for("a.txt", replaced(rectangle, "DEMAND  READY TIME", "READY TIME DEMAND"),
               ":8: expected the heading");
    expect_for("a.txt", replaced(rectangle, "1 10", "10"), ":5: the line ends before the capacity");
    expect_for("a.txt", heading, "ends before the depot's row");
    expect_for("a.csv", clock_table, "time windows need --set speed");
    expect_for("a.csv", replaced(clock_table, "8:45", "8:75"), "cell E3 (due): '8:75' is neither");
    expect_for("a.csv", replaced(clock_table, "8:45", "9"), "line 2 writes times another way");
    expect_for("a.csv", replaced(clock_table, "8:45", "1:00"), "closes before it opens");
    expect_for("a.csv", "x,y,window\n0,0,\n1,1,noon\n", "'noon' is no window");
    expect_for(
        "a.vrp",
        "TYPE : VRPTW\nDIMENSION : 1\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\nEOF\n",
        "TIME_WINDOW_SECTION is missing");
}

TEST_F(Vrptw, ExplainsWhatIsImpossible) {
    write("far.txt", replaced(rectangle, "0 100", "0 39"));
    expect_refusal("far.txt", "customer 3 is due at 39, but no vehicle can be there before 40");
    write("night.txt", replaced(rectangle, "0 300", "0 184"));
    expect_refusal("night.txt",
                   "serves customer 2 cannot be back before 185, but the depot closes at 184");
    write("clash.txt", replaced(rectangle, "0 100", "0 60"));
    expect_refusal("clash.txt", "the windows of 2 stops (1, 3)");
    EXPECT_EQ(solve("clash.txt --set vehicles=2")["vehicles"], 2);
    EXPECT_EQ(solve("clash.txt --set heuristics=classic")["vehicles"], 2) << "as in HyFlex";

    // The direct road to B is too slow, but the way by A is not.
    write("stops.csv", "name,due\nD,\nA,\nB,10\n");
    write("roads.csv", "0,4,50\n4,0,4\n9,9,0\n");
    EXPECT_EQ(cost(solve("stops.csv --domain vrptw --set matrix=roads.csv --set unit=min")), 1017);
}

TEST_F(Vrptw, TruncatesToOneDecimalAsDimacsDoes) {
    // The arcs are 10.05, 4.24 and 13.6 long, and the first two stops are due on the dot.
    write("a.txt", heading + "0 0 0 0 0 27.8 0\n1 1 10 5 0 10 0\n2 4 13 5 0 14.2 0\n");
    EXPECT_NEAR(cost(solve("a.txt --set rounding=dimacs")), 1027.8, 1e-9);
    expect_refusal("a.txt", "impossible");
}

struct Row {
    double number, x, y, demand, ready, due, service;
};

// Tries every order of the customers, and every way to cut it into routes.
double optimum(const std::string& text) {
    std::istringstream fleet(text.substr(text.find("CAPACITY") + 8));
    double capacity = 0;
    fleet >> capacity >> capacity;
    std::istringstream lines(text.substr(text.find("SERVICE TIME") + 12));
    std::vector<Row> rows;
    for (Row r{}; lines >> r.number >> r.x >> r.y >> r.demand >> r.ready >> r.due >> r.service;) {
        rows.push_back(r);
    }
    const auto arc = [](const Row& a, const Row& b) { return std::hypot(a.x - b.x, a.y - b.y); };
    double best = jm::infinity;
    do {
        std::vector<double> least(rows.size(), jm::infinity);
        least[0] = 0;
        for (std::size_t first = 1; first < rows.size(); ++first) {
            double time = 0;
            double load = 0;
            double spent = least[first - 1] + 1000;
            for (std::size_t last = first; last < rows.size(); ++last) {
                const Row& from = rows[last == first ? 0 : last - 1];
                const Row& to = rows[last];
                time = std::max(time + from.service + arc(from, to), to.ready);
                load += to.demand;
                spent += arc(from, to);
                if (time > to.due || load > capacity ||
                    time + to.service + arc(to, rows[0]) > rows[0].due) {
                    break;
                }
                least[last] = std::min(least[last], spent + arc(to, rows[0]));
            }
        }
        best = std::min(best, least.back());
    } while (std::ranges::next_permutation(rows.begin() + 1, rows.end(), {}, &Row::number).found);
    return best;
}

TEST_F(Vrptw, FindsTheOptimumOfSmallGeneratedInstances) {
    for (int seed = 1; seed <= 12; ++seed) {
        ASSERT_EQ(run("generate vrptw --size 7 --out g.txt --seed " + std::to_string(seed)).status,
                  0);
        const double best = optimum(read("g.txt"));
        EXPECT_NEAR(cost(solve("g.txt", 10000)), best, 1e-9) << read("g.txt");
        EXPECT_GE(cost(solve("g.txt --set heuristics=classic --solver simple")), best - 1e-9);
    }
}

TEST_F(Vrptw, GeneratesFamiliesWhoseWindowsAndDayDecideTheFleet) {
    for (const std::string family : {"R", "C", "RC"}) {
        const auto vehicles = [&](const std::string& settings) {
            run(fmt::format(
                "generate vrptw --size 80 --out g.txt --set density=1 --set family={}{}", family,
                settings));
            EXPECT_TRUE(read("g.txt").starts_with(family));
            return solve("g.txt", 3000).at("vehicles").get<int>();
        };
        const int tight = vehicles(" --set horizon=short --set windows=tight");
        const int wide = vehicles(" --set horizon=short --set windows=wide");
        EXPECT_GE(tight, wide + (family == "C" ? 0 : 1)) << family;
        EXPECT_GT(wide, vehicles(" --set horizon=long --set windows=wide")) << family;
    }
}

TEST_F(Vrptw, ReproducesHyFlexsObjectives) {
    SKIP_WITHOUT_BENCHMARKS();
    const std::map<std::string, std::string> files{
        {"1", "R101.txt"}, {"2", "RC103.txt"}, {"5", "C1_10_1.txt"}};
    fetch_benchmark("chesc", "checks.csv");
    int checked = 0;
    for (const std::string& line : jm::split(read("checks.csv"), '\n')) {
        if (!line.starts_with("vrptw,")) {
            continue;
        }
        const std::vector<std::string> cells = jm::split(line, ',');
        std::string routes;
        for (const std::string& route : jm::split(cells.at(3))) {
            routes += "Route: " + route + "\n";
        }
        write("check.sol", routes);
        fetch_benchmark("chesc/vrptw", files.at(cells[1]));
        const json result =
            evaluate(files.at(cells[1]) + " --solution check.sol --set heuristics=classic");
        EXPECT_THAT(result["violations"], IsEmpty());
        EXPECT_NEAR(cost(result), std::stod(cells[2]), 1e-8);
        ++checked;
    }
    EXPECT_EQ(checked, 3);
}

TEST_F(Vrptw, SolvesThePublishedFiles) {
    SKIP_WITHOUT_BENCHMARKS();
    fetch_benchmark("formats", "C101.25.3.vrptw");
    EXPECT_EQ(solve("C101.25.3.vrptw", 5000)["distance"], 1913) << "191.3, in tenths";
    fetch_benchmark("formats", "C101.txt");
    EXPECT_NEAR(cost(solve("C101.txt", 5000)), 10828.94, 0.005);
}

}  // namespace
}  // namespace routing_test
