// The report in a browser.
#include <algorithm>
#include <cmath>
#include <set>

#include "report/browser.hpp"

namespace report_test {
namespace {

using journeyman::Json;
using testing::Contains;
using testing::HasSubstr;

class ReportPage : public Browser {
protected:
    Json open(const Study::Words& options = {}) const {
        Json seen = probe(study_.page(options),
                          support::read_file(support::build_path("tests/report_probe.js")));
        EXPECT_EQ(seen.value("markup", -1), 0);
        EXPECT_EQ(seen.value("blank_in_print", -1), 0);
        EXPECT_EQ(seen.at("bitmaps"), Json::array());
        return seen;
    }

    static void expect_drawn(const Json& comparison, const Texts& titles) {
        Texts shown;
        for (const auto& figure : comparison.at("figures").items()) {
            shown.push_back(figure.key());
            EXPECT_EQ(figure.value().at("states"), Json::array({"drawn"})) << figure.key();
        }
        EXPECT_EQ(shown, titles);
    }

    static std::string text_of(const Json& seen) { return seen.at("comparisons").at(0).at("text"); }
};

// Gives a solver's runs a model that was trained on the instance of run 1.
void add_model(const Study& study, const std::string& solver) {
    const std::string evaluation = R"({
        "selection": {"accuracy": 0.7, "confusion": [[4, 1], [2, 3]], "classes": [
            {"name": "<b>swap", "samples": 5, "auc": 0.7, "roc": [[0, 0], [0.4, 0.8], [1, 1]]},
            {"name": "shift", "samples": 5, "auc": null, "roc": []}]},
        "matches": [{"challenger": "<i>round 1", "wins": 3, "ties": 0, "losses": 1, "kept": true}],
        "validation": [{"batch": 1, "hypervolume": 0.5}, {"batch": 2, "hypervolume": 0.6}]})";
    journeyman::Database database = study.database();
    database.run(
        "INSERT INTO models SELECT 'm', 'apprentice', 'student.safetensors', json_object("
        "'evaluation', ?, 'instances', '' || json_array(json_object('name', instance, 'hash', "
        "instance_hash))) FROM runs WHERE id = 1",
        evaluation);
    database.run("UPDATE runs SET model_hash = 'm' WHERE name = ?", solver);
}

TEST_F(ReportPage, DrawsEveryFigureSortsTablesAndKeepsNamesAsText) {
    const Texts names{"</script><script>oops()//", "<a href='x'>%{x}&amp;</a>", "<!--<script>",
                      "__proto__"};
    study_.run_plan(R"(
        steps = 300
        seeds = 3
        set.heuristics = "classic"
        instances = [
            { domain = "ovrp", generate = { size = 25, seeds = 2 }, family = "<img src=x>" },
            { domain = "ovrp", generate = { size = 30 }, family = "2024" },
            { domain = "ovrp", generate = { size = 40 }, family = "2024", name = "<script>" }]
        solvers = [
            { solver = "simple", name = "</script><script>oops()//" },
            { solver = "adaphh", name = "<a href='x'>%{x}&amp;</a>" },
            { solver = "simple", name = "<!--<script>", set.depth = 1 },
            { solver = "simple", name = "__proto__", steps = 5 }])");
    add_model(study_, names[1]);
    const Json seen = open({"--title", "</title>{{plotly}}"});
    const Json& comparison = seen.at("comparisons").at(0);

    expect_drawn(comparison, {"Critical difference", "By family of instances", "Head to head",
                              "Spread of the results", "Best so far", "Calls and new bests",
                              "Activity over time", "Confusion matrix", "ROC curves", "Training",
                              "Best solution found"});
    EXPECT_LT(comparison.at("drawn_at_first"), 3);
    EXPECT_THAT(text_of(seen), HasSubstr("Tested on training data. " + names[1]));

    EXPECT_THAT(text_of(seen), HasSubstr("<i>round 1"));

    EXPECT_EQ(seen.at("title"), "</title>{{plotly}}");
    const Json& figures = comparison["figures"];
    for (const std::string& name : names) {
        EXPECT_THAT(text_of(seen), HasSubstr(name));
        for (const char* figure : {"Head to head", "Spread of the results", "Best so far"}) {
            EXPECT_THAT(figures.at(figure).at("labels").get<Texts>(), Contains(name)) << figure;
        }
    }
    EXPECT_THAT(figures.at("Confusion matrix").at("labels").get<Texts>(), Contains("<b>swap"));

    Texts gaps = comparison.at("gaps").at(0);
    ASSERT_EQ(gaps.size(), 4);
    std::ranges::sort(gaps, {}, [](const std::string& gap) { return std::stod(gap); });
    EXPECT_EQ(comparison["gaps"][1], gaps);
    std::ranges::reverse(gaps);
    EXPECT_EQ(comparison["gaps"][2], gaps);
}

