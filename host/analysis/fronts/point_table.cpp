// Fronts as lines of numbers, parted by spaces or by a spreadsheet's separator.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/csv.hpp"
#include "formats/text.hpp"
#include "fronts/formats.hpp"
#include "fronts/table_cells.hpp"

namespace journeyman {
namespace {

using formats::in_quotes;
using formats::trim;

constexpr std::string_view maximised_mark = " [max]";
constexpr std::string_view details_heading = "solution";

std::size_t count_numbers(const Cells& cells) {
    return std::ranges::count_if(cells,
                                 [](const auto& cell) { return number_in(cell).has_value(); });
}

// The separator under which the line is a point, if any is. Words among numbers, with only spaces
// between, make a title unless the user has chosen columns.
std::optional<char> separator_of(std::string_view line, bool chosen) {
    for (const char separator : std::string_view(";|\t ,")) {
        const Cells cells = split_cells(line, separator);
        const auto quantities = std::ranges::count_if(
            cells, [](const auto& cell) { return quantity_in(cell).has_value(); });
        if (quantities >= 2 && (separator != ' ' || count_numbers(cells) == cells.size())) {
            return separator;
        }
    }
    if (chosen && line.find_first_of(",;|\t") == std::string_view::npos &&
        count_numbers(split_cells(line, ' ')) >= 2) {
        return ' ';
    }
    return std::nullopt;
}

// A spreadsheet's errors, such as #N/A and #DIV/0!, start alike.
bool is_comment(std::string_view line) {
    const std::string_view first = line.substr(0, line.find_first_of(" \t,;|"));
    return line.starts_with('#') && first != "#N/A" && !first.ends_with('!') &&
           !first.ends_with('?');
}

bool names_summary(std::string_view label) {
    return contains(
        {"total", "totals", "grand total", "subtotal", "sum", "mean", "average", "avg", "median"},
        formats::lower(label.substr(0, label.find(':'))));
}

bool marks_missing_value(std::string_view cell) {
    return contains({"n/a", "#n/a", "na", "nan", "inf", "-inf", "null", "none"},
                    formats::lower(cell));
}

// Whether both may be labels, such as the hashes f3a1 and 12ab.
bool labels_alike(std::string_view first, std::string_view cell, const Quantity& quantity) {
    return !quantity.unit.empty() && formats::is_digit(cell.front()) &&
           std::ranges::any_of(first, formats::is_digit);
}

// Whether the cells are 0, 1, 2 and so on, as pandas heads the columns of an array.
bool counts_columns(std::span<const std::string> cells, std::size_t from = 0) {
    return std::ranges::all_of(cells,
                               [&](const auto& cell) { return cell == std::to_string(from++); });
}

ObjectiveInfo objective_headed(std::string_view heading) {
    const bool maximised = heading.ends_with(maximised_mark);
    heading.remove_suffix(maximised ? maximised_mark.size() : 0);
    return {std::string(formats::without_formula_guard(heading)), "", maximised};
}

class TableReader {
public:
    TableReader(std::string_view file, Keep keep, const ColumnChoice& choice)
        : file_(file), keep_(keep), choice_(choice) {}

    FrontSets read(std::string_view text) {
        for (std::size_t next_line = 1; !text.empty();) {
            line_ = next_line++;
            const bool comment = is_comment(trim(text.substr(0, text.find_first_of("\r\n"))));
            const std::string_view record = comment ? formats::take_line(text) : take_record(text);
            next_line += formats::line_of(record, record.substr(record.size())) - 1;
            read_record(record, comment);
        }
        if (front_.points.empty()) {
            throw BadInput(fmt::format(
                "{}: no line holds a point, which is two or more numbers such as '21282 178446'",
                file_));
        }
        front_.details = row_texts(std::move(details_));
        // A column with another value in each row labels points, not sets.
        if (!set_columns_.empty() && set_numbers_.size() == sets_.size()) {
            sets_.clear();
        }
        check_marks();
        settle_numbered_first_line();
        check_columns();
        return {std::move(front_), std::move(sets_)};
    }

private:
    // A column of text, which must stay one.
    struct Remark {
        std::size_t column;
        bool quantities = true;  // Whether all its cells resemble such.
    };

