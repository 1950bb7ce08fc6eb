#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "common/output_files.hpp"
#include "exchange/export.hpp"
#include "formats/csv.hpp"
#include "store/comparison_queries.hpp"
#include "store/stored_numbers.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

std::string heading_line(const Statement& row) {
    formats::CsvWriter line;
    for (int column = 0; column < row.columns(); ++column) {
        line.text(row.name(column));
    }
    line.end_row();
    return line.content();
}

std::string row_line(const Statement& row) {
    formats::CsvWriter line;
    for (int column = 0; column < row.columns(); ++column) {
        if (row.type(column) == Statement::Type::real) {
            line.number(row.real(column));
        } else {
            line.text(row.text(column));
        }
    }
    line.end_row();
    return line.content();
}

void write_front_points(Database& database, std::int64_t run, const fs::path& path) {
    make_folder(path.parent_path());
    check_output(path);
    write_file(path, [&](const Append& append) {
        for (Statement row = select_front(database, run); row.next();) {
            const std::vector<double> point = stored_numbers(database, run, row.text(0));
            append(fmt::format("{}\n", fmt::join(point, " ")));
        }
    });
}

}  // namespace

std::uint64_t export_csv(Database& database, const std::string& table, const std::string& path) {
    // Nothing lies beside a pipe or a device.
    std::error_code absent;
    const bool with_fronts =
        table == "runs" && !fs::is_other(path, absent) && !fs::is_symlink(path, absent);
    const std::string fronts = with_fronts ? with_suffix(fs::path(path).stem(), "-fronts") : "";
    std::uint64_t rows = 0;
    write_file(path, [&](const Append& append) {
        Statement row = select_exported(database, table, fronts);
        append(heading_line(row));
        for (; row.next(); ++rows) {
            append(row_line(row));
        }
    });
    for (Statement row = select_exported_fronts(database, fronts); row.next();) {
        write_front_points(database, row.integer(0), fs::path(path).parent_path() / row.text(1));
    }
    return rows;
}

}  // namespace journeyman