TEST_F(ReportPage, DrawsFrontsOfTwoThreeAndFourObjectives) {
    study_.folder.write("known.txt", "1 9\n5 5\n9 1\n");
    study_.run_plan(R"(
        steps = 200
        solvers = [{ solver = "pls" }, { solver = "nsga2" }]
        [[stages]]
        name = "two"
        instances = [{ domain = "motsp", generate.size = 12, known_front = "known.txt" }]
        [[stages]]
        name = "more"
        instances = [{ domain = "motsp", generate = { size = 9, set.objectives = 3 } },
                     { domain = "motsp", generate = { size = 8, set.objectives = 4 } }])");
    const Json comparisons = open().at("comparisons");
    ASSERT_EQ(comparisons.size(), 2);
    for (const Json& comparison : comparisons) {
        for (const char* figure : {"Pareto fronts", "Best so far", "Best solution found"}) {
            EXPECT_EQ(comparison.at("figures").at(figure).at("states"), Json::array({"drawn"}));
        }
    }
    EXPECT_THAT(comparisons[0]["figures"]["Pareto fronts"]["labels"].get<Texts>(),
                Contains("known front"));
}

TEST_F(ReportPage, ShowsOneRunOrOnlyValuesOrOnlyFailures) {
    study_.run({"solve", example("ovrp/test-1.vrp"), "--solver", "simple", "--steps", "200"});
    expect_drawn(open()["comparisons"][0],
                 {"Spread of the results", "Best so far", "Calls and new bests",
                  "Activity over time", "Best solution found"});

    study_.database().execute(
        "UPDATE runs SET origin = 'import', seconds = NULL, steps = NULL, budget_steps = NULL, "
        "seed = NULL; DELETE FROM curve; DELETE FROM heuristics; DELETE FROM activity; "
        "DELETE FROM solutions");
    const Json figures = open()["comparisons"][0].at("figures");
    EXPECT_EQ(figures.size(), 2);
    EXPECT_THAT(figures.at("Best solution found").at("states").at(0).get<std::string>(),
                HasSubstr("only its value is stored"));

    study_.database().execute(
        "UPDATE runs SET status = 'failed', objective = NULL, error = 'it crashed in <lib>'");
    const Json seen = open();
    expect_drawn(seen["comparisons"][0], {});
    EXPECT_THAT(text_of(seen), HasSubstr("it crashed in <lib>"));
}

TEST_F(ReportPage, AGridOfSolversStaysLegibleOnAPhoneAndOnPaper) {
    study_.run_plan(R"(
        steps = 60
        set.heuristics = "classic"
        instances = [{ domain = "ovrp", generate = { size = 20, seeds = 3 }, family = "small" },
                     { domain = "ovrp", generate = { size = 25, seeds = 3 }, family = "=large" }]
        [[solvers]]
        solver = "simple"
        grid = { acceptance = ["annealing", "late-acceptance"], intensity = [0.1, 0.2, 0.3], depth = [0.25, 0.75] })");
    const std::string page = study_.page();
    const Json seen = probe(page, R"(
        await drawAll();
        seen.overflow = overflow();
        seen.smallest = Math.min(...all('.plot text').filter(text => text.textContent).map(letterSize));
        seen.labels = all('.ytick text', cardOf('Spread of the results')).map(text => text.textContent);
        seen.legend = all('.legendtext', cardOf('Best so far')).map(text => text.textContent);
        seen.answer = document.querySelector('.answer').textContent;
        seen.ranks = cardOf('Critical difference').querySelector('figcaption').textContent;

        const each = cardOf('Each instance');
        buttonOf(each, 'Instance').click();
        buttonOf(each, 'Instance').click();
        pick(all('select', each)[1], 1);
        seen.first = each.querySelector('td').textContent;
        seen.csv = await savedBy(buttonOf(each, 'CSV'));
        seen.latex = await savedBy(buttonOf(cardOf('Standings'), 'LaTeX'));
        seen.plan = await savedBy(buttonOf(cardOf('The command and its plan'), 'Save'));
        const menus = all('select[aria-label=Instances]');
        pick(cardOf('Best so far').querySelector('select'), 2);
        seen.menus = [...new Set(menus.map(menu => menu.value))];)",
                            390);
    EXPECT_EQ(seen["overflow"], 0);
    EXPECT_GE(seen["smallest"], 10);
    EXPECT_THAT(seen["labels"].get<std::set<std::string>>(), testing::SizeIs(12));
    EXPECT_THAT(seen["legend"].get<std::set<std::string>>(), testing::SizeIs(12));
    EXPECT_THAT(seen["answer"].get<std::string>(), HasSubstr("That takes at least 12 instances"));
    EXPECT_THAT(seen["ranks"].get<std::string>(), HasSubstr("too few runs"));
    EXPECT_EQ(seen["first"], "ovrp-25-3");
    EXPECT_EQ(seen["menus"], Json::array({"=large (3)", "ovrp-25-1"}));
    EXPECT_THAT(seen["csv"].get<std::string>(), HasSubstr("\novrp-25-3,'=large,"));
    EXPECT_THAT(seen["latex"].get<std::string>(),
                testing::AllOf(HasSubstr("\\toprule\nSolver & Average rank"), HasSubstr("\\%}")));
    const support::Folder elsewhere;
    EXPECT_THAT(seen["plan"].get<std::string>(), testing::StartsWith("folder = \"/"));
    EXPECT_EQ(
        study_
            .attempt({"experiment", elsewhere.write("copy.toml", seen["plan"].get<std::string>()),
                      "--dry-run"})
            .status,
        0);

    // What lies beyond the paper's edge is not in its text.
    std::string paper;
    for (const std::string& sheet : printed(page)) {
        paper += sheet;
    }
    const Json contents = study_.contents();
    for (const Json& result : contents["comparisons"][0]["instances"][5]["results"]) {
        const auto hundredths = std::to_string(std::llround(100 * result["mean"].get<double>()));
        EXPECT_THAT(paper, HasSubstr(hundredths.substr(hundredths.size() - 5).insert(3, ".")));
    }
}