    // What the values tell of a comma or a point.
    struct Mark {
        char sign;
        const char* name;
        bool decimal = false;             // Some value proves it a decimal mark.
        std::optional<BadInput> doubt{};  // The first value where it might part thousands.
    };

    void check_marks() const {
        if (comma_.doubt && (!comma_.decimal || point_.decimal || point_.doubt)) {
            throw BadInput(*comma_.doubt);
        }
        // Semicolons come from the countries where points part thousands.
        if (point_.doubt && !point_.decimal && (comma_.decimal || separator_ == ';')) {
            throw BadInput(*point_.doubt);
        }
    }

    void read_record(std::string_view record, bool comment) {
        const std::string_view content = trim(record);
        const bool begun = !first_.empty();
        if (comment || content.find_first_not_of(" \t,;|\"") == std::string_view::npos) {
            set_ended_ = true;
            if (!begun && (content.starts_with("#,") || content.starts_with("#;"))) {
                preamble_.emplace_back(line_, record);
            } else if (!begun && comment) {
                last_comment_ = content.substr(1);
            }
            return;
        }
        if (!begun) {
            const std::optional<char> separator = separator_of(record, !choice_.names.empty());
            if (!separator) {
                preamble_.emplace_back(line_, record);
                return;
            }
            separator_ = *separator;
        }
        bool quote_is_open = false;
        Cells cells = split_cells(record, separator_, &quote_is_open);
        if (quote_is_open) {
            fail("a quote is not closed");
        }
        if (!begun && headings_.empty() &&
            (cells[0].empty() ? counts_columns(std::span(cells).subspan(1))
                              : counts_columns(cells) && contains(choice_.names, "0"))) {
            headings_ = std::move(cells);
            return;
        }
        if (!begun) {
            begin(cells);
        }
        add_point(std::move(cells));
    }

    // The last line that fits, unless an earlier one has a chosen heading. A damaged first point
    // must not pass for a title, nor an instance's coordinates for points.
    void find_headings() {
        const std::size_t columns = first_.size();
        for (const auto& [line, text] : preamble_) {
            if (trim(text).ends_with("_SECTION")) {
                throw BadInput(
                    file_, line,
                    "this is an instance or a tour, and not a front, such as 'solve --out' saves");
            }
            Cells cells = split_cells(text, separator_);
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
            if ((cells.size() == columns || (cells.size() > columns && separator_ != ' ')) &&
                (choice_.names.empty() || !contains(headings_, choice_.names[0]))) {
                headings_ = std::move(cells);
            }
        }
        headed_ = !headings_.empty();
        // NumPy writes headings as a comment. Between spaces, its words may as well be prose.
        if (Cells words = split_cells(last_comment_, separator_);
            !headed_ && words.size() == columns && count_numbers(words) == 0) {
            headings_ = std::move(words);
            named_ = separator_ != ' ' || !choice_.names.empty();
        }
        named_ = named_ || headed_;
    }

