// The CPU time and size of a report. A few real runs are copied onto further instances,
// each with all its curves, counters and solutions, and with a little noise in its result.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <filesystem>
#include <map>

#include "common/text.hpp"
#include "store/schema.hpp"
#include "support/program.hpp"

namespace {

using journeyman::Database;

constexpr const char* routes = R"(
steps = 5000
instances = [{ domain = "ovrp", generate.size = 100, family = "small", set.heuristics = "classic" },
             { domain = "ovrp", generate.size = 200, family = "large", set.heuristics = "classic" }]
solvers = [{ solver = "adaphh" }, { solver = "mshh" },
           { solver = "simple", grid.intensity = [0.1, 0.2, 0.4] }])";

constexpr const char* budgets = R"(
steps = [625, 1250, 2500, 5000]
instances = [{ domain = "ovrp", generate.size = 100, family = "small", set.heuristics = "classic" },
             { domain = "ovrp", generate.size = 200, family = "large", set.heuristics = "classic" }]
solvers = [{ solver = "adaphh" }, { solver = "simple", grid.intensity = [0.1, 0.2, 0.3, 0.4] }])";

constexpr const char* fronts = R"(
steps = 2000
archive_cap = 100
instances = [{ domain = "motsp", generate = { size = 30, seeds = 2 } }]
solvers = [{ solver = "pls" }, { solver = "nsga2" }])";

// `changed` gives some columns as SQL, in which n counts the copies from 1.
void copy_rows(Database& database, const std::string& table,
               const std::map<std::string, std::string>& changed) {
    std::vector<std::string> columns;
    for (auto row = database.query("SELECT name FROM pragma_table_info(?)", table); row.next();) {
        const std::string name = row.text(0);
        columns.push_back(changed.contains(name) ? changed.at(name) : name);
    }
    database.execute(fmt::format(
        "CREATE TEMP TABLE original AS SELECT * FROM {0};"
        "INSERT INTO {0} SELECT {1} FROM copies CROSS JOIN original; DROP TABLE original",
        table, journeyman::join(columns)));
}

void multiply(const std::string& path, std::int64_t runs) {
    Database database = journeyman::open_store(path);
    database.execute("PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF");
    const std::int64_t real_runs = database.integer("SELECT count(*) FROM runs");
    database.execute(
        fmt::format("CREATE TEMP TABLE copies AS WITH RECURSIVE c (n) AS "
                    "(SELECT 1 UNION SELECT n + 1 FROM c WHERE n + 1 < {}) SELECT n FROM c",
                    runs / real_runs));
    const std::map<std::string, std::string> keys{{"id", fmt::format("id + n * {}", real_runs)},
                                                  {"run", fmt::format("run + n * {}", real_runs)},
                                                  {"identity", "identity || n"},
                                                  {"problem_hash", "problem_hash || n"},
                                                  {"problem", "problem + 2 * n"}};
    for (const std::string table : {"runs", "objectives", "solutions", "curve", "snapshots",
                                    "activity", "heuristics", "stage_problems", "stage_runs"}) {
        copy_rows(database, table, keys);
    }
    database.execute(
        "UPDATE stage_problems SET name = name || '-' || problem;"
        "UPDATE runs SET objective = objective * (1 + id * 7919 % 1009 / 1e6)");
}

double seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// The arguments are the seeds and the runs.
void report(benchmark::State& state, const char* plan) {
    const support::Folder folder;
    const auto run = [&](const std::vector<std::string>& words) {
        if (const auto finished = support::journeyman(words, {"", folder.path()});
            finished.status != 0) {
            state.SkipWithError(finished.err);
        }
    };
    run({"experiment", folder.write("plan.toml", plan), "--seeds", std::to_string(state.range(0))});
    multiply(folder.path("journeyman.db"), state.range(1));
    for ([[maybe_unused]] auto pass : state) {
        const double before = seconds_of_children();
        run({"report", "--out", "report.html"});
        state.SetIterationTime(seconds_of_children() - before);
    }
    for (const auto& [counter, file] :
         {std::pair{"page_MB", "report.html"}, {"database_MB", "journeyman.db"}}) {
        state.counters[counter] =
            static_cast<double>(std::filesystem::file_size(folder.path(file))) / 1e6;
    }
}

void once(benchmark::Benchmark* benchmark) {
    benchmark->ArgNames({"seeds", "runs"})
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(report, routes, routes)->ArgsProduct({{1, 10}, {10'000, 100'000}})->Apply(once);
BENCHMARK_CAPTURE(report, budgets, budgets)->Args({5, 10'000})->Apply(once);
BENCHMARK_CAPTURE(report, fronts, fronts)->Args({10, 10'000})->Apply(once);

}  // namespace
