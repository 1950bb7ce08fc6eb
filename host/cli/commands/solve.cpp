#include <fmt/format.h>
#include <unistd.h>

#include <boost/scope/scope_exit.hpp>

#include "commands/commands.hpp"
#include "commands/front_options.hpp"
#include "commands/interrupt.hpp"
#include "commands/program.hpp"
#include "commands/progress.hpp"
#include "commands/terminal.hpp"
#include "commands/tuning.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "library/solve.hpp"
#include "loader/crash_guard.hpp"
#include "loader/hang_guard.hpp"
#include "output/output.hpp"
#include "output/result_json.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

constexpr std::uint64_t max_record_cap = 1'000'000'000;

// Seconds that a plugin gets after an interrupt.
constexpr double patience_in_preparing = 1;
constexpr double patience_in_searching = 3;
constexpr double patience_in_saving = 10;

CommandLine solve_options() {
    CommandLine line("solve FILE... [OPTION]...",
                     "Searches for the best solution of an instance, or for its Pareto front.\n"
                     "Several files make one instance. Ctrl-C stops and keeps the best so far.",
                     "  journeyman solve instance.vrp --time 5 --out best.sol --plot best.svg\n"
                     "  journeyman solve instance.vrp --solver adaphh --steps 100000 --record\n"
                     "  journeyman solve a.tsp b.tsp --time 1 --out front.csv\n");
    line.option("domain", "NAME", "the problem; by default the one that the file names")
        .option("solver", "NAME", "an expert or learner; by default the domain's recommendation")
        .option("model", "FILE", "a learner's model")
        .repeatable("set", "KEY=VALUE", "a parameter, as 'plugins show NAME' lists them")
        .option("time", "SECONDS", "the budget (default 10)")
        .option("steps", "N", "a budget of heuristic calls, which makes the run repeatable")
        .option("clock", "wall|cpu", "whether time is on the wall or each thread's own CPU time")
        .option("stall", "LENGTH", "stop after this many seconds, or steps, without a new best")
        .option("target", "VALUE", "stop on reaching this objective")
        .option("seed", "N", "the random seed (default 1)")
        .option("threads", "N", "search threads (default 1)")
        .option("start", "FILE", "a solution, or a saved front, to start from")
        .option("archive-cap", "N", "the most points that a Pareto archive keeps")
        .repeatable("allow", "FEATURE", "let a feature through the domain barrier")
        .repeatable("deny", "FEATURE", "withhold a feature from the solver")
        .option("db", "FILE", "store the run in this database")
        .flag("record", std::string("store its steps too, by default in ") + default_database)
        .option("record-cap", "N", "the most steps to store (default 1000000)")
        .repeatable("tag", "TAG", "label the stored run")
        .repeatable("out", "FILE", "save the result, in the format that the name ends in")
        .repeatable("plot", "FILE", "draw the result, as .svg or as a .html page")
        .option("print", "cost[,time]", "print these numbers alone, as irace reads them")
        .flag("json", "print the result as JSON");
    add_choice_options(line);
    return line;
}

void read_budget(const CommandLine& line, RunOptions& options) {
    options.budget = budget_option(line);
    options.clock = line.clock();
    options.stall = line.positive("stall");
    options.target = line.number("target");
}

RunOptions read_run_options(const CommandLine& line) {
    RunOptions options;
    options.domain = line.text("domain");
    options.solver = line.text("solver");
    options.assignments = line.all("set");
    options.permissions = {line.all("allow"), line.all("deny")};
    read_budget(line, options);
    options.seed = line.seed();
    options.threads = line.integer("threads", 1, max_threads);
    options.archive_cap = line.integer("archive-cap", jm::max_objectives, max_steps);
    if (line.has("record")) {
        options.record_cap =
            line.integer("record-cap", max_threads, max_record_cap).value_or(default_record_cap);
    }
    options.tags = line.all("tag");
    options.files = read_files(line.operands(1, jm::max_objectives, "an instance file"));
    if (line.has("model")) {
        options.model = read_file(line.text("model"));
    }
    if (line.has("start")) {
        options.start = read_file(line.text("start"));
    }
    return options;
}

