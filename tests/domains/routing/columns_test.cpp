// Which column of a table serves as what, and which row is the depot.
#include "domains/routing/desk.hpp"

namespace routing_test {
namespace {

class RoutingColumns : public Desk {
protected:
    // Two stops that fit one vehicle, with a further column.
    void write_with(const std::string& heading, const std::string& first,
                    const std::string& second) const {
        write("a.csv", "name,x,y,demand," + heading + "\nHome,0,0,0,\nA,3,0,1," + first +
                           "\nB,3,4,1," + second + "\n");
    }

    const std::string table = "a.csv --domain cvrp --set capacity=10";
};

TEST_F(RoutingColumns, AnyColumnTakesAnyRoleByHeadingOrLetter) {
    write(
        "a.csv",
        "Montag\nKunde;Ost, m=1;Nord;Last;Last;Notiz\nLager;0;0;;;\nA;3;0;1;6,5;x\nB;3;4;1;6;y\n");
    const std::string columns = table + " --set columns=kunde=name,Ost,~m=1=x,C=y,";
    const json best = solve(columns + "E=demand");
    EXPECT_EQ(cost(best), 16);
    EXPECT_EQ(best["columns"], json::parse(R"({"Kunde": "name", "Ost, m=1": "x", "Nord": "y",
                                               "Last": "none", "E": "demand", "Notiz": "none"})"));
    EXPECT_THAT(search(columns + "D=demand").out,
                HasSubstr("Nord as y, Last as demand; passed through: E, Notiz"));
    EXPECT_EQ(cost(solve(table + " --set columns=B=x,C=y,D=demand")), 12);

    expect_refusal(columns + "Last=demand", "give one by its letter, such as D");
    expect_refusal(columns + "D=demand,E=demand", "only one column can be the demand");
    expect_refusal(columns + "Lats=demand", "there is no column 'Lats'");
    expect_refusal(columns + "D=demnd,E=none", "'D=demnd' is not HEADING=ROLE");
}

TEST_F(RoutingColumns, OneThatStatesARuleNeedsARole) {
    const std::vector<std::array<std::string, 3>> columns{
        {"weight", "900", "900"},         {"Gewicht", "900", "900"},
        {"Paletten", "2", "3"},           {"Sales weight", "2", "3"},
        {"Zeitfenster", "9-12", "13-15"}, {"Horario", "de 9:00 a 12:00", "de 9:00 a 10:00"},
        {"Vanaf", "08.00", "10.30"},      {"Delivery day", "Mon", "Tue"},
        {"Gewicht (kg)", "9", "8"},       {"No. of pallets", "9", "8"},
        {"grossWeight", "9", "8.5"},      {"Quantity ordered", "9", "8"},
        {"Pallets per order", "9", "8"},  {"Size", "9 kg", "8 kg"},
        {"Wann", "09:00-09:30", ""},      {"Wann", "0900-1000", "1300-1430"},
        {"Bis", "9:05", "2 pm"},          {"Slot", "9-12", "13-17"},
        {"Delivery", "morning", "PM"},    {"Opening hours", "Mon 9:00-12:00", ""},
        {"latest start", "540", "600"},   {"Delivery date", "2025-03-04", "2025-03-05"},
        {"Dauer", "10 min", "00:15:00"},  {"Stop time", "10", "15"},
        {"Standzeit (min)", "10", "15"}};
    for (const auto& [heading, first, second] : columns) {
        write_with(heading, first, second);
        expect_refusal(table, "--set 'columns=" + heading + "=none'");
        EXPECT_EQ(cost(solve(table + " --set columns=E=none", 1)), 12) << heading;
    }
    write_with("weight", "9", "8");
    EXPECT_EQ(solve(table + " --set columns=weight=demand")["vehicles"], 2);
    EXPECT_EQ(solve(table + " --set columns=demand=none")["vehicles"], 2);
}

TEST_F(RoutingColumns, OthersPassThrough) {
    const std::vector<std::array<std::string, 3>> columns{
        {"address", "12-14 High St", "3 Mill Lane"},
        {"Tel", "0800-1200", "555-1234"},
        {"Kontakt", "0221-1234", "+44 20 7946 0958"},
        {"PLZ", "1000-001", "0930"},
        {"Hausnummer", "12-14", "7b"},
        {"Parcel number", "1200", "1300"},
        {"Amount due", "12.50", "9.30"},
        {"created_at", "2025-03-04 09:12:44", "2025-03-05 10:00:00"},
        {"Order date", "2025-03-04", "2025-03-05"},
        {"Delivery date", "2025-03-04", "2025-03-04"},
        {"Notes", "ring at 9:00", "2 dogs"},
        {"Service level", "1", "2"},
        {"Postnr", "2100", "8362"},
        {"Kundennummer", "17", "204"},
        {"Order time", "10:15", "11:02"},
        {"Apt", "1h", "2h"},
        {"Loading dock", "1", "2"},
        {"Total due", "12.5", "30"},
        {"Revenue", "1000", "200"},
        {"open", "yes", "no"},
        {"Due date", "2025-03-04", "2025-03-04"},
        {"Demand ID", "17", "204"},
        {"volume", "", "0"}};
    for (const auto& [heading, first, second] : columns) {
        write_with(heading, first, second);
        EXPECT_EQ(solve(table, 1)["columns"][heading], "none") << heading;
    }
    write_with("route,position,load,arrival", "1,1,1,3", "1,2,2,7");
    EXPECT_EQ(cost(solve(table, 1)), 12);
}

TEST_F(RoutingColumns, ACapacityNeedsDemandsIfItCouldMatter) {
    write("a.csv", "x,y,Kolli\n0,0,\n1,0,8\n0,1,8\n");
    expect_refusal(table, "--set 'columns=Kolli=demand'");
    write("a.csv", "x,y\n0,0\n1,0\n0,1\n");
    expect_refusal(table + " --set capacity=1", "no column gives demands");
    EXPECT_EQ(solve(table)["vehicles"], 1);
}

TEST_F(RoutingColumns, DurationsMayCarryTheirUnit) {
    const auto service = [&](const std::string& cell, const std::string& settings = "") {
        write_with("service", cell, "0");
        return solve(table + " --set speed=60" + settings, 1)["details"][0]["duration"]
                   .get<double>() -
               12;
    };
    for (const char* cell : {"90", "90 min", "1h30", "1 h 30 min", "1.5 hours", "5400s", "01:30:00",
                             "1:30", "PT1H30M", "0 days 01:30:00"}) {
        EXPECT_EQ(service(cell), 90) << cell;
    }
    EXPECT_EQ(service("10:30", " --set columns=service=service_time(m:ss)"), 10.5);
    expect_refusal(table, "may be hours and minutes, or minutes and seconds");
    EXPECT_EQ(service("0.25", " --set columns=service=service_time(h)"), 15);
    expect_refusal(table + " --set speed=60", "--set 'columns=service=service_time(h)'");
}

TEST_F(RoutingColumns, XAndYMustBeOneUnitOfAPlane) {
    const std::string plain = "a.csv --domain cvrp";
    write("a.csv", "X,Y\n13.4,52.5\n13.4,52.6\n");
    expect_refusal(plain, "--set 'columns=X=longitude,Y=latitude'");
    EXPECT_NEAR(cost(solve(plain + " --set columns=X=longitude,Y=latitude", 1)), 22.24, 0.01);
    EXPECT_NEAR(cost(solve(plain + " --set columns=X=x,Y=y", 1)), 0.2, 1e-6);
    write("a.csv", "x (m),y (km)\n0,0\n3000,4\n");
    expect_refusal(plain, "different units");
}

TEST_F(RoutingColumns, TheDepotIsFoundOrAskedFor) {
    const auto depot = [&](const std::string& rows, const std::string& settings = "") {
        write("a.csv", "name,x,y,demand,category\n" + rows);
        return solve(table + settings, 1)["names"][0];
    };
    EXPECT_EQ(depot("A,1,0,5,\nDEPOT,0,0,0,\n"), "DEPOT");
    EXPECT_EQ(depot("A,1,0,5,shop\nB,0,0,,Depot\n"), "B");
    EXPECT_EQ(depot("Shop,0,0,0,\nHome Depot,1,0,5,\n"), "Shop");
    EXPECT_EQ(depot("A,1,0,5,\nB,0,0,0,\n", " --set depot=B"), "B");
    expect_refusal(table, "cell D2 (demand): the first row is the depot, which can have no demand");
    expect_refusal(table, "--set 'depot=B'");
    expect_refusal(table + " --set depot=C", "no stop is named 'C'");
    write("a.csv", "name,x,y\nA,1,0\nMain warehouse,0,0\n");
    expect_refusal(table, "--set 'depot=Main warehouse' or --set 'depot=A'");
    write("a.csv", "x,y,depot\n0,0,no\n1,1,no\n");
    expect_refusal(table, "'depot' marks no stop");
    write("a.csv", "x,y,service\n0,0,30\n1,1,5\n");
    expect_refusal(table + " --set speed=60 --set max_duration=20", "has a service time of 30");
}

TEST_F(RoutingColumns, AnIdTellsTwoOrdersOfOneCustomerApart) {
    write("a.csv", "Order no.,customer,demand\n,Yard,0\n101,Bakery,6\n102,Bakery,6\n");
    write("m.csv", ",Yard,Bakery\nYard,0,2\nBakery,3,0\n");
    const json best = solve(table + " --set matrix=m.csv");
    EXPECT_EQ(cost(best), 10);
    EXPECT_EQ(best["names"], json::parse(R"(["depot", "101", "102"])"));
    EXPECT_EQ(best["details"][0]["stops"][0]["customer"], "Bakery");
}

}  // namespace
}  // namespace routing_test
