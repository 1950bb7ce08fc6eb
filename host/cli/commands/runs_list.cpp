#include "commands/runs.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "store/schema.hpp"

namespace journeyman {

int runs_list_command(const Words& words) {
    CommandLine line("runs list [OPTION]...", "Lists the runs in a database.",
                     "  journeyman runs list --tag teachers\n");
    add_database_option(line);
    add_filter_options(line).flag("json", "print JSON").parse(words);
    line.operands(0, 0, "");
    Database database = open_store(line.text("db", default_database));
    Json runs = Json::array();
    for (const std::int64_t id : find_runs(database, run_filter(line))) {
        Json& run = runs.emplace_back(read_run(database, id));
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

}  // namespace journeyman
