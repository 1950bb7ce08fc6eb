#include "formats/tsplib.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "formats/text.hpp"
#include "formats/units.hpp"

namespace formats {
namespace {

constexpr auto common_keywords = std::to_array<std::string_view>(
    {"NAME", "COMMENT", "TYPE", "DIMENSION", "OPTIMUM", "BEST_KNOWN", "SCALE", "EDGE_WEIGHT_TYPE",
     "EDGE_WEIGHT_FORMAT", "EDGE_WEIGHT_UNIT_OF_MEASUREMENT", "NODE_COORD_TYPE",
     "DISPLAY_DATA_TYPE", "NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION",
     "EOF"});

template <class List>
bool listed(const List& list, std::string_view keyword) {
    return std::ranges::find(list, keyword) != list.end();
}

bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

// Skips those characters, and no-break spaces.
void skip(std::string_view& text, std::string_view characters) {
    while (!text.empty() && (characters.find(text.front()) != std::string_view::npos ||
                             text.starts_with(no_break_space))) {
        text.remove_prefix(text.starts_with(no_break_space) ? no_break_space.size() : 1);
    }
}

// Removes the next word and the colon after it, if there is one.
std::string_view take_keyword(std::string_view& text) {
    skip(text, " \t\r\n\v\f");
    std::string_view keyword = text.substr(0, text.find_first_of(": \t\r\n\v\f"));
    keyword = keyword.substr(0, keyword.find(no_break_space));
    text.remove_prefix(keyword.size());
    skip(text, " \t");
    text.remove_prefix(text.starts_with(':') ? 1 : 0);
    return keyword;
}

bool starts_with_keyword(std::string_view text) {
    std::string_view rest = text;
    const std::string keyword = upper(take_keyword(rest));
    const bool has_colon = text.substr(0, text.size() - rest.size()).ends_with(':');
    return !keyword.empty() && is_letter(keyword.front()) &&
           (has_colon || keyword.ends_with("_SECTION") || listed(common_keywords, keyword));
}

// Other words stay in the body, so that its reader can say that they are no numbers.
std::string_view take_section_body(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && !(is_letter(text[end]) && (end == 0 || is_space(text[end - 1])) &&
                                  starts_with_keyword(text.substr(end)))) {
        ++end;
    }
    const std::string_view body = text.substr(0, end);
    text.remove_prefix(end);
    return body;
}

std::string_view take_value(std::string_view& text, std::string_view keyword) {
    if (keyword.ends_with("_SECTION")) {
        return take_section_body(text);
    }
    if (keyword == "NAME" || keyword == "COMMENT") {
        return trim(take_line(text));
    }
    const std::string_view value =
        starts_with_keyword(text) ? text.substr(0, 0) : trim(take_token(text));
    skip(text, " \t");
    if (text.starts_with('(')) {
        take_line(text);  // A remark, as in "TYPE: TSP (its author)".
    }
    return value;
}

std::string_view opening(jm::File file) { return without_bom(file.content).substr(0, 1 << 16); }

}  // namespace

std::string tsplib_type(jm::File file) {
    for (std::string_view text = opening(file); !text.empty();) {
        const std::string keyword = upper(take_keyword(text));
        const std::string_view value = take_value(text, keyword);
        if (keyword == "TYPE") {
            return looks_like_tsplib(file) ? upper(value) : "";
        }
    }
    return "";
}

bool looks_like_tsplib(jm::File file) {
    // A table's heading can be "name" or "type" too, so a section or a size must follow.
    const std::string text = upper(opening(file));
    return starts_with_keyword(text) &&
           (text.find("_SECTION") != std::string::npos ||
            (text.find("DIMENSION") != std::string::npos && text.find(':') < text.find('\n')));
}

