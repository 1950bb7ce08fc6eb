// The ways in which a table writes its time windows.
#include "desk.hpp"

namespace routing_test {
namespace {

class WindowCells : public Desk {
protected:
    // One stop, a minute from the depot.
    void write_cells(const std::string& headings, const std::string& cells) const {
        write("a.csv", "x;y;" + headings + "\n0;0\n1;0;" + cells + "\n");
    }

    // Its start shows when the stop is ready, and a journey that takes days when it is due.
    void expect_window(const std::string& headings, const std::string& cells, double ready,
                       const std::string& due, const std::string& settings = "") const {
        SCOPED_TRACE(cells);
        write_cells(headings, cells);
        EXPECT_EQ(solve(table + settings, 1)["details"][0]["stops"][0]["start"], ready);
        expect_refusal(table + settings + " --set speed=0.001", "is due at " + due + ",");
    }

    void expect_doubt(const std::string& headings, const std::string& cells,
                      const std::string& message, const std::string& settings = "") const {
        write_cells(headings, cells);
        expect_refusal(table + settings, message);
    }

    const std::string table = "a.csv --domain vrptw --set speed=60";
};

TEST_F(WindowCells, TimesOfDayAreReadInEachUsualForm) {
    for (const char* cell :
         {"9:00-14:30", "0900-1430", "09.00 - 14.30", "09,00-14,30", "9h-14h30",
          "9 a.m. to 2.30 PM", "9-2:30pm", "9:00 AM \u2013 2:30", "9:00-14:30 Uhr",
          "9 bis 14:30 Uhr", "from 9:00 to 14:30", "9h \u00E0 14h30", "2025-03-04 09:00-14:30",
          "2025-03-04T09:00:00-05:00/2025-03-04T19:30:00Z"}) {
        expect_window("window", cell, 540, "14:30");
    }
    expect_window("window", "2:00 - 4:00 PM", 840, "16:00");
    expect_window("window", "12-1 pm", 720, "13:00");
    expect_window("window", "22:00-00:00", 1320, "24:00");
    expect_window("window", "before 12:00", 1, "12:00");
    expect_window("ready;due", "0930;1200", 570, "12:00");
    expect_window("ready;due", "540;720", 540, "720 min");
}

TEST_F(WindowCells, DatesCountFromTheFirstMidnight) {
    for (const char* cells :
         {"2025-02-28 23:45;2025-03-01 00:15", "28.02.2025 23:45;01.03.2025 00:15",
          "28/02/2025 23:45;01/03/2025 00:15", "2/28/25 11:45 PM;3/1/25 12:15 AM",
          "28 Feb 2025 23:45;Mar 1, 2025 0:15"}) {
        expect_window("ready;due", cells, 1425, "24:15");
    }
    const std::string either = "3/4/2025 23:45;3/5/2025 0:15";
    expect_doubt("ready;due", either, "--set 'columns=ready=ready(mdy),due=due(mdy)'");
    expect_window("ready;due", either, 1425, "24:15", " --set columns=ready=ready(mdy)");

    write("a.csv", "x,y,date,window\n0,0\n1,0,2025-03-05,9:00-9:05\n-50,0,2025-03-04,9:00-9:05\n");
    expect_refusal(table, "--set 'columns=date=date'");
    EXPECT_EQ(solve(table + " --set columns=date=date")["routes"], json::parse("[[2, 1]]"));
}

TEST_F(WindowCells, NumbersThatMayNotBeMinutesAreRefusedUntilTheUserSays) {
    expect_doubt("window", "900-1030", "--set 'columns=window=time_window(clock)'");
    expect_window("window", "900-1030", 540, "10:30", " --set columns=window=time_window(clock)");
    expect_window("window", "900-1030", 900, "1030 min", " --set time_unit=min");
    expect_doubt("ready;due", "9;12,3", "may be minutes or hours");
    expect_window("ready;due", "9;12,3", 540, "12:30",
                  " --set columns=ready=ready(clock),due=due(clock)");
    expect_doubt("ready;due", "32400;36000", "--set time_unit=s");
    expect_window("ready;due", "32400;36000", 540, "600 min", " --set time_unit=s");
    expect_doubt("ready;due", "45730.375;45730.5", "count of days");
    expect_doubt("ready;due", "2:00;4:00 PM", "'2:00' may be am or pm");
    expect_doubt("due", "3600", "may be minutes or seconds");
    write("a.csv", "x;y;window\n0;0\n1;0;1:00-3:00\n2;0;9:00-11:00\n");
    expect_refusal(table, "'1:00' may be am or pm");
    EXPECT_EQ(solve(table + " --set columns=window=time_window(clock)")["routes"],
              json::parse("[[1, 2]]"));
    expect_doubt("window", "9:00-12:00, 14:00-16:00", "is no window");

    write_cells("due", "500");
    write("m.csv", "0,600\n600,0\n");
    const std::string roads = "a.csv --domain vrptw --set matrix=m.csv --set unit=s";
    expect_refusal(roads, "may be minutes or seconds");
    expect_refusal(roads + " --set time_unit=s", "impossible");
}

}  // namespace
}  // namespace routing_test
