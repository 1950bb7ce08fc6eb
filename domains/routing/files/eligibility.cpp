#include "routing/files/eligibility.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "routing/files/amounts.hpp"

namespace routing {
namespace {

using Items = std::vector<std::string>;

// From "a, b", "a; b", "a and b", a line for each, or Python's ['a', 'b'].
Items items_of(std::string text) {
    for (const std::string_view word : {" and ", " or ", " AND ", " OR "}) {
        for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos;) {
            text.replace(at, word.size(), ",");
        }
    }
    std::ranges::replace_if(
        text, [](char c) { return std::string_view(";|/+&\n").find(c) != std::string::npos; }, ',');
    Items items;
    for (const std::string& piece : jm::split(text, ',')) {
        const std::size_t first = piece.find_first_not_of(" []{}'\"");
        const std::string_view item =
            first == std::string::npos
                ? ""
                : formats::trim(std::string_view(piece).substr(
                      first, piece.find_last_not_of(" []{}'\"") + 1 - first));
        if (!says_nothing(item)) {
            items.emplace_back(item);
        }
    }
    return items;
}

std::string skill_name(std::string_view text) {
    text.remove_suffix(text.size() > 1 && text.ends_with('.') ? 1 : 0);
    const std::optional<int> number = formats::to_integer(text);
    return number ? std::to_string(*number) : std::string(text);
}

bool says_any(const std::string& cell) { return formats::among(formats::lower(cell), "any|all"); }

bool asks_nothing(const std::string& cell) {
    return says_nothing(cell) || says_any(cell) || formats::lower(cell) == "no";
}

// Spaces separate skills, except in a name that some cell lists beside others, as in
// "fridge, tail lift", and after a negation, so that "no fridge" gives no vehicle a fridge.
class SkillLists {
public:
    SkillLists(const formats::Columns& stops, const formats::Columns* fleet) {
        for (const formats::Columns* columns : {&stops, fleet}) {
            const auto column = columns != nullptr ? columns->find("skills") : std::nullopt;
            for (int row = 0; column && row < columns->table().rows(); ++row) {
                const std::string& cell = columns->table().text(row, *column);
                if (const Items items = items_of(formats::folded(cell));
                    items.size() > 1 || cell.ends_with(',')) {
                    listed_.insert(items.begin(), items.end());
                }
            }
        }
    }

    // In ascending order.
    Items of(const std::string& cell) const {
        std::set<std::string> skills;
        for (const std::string& item :
             asks_nothing(cell) ? Items() : items_of(formats::folded(cell))) {
            for (std::string_view words = item; !words.empty();) {
                skills.insert(skill_name(take_skill(words)));
            }
        }
        return {skills.begin(), skills.end()};
    }

private:
    // The longest listed name that the words start with, or else the first of them.
    std::string take_skill(std::string_view& words) const {
        constexpr int most_words = 12;
        std::string name(formats::take_token(words));
        std::string skill = name;
        const bool negates = formats::among(name, "no|not|non|without");
        std::string_view rest = words;
        for (int count = 1; count < most_words && !rest.empty(); ++count) {
            name.append(" ").append(formats::take_token(rest));
            if (negates || listed_.contains(name)) {
                skill = name;
                words = rest;
            }
        }
        return skill;
    }

    std::set<std::string> listed_;
};

class EligibilityReader {
public:
    EligibilityReader(const formats::Columns& stops, const formats::Columns* fleet,
                      RawInstance& source)
        : stops_(stops),
          table_(stops.table()),
          fleet_(fleet),
          source_(source),
          vehicles_(source.metadata.fleet),
          names_(names_of(vehicles_)),
          index_(names_),
          skills_(stops, fleet) {}

    void read() {
        if (fleet_ == nullptr) {
            refuse_without_fleet("skills", "a skill");
            refuse_without_fleet("vehicle", "a certain vehicle");
            return;
        }
        if (const std::optional<int> column = fleet_->find("skills")) {
            for (int row = 0; row < std::ssize(vehicles_); ++row) {
                vehicles_[row].skills = skills_.of(fleet_->table().text(row, *column));
                all_skills_.insert(vehicles_[row].skills.begin(), vehicles_[row].skills.end());
            }
        }
        refuse_unused();
        const std::optional<int> skills = stops_.find("skills");
        const std::optional<int> vehicle = stops_.find("vehicle");
        std::vector<Needs>& all = source_.metadata.stops.needs;
        all.resize(skills || vehicle ? table_.rows() : 0);
        for (int row = 0; row < std::ssize(all); ++row) {
            if (!source_.is_depot(row)) {
                all[row] = {skills ? needed_skills(row, *skills) : Items(),
                            vehicle ? tied_kinds(row, *vehicle) : std::vector<int>()};
                all_skills_.insert(all[row].skills.begin(), all[row].skills.end());
            }
        }
        const std::optional<int> held = fleet_->find("skills");
        for (int kind = 0; held && kind < std::ssize(vehicles_); ++kind) {
            if (says_any(fleet_->table().text(kind, *held))) {
                vehicles_[kind].skills.assign(all_skills_.begin(), all_skills_.end());
            }
        }
        for (int row = 0; row < std::ssize(all); ++row) {
            bar(row, all[row]);
        }
    }

private:
    static Items names_of(const std::vector<Vehicle>& vehicles) {
        Items names(vehicles.size());
        std::ranges::transform(vehicles, names.begin(), &Vehicle::name);
        return names;
    }

