#include <fmt/format.h>

#include <limits>

#include "commands/front_options.hpp"
#include "commands/runs.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "exchange/import.hpp"

namespace journeyman {
namespace {

std::string summary_for_people(const ImportSummary& summary, const std::string& database) {
    std::string text = fmt::format("Added {} run{} to {}", grouped(summary.added),
                                   summary.added == 1 ? "" : "s", database);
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

}  // namespace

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
    const ImportRequest request{
        line.operands(1, std::numeric_limits<std::size_t>::max(), "a table, before --instances"),
        line.text("db", default_database),
        {line.text("domain"), line.all("set"), line.all("instances")},
        line.all("column"),
        line.text("solver"),
        line.all("tag"),
        column_choice(line)};
    const Registry registry = load_plugins();
    const ImportSummary summary = import_runs(registry, request);
    warn_all(summary.warnings);
    print(line.has("json") ? to_text({{"added", summary.added},
                                      {"known", summary.known},
                                      {"verified", summary.verified},
                                      {"infeasible", summary.infeasible},
                                      {"failed", summary.failed},
                                      {"unused_columns", summary.unused_columns},
                                      {"front_columns", summary.front_columns}}) +
                                 "\n"
                           : summary_for_people(summary, request.database));
    return exit_status::done;
}

}  // namespace journeyman
