#include "routing/files/depot_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "formats/text.hpp"
#include "formats/unused_columns.hpp"

namespace routing {
namespace {

using formats::among;
using formats::in_quotes;

class DepotFinder {
public:
    DepotFinder(const formats::Columns& columns,
                const std::vector<std::optional<int>>& demand_columns, const RawInstance& source)
        : columns_(columns),
          table_(columns.table()),
          marks_(columns.find("depot")),
          demands_(demand_columns),
          source_(source) {
        for (int column = 0; column < columns.size(); ++column) {
            const formats::Heading& heading = table_.headings()[column];
            if (columns.role(column) == "name") {
                labels_.insert(labels_.begin(), column);
            } else if (columns.role(column).empty() && !columns.settled(column) &&
                       (formats::is_identifier(heading) ||
                        formats::has_word(heading, "name|customer|type|kind|role|category"))) {
                labels_.push_back(column);
            }
        }
    }

    std::vector<int> find(std::string_view setting) const {
        const bool fleet = !source_.fleet_file.empty();
        Marks marks = setting.empty() || fleet ? marked_rows() : Marks();
        marks = marks.empty() && setting.empty() ? rows_called_depot() : marks;
        std::vector<int> rows;
        if (!setting.empty()) {
            rows.push_back(named_row(setting));
        } else if (source_.needs_main_depot()) {
            rows.push_back(main_row(marks));
        }
        const bool by_default = setting.empty() && marks.empty();
        if (!rows.empty() && has_demand(rows[0])) {
            table_.fail(
                rows[0], *demands_[rows[0]],
                fmt::format("{} is the depot, which can have no demand; clear the cell, "
                            "add a row for the depot, or name another with {}",
                            by_default ? "the first row" : "this row", suggestion(idle_row())));
        }
        const std::vector<int> places = source_.fleet_places();
        std::set<int> others(places.begin(), places.end());
        for (const auto& [row, column] : marks) {
            others.insert(row);
        }
        others.erase(rows.empty() ? -1 : rows[0]);
        if (others.size() > 2 * max_kinds) {
            table_.fail(fmt::format("the table is beyond the limit of {} depots", 2 * max_kinds));
        }
        for (const int row : others) {
            if (has_demand(row)) {
                table_.fail(row, *demands_[row],
                            "vehicles start or end here, so this row can have no demand; for a "
                            "delivery to the same place, add a row with another name");
            }
            rows.push_back(row);
        }
        return rows;
    }

private:
    using Marks = std::map<int, int>;  // The column that shows each of these rows to be a depot.

    bool has_demand(int row) const { return demands_[row].has_value(); }

    int main_row(const Marks& marks) const {
        if (marks.size() > 1) {
            const auto [row, column] = *std::next(marks.begin());
            table_.fail(row, column,
                        fmt::format("line {} is the depot already; with several, {} needs a start "
                                    "for each vehicle",
                                    table_.line(marks.begin()->first),
                                    source_.fleet_file.empty() ? "--set fleet=FILE" : "the fleet"));
        }
        if (marks.empty()) {
            check_first_row();
        }
        return marks.empty() ? 0 : marks.begin()->first;
    }

    std::optional<int> idle_row() const {
        for (int row = 0; row < table_.rows(); ++row) {
            if (!has_demand(row)) {
                return row;
            }
        }
        return std::nullopt;
    }

    std::string name(int row) const {
        const std::optional<int> column = columns_.find("name");
        return column ? table_.text(row, *column) : std::to_string(row + 1);
    }

    std::string suggestion(std::optional<int> row) const {
        const bool plain = row && !name(*row).empty() && name(*row).find('\'') == std::string::npos;
        return fmt::format("--set 'depot={}'",
                           plain ? formats::shortened(name(*row), 200) : "NAME");
    }

    int named_row(std::string_view setting) const {
        std::vector<std::string> names(table_.rows());
        for (int row = 0; row < table_.rows(); ++row) {
            names[row] = name(row);
        }
        const std::optional<int> row = formats::NameIndex(names).find(setting);
        if (!row) {
            table_.fail(fmt::format("`depot`: no stop is named {}; the names run from {} to {}",
                                    in_quotes(setting), in_quotes(names.front()),
                                    in_quotes(names.back())));
        }
        return *row;
    }

    Marks marked_rows() const {
        Marks found;
        std::optional<int> unclear;
        bool by_word = false;
        for (int row = 0; marks_ && row < table_.rows(); ++row) {
            const std::string mark = formats::lower(table_.text(row, *marks_));
            by_word = by_word || mark == "depot";
            if (among(mark, "yes|y|true|1|1.0|x|depot")) {
                found[row] = *marks_;
            } else if (!unclear && !mark.empty() && !among(mark, "no|n|false|0|0.0|-")) {
                unclear = row;
            }
        }
        if (unclear && !by_word) {
            table_.fail(*unclear, *marks_,
                        fmt::format("{} is neither yes nor no; if the column marks no depot, {}",
                                    in_quotes(table_.text(*unclear, *marks_)),
                                    columns_.setting_with({{*marks_, "none"}})));
        }
        return found;
    }

    Marks rows_called_depot() const {
        Marks found;
        for (const int column : labels_) {
            for (int row = 0; row < table_.rows(); ++row) {
                if (among(formats::lower(table_.text(row, column)), "depot|d\u00E9p\u00F4t")) {
                    found.emplace(row, column);
                }
            }
        }
        return found;
    }

    // The column in which the row is described as depots are.
    std::optional<int> hint(int row) const {
        const auto column = std::ranges::find_if(labels_, [&](int label) {
            return formats::has_word(formats::Heading(table_.text(row, label)),
                                     "depot|warehouse|hub|yard|base|dc");
        });
        return column == labels_.end() ? std::nullopt : std::optional(*column);
    }

    void check_first_row() const {
        if (marks_ && !table_.text(0, *marks_).empty()) {
            table_.fail(
                fmt::format("the column {} marks no stop; mark the depot, or name it with {}",
                            columns_.mention(*marks_), suggestion(idle_row())));
        }
        if (hint(0) || has_demand(0)) {
            return;
        }
        for (int row = 1; row < table_.rows(); ++row) {
            if (const std::optional<int> column = has_demand(row) ? std::nullopt : hint(row)) {
                table_.fail(row, *column,
                            fmt::format("the depot may be this row or the first; say which with {} "
                                        "or {}",
                                        suggestion(row), suggestion(0)));
            }
        }
    }

    const formats::Columns& columns_;
    const formats::Table& table_;
    std::optional<int> marks_;
    const std::vector<std::optional<int>>& demands_;
    const RawInstance& source_;
    std::vector<int> labels_;  // The columns that say who or what a stop is.
};

}  // namespace

std::vector<int> find_depot_rows(const formats::Columns& columns, std::string_view setting,
                                 const std::vector<std::optional<int>>& demand_columns,
                                 const RawInstance& source) {
    return DepotFinder(columns, demand_columns, source).find(setting);
}

}  // namespace routing
