#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/front_choice.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/result_json.hpp"
#include "cli/terminal.hpp"
#include "cli/tuning.hpp"
#include "common/interrupt.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "loader/crash_guard.hpp"
#include "store/run_writer.hpp"
#include "store/schema.hpp"
#include "store/sources.hpp"

namespace journeyman {
namespace {

constexpr std::uint64_t max_record_cap = 1'000'000'000;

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

Budget read_budget(const CommandLine& line) {
    if (line.has("time") && line.has("steps")) {
        line.refuse("give --time or --steps, not both");
    }
    const std::string clock = lower_case(line.text("clock", "wall"));
    if (clock != "wall" && clock != "cpu") {
        throw BadInput(unknown_name("clock", clock, {"wall", "cpu"}));
    }
    Budget budget;
    budget.seconds = line.positive("time").value_or(budget.seconds);
    budget.steps = line.integer("steps", 1, max_steps).value_or(0);
    budget.clock = clock == "cpu" ? ClockKind::cpu : ClockKind::wall;
    budget.stall = line.positive("stall");
    budget.target = line.number("target");
    return budget;
}

RunRequest read_request(const CommandLine& line) {
    RunRequest request;
    request.domain = line.text("domain");
    request.solver = line.text("solver");
    request.assignments = line.all("set");
    request.permissions = {line.all("allow"), line.all("deny")};
    request.budget = read_budget(line);
    request.default_budget = !line.has("time") && !line.has("steps");
    request.seed = line.seed();
    request.threads = line.integer("threads", 1, max_threads).value_or(1);
    request.archive_cap = line.integer("archive-cap", jm::max_objectives, max_steps).value_or(0);
    request.files = read_files(line.operands(1, jm::max_objectives, "an instance file"));
    if (line.has("model")) {
        request.model = read_file(line.text("model"));
    }
    if (line.has("start")) {
        request.start = read_file(line.text("start"));
    }
    return request;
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

std::optional<std::uint64_t> record_cap(const CommandLine& line) {
    const std::uint64_t cap =
        line.integer("record-cap", max_threads, max_record_cap).value_or(default_record_cap);
    return line.has("record") ? std::optional(cap) : std::nullopt;
}

// The starting solution is left out, since improving a file in place is a fair wish.
void check_outputs(const CommandLine& line, const Instance& instance) {
    Words inputs = instance.settings().file_names();
    inputs.insert(inputs.end(), instance.file_names().begin(), instance.file_names().end());
    inputs.push_back(database_path(line));
    inputs.push_back(line.text("model"));
    for (const char* option : {"out", "plot"}) {
        for (const std::string& path : line.all(option)) {
            check_output(path, inputs);
        }
    }
}

ProgressBar::State progress_of(const Run& run) {
    const RunStatus status = run.status();
    std::string found = "nothing feasible yet";
    if (status.best) {
        found = "best " + readable(*status.best);
    } else if (status.archived > 0) {
        found = grouped(status.archived) + " points";
    }
    return {status.progress, fmt::format("{}, {} steps", found, grouped(status.steps))};
}

RunResult& search(Run& run, std::optional<RunWriter>& writer) {
    const ProgressBar bar([&] { return progress_of(run); });
    return writer ? writer->execute(run) : run.execute();
}

std::string headline(const Mission& mission, const RunResult& result) {
    constexpr const char* remarks[]{"", "", ", stopped for lack of progress", ", target reached",
                                    ", interrupted"};
    return fmt::format("{} ({}), {}, seed {}: {} step{} in {:.2f} s{}\n", mission.instance->name(),
                       mission.instance->domain().name(), mission.named->choice().plugin->name(),
                       mission.seed, grouped(result.steps), result.steps == 1 ? "" : "s",
                       result.seconds, remarks[static_cast<int>(result.ending)]);
}

void explain_no_solution(const Mission& mission, const RunResult& result) {
    constexpr std::size_t most_shown = 5;
    std::string message =
        "no feasible solution was found in time. One may still exist: allow more time, or loosen "
        "the limits";
    if (const Solution* miss = result.nearest_miss.get()) {
        const std::string format = mission.instance->domain().own_format();
        Words broken;
        miss->owner->evaluate({"nearest." + format, miss->owner->write(*miss, format)}, broken);
        if (broken.empty()) {
            broken.push_back("its violation is " + readable(miss->violation));
        } else if (const std::size_t count = broken.size(); count > most_shown) {
            broken.resize(most_shown - 1);
            broken.push_back(fmt::format("and {} more", count - broken.size()));
        }
        message += ". The nearest miss:\n  " + join(broken, "\n  ");
    }
    complain(message);
}

// One place that cannot take the result must not keep it from the others.
class Attempts {
public:
    void make(const std::function<void()>& work) {
        try {
            work();
        } catch (...) {
            failure_ = failure_ ? failure_ : std::current_exception();
        }
    }
    void throw_first_failure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    std::exception_ptr failure_;
};

}  // namespace

int solve_command(const Words& words) {
    CommandLine line = solve_options();
    line.parse(words);
    // irace takes any warning for a part of the answer, and any status but 0 for a crash.
    const bool tuning = line.has("print");
    const Registry registry = tuning ? Registry::load() : load_plugins();
    Mission mission(registry, read_request(line));
    check_figures(line, mission);
    warn_all(tuning ? Words{} : mission.instance->warnings());
    if (mission.start && mission.instance->objective_count() > 1) {
        mission.start_front = solutions_of_front(*mission.start);
    }
    name_in_crashes(fmt::format("the domain '{}' and the solver '{}'",
                                mission.instance->domain().name(),
                                mission.named->choice().plugin->name()));
    const std::unique_ptr<Output> output = mission.instance->objective_count() == 1
                                               ? solution_output(line, mission)
                                               : front_output(line, mission);
    check_outputs(line, *mission.instance);
    Run run(mission);
    warn_all(tuning ? Words{} : run.warnings());

    const std::optional<std::uint64_t> cap = record_cap(line);
    std::optional<Database> database;
    std::optional<RunWriter> writer;
    catch_interrupts();
    if (const std::string path = database_path(line); !path.empty()) {
        database = open_or_create_store(path);
        keep_sources(*database, mission);
        writer.emplace(*database, mission, line.all("tag"), cap);
    }

    RunResult& result = search(run, writer);
    Attempts attempts;
    if (writer) {
        attempts.make([&] { writer->save(result); });
    }
    const bool solved = !result.solutions.empty();
    if (solved) {
        output->select(result);
        attempts.make([&] { output->save(result); });
    }
    if (tuning) {
        print(figures(line, mission, result));
    } else if (line.has("json")) {
        write_result_json(mission, result, print);
    } else {
        print(headline(mission, result) + (solved ? output->summary(result) : ""));
    }
    attempts.throw_first_failure();
    if (!solved && !tuning) {
        explain_no_solution(mission, result);
    }
    if (result.ending == Ending::interrupt) {
        return exit_status::interrupted;
    }
    return solved || tuning ? exit_status::done : exit_status::unsolved;
}

}  // namespace journeyman