    void begin(const Cells& first) {
        first_ = first;
        first_line_ = line_;
        find_headings();
        const bool bare = headings_.empty();
        first_.resize(std::max(first_.size(), headings_.size()));
        headings_.resize(first_.size());
        // A file of just so many columns, such as a reference front, has nothing to choose from.
        const auto is_column = [&](const std::string& name) {
            const int number = formats::to_integer(trim(name)).value_or(0);
            return number >= 1 && number <= std::ssize(first_);
        };
        const bool whole = bare && choice_.names.size() == first_.size() &&
                           !std::ranges::all_of(choice_.names, is_column);
        const bool chosen = !choice_.names.empty() && !whole;
        if (chosen) {
            objective_columns_ = choice_.places(file_, headings_);
        }
        for (std::size_t column = 0; column < first_.size(); ++column) {
            if (std::ranges::count(objective_columns_, column) == 0) {
                assign_role(column, chosen);
            }
        }
        // Two algorithms have the same seeds.
        for (std::size_t column = 0; column < first_.size() && !set_columns_.empty(); ++column) {
            if (contains({"algorithm", "solver", "method", "instance", "problem"},
                         formats::lower(headings_[column]))) {
                set_columns_.push_back(column);
            }
        }
        if (objective_columns_.size() < 2 || objective_columns_.size() > jm::max_objectives) {
            fail(fmt::format("a point has from 2 to {} objectives, and this one has {}{}",
                             jm::max_objectives, objective_columns_.size(), choice_.advice()));
        }
        for (const std::size_t column : objective_columns_) {
            const bool named = named_ && !headings_[column].empty();
            front_.objectives.push_back(objective_headed(
                named ? on_one_line(headings_[column]) : fmt::format("objective {}", column + 1)));
            front_.objectives.back().unit = quantity_in(first_[column]).value_or(Quantity{}).unit;
            front_.columns.push_back(column_name(column));
        }
    }

    void assign_role(std::size_t column, bool chosen) {
        const ColumnKind kind = named_ ? column_kind(headings_[column]) : ColumnKind::unknown;
        if (named_ && formats::lower(headings_[column]) == "feasible") {
            feasible_column_ = column;
        } else if (headings_[column] == details_heading) {
            details_column_ = column;
        } else if (kind == ColumnKind::set) {
            set_columns_.push_back(column);
        } else if (!chosen && kind != ColumnKind::label) {
            if (!named_ || kind == ColumnKind::objective || quantity_in(first_[column])) {
                objective_columns_.push_back(column);
                return;
            }
            remarks_.push_back({column});
        }
        front_.unused_columns.push_back(column_name(column));
    }

    std::string column_name(std::size_t column) const {
        return named_ && !headings_[column].empty() ? on_one_line(headings_[column])
                                                    : std::to_string(column + 1);
    }
    std::string column_in_message(std::size_t column) const {
        return fmt::format(
            "column {}{}", column + 1,
            headings_[column].empty() ? "" : " (" + in_quotes(headings_[column]) + ")");
    }

    void add_point(Cells cells) {
        if (cells.size() > first_.size()) {
            fail(fmt::format("this line has {} values, and the first point has {}", cells.size(),
                             first_.size()));
        }
        cells.resize(first_.size());
        if (names_summary(cells.front())) {
            fail(fmt::format("the row '{}' seems to sum up the others; delete or rename it",
                             cells.front()));
        }
        if (feasible_column_ &&
            contains({"false", "no", "0"}, formats::lower(cells[*feasible_column_]))) {
            fail("this point is not feasible; delete its row");
        }
        for (Remark& remark : remarks_) {
            const std::string& cell = cells[remark.column];
            if (const std::optional<Quantity> quantity = quantity_in(cell);
                quantity && !labels_alike(first_[remark.column], cell, *quantity)) {
                fail_at_first(fmt::format(
                    "{} has {} here, but a number in line {}{}", column_in_message(remark.column),
                    in_quotes(first_[remark.column]), line_, choice_.advice()));
            }
            remark.quantities = remark.quantities && resembles_quantity(cell);
        }
        values_.clear();
        for (const std::size_t column : objective_columns_) {
            values_.push_back(
                value_of(cells[column], column, front_.objectives[values_.size()].unit));
        }
        front_.add_natural(values_);
        sets_.push_back(set_of(cells));
        if (details_column_ && keep_ == Keep::solutions) {
            details_.push_back(std::move(cells[*details_column_]));
        }
    }

    std::size_t set_of(const Cells& cells) {
        if (set_columns_.empty()) {
            const bool parted = std::exchange(set_ended_, false) && !headed_ &&
                                (separator_ == ' ' || separator_ == '\t');
            return sets_.empty() ? 0 : sets_.back() + (parted ? 1 : 0);
        }
        Cells key;
        for (const std::size_t column : set_columns_) {
            key.push_back(cells[column]);
        }
        return set_numbers_.emplace(std::move(key), set_numbers_.size()).first->second;
    }

