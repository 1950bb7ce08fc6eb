#include "formats/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/text.hpp"

namespace formats {
namespace {

struct Header {
    char separator = ',';
    std::size_t row = 0;
    std::size_t known = 0;
    std::vector<Heading> headings;
};

Header find_header(std::string_view text, const KnownKey& known) {
    constexpr int most_title_rows = 30;
    Header best;
    for (const char separator : possible_separators(text, ",;\t|")) {
        CsvReader reader(text.substr(0, 1 << 16), separator);
        for (int tried = 0; tried <= most_title_rows && reader.next(); ++tried) {
            std::vector<Heading> headings(reader.cells().begin(), reader.cells().end());
            std::set<std::string_view> keys;
            for (const Heading& heading : headings) {
                if (known(heading.key)) {
                    keys.insert(heading.key);
                }
            }
            if (keys.size() > best.known) {
                best = {separator, reader.place().row, keys.size(), std::move(headings)};
            }
        }
    }
    return best;
}

// Equal for the same labels. A spreadsheet may write 7 as 7.0, but 1.10 is not 1.1.
std::string label_key(std::string_view label) {
    const std::optional<double> number = to_number(label);
    return number && *number == std::trunc(*number) && std::abs(*number) < 0x1p53
               ? fmt::to_string(*number)
               : std::string(label);
}

bool is_unit(std::string_view word) {
    return among(
        word,
        "s|sec|secs|seconds|min|mins|minutes|h|hr|hrs|hours|m|km|mi|deg|degrees|kg|t|lb|lbs|m3");
}

}  // namespace

Heading::Heading(std::string_view written) : text(written) {
    std::string words = folded(written);
    if (const std::size_t bracket = words.find_first_of("(["); bracket != std::string::npos) {
        const std::string_view inside = std::string_view(words).substr(bracket + 1);
        unit = trim(inside.substr(0, inside.find_first_of(")]")));
        words.resize(bracket);
    }
    std::ranges::replace_if(
        words, [](char c) { return std::string_view("_-.#*").find(c) != std::string_view::npos; },
        ' ');
    std::string_view rest = words;
    std::vector<std::string_view> parts;
    for (std::string_view word; !(word = take_token(rest)).empty();) {
        parts.push_back(word);
    }
    if (unit.empty() && parts.size() > 1 && is_unit(parts.back())) {
        unit = parts.back();
        parts.resize(parts.size() - (parts.size() > 2 && parts.end()[-2] == "in" ? 2 : 1));
    }
    key = fmt::format("{}", fmt::join(parts, "_"));
}

std::vector<std::string> table_keys(jm::File file, const KnownKey& known) {
    std::vector<std::string> keys;
    for (const Heading& heading : find_header(without_bom(file.content), known).headings) {
        keys.push_back(heading.key);
    }
    return keys;
}

jm_parameter instance_parameter() {
    return jm::parameter::string(
        "instance", "", "The label of the instance to read from a table with an instance column.");
}

std::vector<std::string> instance_labels(jm::File file, const KnownKey& known) {
    const std::vector<std::string> keys = table_keys(file, known);
    const std::size_t column = std::ranges::find(keys, "instance") - keys.begin();
    if (column == keys.size()) {
        return {};
    }
    const std::string_view content = checked_text(file);
    const Header header = find_header(content, known);
    std::vector<std::string> labels;
    std::set<std::string> seen;
    for (CsvReader reader(content, header.separator); reader.next();) {
        const std::string_view label = column < reader.cells().size() ? reader.cells()[column] : "";
        if (reader.place().row > header.row && !label.empty() &&
            seen.insert(label_key(label)).second) {
            labels.emplace_back(label);
        }
    }
    return labels.size() > 1 ? labels : std::vector<std::string>{};
}

Table::Table(jm::File file, const KnownKey& known, std::string_view expected,
             std::string_view instance) {
    read(file, known, expected, instance);
}

Table Table::whole(jm::File file, const std::vector<std::string>& known_keys,
                   std::string_view expected) {
    const auto known = [&](std::string_view key) {
        return std::ranges::find(known_keys, key) != known_keys.end();
    };
    Table table;
    table.read(file, known, expected, std::nullopt);
    return table;
}

void Table::read(jm::File file, const KnownKey& known, std::string_view expected,
                 std::optional<std::string_view> instance) {
    file_name_ = file.name;
    const std::string_view content = checked_text(file);
    Header header = find_header(content, known);
    if (header.known == 0) {
        fail(fmt::format("found no header row; expected {}", expected));
    }
    headings_ = std::move(header.headings);
    CsvReader reader(content, header.separator);
    while (reader.place().row < header.row) {
        reader.next();
    }
    header_line_ = reader.place().line;
    reader.check_quotes(file_name_);
    read_rows(reader, instance ? column("instance") : std::nullopt, instance.value_or(""));

    numbers_ = SpreadsheetNumbers(header.separator);
    for (int column = 0; column < std::ssize(headings_); ++column) {
        if (known(headings_[column].key)) {
            learn_numbers(column);
        }
    }
}

void Table::learn_numbers(int column) {
    for (int row = 0; row < rows(); ++row) {
        numbers_.observe(text(row, column));
    }
}

void Table::read_rows(CsvReader& reader, std::optional<int> labels, std::string_view instance) {
    if (!labels && !instance.empty()) {
        fail("`instance` is set, but the table has no instance column");
    }
    std::string first;
    std::string last;
    bool several = false;
    bool wanted = !labels;
    while (reader.next()) {
        reader.check_quotes(file_name_);
        if (labels) {
            const std::string_view label =
                *labels < std::ssize(reader.cells()) ? reader.cells()[*labels] : "";
            if (label.empty()) {
                add_row(reader);
                fail(rows() - 1, *labels, "the value is missing");
            }
            if (label != last) {
                last = label;
                first = first.empty() ? last : first;
                several = several || label_key(last) != label_key(first);
                wanted = label_key(last) == label_key(instance.empty() ? first : instance);
            }
        }
        if (wanted) {
            add_row(reader);
        }
    }
    if (several && instance.empty()) {
        fail(
            fmt::format("the table holds several instances, from {} to {}; pick one with --set "
                        "instance=LABEL",
                        in_quotes(first), in_quotes(last)));
    }
    if (rows() == 0) {
        fail(first.empty() ? "the table has no rows below its header"
                           : fmt::format("no instance is labelled {}; the labels run from {} to {}",
                                         in_quotes(instance), in_quotes(first), in_quotes(last)));
    }
}

void Table::add_row(const CsvReader& reader) {
    const std::vector<std::string_view>& cells = reader.cells();
    const RowPlace place = reader.place();
    if (cells.size() > headings_.size()) {
        throw jm::BadInput(
            file_name_, place.line,
            fmt::format("cell {}: {} has no heading above it; text that contains "
                        "the separator needs quotes",
                        cell_name(place, cells.size() - 1), in_quotes(cells.back())));
    }
    if (rows() == max_nodes || cells_.size() > max_table_cells) {
        throw jm::BadInput(file_name_, place.line,
                           fmt::format("the table is beyond the limit of {} rows or {} cells",
                                       max_nodes, max_table_cells));
    }
    places_.push_back(place);
    cells_.insert(cells_.end(), cells.begin(), cells.end());
    cells_.resize(places_.size() * headings_.size());
}

std::optional<int> Table::column(std::string_view keys) const {
    std::optional<int> found;
    for (int index = 0; index < std::ssize(headings_); ++index) {
        if (among(headings_[index].key, keys)) {
            if (found) {
                fail(fmt::format("the columns {} and {} both give the {}; rename one",
                                 in_quotes(headings_[*found].text),
                                 in_quotes(headings_[index].text), keys.substr(0, keys.find('|'))));
            }
            found = index;
        }
    }
    return found;
}

double Table::number(int row, int column, double minimum, double maximum) const {
    return number_in(row, column, text(row, column), minimum, maximum);
}

double Table::number_in(int row, int column, std::string_view cell, double minimum,
                        double maximum) const {
    // A latitude such as 52.370 has no thousands.
    const bool small = minimum > -1000 && maximum < 1000;
    const std::optional<double> value =
        small ? SpreadsheetNumbers::read_ungrouped(cell) : numbers_.read(cell);
    if (!value) {
        fail(row, column, SpreadsheetNumbers::complaint(cell));
    }
    if (*value < 0 && minimum == 0) {
        fail(row, column, in_quotes(cell) + " is negative");
    }
    if (*value < minimum || *value > maximum) {
        fail(row, column,
             fmt::format("{} is not between {} and {}", in_quotes(cell), minimum, maximum));
    }
    return *value;
}

void Table::fail(int row, int column, std::string_view cause) const {
    throw jm::BadInput(file_name_, line(row),
                       fmt::format("cell {} ({}): {}", cell_name(places_[row], column),
                                   shortened(headings_[column].text, 60), cause));
}

void Table::fail(std::string_view cause) const {
    throw jm::BadInput(file_name_, header_line_, cause);
}

}  // namespace formats
