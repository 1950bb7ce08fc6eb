#include "routing/files/window_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "formats/text.hpp"
#include "formats/times.hpp"

namespace routing {
namespace {

using formats::among;
using formats::in_quotes;
using formats::Moment;

constexpr double half_day = 12 * 60;
constexpr double whole_day = 24 * 60;

// One end of a window. It is open if it has neither a moment nor a number.
struct Bound {
    int row = 0;
    int column = 0;
    bool due = false;
    std::string_view text;
    std::optional<Moment> moment;
    std::optional<double> number;

    bool has_time_of_day() const { return moment && moment->minutes; }
    // As 2:00 is, beside a time that has its am or pm.
    bool may_be_pm() const {
        return has_time_of_day() && !moment->twelve_hour && !text.starts_with('0') &&
               *moment->minutes >= 60 && *moment->minutes < 13 * 60;
    }
};

class WindowColumns {
public:
    WindowColumns(const formats::Columns& columns, const TimeSettings& settings)
        : columns_(columns),
          table_(columns.table()),
          settings_(settings),
          ready_(columns.find("ready")),
          due_(columns.find("due")),
          range_(columns.find("time_window")),
          date_(columns.find("date")) {
        if (const auto other = ready_ ? ready_ : due_; range_ && other) {
            table_.fail(fmt::format(
                "the columns {} and {} both give time windows; set one aside, as with {}",
                columns.mention(*range_), columns.mention(*other),
                columns.setting_with({{*other, "none"}})));
        }
    }

    void read(RawInstance& source) {
        if (!ready_ && !due_ && !range_ && !date_) {
            return;
        }
        for (int row = 0; row < table_.rows(); ++row) {
            read_row(row);
        }
        read_numbers_as_times_of_day();
        check_one_form();
        check_bare_numbers();
        for (std::size_t at = 0; at < bounds_.size(); at += 2) {
            share_am_or_pm(bounds_[at], bounds_[at + 1]);
            share_date(bounds_[at], bounds_[at + 1]);
        }
        check_afternoons();
        find_first_day();
        for (std::size_t at = 0; at < bounds_.size(); at += 2) {
            source.windows.push_back(window_of(bounds_[at], bounds_[at + 1]));
        }
        source.metadata.units.clock = clock_;
        source.times_have_unit = source.times_have_unit || clock_ || has_unit_;
    }

private:
    [[noreturn]] void fail(const Bound& bound, std::string_view cause) const {
        table_.fail(bound.row, bound.column, cause);
    }

    // The setting that gives all columns of windows this unit.
    std::string setting_for(std::string_view unit) const {
        std::map<int, std::string> roles;
        for (const std::optional<int>& column : {ready_, due_, range_, date_}) {
            if (column) {
                roles[*column] = fmt::format("{}({})", columns_.role(*column), unit);
            }
        }
        return columns_.setting_with(roles);
    }

    void read_row(int row) {
        if (!range_) {
            for (const bool due : {false, true}) {
                const std::optional<int> column = due ? due_ : ready_;
                add(row, column.value_or(date_.value_or(0)), due,
                    column ? table_.text(row, *column) : std::string_view());
            }
            return;
        }
        const std::string& text = table_.text(row, *range_);
        const auto ends = formats::to_range(text);
        if (!ends && !is_blank(text)) {
            table_.fail(row, *range_, in_quotes(text) + " is no window such as 8:00-12:30");
        }
        add(row, *range_, false, ends ? ends->first : "");
        add(row, *range_, true, ends ? ends->second : "");
    }

    static bool is_blank(std::string_view text) {
        return text.empty() || among(formats::lower(text), "-|any|anytime|any time|all day");
    }

