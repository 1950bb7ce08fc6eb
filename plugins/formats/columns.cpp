#include "formats/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "formats/text.hpp"

namespace formats {
namespace {

bool is_suffixed(std::string_view role, const std::vector<Role>& roles) {
    return std::ranges::any_of(roles, [&](const Role& stem) {
        return stem.has_suffixes && role.starts_with(stem.name + "_");
    });
}

// A heading may hold commas and equals signs, so a pair ends only with a role.
std::vector<std::pair<std::string, std::string>> split_pairs(const ColumnRequest& request) {
    std::vector<std::pair<std::string, std::string>> pairs;
    std::string pending;
    for (const std::string& piece : jm::split(request.setting, ',')) {
        pending += (pending.empty() ? "" : ",") + piece;
        const std::size_t equals = pending.rfind('=');
        const std::string role = pending.substr(equals + 1);
        const std::string key = Heading(role).key;
        if (equals != std::string::npos &&
            (key == no_role || is_suffixed(key, request.roles) ||
             std::ranges::count(request.roles, key, &Role::name) > 0)) {
            std::string_view heading = trim(std::string_view(pending).substr(0, equals));
            pairs.emplace_back(heading, trim(role));
            pending.clear();
        }
    }
    if (!trim(pending).empty()) {
        pairs.emplace_back(pending, "");
    }
    return pairs;
}

Table read_with_header(jm::File file, const ColumnRequest& request) {
    std::set<std::string, std::less<>> keys;
    for (const Role& role : request.roles) {
        for (std::string& key : jm::split(role.keys)) {
            keys.insert(std::move(key));
        }
    }
    for (const auto& [heading, role] : split_pairs(request)) {
        // A column's letter could be a stop's name too.
        if (std::string key = Heading(heading).key; key.size() > 2) {
            keys.insert(std::move(key));
        }
    }
    KnownKey known = [&](std::string_view key) {
        return keys.contains(key) || is_suffixed(key, request.roles);
    };
    // Under headings that are all unknown, a stop named Depot would pass for the header.
    const std::vector<std::string> found = table_keys(file, known);
    const auto is_word = [](std::string_view key) {
        return !key.empty() && !is_digit(key.front());
    };
    const auto is_number = [&](std::string_view key) { return !key.empty() && !is_word(key); };
    if (found.empty()
            ? !request.setting.empty()
            : std::ranges::count_if(found, known) < std::ranges::count_if(found, is_number) &&
                  std::ranges::none_of(table_keys(file, is_word), is_number)) {
        known = is_word;
    }
    return {file, known,
            fmt::format("{}; other headings need --set {}=HEADING=ROLE,...", request.expected,
                        request.parameter),
            request.instance};
}

}  // namespace

jm_parameter columns_parameter() {
    return jm::parameter::string(
        "columns", "",
        "The roles of a table's columns, as HEADING=ROLE,... with a heading or a column's letter. "
        "The role none sets a column aside.");
}

std::string describe_columns(const std::vector<ColumnRole>& columns, std::string_view others,
                             std::string_view noun) {
    std::vector<std::string> used;
    std::vector<std::string> unused;
    for (const auto& [column, role] : columns) {
        const std::string shown = shortened(column, 40);
        if (role == no_role) {
            unused.push_back(shown);
        } else {
            std::string plain = folded(column);
            std::ranges::replace(plain, ' ', '_');
            used.push_back(plain == role ? shown : fmt::format("{} as {}", shown, role));
        }
    }
    return fmt::format(
        "Input: {} {}{}\n", noun, fmt::join(used, ", "),
        unused.empty() ? "" : fmt::format("; {}: {}", others, fmt::join(unused, ", ")));
}

std::string list_headings(const Table& table) {
    std::string list;
    for (const Heading& heading : table.headings()) {
        list += (list.empty() ? "" : ", ") + heading.text;
    }
    return shortened(list, 300);
}

Columns::Columns(jm::File file, ColumnRequest request)
    : request_(std::move(request)), table_(read_with_header(file, request_)) {
    for (const Heading& heading : table_.headings()) {
        uses_.push_back({heading.key == "instance" ? heading.key : "", heading.unit, false, ""});
    }
    apply_setting();
    for (const Role& role : request_.roles) {
        apply_headings(role);
    }
    for (int column = 0; column < size(); ++column) {
        if (const std::string& key = table_.headings()[column].key;
            !settled(column) && is_suffixed(key, request_.roles)) {
            if (const std::optional<int> other = find(key); other && !settled(*other)) {
                refuse_both(*other, column, key);
            }
            uses_[column].role = find(key) ? "" : key;
        }
    }
}

void Columns::refuse_both(int first, int second, std::string_view role) const {
    table_.fail(fmt::format("the columns {} and {} both give the {}; set one aside, as with {}",
                            mention(first), mention(second), role,
                            setting_with({{second, std::string(no_role)}})));
}

void Columns::apply_setting() {
    for (const auto& [heading, role] : split_pairs(request_)) {
        const std::size_t equals = heading.find('=');
        if (role.empty() || (equals != std::string::npos && !column_called(heading))) {
            std::vector<std::string> names;
            std::ranges::transform(request_.roles, std::back_inserter(names), &Role::name);
            table_.fail(fmt::format(
                "`{}`: {} is not HEADING=ROLE; this domain's roles are {}, and none",
                request_.parameter, in_quotes(heading.substr(0, heading.find(',', equals))),
                shortened(fmt::format("{}", fmt::join(names, ", ")), 140)));
        }
        apply_pair(heading, role);
    }
}

void Columns::apply_pair(std::string_view heading, std::string_view written) {
    Heading role(written);
    // The kg of demand_kg is a suffix as well as a unit.
    if (const std::string whole = lower(written);
        whole == role.key + "_" + role.unit && is_suffixed(whole, request_.roles)) {
        role.key = whole;
    }
    const std::optional<int> column = column_called(heading);
    if (!column) {
        if (role.key == no_role && request_.several_tables) {
            return;
        }
        table_.fail(fmt::format("`{}`: there is no column {}; the columns are: {}",
                                request_.parameter, in_quotes(heading), list_headings(table_)));
    }
    Use& use = uses_[*column];
    if (use.settled || !use.role.empty()) {
        table_.fail(fmt::format("`{}`: the column {} has a role already", request_.parameter,
                                mention(*column)));
    }
    if (const std::optional<int> other = find(role.key)) {
        table_.fail(fmt::format("`{}`: only one column can be the {}, but {} and {} both are",
                                request_.parameter, role.key, mention(*other), mention(*column)));
    }
    use = {role.key == no_role ? "" : role.key, role.unit.empty() ? use.unit : role.unit, true,
           std::string(written)};
    if (role.key != no_role) {
        table_.learn_numbers(*column);
    }
}

void Columns::apply_headings(const Role& role) {
    std::vector<int> found;
    for (const std::string& key : jm::split(role.keys)) {
        for (int column = 0; column < size(); ++column) {
            if (table_.headings()[column].key == key) {
                found.push_back(column);
            }
        }
    }
    const bool given = find(role.name).has_value();
    if (given && !found.empty() && this->role(found.front()).empty()) {
        uses_[found.front()].settled = true;  // The user has named another in its place.
    }
    std::erase_if(found, [&](int column) { return settled(column); });
    if (given || found.empty()) {
        return;
    }
    if (found.size() > 1 && !role.ranked) {
        refuse_both(found[0], found[1], role.name);
    }
    uses_[found.front()].role = role.name;
}

std::optional<int> Columns::column_called(std::string_view heading) const {
    if (heading.size() > 1 && heading.starts_with('"') && heading.ends_with('"')) {
        heading = heading.substr(1, heading.size() - 2);
    }
    const Heading wanted(heading);
    const auto only = [&](const auto& matches) -> std::optional<int> {
        const std::vector<Heading>& all = table_.headings();
        const auto first = std::ranges::find_if(all, matches);
        if (first == all.end() || wanted.text.empty()) {
            return std::nullopt;
        }
        if (std::any_of(first + 1, all.end(), matches)) {
            table_.fail(fmt::format(
                "`{}`: several columns are headed {}; give one by its letter, such as {}",
                request_.parameter, in_quotes(heading), column_letters(first - all.begin())));
        }
        return static_cast<int>(first - all.begin());
    };
    std::optional<int> column = only([&](const Heading& own) { return own.text == heading; });
    for (int index = 0; !column && index < size(); ++index) {
        column = column_letters(index) == heading ? std::optional(index) : std::nullopt;
    }
    return column ? column : only([&](const Heading& own) {
        return own.key == wanted.key && (wanted.unit.empty() || own.unit == wanted.unit);
    });
}

bool Columns::offers(std::string_view role) const {
    return std::ranges::count(request_.roles, role, &Role::name) > 0;
}

std::optional<int> Columns::find(std::string_view role) const {
    const auto use = std::ranges::find(uses_, role, &Use::role);
    return use == uses_.end() ? std::nullopt : std::optional(static_cast<int>(use - uses_.begin()));
}

void Columns::assign(std::string_view role, std::optional<int> column) {
    if (const std::optional<int> before = find(role)) {
        uses_[*before].role.clear();
    }
    if (column) {
        uses_[*column].role = role;
        if (is_suffixed(role, request_.roles)) {
            table_.learn_numbers(*column);
        }
    }
}

std::string Columns::mention(int column) const {
    const std::string& heading = table_.headings()[column].text;
    return heading.empty() ? column_letters(column) : in_quotes(heading);
}

std::string Columns::reference(int column) const {
    const std::string& heading = table_.headings()[column].text;
    const bool plain = !heading.empty() && heading == shortened(heading, 60) &&
                       heading.find_first_of("='\"") == std::string::npos &&
                       std::ranges::count(table_.headings(), heading, &Heading::text) == 1;
    return plain ? heading : column_letters(column);
}

std::string Columns::setting_with(const std::map<int, std::string>& roles) const {
    std::vector<std::string> pairs;
    for (int column = 0; column < size(); ++column) {
        const std::string& role = roles.contains(column) ? roles.at(column) : uses_[column].written;
        if (!role.empty()) {
            pairs.push_back(reference(column) + "=" + role);
        }
    }
    return fmt::format("--set '{}={}'", request_.parameter, fmt::join(pairs, ","));
}

std::vector<ColumnRole> Columns::roles() const {
    std::vector<ColumnRole> roles;
    std::set<std::string_view> seen;
    for (int column = 0; column < size(); ++column) {
        const std::string& heading = table_.headings()[column].text;
        if (!heading.empty() || !role(column).empty()) {
            roles.push_back(
                {!heading.empty() && seen.insert(heading).second ? heading : column_letters(column),
                 role(column).empty() ? std::string(no_role) : role(column)});
        }
    }
    return roles;
}

}  // namespace formats
