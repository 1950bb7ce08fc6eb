#include "library/runs.hpp"

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "exchange/export.hpp"
#include "formats/text.hpp"
#include "output/overwriting.hpp"
#include "store/run_queries.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

// Returns their number.
std::size_t choose_exported(Database& database, RunFilter filter, const Warn& warn) {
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

std::uint64_t export_table(const std::string& prefix, Database& database,
                           const ExportOptions& options, const Warn& warn) {
    const std::string table = options.table.empty() ? "runs" : options.table;
    if (!contains(exportable_tables(), table)) {
        throw BadOption("--what: " + unknown_name("table", table, exportable_tables()));
    }
    const auto is_own = [](std::string_view old) {
        return old.starts_with("run,instance,solver,seed,") || old.starts_with("run,thread,step,");
    };
    check_planned_outputs({{options.out, 0, is_own}}, {database.path()}, prefix);
    choose_exported(database, options.filter, warn);
    return export_csv(database, table, options.out);
}

std::uint64_t export_curves(Database& database, const ExportOptions& options, const Warn& warn) {
    if (!options.table.empty() && options.table != "curves") {
        throw BadOption("IOHprofiler's format holds only curves");
    }
    const std::size_t runs = choose_exported(database, options.filter, warn);
    const std::uint64_t written = export_ioh(database, options.out);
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

std::vector<std::int64_t> find_named(Database& database, const RunFilter& filter,
                                     std::vector<std::int64_t> named) {
    for (const std::int64_t id : named) {
        read_run(database, id);  // Refuses an unknown one.
    }
    std::ranges::sort(named);
    std::vector<std::int64_t> runs = find_runs(database, filter);
    std::erase_if(runs, [&](std::int64_t id) { return !std::ranges::binary_search(named, id); });
    return runs;
}

}  // namespace

std::string checked_origin(const std::string& origin) {
    std::string word = formats::lower(origin);
    if (const std::vector<std::string> origins(std::begin(run_origins), std::end(run_origins));
        !word.empty() && !contains(origins, word)) {
        throw BadOption("--origin: " + unknown_name("origin", word, origins));
    }
    return word;
}

void read_stored_table(const std::string& database, const std::string& table,
                       const RunFilter& filter,
                       const std::optional<std::vector<std::int64_t>>& named,
                       const std::function<void(Statement&)>& read) {
    Database store = open_store(database);
    store.begin_reading();
    choose_for_export(store, named ? find_named(store, filter, *named) : find_runs(store, filter),
                      filter.stage);
    Statement rows = select_exported(store, table, "");
    read(rows);
}

Json list_runs(const std::string& database, const RunFilter& filter) {
    Database store = open_store(database);
    Json runs = Json::array();
    for (const std::int64_t id : find_runs(store, filter)) {
        runs.push_back(read_run(store, id));
    }
    return runs;
}

Json show_run(const std::string& database, std::int64_t run) {
    Database store = open_store(database);
    return read_run_in_full(store, run);
}

void save_stored_solution(const std::string& prefix, const std::string& database, std::int64_t run,
                          std::size_t solution, const std::string& path) {
    Database store = open_store(database);
    Statement row = select_solution(store, run, solution);
    if (!row.next()) {
        throw BadInput(fmt::format("{}: run {} has no solution {}", database, run, solution + 1));
    }
    if (row.type(1) == Statement::Type::null) {
        throw BadInput(fmt::format("{}: run {} was imported with values alone", database, run));
    }
    if (extension_of(path) != row.text(0)) {
        throw BadInput(
            fmt::format("{}: the name must end in .{}, the stored format", path, row.text(0)));
    }
    const auto is_own = [&](std::string_view old) { return open_alike(old, row.text(1)); };
    check_planned_outputs({{path, 0, is_own}}, {database}, prefix);
    write_file(path, row.text(1));
}

Exported export_runs(const std::string& prefix, const ExportOptions& options, const Warn& warn) {
    const std::string format =
        options.format.empty() ? extension_of(options.out) : formats::lower(options.format);
    if (format != "csv" && format != "ioh") {
        throw BadOption(options.format.empty()
                            ? "the name after --out implies no format; give --format csv or ioh"
                            : unknown_name("format", format, {"csv", "ioh"}));
    }
    Database database = open_store(options.database);
    database.begin_reading();
    return format == "csv" ? Exported{format, "rows", export_table(prefix, database, options, warn)}
                           : Exported{format, "runs", export_curves(database, options, warn)};
}

Merged merge_runs(const std::string& database, std::vector<std::string> sources) {
    // A pattern such as *.db may well include it.
    std::erase_if(sources, [&](const std::string& source) {
        std::error_code absent;
        return std::filesystem::equivalent(source, database, absent);
    });
    for (const std::string& source : sources) {
        open_store(source);  // A bad one is refused before anything is copied.
    }
    Database store = open_or_create_store(database);
    Merged total;
    for (const std::string& source : sources) {
        Database other = open_store(source);
        const Merged merged = merge_store(store, other);
        total.added += merged.added;
        total.known += merged.known;
    }
    return total;
}

Removal remove_runs(const std::string& database, const RunFilter& filter,
                    std::vector<std::int64_t> named, bool dry_run) {
    // An empty value, as from an unset shell variable, would let every run through.
    if (named.empty() && filter == RunFilter{}) {
        throw BadOption(
            "name runs by their numbers, or by --tag, --domain, --solver, --stage or --origin");
    }
    Database store = open_store(database);
    Removal removal{
        named.empty() ? find_runs(store, filter) : find_named(store, filter, std::move(named)), {}};
    for (Statement row = count_runs_by_solver(store, to_text(removal.runs)); row.next();) {
        removal.groups.push_back(
            {row.text(0), row.text(1), static_cast<std::size_t>(row.integer(2))});
    }
    if (!dry_run) {
        store = open_or_create_store(database);
        Transaction transaction(store);
        for (const std::int64_t id : removal.runs) {
            remove_run(store, id);
        }
        transaction.commit();
    }
    return removal;
}

}  // namespace journeyman