    void add(int row, int column, bool due, std::string_view text) {
        Bound& bound = bounds_.emplace_back(Bound{row, column, due, text, {}, {}});
        if (is_blank(text)) {
            return;
        }
        if (formats::SpreadsheetNumbers::is_number(text)) {
            bound.number = table_.number_in(row, column, text, 0);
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
            const std::string& unit = columns_.unit(bound.column);
            // As the 2 in "2-4 pm".
            const bool beside_time = range_ && bound.number <= 24 && bounds_[at ^ 1].moment;
            const bool meant = among(unit, "clock|hhmm|hh:mm|hh.mm") || beside_time ||
                               (padded && (unit.empty() ? !settings_.seconds : unit == "h"));
            if (bound.number && meant) {
                const std::optional<double> minutes = formats::to_time_of_day(bound.text);
                if (!minutes) {
                    fail(bound, fmt::format("{} is no time of day such as 0930 or 09.30; for "
                                            "minutes, {}",
                                            in_quotes(bound.text), setting_for("min")));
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
        clock_ = time != bounds_.end() || date_;
        if (clock_ && number != bounds_.end()) {
            const auto other = time != bounds_.end() ? time : number;
            fail(*std::max(other, number),
                 fmt::format("line {} writes times another way; use either times of day, such as "
                             "9:00, or numbers. If the numbers are times of day, {}",
                             table_.line(std::min(other, number)->row), setting_for("clock")));
        }
    }

    // Bare numbers are minutes, unless they are as likely to be something else.
    void check_bare_numbers() {
        std::vector<const Bound*> bare;
        for (const Bound& bound : bounds_) {
            if (bound.number > 0) {
                const bool has_unit = seconds_per_unit(columns_, bound.column).has_value();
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
    void share_am_or_pm(Bound& ready, Bound& due) const {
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
        if (!range_ && afternoon != plain.due && *plain.moment->minutes < half_day) {
            fail(plain, in_quotes(plain.text) + " may be am or pm; write which");
        }
        plain.moment->minutes = morning + (afternoon ? half_day : 0);
        plain.moment->twelve_hour = true;
    }

    // Whether some time could not be on a twelve-hour clock, or all are early in the day.
    bool shows_24_hours() const {
        return std::ranges::any_of(bounds_,
                                   [&](const Bound& bound) {
                                       return bound.has_time_of_day() &&
                                              (!bound.may_be_pm() || bound.moment->date ||
                                               columns_.unit(bound.column) == "clock");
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
                fail(bound, fmt::format("{} may be am or pm, which line {} uses; write which",
                                        in_quotes(bound.text), table_.line(marked->row)));
            }
            if (!plain && bound.may_be_pm() && bound.moment->minutes < 5 * 60) {
                fail(bound,
                     fmt::format("{} may be am or pm; write which, or for a 24-hour clock, {}",
                                 in_quotes(bound.text), setting_for("clock")));
            }
        }
    }

    // An end without a date has the row's, or else that of the other end.
    void share_date(Bound& ready, Bound& due) const {
        std::optional<Moment> day;
        if (const std::string_view text =
                date_ ? table_.text(ready.row, *date_) : std::string_view();
            !text.empty()) {
            day = formats::to_moment(text);
            if (!day || !day->date) {
                table_.fail(ready.row, *date_, in_quotes(text) + " is no date such as 2025-03-04");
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
                       columns_.unit(bound->column) != (day_first ? "mdy" : "dmy");
            });
        };
        day_first_ = fits(true);
        const bool month_first = fits(false);
        for (const Bound* bound : dated) {
            const formats::Date& date = *bound->moment->date;
            if (date.either_order && day_first_ == month_first && (several_days_ || !day_first_)) {
                fail(*bound, fmt::format("the dates do not settle whether the day or the month "
                                         "comes first; say which with {} or {}",
                                         setting_for("dmy"), setting_for("mdy")));
            }
            first_day_ = std::min(first_day_, date.days(day_first_).value_or(first_day_));
        }
    }

    double minutes_of(const Bound& bound) const {
        if (bound.number > 0) {
            const std::optional<double> seconds = seconds_per_unit(columns_, bound.column);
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

    const formats::Columns& columns_;
    const formats::Table& table_;
    const TimeSettings& settings_;
    std::optional<int> ready_;
    std::optional<int> due_;
    std::optional<int> range_;
    std::optional<int> date_;
    std::vector<Bound> bounds_;  // Two for each row.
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

void read_window_columns(const formats::Columns& columns, const TimeSettings& settings,
                         RawInstance& source) {
    WindowColumns(columns, settings).read(source);
}

}  // namespace routing
