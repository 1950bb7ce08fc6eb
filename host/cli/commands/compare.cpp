#include "commands/compare.hpp"

#include "commands/commands.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/errors.hpp"
#include "common/output_files.hpp"
#include "comparison/writing.hpp"
#include "library/compare.hpp"
#include "output/output.hpp"

namespace journeyman {

void warn_of(const std::vector<Comparison>& comparisons) {
    for (const Comparison& comparison : comparisons) {
        for (const ComparisonWarning& warning : comparison.warnings) {
            warn((comparisons.size() > 1 ? comparison.title + ": " : "") + warning.text);
        }
    }
}

namespace {

std::vector<Comparison> compare_or_refuse(const std::string& database,
                                          const ComparisonFilter& filter) {
    std::vector<Comparison> comparisons = compare(database, filter);
    if (comparisons.empty()) {
        throw BadInput("there is nothing to compare, since no such run has ended");
    }
    warn_of(comparisons);
    return comparisons;
}

}  // namespace

int runs_compare_command(const Words& words) {
    CommandLine line("runs compare [OPTION]...",
                     "Says which solver did best, by how much, and whether that is significant.",
                     "  journeyman runs compare --db runs.db\n"
                     "  journeyman runs compare --stage test --instances --out tables.tex\n");
    add_database_option(line)
        .option("stage", "NAME", "only this stage or plan, or PLAN/STAGE")
        .repeatable("tag", "TAG", "only runs with one of these tags")
        .flag("instances", "add the results on each instance")
        .option("out", "FILE", "also write the tables, as .md, .tex or .csv")
        .flag("json", "print JSON")
        .parse(words);
    line.operands(0, 0, "");
    const std::string database = line.text("db", default_database);
    const std::string path = line.text("out");
    if (line.has("out")) {
        check_extension("out", path, {"md", "tex", "csv"});
        const auto is_own = [](std::string_view old) { return old.starts_with("comparison,"); };
        check_planned_outputs({{path, 0, is_own}}, {database}, program_prefix());
    }
    const std::vector<Comparison> comparisons =
        compare_or_refuse(database, {"", line.text("stage"), line.all("tag")});
    if (line.has("out")) {
        const std::string format = extension_of(path);
        const auto write = format == "md" ? to_markdown : format == "tex" ? to_latex : to_csv;
        write_file(path, write(comparisons, line.has("instances")));
    }
    if (line.has("json")) {
        Json list = Json::array();
        for (const Comparison& comparison : comparisons) {
            list.push_back(to_json(comparison));
        }
        print(to_text(list) + "\n");
    } else {
        print(to_plain_text(comparisons, line.has("instances")));
    }
    return exit_status::done;
}

}  // namespace journeyman
