#include "formats/unused_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/text.hpp"
#include "formats/times.hpp"

namespace formats {
namespace {

constexpr std::string_view early_words =
    "ready|readytime|earliest|early|open|opens|opening|start|begin|from|after|release|von|desde";
constexpr std::string_view late_words =
    "due|duetime|duedate|latest|late|close|closes|closing|deadline|end|until|till|to|by|before|bis|"
    "hasta";
constexpr std::string_view window_words = "window|timewindow|tw|slot|timeslot|appointment|hours";
constexpr std::string_view duration_words =
    "service|servicetime|duration|unload|unloading|loading|dwell|handling|time|minutes|mins|"
    "seconds|secs|hours|hrs";
constexpr std::string_view load_units =
    "kg|kgs|lb|lbs|t|ton|tons|tonnes|m3|cbm|ldm|l|litres|liters|gallons|pcs|pieces|pallet|pallets|"
    "parcels|packages|boxes|cartons|crates|cases|bags|items|units|passengers";
constexpr std::string_view load_words =
    "demand|demands|load|payload|quantity|qty|weight|wt|mass|volume|vol|cube|pickup|pickups";
// Numbers and times under these describe a stop, and ask nothing of a plan.
constexpr std::string_view remark_words =
    "address|street|house|floor|po|phone|telephone|tel|mobile|fax|zip|postcode|postal|price|cost|"
    "fee|value|balance|payment|invoice|rating|priority|level|zone|created|updated|modified|placed|"
    "received|timestamp|last|since|note|notes|comment|comments|remarks|instructions|lat|latitude|"
    "lon|lng|longitude|x|y|apt|apartment|flat|suite|dock|bay|sku|type|category|plz|etage|preis|"
    "prix|"
    "precio";
// Numbers under these may be blank for the depot, but are no loads.
constexpr std::string_view description_words =
    "account|contract|group|cluster|region|route|sequence|seq|position|index|node|unnamed|rank|"
    "score|stars|revenue|sales|profit|cod|due|year|population|elevation|altitude|z|distance|km|"
    "miles|accuracy|confidence|customer|client|store|door|room|tip|total|age|importance|driver|"
    "frequency|arrival";

enum class Content { other, windows, times, dates, weekdays, durations, loads, amounts };

// "grossWeight2 (kg)" has the words gross, weight and kg.
std::vector<std::string> words_in(const Heading& heading) {
    std::string spaced;
    char before = ' ';
    for (const char c : heading.text) {
        spaced += before >= 'a' && before <= 'z' && c >= 'A' && c <= 'Z' ? " " : "";
        spaced += before = c;
    }
    std::string text = folded(spaced);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool cubic = at > 0 && text.compare(at - 1, 2, "m3") == 0;
        const bool letter = (text[at] >= 'a' && text[at] <= 'z') || (text[at] & 0x80) != 0;
        text[at] = letter || cubic ? text[at] : ' ';
    }
    std::vector<std::string> words = jm::split(text, ' ');
    std::erase(words, "");
    return words;
}

bool is_remark(const Heading& heading) {
    // The weight of an order is no id, and floor pallets are no address.
    const bool load = has_word(heading, "order|floor") && !has_word(heading, "price|cost|value") &&
                      (has_word(heading, load_words) || has_word(heading, load_units));
    const bool flat = heading.key == "unit";
    return !load && (is_identifier(heading) || flat || has_word(heading, remark_words));
}

// Blank, zero or a placeholder.
bool is_void(std::string_view cell) {
    return cell.empty() || SpreadsheetNumbers::read_ungrouped(cell) == 0 ||
           among(lower(cell), "-|n/a|na|nan|null|none|any|anytime|any time|all day");
}

// The first cells that are not void.
class Sample {
public:
    Sample(const Table& table, int column) {
        constexpr std::size_t enough = 200;
        for (int row = 0; row < table.rows() && cells_.size() < enough; ++row) {
            const std::string& cell = table.text(row, column);
            if (!is_void(cell)) {
                cells_.push_back(cell);
            }
        }
    }

