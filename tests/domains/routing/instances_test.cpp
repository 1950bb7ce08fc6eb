// What the routing domains make of a user's instance files and settings.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "domains/routing/desk.hpp"
#include "journeyman/random.hpp"

namespace routing_test {
namespace {

using RoutingInstances = Desk;

// The depot is node 2. Customers 1 and 2 lie 10 and 20 to its east, customer 3 lies 10 north.
const std::string vrplib =
    "NAME : small\nTYPE : CVRP\nDIMENSION : 4\nEDGE_WEIGHT_TYPE : EUC_2D\nCAPACITY : 10\n"
    "NODE_COORD_SECTION\n1 10 0\n2 0 0\n3 20 0\n4 0 10\n"
    "DEMAND_SECTION\n1 4\n2 0\n3 6\n4 7\nDEPOT_SECTION\n2\n-1\nEOF\n";

std::string replaced(std::string text, const std::string& part, const std::string& by) {
    return text.replace(text.find(part), part.size(), by);
}

TEST_F(RoutingInstances, PublishedSolutionsHaveTheirPublishedCosts) {
    SKIP_WITHOUT_BENCHMARKS();
    const auto value = [&](const std::string& name, const std::string& solution,
                           const std::string& settings = "") {
        fetch_benchmark("formats", name + ".vrp");
        fetch_benchmark("formats", name + solution);
        const json result = evaluate(name + ".vrp --solution " + name + solution + settings);
        EXPECT_THAT(result["violations"], IsEmpty()) << name;
        return cost(result);
    };
    EXPECT_EQ(value("E-n13-k4", ".sol"), 247);
    EXPECT_EQ(value("A-n32-k5", ".sol"), 784);
    EXPECT_EQ(value("X-n101-k25", ".sol"), 27591);
    EXPECT_NEAR(value("CMT6", ".sol", " --set rounding=none"), 555.43, 0.005);
    EXPECT_NEAR(value("O1", ".6018522.tour"), 5 * 1000 + 6018.52, 0.005);

    fetch_benchmark("formats", "eil7.vrp");
    EXPECT_EQ(solve("eil7.vrp")["vehicles"], 2);
    fetch_benchmark("formats", "D022-04g.vrp");
    EXPECT_EQ(solve("D022-04g.vrp", 3000)["vehicles"], 4);
    fetch_benchmark("formats", "pr1002.tsp");
    fetch_benchmark("formats", "pr1002.opt.tour");
    EXPECT_EQ(cost(evaluate("pr1002.tsp --domain cvrp --solution pr1002.opt.tour")), 259045);
    fetch_benchmark("formats", "C101.25.3.vrptw");
    EXPECT_EQ(cost(solve("C101.25.3.vrptw --domain cvrp", 3000)), 1913);
    fetch_benchmark("formats", "C101.txt");
    fetch_benchmark("formats", "C101.sol");
    EXPECT_NEAR(cost(evaluate("C101.txt --domain cvrp --solution C101.sol")), 828.94, 0.005);
}

TEST_F(RoutingInstances, TheTypeChoosesTheDomainAndCustomersKeepTheirOrder) {
    write("closed.vrp", vrplib);
    write("open.vrp", replaced(vrplib, "CVRP", "OVRP"));
    EXPECT_EQ(cost(solve("closed.vrp")), 60);
    const json open = solve("open.vrp");
    EXPECT_EQ(cost(open), 2030);
    EXPECT_EQ(open["distance"], 30);
    EXPECT_THAT(open["routes"], testing::UnorderedElementsAre(json{1, 2}, json{3}));
}

TEST_F(RoutingInstances, OnlyClosedRoutesRoundByDefault) {
    write("a.vrp", vrplib);
    write("a.sol", "Route #1: 1 3\nRoute #2: 2\n");
    EXPECT_EQ(cost(evaluate("a.vrp --solution a.sol")), 10 + 14 + 10 + 40);
    EXPECT_DOUBLE_EQ(cost(evaluate("a.vrp --solution a.sol --set rounding=none")),
                     60 + std::sqrt(200));
    EXPECT_DOUBLE_EQ(cost(evaluate("a.vrp --solution a.sol --domain ovrp")), 2030 + std::sqrt(200));
}

TEST_F(RoutingInstances, AFileThatIsCutShortIsRefused) {
    for (std::size_t length = 0; length < vrplib.find("-1") + 2; length += 5) {
        write("a.vrp", vrplib.substr(0, length));
        expect_refusal("a.vrp --domain cvrp", "a.vrp");
    }
}

TEST_F(RoutingInstances, FaultsInVrplibFilesAreNamed) {
    const auto refused = [&](const std::string& part, const std::string& by,
                             const std::string& message) {
        write("a.vrp", replaced(vrplib, part, by));
        expect_refusal("a.vrp", message);
    };
    refused("3 6", "3 -6", "a.vrp:14: DEMAND_SECTION: -6 is negative");
    refused("3 6", "1 6", "a.vrp:14: node 1 is repeated");
    refused("2\n-1", "2 3 -1", "depot 2 is where vehicles start or end, but has a demand of 6");
    refused("CAPACITY", "CAPACTY", "a.vrp:5: the keyword 'CAPACTY' is unknown");
    refused("CAPACITY : 10", "", "--set capacity=");
    refused("CAPACITY", "VEHICLES : 1.5\nCAPACITY", "'1.5' is not a whole number");
}

TEST_F(RoutingInstances, FaultsInTablesAreNamedByCell) {
    const auto refused = [&](const std::string& table, const std::string& message) {
        write("a.csv", table);
        expect_refusal("a.csv --domain cvrp --set capacity=9", message);
    };
    refused("x,y,demand\n0,0,\n1,1,\n", "a.csv:3: cell C3 (demand): the value is missing");
    refused("x,y,Service\n0,0,0\n1,1,-2\n", "cell C3 (Service): '-2' is negative");
    refused("lat,lon\n0,0\n91,1\n", "cell A3 (lat): '91' is not between -90 and 90");
    refused("name,x,y\nA,0,0\nB,1,1\nB,2,2\n", "cell A4 (name): 'B' is repeated from line 3");
    refused("x,y,depot\n0,0,yes\n1,1,1\n", "cell C3 (depot): line 2 is the depot already");
    refused("x,y,depot\n0,0,North\n", "'North' is neither yes nor no");
    refused("x,y,service (weeks)\n0,0,0\n1,1,2\n", "unit 'weeks' is unknown");
    refused("name,x,y\nA,1,2\nB,3,5\nTotal,4,7\n", "sum of the others");
    refused("name,x\nA,0\n", "needs columns x and y");
    expect_refusal("a.csv", "--domain");
}

TEST_F(RoutingInstances, SpreadsheetFormsGiveTheCleanResult) {
    write("clean.csv", "name,x,y,demand\nHome,0,0,0\nA,1.5,2,0.5\nB,-3,4,1.25\nC,2,2,1\n");
    write("saved.csv",
          "\xEF\xBB\xBFMonday;;;;\r\n;;;;\r\nDEMAND;Name;X;Y;Depot\r\n0,5;A;1,5;2;\r\n"
          "1,25;B;-3;4;no\r\n;;;;\r\n;Home;0;0;Yes\r\n1;C;2;2;\r\n");
    const std::string settings = " --domain cvrp --set capacity=1.5";
    EXPECT_EQ(solve("saved.csv" + settings)["details"], solve("clean.csv" + settings)["details"]);
}

TEST_F(RoutingInstances, LatitudesAndLongitudesGiveGreatCircles) {
    // A quarter of a meridian, to the pole.
    write("a.tsv", "longitude\tlatitude\ttype\n10\t90\tshop\n179\t0\tDepot\n");
    const double quarter = 6371.0088 * std::numbers::pi / 2;
    EXPECT_NEAR(cost(solve("a.tsv --domain cvrp")), 2 * quarter, 1e-6);
    EXPECT_NEAR(cost(solve("a.tsv --domain cvrp --set unit=m")), 2000 * quarter, 1e-3);
    expect_refusal("a.tsv --domain cvrp --set unit=min", "must be m, km or mi");
}

TEST_F(RoutingInstances, DecimalLoadsAddExactly) {
    write("a.csv", "x,y,demand\n0,0,0\n1,0,0.1\n2,0,0.2\n");
    const json together = solve("a.csv --domain ovrp --set capacity=0.3");
    EXPECT_EQ(together["vehicles"], 1);
    EXPECT_EQ(together["details"][0]["load"], 0.3);
    EXPECT_EQ(solve("a.csv --domain ovrp --set capacity=0.299999999999")["vehicles"], 2);

    write("a.csv", "x,y,demand\n0,0,0\n1,0,0.30000000000000004\n2,0,1234567.1\n");
    EXPECT_EQ(solve("a.csv --domain ovrp --set capacity=1234567.4")["vehicles"], 1);
    write("a.csv", "x,y,demand\n0,0,0\n1,0,0.333333333333333\n2,0,0.666666666666667\n");
    EXPECT_THAT(search("a.csv --domain ovrp --set capacity=1").err, HasSubstr("are rounded"));
}

TEST_F(RoutingInstances, AMatrixIsMatchedByNameAndKeepsItsDirection) {
    write("a.csv", "name\nHome\nA\nB\n");
    write("m.csv", ",B,Gone,Home,A\nA,9,1,3,0\nB,0,1,9,2\nGone,1,0,1,1\nHome,1,1,0,9\n");
    const json best = solve("a.csv --domain cvrp --set matrix=m.csv");
    EXPECT_EQ(cost(best), 1 + 2 + 3);
    EXPECT_EQ(best["routes"], json::parse("[[2, 1]]"));

    write("m.csv", ",Home,A\nHome,0,1\nA,1,0\n");
    expect_refusal("a.csv --domain cvrp --set matrix=m.csv", "no row is labelled 'B'");
    write("m.csv", "0,1\n1,0\n");
    expect_refusal("a.csv --domain cvrp --set matrix=m.csv", "has 2 rows, but a.csv has 3 stops");
}

TEST_F(RoutingInstances, AMatrixMayBeLabelledWithIdsBesideTheNames) {
    write("a.csv", "id,name\n30,Home\n20,A\n10,B\n");
    write("m.csv", ",10,20,30\n10,0,2,9\n20,9,0,3\n30,1,9,0\n");
    EXPECT_EQ(solve("a.csv --domain cvrp --set matrix=m.csv")["routes"], json::parse("[[2, 1]]"));
    write("a.csv", "id,name\n30,Home\n40,A\n10,B\n");
    expect_refusal("a.csv --domain cvrp --set matrix=m.csv", "no row is labelled '40'");
}

TEST_F(RoutingInstances, AnUnlabelledMatrixFollowsTheFileWhereverTheDepotStands) {
    write("a.csv", "name,depot\nA,\nB,\nHome,x\n");
    write("m.csv", "0,9,3\n2,0,9\n9,1,0\n");
    const json best = solve("a.csv --domain cvrp --set matrix=m.csv");
    EXPECT_EQ(cost(best), 1 + 2 + 3);
    EXPECT_EQ(best["routes"], json::parse("[[2, 1]]"));
}

TEST_F(RoutingInstances, LimitsOnLengthAndDurationAddRoutes) {
    // One open route is 20 long. At 60 an hour it takes 20 minutes, and 10 more for service.
    write("a.csv", "x,y,service (s)\n0,0,0\n10,0,300\n20,0,300\n");
    const auto vehicles = [&](const std::string& settings) {
        return solve("a.csv --domain ovrp " + settings)["vehicles"];
    };
    EXPECT_EQ(vehicles("--set max_length=20"), 1);
    EXPECT_EQ(vehicles("--set speed=60 --set max_duration=30"), 1);
    EXPECT_EQ(vehicles("--set speed=60 --set max_duration=29.9"), 2);
    EXPECT_EQ(vehicles("--set speed=60 --set max_duration=29.9 --set service_time=4"), 1);
    EXPECT_EQ(vehicles("--set speed=120 --set max_duration=20"), 1);
    expect_refusal("a.csv --domain ovrp --set max_duration=30", "needs --set speed");

    write("m.csv", "0,600,1200\n600,0,600\n1200,600,0\n");
    EXPECT_EQ(vehicles("--set matrix=m.csv --set unit=s --set max_duration=30"), 1);
    EXPECT_EQ(vehicles("--set matrix=m.csv --set unit=s --set max_duration=29.9"), 2);
}

TEST_F(RoutingInstances, TheUnitDoesNotChangeThePlan) {
    // A second vehicle saves 5 km.
    write("km.csv", "x,y\n0,0\n5,0\n-5,0\n");
    write("m.csv", "x,y\n0,0\n5000,0\n-5000,0\n");
    write("headed.csv", "x (metres),y (metres)\n0,0\n5000,0\n-5000,0\n");
    write("s.csv", "seconds,1,2,3\n1,0,1800,1800\n2,1800,0,3600\n3,1800,3600,0\n");
    write("m.vrp",
          "TYPE: OVRP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 5000 "
          "0\n3 -5000 0\nEOF\n");
    EXPECT_EQ(cost(solve("km.csv --domain ovrp")), 1015);
    for (const std::string metres : {"m.csv", "m.vrp", "m.csv --set unit=m", "headed.csv"}) {
        EXPECT_EQ(cost(solve(metres + " --domain ovrp")), 1015000) << metres;
    }
    EXPECT_EQ(cost(solve("km.csv --domain ovrp --set matrix=s.csv")), 60 * 1090);
    EXPECT_EQ(solve("m.csv --domain ovrp --set unit=m --set vehicle_cost=1000")["vehicles"], 2);
    EXPECT_EQ(solve("km.csv --domain ovrp --set vehicle_cost=4 --set vehicles=1")["vehicles"], 1);
    for (const std::string speed : {"30", "30000"}) {
        EXPECT_EQ(solve("headed.csv --domain ovrp --set speed=" + speed)["details"][0]["duration"],
                  30);
    }
    expect_refusal("headed.csv --domain ovrp --set unit=km", "distances are in m");
}

TEST_F(RoutingInstances, TimesBesideSecondsNeedTheirUnit) {
    write("a.csv", "name,service\nHome,0\nA,300\n");
    write("m.csv", "0,600\n600,0\n");
    const std::string roads = "a.csv --domain ovrp --set matrix=m.csv --set unit=s";
    const auto duration = [&](const std::string& settings) {
        return solve(roads + " --set " + settings)["details"][0]["duration"];
    };
    expect_refusal(roads, "cell B3 (service): '300' may be in s or in min");
    EXPECT_EQ(duration("time_unit=s --set max_duration=900"), 15);
    EXPECT_EQ(duration("time_unit=min"), 310);
    EXPECT_EQ(duration("columns=service=service_time(s) --set max_duration=15"), 15);
    write("a.csv", "name,service\nHome,0\nA,5\n");
    EXPECT_EQ(duration("max_duration=480"), 15);
    expect_refusal(roads + " --set max_duration=28800", "--set time_unit=s");
}

TEST_F(RoutingInstances, AMatrixInAnotherOrderIsNoticed) {
    jm::Random random(1);
    for (const int size : {5, 12, 200}) {
        std::vector<std::pair<double, double>> places;
        std::string table = "x,y\n";
        for (int node = 0; node < size; ++node) {
            const double x = node < 2 ? 100 * node : 100 * random.uniform();
            places.emplace_back(x, node < 2 ? 30 * node : 100 * random.uniform());
            table += std::to_string(x) + "," + std::to_string(places.back().second) + "\n";
        }
        write("a.csv", table);
        const auto write_roads = [&] {
            std::string matrix;
            for (const auto& [x, y] : places) {
                for (const auto& [u, v] : places) {
                    const double detour = 1.2 + 0.3 * random.uniform();
                    matrix += std::to_string(detour * std::hypot(x - u, y - v)) + ",";
                }
                matrix.back() = '\n';
            }
            write("m.csv", matrix);
        };
        const std::string roads = "a.csv --domain cvrp --set matrix=m.csv";
        write_roads();
        EXPECT_EQ(search(roads, 1).status, 0) << size;
        std::swap(places[0], places[1]);
        write_roads();
        expect_refusal(roads, "another order");
        std::ranges::rotate(places, places.end() - 1);
        write_roads();
        expect_refusal(roads, "another order");
        EXPECT_EQ(search(roads + " --set matrix_order=same", 1).status, 0) << size;
    }
}

TEST_F(RoutingInstances, AMatrixMayNumberTheRowsOrUseAnotherColumn) {
    write("a.csv", "id,address\nh,1 Dock Rd\na,2 Mill Ln\nb,2 Mill Ln\nc,3 Park Row\n");
    write("m.csv",
          ",3 Park Row,2 Mill Ln,1 Dock Rd\n3 Park Row,0,9,3\n2 Mill Ln,2,0,9\n1 Dock Rd,9,1,0\n");
    EXPECT_EQ(cost(solve("a.csv --domain cvrp --set matrix=m.csv")), 6);
    write("a.csv", "x,y\n0,0\n1,0\n0,1\n");
    write("m.csv", ",3,2,1\n3,0,9,3\n2,2,0,9\n1,9,1,0\n");
    EXPECT_EQ(solve("a.csv --domain cvrp --set matrix=m.csv")["routes"], json::parse("[[1, 2]]"));
    write("m.json", R"({"code":"Ok","durations":[[0,1,2],[1,0,3],[2,3,0]]})");
    EXPECT_EQ(cost(solve("a.csv --domain cvrp --set matrix=m.json")), 6);
}

TEST_F(RoutingInstances, OtherNodeNumbersNamesAndUnitsAreRead) {
    write("a.vrp",
          "NAME: K\xF6ln\nCOMMENT: \xE9\nTYPE: CVRP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\n"
          "EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_UNIT_OF_MEASUREMENT: sec\nCAPACITY: 9\n"
          "SERVICE_TIME: 30\nNODE_COORD_SECTION\n70 5 5 Li\xE8ge\n0 0 0 Hub\n12 1 1 Le Roeulx\n"
          "EDGE_WEIGHT_SECTION\n0 900 120\n60 0 900\n900 180 0\n"
          "DEMAND_SECTION\n0 0\n12 2\n70 1\nDEPOT_SECTION\n0\n-1\nEOF\n");
    const json best = solve("a.vrp");
    EXPECT_EQ(cost(best), 360);
    EXPECT_EQ(best["details"][0]["duration"], 7);
    EXPECT_EQ(best["details"][0]["stops"][1]["name"], "Le Roeulx");
    EXPECT_EQ(best["details"][0]["stops"][1]["demand"], 2);
}

TEST_F(RoutingInstances, TheRoundingIsStatedAndACostUnderAnotherIsMentioned) {
    write("a.vrp", vrplib);
    EXPECT_THAT(search("a.vrp").out, HasSubstr("rounded to whole numbers (rounding=nearest)"));
    EXPECT_EQ(solve("a.vrp --set rounding=dimacs")["rounding"], "dimacs");
    const auto remark = [&](const std::string& stated) {
        write("a.sol", "Route #1: 1 3\nRoute #2: 2\nCost " + stated + "\n");
        return run("evaluate a.vrp --solution a.sol").err;
    };
    EXPECT_THAT(remark("74.14"), HasSubstr("agrees with --set rounding=none"));
    EXPECT_THAT(remark("75"), HasSubstr("agrees with --set rounding=up"));
    EXPECT_THAT(remark("74"), IsEmpty());
    EXPECT_THAT(remark("12"), IsEmpty());
    write("a.csv", "x,y\n0,0\n1,1\n");
    EXPECT_EQ(cost(solve("a.csv --domain cvrp --set rounding=up")), 4);
}

TEST_F(RoutingInstances, ImpossibilityIsProvedWithNumbers) {
    write("a.csv", "name,x,y,demand\nHome,0,0,0\nA,10,0,60\nB,0,20,60\nC,-10,0,60.5\n");
    const auto refused = [&](const std::string& settings, const std::string& message) {
        expect_refusal("a.csv --domain cvrp --set capacity=" + settings, "impossible: " + message);
    };
    refused("60", "stop 'C' has a demand of 60.5, but a vehicle holds 60");
    refused("70 --set vehicles=2", "demand 180.5 needs 3 vehicles of 70; 2 allowed");
    refused("100 --set vehicles=2", "3 stops have a demand of 60 or more");
    refused("200 --set max_length=39",
            "any route that serves stop 'B' has a length of at least 40; 39 allowed");
    refused("200 --set speed=30 --set service_time=5 --set max_duration=84",
            "any route that serves stop 'B' takes at least 85 min with service; 84 min allowed");
    refused("200 --set speed=60 --set service_time=50 --set max_duration=90 --set vehicles=2",
            "even if each of the 3 stops is reached from its nearest neighbour, they need 3");
}

TEST_F(RoutingInstances, WhatIsNotProvedImpossibleIsSearched) {
    // B is too far by the direct road, but not by way of A.
    write("a.csv", "name\nHome\nA\nB\n");
    write("m.csv", "0,1,50\n1,0,1\n50,1,0\n");
    EXPECT_EQ(solve("a.csv --domain ovrp --set matrix=m.csv --set max_length=2")["distance"], 2);

    // The demands add up to two vehicles, but no subset fills one.
    write("a.csv", "x,y,demand\n0,0,0\n1,0,8\n2,0,5\n3,0,4\n4,0,3\n");
    const support::Finished none = search("a.csv --domain cvrp --set capacity=10 --set vehicles=2");
    EXPECT_EQ(none.status, 1);
    EXPECT_THAT(none.err, testing::Not(HasSubstr("impossible:")));
}

TEST_F(RoutingInstances, DegenerateTablesAreSolvedAndDrawn) {
    const std::vector<std::pair<std::string, double>> cases{{"0,0\n", 0},
                                                            {"0,0\n3,4\n", 10},
                                                            {"1,1\n1,1\n1,1\n1,1\n", 0},
                                                            {"0,0\n1e15,0\n2e15,0\n", 4e15}};
    for (const auto& [rows, length] : cases) {
        write("a.csv", "x,y\n" + rows);
        for (const std::string set : {"modern", "classic"}) {
            const std::string instance = "a.csv --domain cvrp --set heuristics=" + set;
            EXPECT_EQ(
                cost(solve(instance + " --plot a.html --out b.sol --out b.geojson --out b.csv")),
                length);
            for (const char* saved : {"b.sol", "b.geojson", "b.csv"}) {
                EXPECT_EQ(cost(evaluate(instance + " --solution " + saved)), length);
            }
        }
    }
}

// Tries every order of the customers with every way to cut it into routes.
double cheapest(const std::vector<std::vector<int>>& weights, const std::vector<int>& demands,
                int capacity, bool open) {
    std::vector<int> order(demands.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    double best = jm::infinity;
    do {
        for (unsigned cuts = 1U << (order.size() - 1); cuts < 1U << order.size(); ++cuts) {
            double sum = 0;
            int load = 0;
            int previous = 0;
            for (std::size_t at = 0; at < order.size(); ++at) {
                load += demands[order[at]];
                sum += load > capacity ? jm::infinity : weights[previous][order[at]];
                previous = order[at];
                if ((cuts >> at & 1) != 0) {
                    sum += open ? 1000 : weights[previous][0];
                    load = previous = 0;
                }
            }
            best = std::min(best, sum);
        }
    } while (std::ranges::next_permutation(order).found);
    return best;
}

TEST_F(RoutingInstances, AsymmetricFilesAreSolvedToTheOptimum) {
    constexpr int nodes = 7;
    jm::Random random(1);
    for (int trial = 0; trial < 6; ++trial) {
        std::vector<std::vector<int>> weights(nodes);
        std::vector<int> demands;
        std::string matrix;
        std::string loads;
        for (int node = 0; node < nodes; ++node) {
            for (int to = 0; to < nodes; ++to) {
                matrix += std::to_string(weights[node].emplace_back(random.between(1, 99))) + " ";
            }
            demands.push_back(node == 0 ? 0 : random.between(1, 6));
            loads += std::to_string(node + 1) + " " + std::to_string(demands.back()) + "\n";
        }
        const bool open = trial % 2 == 0;
        std::string file = open ? "TYPE: OVRP\n" : "TYPE: ACVRP\n";
        file.append("DIMENSION: 7\nCAPACITY: 12\nEDGE_WEIGHT_TYPE: EXPLICIT\n")
            .append("EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n")
            .append(matrix)
            .append("\nDEMAND_SECTION\n")
            .append(loads);
        write("a.vrp", file + "EOF\n");
        EXPECT_EQ(cost(solve("a.vrp", 5000)), cheapest(weights, demands, 12, open));
    }
}

TEST_F(RoutingInstances, GeneratedInstancesRepeatAndCanBeSolved) {
    for (const std::string shape :
         {"ovrp --size 1", "cvrp --size 2 --set layout=rings --set route_limit=true",
          "ovrp --size 50 --set layout=rings --set demands=unit",
          "cvrp --size 50 --set layout=clustered --set depot=corner --set demands=skewed",
          "ovrp --size 50 --set layout=mixed --set depot=random --set route_limit=true",
          "cvrp --size 50 --set demands=large --set route_size=1"}) {
        ASSERT_EQ(run("generate " + shape + " --seed 3 --out a.vrp").status, 0) << shape;
        run("generate " + shape + " --seed 3 --out b.vrp");
        EXPECT_EQ(read("a.vrp"), read("b.vrp"));
        const support::Finished solved = search("a.vrp");
        EXPECT_EQ(solved.status, 0) << shape;
        EXPECT_THAT(solved.err, IsEmpty()) << shape;
    }
}

TEST_F(RoutingInstances, AFullFleetHasNoRoomToSpare) {
    run("generate cvrp --size 60 --set route_size=10 --set fill=1 --out a.vrp");
    const std::string file = read("a.vrp");
    const int capacity = std::stoi(file.substr(file.find("CAPACITY : ") + 11));
    expect_refusal("a.vrp --set vehicles=5",
                   "demand " + std::to_string(6 * capacity) + " needs 6 vehicles");
}

}  // namespace
}  // namespace routing_test
