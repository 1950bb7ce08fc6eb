// The actions of `runs`, except `compare`.
#include "library/runs.hpp"
#include "commands/commands.hpp"
#include "commands/front_options.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"
#include "output/outcomes.hpp"

namespace journeyman {
namespace {

// Declares the options that `run_filter` reads.
CommandLine& add_filter_options(CommandLine& line) {
    return line.repeatable("tag", "TAG", "only runs with one of these tags")
        .option("domain", "NAME", "only this domain's runs")
        .option("solver", "NAME", "only this solver's runs")
        .option("stage", "NAME", "only the runs of this stage or plan, or PLAN/STAGE")
        .option("origin", "WORD", "only those of solve, experiment or import, or the superseded");
}

RunFilter run_filter(const CommandLine& line) {
    return {line.all("tag"),     line.text("domain"),
            line.text("solver"), {},
            line.text("stage"),  checked_origin(line.text("origin"))};
}

std::string for_people(const Json& value) {
    if (value.is_structured()) {
        Words parts;
        for (const auto& item : value.items()) {
            parts.push_back((value.is_object() ? item.key() + "=" : "") + for_people(item.value()));
        }
        return join(parts, value.is_object() ? " " : ", ");
    }
    if (value.is_number_float()) {
        return readable(value.get<double>());
    }
    if (value.is_string()) {
        return value.get<std::string>();
    }
    return value.is_null() ? "" : to_text(value);
}

// These members of each object, as aligned columns.
std::string table_of(const Json& objects, const Words& columns) {
    std::vector<Words> rows{columns};
    for (const Json& object : objects) {
        Words& row = rows.emplace_back();
        for (const std::string& column : columns) {
            row.push_back(for_people(object.at(column)));
        }
    }
    return tabulate(rows);
}

std::int64_t run_id(const std::string& word, const char* refusal) {
    const double number = formats::to_number(word).value_or(0);
    if (number < 1 || number > 0x1p53 || number != std::trunc(number)) {
        throw BadOption(fmt::format("'{}' is {}", word, refusal));
    }
    return static_cast<std::int64_t>(number);
}

std::string details(const Json& run) {
    std::string text;
    for (const auto& member : run.items()) {
        const Json& value = member.value();
        const bool is_table = value.is_array() && !value.empty() && value.front().is_object();
        if (!is_table && !for_people(value).empty() && member.key() != "objective") {
            text += fmt::format("{:<21}{}\n", member.key(), for_people(value));
        }
    }
    text += "\n" + table_of(run["heuristics"],
                            {"heuristic", "name", "kind", "calls", "improved", "worsened",
                             "abandoned", "accepted", "new_bests", "seconds"});
    if (!run["notes"].empty()) {
        text += "\n" + table_of(run["notes"], {"name", "count", "last"});
    }
    return text;
}

std::string summary_for_people(const ImportSummary& summary, const std::string& database) {
    std::string text = fmt::format("Added {} to {}", counted(summary.added, "run"), database);
    if (summary.added > 0) {
        text += fmt::format(" ({} verified, {} infeasible, {} failed)", grouped(summary.verified),
                            grouped(summary.infeasible), grouped(summary.failed));
    }
    text +=
        summary.known > 0 ? fmt::format("; it had {} already.\n", grouped(summary.known)) : ".\n";
    if (!summary.unused_columns.empty()) {
        text += fmt::format("Columns not used: {}.\n", join(summary.unused_columns));
    }
    for (const Words& columns : summary.front_columns) {
        text += fmt::format("Columns of fronts: {}.\n", join(columns));
    }
    return text;
}

int runs_list_command(const Words& words) {
    CommandLine line("runs list [OPTION]...", "Lists the runs in a database.",
                     "  journeyman runs list --tag teachers\n");
    add_filter_options(add_database_option(line)).flag("json", "print JSON").parse(words);
    line.operands(0, 0, "");
    Json runs = list_runs(line.text("db", default_database), run_filter(line));
    for (Json& run : runs) {
        // A front's best values belong to no one solution.
        if (!line.has("json") && run["solutions"] > 1) {
            run["objectives"] = grouped(run["solutions"]) + " points";
        }
    }
    print(line.has("json")
              ? to_text(runs) + "\n"
              : table_of(runs, {"id", "instance", "domain", "solver", "seed", "status",
                                "objectives", "seconds", "steps", "recorded_steps", "tags"}));
    return exit_status::done;
}

int runs_show_command(const Words& words) {
    CommandLine line("runs show ID [OPTION]...", "Shows one run with its heuristics' counters.",
                     "  journeyman runs show 3 --db runs.db --out best.sol\n");
    add_database_option(line)
        .option("out", "FILE", "save the run's solution")
        .option("solution", "N", "which point of a front to save, from 1")
        .flag("json", "print JSON")
        .parse(words);
    const std::int64_t id = run_id(line.operands(1, 1, "a run's id").front(), "no run's id");
    if (line.has("solution") && !line.has("out")) {
        line.refuse("--solution needs --out");
    }
    const std::string database = line.text("db", default_database);
    const Json run = show_run(database, id);
    if (line.has("out")) {
        const std::uint64_t number = line.integer("solution", 1, 1'000'000'000).value_or(1);
        save_stored_solution(program_prefix(), database, id, number - 1, line.text("out"));
    }
    print(line.has("json") ? to_text(run) + "\n" : details(run));
    return exit_status::done;
}

int runs_export_command(const Words& words) {
    CommandLine line("runs export --out FILE [OPTION]...",
                     "Writes stored runs as CSV, or as a folder for IOHanalyzer.",
                     "  journeyman runs export --out runs.csv\n"
                     "  journeyman runs export --what steps --solver adaphh --out steps.csv\n"
                     "  journeyman runs export --format ioh --out ioh-data\n");
    add_database_option(line)
        .option("out", "FILE", "the file, or for ioh the folder")
        .option("format", "csv|ioh", "by default the one that the name ends in")
        .option("what", "TABLE", "for CSV: runs (the default), steps, curves or heuristics");
    add_filter_options(line).flag("json", "print the outcome as JSON").parse(words);
    line.operands(0, 0, "");
    const std::string path = line.required("out");
    const auto [format, unit, count] =
        export_runs(program_prefix(),
                    {line.text("db", default_database), path, line.text("format"),
                     line.text("what"), run_filter(line)},
                    warn);
    std::error_code absent;
    if (line.has("json")) {
        print(to_text({{"out", path}, {"format", format}, {unit, count}}) + "\n");
    } else if (!std::filesystem::equivalent(path, "/dev/stdout", absent) &&
               !std::filesystem::is_other(path, absent)) {
        print(fmt::format("Wrote {} ({}: {}).\n", path, unit, grouped(count)));
    }
    return exit_status::done;
}

int runs_import_command(const Words& words) {
    CommandLine line(
        "runs import TABLE... [OPTION]...",
        "Adds other programs' results to the database, all or none. A table has the columns\n"
        "instance, solver, and value, solution or front; seed, seconds and status are optional.\n"
        "The domain verifies solutions. Paths start from the table's folder.",
        "  journeyman runs import results.csv --db runs.db\n"
        "  journeyman runs import peer.csv --instances ovrp/*.vrp --solver peer \\\n"
        "      --column 'value=1000*vehicles+distance'\n");
    add_columns_option(line);
    add_database_option(line)
        .list("instances", "FILE", "instances that the table names and the database lacks")
        .option("domain", "NAME", "the problem, for rows that name none")
        .repeatable("set", "KEY=VALUE", "a parameter of the domain")
        .option("solver", "NAME", "the name of the table's one solver")
        .repeatable("column", "ROLE=HEADING",
                    "the column that gives instance, solver, value and so on; value and seconds "
                    "may be sums of products of columns and numbers")
        .repeatable("tag", "TAG", "label the runs")
        .flag("json", "print the outcome as JSON")
        .parse(words);
    const ImportRequest request{line.operands(1, SIZE_MAX, "a table, before --instances"),
                                line.text("db", default_database),
                                {line.text("domain"), line.all("set"), line.all("instances")},
                                line.all("column"),
                                line.text("solver"),
                                line.all("tag"),
                                column_choice(line)};
    const Registry registry = load_plugins();
    const ImportSummary summary = import_runs(registry, request);
    warn_all(summary.warnings);
    print(line.has("json") ? to_text(import_json(summary)) + "\n"
                           : summary_for_people(summary, request.database));
    return exit_status::done;
}

int runs_merge_command(const Words& words) {
    CommandLine line("runs merge DATABASE... [OPTION]...",
                     "Copies the runs of other databases, such as shards', into one. What it has\n"
                     "already is passed over, so a merge can be repeated.",
                     "  journeyman runs merge journeyman-*-of-20.db --db all.db\n");
    add_database_option(line).flag("json", "print the counts as JSON").parse(words);
    const std::string target = line.text("db", default_database);
    const Merged total = merge_runs(target, line.operands(1, SIZE_MAX, "a database"));
    print(line.has("json") ? to_text({{"added", total.added}, {"known", total.known}}) + "\n"
                           : fmt::format("{}: {} runs added, {} there already.\n", target,
                                         grouped(total.added), grouped(total.known)));
    return exit_status::done;
}

int runs_remove_command(const Words& words) {
    CommandLine line("runs remove [RUN]... [OPTION]...",
                     "Deletes the runs that fit all that is given. Without --yes it only shows\n"
                     "what would go.",
                     "  journeyman runs remove --origin import --solver rival --yes\n"
                     "  journeyman runs remove --origin superseded\n"
                     "  journeyman runs remove 17 18 --yes\n");
    add_filter_options(add_database_option(line))
        .flag("yes", "delete them")
        .flag("json", "print the outcome as JSON")
        .parse(words);
    std::vector<std::int64_t> named;
    std::ranges::transform(
        line.operands(0, SIZE_MAX, ""), std::back_inserter(named),
        [](const std::string& word) { return run_id(word, "not the number of a run"); });
    const auto [runs, groups] =
        remove_runs(line.text("db", default_database), run_filter(line), named, !line.has("yes"));
    std::vector<Words> rows{{"solver", "origin", "runs"}};
    for (const Removal::Group& group : groups) {
        rows.push_back({group.solver, group.origin, grouped(group.runs)});
    }
    const std::string table = runs.empty() ? "" : tabulate(rows);
    const std::string count = counted(runs.size(), "run");
    if (line.has("json")) {
        print(to_text({{"runs", runs}, {"removed", line.has("yes")}}) + "\n");
    } else if (line.has("yes")) {
        print(fmt::format("{}Removed {}.\n", table, count));
    } else {
        print(fmt::format("{}With --yes, {} would be removed.\n", table, count));
    }
    return exit_status::done;
}

constexpr Command runs_actions[]{
    {"list", runs_list_command, "list the runs in a database"},
    {"show", runs_show_command, "show one run, or save its solution"},
    {"export", runs_export_command, "write runs, steps or curves for other programs"},
    {"import", runs_import_command, "add other programs' results from tables"},
    {"merge", runs_merge_command, "copy the runs of other databases into one"},
    {"remove", runs_remove_command, "delete runs, such as a mistaken import"},
    {"compare", runs_compare_command, "say which solver did best, and how surely"},
};

}  // namespace

int runs_command(const Words& words) { return run_action("runs", runs_actions, words); }

CommandLine& add_database_option(CommandLine& line) {
    return line.option("db", "FILE", fmt::format("the database (default {})", default_database));
}

}  // namespace journeyman
