// Stops in towns, along streets and at shared addresses, in every routing and tour domain.
#include <fmt/format.h>

#include <cmath>

#include "desk.hpp"
#include "journeyman/random.hpp"

namespace routing_test {
namespace {

class Layouts : public Desk {
protected:
    static constexpr int addresses = 9;
    static constexpr int parcels = 24;
    static constexpr double clearly_worse = 1.01;

    // Writes stops.csv, points.csv and roads.csv, with each address as so many stops. Those of one
    // address lie up to `spread` apart.
    void write_round(int stops, double spread) const {
        struct Stop {
            double x, y;
            int demand;
        };
        jm::Random places(7);
        jm::Random random(8);
        std::vector<Stop> rows;
        for (int address = 0; address < addresses; ++address) {
            const Stop centre{places.uniform(0, 100), places.uniform(0, 100), parcels / stops};
            for (int stop = 0; stop < stops; ++stop) {
                rows.push_back({centre.x + spread * random.uniform(),
                                centre.y + spread * random.uniform(), centre.demand});
            }
        }
        random.shuffle(rows);
        rows.insert(rows.begin(), {50, 50, 0});
        std::string table = "x,y,demand\n";
        std::string timed = "x,y,demand,ready,due\n";
        std::string points = "x,y\n";
        std::string roads;
        for (const Stop& from : rows) {
            table += fmt::format("{},{},{}\n", from.x, from.y, from.demand);
            timed += fmt::format("{},{},{},0:00,23:00\n", from.x, from.y, from.demand);
            points += fmt::format("{},{}\n", from.x, from.y);
            // A grid of streets, on which the way north is the longer.
            for (const Stop& to : rows) {
                roads += fmt::format("{:.4f},", std::abs(to.x - from.x) + std::abs(to.y - from.y) +
                                                    std::max(to.y - from.y, 0.0) / 2);
            }
            roads.back() = '\n';
        }
        write("stops.csv", table);
        write("timed.csv", timed);
        write("points.csv", points);
        write("roads.csv", roads);
    }

    // Of the first objective, over a whole front.
    double least(const std::string& arguments, int steps) const {
        const support::Finished finished = search(arguments + " --json", steps);
        EXPECT_EQ(finished.status, 0) << arguments << "\n" << finished.err;
        const json result = json::parse(finished.out);
        double value = jm::infinity;
        for (const json& solution : result.at("solutions")) {
            value = std::min(value, cost(solution));
        }
        return value;
    }
};

TEST_F(Layouts, SplittingAStopIntoSeveralNeverCostsClearlyMore) {
    const std::string vehicles = " --set capacity=96 --set vehicle_cost=0";
    for (const std::string& arguments : std::vector<std::string>{
             "points.csv --domain tsp", "roads.csv --domain tsp",
             "points.csv roads.csv --domain motsp", "stops.csv --domain cvrp" + vehicles,
             "stops.csv --domain ovrp" + vehicles,
             "stops.csv --domain cvrp --set matrix=roads.csv" + vehicles,
             "timed.csv --domain vrptw --set speed=60" + vehicles,
             "stops.csv --domain mocvrp --set capacity=96"}) {
        write_round(1, 0);
        const double whole = least(arguments, 3000);
        for (const double spread : {0.0, 0.01}) {
            write_round(parcels, spread);
            EXPECT_LE(least(arguments, 12'000), clearly_worse * whole)
                << arguments << ", spread " << spread;
        }
    }
}

TEST_F(Layouts, LooseningTheCapacityNeverCostsClearlyMore) {
    for (const std::string layout : {"towns", "streets", "grids", "addresses"}) {
        const std::string roads = layout == "towns" ? "asymmetric" : "none";
        ASSERT_EQ(run(fmt::format("generate cvrp --size 120 --set demands=unit --set layout={} "
                                  "--set roads={} --out {}.vrp",
                                  layout, roads, layout))
                      .status,
                  0);
        double tighter = jm::infinity;
        for (const int capacity : {45, 70, 120}) {
            const double looser =
                least(fmt::format("{}.vrp --set capacity={}", layout, capacity), 10'000);
            EXPECT_LE(looser, clearly_worse * tighter) << layout << ", capacity " << capacity;
            tighter = looser;
        }
    }
}

TEST_F(Layouts, RoutesMergeAndTradeWholeClusters) {
    write_round(1, 0);
    const double tour = least("points.csv --domain tsp", 3000);
    write_round(parcels, 0);
    // The worst of starts: a vehicle for every stop.
    std::string start;
    for (int stop = 1; stop <= addresses * parcels; ++stop) {
        start += fmt::format("Route #{0}: {0}\n", stop);
    }
    write("start.sol", start);
    EXPECT_NEAR(least("stops.csv --domain cvrp --set capacity=1000 --start start.sol", 10'000),
                tour, 1e-6);
}

TEST_F(Layouts, TheFirstRoutesAtOneAddressAreFull) {
    std::string table = "x,y,demand\n0,0,0\n";
    for (int stop = 0; stop < 3000; ++stop) {
        table += "3,4,1\n";
    }
    write("one.csv", table);
    EXPECT_EQ(solve("one.csv --domain cvrp --set capacity=100", 1)["vehicles"], 30);
}

}  // namespace
}  // namespace routing_test
