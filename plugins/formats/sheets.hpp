// Which sheet of a workbook serves as what: by its name and its first rows, or as the `sheets`
// parameter says.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/columns.hpp"
#include "formats/workbook.hpp"

namespace formats {

jm_parameter sheets_parameter();

// How plainly a sheet has a role, from its name and its first rows. Zero if it has not.
using SheetFit = std::function<int(const Heading& name, jm::File first_rows)>;

// Whether the file passes the test, or in a workbook the first rows of a sheet do. Never throws.
bool any_table(jm::File file, const std::function<bool(jm::File)>& test);

// The files that it returns are views, which it and the workbooks must outlive.
class Sheets {
public:
    // `roles` are those that the setting may give, separated by '|'.
    explicit Sheets(std::string_view setting = "", std::string_view roles = "");

    // The sheet that fits best among those that are free and not hidden. Throws if two do. Empty
    // if none fits, or the file is no workbook.
    std::optional<jm::File> find(jm::File file, std::string_view role, const SheetFit& fit);
    // The same, or else the only sheet that is left. A file that is no workbook stands for itself.
    jm::File need(jm::File file, std::string_view role, const SheetFit& fit);

    // Throws if the setting names a sheet that was not found or not read.
    void check_setting() const;
    // Every sheet that is not blank or hidden, with its role.
    std::vector<ColumnRole> roles() const;
    // The names of those among them of which neither the setting nor a reader has disposed.
    std::vector<std::string> left_over() const;

private:
    struct Entry {
        const Workbook* book;
        const Workbook::Sheet* sheet;
        std::string file_name;
        std::string first_rows{};
        std::string chosen{};  // The role in the setting.
        std::string role{};

        bool free() const { return !first_rows.empty() && chosen.empty() && role.empty(); }
    };

    std::vector<Entry*> entries_of(jm::File file);
    jm::File take(Entry& entry, std::string_view role);

    std::vector<ColumnRole> setting_;
    std::map<std::string, Workbook> books_;
    std::deque<Entry> entries_;
    std::deque<std::string> texts_;
};

// The line of a summary that lists them. Empty unless there are several.
std::string describe_sheets(const std::vector<ColumnRole>& sheets);

}  // namespace formats
