#include "routing/files/window_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "formats/text.hpp"
#include "formats/times.hpp"

namespace routing {
namespace {

using formats::among;
using formats::in_quotes;
using formats::Moment;

constexpr double half_day = 12 * 60;
constexpr double whole_day = 24 * 60;

// The columns of one table that give windows.
struct WindowTable {
    WindowTable(const formats::Columns& all, const char* ready_role, const char* due_role,
                const char* range_role)
        : columns(all),
          table(all.table()),
          ready(all.find(ready_role)),
          due(all.find(due_role)),
          range(all.find(range_role)),
          date(all.find("date")) {
        if (const auto other = ready ? ready : due; range && other) {
            table.fail(fmt::format(
                "the columns {} and {} both give time windows; set one aside, as with {}",
                columns.mention(*range), columns.mention(*other),
                columns.setting_with({{*other, "none"}})));
        }
    }

    // The setting that gives all of them this unit.
    std::string setting_for(std::string_view unit) const {
        std::map<int, std::string> roles;
        for (const std::optional<int>& column : {ready, due, range, date}) {
            if (column) {
                roles[*column] = fmt::format("{}({})", columns.role(*column), unit);
            }
        }
        return columns.setting_with(roles);
    }

    const formats::Columns& columns;
    const formats::Table& table;
    std::optional<int> ready;
    std::optional<int> due;
    std::optional<int> range;
    std::optional<int> date;
};

// One end of a window. It is open if it has neither a moment nor a number.
struct Bound {
    const WindowTable* from = nullptr;
    int row = 0;
    int column = 0;
    bool due = false;
    std::string_view text;
    std::optional<Moment> moment;
    std::optional<double> number;

    const std::string& unit() const { return from->columns.unit(column); }
    // As a message about the other one refers to it.
    std::string line_beside(const Bound& other) const {
        return fmt::format("line {}{}", from->table.line(row),
                           from == other.from ? "" : " of " + from->table.file_name());
    }
    bool has_time_of_day() const { return moment && moment->minutes; }
    // As 2:00 is, beside a time that has its am or pm.
    bool may_be_pm() const {
        return has_time_of_day() && !moment->twelve_hour && !text.starts_with('0') &&
               *moment->minutes >= 60 && *moment->minutes < 13 * 60;
    }
};

class WindowColumns {
public:
    explicit WindowColumns(const TimeSettings& settings) : settings_(settings) {}

    // Returns how many windows it has, which is none without such columns.
    int add_table(const WindowTable& from) {
        const int rows = from.ready || from.due || from.range || from.date ? from.table.rows() : 0;
        for (int row = 0; row < rows; ++row) {
            read_row(from, row);
        }
        dated_rows_ = dated_rows_ || from.date;
        return rows;
    }

    std::vector<Window> read(RawInstance& source) {
        read_numbers_as_times_of_day();
        check_one_form();
        check_bare_numbers();
        for (std::size_t at = 0; at < bounds_.size(); at += 2) {
            share_am_or_pm(bounds_[at], bounds_[at + 1]);
            share_date(bounds_[at], bounds_[at + 1]);
        }
        check_afternoons();
        find_first_day();
        std::vector<Window> windows(bounds_.size() / 2);
        for (std::size_t at = 0; at < bounds_.size(); at += 2) {
            windows[at / 2] = window_of(bounds_[at], bounds_[at + 1]);
        }
        source.metadata.units.clock = clock_;
        source.times_have_unit = source.times_have_unit || clock_ || has_unit_;
        return windows;
    }

private:
    [[noreturn]] static void fail(const Bound& bound, std::string_view cause) {
        bound.from->table.fail(bound.row, bound.column, cause);
    }

    void read_row(const WindowTable& from, int row) {
        if (!from.range) {
            for (const bool due : {false, true}) {
                const std::optional<int> column = due ? from.due : from.ready;
                add({&from,
                     row,
                     column.value_or(from.date.value_or(0)),
                     due,
                     column ? from.table.text(row, *column) : std::string_view(),
                     {},
                     {}});
            }
            return;
        }
        const std::string& text = from.table.text(row, *from.range);
        const auto ends = formats::to_range(text);
        if (!ends && !is_blank(text)) {
            from.table.fail(row, *from.range, in_quotes(text) + " is no window such as 8:00-12:30");
        }
        add({&from, row, *from.range, false, ends ? ends->first : "", {}, {}});
        add({&from, row, *from.range, true, ends ? ends->second : "", {}, {}});
    }

    static bool is_blank(std::string_view text) {
        return text.empty() || among(formats::lower(text), "-|any|anytime|any time|all day");
    }

