#include <fmt/format.h>

#include <filesystem>
#include <limits>

#include "commands/runs.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "store/merge.hpp"
#include "store/schema.hpp"

namespace journeyman {

int runs_merge_command(const Words& words) {
    CommandLine line("runs merge DATABASE... [OPTION]...",
                     "Copies the runs of other databases, such as shards', into one. What it has\n"
                     "already is passed over, so a merge can be repeated.",
                     "  journeyman runs merge journeyman-*-of-20.db --db all.db\n");
    add_database_option(line).flag("json", "print the counts as JSON").parse(words);
    const std::string target = line.text("db", default_database);
    Words sources = line.operands(1, std::numeric_limits<std::size_t>::max(), "a database");
    // A pattern such as *.db may well include it.
    std::erase_if(sources, [&](const std::string& source) {
        std::error_code absent;
        return std::filesystem::equivalent(source, target, absent);
    });
    for (const std::string& source : sources) {
        open_store(source);  // A bad one is refused before anything is copied.
    }

    Database database = open_or_create_store(target);
    Merged total;
    for (const std::string& source : sources) {
        Database other = open_store(source);
        const Merged merged = merge_store(database, other);
        total.added += merged.added;
        total.known += merged.known;
    }
    print(line.has("json") ? to_text({{"added", total.added}, {"known", total.known}}) + "\n"
                           : fmt::format("{}: {} runs added, {} there already.\n", target,
                                         grouped(total.added), grouped(total.known)));
    return exit_status::done;
}

}  // namespace journeyman
