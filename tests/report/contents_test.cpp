// What the page is given, checked against plain SQL and recomputation.
#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>

#include "report/study.hpp"

namespace report_test {
namespace {

using journeyman::Database;
using journeyman::Json;
using testing::HasSubstr;

constexpr const char* routing_plan = R"(
steps = 1000
seeds = 3
instances = [{ domain = "ovrp", generate = { size = [20, 30] }, set.heuristics = "classic" }]
solvers = [{ solver = "simple" }, { solver = "adaphh" }]
)";

template <class... Values>
double number(Database& database, const std::string& sql, const Values&... values) {
    journeyman::Statement row = database.query(sql, values...);
    return row.next() ? row.real(0) : NAN;
}

Json first_detail(const Json& contents) {
    return contents.at("comparisons").at(0).at("instances").at(0).at("detail");
}

TEST(Report, ConvergenceIsTheMedianOfTheStoredCurves) {
    const Study study;
    study.run_plan(routing_plan);
    Database database = study.database();
    const Json convergence = first_detail(study.contents()).at("convergence");
    EXPECT_EQ(convergence.at("axis"), "steps");
    ASSERT_EQ(convergence.at("lines").size(), 2);
    for (const Json& line : convergence.at("lines")) {
        for (const std::size_t moment : {13, 20, 29, 36}) {
            const double median = number(
                database,
                "SELECT min(curve.objective) AS best FROM curve JOIN runs ON id = run WHERE "
                "solver = ? AND step <= ? AND problem_hash = (SELECT problem_hash FROM "
                "stage_problems WHERE problem = 0) GROUP BY run ORDER BY best LIMIT 1 OFFSET 1",
                line.at("solver").get<std::string>(), convergence["x"][moment].get<double>());
            EXPECT_NEAR(line.at("median").at(moment), median, 1e-7 * median);
        }
    }
}

TEST(Report, PooledConvergenceEndsAtTheMeanOfEachInstancesQuartiles) {
    const Study study;
    study.run_plan(routing_plan);
    const Json comparison = study.contents()["comparisons"][0];
    const Json& lines = comparison["overall"]["detail"]["convergence"].at("lines");
    ASSERT_EQ(lines.size(), 2);
    for (const Json& line : lines) {
        for (const auto& [drawn, quartile] : {std::pair("better", "lower_quartile"),
                                              {"median", "median"},
                                              {"worse", "upper_quartile"}}) {
            double sum = 0;
            for (const Json& instance : comparison["instances"]) {
                for (const Json& result : instance["results"]) {
                    if (result["solver"] == line["solver"]) {
                        sum +=
                            result.at(quartile).get<double>() / instance["best"].get<double>() - 1;
                    }
                }
            }
            EXPECT_NEAR(line[drawn].back(),
                        sum / static_cast<double>(comparison["instances"].size()), 1e-4);
        }
    }
}

TEST(Report, SharesAndActivityAreMeansOverTheRuns) {
    const Study study;
    study.run_plan(routing_plan);
    Database database = study.database();
    const Json usage = study.contents()["comparisons"][0]["overall"]["detail"].at("usage");
    ASSERT_EQ(usage.size(), 2);
    for (const Json& entry : usage) {
        ASSERT_GE(entry.at("heuristics").size(), 8);
        double calls_half_way = 0;
        for (const Json& heuristic : entry["heuristics"]) {
            const auto mean = [&](const std::string& of) {
                return number(database,
                              "SELECT avg(" + of +
                                  ") FROM heuristics AS h JOIN runs ON id = h.run JOIN (SELECT "
                                  "run, total(calls) AS c, total(new_bests) AS b FROM heuristics "
                                  "GROUP BY run) USING (run) WHERE solver = ? AND h.name = ?",
                              entry["solver"].get<std::string>(),
                              heuristic["name"].get<std::string>());
            };
            EXPECT_NEAR(heuristic.at("calls"), mean("calls / c"), 1e-4);
            EXPECT_NEAR(heuristic.at("new_bests"), mean("new_bests / b"), 1e-4);
            if (heuristic["calls"] > 0) {
                EXPECT_NEAR(heuristic.at("activity").back(), mean("calls"), 0.01);
                calls_half_way += heuristic["activity"].at(9).get<double>();
            }
        }
        EXPECT_NEAR(calls_half_way, 500, 1.01) << "a mark may come before its call is counted";
    }
}

TEST(Report, DrawsTheBestRoutesFromTheDatabaseAlone) {
    const Study study;
    std::filesystem::copy(example("ovrp/test-1.vrp"), study.folder.path("gone.vrp"));
    for (const char* seed : {"1", "2", "3"}) {
        study.run({"solve", "gone.vrp", "--solver", "simple", "--steps", "50", "--seed", seed,
                   "--set", "vehicle_cost=7"});
    }
    std::filesystem::remove(study.folder.path("gone.vrp"));
    const Json drawn = first_detail(study.contents()).at("solution");
    double cost = 0;
    for (const Json& line : drawn.at("lines")) {
        const std::vector<std::size_t> points = line.at("points");
        const auto leg = [&](const char* axis, std::size_t to) {
            return drawn[axis][points[to]].get<double>() -
                   drawn[axis][points[to - 1]].get<double>();
        };
        cost += 7;
        for (std::size_t to = 1; to < points.size(); ++to) {
            cost += std::hypot(leg("x", to), leg("y", to));
        }
    }
    Database database = study.database();
    EXPECT_NEAR(cost, number(database, "SELECT min(objective) FROM runs"), 0.01);
}

TEST(Report, FindsTheFileOfASettingAndSaysWhyItCannotDraw) {
    const Study study;
    study.run({"solve", example("stops.csv"), "--domain", "ovrp", "--solver", "simple", "--steps",
               "50", "--set", "capacity=100", "--set", "matrix=" + example("stops-roads.csv")});
    const auto obstacle = [&] {
        return first_detail(study.contents()).at("solution").value("obstacle", "none");
    };
    EXPECT_EQ(obstacle(), "none");
    study.database().execute("UPDATE solutions SET objectives = '[1]'");
    EXPECT_THAT(obstacle(), HasSubstr("values it differently"));
    study.database().execute("DELETE FROM inputs");
    EXPECT_THAT(obstacle(), HasSubstr("does not hold the instance's files"));
    study.database().execute("UPDATE runs SET domain = 'uninstalled'");
    EXPECT_THAT(obstacle(), HasSubstr("uninstalled"));
}

TEST(Report, TakesOneStageOrTag) {
    const Study study;
    study.run_plan(std::string(routing_plan) +
                   R"(stages = [{ name = "one", seeds = 1 }, { name = "two", seeds = 2 }])");
    study.run({"solve", example("ovrp/test-1.vrp"), "--solver", "simple", "--steps", "9", "--tag",
               "alone"});
    const auto runs = [&](const Study::Words& options) {
        const Json contents = study.contents(options);
        std::vector<int> counts;
        for (const Json& comparison : contents.at("comparisons")) {
            counts.push_back(comparison.at("runs"));
        }
        return counts;
    };
    EXPECT_THAT(runs({}), testing::ElementsAre(4, 8, 1));
    EXPECT_THAT(runs({"--stage", "two"}), testing::ElementsAre(8));
    EXPECT_THAT(runs({"--tag", "alone"}), testing::ElementsAre(1));
}

TEST(Report, StaysBelowFifteenMegabytesWithTenThousandInstances) {
    const Study study;
    study.run({"solve", example("ovrp/test-1.vrp"), "--solver", "simple", "--steps", "500"});
    study.database().execute(R"(
        WITH RECURSIVE copies (n) AS (SELECT 2 UNION SELECT n + 1 FROM copies WHERE n < 10000)
        INSERT INTO runs (identity, status, instance, instance_hash, files, problem_hash, domain,
                          domain_settings, solver, solver_settings, grants, seconds, objective)
        SELECT n, status, 'instance ' || n, n, files, n, domain, domain_settings, solver,
               solver_settings, grants, seconds, objective + n / 7.0 FROM runs, copies;
        INSERT INTO objectives SELECT id, number, o.name, unit, sense, objective
        FROM runs, objectives AS o WHERE id > 1)");
    EXPECT_EQ(study.contents()["comparisons"][0].at("instances").size(), 10'000);
    EXPECT_LT(std::filesystem::file_size(study.folder.path("report.html")), 15'000'000);
}

TEST(Report, RefusesWhatItCannotReportAndWritesNothing) {
    const Study study;
    const auto expect_refusal = [&](const Study::Words& words, const std::string& cause) {
        const support::Finished finished = study.attempt(words);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(study.folder.path("r.html")));
    };
    expect_refusal({"report", "--out", "r.html"}, "no such database");
    study.database();
    expect_refusal({"report", "--out", "r.html"}, "runs.db: no run to compare");
    study.run_plan(routing_plan);
    expect_refusal({"report"}, "--out is required");
    expect_refusal({"report", "--out", "r.pdf"}, "must end in .html");
    expect_refusal({"report", "--out", "runs.db"}, "is an input too");
    expect_refusal({"report", "--out", "absent/r.html"}, "cannot write");
    expect_refusal({"report", "--out", "r.html", "--stage", "absent"}, "absent");
    study.database().execute("UPDATE activity SET calls = '[3, x, 4]' WHERE run = 2");
    expect_refusal({"report", "--out", "r.html"}, "runs.db: run 2 is damaged");
}

}  // namespace
}  // namespace report_test
