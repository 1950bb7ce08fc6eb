#include "hyflex/rows.hpp"

#include <fmt/format.h>

#include <utility>

#include "formats/text.hpp"

namespace hyflex {
namespace {

// As many as the largest formula has literals and clauses.
constexpr std::size_t max_row_cells = 21'000'000;

void split(std::string_view text, char separator, Row& row) {
    std::vector<std::string_view>& cells = row.cells;
    cells.clear();
    for (std::size_t start = 0, end = 0; start < text.size(); start = ++end) {
        while (end < text.size() && text[end] != separator && !formats::is_space(text[end])) {
            ++end;
        }
        std::string_view cell = text.substr(start, end - start);
        while (cell.ends_with(',')) {
            cell.remove_suffix(1);
        }
        if (cell = formats::trim(cell); !cell.empty()) {
            cells.push_back(cell);
        }
        if (cells.size() > max_row_cells) {
            row.fail(fmt::format("a line has at most {} values", max_row_cells));
        }
    }
}

}  // namespace

jm::File opening(jm::Files files) {
    constexpr std::size_t enough = 1 << 16;
    const jm::File file = jm::only(files);
    return {file.name, file.content.substr(0, file.content.find_first_of("\r\n", enough))};
}

void Row::fail(std::string_view cause) const { throw jm::BadInput(file, line, cause); }

int Row::whole(int cell, std::string_view what, int least, int most) const {
    const std::optional<int> number = formats::to_integer(cells[cell]);
    if (!number || *number < least || *number > most) {
        fail(fmt::format("{} must be a whole number from {} to {}, but is {}", what, least, most,
                         formats::in_quotes(cells[cell])));
    }
    return *number;
}

Rows::Rows(jm::File file, Commas commas)
    : rest_(formats::checked_text(file)), commas_(commas), row_{file.name, 1, {}, {}} {}

bool Rows::next() {
    while (!rest_.empty()) {
        const std::string_view text = formats::trim(formats::take_line(rest_));
        ++line_;
        if (text.starts_with('#')) {
            continue;
        }
        const std::size_t last = std::exchange(row_.line, line_);
        split(text, ';', row_);
        if (row_.size() == 1 && commas_ == Commas::separate) {
            split(row_.cells.front(), ',', row_);
        }
        if (row_.size() > 0) {
            row_.text = text;
            return true;
        }
        row_.line = last;
    }
    return false;
}

}  // namespace hyflex
