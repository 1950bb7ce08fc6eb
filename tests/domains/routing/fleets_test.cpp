// Fleets, from their files to the outputs. Most stops lie on a line, so that costs add up by hand.
#include "domains/routing/desk.hpp"
#include "support/workbook.hpp"

namespace routing_test {
namespace {

class Fleets : public Desk {
protected:
    // Only Ann may serve A, and only Ben B. She drives 0, 10, 40 and he 0, 20, 30, for
    // 5 + 40 + 7 + 2 x 30. She has no room for C, and D is not worth its way.
    const std::string stops =
        "name,x,y,demand_weight,demand_volume,skills,vehicle,penalty\nDepot,0,0,,,,,\nA,10,0,4,1,"
        "fridge,,\n"
        "Home,40,0,,,,,\nB,20,0,4,1,,Ben,\nC,30,0,1,3,,,\nD,0,50,1,0,,,6\n";
    const std::string fleet =
        "name,capacity_weight,capacity_volume,end,fixed_cost,distance_cost,skills\n"
        "Ann,10,3,Home,5,1,fridge\nBen,10,4,open,7,2,\n";
    static constexpr double least = 5 + 40 + 7 + 60 + 6;
    const std::string both = "s.csv --domain cvrp --set fleet=f.csv";

    void SetUp() override {
        write("s.csv", stops);
        write("f.csv", fleet);
    }
    static std::string with(std::string text, const std::string& old, const std::string& fresh) {
        return text.replace(text.find(old), old.size(), fresh);
    }
    void refused(const std::string& own_stops, const std::string& own_fleet,
                 const std::string& message, const std::string& more = "") const {
        write("s.csv", own_stops);
        write("f.csv", own_fleet);
        expect_refusal(both + " " + more, message);
    }
    json violations(const std::string& routes, const std::string& more = "") const {
        write("r.csv", routes);
        return evaluate(both + " --solution r.csv " + more)["violations"];
    }
};

TEST_F(Fleets, EveryOutputNamesTheVehiclesAndReadsBack) {
    const json best =
        solve(both + " --out r.csv --out r.sol --out r.json --out r.geojson --plot r.html");
    EXPECT_EQ(cost(best), least);
    EXPECT_EQ(best["routes"], json::parse("[[1], [2, 3]]"));
    EXPECT_EQ(best["route_vehicles"], json::parse(R"(["Ann", "Ben"])"));
    EXPECT_EQ(best["unserved"], json::parse("[4]"));
    EXPECT_EQ(best["names"], json::parse(R"(["Depot", "A", "B", "C", "D", "Home"])"));
    EXPECT_EQ(best["costs"], json::parse(R"({"fixed": 12, "distance": 100, "penalties": 6})"));
    // Ann would go from A by way of D: 50.99 + 64.03 - 30.
    const std::string reason =
        "serving it would add 85.02 to the cost, on route 1 (Ann), and its penalty is 6";
    EXPECT_EQ(best["unserved_details"][0]["reason"], reason);
    EXPECT_THAT(read("r.csv"), HasSubstr("1,2,Home,Ann,40,0,0,4,0,1,40,"));
    EXPECT_THAT(read("r.html"),
                HasSubstr("Route 2 (Ben): 2 stops, load 5 (weight) and 4 (volume)"));
    EXPECT_THAT(search(both).out, HasSubstr("Not served: D: " + reason));
    EXPECT_THAT(read("r.html"), HasSubstr(reason));
    for (const std::string name : {"r.csv", "r.sol", "r.geojson", "r.json"}) {
        EXPECT_THAT(read(name), HasSubstr(name == "r.sol" ? R"(route 2: "Ben")" : reason));
        const json again = evaluate(both + " --solution " + name);
        EXPECT_EQ(cost(again), least) << name;
        EXPECT_THAT(again["violations"], IsEmpty());
        EXPECT_EQ(cost(solve(both + " --start " + name, 1)), least);
    }
}

TEST_F(Fleets, AreReadAsPeopleTypeThem) {
    const std::vector<std::pair<std::string, std::string>> forms{
        {with(stops, "demand_weight,demand_volume,skills",
              "Weight (kg),Volume (m³),Required Skills"),
         "Our vans\n\nDriver;Capacity (kg);Capacity (m3);End;Fixed cost (€);Cost per "
         "km;Skills;Phone\n"
         "ann;10 kg;3,0;HOME;€ 5;1,00;Tail lift, Fridge;0612\nBEN;10 kg;4;Open;€ 7;2;-;0613\n"},
        {with(stops, "demand_weight,demand_volume", "Demand (kg),Pallets"),
         "Vehicle,Count,Max kg,Max pallets,Start,End,Fixed cost,Distance cost,Skills\n"
         "Ann,1,unlimited,3,depot,Home,5,,lift "
         "fridge\nBen,yes,10,4,,open,7,2,\nOff,0,99,99,Home,Home,0,0,fridge\n"},
        {with(stops, "fridge", "\"['tail lift', 'fridge']\""),
         with(fleet, "fridge", "fridge/tail lift")},
        {with(stops, "4,1,,Ben", "4,1,No,Ben"),
         with(with(fleet, "fridge", "All"), "2,\n", "2,no fridge\n")}};
    for (const auto& [own_stops, own_fleet] : forms) {
        write("s.csv", own_stops);
        write("f.csv", own_fleet);
        EXPECT_EQ(cost(solve(both)), least) << own_fleet;
    }
    write("s.csv", stops);
    write("f.csv", with(with(fleet, "capacity_volume,end", "Raum,Ziel"), "open", ""));
    EXPECT_EQ(
        cost(solve(both + " --set fleet_columns=Raum=capacity_volume,Ziel=end --set open=true")),
        least);
    EXPECT_EQ(cost(solve(both + " --set fleet_columns=Raum=capacity_volume,Ziel=end")), least + 60);
}

TEST_F(Fleets, AWorkbookHoldsThemAll) {
    write("a.xlsx",
          support::workbook({{"Notes", "Ask Ann"}, {"Sheet2", fleet}, {"Monday", stops}}));
    const json best = solve("a.xlsx --domain cvrp");
    EXPECT_EQ(cost(best), least);
    EXPECT_EQ(best["sheets"],
              json::parse(R"({"Notes": "none", "Sheet2": "fleet", "Monday": "stops"})"));
    EXPECT_EQ(cost(solve("s.csv --domain cvrp --set fleet=a.xlsx")), least);
    write("r.xlsx", support::workbook({{"Plan", "vehicle,name\nAnn,A\nBen,B\nBen,C"}}));
    EXPECT_EQ(cost(evaluate("a.xlsx --domain cvrp --solution r.xlsx")), least);

    write("b.xlsx", support::workbook({{"Monday", stops},
                                       {"Tuesday", with(stops, "C,30,0,1", "C,30,0,x")},
                                       {"Fleet", fleet},
                                       {"Breaks", "Ann,12:00"}}));
    expect_refusal("b.xlsx --domain cvrp", "--set 'sheets=Monday=stops'");
    expect_refusal("b.xlsx --domain cvrp --set sheets=Monday=stops",
                   "the sheet 'Breaks' asks for breaks");
    expect_refusal("b.xlsx --domain cvrp --set sheets=tuesday=stops,Breaks=none",
                   "b.xlsx[Tuesday]:6: cell D6");
    expect_refusal("a.xlsx --domain cvrp --set sheets=Friday=stops", "there is no sheet 'Friday'");

    write("t.xlsx", support::workbook({{"Points", "name,x,y\nA,0,0\nB,3,0\nC,3,4"},
                                       {"Roads", "km,A,B,C\nA,0,1,9\nB,9,0,2\nC,4,9,0"}}));
    for (const char* domain : {"tsp", "cvrp"}) {
        EXPECT_EQ(cost(solve("t.xlsx --domain " + std::string(domain))), 7);
        EXPECT_EQ(cost(solve("t.xlsx --set sheets=Roads=none --domain " + std::string(domain))),
                  12);
    }
}

TEST_F(Fleets, AServiceTimeMayBeAShareOfADayAsPandasSavesIt) {
    write("s.csv", "name,x,y,service\nDepot,0,0,0\nA,1,0,0.006944444444444444\nB,2,0,0.03125\n");
    EXPECT_EQ(solve("s.csv --domain cvrp --set speed=60")["details"][0]["duration"], 4 + 10 + 45);
}

TEST_F(Fleets, FaultsAndRulesThatAreNotPlannedAreRefused) {
    const auto column = [&](const std::string& heading, const std::string& cell) {
        return with(with(fleet, "skills", "skills," + heading), "fridge", "fridge," + cell);
    };
    refused(stops, with(fleet, "Home", "Hom"), "f.csv:2: cell D2 (end): no stop is named 'Hom'");
    refused(stops, with(fleet, "Home", "17:00"), "--set 'fleet_columns=end=shift_end'");
    refused(stops, with(fleet, "Home", "C"),
            "s.csv:6: cell D6 (demand_weight): vehicles start or end here");
    refused(stops, with(fleet, "Home", "open"),
            "s.csv:4: cell D4 (demand_weight): the value is missing. If this is a depot");
    refused(stops, with(fleet, "Ben", "Ann"), "'Ann' is repeated from line 2");
    refused(stops, with(fleet, "Ben", "Bob"), "the fleet has no vehicle 'Ben'; it has Ann, Bob");
    refused(stops, with(fleet, "capacity_volume", "capacity_volum"),
            "'demand_volume' holds a load that nothing limits");
    refused(with(stops, "demand_weight", "demand_weight (kg)"),
            with(fleet, "capacity_weight", "capacity_weight (t)"),
            "is in t, but its demands are in kg");
    refused(with(stops, "vehicle", "driver"), fleet, "--set 'columns=driver=vehicle'");
    refused(stops, column("Lunch break", "12:00-12:30"), "asks for breaks");
    refused(stops, column("max trips", "2"), "asks for reloading");
    refused(stops, column("Cost per h", "20"), "asks for a cost for time");
    refused(stops, column("Height", "2.4"), "--set 'fleet_columns=Height=none'");
    for (const auto& [heading, cell] :
         std::vector<std::pair<std::string, std::string>>{{"Driver shift", "8:00-9:00"},
                                                          {"Company rate", "200"},
                                                          {"Number", "0"},
                                                          {"Availability", "off"},
                                                          {"Rate", "EUR 200"}}) {
        refused(stops, column(heading, cell), "'" + heading + "' has no role");
    }
    refused(stops, fleet + "Prices without VAT\n", "may be a note below the table");
    refused(with(with(stops, "skills", "Tail-lift"), "1,fridge", "1,needed"),
            with(fleet, "fridge", "tail-lift"), "names the fleet's skills");
    refused(stops, column("count", "yes"), "beside a yes, a blank may mean no");
    refused(stops, with(fleet, "distance_cost", "distance_cost (EUR/100 km)"), "has a scale");
    refused(with(with(stops, "vehicle", "Allowed vans"), "Ben", "Ben;Ann"), fleet,
            "names the fleet's vehicles");
    refused(with(with(stops, "skills", "Needs fridge?"), "1,fridge", "1,yes"), fleet,
            "names the fleet's skills");
    refused(with(stops, "fridge", "fridge or crane"), fleet, "'or' cannot be kept");
    refused("name,x,y,Weight\nDepot,0,0,\nA,1,0,3\n", "name,Pallets\nVan,14\n",
            "holds a load that nothing limits");
    refused(stops, column("max_duration", "8"), "'8' may be in h or in min", "--set speed=60");
    refused(stops, column("shift_start", "8:00"), "time windows need --set speed");
    refused("name,x,y,type\nDepot,0,0,\nA,1,0,Pickup\nB,2,0,Delivery\n", "name\nVan\n",
            "cell D3 (type): this asks for pickups");
    refused("name,x,y,pickup_from\nDepot,0,0,\nA,1,0,\nB,2,0,A\n", "name\nVan\n",
            "asks for pickups");
    write("s.csv", "name,x,y,skills\nDepot,0,0,\nA,1,0,fridge\n");
    expect_refusal("s.csv --domain cvrp", "this stop needs a skill, but there is no fleet");
}

TEST_F(Fleets, ImpossibleNamesTheStopAndTheRule) {
    refused(with(stops, "fridge", "freezer"), fleet,
            "impossible: stop 'A' needs the skill 'freezer', which no vehicle has; the fleet has "
            "the skill 'fridge'");
    refused(stops, with(fleet, "fridge", "no fridge"),
            "stop 'A' needs the skill 'fridge', which no vehicle has");
    refused(with(stops, ",,Ben", ",fridge,Ben"), fleet,
            "stop 'B' is tied to the vehicle 'Ben', which lacks the skill 'fridge'");
    refused(with(stops, "4,1,fridge", "4,3.5,fridge"), fleet,
            "stop 'A' has a demand of 3.5 (volume), but 'Ann' holds 3; no other vehicle has the "
            "skill 'fridge'");
    refused(with(stops, "1,3,,", "1,3,fridge,"), fleet,
            "only 'Ann' may serve the stops A, C, and demand 4 (volume) needs 2 vehicles of 3");
    const std::string timed = "name,x,y,ready,due,service\nDepot,0,0,,,\nA,30,0,9:00,9:30,10\n";
    refused(timed, "name,shift\nVan,9:15-12:00\n",
            "stop 'A' is due at 09:30, but 'Van' cannot be there before 09:45", "--set speed=60");
    refused(timed, "name,shift_end,end\nVan,9:05,open\n",
            "cannot be done before 09:10, but its shift ends at 09:05", "--set speed=60");
    write("m.csv", "from,to,km,min\nDepot,A,1,1\nA,Depot,,\n");
    refused(timed, "name\nVan\n", "no road leads from stop 'A' to the depot", "--set matrix=m.csv");
    EXPECT_EQ(cost(solve(both + " --set matrix=m.csv --set open=true")), 1);

    write("s.csv", with(stops, "0,,,6", "0,crane,,600"));
    write("f.csv", fleet);
    EXPECT_THAT(search(both).out,
                HasSubstr("Not served: D: stop 'D' needs the skill 'crane', which no vehicle has"));
}

TEST_F(Fleets, EvaluateNamesEachRuleThatIsBroken) {
    EXPECT_THAT(violations("route,vehicle,name\n1,Ben,A\n2,Ann,B\n2,,C\n3,Ben 2,D\n"),
                ElementsAre("route 1 (Ben) serves stop 'A', without the skill 'fridge'",
                            "route 2 (Ann) serves stop 'B', which is tied to 'Ben'",
                            "route 2 (Ann) has a load of 4 (volume), above the capacity of 3",
                            "'Ben' drives 2 routes, but its count is 1"));
    write("r.csv", "route,name\n1,A\n");
    EXPECT_THAT(run("evaluate " + both + " --solution r.csv").err,
                HasSubstr("route 1 does not name its vehicle"));
    EXPECT_EQ(cost(solve(both + " --start r.csv")), least);

    write("s.csv", "name,due,service\nDepot,,\nA,8:20,10\nB,,10\n");
    write("f.csv",
          "name,shift_start,shift_end,max_duration,max_length,end\nVan,8:00,9:00,1 h,8,open\n");
    write("m.csv", "from,to,km,minutes\nDepot,A,5,30\nA,B,5,30\nDepot,B,1,1\nB,A,1,1\n");
    EXPECT_THAT(
        violations("route,name\n1,A\n1,B\n", "--set matrix=m.csv"),
        ElementsAre("route 1 (Van) has a length of 10 km, 2 km above the limit of 8 km",
                    "route 1 (Van) has a duration of 80 min with service and waiting, 20 min above "
                    "the limit of 60 min",
                    "route 1 (Van) reaches stop 'A' at 08:30, 10 min after it is due at 08:20",
                    "route 1 (Van) ends at 09:20, 20 min after its shift ends at 09:00"));
    EXPECT_EQ(violations("route,name\n1,B\n1,A\n", "--set matrix=m.csv --set open=true"),
              json::array());
    write("f.csv", "name\nVan\n");
    write("m.csv", "from,to,km,minutes\nDepot,A,5,3\nA,B,5,3\nB,Depot,1,1\nB,A,1,1\nDepot,B,1,1\n");
    EXPECT_THAT(
        violations("route,name\n1,B\n1,A\n", "--set matrix=m.csv"),
        ElementsAre("route 1 (Van) goes from stop 'A' to the depot, where there is no road"));
}

TEST_F(Fleets, AStartKeepsStopsWithTheirVehicles) {
    write("s.csv", "name,x,y,demand\nDepot,0,0,0\nA,10,0,1\nB,-10,0,1\n");
    write("f.csv", "name,capacity\nAnn,1\nBen,1\nCid,1\n");
    write("r.csv", "route,vehicle,name\n4,Cid,A\n7,Ann,B\n");
    const json kept = solve(both + " --start r.csv");
    EXPECT_EQ(kept["routes"], json::parse("[[1], [2]]"));
    EXPECT_EQ(kept["route_vehicles"], json::parse(R"(["Cid", "Ann"])"));
    EXPECT_EQ(kept["details"][1]["route"], 7);
    write("f.csv", "name,capacity,fixed_cost\nAnn,1,1\nBen,1,1\nCid,1,2\n");
    EXPECT_EQ(cost(solve(both + " --start r.csv", 3000)), 42);
}

TEST_F(Fleets, DistancesAreMinimisedWhileTimesKeepTheWindows) {
    write("s.csv", "name,due\nDepot,\nA,\nB,0:10\n");
    write("m.json",
          R"({"code": "Ok", "distances": [[0, 1000, 5000], [2000, 0, 1000], [1000, 3000, 0]],
                        "durations": [[0, 600, 300], [120, 0, 600], [null, 60, 0]]})");
    write("km.csv", "km,Depot,A,B\nDepot,0,1,5\nA,2,0,1\nB,1,3,0\n");
    write("min.csv", "0,10,5\n2,0,10\ninf,1,0\n");
    const std::string table = "s.csv --domain cvrp ";
    const json best = solve(table + "--set matrix=m.json");
    EXPECT_EQ(cost(best), 10000);
    EXPECT_EQ(best["details"][0]["duration"], 8);
    EXPECT_EQ(cost(solve(table + "--set matrix=m.json --set unit=km")), 10);
    EXPECT_EQ(cost(solve(table + "--set matrix=m.json --set unit=min")), 8);
    EXPECT_EQ(cost(solve(table + "--set matrix=km.csv --set time_matrix=min.csv")), 10);
    write("f.csv", "name,Cost per km\nVan,0.5\n");
    EXPECT_NEAR(cost(solve(both + " --set matrix=m.json")), 5, 1e-9);
    write("s_.csv", "0,600,300\n120,0,600\n90,60,0\n");
    expect_refusal(table + "--set matrix=km.csv --set time_matrix=s_.csv",
                   "its times may be in s or in min");
    const std::string pairs =
        "from,to,distance,time\nDepot,B,5 km,5 min\nB,A,3000 m,60 s\nA,Depot,2 km,0:02\n";
    write("p.csv", pairs);
    EXPECT_EQ(cost(solve(table + "--set matrix=p.csv")), 10);
    write("p.csv", pairs + "Deopt,A,1 km,1 min\n");
    expect_refusal(table + "--set matrix=p.csv", "'Deopt' is no stop");
    expect_refusal(table + "--set matrix=m.json --set speed=40", "leave `speed` out");
    write("s.csv", "name,x,y\nDepot,0,0\nA,1,0\nB,0,1\n");
    expect_refusal("s.csv --domain tsp --set matrix=min.csv",
                   "there is no road from node 3 to node 1");
}

TEST_F(Fleets, EveryDomainHasOpenRoutesAndWindows) {
    write("s.csv", "name,x,y,due\nDepot,0,0,\nA,10,0,\nB,20,0,0:20\nC,-5,0,\n");
    for (const std::string domain : {"cvrp", "ovrp", "vrptw", "mocvrp"}) {
        const std::string one = "s.csv --set speed=60 --set vehicles=1 --domain " + domain +
                                (domain == "mocvrp" ? "" : " --set vehicle_cost=0");
        EXPECT_EQ(cost(solve(one + " --set open=true")), 45) << domain;
        EXPECT_EQ(cost(solve(one + " --set open=false")), 50) << domain;
    }
}

TEST_F(Fleets, PyVrpsFormOfVrplibIsReadAndWritten) {
    const std::string file =
        "TYPE: MDVRP\nDIMENSION: 5\nVEHICLES: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n"
        "1 0 0\n2 100 0\n3 10 0\n4 90 0\n5 50 0\nDEMAND_SECTION\n1 0 0\n2 0 0\n3 1 1\n4 1 2\n5 1 "
        "1\n"
        "PRIZE_SECTION\n1 0\n2 0\n3 0\n4 0\n5 9\nCAPACITY_SECTION\n1 5 5\n2 5 1\n3 5 5\n"
        "VEHICLES_FIXED_COST: 4\nVEHICLES_UNIT_DISTANCE_COST_SECTION\n1 1\n2 1\n3 3\n"
        "VEHICLES_ALLOWED_CLIENTS_SECTION\n1 3 5\n2 3 4 5\n3 3 4 5\n"
        "VEHICLES_DEPOT_SECTION\n1 1\n2 2\n3 2\nDEPOT_SECTION\n1\n2\nEOF\n";
    write("a.vrp", file);
    EXPECT_EQ(cost(solve("a.vrp --out a.sol")), 4 + 20 + 4 + 60 + 9);
    EXPECT_THAT(read("a.sol"),
                testing::StartsWith("Route #1: 2\nRoute #2:\nRoute #3: 3\nCost 97\n"));
    EXPECT_EQ(cost(evaluate("a.vrp --solution a.sol")), 97);
    write("a.sol", "Route #1: 3\nRoute #2: 2\n");
    EXPECT_THAT(evaluate("a.vrp --solution a.sol")["violations"],
                ElementsAre("route 1 serves customer 3, which its vehicle is not allowed to"));
    for (const auto& [old, fresh, message] : std::vector<std::array<std::string, 3>>{
             {"3 5 5\n", "", "CAPACITY_SECTION has 2 lines"},
             {"3 2\nDEPOT", "3 4\nDEPOT", "node 4 is not in DEPOT_SECTION"},
             {"EOF", "VEHICLES_RELOAD_DEPOT_SECTION\n1 1\nEOF", "asks for reloading"},
             {"EOF", "PICKUP_AND_DELIVERY_SECTION\nEOF", "asks for pickups"}}) {
        write("a.vrp", with(file, old, fresh));
        expect_refusal("a.vrp", message);
    }

    EXPECT_EQ(
        run("generate cvrp --size 30 --set kinds=3 --set depots=2 --set optional=0.5 --out g.vrp")
            .status,
        0);
    const double found = cost(solve("g.vrp --out g.sol"));
    EXPECT_DOUBLE_EQ(found, cost(evaluate("g.vrp --solution g.sol")));
}

}  // namespace
}  // namespace routing_test
