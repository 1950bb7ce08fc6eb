#include "fronts/table_cells.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "formats/csv.hpp"
#include "formats/spreadsheet_numbers.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::size_t nowhere = std::string_view::npos;

bool parts_cells(char c) { return std::string_view(",;|\t \r\n").find(c) != nowhere; }

std::size_t closing_quote(std::string_view text, std::size_t opening) {
    std::size_t at = text.find('"', opening + 1);
    while (at != nowhere && text.substr(at).starts_with("\"\"")) {
        at = text.find('"', at + 2);
    }
    return at;
}

bool is_currency(std::string_view text) {
    return text.size() <= 4 &&
           (text.ends_with('$') || contains({"\u20AC", "\u00A3", "\u00A5", "\u20B9"}, text));
}

}  // namespace

std::string_view take_record(std::string_view& text) {
    const std::string_view all = text;
    std::size_t end = formats::take_line(text).size();
    for (std::size_t at = 0; (at = all.substr(0, end).find('"', at)) != nowhere; ++at) {
        if (at > 0 && !parts_cells(all[at - 1])) {
            continue;
        }
        at = closing_quote(all, at);
        // A quote that does not close a cell must not swallow the rows before it.
        if (at == nowhere || (at > end && at + 1 < all.size() && !parts_cells(all[at + 1]))) {
            break;
        }
        if (at > end) {
            text = all.substr(at);
            end = at + formats::take_line(text).size();
        }
    }
    return all.substr(0, end);
}

Cells split_cells(std::string_view record, char separator, bool* quote_is_open) {
    std::string spaced;
    if (separator == ' ' && record.find('\t') != nowhere) {
        std::ranges::replace_copy(record, std::back_inserter(spaced), '\t', ' ');
        record = spaced;
    }
    Cells cells;
    formats::CsvReader reader(record, separator);
    // Under this separator, a line end that `take_record` took for a quoted one may be none.
    while (reader.next()) {
        cells.insert(cells.end(), reader.cells().begin(), reader.cells().end());
    }
    if (quote_is_open != nullptr) {
        *quote_is_open = reader.quote_is_open();
    }
    return cells;
}

std::optional<double> number_in(std::string_view cell) {
    if (cell.ends_with(',')) {
        return std::nullopt;
    }
    std::string plain(cell);
    std::ranges::replace(plain, ',', '.');
    const std::optional<double> number = formats::to_number(plain);
    return number ? number : formats::SpreadsheetNumbers().read(cell);
}

std::size_t count_numbers(const Cells& cells) {
    return std::ranges::count_if(cells,
                                 [](const auto& cell) { return number_in(cell).has_value(); });
}

bool might_group(std::string_view cell, char mark) {
    cell.remove_prefix(std::min(cell.find_first_not_of("+-"), cell.size()));
    const std::size_t at = cell.find(mark);
    return at >= 1 && at <= 3 && cell.size() == at + 4 && cell.front() != '0' &&
           cell.find_first_of("eE") == std::string_view::npos;
}

std::optional<Quantity> quantity_in(std::string_view cell) {
    if (const std::optional<double> value = number_in(cell)) {
        return Quantity{*value, std::string(cell), ""};
    }
    const bool negative = cell.starts_with('-');
    cell.remove_prefix(negative ? 1 : 0);
    const std::size_t last = cell.find_last_of(decimal_digits);
    const std::size_t first = cell.find_first_of("-.0123456789");
    if (last == nowhere) {
        return std::nullopt;
    }
    const std::string_view before = formats::trim(cell.substr(0, first));
    const std::string_view after = formats::trim(cell.substr(last + 1));
    if (before.empty() ? after.empty() || after.find_first_of(" \t,;|:-)") != nowhere
                       : !is_currency(before) || !after.empty()) {
        return std::nullopt;
    }
    std::string number = (negative ? "-" : "") + std::string(cell.substr(first, last + 1 - first));
    // Dollars and pounds are not written with a decimal comma.
    if ((before == "$" || before == "\u00A3") && might_group(number, ',')) {
        std::erase(number, ',');
    }
    const std::optional<double> value = number_in(number);
    if (!value) {
        return std::nullopt;
    }
    return Quantity{*value, number, std::string(before.empty() ? after : before)};
}

bool resembles_quantity(std::string_view cell) {
    const std::size_t first = cell.find_first_of(decimal_digits);
    if (first == nowhere) {
        return false;
    }
    // Letters before a number make a label, such as P1 or Plan 2, unless they may be a currency's:
    // three capitals and a space, or a few letters before a large number.
    const std::string_view before = cell.substr(0, first);
    const bool large =
        cell.size() - first >= 3 && cell[first] != '0' && number_in(cell.substr(first));
    const bool code =
        (before.size() >= 2 && before.size() <= 4 && large) ||
        (before.size() == 4 && before.back() == ' ' && formats::upper(before) == before);
    const bool label =
        formats::upper(before) != formats::lower(before) || before.find_first_of("[{#") != nowhere;
    // Three numbers make a date or a tour, unless they are a duration.
    std::size_t numbers = 0;
    for (std::size_t at = first; at != nowhere; ++numbers) {
        at = cell.find_first_of(decimal_digits, cell.find_first_not_of("0123456789.:", at));
    }
    return (code || !label) && numbers < 3;
}

}  // namespace journeyman
