#include "common/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <cmath>
#include <cstring>

#include "common/json.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

bool looks_numeric(const std::string& cell) {
    return cell.find_first_not_of("0123456789.,-+e%< ") == std::string::npos;
}

bool is_control(unsigned char c) { return c < ' ' || c == 0x7f; }

}  // namespace

std::size_t characters_in(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string on_one_line(std::string text) {
    std::ranges::replace_if(text, is_control, ' ');
    return text;
}

std::string as_utf8(std::string_view bytes) {
    return std::ranges::all_of(bytes, isascii) ? std::string(bytes)
                                               : parse_json(to_text(bytes)).get<std::string>();
}

std::string shell_quoted(const std::string& word) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::strchr("-_./=,:+", letter) != nullptr;
    });
    return plain ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
    return fmt::format("{}", fmt::join(items, separator));
}

bool contains(const std::vector<std::string>& items, std::string_view item) {
    return std::ranges::find(items, item) != items.end();
}

std::string readable(double number) {
    if (number == std::trunc(number) && std::abs(number) < 1e15) {
        return fmt::format("{:.0f}", number + 0.0);
    }
    return std::abs(number) >= 100 && std::abs(number) < 1e15 ? fmt::format("{:.2f}", number)
                                                              : fmt::format("{:.5g}", number);
}

std::string grouped(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string tabulate(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    std::vector<bool> numeric(widths.size(), rows.size() > 1);
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characters_in(row[column]));
            if (&row != &rows.front() && !looks_numeric(row[column])) {
                numeric[column] = false;
            }
        }
    }
    std::string table;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = on_one_line(row[column]);
            table += numeric[column] ? fmt::format("{:>{}}  ", cell, widths[column])
                                     : fmt::format("{:<{}}  ", cell, widths[column]);
        }
        table.erase(table.find_last_not_of(' ') + 1);
        table += '\n';
    }
    return table;
}

}  // namespace journeyman
