#include <fmt/format.h>

#include "commands/commands.hpp"
#include "commands/terminal.hpp"
#include "common/errors.hpp"
#include "library/compare.hpp"

namespace journeyman {

int report_command(const Words& words) {
    CommandLine line("report --out FILE.html [OPTION]...",
                     "Writes one HTML file that compares the stored runs: who won, with tables,\n"
                     "tests and plots. It needs no network.",
                     "  journeyman report --db results.db --out report.html\n");
    line.option("db", "FILE", fmt::format("the database; by default {}", default_database))
        .option("out", "FILE.html", "the report")
        .option("stage", "NAME", "only this stage or plan, or PLAN/STAGE")
        .repeatable("tag", "TAG", "only runs with one of these tags")
        .option("control", "NAME", "test every solver against this one alone")
        .option("title", "TEXT", "the report's title")
        .parse(words);
    line.operands(0, 0, "");
    const std::string out = line.required("out");
    ReportOptions options{line.text("db", default_database),
                          out,
                          {"", line.text("stage"), line.all("tag"), line.text("control")}};
    if (line.has("title")) {
        options.title = line.text("title");
    }
    for (const std::string& headline : report(load_plugins(), options)) {
        print(headline + "\n");
    }
    print(fmt::format("The report is in {}\n", out));
    return exit_status::done;
}

}  // namespace journeyman
