#include "comparison/table_builder.hpp"

#include <algorithm>
#include <cmath>

#include "comparison/wording.hpp"

namespace journeyman {
namespace {

using Style = TableBuilder::Style;

// Enough for the column's smallest number.
int decimals_of(Style style, const std::vector<double>& numbers) {
    int decimals = style == Style::two_decimals ? 2 : 0;
    for (const double number : numbers) {
        if (style == Style::percent) {
            decimals = std::max(decimals, percent_decimals(number));
        } else if (style == Style::value && std::abs(number - std::trunc(number)) > 0) {
            decimals = 2;
        }
    }
    return decimals;
}

std::string shown(Style style, double number, int decimals) {
    if (std::isnan(number)) {
        return "-";
    }
    if (style == Style::percent) {
        return percentage(number, decimals);
    }
    if (style == Style::chance) {
        return probability(number);
    }
    const double size = std::abs(number);
    if (style == Style::value && (size >= 1e15 || (decimals > 0 && size > 0 && size < 100))) {
        return fmt::format("{:#.5g}", number);
    }
    return fmt::format("{:.{}f}", number + 0.0, decimals);
}

}  // namespace

TableBuilder::Column& TableBuilder::next_column(const std::string& heading, Style style) {
    if (next_ == columns_.size()) {
        columns_.push_back({{heading, style != Style::text, {}}, style, {}});
    }
    return columns_[next_++];
}

void TableBuilder::text(const std::string& heading, const std::string& text) {
    next_column(heading, Style::text).shown.cells.push_back({text, false});
}

void TableBuilder::number(const std::string& heading, Style style, double number, bool best) {
    Column& column = next_column(heading, style);
    column.shown.cells.push_back({"", best && !std::isnan(number), number});
    column.numbers.push_back(number);
}

ResultTable TableBuilder::finish(std::string caption) const {
    ResultTable table{std::move(caption), {}};
    for (const auto& [blank, style, numbers] : columns_) {
        ResultTable::Column column = blank;
        const int decimals = decimals_of(style, numbers);
        bool is_empty =
            std::ranges::all_of(column.cells, [](const auto& cell) { return cell.text.empty(); });
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            column.cells[row].text = shown(style, numbers[row], decimals);
            is_empty &= std::isnan(numbers[row]) || (style == Style::nonzero && numbers[row] == 0);
        }
        if (!is_empty) {
            table.columns.push_back(std::move(column));
        }
    }
    return table;
}

}  // namespace journeyman