    void add(const Bound& written) {
        Bound& bound = bounds_.emplace_back(written);
        const std::string_view text = bound.text;
        if (is_blank(text)) {
            return;
        }
        if (formats::SpreadsheetNumbers::is_number(text)) {
            bound.number = bound.from->table.number_in(bound.row, bound.column, text, 0);
        } else if (bound.moment = formats::to_moment(text); !bound.moment) {
            fail(bound, in_quotes(text) +
                            " is neither a number of minutes nor a time of day such as 8:30 or "
                            "2025-03-04 8:30");
        }
    }

    void read_numbers_as_times_of_day() {
        const bool padded = std::ranges::any_of(bounds_, [](const Bound& bound) {
            return bound.number > 0 && formats::has_padded_hour(bound.text);
        });
        for (std::size_t at = 0; at < bounds_.size(); ++at) {
            Bound& bound = bounds_[at];
            const std::string& unit = bound.unit();
            // As the 2 in "2-4 pm".
            const bool beside_time =
                bound.from->range && bound.number <= 24 && bounds_[at ^ 1].moment;
            const bool meant = among(unit, "clock|hhmm|hh:mm|hh.mm") || beside_time ||
                               (padded && (unit.empty() ? !settings_.seconds : unit == "h"));
            if (bound.number && meant) {
                const std::optional<double> minutes = formats::to_time_of_day(bound.text);
                if (!minutes) {
                    fail(bound, fmt::format("{} is no time of day such as 0930 or 09.30; for "
                                            "minutes, {}",
                                            in_quotes(bound.text), bound.from->setting_for("min")));
                }
                bound.moment = Moment{{}, minutes, false, {}};
                bound.number.reset();
            }
        }
    }

    // Beside 8:30, a 9 could be hours or minutes. Zero means the same in both forms.
    void check_one_form() {
        const auto time =
            std::ranges::find_if(bounds_, [](auto& b) { return b.moment.has_value(); });
        const auto number = std::ranges::find_if(bounds_, [](auto& b) { return b.number > 0; });
        clock_ = time != bounds_.end() || dated_rows_;
        if (clock_ && number != bounds_.end()) {
            const auto other = time != bounds_.end() ? time : number;
            fail(*std::max(other, number),
                 fmt::format("{} writes times another way; use either times of day, such as "
                             "9:00, or numbers. If the numbers are times of day, {}",
                             std::min(other, number)->line_beside(*std::max(other, number)),
                             number->from->setting_for("clock")));
        }
    }

    // Bare numbers are minutes, unless they are as likely to be something else.
    void check_bare_numbers() {
        std::vector<const Bound*> bare;
        for (const Bound& bound : bounds_) {
            if (bound.number > 0) {
                const bool has_unit =
                    seconds_per_unit(bound.from->columns, bound.column).has_value();
                has_unit_ = has_unit_ || has_unit;
                if (!has_unit) {
                    bare.push_back(&bound);
                }
            }
        }
        if (bare.empty() || settings_.seconds || !settings_.timed()) {
            return;
        }
        const auto [least, most] = std::ranges::minmax(bare, {}, &Bound::number);
        const auto setting_for = [&](std::string_view unit) {
            return most->from->setting_for(unit);
        };
        const auto all = [&](const auto& test) {
            return std::ranges::all_of(bare, [&](const Bound* bound) { return test(*bound); });
        };
        const auto refuse = [&](std::string_view what, std::string_view setting) {
            fail(*most, fmt::format("{} may be minutes or {}; say which with --set time_unit=min "
                                    "or {}",
                                    in_quotes(most->text), what, setting));
        };
        // The days from 1900 to a date in this century, or a share of a day.
        if (!all([](auto& b) { return *b.number == std::floor(*b.number); }) &&
            (most->number < 1 || (least->number > 36526 && *most->number - *least->number < 60))) {
            fail(*most, in_quotes(most->text) +
                            " looks like a spreadsheet's count of days; format the cells as times "
                            "and save again, or give the unit with --set time_unit=s|min|h");
        }
        const bool in_week = all([](auto& b) { return b.due || b.number < 7 * whole_day; });
        if (settings_.travel_seconds == 1 || !in_week || least->number > 2400) {
            refuse("seconds", "--set time_unit=s");
        }
        const bool deadlines = settings_.travel_seconds == 60 && all([](auto& b) { return b.due; });
        if (settings_.travel_seconds == 3600 || (most->number <= 24 && !deadlines)) {
            refuse("hours", fmt::format("{}, or where 9.30 is 9:30 {}", setting_for("h"),
                                        setting_for("clock")));
        }
        // 540 and 720 are whole hours in minutes, and unlikely as 5:40 and 7:20.
        const bool round_minutes =
            all([](auto& b) { return std::fmod(*b.number, 30) == 0; }) &&
            !all([](auto& b) { return std::fmod(std::fmod(*b.number, 100), 30) == 0; });
        if (all([](auto& b) { return b.number <= 2400 && formats::to_time_of_day(b.text); }) &&
            (most->number > whole_day || (least->number >= 400 && !round_minutes))) {
            refuse("a time of day", setting_for("clock"));
        }
    }

