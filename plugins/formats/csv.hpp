// Rows of separated cells, quoted as in RFC 4180.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "journeyman/base.hpp"

namespace formats {

// Where a row stands. A quoted cell can span lines, so the two can differ.
struct RowPlace {
    std::size_t line = 0;
    std::size_t row = 0;
};

// A column's name in a spreadsheet, such as C, and a cell's, such as C5. Columns count from 0.
std::string column_letters(std::size_t column);
std::string cell_name(RowPlace place, std::size_t column);

// The separator that a first line such as "sep=;" declares, or else all of `usual`.
std::string_view possible_separators(std::string_view text, std::string_view usual);

// Reads the rows that are not blank. A space as the separator stands for any run of spaces.
class CsvReader {
public:
    CsvReader(std::string_view text, char separator);

    // Leaves these columns out of the rows that follow, wherever they are blank.
    void skip_columns(std::vector<bool> skipped) { skipped_ = std::move(skipped); }
    // The column in the file of one of `cells`.
    std::size_t column_of(std::size_t cell) const;

    bool next();
    // Trimmed, and without the blank ones at the row's end. They live until `next`.
    const std::vector<std::string_view>& cells() const { return cells_; }
    RowPlace place() const { return place_; }
    bool quote_is_open() const { return unclosed_; }
    // Throws if the row has a quote that is never closed.
    void check_quotes(std::string_view file_name) const;

private:
    void read_row();
    std::string_view take_plain();
    std::string_view take_quoted();

    std::string_view rest_;
    char separator_;
    std::size_t next_line_ = 1;
    RowPlace place_;
    bool unclosed_ = false;
    std::vector<bool> skipped_;
    std::vector<std::string_view> cells_;
    std::deque<std::string> unquoted_;
};

// Writes comma-separated rows.
class CsvWriter {
public:
    // Text that a spreadsheet would run as a formula gets an apostrophe in front.
    CsvWriter& text(std::string_view cell);
    CsvWriter& number(double cell);
    void end_row();

    const std::string& content() const { return content_; }

private:
    void separate();

    std::string content_;
    bool row_started_ = false;
};

// The text that CsvWriter::text was given.
std::string_view without_formula_guard(std::string_view cell);

}  // namespace formats
