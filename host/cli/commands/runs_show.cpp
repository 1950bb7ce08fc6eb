#include <fmt/format.h>

#include "commands/program.hpp"
#include "commands/runs.hpp"
#include "commands/terminal.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "output/overwriting.hpp"
#include "store/run_queries.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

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

void save_solution(Database& database, std::int64_t id, const CommandLine& line) {
    const std::string path = line.text("out");
    const std::uint64_t number = line.integer("solution", 1, 1'000'000'000).value_or(1);
    Statement row = select_solution(database, id, number - 1);
    if (!row.next()) {
        throw BadInput(fmt::format("{}: run {} has no solution {}", database.path(), id, number));
    }
    if (row.type(1) == Statement::Type::null) {
        throw BadInput(
            fmt::format("{}: run {} was imported with values alone", database.path(), id));
    }
    if (extension_of(path) != row.text(0)) {
        throw BadInput(
            fmt::format("{}: the name must end in .{}, the stored format", path, row.text(0)));
    }
    const auto is_own = [&](std::string_view old) { return open_alike(old, row.text(1)); };
    check_planned_outputs({{path, 0, is_own}}, {database.path()}, program_prefix());
    write_file(path, row.text(1));
}

}  // namespace

int runs_show_command(const Words& words) {
    CommandLine line("runs show ID [OPTION]...", "Shows one run with its heuristics' counters.",
                     "  journeyman runs show 3 --db runs.db --out best.sol\n");
    add_database_option(line)
        .option("out", "FILE", "save the run's solution")
        .option("solution", "N", "which point of a front to save, from 1")
        .flag("json", "print JSON")
        .parse(words);
    const std::string& word = line.operands(1, 1, "a run's id").front();
    const std::optional<double> number = parse_number(word);
    if (!number || *number < 1 || *number > 0x1p53 || *number != std::trunc(*number)) {
        line.refuse(fmt::format("'{}' is no run's id", word));
    }
    if (line.has("solution") && !line.has("out")) {
        line.refuse("--solution needs --out");
    }
    const auto id = static_cast<std::int64_t>(*number);
    Database database = open_store(line.text("db", default_database));
    const Json run = read_run_in_full(database, id);
    if (line.has("out")) {
        save_solution(database, id, line);
    }
    print(line.has("json") ? to_text(run) + "\n" : details(run));
    return exit_status::done;
}

}  // namespace journeyman
