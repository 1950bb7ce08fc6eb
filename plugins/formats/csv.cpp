#include "formats/csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/limits.hpp"
#include "formats/text.hpp"

namespace formats {
namespace {

std::string_view declared_separator(std::string_view text) {
    text.remove_prefix(text.starts_with('"') ? 1 : 0);
    return lower(text.substr(0, 4)) == "sep=" ? text.substr(4, 1) : "";
}

bool needs_guard(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of('\'');
    return first != std::string_view::npos && !to_number(cell) &&
           std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos;
}

}  // namespace

std::string column_letters(std::size_t column) {
    std::string letters;
    for (std::size_t left = column + 1; left > 0; left = (left - 1) / 26) {
        letters.insert(letters.begin(), static_cast<char>('A' + (left - 1) % 26));
    }
    return letters;
}

std::string cell_name(RowPlace place, std::size_t column) {
    return column_letters(column) + std::to_string(place.row);
}

std::string_view possible_separators(std::string_view text, std::string_view usual) {
    const std::string_view declared = declared_separator(text);
    return declared.empty() ? usual : declared;
}

CsvReader::CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {
    if (!declared_separator(text).empty()) {
        take_line(rest_);
        ++next_line_;
    }
}

std::size_t CsvReader::column_of(std::size_t cell) const {
    for (std::size_t column = 0; column <= cell && column < skipped_.size(); ++column) {
        cell += skipped_[column] ? 1 : 0;
    }
    return cell;
}

bool CsvReader::next() {
    cells_.clear();
    while (cells_.empty() && !rest_.empty()) {
        read_row();
        while (!cells_.empty() && cells_.back().empty()) {
            cells_.pop_back();
        }
    }
    return !cells_.empty();
}

void CsvReader::check_quotes(std::string_view file_name) const {
    if (unclosed_) {
        throw jm::BadInput(file_name, place_.line, "a quote opens here and is never closed");
    }
}

void CsvReader::read_row() {
    place_ = {next_line_++, place_.row + 1};
    unquoted_.clear();
    // Past the limit the row is too wide for every caller, and need not be stored.
    for (std::size_t column = 0; column <= 2 * max_matrix_nodes; ++column) {
        while (rest_.starts_with(' ')) {
            rest_.remove_prefix(1);
        }
        cells_.push_back(trim(rest_.starts_with('"') ? take_quoted() : take_plain()));
        if (column < skipped_.size() && skipped_[column] && cells_.back().empty()) {
            cells_.pop_back();
        }
        if (!rest_.starts_with(separator_)) {
            break;
        }
        rest_.remove_prefix(1);
    }
    take_line(rest_);
}

std::string_view CsvReader::take_plain() {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != separator_ && rest_[end] != '\n' &&
           rest_[end] != '\r') {
        ++end;
    }
    const std::string_view cell = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return cell;
}

std::string_view CsvReader::take_quoted() {
    std::string& cell = unquoted_.emplace_back();
    while (rest_.starts_with('"')) {
        const std::size_t end = rest_.find('"', 1);
        unclosed_ = end == std::string_view::npos;
        cell += rest_.substr(1, end - 1);
        rest_.remove_prefix(unclosed_ ? rest_.size() : end + 1);
        if (rest_.starts_with('"')) {
            cell += '"';
        }
    }
    next_line_ += std::ranges::count(cell, '\n');
    std::erase(cell, '\r');
    return cell += take_plain();
}

CsvWriter& CsvWriter::text(std::string_view cell) {
    separate();
    // Other separators are quoted too, for spreadsheets that split on them.
    const bool quote = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    content_ += quote ? "\"" : "";
    content_ += needs_guard(cell) ? "'" : "";
    for (const char c : cell) {
        content_.append(c == '"' ? 2 : 1, c);
    }
    content_ += quote ? "\"" : "";
    return *this;
}

CsvWriter& CsvWriter::number(double cell) {
    separate();
    content_ += fmt::format("{}", cell);
    return *this;
}

void CsvWriter::end_row() {
    content_ += '\n';
    row_started_ = false;
}

void CsvWriter::separate() {
    content_ += row_started_ ? "," : "";
    row_started_ = true;
}

std::string_view without_formula_guard(std::string_view cell) {
    return cell.starts_with('\'') && needs_guard(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace formats
