#include "library/compare.hpp"
#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "comparison/writing.hpp"

namespace journeyman {

int runs_compare_command(const Words& words) {
    CommandLine line("runs compare [OPTION]...",
                     "Says which solver did best, by how much, and whether that is significant.",
                     "  journeyman runs compare --db runs.db\n"
                     "  journeyman runs compare --control adaphh --table pairs --out pairs.tex\n");
    add_database_option(line)
        .option("stage", "NAME", "only this stage or plan, or PLAN/STAGE")
        .repeatable("tag", "TAG", "only runs with one of these tags")
        .option("control", "NAME", "test every solver against this one alone")
        .option("table", "NAME",
                "only this table: standings, families, pairs, family-pairs, speedups, budgets, "
                "rank-tests, means or instances")
        .flag("instances", "add the results on each instance")
        .option("out", "FILE", "also write the tables, as .md, .tex or .csv")
        .flag("json", "print JSON")
        .parse(words);
    line.operands(0, 0, "");
    const TableChoice tables{line.has("instances"), line.text("table")};
    const std::vector<Comparison> comparisons = compare_and_save(
        program_prefix(), line.text("db", default_database),
        {"", line.text("stage"), line.all("tag"), line.text("control")}, line.text("out"), tables);
    warn_all(warnings_of(comparisons));
    if (line.has("json")) {
        Json list = Json::array();
        for (const Comparison& comparison : comparisons) {
            list.push_back(to_json(comparison));
        }
        print(to_text(list) + "\n");
    } else {
        print(to_plain_text(comparisons, tables));
    }
    return exit_status::done;
}

}  // namespace journeyman
