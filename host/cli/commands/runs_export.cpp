#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "commands/program.hpp"
#include "commands/runs.hpp"
#include "commands/terminal.hpp"
#include "common/errors.hpp"
#include "common/files.hpp"
#include "common/text.hpp"
#include "exchange/export.hpp"
#include "formats/text.hpp"
#include "output/overwriting.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

// Returns their number.
std::size_t choose_runs(Database& database, const CommandLine& line) {
    RunFilter filter = run_filter(line);
    std::vector<std::int64_t> runs = find_runs(database, filter);
    if (filter.origin.empty()) {
        filter.origin = "superseded";
        const std::vector<std::int64_t> superseded = find_runs(database, filter);
        std::erase_if(runs,
                      [&](std::int64_t id) { return std::ranges::binary_search(superseded, id); });
        if (!superseded.empty()) {
            warn(fmt::format(
                "runs that their plan no longer has are left out ({}); --origin superseded "
                "exports those",
                grouped(superseded.size())));
        }
    }
    if (runs.empty()) {
        throw BadInput(database.path() + ": there are no such runs to export");
    }
    choose_for_export(database, runs, filter.stage);
    return runs.size();
}

std::uint64_t to_csv(Database& database, const CommandLine& line) {
    const std::string table = line.text("what", "runs");
    if (!contains(exportable_tables(), table)) {
        line.refuse("--what: " + unknown_name("table", table, exportable_tables()));
    }
    const auto is_own = [](std::string_view old) {
        return old.starts_with("run,instance,solver,seed,") || old.starts_with("run,thread,step,");
    };
    check_planned_outputs({{line.text("out"), 0, is_own}}, {database.path()}, program_prefix());
    choose_runs(database, line);
    return export_csv(database, table, line.text("out"));
}

std::uint64_t to_ioh(Database& database, const CommandLine& line) {
    if (line.text("what", "curves") != "curves") {
        line.refuse("IOHprofiler's format holds only curves");
    }
    const std::size_t runs = choose_runs(database, line);
    const std::uint64_t written = export_ioh(database, line.text("out"));
    const std::string shortfall = fmt::format(
        "{} of the {} runs have no place in IOHprofiler's format, which holds the curves of "
        "finished searches of one objective",
        runs - written, runs);
    if (written == 0) {
        throw BadInput(shortfall);
    }
    if (written < runs) {
        warn(shortfall);
    }
    return written;
}

struct Format {
    std::string_view name;  // Also the extension that implies it.
    const char* counted;    // What `write` returns the number of.
    std::uint64_t (*write)(Database&, const CommandLine&);
};

constexpr Format export_formats[]{{"csv", "rows", to_csv}, {"ioh", "runs", to_ioh}};

const Format& format_of(const CommandLine& line) {
    const std::string name =
        formats::lower(line.text("format", extension_of(line.required("out"))));
    Words names;
    for (const Format& format : export_formats) {
        if (format.name == name) {
            return format;
        }
        names.emplace_back(format.name);
    }
    line.refuse(line.has("format") ? unknown_name("format", name, names)
                                   : "the name after --out implies no format; give --format " +
                                         join(names, " or "));
}

}  // namespace

int runs_export_command(const Words& words) {
    CommandLine line("runs export --out FILE [OPTION]...",
                     "Writes stored runs as CSV, or as a folder for IOHanalyzer.",
                     "  journeyman runs export --out runs.csv\n"
                     "  journeyman runs export --what steps --solver adaphh --out steps.csv\n"
                     "  journeyman runs export --format ioh --out ioh-data\n");
    add_database_option(line)
        .option("out", "FILE", "the file, or for ioh the folder")
        .option("format", "csv|ioh", "by default the one that the name ends in")
        .option("what", "TABLE", "for CSV: runs (the default), steps, curves or heuristics");
    add_filter_options(line).flag("json", "print the outcome as JSON").parse(words);
    line.operands(0, 0, "");
    const Format& format = format_of(line);
    Database database = open_store(line.text("db", default_database));
    database.begin_reading();
    const std::uint64_t count = format.write(database, line);

    const std::string path = line.text("out");
    std::error_code absent;
    if (line.has("json")) {
        print(to_text({{"out", path}, {"format", format.name}, {format.counted, count}}) + "\n");
    } else if (!std::filesystem::equivalent(path, "/dev/stdout", absent) &&
               !std::filesystem::is_other(path, absent)) {
        print(fmt::format("Wrote {} ({}: {}).\n", path, format.counted, grouped(count)));
    }
    return exit_status::done;
}

}  // namespace journeyman