    void refuse_without_fleet(std::string_view role, std::string_view what) const {
        const std::optional<int> column = stops_.find(role);
        for (int row = 0; column && row < table_.rows(); ++row) {
            if (!asks_nothing(table_.text(row, *column))) {
                table_.fail(row, *column,
                            fmt::format("this stop needs {}, but there is no fleet; give one with "
                                        "--set fleet=FILE, or set the column aside with {}",
                                        what, stops_.setting_with({{*column, "none"}})));
            }
        }
    }

    // The vehicles' names, and the drivers and types that stand beside them.
    formats::NameIndex all_names() const {
        Items names = names_;
        const formats::Table& fleet = fleet_->table();
        for (int column = 0; column < fleet_->size(); ++column) {
            if (fleet_->role(column).empty() &&
                formats::has_word(fleet.headings()[column],
                                  "vehicle|van|driver|contractor|type|kind")) {
                for (int row = 0; row < fleet.rows(); ++row) {
                    names.push_back(fleet.text(row, column));
                }
            }
        }
        return formats::NameIndex(names);
    }

    // Under any heading, the fleet's names and skills are likely to be meant as rules.
    void refuse_unused() const {
        const formats::NameIndex names = all_names();
        const auto is_name = [&](const std::string& item) { return names.find(item).has_value(); };
        const auto is_skill = [this](const std::string& item) {
            return all_skills_.contains(item);
        };
        for (int column = 0; column < stops_.size(); ++column) {
            if (!stops_.role(column).empty() || stops_.settled(column)) {
                continue;
            }
            int cells = 0;
            int vehicles = 0;
            int skills = 0;
            int answers = 0;
            for (int row = 0; row < table_.rows(); ++row) {
                const std::string& cell = table_.text(row, column);
                if (asks_nothing(cell) || source_.is_depot(row)) {
                    continue;
                }
                ++cells;
                answers += formats::among(formats::lower(cell), "yes|y|n|x|true|false|0|1") ? 1 : 0;
                if (!formats::to_number(cell)) {
                    vehicles +=
                        is_name(cell) || std::ranges::any_of(items_of(cell), is_name) ? 1 : 0;
                    skills += std::ranges::all_of(skills_.of(cell), is_skill) ? 1 : 0;
                }
            }
            // As a column "Needs fridge" is, with a yes for some stops.
            std::string heading = table_.headings()[column].key;
            std::erase(heading, '?');
            std::ranges::replace(heading, '_', ' ');
            const bool flags = is_skill(formats::folded(table_.headings()[column].text)) ||
                               is_skill(heading) ||
                               (cells > 0 && answers == cells &&
                                std::ranges::any_of(skills_.of(heading), is_skill));
            const bool ties = !flags && 2 * vehicles >= cells;
            if (flags || (cells > 0 && 2 * std::max(vehicles, skills) >= cells)) {
                table_.fail(fmt::format(
                    "the column {} names the fleet's {}, but has no role, so the plan would ignore "
                    "it.\n  To use it: {}\n  To set it aside: {}",
                    stops_.mention(column), ties ? "vehicles" : "skills",
                    flags ? "write the skill in a column skills, for each stop that needs it"
                          : stops_.setting_with({{column, ties ? "vehicle" : "skills"}}),
                    stops_.setting_with({{column, "none"}})));
            }
        }
    }

    Items needed_skills(int row, int column) const {
        const std::string& cell = table_.text(row, column);
        if (formats::lower(cell).find(" or ") != std::string::npos) {
            table_.fail(row, column,
                        "a stop needs all of its skills, so 'or' cannot be kept; give the vehicles "
                        "that may serve it a common skill");
        }
        return skills_.of(cell);
    }

    std::vector<int> tied_kinds(int row, int column) const {
        const std::string& cell = table_.text(row, column);
        if (const std::optional<int> kind = find_written(index_, cell)) {
            return {*kind};
        }
        std::vector<int> kinds;
        for (const std::string& name : asks_nothing(cell) ? Items() : items_of(cell)) {
            const std::optional<int> kind = find_written(index_, name);
            if (!kind) {
                table_.fail(
                    row, column,
                    fmt::format(
                        "the fleet has no vehicle {}; it has {}", formats::in_quotes(name),
                        formats::shortened(fmt::format("{}", fmt::join(names_, ", ")), 200)));
            }
            kinds.push_back(*kind);
        }
        return kinds;
    }

    void bar(int row, const Needs& needs) const {
        for (int kind = 0; kind < std::ssize(vehicles_); ++kind) {
            if (!needs.admits(kind) ||
                !std::ranges::includes(vehicles_[kind].skills, needs.skills)) {
                source_.fleet[kind].barred.resize(table_.rows());
                source_.fleet[kind].barred[row] = true;
            }
        }
    }

    const formats::Columns& stops_;
    const formats::Table& table_;
    const formats::Columns* fleet_;
    RawInstance& source_;
    std::vector<Vehicle>& vehicles_;
    Items names_;
    formats::NameIndex index_;
    SkillLists skills_;
    std::set<std::string> all_skills_;
};

}  // namespace

void read_eligibility(const formats::Columns& stops, const formats::Columns* fleet,
                      RawInstance& source) {
    EligibilityReader(stops, fleet, source).read();
}

std::optional<int> find_written(const formats::NameIndex& names, std::string_view text) {
    const std::optional<int> found = names.find(text);
    return found || !text.ends_with(".0") ? found : names.find(text.substr(0, text.size() - 2));
}

}  // namespace routing