    // "2:00 - 4:00 PM" and "9 AM - 5:00" are the shortest windows that they can be.
    static void share_am_or_pm(Bound& ready, Bound& due) {
        Bound& plain = ready.may_be_pm() ? ready : due;
        const Bound& marked = ready.may_be_pm() ? due : ready;
        if (!plain.may_be_pm() || !marked.has_time_of_day() || !marked.moment->twelve_hour ||
            (plain.moment->date && marked.moment->date &&
             plain.moment->date != marked.moment->date)) {
            return;
        }
        const double morning = std::fmod(*plain.moment->minutes, half_day);
        const double other = *marked.moment->minutes;
        const bool afternoon = plain.due ? morning <= other : morning + half_day < other;
        if (!ready.from->range && afternoon != plain.due && *plain.moment->minutes < half_day) {
            fail(plain, in_quotes(plain.text) + " may be am or pm; write which");
        }
        plain.moment->minutes = morning + (afternoon ? half_day : 0);
        plain.moment->twelve_hour = true;
    }

    // Whether some time could not be on a twelve-hour clock, or all are early in the day.
    bool shows_24_hours() const {
        return std::ranges::any_of(
                   bounds_,
                   [&](const Bound& bound) {
                       return bound.has_time_of_day() &&
                              (!bound.may_be_pm() || bound.moment->date || bound.unit() == "clock");
                   }) ||
               std::ranges::none_of(bounds_, [](const Bound& bound) {
                   return bound.has_time_of_day() && bound.moment->minutes >= 9 * 60;
               });
    }

    void check_afternoons() const {
        const bool plain = shows_24_hours();
        const auto marked = std::ranges::find_if(
            bounds_, [](const Bound& bound) { return bound.moment && bound.moment->twelve_hour; });
        for (const Bound& bound : bounds_) {
            if (marked != bounds_.end() && bound.may_be_pm() && bound.moment->minutes < 7 * 60) {
                fail(bound, fmt::format("{} may be am or pm, which {} uses; write which",
                                        in_quotes(bound.text), marked->line_beside(bound)));
            }
            if (!plain && bound.may_be_pm() && bound.moment->minutes < 5 * 60) {
                fail(bound,
                     fmt::format("{} may be am or pm; write which, or for a 24-hour clock, {}",
                                 in_quotes(bound.text), bound.from->setting_for("clock")));
            }
        }
    }

    // An end without a date has the row's, or else that of the other end.
    static void share_date(Bound& ready, Bound& due) {
        const formats::Table& table = ready.from->table;
        const std::optional<int> date = ready.from->date;
        std::optional<Moment> day;
        if (const std::string_view text = date ? table.text(ready.row, *date) : std::string_view();
            !text.empty()) {
            day = formats::to_moment(text);
            if (!day || !day->date) {
                table.fail(ready.row, *date, in_quotes(text) + " is no date such as 2025-03-04");
            }
        }
        for (Bound* bound : {&ready, &due}) {
            const std::optional<Moment>& from = day ? day : bound->due ? ready.moment : due.moment;
            if (day && !bound->moment) {
                bound->moment.emplace();
            }
            if (from && bound->moment && !bound->moment->date) {
                bound->moment->date = from->date;
                bound->moment->zone = from->zone;
            }
        }
    }

    void find_first_day() {
        std::vector<const Bound*> dated;
        for (const Bound& bound : bounds_) {
            if (bound.moment && bound.moment->date) {
                dated.push_back(&bound);
                zone_ = zone_ ? zone_ : bound.moment->zone;
                several_days_ = several_days_ || bound.moment->date != dated[0]->moment->date;
            }
        }
        const auto fits = [&](bool day_first) {
            return std::ranges::all_of(dated, [&](const Bound* bound) {
                return bound->moment->date->days(day_first) &&
                       bound->unit() != (day_first ? "mdy" : "dmy");
            });
        };
        day_first_ = fits(true);
        const bool month_first = fits(false);
        for (const Bound* bound : dated) {
            const formats::Date& date = *bound->moment->date;
            if (date.either_order && day_first_ == month_first && (several_days_ || !day_first_)) {
                fail(*bound,
                     fmt::format("the dates do not settle whether the day or the month "
                                 "comes first; say which with {} or {}",
                                 bound->from->setting_for("dmy"), bound->from->setting_for("mdy")));
            }
            first_day_ = std::min(first_day_, date.days(day_first_).value_or(first_day_));
        }
    }

