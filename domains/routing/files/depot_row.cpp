#include "routing/files/depot_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "formats/text.hpp"
#include "formats/unused_columns.hpp"

namespace routing {
namespace {

using formats::among;
using formats::in_quotes;

class DepotFinder {
public:
    explicit DepotFinder(const formats::Columns& columns)
        : columns_(columns),
          table_(columns.table()),
          marks_(columns.find("depot")),
          demands_(columns.find("demand")) {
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

    int find(std::string_view setting) const {
        std::optional<int> row = setting.empty() ? marked_row() : std::optional(named_row(setting));
        row = row ? row : row_called_depot();
        if (!row) {
            check_first_row();
        }
        if (has_demand(row.value_or(0))) {
            table_.fail(row.value_or(0), *demands_,
                        fmt::format("{} is the depot, which can have no demand; clear the cell, "
                                    "add a row for the depot, or name another with {}",
                                    row ? "this row" : "the first row", suggestion(idle_row())));
        }
        return row.value_or(0);
    }

private:
    bool has_demand(int row) const {
        return demands_ && !table_.text(row, *demands_).empty() &&
               table_.number(row, *demands_, 0) > 0;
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

    void take(std::optional<int>& found, int row, int column) const {
        if (found && found != row) {
            table_.fail(row, column,
                        fmt::format("line {} is the depot already; there can be only one",
                                    table_.line(*found)));
        }
        found = row;
    }

    std::optional<int> marked_row() const {
        std::optional<int> found;
        std::optional<int> unclear;
        bool by_word = false;
        for (int row = 0; marks_ && row < table_.rows(); ++row) {
            const std::string mark = formats::lower(table_.text(row, *marks_));
            by_word = by_word || mark == "depot";
            if (among(mark, "yes|y|true|1|1.0|x|depot")) {
                take(found, row, *marks_);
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

    std::optional<int> row_called_depot() const {
        std::optional<int> found;
        for (const int column : labels_) {
            for (int row = 0; row < table_.rows(); ++row) {
                if (among(formats::lower(table_.text(row, column)), "depot|d\u00E9p\u00F4t")) {
                    take(found, row, column);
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
    std::optional<int> demands_;
    std::vector<int> labels_;  // The columns that say who or what a stop is.
};

}  // namespace

int find_depot_row(const formats::Columns& columns, std::string_view setting) {
    return DepotFinder(columns).find(setting);
}

}  // namespace routing
