// A table with named columns, as spreadsheets save it.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/csv.hpp"
#include "formats/limits.hpp"
#include "formats/spreadsheet_numbers.hpp"
#include "journeyman/plugin.hpp"

namespace formats {

// A heading as readers match it: "Service time (min)" and "service_time_min" both have the key
// service_time and the unit min.
struct Heading {
    explicit Heading(std::string_view written);

    std::string text;
    std::string key;
    std::string unit;
};

// Whether a reader has a use for the column with this key. The header is the row that has most.
using KnownKey = std::function<bool(std::string_view key)>;

// The keys in the file's header; empty if it has none. Looks at the first rows only; never throws.
std::vector<std::string> table_keys(jm::File file, const KnownKey& known);

// The `instance` parameter.
jm_parameter instance_parameter();

// The labels in the file's `instance` column, each once, in order; empty unless there are several.
std::vector<std::string> instance_labels(jm::File file, const KnownKey& known);

class Table {
public:
    // `expected` describes the headings, for the message where there are none. In a table with an
    // `instance` column only the rows labelled `instance` are kept; it may be empty if all agree.
    Table(jm::File file, const KnownKey& known, std::string_view expected,
          std::string_view instance = "");
    // Keeps every row, whatever its `instance`.
    static Table whole(jm::File file, const std::vector<std::string>& known_keys,
                       std::string_view expected);

    const std::string& file_name() const { return file_name_; }
    const std::vector<Heading>& headings() const { return headings_; }
    // The column with one of these keys, which are separated by '|'. Throws if there are several.
    std::optional<int> column(std::string_view keys) const;

    // Rows count from 0 below the header, without the blank ones.
    int rows() const { return static_cast<int>(places_.size()); }
    std::size_t line(int row) const { return places_[row].line; }
    const std::string& text(int row, int column) const {
        return cells_[row * headings_.size() + column];
    }
    double number(int row, int column, double minimum = -max_magnitude,
                  double maximum = max_magnitude) const;
    // The same for a part of the cell's text.
    double number_in(int row, int column, std::string_view cell, double minimum,
                     double maximum = max_magnitude) const;

    // Lets this column tell, as the known ones do, how to read a number such as 1,234.
    void learn_numbers(int column);

    // Throws BadInput for a cell, or for the header.
    [[noreturn]] void fail(int row, int column, std::string_view cause) const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    Table() = default;
    // With no `instance` at all, not even an empty one, every row is kept.
    void read(jm::File file, const KnownKey& known, std::string_view expected,
              std::optional<std::string_view> instance);
    void read_rows(CsvReader& reader, std::optional<int> labels, std::string_view instance);
    void add_row(const CsvReader& reader);

    std::string file_name_;
    std::size_t header_line_ = 1;
    std::vector<Heading> headings_;
    std::vector<RowPlace> places_;
    std::vector<std::string> cells_;
    SpreadsheetNumbers numbers_;
};

}  // namespace formats