// Empty for none.
std::string database_path(const CommandLine& line) {
    if (line.has("record-cap") && !line.has("record")) {
        line.refuse("--record-cap needs --record");
    }
    if (line.has("tag") && !line.has("db") && !line.has("record")) {
        line.refuse("--tag labels a stored run, so it needs --db or --record");
    }
    return line.text("db", line.has("record") ? default_database : "");
}

// Saves and prints the result, and returns the exit status.
int deliver(const CommandLine& line, const SolveResult& found, Output& output, Solve& task) {
    const PreparedRun& prepared = found.prepared();
    RunResult& result = found.details();
    const bool tuning = line.has("print");
    Attempts attempts;
    attempts.make([&] { task.save(found); });
    const bool solved = !result.solutions.empty();
    if (solved) {
        output.select(result);
        attempts.make([&] { output.save(result); });
    }
    attempts.make([&] {
        if (tuning) {
            print(figures(line, prepared, result));
        } else if (line.has("json")) {
            write_result_json(prepared, result, print);
        } else {
            print(headline(prepared, result) + (solved ? output.summary(result) : ""));
        }
    });
    attempts.throw_failures();
    if (!solved && !tuning) {
        complain(explain_no_solution(prepared, result));
    }
    if (result.stop_reason == StopReason::memory) {
        complain(
            std::string("out of memory, so the search ended early, with what it had found") +
            (prepared.instance->objective_count() > 1 ? "; --archive-cap keeps fewer points" : ""));
        return exit_status::fault;
    }
    if (result.stop_reason == StopReason::interrupt) {
        return exit_status::interrupted;
    }
    return solved || tuning ? exit_status::done : exit_status::unsolved;
}

}  // namespace

std::optional<BudgetOption> budget_option(const CommandLine& line) {
    if (line.has("time") && line.has("steps")) {
        line.refuse("give --time or --steps, not both");
    }
    if (const auto steps = line.integer("steps", 1, max_steps)) {
        return BudgetOption::steps(*steps);
    }
    const std::optional<double> seconds = line.positive("time");
    return seconds ? std::optional(BudgetOption::seconds(*seconds)) : std::nullopt;
}

int solve_command(const Words& words) {
    CommandLine line = solve_options();
    line.parse(words);
    // irace takes any warning for a part of the answer, and any status but 0 for a crash.
    const bool tuning = line.has("print");
    const Registry registry = tuning ? load_registry() : load_plugins();
    RunOptions options = read_run_options(line);
    catch_interrupts();
    HangGuard guard(interrupt_token(), patience_in_preparing);
    const auto prepared = prepare_run({registry, std::move(options)});
    check_figures(line, *prepared);
    warn_all(tuning ? Words{} : prepared->instance->warnings());
    name_in_crashes("the " + prepared->plugin_names());
    const std::unique_ptr<Output> output =
        output_for(*prepared, output_options(line), choice_options(line));
    check_outputs(*prepared, *output, database_path(line));

    ProgressBar bar;
    std::optional<Database> database;
    Solve task(prepared, {interrupt_token(), bar.showing<RunStatus>(), tuning ? nullptr : warn});
    if (interrupted()) {
        return exit_status::interrupted;
    }
    if (const std::string path = database_path(line); !path.empty()) {
        database = open_or_create_store(path);
        keep_sources(*database, *prepared);
        task.store_in(*database);
    }

    const auto conclude = [&](const SolveResult& result) {
        bar.erase();
        guard.watch(patience_in_saving);
        return deliver(line, result, *output, task);
    };
    guard.watch(patience_in_searching, [&] {
        guard.watch(patience_in_saving);
        const int status = exit_status_of([&] { return conclude(task.salvage()); });
        task.close_store();
        database.reset();
        _exit(status);
    });
    const boost::scope::scope_exit ended([&] { guard.watch(patience_in_saving); });
    return conclude(task.search());
}

}  // namespace journeyman
