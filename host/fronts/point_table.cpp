// Fronts as lines of numbers, parted by spaces or by a spreadsheet's separator.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "common/errors.hpp"
#include "common/text.hpp"
#include "formats/spreadsheet_numbers.hpp"
#include "formats/text.hpp"
#include "fronts/formats.hpp"

namespace journeyman {
namespace {

using formats::take_line;
using formats::trim;
using Cells = std::vector<std::string>;

constexpr std::string_view maximised_mark = " [max]";
constexpr std::string_view details_heading = "solution";
constexpr std::string_view formula_starts = "=+-@\t";

// A space stands for any run of spaces and tabs. Blank cells at the end are dropped.
Cells split_cells(std::string_view line, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (c == '"') {
            if (!quoted && at > 0 && line[at - 1] == '"') {
                cells.back() += c;
            }
            quoted = !quoted;
        } else if (quoted || (c != separator && (c != '\t' || separator != ' '))) {
            cells.back() += c;
        } else if (separator != ' ' || !cells.back().empty()) {
            cells.emplace_back();
        }
    }
    for (std::string& cell : cells) {
        cell = std::string(trim(cell));
    }
    while (!cells.empty() && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

// A single comma or point is taken for the decimal mark.
std::optional<double> number_in(std::string_view cell) {
    if (cell.ends_with('.') || cell.ends_with(',')) {
        return std::nullopt;
    }
    std::string plain(cell);
    std::ranges::replace(plain, ',', '.');
    const std::optional<double> number =
        parse_number(std::string_view(plain).substr(plain.starts_with('+') ? 1 : 0));
    return number ? number : formats::SpreadsheetNumbers().read(cell);
}

// Whether a number's one mark might part thousands, as in 21,282.
bool might_group(std::string_view cell, char mark) {
    cell.remove_prefix(std::min(cell.find_first_not_of("+-"), cell.size()));
    const std::size_t at = cell.find(mark);
    return at >= 1 && at <= 3 && cell.size() == at + 4 && cell.front() != '0' &&
           cell.find_first_of("eE") == std::string_view::npos;
}

std::size_t count_numbers(const Cells& cells) {
    return std::ranges::count_if(cells,
                                 [](const auto& cell) { return number_in(cell).has_value(); });
}

// The separator under which the line is a point, if any is.
std::optional<char> separator_of(std::string_view line) {
    for (const char separator : std::string_view(";|\t ,")) {
        const Cells cells = split_cells(line, separator);
        const std::size_t numbers = count_numbers(cells);
        if (numbers >= 2 && (separator != ' ' || numbers == cells.size())) {
            return separator;
        }
    }
    return std::nullopt;
}

// A spreadsheet's errors, such as #N/A and #DIV/0!, start alike.
bool is_comment(std::string_view line) {
    const std::string_view first = line.substr(0, line.find_first_of(" \t,;|"));
    return line.starts_with('#') && first != "#N/A" && !first.ends_with('!') &&
           !first.ends_with('?');
}

bool names_labels(std::string_view heading) {
    return contains({"", "#", "id", "index", "no", "no.", "nr", "point", "row", "name", "label",
                     "unnamed: 0", std::string(details_heading)},
                    lower_case(heading));
}

bool names_summary(std::string_view label) {
    return contains({"total", "totals", "grand total", "sum", "mean", "average"},
                    lower_case(label));
}

ObjectiveInfo objective_headed(std::string_view heading) {
    const bool maximised = heading.ends_with(maximised_mark);
    heading.remove_suffix(maximised ? maximised_mark.size() : 0);
    if (heading.size() > 1 && heading[0] == '\'' &&
        formula_starts.find(heading[1]) != std::string_view::npos) {
        heading.remove_prefix(1);
    }
    return {std::string(heading), "", maximised};
}

class TableReader {
public:
    TableReader(std::string_view file, Keep keep) : file_(file), keep_(keep) {}

    std::vector<Front> read(std::string_view text) {
        while (!text.empty()) {
            ++line_;
            read_line(take_line(text));
        }
        if (fronts_.empty()) {
            throw BadInput(fmt::format(
                "{}: no line holds a point, which is two or more numbers such as '21282 178446'",
                file_));
        }
        check_marks();
        // Only a table with headings has details, and it holds one front.
        fronts_.front().details = row_texts(std::move(details_));
        return std::move(fronts_);
    }

private:
    enum class Role { objective, details, label, remark };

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

    void read_line(std::string_view line) {
        const std::string_view content = trim(line);
        if (is_comment(content) ||
            content.find_first_not_of(" \t,;|\"") == std::string_view::npos) {
            front_ended_ = true;
            if (roles_.empty() && (content.starts_with("#,") || content.starts_with("#;"))) {
                preamble_.emplace_back(line_, line);
            }
            return;
        }
        if (roles_.empty()) {
            const std::optional<char> separator = separator_of(line);
            if (!separator) {
                preamble_.emplace_back(line_, line);
                return;
            }
            separator_ = *separator;
            assign_roles(split_cells(line, separator_));
        }
        if (std::ranges::count(line, '"') % 2 != 0) {
            fail("a quote is not closed on its line");
        }
        add_point(split_cells(line, separator_));
    }

    // The last line that fits. A damaged first point must not pass for a title,
    // nor an instance's coordinates for points.
    Cells find_headings(std::size_t columns) const {
        Cells headings;
        for (const auto& [line, text] : preamble_) {
            if (trim(text).ends_with("_SECTION")) {
                throw BadInput(
                    file_, line,
                    "this is an instance or a tour, and not a front, such as 'solve --out' saves");
            }
            Cells cells = split_cells(text, separator_);
            if (number_in(cells.front().substr(0, cells.front().find_first_of(" ,;\t"))) ||
                (cells.size() == columns && count_numbers(cells) > 0)) {
                throw BadInput(file_, line,
                               fmt::format("'{:.60}' is neither headings nor a point, which is two "
                                           "or more plain, finite numbers",
                                           text));
            }
            // Spaces cannot tell several words of one heading from several headings.
            if (cells.size() == columns || (cells.size() > columns && separator_ != ' ')) {
                headings = std::move(cells);
            }
        }
        return headings;
    }

    void assign_roles(Cells first) {
        const Cells headings = find_headings(first.size());
        first.resize(std::max(first.size(), headings.size()));
        headed_ = !headings.empty();
        for (std::size_t column = 0; column < first.size(); ++column) {
            if (headed_ && names_labels(headings[column])) {
                roles_.push_back(headings[column] == details_heading ? Role::details : Role::label);
            } else if (number_in(first[column]) || !headed_) {
                roles_.push_back(Role::objective);
                blank_.objectives.push_back(objective_headed(
                    headed_ ? headings[column] : fmt::format("objective {}", column + 1)));
            } else {
                roles_.push_back(Role::remark);
            }
        }
        if (blank_.width() < 2 || blank_.width() > jm::max_objectives) {
            fail(fmt::format("a point has from 2 to {} objectives, and this one has {}",
                             jm::max_objectives, blank_.width()));
        }
    }

    void add_point(Cells cells) {
        if (cells.size() > roles_.size()) {
            fail(fmt::format("this line has {} values, and the first point has {}", cells.size(),
                             roles_.size()));
        }
        cells.resize(roles_.size());
        if (names_summary(cells.front())) {
            fail(fmt::format("the row '{}' seems to sum up the others; delete or rename it",
                             cells.front()));
        }
        const bool parts_fronts = !headed_ && (separator_ == ' ' || separator_ == '\t');
        if ((std::exchange(front_ended_, false) && parts_fronts) || fronts_.empty()) {
            fronts_.push_back(blank_);
        }
        values_.clear();
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (roles_[column] == Role::objective) {
                values_.push_back(value_of(cells[column], column));
            } else if (roles_[column] == Role::details && keep_ == Keep::solutions) {
                details_.push_back(std::move(cells[column]));
            } else if (roles_[column] == Role::remark && number_in(cells[column])) {
                fail(fmt::format("column {} holds a number here, but none in the first point",
                                 column + 1));
            }
        }
        fronts_.back().add_natural(values_);
    }

    double value_of(const std::string& cell, std::size_t column) {
        const std::optional<double> value = number_in(cell);
        if (cell.empty()) {
            fail(fmt::format("column {} lacks its value", column + 1));
        }
        if (!value || std::abs(*value) > max_objective_magnitude) {
            fail(fmt::format("'{:.40}' in column {} is not a plain number between -{} and {}", cell,
                             column + 1, max_objective_magnitude, max_objective_magnitude));
        }
        if (separator_ == '\t' && !headed_ && cell.find(' ') != std::string::npos) {
            fail(
                fmt::format("the space in '{}' could part thousands or values; part all values "
                            "alike, without thousands marks",
                            cell));
        }
        observe(comma_, cell);
        observe(point_, cell);
        return *value;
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

    [[noreturn]] void fail(std::string_view cause) const { throw BadInput(file_, line_, cause); }

    std::string_view file_;
    Keep keep_;
    std::size_t line_ = 0;
    std::vector<std::pair<std::size_t, std::string_view>> preamble_;
    char separator_ = ' ';
    std::vector<Role> roles_;
    bool headed_ = false;
    bool front_ended_ = false;
    Mark comma_{',', "comma"};
    Mark point_{'.', "point"};
    std::vector<double> values_;
    Cells details_;
    Front blank_;
    std::vector<Front> fronts_;
};

// On one line, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csv_cell(std::string_view text) {
    std::string cell = text.find_first_of(formula_starts) == 0 ? "'" : "";
    for (const char c : text) {
        cell.append(c == '"' ? 2 : 1, c == '\n' || c == '\r' ? ' ' : c);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string heading_line(const Front& front) {
    Cells headings;
    for (std::size_t k = 0; k < front.width(); ++k) {
        const std::string_view mark = front.objectives[k].maximised ? maximised_mark : "";
        // The reader would take such a name for that of labels, or for a point's value.
        const bool mistakable = names_labels(front.heading(k)) || number_in(front.heading(k));
        headings.push_back(csv_cell(
            fmt::format("{}{}{}", mistakable ? "objective " : "", front.heading(k), mark)));
    }
    if (front.details) {
        headings.emplace_back(details_heading);
    }
    return join(headings, ",") + '\n';
}

}  // namespace

std::vector<Front> read_point_table(std::string_view file, std::string_view text, Keep keep) {
    return TableReader(file, keep).read(text);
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
