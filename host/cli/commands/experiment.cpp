#include "commands/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/interrupt.hpp"
#include "commands/program.hpp"
#include "commands/progress.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "library/experiment.hpp"

namespace journeyman {
namespace {

constexpr std::uint64_t max_jobs = 256;
constexpr std::size_t max_shards = 100'000;

CommandLine experiment_options() {
    CommandLine line(
        "experiment PLAN.toml [OPTION]...",
        "Runs every instance of a plan with every solver and seed, and stores the results.\n"
        "Stop it at any time: run again, it keeps the finished runs and does the rest.",
        "  journeyman experiment plan.toml --dry-run\n"
        "  journeyman experiment plan.toml --db runs.db --jobs 8\n"
        "  journeyman experiment plan.toml --stage test --shard 3/20\n"
        "  mpirun -n 65 journeyman-mpi experiment plan.toml --db runs.db\n");
    line.option("db", "FILE",
                fmt::format("the database (default {}; for a shard, journeyman-I-of-N.db)",
                            default_database))
        .option("jobs", "N", "how many runs at a time (default 1)")
        .option("stage", "NAME", "only this stage")
        .option("shard", "I/N", "only part I of N, counting from 1")
        .flag("dry-run", "check the plan and estimate its time, and store nothing")
        .option("time", "SECONDS", "a budget for every run, in place of the plan's")
        .option("steps", "N", "the same in heuristic calls")
        .option("seeds", "N", "seeds 1 to N, in place of those at the top of the plan")
        .flag("json", "print the outcome as JSON");
    return line;
}

std::optional<Shard> read_shard(const CommandLine& line) {
    if (!line.has("shard")) {
        return std::nullopt;
    }
    const std::string text = line.text("shard");
    const std::size_t slash = std::min(text.find('/'), text.size());
    const double index = formats::to_number(text.substr(0, slash)).value_or(0);
    const double count =
        formats::to_number(text.substr(std::min(slash + 1, text.size()))).value_or(0);
    if (index < 1 || index > count || count > max_shards || index != std::trunc(index) ||
        count != std::trunc(count)) {
        line.refuse(
            fmt::format("--shard must be I/N with 1 <= I <= N <= {}, not '{}'", max_shards, text));
    }
    return Shard{static_cast<std::size_t>(index) - 1, static_cast<std::size_t>(count)};
}

std::string as_typed(const Words& words) {
    std::string command = "journeyman experiment";
    for (const std::string& word : words) {
        command += " " + shell_quoted(word);
    }
    return command;
}

ExperimentOptions read_options(const CommandLine& line, const Words& words) {
    const std::optional<Shard> shard = read_shard(line);
    return {line.text("db",
                      shard ? fmt::format("journeyman-{}-of-{}.db", shard->index + 1, shard->count)
                            : default_database),
            line.text("stage"),
            shard,
            as_typed(words),
            {budget_option(line), line.integer("seeds", 1, max_planned_runs)},
            line.integer("jobs", 1, max_jobs).value_or(1),
            line.has("dry-run"),
            {program_path()}};
}

}  // namespace

int run_experiment(const Words& words, WorkerPool* cluster) {
    CommandLine line = experiment_options();
    line.parse(words);
    if (cluster != nullptr && line.has("jobs")) {
        line.refuse("under MPI each rank but the first is one job, so leave out --jobs");
    }
    const std::string& path = line.operands(1, 1, "a plan").front();
    const ExperimentOptions options = read_options(line, words);
    // It warns of what workers do not repeat. Under MPI, only they load Python's plugins.
    const Registry registry =
        cluster != nullptr ? Registry::load(program_prefix()) : load_registry();
    warn_all(describe_refusals(registry));
    catch_interrupts();

    ProgressBar bar;
    const ExperimentResult result =
        experiment(registry, read_file(path), options,
                   {interrupt_token(), bar.showing<TimeEstimate::State>(), warn}, cluster);
    bar.erase();
    if (result.interrupted) {
        complain("interrupted; the finished runs are kept, and the same command does the rest");
    }

    print(line.has("json") ? to_text(experiment_json(result, options.database)) + "\n"
                           : experiment_summary(result, options, warn));
    if (interrupted()) {
        return exit_status::interrupted;
    }
    return result.progress.failed > 0 ? exit_status::fault : exit_status::done;
}

int experiment_command(const Words& words) { return run_experiment(words, nullptr); }

}  // namespace journeyman
