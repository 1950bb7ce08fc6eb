#include "library/compare.hpp"

#include <algorithm>
#include <filesystem>

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "comparison/writing.hpp"
#include "figures/markup.hpp"
#include "output/output.hpp"
#include "report/contents.hpp"
#include "report/page.hpp"
#include "store/comparison_queries.hpp"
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

std::vector<Comparison> compare(const std::string& database, const ComparisonFilter& filter) {
    Database store = open_store(database);
    store.begin_reading();
    return read_comparisons(store, filter);
}

std::vector<Comparison> compare_and_save(const std::string& prefix, const std::string& database,
                                         const ComparisonFilter& filter, const std::string& out,
                                         const TableChoice& tables) {
    if (!out.empty()) {
        check_extension("out", out, {"md", "tex", "csv"}, "'report' draws the figures");
        const auto is_own = [](std::string_view old) { return old.starts_with("comparison,"); };
        check_planned_outputs({{out, 0, is_own}}, {database}, prefix);
    }
    std::vector<Comparison> comparisons = compare(database, filter);
    if (comparisons.empty()) {
        throw BadInput("there is nothing to compare, since no such run has ended");
    }
    if (!tables.only.empty() && std::ranges::all_of(comparisons, [&](const Comparison& comparison) {
            return result_tables(comparison, tables).empty();
        })) {
        throw BadInput("these runs have nothing for the table '" + tables.only + "'");
    }
    if (!out.empty()) {
        const std::string format = extension_of(out);
        const auto write = format == "md" ? to_markdown : format == "tex" ? to_latex : to_csv;
        write_file(out, write(comparisons, tables));
    }
    return comparisons;
}

std::vector<std::string> warnings_of(const std::vector<Comparison>& comparisons) {
    std::vector<std::string> warnings;
    for (const Comparison& comparison : comparisons) {
        for (const ComparisonWarning& warning : comparison.warnings) {
            warnings.push_back((comparisons.size() > 1 ? comparison.title + ": " : "") +
                               warning.text);
        }
    }
    return warnings;
}

std::vector<std::string> report(const Registry& registry, const ReportOptions& options) {
    const std::string& path = options.database;
    const std::string& out = options.out;
    check_planned_outputs({{out}}, {path}, registry.prefix());
    if (extension_of(out) != "html" && extension_of(out) != "htm") {
        throw BadInput(out + ": the report's name must end in .html");
    }

    Database database = open_store(path);
    database.begin_reading();
    const std::vector<Comparison> comparisons = read_comparisons(database, options.filter);
    if (comparisons.empty()) {
        const bool none_compared = has_only_uncompared_stages(database);
        throw BadInput(path + ": no run to compare has ended; " +
                       (none_compared ? "a stage that records is compared only with compare = true"
                                      : "'experiment' and 'solve --db' store runs"));
    }
    const std::string file = std::filesystem::path(path).filename();
    const std::string title = options.title.value_or(default_title(comparisons, file));
    Json contents = report_contents(database, registry, comparisons);
    contents["title"] = title;
    contents["database"] = file;
    contents["version"] = JOURNEYMAN_VERSION;
    contents["significance_level"] = significance_level;
    contents["fewest_instances_tested"] = fewest_problems_tested;
    std::vector<std::string> headlines;
    headlines.reserve(comparisons.size());
    for (const Comparison& comparison : comparisons) {
        headlines.push_back((comparisons.size() > 1 ? comparison.title + ": " : "") +
                            comparison.verdict.headline);
    }
    write_file(out,
               to_html({"page.html", title, escape_markup(join(headlines, " ")), to_text(contents)},
                       registry.prefix()));
    return headlines;
}

}  // namespace journeyman
