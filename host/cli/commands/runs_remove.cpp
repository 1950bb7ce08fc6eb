#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/runs.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "comparison/wording.hpp"
#include "store/merge.hpp"
#include "store/run_queries.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

std::vector<std::int64_t> chosen_runs(Database& database, const CommandLine& line,
                                      const Words& numbers) {
    std::vector<std::int64_t> runs = find_runs(database, run_filter(line));
    if (numbers.empty()) {
        return runs;
    }
    std::vector<std::int64_t> named;
    for (const std::string& word : numbers) {
        const double number = parse_number(word).value_or(0);
        if (number < 1 || number > 1e15 || number != std::trunc(number)) {
            line.refuse(fmt::format("'{}' is not the number of a run", word));
        }
        named.push_back(read_run(database, static_cast<std::int64_t>(number))["id"]);
    }
    std::ranges::sort(named);
    std::erase_if(runs, [&](std::int64_t id) { return !std::ranges::binary_search(named, id); });
    return runs;
}

std::string overview(Database& database, const std::vector<std::int64_t>& runs) {
    std::vector<Words> rows{{"solver", "origin", "runs"}};
    for (Statement row = count_runs_by_solver(database, to_text(runs)); row.next();) {
        rows.push_back({row.text(0), row.text(1), grouped(row.integer(2))});
    }
    return runs.empty() ? "" : tabulate(rows);
}

}  // namespace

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
    const Words numbers = line.operands(0, std::numeric_limits<std::size_t>::max(), "");
    // An empty value, as from an unset shell variable, would let every run through.
    if (numbers.empty() && run_filter(line) == RunFilter{}) {
        line.refuse(
            "name runs by their numbers, or by --tag, --domain, --solver, --stage or --origin");
    }

    const std::string path = line.text("db", default_database);
    Database database = open_store(path);
    const std::vector<std::int64_t> runs = chosen_runs(database, line, numbers);
    const std::string table = overview(database, runs);
    if (line.has("yes")) {
        database = open_or_create_store(path);
        Transaction transaction(database);
        for (const std::int64_t id : runs) {
            remove_run(database, id);
        }
        transaction.commit();
    }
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

}  // namespace journeyman