    double value_of(const std::string& cell, std::size_t column, const std::string& unit) {
        if (cell.empty()) {
            fail(fmt::format("{} lacks its value", column_in_message(column)));
        }
        const std::optional<Quantity> quantity = quantity_in(cell);
        if (!quantity || std::abs(quantity->value) > max_objective_magnitude) {
            fail(fmt::format("{} in {} is not a plain number between -{} and {}{}", in_quotes(cell),
                             column_in_message(column), max_objective_magnitude,
                             max_objective_magnitude, first_.size() > 2 ? choice_.advice() : ""));
        }
        if (quantity->unit != unit) {
            fail(fmt::format("{} in {} has another unit than {} in line {}{}", in_quotes(cell),
                             column_in_message(column), in_quotes(first_[column]), first_line_,
                             first_.size() > 2 ? choice_.advice() : ""));
        }
        if (separator_ == '\t' && !named_ && quantity->number.find(' ') != std::string::npos) {
            fail(
                fmt::format("the space in '{}' could part thousands or values; part all values "
                            "alike, without thousands marks",
                            cell));
        }
        observe(comma_, quantity->number);
        observe(point_, quantity->number);
        if (line_ != first_line_ && cell.find_first_of(".,eE") == std::string::npos) {
            only_decimals_ = false;
        }
        return quantity->value;
    }

    void observe(Mark& mark, std::string_view cell) const {
        if (!might_group(cell, mark.sign)) {
            const std::size_t at = cell.find(mark.sign);
            mark.decimal |= at != std::string_view::npos && at == cell.find_last_of(",.");
        } else if (!mark.doubt) {
            mark.doubt.emplace(file_, line_,
                               fmt::format("the {} in '{}' could mark decimals or thousands; write "
                                           "it without a thousands mark, or with a fourth decimal",
                                           mark.name, cell));
        }
    }

    // A first line of 0,1 may be a point, or the headings of an array.
    void settle_numbered_first_line() {
        const Points& points = front_.points;
        const bool from_zero = counts_columns(first_);
        if (named_ || points.size() < 2 || choice_.names.size() == first_.size() ||
            !(from_zero || counts_columns(first_, 1))) {
            return;
        }
        bool off_the_front = false;
        for (std::size_t row = 1; row < points.size(); ++row) {
            const bool better = std::ranges::equal(points[0], points[row], std::less_equal());
            const bool worse = std::ranges::equal(points[0], points[row], std::greater_equal());
            off_the_front = off_the_front || better != worse;
        }
        if (from_zero && only_decimals_ && off_the_front) {
            Rows rest = all_rows(points);
            rest.erase(rest.begin());
            front_ = front_.subset(rest);
            sets_.erase(sets_.begin());
        } else if (from_zero ? only_decimals_ || (off_the_front && separator_ != ' ')
                             : only_decimals_ && off_the_front && points.size() > 2) {
            Cells numbers;
            for (std::size_t column = 1; column <= first_.size(); ++column) {
                numbers.push_back(std::to_string(column));
            }
            fail_at_first(
                fmt::format("this line may be headings or a point; for headings, {}, and for a "
                            "point, add {} {}",
                            from_zero ? fmt::format("add {} {}", choice_.option, join(first_, ","))
                                      : "delete it",
                            choice_.option, join(numbers, ",")));
        }
    }

