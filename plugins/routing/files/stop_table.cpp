#include "routing/files/stop_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/coordinate_keys.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "routing/files/window_columns.hpp"

namespace routing {
namespace {

using formats::in_quotes;
using formats::latitude_keys;
using formats::longitude_keys;
using formats::x_keys;
using formats::y_keys;

// The headings that each column may have. Where several names or demands appear, the earliest here
// counts and the others pass through.
constexpr std::string_view name_keys =
    "name|stop_name|customer_name|stop|customer|label|id|stop_id|customer_id|node";
constexpr std::string_view demand_keys = "demand|demands|load|quantity|qty|weight";
constexpr std::string_view service_keys = "service_time|service|servicetime|service_duration";
constexpr std::string_view depot_keys = "depot|is_depot|isdepot|depot?";
constexpr std::string_view kind_keys = "type|kind|role|stop_type";

bool known(std::string_view key) {
    static const std::vector<std::string> keys =
        jm::split(fmt::format("{}|{}|{}|{}|{}|{}|{}|{}", x_keys, y_keys, latitude_keys,
                              longitude_keys, name_keys, demand_keys, service_keys, depot_keys));
    return std::ranges::find(keys, key) != keys.end();
}

class StopTable {
public:
    StopTable(jm::File file, std::string_view instance, jm::Sink warn)
        : table_(file, known, "columns x and y, or latitude and longitude", instance),
          warn_(warn),
          used_(table_.headings().size()) {}

    Source read(bool has_matrix, bool windows) {
        source_.file_name = table_.file_name();
        source_.legend.units.time = "min";
        source_.legend.depot_position = find_depot();
        read_places(has_matrix);
        read_names();
        read_demands();
        read_service();
        if (windows) {
            read_window_columns(table_, source_, warn_);
        }
        pass_through();
        return std::move(source_);
    }

private:
    std::optional<int> preferred(std::string_view keys) const {
        for (const std::string& key : jm::split(keys)) {
            if (const std::optional<int> column = table_.column(key)) {
                return column;
            }
        }
        return std::nullopt;
    }

    std::optional<int> take(std::optional<int> column) {
        if (column) {
            used_[*column] = true;
        }
        return column;
    }

    std::string heading_of(int column) const { return in_quotes(table_.headings()[column].text); }

    void warn(std::string_view what) const {
        warn_(fmt::format("{}: {}", table_.file_name(), what));
    }

    bool marked(int row, int column) const {
        const std::string mark = formats::lower(table_.text(row, column));
        if (among(mark, "yes|y|true|1|1.0|x|depot")) {
            return true;
        }
        if (!mark.empty() && !among(mark, "no|n|false|0|0.0|-")) {
            table_.fail(row, column,
                        in_quotes(table_.text(row, column)) + " is neither yes nor no");
        }
        return false;
    }

    int find_depot() {
        const std::optional<int> flags = take(table_.column(depot_keys));
        const std::optional<int> column = flags ? flags : preferred(kind_keys);
        std::optional<int> found;
        for (int row = 0; column && row < table_.rows(); ++row) {
            if (flags ? marked(row, *column)
                      : formats::lower(table_.text(row, *column)) == "depot") {
                if (found) {
                    table_.fail(row, *column,
                                fmt::format("line {} is the depot already; there can be only one",
                                            table_.line(*found)));
                }
                found = row;
            }
        }
        if (flags && !found) {
            warn(fmt::format("the column {} marks no stop, so the first is the depot",
                             heading_of(*flags)));
        }
        depot_is_marked_ = found.has_value();
        return found.value_or(0);
    }

    [[noreturn]] void fail_for_lack_of_places() const {
        std::string found;
        for (const formats::Heading& heading : table_.headings()) {
            found += (found.empty() ? "" : ", ") + heading.text;
        }
        table_.fail(
            fmt::format("the table needs columns x and y, or latitude and longitude, or else "
                        "--set matrix=FILE; its columns are: {}",
                        formats::shortened(found, 200)));
    }

    void read_places(bool has_matrix) {
        Stops& stops = source_.legend.stops;
        stops.geographic = table_.column(latitude_keys) && table_.column(longitude_keys);
        const auto x = take(table_.column(stops.geographic ? longitude_keys : x_keys));
        const auto y = take(table_.column(stops.geographic ? latitude_keys : y_keys));
        if (!x || !y) {
            if (!has_matrix) {
                fail_for_lack_of_places();
            }
            return;
        }
        const double x_limit = stops.geographic ? 180 : formats::max_magnitude;
        const double y_limit = stops.geographic ? 90 : formats::max_magnitude;
        for (int row = 0; row < table_.rows(); ++row) {
            stops.places.push_back({table_.number(row, *x, -x_limit, x_limit),
                                    table_.number(row, *y, -y_limit, y_limit)});
        }
        if (!has_matrix) {
            using geometry::Formula;
            source_.metric = {stops.geographic ? Formula::great_circle : Formula::euclidean,
                              stops.places};
            source_.legend.units.distance =
                stops.geographic ? "km" : formats::shortened(table_.headings()[*x].unit, 12);
        }
    }