TEST_F(ReportPage, LongNamesKeepTheirFirstWordAndStayInTheirFigures) {
    study_.run_plan(R"(
        set.heuristics = "classic"
        instances = [{ domain = "ovrp", generate = { size = 20, seeds = 2 } }]
        solvers = [{ solver = "simple", name = "Annealing with string removal, tuned", steps = 90 },
                   { solver = "simple", name = "WEIGHTED-RANDOM-HYPERHEURISTIC-V2", steps = 30 },
                   { solver = "simple", name = "AdapHH (Misir et al. 2012) baseline", steps = 9 }])");
    const Json seen = probe(study_.page(), R"(
        await drawAll();
        seen.first = cardOf('Head to head').querySelector('.ytick').textContent;
        seen.cut = ['Critical difference', 'Head to head'].flatMap(title => {
            const plot = cardOf(title).querySelector('.main-svg').getBoundingClientRect();
            return all('.plot text', cardOf(title)).filter(text => {
                const {left, right, top} = text.getBoundingClientRect();
                return text.textContent && (left < plot.left || right > plot.right || top < plot.top);
            }).map(text => text.textContent);
        });)",
                            1200);
    EXPECT_THAT(seen["first"].get<std::string>(), testing::StartsWith("Annealing"));
    EXPECT_EQ(seen["cut"], Json::array());
}

// Nemenyi's test sees only ranks, and would join the two.
TEST_F(ReportPage, TheTilesAndTheRanksAgreeWithTheHeadline) {
    study_.run_plan(R"(
        seeds = 2
        set.heuristics = "classic"
        instances = [{ domain = "ovrp", generate = { size = 40, seeds = 8 } }]
        solvers = [{ solver = "simple", name = "long", steps = 3000 },
                   { solver = "simple", name = "steady", steps = [2, 30] },
                   { solver = "simple", name = "hasty", steps = 1 }])");
    study_.database().execute(
        "UPDATE runs SET status = 'failed', objective = NULL WHERE name != 'steady' AND seed = 1");
    const Json seen = probe(study_.page(), R"(
        await drawAll();
        seen.answer = document.querySelector('.answer').textContent;
        seen.bars = cardOf('Critical difference').querySelector('.plot').data.filter(trace => trace.line.color === INK).length;
        seen.speedups = await savedBy(buttonOf(cardOf('Speed-ups'), 'CSV'));
        seen.points = all('.point', cardOf('Quality by budget')).length;)");
    EXPECT_THAT(seen["answer"].get<std::string>(),
                testing::AllOf(
                    HasSubstr("steady is first of 3 solvers on 8 instances, significantly ahead"),
                    HasSubstr("% worseIt is first because it left fewer runs unsolved")));
    EXPECT_EQ(seen["bars"], 0);
    EXPECT_THAT(seen["speedups"].get<std::string>(), HasSubstr("steady,long,at least 1500.00"));
    EXPECT_EQ(seen["points"], 4);
}

TEST_F(ReportPage, ShowsTheCourseOfARecordedRun) {
    study_.run({"solve", example("ovrp/test-1.vrp"), "--solver", "anneal", "--steps", "30000",
                "--record"});
    const Json run = study_.contents()["recorded"]["1"];
    EXPECT_GT(run["temperature"][5], 3 * run["temperature"][49].get<double>());
    EXPECT_GT(run["accepted_rise"][5], run["temperature"][5].get<double>() / 5);
    journeyman::Database database = study_.database();
    journeyman::Statement truth = database.query(
        "SELECT avg(heuristic = 0), avg(intensity) FILTER (WHERE uses & 1) FROM steps "
        "JOIN heuristics USING (run, heuristic) WHERE progress / ?1 >= 0.5 AND progress / ?1 < "
        "0.52",
        run["end"].get<double>());
    truth.next();
    EXPECT_NEAR(run["heuristics"][0]["shares"][25], truth.real(0), 0.01);
    EXPECT_NEAR(run["intensity"][25], truth.real(1), 0.01);
    EXPECT_THAT(
        open()["comparisons"][0]["figures"]["Course of a recorded run"]["labels"].get<Texts>(),
        testing::IsSupersetOf({"temperature", "intensity", "Share of calls"}));
}

}  // namespace
}  // namespace report_test
