#include "common/table.hpp"

#include <fmt/format.h>

#include "common/files.hpp"
#include "common/text.hpp"
#include "formats/text.hpp"

namespace journeyman {

Table read_table(const std::string& path, const std::vector<std::string>& columns) {
    std::vector<std::string> first_keys;
    first_keys.reserve(columns.size());
    for (const std::string& keys : columns) {
        first_keys.push_back(keys.substr(0, keys.find('|')));
    }
    const InputFile file = read_file(path);
    return Table::whole({file.name, file.content}, jm::split(join(columns, "|")),
                        "columns such as " + join(first_keys));
}

int required_column(const Table& table, std::string_view keys) {
    if (const std::optional<int> column = table.column(keys)) {
        return *column;
    }
    std::vector<std::string> headings;
    for (const formats::Heading& heading : table.headings()) {
        headings.push_back(formats::in_quotes(heading.text));
    }
    table.fail(fmt::format("no column is headed {}; the headings are {}",
                           join(jm::split(keys), " or "), formats::shortened(join(headings), 400)));
}

std::string plain_text(const Table& table, int row, int column) {
    return std::string(formats::without_formula_guard(table.text(row, column)));
}

}  // namespace journeyman
