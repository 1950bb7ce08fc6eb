// The pages of routes and of fronts in a browser.
#include <fmt/format.h>

#include <span>

#include "report/browser.hpp"

namespace report_test {
namespace {

using journeyman::Json;
using testing::HasSubstr;

class Pages : public Browser {
protected:
    // With windows, notes, and so many stops.
    void write_stops(int count) const {
        std::string table =
            "name,lat,lon,demand,ready,due,notes,address\nDepot,52,5,0,8:00,23:00,,Dock Road\n";
        for (int stop = 1; stop <= count; ++stop) {
            table += fmt::format(
                "Café {0},52.0{1},5.0{2},1,9:00,22:00,Ring twice and leave it at the back door,"
                "{0} Long Example Street\n",
                stop, 10 + stop * 37 % 89, 10 + stop * 53 % 83);
        }
        study_.folder.write("monday.csv", table);
    }
    std::string read(const std::string& name) const {
        return support::read_file(study_.folder.path(name));
    }
    void choose(Texts words) const {
        words.insert(words.begin(), {"choose", "front.json"});
        const support::Finished finished = support::journeyman(words, {"", study_.folder.path()});
        EXPECT_EQ(finished.status, 0) << finished.err;
    }
    void solve_routes(const std::string& capacity) const {
        study_.run({"solve", "monday.csv", "--domain", "vrptw", "--set", "speed=30", "--set",
                    "capacity=" + capacity, "--steps", "300", "--plot", "routes.html"});
    }
};

TEST_F(Pages, ASheetFitsAPhoneAndAnyStopIsFound) {
    write_stops(80);
    solve_routes("5");
    const Json seen = probe(read("routes.html"), R"(
        seen.overflow = Math.max(overflow(), ...all('.rows').map(rows => rows.scrollWidth - rows.clientWidth));
        seen.smallest = Math.min(...all('section svg text').map(letterSize));
        seen.opening = all('h1, body > p').map(line => line.textContent).join('|');
        seen.row = all('tbody tr')[1].innerText.split(/\s*\n/).slice(0, 4).join('|');
        seen.colours = new Set(all('nav i').map(dot => dot.style.background)).size;
        const input = document.querySelector('input');
        input.value = 'cafe 7';
        input.oninput();
        seen.found = all('output a').map(hit => hit.textContent);
        seen.route = document.querySelector('tr.found').closest('section').querySelector('h2').textContent.split(':')[0];
        seen.marked = all('circle.found').map(point => point.textContent);)",
                            390);
    EXPECT_EQ(seen["overflow"], 0);
    EXPECT_GE(seen["smallest"], 10);
    EXPECT_THAT(seen["opening"].get<std::string>(),
                testing::MatchesRegex("monday\\|16 vehicles, 80 stops, distance [0-9.]+ km\\|"
                                      "From monday.csv, planned on 2[0-9]{3}-[0-9]{2}-[0-9]{2}"));
    EXPECT_THAT(seen["row"].get<std::string>(),
                testing::MatchesRegex("1\\|09:00\\|[0-9]+ Long Example Street\\|Café [0-9]+"));
    EXPECT_EQ(seen["colours"], 16);
    ASSERT_EQ(seen["found"].size(), 1);
    EXPECT_THAT(seen["found"][0].get<std::string>(),
                testing::AllOf(testing::StartsWith(seen["route"].get<std::string>() + ","),
                               HasSubstr(" 7 Long Example Street")));
    EXPECT_EQ(seen["marked"], Json::array({"Café 7"}));
}

TEST_F(Pages, ASheetShowsTheNextDayAndFindsOtherSpellings) {
    study_.folder.write("monday.csv",
                        "name,x,y,demand,ready,due,address\n"
                        "Depot,0,0,0,2025-03-04 22:00,2025-03-05 08:00,Dock\n"
                        "A,10,0,1,2025-03-04 23:00,2025-03-04 23:45,Mill Lane\n"
                        "B,10,10,1,2025-03-05 02:00,2025-03-05 03:00,Hauptstraße in Łódź\n");
    solve_routes("5");
    const Json seen = probe(read("routes.html"), R"(
        const input = document.querySelector('input');
        input.value = 'hauptstrasse lodz';
        input.oninput();
        seen.found = document.querySelector('output').textContent;)");
    EXPECT_THAT(seen["found"].get<std::string>(), HasSubstr("B, 02:00 (+1 day), Hauptstraße"));
}

TEST_F(Pages, EveryPrintedPageNamesItsRoute) {
    write_stops(80);
    solve_routes("40");
    const Texts pages = printed(read("routes.html"));
    ASSERT_THAT(pages.size(), testing::AllOf(testing::Ge(5), testing::Le(9)));
    std::string all;
    for (const std::string& page : std::span(pages).subspan(1)) {
        EXPECT_THAT(page, testing::ContainsRegex("Route [12]. From monday.csv, planned on 2"));
        all += page;
    }
    EXPECT_THAT(all,
                testing::AllOf(HasSubstr("80 Long Example Street"), HasSubstr("distance (km)")));
}

TEST_F(Pages, APointOfAFrontLeadsToItsSolution) {
    study_.run({"solve", example("stops.csv"), "--domain", "mocvrp", "--set", "capacity=30",
                "--steps", "4000", "--out", "front.json", "--plot", "front.html"});
    const Json seen = probe(read("front.html"), R"(
        await drawAll();
        const plot = cardOf('Front').querySelector('.plot');
        const click = async point => {
            const box = point.getBoundingClientRect();
            const at = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, bubbles: true};
            for (const kind of ['mousemove', 'mousedown', 'mouseup']) {
                plot.querySelector('.nsewdrag').dispatchEvent(new MouseEvent(kind, at));
                await pause();
            }
            await drawAll();
        };
        const heading = () => document.querySelector('[aria-live] h3').textContent;
        seen.knee = heading();
        await click(all('.point', plot)[0]);
        seen.first = heading();
        seen.routes = cardOf('Solution').querySelector('.plot').data.filter(trace => trace.mode === 'lines').length;
        buttonOf(document, 'Next').click();
        await drawAll();
        seen.second = heading();
        for (const name of ['Save .sol', 'Table (.csv)', 'Printable page']) seen[name] = await savedBy(buttonOf(document, name));
        seen.overflow = overflow();)",
                            390);
    const Json front = Json::parse(read("front.json"));
    EXPECT_THAT(seen["knee"].get<std::string>(), HasSubstr("knee"));
    EXPECT_EQ(seen["first"], "Point 1, best total length");
    EXPECT_EQ(seen["routes"], front["solutions"][0]["routes"].size());
    EXPECT_EQ(seen["Save .sol"], front["solutions"][1]["file"]);
    EXPECT_EQ(seen["overflow"], 0);

    choose({"--point", "2", "--out", "stops.csv", "--plot", "sheets.html"});
    EXPECT_EQ(seen["Table (.csv)"], read("stops.csv"));
    const auto sheets_of = [](const std::string& page) {
        return page.substr(page.find("<section"));
    };
    EXPECT_EQ(sheets_of(seen["Printable page"]), sheets_of(read("sheets.html")));
    choose({"--point", "1", "--out", "stops.csv", "--plot", "sheets.html"});
    EXPECT_THAT(read("stops.csv"), testing::StartsWith("route,position,name,"));
    EXPECT_THAT(read("sheets.html"), HasSubstr("Dock Road, Exampleton</td>"));
}

}  // namespace
}  // namespace report_test