    template <class Test>
    bool mostly(const Test& test) const {
        return !cells_.empty() && 2 * std::ranges::count_if(cells_, test) >= std::ssize(cells_);
    }
    template <class Test>
    bool some(const Test& test) const {
        return std::ranges::any_of(cells_, test);
    }
    template <class Test>
    bool all(const Test& test) const {
        return !cells_.empty() && std::ranges::all_of(cells_, test);
    }
    // As postcodes and ids do: they count upwards, or are of one length and not round.
    bool looks_like_codes() const {
        const auto skips = [](std::string_view a, std::string_view b) {
            return to_integer(b).value_or(0) - 1.0 != to_integer(a).value_or(0);
        };
        const auto code = [&](std::string_view cell) {
            return cell.size() == cells_[0].size() && cell.size() >= 4 &&
                   std::ranges::all_of(cell, is_digit);
        };
        const bool counts = cells_.size() > 2 && (cells_[0] == "1" || cells_[0].size() > 2) &&
                            std::ranges::adjacent_find(cells_, skips) == cells_.end();
        return counts ||
               (all(code) && some([](std::string_view cell) { return !cell.ends_with('0'); }));
    }
    bool varies() const { return std::set(cells_.begin(), cells_.end()).size() > 1; }

private:
    std::vector<std::string_view> cells_;
};

bool is_quarter_hour(std::string_view number) {
    return number.size() >= 3 && std::fmod(to_time_of_day(number).value_or(1), 15) == 0;
}

// Telephone numbers, postcodes and house numbers have dashes too.
bool is_range_of_times(std::string_view cell) {
    const auto ends = to_range(cell);
    if (!ends) {
        return false;
    }
    const auto [from, to] = *ends;
    return to_moment(from) || to_moment(to) ||
           (is_quarter_hour(from) && is_quarter_hour(to) && to.size() >= 4 &&
            to_time_of_day(from) < to_time_of_day(to) && to_time_of_day(to) <= 24 * 60);
}

// As 9-12 is.
bool is_range_of_hours(std::string_view cell) {
    const auto ends = to_range(cell);
    const int from = ends ? to_integer(ends->first).value_or(0) : 0;
    const int to = ends ? to_integer(ends->second).value_or(0) : 0;
    return 5 <= from && from < to && to <= 24;
}

bool is_part_of_day(std::string_view cell) {
    return among(lower(cell), "am|pm|morning|afternoon|evening");
}

int count_times_of_day(std::string_view cell) {
    int count = 0;
    for (std::size_t at = 1; at + 2 < cell.size(); ++at) {
        const bool seconds = at >= 3 && cell[at - 3] == ':';
        if (cell[at] == ':' && is_digit(cell[at - 1]) && is_digit(cell[at + 1]) && !seconds) {
            ++count;
        }
    }
    return count;
}

// One or more windows, perhaps among words.
bool mentions_times(std::string_view cell) {
    return count_times_of_day(cell) > 0 || is_part_of_day(cell) || to_range(cell);
}

bool mentions_two_times(std::string_view cell) {
    return count_times_of_day(cell) > 1 && !to_moment(cell);
}

bool is_load_with_unit(std::string_view cell) {
    const std::size_t end = std::min(cell.find_first_not_of("0123456789., "), cell.size());
    const std::string unit = folded(cell.substr(end));
    return end > 0 && unit.size() > 1 && among(unit, load_units);
}

bool names_bound(const Heading& heading) {
    return has_word(heading, early_words) || has_word(heading, late_words) ||
           has_word(heading, window_words);
}

Content content_of_times(const Heading& heading, const Sample& sample) {
    const bool bounds = names_bound(heading);
    const auto short_time = [](std::string_view cell) {
        // 12 m is a length, and 2 days a lead time.
        return !cell.ends_with('m') && to_duration(cell).value_or(jm::infinity) < 4 * 60;
    };
    if (!bounds && sample.mostly(short_time)) {
        return Content::durations;
    }
    const auto moments = [&](bool dated, bool timed) {
        return sample.mostly([&](std::string_view cell) {
            const std::optional<Moment> moment = to_moment(cell);
            return moment && moment->date.has_value() == dated &&
                   moment->minutes.has_value() == timed;
        });
    };
    const bool visit = bounds || has_word(heading, "delivery|deliver|visit|arrival|arrive|service");
    if (moments(true, false)) {
        return (visit || heading.key == "date") && !is_remark(heading) && sample.varies()
                   ? Content::dates
                   : Content::other;
    }
    const bool times = moments(true, true) ? visit : moments(false, true);
    return times ? Content::times : Content::other;
}

Content content_of_numbers(const Heading& heading) {
    const bool early_or_late = has_word(heading, early_words) || has_word(heading, late_words);
    if (has_word(heading, "amount|distance|km|miles|year|days")) {
        return has_word(heading, load_units) ? Content::loads : Content::other;
    }
    if (has_word(heading, load_units) || (has_word(heading, load_words) && heading.unit != "min" &&
                                          !has_word(heading, "time|duration"))) {
        return Content::loads;
    }
    const bool timed = has_word(heading, duration_words) || among(heading.unit, "s|sec|min|h|hr");
    if (early_or_late && !has_word(heading, "to|by|duration|total")) {
        return Content::times;
    }
    if (timed) {
        return Content::durations;
    }
    return has_word(heading, "tw|deliver|arrive") || among(heading.key, "to|by") ? Content::times
                                                                                 : Content::other;
}

Content content_of(const Table& table, int column) {
    const Heading& heading = table.headings()[column];
    const Sample sample(table, column);
    const auto plain_window = [](std::string_view cell) {
        return cell.find(':') != std::string_view::npos && is_range_of_times(cell);
    };
    if (is_remark(heading) ? sample.mostly(plain_window)
                           : sample.mostly(is_range_of_times) || sample.some(plain_window)) {
        return Content::windows;
    }
    if (is_remark(heading) && !has_word(heading, "delivery|arrival") &&
        !has_word(heading, window_words)) {
        return Content::other;
    }
    if (has_word(heading, "order|ordered") && !names_bound(heading) &&
        !has_word(heading, "delivery|service|duration") &&
        sample.mostly([](std::string_view cell) { return to_moment(cell).has_value(); })) {
        return Content::other;
    }
    if (const Content content = content_of_times(heading, sample); content != Content::other) {
        return content;
    }
    if (is_remark(heading)) {
        return Content::other;
    }
    if (((has_word(heading, window_words) || has_word(heading, "time|times|deadline")) &&
         sample.mostly(mentions_times)) ||
        sample.mostly(is_part_of_day) || sample.mostly(mentions_two_times) ||
        sample.all(is_range_of_hours)) {
        return Content::windows;
    }
    if (sample.all(is_quarter_hour) && sample.some(has_padded_hour)) {
        return Content::times;
    }
    if (among(heading.key, "day|weekday|delivery_day|visit_day|service_day") && sample.varies()) {
        return Content::weekdays;
    }
    if (sample.mostly(is_load_with_unit)) {
        return Content::loads;
    }
    if (has_word(heading, duration_words) && !has_word(heading, "lead") &&
        sample.mostly([](std::string_view cell) { return to_duration(cell).has_value(); })) {
        return Content::durations;
    }
    const Content content =
        sample.mostly(SpreadsheetNumbers::is_number) ? content_of_numbers(heading) : Content::other;
    const bool flags = !sample.varies() && sample.mostly([](auto cell) { return cell == "1"; });
    return content == Content::times && flags ? Content::other : content;
}

// In any language, a further load or time shows by being void where the demand is, as at the depot.
bool accompanies_demands(const Columns& columns, int column) {
    const Table& table = columns.table();
    const Heading& heading = table.headings()[column];
    const std::optional<int> demand = columns.find("demand");
    const Sample sample(table, column);
    if (!demand || is_remark(heading) || has_word(heading, description_words) ||
        heading.text.empty() || !sample.all(SpreadsheetNumbers::is_number) ||
        sample.looks_like_codes() || sample.all([](auto cell) { return cell == "1"; })) {
        return false;
    }
    int idle = 0;
    int filled = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const bool empty = is_void(table.text(row, column));
        if (is_void(table.text(row, *demand))) {
            idle += empty ? 1 : 0;
        } else {
            filled += empty ? 0 : 1;
        }
    }
    return idle > 0 && 2 * filled > table.rows() - idle;
}

