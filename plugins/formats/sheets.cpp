#include "formats/sheets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/text.hpp"

namespace formats {

jm_parameter sheets_parameter() {
    return jm::parameter::string(
        "sheets", "",
        "The roles of a workbook's sheets, as NAME=ROLE,... The role none sets a sheet aside.");
}

bool any_table(jm::File file, const std::function<bool(jm::File)>& test) {
    if (!is_workbook(file)) {
        return test(file);
    }
    try {
        const Workbook book(file);
        return std::ranges::any_of(book.sheets(), [&](const Workbook::Sheet& sheet) {
            return test({file.name, book.csv(sheet, Workbook::Extent::first_rows)});
        });
    } catch (const jm::BadInput&) {
        return false;
    }
}

// A name may hold commas and equals signs, so a pair ends only with a role.
Sheets::Sheets(std::string_view setting, std::string_view roles) {
    std::string pending;
    for (const std::string& piece : jm::split(setting, ',')) {
        pending += (pending.empty() ? "" : ",") + piece;
        const std::size_t equals = pending.rfind('=');
        if (const std::string role = lower(trim(pending.substr(equals + 1)));
            equals != std::string::npos && (role == no_role || among(role, roles))) {
            setting_.push_back({std::string(trim(pending.substr(0, equals))), role});
            pending.clear();
        }
    }
    if (!trim(pending).empty()) {
        throw jm::BadInput(
            fmt::format("`sheets`: {} is not NAME=ROLE; this domain's roles are {}, and none",
                        in_quotes(pending), fmt::join(jm::split(roles), ", ")));
    }
}

std::vector<Sheets::Entry*> Sheets::entries_of(jm::File file) {
    const std::string name(file.name);
    if (const auto [book, fresh] = books_.try_emplace(name, file); fresh) {
        for (const Workbook::Sheet& sheet : book->second.sheets()) {
            Entry& entry = entries_.emplace_back(Entry{&book->second, &sheet, name});
            for (const auto& [called, role] : setting_) {
                entry.chosen = folded(called) == folded(trim(sheet.name)) ? role : entry.chosen;
            }
            if (!sheet.hidden) {
                entry.first_rows = entry.book->csv(sheet, Workbook::Extent::first_rows);
            }
        }
    }
    std::vector<Entry*> own;
    for (Entry& entry : entries_) {
        if (entry.file_name == name) {
            own.push_back(&entry);
        }
    }
    return own;
}

jm::File Sheets::take(Entry& entry, std::string_view role) {
    entry.role = role;
    return {texts_.emplace_back(entry.book->title(*entry.sheet)),
            texts_.emplace_back(entry.book->csv(*entry.sheet, Workbook::Extent::whole))};
}

std::optional<jm::File> Sheets::find(jm::File file, std::string_view role, const SheetFit& fit) {
    if (!is_workbook(file)) {
        return std::nullopt;
    }
    std::multimap<int, Entry*, std::greater<>> fitting;
    for (Entry* entry : entries_of(file)) {
        if (entry->chosen == role && entry->role.empty()) {
            return take(*entry, role);
        }
        if (entry->free()) {
            fitting.emplace(fit(Heading(entry->sheet->name), {file.name, entry->first_rows}),
                            entry);
        }
    }
    const auto best = fitting.begin();
    if (fitting.empty() || best->first <= 0) {
        return std::nullopt;
    }
    if (fitting.count(best->first) > 1) {
        const std::string& name = best->second->sheet->name;
        throw jm::BadInput(fmt::format(
            "{}: the sheets {} and {} may both be the {}; say which, as with --set 'sheets={}={}'",
            file.name, in_quotes(name), in_quotes(std::next(best)->second->sheet->name), role, name,
            role));
    }
    return take(*best->second, role);
}

jm::File Sheets::need(jm::File file, std::string_view role, const SheetFit& fit) {
    if (!is_workbook(file)) {
        return file;
    }
    std::optional<jm::File> sheet = find(file, role, fit);
    sheet = sheet ? sheet : find(file, role, [](const Heading&, jm::File) { return 1; });
    if (!sheet) {
        throw jm::BadInput(fmt::format(
            "{}: found no sheet for the {}, since all are blank, hidden or have another role; "
            "--set sheets=NAME={} names one",
            file.name, role, role));
    }
    return *sheet;
}

void Sheets::check_setting() const {
    for (const ColumnRole& pair : setting_) {
        const auto entry = std::ranges::find_if(entries_, [&](const Entry& own) {
            return folded(trim(own.sheet->name)) == folded(pair.column) &&
                   (pair.role == no_role || own.role == pair.role);
        });
        if (entry != entries_.end()) {
            continue;
        }
        std::vector<std::string> names;
        std::ranges::transform(entries_, std::back_inserter(names),
                               [](const Entry& own) { return own.sheet->name; });
        throw jm::BadInput(
            names.empty()
                ? "`sheets` is for workbooks, and none was given"
                : fmt::format("`sheets`: there is no sheet {}, or something else is the {} "
                              "already; the sheets are: {}",
                              in_quotes(pair.column), pair.role,
                              shortened(fmt::format("{}", fmt::join(names, ", ")), 300)));
    }
}

std::vector<ColumnRole> Sheets::roles() const {
    std::vector<ColumnRole> roles;
    for (const Entry& entry : entries_) {
        if (!entry.first_rows.empty() || !entry.role.empty()) {
            roles.push_back(
                {entry.sheet->name, entry.role.empty() ? std::string(no_role) : entry.role});
        }
    }
    return roles;
}

std::vector<std::string> Sheets::left_over() const {
    std::vector<std::string> names;
    for (const Entry& entry : entries_) {
        if (entry.free()) {
            names.push_back(entry.sheet->name);
        }
    }
    return names;
}

std::string describe_sheets(const std::vector<ColumnRole>& sheets) {
    return sheets.size() > 1 ? describe_columns(sheets, "not read", "sheets") : "";
}

}  // namespace formats
