#include "commands/runs.hpp"

#include <fmt/format.h>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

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

CommandLine& add_filter_options(CommandLine& line) {
    return line.repeatable("tag", "TAG", "only runs with one of these tags")
        .option("domain", "NAME", "only this domain's runs")
        .option("solver", "NAME", "only this solver's runs")
        .option("stage", "NAME", "only the runs of this stage or plan, or PLAN/STAGE")
        .option("origin", "WORD", "only those of solve, experiment or import, or the superseded");
}

RunFilter run_filter(const CommandLine& line) {
    const std::string origin = formats::lower(line.text("origin"));
    if (const Words origins(std::begin(run_origins), std::end(run_origins));
        line.has("origin") && !contains(origins, origin)) {
        line.refuse("--origin: " + unknown_name("origin", origin, origins));
    }
    return {line.all("tag"), line.text("domain"), line.text("solver"), {}, line.text("stage"),
            origin};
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
    return value.is_null() ? "" : value.dump();
}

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

}  // namespace journeyman