// A table of routes that was saved as CSV has what each vehicle has done so far.
bool is_from_earlier_plan(const Table& table, int column) {
    const auto has = [&](std::string_view key) {
        return std::ranges::count(table.headings(), key, &Heading::key) > 0;
    };
    return among(table.headings()[column].text, "load|arrival|start|clock") && has("route") &&
           has("position");
}

class Refusal {
public:
    explicit Refusal(const Columns& columns) : columns_(columns) {}

    void add(int column, Content content) {
        static const std::map<Content, std::string_view> nouns{
            {Content::windows, "time windows"},
            {Content::times, "times"},
            {Content::dates, "several days"},
            {Content::weekdays, "several days"},
            {Content::amounts, "amounts that may be loads or times"},
            {Content::durations, "durations"},
            {Content::loads, "loads"}};
        findings_.push_back(
            fmt::format("{} holds {}", columns_.mention(column), nouns.at(content)));
        const std::string role = role_for(column, content);
        aside_[column] = no_role;
        used_[column] = is_free(role) ? role : no_role;
        needs_windows_ = needs_windows_ || (role != no_role && !columns_.offers(role));
        further_load_ = further_load_ || (role == "demand" && used_[column] == no_role);
        if (const auto other = columns_.find(role); other && instead_.empty()) {
            instead_ = {{column, role}, {*other, std::string(no_role)}};
        }
    }