    void read_names() {
        const std::optional<int> column = take(preferred(name_keys));
        if (!column) {
            return;
        }
        std::vector<std::string>& names = source_.legend.stops.names;
        for (int row = 0; row < table_.rows(); ++row) {
            names.push_back(table_.text(row, *column));
            if (names.back().empty()) {
                if (row != source_.legend.depot_position) {
                    table_.fail(row, *column, "the value is missing");
                }
                names.back() = "depot";
            }
        }
        const formats::NameIndex index(names);
        for (int row = 0; row < table_.rows(); ++row) {
            if (const int first = index.find(names[row]).value_or(row); first != row) {
                table_.fail(row, *column,
                            fmt::format("{} is repeated from line {}; each stop needs its own name",
                                        in_quotes(names[row]), table_.line(first)));
            }
        }
        if (const int row = index.find("depot").value_or(0); row > 0 && !depot_is_marked_) {
            warn(fmt::format(
                "{} on line {} is served like any stop: the depot is the first, {}, unless a "
                "column named depot marks another",
                in_quotes(names[row]), table_.line(row), in_quotes(names.front())));
        }
    }

    // The depot's cell may be blank.
    std::vector<double> amounts(std::optional<int> column) const {
        std::vector<double> values(table_.rows());
        for (int row = 0; column && row < table_.rows(); ++row) {
            if (row != source_.legend.depot_position || !table_.text(row, *column).empty()) {
                values[row] = table_.number(row, *column, 0);
            }
        }
        return values;
    }

    // The first column that is not in use and has one of these words in its heading.
    std::optional<int> spare_column(std::string_view words) const {
        for (int column = 0; column < std::ssize(used_); ++column) {
            const std::vector<std::string> own = jm::split(table_.headings()[column].key, '_');
            if (!used_[column] &&
                std::ranges::any_of(own, [&](const auto& word) { return among(word, words); })) {
                return column;
            }
        }
        return std::nullopt;
    }

    void read_demands() {
        const std::optional<int> column = take(preferred(demand_keys));
        source_.demands = amounts(column);
        const std::optional<int> other = spare_column(demand_keys);
        if (other && !table_.column("demand")) {
            warn(fmt::format("{}; if {} holds the demands, name it demand",
                             column ? "demands are taken from " + heading_of(*column)
                                    : "no column gives demands",
                             heading_of(*other)));
        }
    }

    void read_service() {
        const std::optional<int> column = take(table_.column(service_keys));
        if (const std::optional<int> other = spare_column("service|duration"); other && !column) {
            warn(fmt::format("no column gives service times; if {} does, name it service_time",
                             heading_of(*other)));
        }
        source_.service = amounts(column);
        const double seconds = column ? seconds_per_unit(table_, *column) : 60;
        for (double& time : source_.service) {
            time = time * (seconds > 60 ? 60 : 1) / (seconds < 60 ? 60 : 1);
        }
    }

    void pass_through() {
        for (int index = 0; index < std::ssize(used_); ++index) {
            const formats::Heading& heading = table_.headings()[index];
            if (used_[index]) {
                continue;
            }
            Column column{heading.text, {}, among(heading.key, name_keys)};
            for (int row = 0; row < table_.rows(); ++row) {
                column.cells.push_back(table_.text(row, index));
            }
            if (!heading.text.empty() || !std::ranges::all_of(column.cells, &std::string::empty)) {
                source_.legend.stops.columns.push_back(std::move(column));
            }
            if (source_.windows.empty() && is_window_key(heading.key)) {
                warn(
                    fmt::format("the column {} only passes through; routes keep no time windows "
                                "outside --domain vrptw",
                                heading_of(index)));
            }
        }
    }

    formats::Table table_;
    jm::Sink warn_;
    std::vector<bool> used_;
    bool depot_is_marked_ = false;
    Source source_;
};

}  // namespace

bool looks_like_stop_table(jm::File file) { return !formats::table_keys(file, known).empty(); }

bool has_window_columns(jm::File file) {
    return std::ranges::any_of(formats::table_keys(file, known), is_window_key);
}

std::vector<std::string> stop_table_labels(jm::File file) {
    return formats::instance_labels(file, known);
}

Source read_stop_table(jm::File file, std::string_view instance, bool has_matrix, bool windows,
                       jm::Sink warn) {
    return StopTable(file, instance, warn).read(has_matrix, windows);
}

}  // namespace routing