Tsplib::Tsplib(jm::File file) : file_{file.name, undecoded_text(file)} {
    std::string_view text = trim(file_.content);
    while (!trim(text).empty()) {
        const std::string_view written = take_keyword(text);
        if (written.empty() || !is_letter(written.front())) {
            fail_at(written, fmt::format("expected a keyword such as DIMENSION, but found {}",
                                         in_quotes(written.empty() ? ":" : written)));
        }
        const std::string keyword = upper(written);
        const Entry entry{written, keyword == "EOF" ? text : take_value(text, keyword)};
        if (!entries_.emplace(keyword, entry).second && keyword != "COMMENT") {
            fail_at(written, in_quotes(written) + " is given twice");
        }
        if (keyword == "EOF") {
            break;
        }
    }
    number_nodes();
}

// Only a section with a line for each node can be told to have other numbers, or names.
void Tsplib::number_nodes() {
    const std::string_view section =
        has("NODE_COORD_SECTION") ? "NODE_COORD_SECTION" : "DEMAND_SECTION";
    if (!has(section) || !has("DIMENSION")) {
        return;
    }
    std::vector<int> numbers;
    std::vector<std::string_view> names;
    for (std::string_view body = text(section); !body.empty();) {
        std::string_view line = trim(take_line(body));
        if (!line.empty()) {
            numbers.push_back(to_integer(take_token(line)).value_or(-1));
            int values = 0;
            for (std::string_view rest = line; to_number(take_token(rest)); line = rest) {
                ++values;
            }
            names.push_back(values >= 2 ? trim(line) : std::string_view());
        }
    }
    const std::set<int> distinct(numbers.begin(), numbers.end());
    if (distinct.size() != numbers.size() || to_integer(text("DIMENSION")) != std::ssize(numbers) ||
        numbers.empty() || *distinct.begin() < 0) {
        return;
    }
    const int first = *distinct.begin();
    const bool gaps = *distinct.rbegin() - first >= std::ssize(numbers);
    names_.resize(names.size());
    for (int line = 0; line < std::ssize(numbers); ++line) {
        const int node = gaps ? line : numbers[line] - first;
        names_[node] = names[line];
        if (gaps || first != 1) {
            nodes_[numbers[line]] = node;
        }
    }
}

std::vector<std::string> Tsplib::node_names() const {
    std::vector<std::string> names;
    names.reserve(names_.size());
    for (const std::string_view name : names_) {
        names.push_back(shortened(name, 200));
    }
    const bool distinct = std::set(names.begin(), names.end()).size() == names.size();
    return distinct && std::ranges::none_of(names, &std::string::empty)
               ? names
               : std::vector<std::string>{};
}

std::string Tsplib::unit() const {
    constexpr std::string_view keyword = "EDGE_WEIGHT_UNIT_OF_MEASUREMENT";
    return std::string(unit_named(lower(word(keyword))).value_or(Unit{}).symbol);
}

std::string_view Tsplib::text(std::string_view keyword) const {
    const auto entry = entries_.find(keyword);
    if (entry == entries_.end()) {
        fail(keyword, fmt::format("{} is missing{}", keyword,
                                  has("EOF") ? "" : "; the file may have been cut short"));
    }
    return entry->second.text;
}

std::string Tsplib::word(std::string_view keyword) const {
    return has(keyword) ? upper(text(keyword)) : "";
}

std::optional<double> Tsplib::number(std::string_view keyword) const {
    return has(keyword) ? std::optional(value_of(text(keyword), keyword, 0)) : std::nullopt;
}

int Tsplib::dimension() const {
    const double nodes = value_of(text("DIMENSION"), "DIMENSION", 1);
    if (nodes > max_nodes) {
        fail("DIMENSION", fmt::format("DIMENSION is {}; the limit is {} nodes", nodes, max_nodes));
    }
    if (nodes != std::floor(nodes)) {
        fail("DIMENSION", "DIMENSION must be a whole number");
    }
    return static_cast<int>(nodes);
}

