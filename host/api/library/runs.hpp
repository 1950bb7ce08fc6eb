// What the `runs` commands do with a database, which each takes by its path.
#pragma once

#include "exchange/import.hpp"
#include "library/control.hpp"
#include "store/merge.hpp"
#include "store/run_reader.hpp"

namespace journeyman {

// In lower case, for a RunFilter. It may be empty.
std::string checked_origin(const std::string& origin);

// Hands `read` the rows that `runs export --what TABLE` writes, of the runs that pass the filter
// and are `named`, if any are.
void read_stored_table(const std::string& database, const std::string& table,
                       const RunFilter& filter,
                       const std::optional<std::vector<std::int64_t>>& named,
                       const std::function<void(Statement&)>& read);

// The array that `runs list --json` prints.
Json list_runs(const std::string& database, const RunFilter& filter = {});

// The object that `runs show --json` prints.
Json show_run(const std::string& database, std::int64_t run);

// Writes a stored solution, counted from 0, to `path`. The domains under `prefix` tell what must
// not be overwritten.
void save_stored_solution(const std::string& prefix, const std::string& database, std::int64_t run,
                          std::size_t solution, const std::string& path);

struct ExportOptions {
    std::string database;
    std::string out;
    std::string format{};  // "csv" or "ioh". Empty for the extension of `out`.
    std::string table{};   // Empty for the format's default.
    RunFilter filter{};
};

struct Exported {
    std::string format;
    const char* unit;  // Of `count`: "rows" or "runs".
    std::uint64_t count;
};

Exported export_runs(const std::string& prefix, const ExportOptions& options, const Warn& warn);

// Copies into `database` what it lacks of the sources.
Merged merge_runs(const std::string& database, std::vector<std::string> sources);

struct Removal {
    struct Group {
        std::string solver;
        std::string origin;
        std::size_t runs;
    };

    std::vector<std::int64_t> runs;
    std::vector<Group> groups;
};

// Deletes the runs that pass the filter and, unless `named` is empty, are among those. It refuses
// to choose by neither.
Removal remove_runs(const std::string& database, const RunFilter& filter,
                    std::vector<std::int64_t> named, bool dry_run);

}  // namespace journeyman