    void throw_if_any() {
        if (findings_.empty()) {
            return;
        }
        const bool one = findings_.size() == 1;
        std::string message =
            fmt::format("the column {}, but {} no role, so the plan would ignore {}.",
                        fmt::join(findings_, ", "), one ? "has" : "they have", one ? "it" : "them");
        if (used_ != aside_) {
            message += fmt::format("\n  To use {}: {}", one ? "it" : "those that can be",
                                   columns_.setting_with(used_));
        }
        message += fmt::format("\n  To set {} aside: {}", one ? "it" : "all",
                               columns_.setting_with(aside_));
        if (!instead_.empty()) {
            instead_.merge(used_);
            message += fmt::format("\n  Only one column can have each role. To count the other: {}",
                                   columns_.setting_with(instead_));
        }
        if (further_load_) {
            message +=
                "\n  For several loads, head them demand_X, and give a fleet with capacity_X.";
        }
        columns_.table().fail(
            message + (needs_windows_
                           ? "\n  Only the routing domains, such as vrptw, keep time windows."
                           : ""));
    }

private:
    bool is_taken(const std::string& role) const {
        return columns_.find(role) ||
               std::ranges::any_of(used_, [&](const auto& use) { return use.second == role; });
    }
    bool is_free(const std::string& role) const {
        const bool clashes = role == "time_window"
                                 ? is_taken("ready") || is_taken("due")
                                 : among(role, "ready|due") && is_taken("time_window");
        return columns_.offers(role) && !is_taken(role) && !clashes;
    }

    std::string role_for(int column, Content content) const {
        if (content == Content::weekdays) {
            return std::string(no_role);
        }
        if (content != Content::times) {
            return content == Content::windows     ? "time_window"
                   : content == Content::dates     ? "date"
                   : content == Content::durations ? "service_time"
                                                   : "demand";
        }
        const Heading& heading = columns_.table().headings()[column];
        if (has_word(heading, late_words) || has_word(heading, early_words)) {
            const bool late = has_word(heading, late_words) != has_word(heading, "not");
            return late && !has_word(heading, "earliest") ? "due" : "ready";
        }
        const bool first_of_two = column + 1 < columns_.size() &&
                                  content_of(columns_.table(), column + 1) == Content::times;
        return first_of_two || is_taken("due") ? "ready" : "due";
    }

    const Columns& columns_;
    std::vector<std::string> findings_;
    std::map<int, std::string> used_;
    std::map<int, std::string> aside_;
    std::map<int, std::string> instead_;
    bool needs_windows_ = false;
    bool further_load_ = false;
};

}  // namespace

bool has_word(const Heading& heading, std::string_view words) {
    return std::ranges::any_of(words_in(heading),
                               [&](const std::string& word) { return among(word, words); });
}

bool is_identifier(const Heading& heading) {
    const std::vector<std::string> words = words_in(heading);
    return heading.text.ends_with('#') ||
           (!words.empty() && (among(words.back(), "id|no|nr|number|ref|reference|code|order") ||
                               words.back().ends_with("nummer") ||
                               among(words[0], "id|numero|n\u00FAmero|num\u00E9ro")));
}

bool is_load_unit(std::string_view word) { return among(word, load_units); }

bool may_hold_amounts(const Table& table, int column) {
    return !is_remark(table.headings()[column]) &&
           Sample(table, column).mostly([](std::string_view cell) {
               return SpreadsheetNumbers::is_number(take_token(cell));
           });
}

void refuse_unused_columns(const Columns& columns) {
    Refusal refusal(columns);
    for (int column = 0; column < columns.size(); ++column) {
        if (!columns.role(column).empty() || columns.settled(column) ||
            is_from_earlier_plan(columns.table(), column)) {
            continue;
        }
        Content content = content_of(columns.table(), column);
        if (content == Content::other && accompanies_demands(columns, column)) {
            content = Content::amounts;
        }
        const bool harmless = content == Content::other ||
                              (content == Content::loads && !columns.offers("demand")) ||
                              (content == Content::durations && !columns.offers("service_time"));
        if (!harmless) {
            refusal.add(column, content);
        }
    }
    refusal.throw_if_any();
}

}  // namespace formats