std::vector<double> Tsplib::per_node(std::string_view section, int columns, double minimum) const {
    const int nodes = dimension();
    std::string_view body = trim(text(section));
    std::vector<double> values(static_cast<std::size_t>(nodes) * columns);
    std::vector<bool> seen(nodes);
    const auto next = [&](int complete) {
        const std::string_view token = take_token(body);
        if (token.empty()) {
            fail_at(token, fmt::format("{} ends after {} of the {} nodes that DIMENSION promises",
                                       section, complete, nodes));
        }
        return token;
    };
    for (int count = 0; count < nodes; ++count) {
        const std::string_view token = next(count);
        const int node = node_of(token, section, nodes) - 1;
        if (seen[node]) {
            fail_at(token, fmt::format("node {} is repeated in {}", node + 1, section));
        }
        seen[node] = true;
        for (int column = 0; column < columns; ++column) {
            values[node * columns + column] = value_of(next(count), section, minimum);
        }
        if (!names_.empty() && !names_[node].empty() && trim(body).data() == names_[node].data()) {
            take_line(body);
        }
    }
    if (const std::string_view extra = take_token(body); !extra.empty()) {
        fail_at(extra, fmt::format("{} goes on with {} after the {} nodes that DIMENSION promises",
                                   section, in_quotes(extra), nodes));
    }
    return values;
}

std::vector<int> Tsplib::node_list(std::string_view section, int highest) const {
    std::string_view body = text(section);
    std::vector<int> nodes;
    bool ended = false;
    for (std::string_view token; !(token = take_token(body)).empty();) {
        if (to_integer(token) == -1) {
            ended = true;
        } else if (ended) {
            fail_at(token, fmt::format("{} goes on after its closing -1", section));
        } else {
            nodes.push_back(node_of(token, section, highest));
        }
    }
    return nodes;
}

void Tsplib::allow_only(std::initializer_list<std::string_view> keywords) const {
    for (const auto& [keyword, entry] : entries_) {
        if (!listed(common_keywords, keyword) && !listed(keywords, keyword)) {
            fail(keyword,
                 fmt::format("the keyword {} is unknown to this domain", in_quotes(entry.keyword)));
        }
    }
}

double Tsplib::value_of(std::string_view token, std::string_view what, double minimum) const {
    const std::optional<double> value = to_number(token);
    if (!value) {
        fail_at(token, fmt::format("{}: {} is not a finite number", what, in_quotes(token)));
    }
    if (std::abs(*value) > max_magnitude) {
        fail_at(token,
                fmt::format("{}: {} is beyond the limit of {}", what, *value, max_magnitude));
    }
    if (*value < minimum) {
        fail_at(token, minimum == 0 ? fmt::format("{}: {} is negative", what, *value)
                                    : fmt::format("{}: {} is below {}", what, *value, minimum));
    }
    return *value;
}

int Tsplib::node_of(std::string_view token, std::string_view section, int highest) const {
    const std::optional<int> node = to_integer(token);
    if (!nodes_.empty()) {
        const auto entry = nodes_.find(node.value_or(-1));
        if (entry == nodes_.end()) {
            fail_at(token, fmt::format("{}: no node has the number {}", section, in_quotes(token)));
        }
        return entry->second + 1;
    }
    if (!node || *node < 1 || *node > highest) {
        fail_at(token, fmt::format("{}: expected a node number from 1 to {}, but found {}", section,
                                   highest, in_quotes(token)));
    }
    return *node;
}

void Tsplib::fail(std::string_view keyword, std::string_view cause) const {
    const auto entry = entries_.find(keyword);
    const std::string_view all = trim(file_.content);
    fail_at(entry == entries_.end() ? all.substr(all.size()) : entry->second.keyword, cause);
}

void Tsplib::fail_at(std::string_view place, std::string_view cause) const {
    throw jm::BadInput(file_.name, line_of(file_.content, place), cause);
}

}  // namespace formats