    // Refuses the columns that were taken or left on too little evidence.
    void check_columns() const {
        const bool saved_by_solve = details_column_ && first_[*details_column_].starts_with('{');
        if (!choice_.names.empty() || saved_by_solve) {
            return;
        }
        for (const Remark& remark : remarks_) {
            if (remark.quantities) {
                fail_at_first(
                    fmt::format("{} in {} seems to measure something, but is not a plain number{}",
                                in_quotes(first_[remark.column]), column_in_message(remark.column),
                                choice_.advice()));
            }
        }
        const auto refuse = [&](std::size_t column, std::string_view cause) {
            throw BadInput(fmt::format("{}: {} {}, so it may be no objective{}", file_,
                                       column_in_message(column), cause, choice_.advice()));
        };
        const auto declared = std::ranges::count(headings_, ColumnKind::objective, column_kind);
        for (const std::size_t column : objective_columns_) {
            const ColumnKind kind = column_kind(headings_[column]);
            if (front_.width() == 2 || headings_[column].empty() || kind == ColumnKind::objective) {
                continue;
            }
            if (kind != ColumnKind::unknown) {
                refuse(column, "is headed like a label or a statistic of the search");
            } else if (declared >= 2) {
                refuse(column, "is not headed like the numbered objectives beside it");
            }
        }
        if (const auto objective = counting_objective(front_.points, front_.columns);
            objective && std::cmp_less(declared, front_.width())) {
            refuse(objective_columns_[*objective],
                   "is constant or counts upwards, or numbers blocks of rows");
        }
    }

    [[noreturn]] void fail(std::string_view cause) const { throw BadInput(file_, line_, cause); }
    [[noreturn]] void fail_at_first(std::string_view cause) const {
        throw BadInput(file_, first_line_, cause);
    }

    std::string_view file_;
    Keep keep_;
    const ColumnChoice& choice_;
    std::size_t line_ = 0;
    std::vector<std::pair<std::size_t, std::string_view>> preamble_;
    std::string_view last_comment_;
    char separator_ = ' ';

    Cells first_;  // The first point's cells.
    std::size_t first_line_ = 0;
    Cells headings_;
    bool headed_ = false;  // By a line that is no comment.
    bool named_ = false;   // Whether `headings_` are sure to be such.
    std::vector<std::size_t> objective_columns_;
    std::vector<std::size_t> set_columns_;
    std::optional<std::size_t> details_column_;
    std::optional<std::size_t> feasible_column_;
    std::vector<Remark> remarks_;

    Mark comma_{',', "comma"};
    Mark point_{'.', "point"};
    bool only_decimals_ = true;  // Whether every value after the first point's has decimals.
    bool set_ended_ = false;
    std::map<Cells, std::size_t> set_numbers_;
    std::vector<double> values_;
    Cells details_;
    Front front_;
    std::vector<std::size_t> sets_;
};

// On one line, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_cell(std::string text) {
    std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return formats::CsvWriter().text(text).content();
}

std::string heading_line(const Front& front) {
    Cells headings;
    for (std::size_t k = 0; k < front.width(); ++k) {
        const std::string_view mark = front.objectives[k].maximised ? maximised_mark : "";
        // The reader would take such a name for that of labels, or for a point's value.
        const ColumnKind kind = column_kind(front.heading(k));
        const bool mistakable =
            kind == ColumnKind::label || kind == ColumnKind::set || quantity_in(front.heading(k));
        headings.push_back(csv_cell(
            fmt::format("{}{}{}", mistakable ? "objective " : "", front.heading(k), mark)));
    }
    if (front.details) {
        headings.emplace_back(details_heading);
    }
    return join(headings, ",") + '\n';
}

}  // namespace

FrontSets read_point_table(std::string_view file, std::string_view text, Keep keep,
                           const ColumnChoice& choice) {
    return TableReader(file, keep, choice).read(text);
}

void write_point_table(const Front& front, bool csv, const Append& append) {
    if (csv) {
        append(heading_line(front));
    }
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        Cells cells;
        for (std::size_t k = 0; k < front.width(); ++k) {
            cells.push_back(fmt::format("{}", front.natural(row, k)));
        }
        if (csv && front.details) {
            cells.push_back(csv_cell(front.details(row)));
        }
        append(join(cells, csv ? "," : " ") + '\n');
    }
}

}  // namespace journeyman
