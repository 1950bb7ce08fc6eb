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
#include "fronts/table_head.hpp"

namespace journeyman {
namespace {

using formats::in_quotes;
using formats::trim;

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

// Whether the cells are 0, 1, 2 and so on, as pandas heads the columns of an array.
bool counts_columns(std::span<const std::string> cells, std::size_t from = 0) {
    return std::ranges::all_of(cells,
                               [&](const auto& cell) { return cell == std::to_string(from++); });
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
        if (!head_) {
            throw BadInput(fmt::format(
                "{}: no line holds a point, which is two or more numbers such as '21282 178446'",
                file_));
        }
        head_->front.details = row_texts(std::move(details_));
        // A column with another value in each row labels points, not sets.
        if (!head_->set_columns.empty() && set_numbers_.size() == sets_.size()) {
            sets_.clear();
        }
        check_marks();
        settle_numbered_first_line();
        head_->check_columns();
        return {std::move(head_->front), std::move(sets_)};
    }

private:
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
        const bool begun = head_.has_value();
        if (comment || content.find_first_not_of(" \t,;|\"") == std::string_view::npos) {
            set_ended_ = true;
            if (!begun && (content.starts_with("#,") || content.starts_with("#;"))) {
                preamble_.lines.emplace_back(line_, record);
            } else if (!begun && comment) {
                preamble_.last_comment = content.substr(1);
            }
            return;
        }
        if (!begun) {
            const std::optional<char> separator = separator_of(record, !choice_.names.empty());
            if (!separator) {
                preamble_.lines.emplace_back(line_, record);
                return;
            }
            separator_ = *separator;
        }
        bool quote_is_open = false;
        Cells cells = split_cells(record, separator_, &quote_is_open);
        if (quote_is_open) {
            fail("a quote is not closed");
        }
        if (!begun && preamble_.numbers.empty() &&
            (cells[0].empty() ? counts_columns(std::span(cells).subspan(1))
                              : counts_columns(cells) && contains(choice_.names, "0"))) {
            preamble_.numbers = std::move(cells);
            return;
        }
        if (!begun) {
            head_.emplace(file_, choice_, preamble_, separator_, cells, line_);
        }
        add_point(std::move(cells));
    }

    void add_point(Cells cells) {
        if (cells.size() > head_->first.size()) {
            fail(fmt::format("this line has {} values, and the first point has {}", cells.size(),
                             head_->first.size()));
        }
        cells.resize(head_->first.size());
        if (names_summary(cells.front())) {
            fail(fmt::format("the row '{}' seems to sum up the others; delete or rename it",
                             cells.front()));
        }
        if (head_->feasible_column &&
            contains({"false", "no", "0"}, formats::lower(cells[*head_->feasible_column]))) {
            fail("this point is not feasible; delete its row");
        }
        head_->check_remarks(cells, line_);
        values_.clear();
        for (const std::size_t column : head_->objective_columns) {
            values_.push_back(
                value_of(cells[column], column, head_->front.objectives[values_.size()].unit));
        }
        head_->front.add_natural(values_);
        sets_.push_back(set_of(cells));
        if (head_->details_column && keep_ == Keep::solutions) {
            details_.push_back(std::move(cells[*head_->details_column]));
        }
    }

    std::size_t set_of(const Cells& cells) {
        if (head_->set_columns.empty()) {
            const bool parted = std::exchange(set_ended_, false) && !head_->headed &&
                                (separator_ == ' ' || separator_ == '\t');
            return sets_.empty() ? 0 : sets_.back() + (parted ? 1 : 0);
        }
        Cells key;
        for (const std::size_t column : head_->set_columns) {
            key.push_back(cells[column]);
        }
        return set_numbers_.emplace(std::move(key), set_numbers_.size()).first->second;
    }

    double value_of(const std::string& cell, std::size_t column, const std::string& unit) {
        if (cell.empty()) {
            fail(fmt::format("{} lacks its value", head_->column_in_message(column)));
        }
        const std::optional<Quantity> quantity = quantity_in(cell);
        if (!quantity || std::abs(quantity->value) > max_objective_magnitude) {
            fail(fmt::format("{} in {} is not a plain number between -{} and {}{}", in_quotes(cell),
                             head_->column_in_message(column), max_objective_magnitude,
                             max_objective_magnitude,
                             head_->first.size() > 2 ? choice_.advice() : ""));
        }
        if (quantity->unit != unit) {
            fail(fmt::format("{} in {} has another unit than {} in line {}{}", in_quotes(cell),
                             head_->column_in_message(column), in_quotes(head_->first[column]),
                             head_->first_line, head_->first.size() > 2 ? choice_.advice() : ""));
        }
        if (separator_ == '\t' && !head_->named &&
            quantity->number.find(' ') != std::string::npos) {
            fail(
                fmt::format("the space in '{}' could part thousands or values; part all values "
                            "alike, without thousands marks",
                            cell));
        }
        observe(comma_, quantity->number);
        observe(point_, quantity->number);
        if (line_ != head_->first_line && cell.find_first_of(".,eE") == std::string::npos) {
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
        const Points& points = head_->front.points;
        const bool from_zero = counts_columns(head_->first);
        if (head_->named || points.size() < 2 || choice_.names.size() == head_->first.size() ||
            !(from_zero || counts_columns(head_->first, 1))) {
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
            head_->front = head_->front.subset(rest);
            sets_.erase(sets_.begin());
        } else if (from_zero ? only_decimals_ || (off_the_front && separator_ != ' ')
                             : only_decimals_ && off_the_front && points.size() > 2) {
            Cells numbers;
            for (std::size_t column = 1; column <= head_->first.size(); ++column) {
                numbers.push_back(std::to_string(column));
            }
            head_->fail(fmt::format(
                "this line may be headings or a point; for headings, {}, and for a "
                "point, add {} {}",
                from_zero ? fmt::format("add {} {}", choice_.option, join(head_->first, ","))
                          : "delete it",
                choice_.option, join(numbers, ",")));
        }
    }

    [[noreturn]] void fail(std::string_view cause) const { throw BadInput(file_, line_, cause); }

    std::string_view file_;
    Keep keep_;
    const ColumnChoice& choice_;
    std::size_t line_ = 0;
    Preamble preamble_;
    char separator_ = ' ';
    std::optional<TableHead> head_;  // From the first point on.
    Mark comma_{',', "comma"};
    Mark point_{'.', "point"};
    bool only_decimals_ = true;  // Whether every value after the first point's has decimals.
    bool set_ended_ = false;
    std::map<Cells, std::size_t> set_numbers_;
    std::vector<double> values_;
    Cells details_;
    std::vector<std::size_t> sets_;
};

}  // namespace

FrontSets read_point_table(std::string_view file, std::string_view text, Keep keep,
                           const ColumnChoice& choice) {
    return TableReader(file, keep, choice).read(text);
}

}  // namespace journeyman
