#include "fronts/table_head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "formats/csv.hpp"
#include "formats/text.hpp"

namespace journeyman {
namespace {

using formats::in_quotes;
using formats::trim;

bool marks_missing_value(std::string_view cell) {
    return contains({"n/a", "#n/a", "na", "nan", "inf", "-inf", "null", "none"},
                    formats::lower(cell));
}

// Whether both may be labels, such as the hashes f3a1 and 12ab.
bool labels_alike(std::string_view first, std::string_view cell, const Quantity& quantity) {
    return !quantity.unit.empty() && formats::is_digit(cell.front()) &&
           std::ranges::any_of(first, formats::is_digit);
}

ObjectiveInfo objective_headed(std::string_view heading) {
    const bool maximised = heading.ends_with(maximised_mark);
    heading.remove_suffix(maximised ? maximised_mark.size() : 0);
    return {std::string(formats::without_formula_guard(heading)), "", maximised};
}

}  // namespace

// The last line that fits, unless an earlier one has a chosen heading. A damaged first point
// must not pass for a title, nor an instance's coordinates for points.
void TableHead::find_headings(const Preamble& preamble, char separator) {
    const std::size_t columns = first.size();
    for (const auto& [line, text] : preamble.lines) {
        if (trim(text).ends_with("_SECTION")) {
            throw BadInput(
                file_, line,
                "this is an instance or a tour, and not a front, such as 'solve --out' saves");
        }
        Cells cells = split_cells(text, separator);
        if (cells.empty()) {
            continue;
        }
        if (number_in(cells.front().substr(0, cells.front().find_first_of(" ,;\t"))) ||
            (cells.size() == columns && count_numbers(cells) > 0) ||
            std::ranges::count_if(cells, marks_missing_value) > 1) {
            throw BadInput(file_, line,
                           fmt::format("{} is neither headings nor a point, which is two "
                                       "or more plain, finite numbers",
                                       in_quotes(text)));
        }
        // R's write.table gives its column of row names no heading.
        if (text.starts_with('"') && cells.size() >= 2 && cells.size() + 1 == columns) {
            cells.emplace(cells.begin());
        }
        // Spaces cannot tell several words of one heading from several headings.
        if ((cells.size() == columns || (cells.size() > columns && separator != ' ')) &&
            (choice_.names.empty() || !contains(headings, choice_.names[0]))) {
            headings = std::move(cells);
        }
    }
    headed = !headings.empty();
    // NumPy writes headings as a comment. Between spaces, its words may as well be prose.
    if (Cells words = split_cells(preamble.last_comment, separator);
        !headed && words.size() == columns && count_numbers(words) == 0) {
        headings = std::move(words);
        named = separator != ' ' || !choice_.names.empty();
    }
    named = named || headed;
}

TableHead::TableHead(std::string_view file, const ColumnChoice& choice, const Preamble& preamble,
                     char separator, Cells cells, std::size_t line)
    : first(std::move(cells)),
      first_line(line),
      headings(preamble.numbers),
      file_(file),
      choice_(choice) {
    find_headings(preamble, separator);
    const bool bare = headings.empty();
    first.resize(std::max(first.size(), headings.size()));
    headings.resize(first.size());
    // A file of just so many columns, such as a reference front, has nothing to choose from.
    const auto is_column = [&](const std::string& name) {
        const int number = formats::to_integer(trim(name)).value_or(0);
        return number >= 1 && number <= std::ssize(first);
    };
    const bool whole = bare && choice_.names.size() == first.size() &&
                       !std::ranges::all_of(choice_.names, is_column);
    const bool chosen = !choice_.names.empty() && !whole;
    if (chosen) {
        objective_columns = choice_.places(file_, headings);
    }
    for (std::size_t column = 0; column < first.size(); ++column) {
        if (std::ranges::count(objective_columns, column) == 0) {
            assign_role(column, chosen);
        }
    }
    // Two algorithms have the same seeds.
    for (std::size_t column = 0; column < first.size() && !set_columns.empty(); ++column) {
        if (contains({"algorithm", "solver", "method", "instance", "problem"},
                     formats::lower(headings[column]))) {
            set_columns.push_back(column);
        }
    }
    if (objective_columns.size() < 2 || objective_columns.size() > jm::max_objectives) {
        fail(fmt::format("a point has from 2 to {} objectives, and this one has {}{}",
                         jm::max_objectives, objective_columns.size(), choice_.advice()));
    }
    for (const std::size_t column : objective_columns) {
        const bool has_name = named && !headings[column].empty();
        front.objectives.push_back(objective_headed(
            has_name ? on_one_line(headings[column]) : fmt::format("objective {}", column + 1)));
        front.objectives.back().unit = quantity_in(first[column]).value_or(Quantity{}).unit;
        front.columns.push_back(column_name(column));
    }
}

void TableHead::assign_role(std::size_t column, bool chosen) {
    const ColumnKind kind = named ? column_kind(headings[column]) : ColumnKind::unknown;
    if (named && formats::lower(headings[column]) == "feasible") {
        feasible_column = column;
    } else if (headings[column] == details_heading) {
        details_column = column;
    } else if (kind == ColumnKind::set) {
        set_columns.push_back(column);
    } else if (!chosen && kind != ColumnKind::label) {
        if (!named || kind == ColumnKind::objective || quantity_in(first[column])) {
            objective_columns.push_back(column);
            return;
        }
        remarks_.push_back({column});
    }
    front.unused_columns.push_back(column_name(column));
}

std::string TableHead::column_name(std::size_t column) const {
    return named && !headings[column].empty() ? on_one_line(headings[column])
                                              : std::to_string(column + 1);
}

std::string TableHead::column_in_message(std::size_t column) const {
    return fmt::format("column {}{}", column + 1,
                       headings[column].empty() ? "" : " (" + in_quotes(headings[column]) + ")");
}

void TableHead::check_remarks(const Cells& cells, std::size_t line) {
    for (Remark& remark : remarks_) {
        const std::string& cell = cells[remark.column];
        if (const std::optional<Quantity> quantity = quantity_in(cell);
            quantity && !labels_alike(first[remark.column], cell, *quantity)) {
            fail(fmt::format("{} has {} here, but a number in line {}{}",
                             column_in_message(remark.column), in_quotes(first[remark.column]),
                             line, choice_.advice()));
        }
        remark.quantities = remark.quantities && resembles_quantity(cell);
    }
}

void TableHead::check_columns() const {
    const bool saved_by_solve = details_column && first[*details_column].starts_with('{');
    if (!choice_.names.empty() || saved_by_solve) {
        return;
    }
    for (const Remark& remark : remarks_) {
        if (remark.quantities) {
            fail(fmt::format("{} in {} seems to measure something, but is not a plain number{}",
                             in_quotes(first[remark.column]), column_in_message(remark.column),
                             choice_.advice()));
        }
    }
    const auto refuse = [&](std::size_t column, std::string_view cause) {
        throw BadInput(fmt::format("{}: {} {}, so it may be no objective{}", file_,
                                   column_in_message(column), cause, choice_.advice()));
    };
    const auto declared = std::ranges::count(headings, ColumnKind::objective, column_kind);
    for (const std::size_t column : objective_columns) {
        const ColumnKind kind = column_kind(headings[column]);
        if (front.width() == 2 || headings[column].empty() || kind == ColumnKind::objective) {
            continue;
        }
        if (kind != ColumnKind::unknown) {
            refuse(column, "is headed like a label or a statistic of the search");
        } else if (declared >= 2) {
            refuse(column, "is not headed like the numbered objectives beside it");
        }
    }
    if (const auto objective = counting_objective(front.points, front.columns);
        objective && std::cmp_less(declared, front.width())) {
        refuse(objective_columns[*objective],
               "is constant or counts upwards, or numbers blocks of rows");
    }
}

}  // namespace journeyman