    double minutes_of(const Bound& bound) const {
        if (bound.number > 0) {
            const std::optional<double> seconds =
                seconds_per_unit(bound.from->columns, bound.column);
            return seconds ? *bound.number * *seconds / 60 : settings_.minutes(*bound.number);
        }
        if (!bound.moment) {
            return bound.due && !bound.number ? unlimited : 0;
        }
        const Moment& moment = *bound.moment;
        if (!moment.date && several_days_) {
            fail(bound, in_quotes(bound.text) + " needs a date, since the table has several");
        }
        const int days = moment.date ? *moment.date->days(day_first_) - first_day_ : 0;
        const double minutes = moment.minutes.value_or(bound.due ? whole_day : 0);
        return std::max(days * whole_day + minutes + (moment.zone ? *zone_ - *moment.zone : 0),
                        0.0);
    }

    Window window_of(const Bound& ready, const Bound& due) const {
        Window window{minutes_of(ready), minutes_of(due)};
        if (window.ready > window.due && due.moment && due.moment->minutes == 0) {
            window.due += whole_day;
        }
        if (window.ready > window.due) {
            fail(due, fmt::format(
                          "the window closes before it opens{}",
                          clock_ ? "; write 1:00 on the next day as 25:00, or with its date" : ""));
        }
        return window;
    }

    const TimeSettings& settings_;
    std::vector<Bound> bounds_;  // Two for each row.
    bool dated_rows_ = false;
    bool clock_ = false;
    bool has_unit_ = false;
    bool several_days_ = false;
    bool day_first_ = false;
    int first_day_ = std::numeric_limits<int>::max();
    std::optional<int> zone_;  // The first that is stated, in which all times are shown.
};

}  // namespace

const std::vector<formats::Role>& window_roles() {
    static const std::vector<formats::Role> roles{
        {"ready",
         "ready|ready_time|readytime|earliest|earliest_time|earliest_arrival|open|opens|"
         "opening_time|tw_start|tw_early|window_start|time_window_start|time_from"},
        {"due",
         "due|due_time|duetime|due_date|duedate|latest|latest_time|latest_arrival|close|closes|"
         "closing_time|deadline|tw_end|tw_late|window_end|time_window_end|time_to"},
        {"time_window", "time_window|window|timewindow|delivery_window"},
        {"date", ""}};
    return roles;
}

void release_idle_window_columns(formats::Columns& columns, const TimeSettings& settings) {
    for (const char* role : {"ready", "due"}) {
        const std::optional<int> column = columns.find(role);
        if (!column || columns.settled(*column)) {
            continue;
        }
        std::set<std::string> cells;
        for (int row = 0; row < columns.table().rows() && cells.size() < 4; ++row) {
            cells.insert(formats::lower(columns.table().text(row, *column)));
        }
        cells.erase("");
        const auto is_answer = [](const std::string& cell) {
            return among(cell, "yes|no|y|n|true|false");
        };
        const auto day = cells.size() == 1 ? formats::to_moment(*cells.begin()) : std::nullopt;
        if ((!cells.empty() && cells.size() < 3 && std::ranges::all_of(cells, is_answer)) ||
            (day && !day->minutes && !settings.timed())) {
            columns.assign(role, std::nullopt);
        }
    }
}

void read_window_columns(const formats::Columns* stops, const formats::Columns* fleet,
                         const TimeSettings& settings, RawInstance& source) {
    WindowColumns reader(settings);
    std::optional<WindowTable> of_stops;
    std::optional<WindowTable> of_fleet;
    const int windows =
        stops == nullptr
            ? 0
            : reader.add_table(of_stops.emplace(*stops, "ready", "due", "time_window"));
    const int shifts =
        fleet == nullptr
            ? 0
            : reader.add_table(of_fleet.emplace(*fleet, "shift_start", "shift_end", "shift"));
    const std::vector<Window> all = reader.read(source);
    source.windows.insert(source.windows.end(), all.begin(), all.begin() + windows);
    for (int kind = 0; kind < shifts; ++kind) {
        source.fleet[kind].shift = all[windows + kind];
    }
}

}  // namespace routing
