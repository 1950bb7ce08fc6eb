#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands.hpp"
#include "library/overwriting.hpp"
#include "cli/terminal.hpp"
#include "common/errors.hpp"
#include "report/contents.hpp"
#include "report/page.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

std::string default_title(const std::vector<Comparison>& comparisons, const std::string& file) {
    if (comparisons.size() == 1) {
        return comparisons.front().title;
    }
    const std::string& plan = comparisons.front().plan;
    const bool one_plan =
        std::ranges::count(comparisons, plan, &Comparison::plan) == std::ssize(comparisons);
    return one_plan ? plan : file;
}

}  // namespace

int report_command(const Words& words) {
    CommandLine line("report --out FILE.html [OPTION]...",
                     "Writes one HTML file that compares the stored runs: who won, with tables,\n"
                     "tests and plots. It needs no network.",
                     "  journeyman report --db results.db --out report.html\n");
    line.option("db", "FILE", fmt::format("the database; by default {}", default_database))
        .option("out", "FILE.html", "the report")
        .option("stage", "NAME", "only this stage or plan, or PLAN/STAGE")
        .repeatable("tag", "TAG", "only runs with one of these tags")
        .option("title", "TEXT", "the report's title")
        .parse(words);
    line.operands(0, 0, "");
    const std::string out = line.required("out");
    const std::string path = line.text("db", default_database);
    check_planned_outputs({{out}}, {path});
    if (extension_of(out) != "html" && extension_of(out) != "htm") {
        throw BadInput(out + ": the report's name must end in .html");
    }

    Database database = open_store(path);
    // An experiment may be writing, and all parts of the report must see the same runs.
    database.execute("BEGIN");
    const std::vector<Comparison> comparisons =
        read_comparisons(database, {"", line.text("stage"), line.all("tag")});
    if (comparisons.empty()) {
        const bool only_lessons = database.integer("SELECT NOT max(compared) FROM stages") != 0;
        throw BadInput(path + ": no run to compare has ended; " +
                       (only_lessons ? "a stage that records is compared only with compare = true"
                                     : "'experiment' and 'solve --db' store runs"));
    }
    const std::string file = std::filesystem::path(path).filename();
    ReportPage page{line.text("title", default_title(comparisons, file)), {}, ""};
    Json contents = report_contents(database, load_plugins(), comparisons);
    contents["title"] = page.title;
    contents["database"] = file;
    contents["version"] = JOURNEYMAN_VERSION;
    contents["significance_level"] = significance_level;
    contents["fewest_instances_tested"] = fewest_problems_tested;
    page.contents = to_text(contents);
    for (const Comparison& comparison : comparisons) {
        page.headlines.push_back((comparisons.size() > 1 ? comparison.title + ": " : "") +
                                 comparison.verdict.headline);
    }
    write_report(out, page);
    for (const std::string& headline : page.headlines) {
        print(headline + "\n");
    }
    print(fmt::format("The report is in {}\n", out));
    return exit_status::done;
}

}  // namespace journeyman
