#include "formats/matrix_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/csv.hpp"
#include "formats/limits.hpp"
#include "formats/spreadsheet_numbers.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/times.hpp"

namespace formats {
namespace {

constexpr int sampled_rows = 30;

bool is_text(std::string_view cell) {
    return !cell.empty() && !SpreadsheetNumbers::is_number(cell);
}

bool means_no_road(std::string_view cell) {
    return among(lower(cell), "inf|infinity|\u221E|null|none|no road");
}

bool is_weight(std::string_view cell) {
    if (SpreadsheetNumbers::is_number(cell)) {
        return true;
    }
    const std::string_view word = trim(cell.substr(cell.find_last_of("0123456789") + 1));
    return among(lower(cell), "inf|null") ||
           (among(word, "m|km|mi|s|min") &&
            SpreadsheetNumbers::is_number(trim(cell.substr(0, cell.size() - word.size())))) ||
           (cell.find(':') != std::string_view::npos && to_duration(cell));
}

// As a label is, unlike the other cells.
bool is_name(std::string_view cell) { return !cell.empty() && !is_weight(cell); }

Unit unit_in_corner(std::string_view cell) {
    const Heading corner(cell);
    return unit_named(corner.unit.empty() ? corner.key : corner.unit).value_or(Unit{});
}

// The separator that yields most numbers.
char find_separator(std::string_view text) {
    char best = ',';
    std::ptrdiff_t most = 0;
    for (const char separator : possible_separators(text, "\t;,| ")) {
        CsvReader reader(text, separator);
        std::ptrdiff_t numbers = 0;
        for (int row = 0; row < sampled_rows && reader.next(); ++row) {
            numbers += std::ranges::count_if(reader.cells(), is_weight);
        }
        if (numbers > most) {
            most = numbers;
            best = separator;
        }
    }
    return best;
}

class MatrixReader {
public:
    explicit MatrixReader(jm::File file)
        : name_(file.name),
          text_(checked_text(file)),
          separator_(find_separator(text_)),
          numbers_(separator_),
          reader_(text_, separator_) {}

    MatrixTable read() {
        matrix_.file_name = name_;
        skip_blank_columns();
        const int width = sample();
        skip_titles(width);
        find_labels(width);
        if (labels_above_) {
            read_column_labels();
        }
        const NameIndex columns(matrix_.labels);
        matrix_.weights.resize(static_cast<std::size_t>(matrix_.size) * matrix_.size);
        filled_.resize(matrix_.size);
        for (int row = 0; row < matrix_.size; ++row, reader_.next()) {
            read_row(labels_left_ ? place_labelled_row(row, columns) : row);
        }
        check_distinct_labels();
        return std::move(matrix_);
    }

private:
    // Spreadsheets save margins and spacers too. A title may stand above one.
    void skip_blank_columns() {
        CsvReader ahead = reader_;
        std::vector<bool> blank;
        for (int row = 0; row < sampled_rows && ahead.next(); ++row) {
            const std::vector<std::string_view>& cells = ahead.cells();
            blank.resize(std::max(blank.size(), cells.size()), true);
            const bool title = cells.size() == 1 && is_text(cells.front());
            for (std::size_t column = 0; column < cells.size() && !title; ++column) {
                blank[column] = blank[column] && cells[column].empty();
            }
        }
        reader_.skip_columns(std::move(blank));
    }

    // Learns the decimal mark, and returns the table's width.
    int sample() {
        CsvReader ahead = reader_;
        std::size_t width = 0;
        for (int row = 0; row < sampled_rows && ahead.next(); ++row) {
            width = std::max(width, ahead.cells().size());
            std::for_each(ahead.cells().begin() + 1, ahead.cells().end(),
                          [&](std::string_view cell) { numbers_.observe(cell); });
        }
        check_size(std::max<std::size_t>(width, 1) - 1);
        return static_cast<int>(width);
    }

    void skip_titles(int width) {
        // A header may lack the corner cell.
        while (reader_.next() && std::ssize(reader_.cells()) < std::max(width - 1, 2)) {
        }
        if (reader_.cells().empty()) {
            fail("found no matrix: expected rows of numbers, one for each stop");
        }
    }

    void find_labels(int width) {
        int rows = 1;
        int named_rows = 0;
        for (CsvReader ahead = reader_; ahead.next(); ++rows) {
            ahead.check_quotes(name_);
            named_rows += is_name(ahead.cells().front()) ? 1 : 0;
        }
        const std::vector<std::string_view>& first = reader_.cells();
        const bool names_above = std::ranges::count_if(first, is_name) > width / 2 + 1;
        const bool corner = std::ssize(first) < width ||
                            (!is_weight(first[0]) && !(rows == width && corner_is_on_diagonal()));
        labels_above_ = names_above || (rows == width + 1 && (corner || !on_diagonal())) ||
                        (rows == width && corner);
        matrix_.size = rows - (labels_above_ ? 1 : 0);
        labels_left_ = named_rows > rows / 2 || (corner && matrix_.size == width - 1);
        if (matrix_.size != width - (labels_left_ ? 1 : 0)) {
            fail(
                fmt::format("the matrix is not square: it has {} rows and {} columns, counting "
                            "any labels",
                            rows, width));
        }
        check_size(matrix_.size);
        // Short rows are otherwise found only once the room for all is taken.
        if (matrix_.size > 1000 && std::ssize(text_) / matrix_.size < matrix_.size) {
            fail(fmt::format("the matrix has {} rows, but most of their cells are missing", rows));
        }
    }

    void check_size(std::size_t nodes) const {
        if (nodes > max_matrix_nodes) {
            fail(fmt::format("the matrix is beyond the limit of {} stops", max_matrix_nodes));
        }
    }

    // A diagonal of dashes or blanks begins as the corner of a matrix labelled by numbers does.
    bool corner_is_on_diagonal() const {
        const std::vector<std::string_view>& first = reader_.cells();
        CsvReader second = reader_;
        second.next();
        const std::vector<std::string_view>& below = second.cells();
        if (below.size() < 2 || below[1] != first[0] || !numbers_.read(below[0]) ||
            !std::all_of(first.begin() + 1, first.end(), SpreadsheetNumbers::is_number)) {
            return false;
        }
        const auto counts_from = [&](std::size_t start) {
            return std::all_of(first.begin() + 1, first.end(), [&](std::string_view cell) {
                return numbers_.read(cell) == start++;
            });
        };
        if (counts_from(0) || counts_from(1)) {
            return false;
        }
        if (first[0].empty()) {
            fail(
                "this row may hold labels or distances; put a word in the first cell if it holds "
                "labels, or else zeros on the diagonal");
        }
        return true;
    }

    // Whether this row and the next start as a matrix does, so that this one is no header.
    bool on_diagonal() const {
        CsvReader second = reader_;
        second.next();
        const auto zero = [&](const CsvReader& row, std::size_t column) {
            return column < row.cells().size() && numbers_.read(row.cells()[column]) == 0;
        };
        return zero(reader_, 0) && zero(second, 1) && !zero(second, 0);
    }

    void read_column_labels() {
        const std::vector<std::string_view>& cells = reader_.cells();
        if (std::ssize(cells) < matrix_.size) {
            fail(cells.size(), "the label is missing");
        }
        if (std::ssize(cells) > matrix_.size) {
            matrix_.unit = unit_in_corner(cells.front()).symbol;
        }
        matrix_.labels.assign(cells.end() - matrix_.size, cells.end());
        check_distinct_labels();
        reader_.next();
    }

    void check_distinct_labels() const {
        const NameIndex index(matrix_.labels);
        for (int node = 0; node < std::ssize(matrix_.labels); ++node) {
            if (index.find(matrix_.labels[node]) != node) {
                fail(fmt::format("the label {} is repeated", in_quotes(matrix_.labels[node])));
            }
        }
    }

    int place_labelled_row(int row, const NameIndex& columns) {
        const std::string_view label = reader_.cells().front();
        if (!labels_above_) {
            matrix_.labels.emplace_back(label);
            return row;
        }
        const std::optional<int> node = columns.find(label);
        if (!node || filled_[*node]) {
            fail(0, fmt::format(fmt::runtime(node ? "the label {} is repeated"
                                                  : "no column has this row's label, {}"),
                                in_quotes(label)));
        }
        filled_[*node] = true;
        return *node;
    }

    void read_row(int from) {
        const std::vector<std::string_view>& cells = reader_.cells();
        const std::size_t offset = labels_left_ ? 1 : 0;
        if (cells.size() > offset + matrix_.size) {
            fail(cells.size() - 1, "this row is longer than the others");
        }
        for (int to = 0; to < matrix_.size; ++to) {
            if (to != from) {
                matrix_.weights[static_cast<std::size_t>(from) * matrix_.size + to] =
                    weight(offset + to);
            }
        }
    }

    double weight(std::size_t column) {
        const std::string_view cell =
            column < reader_.cells().size() ? reader_.cells()[column] : "";
        const MatrixCell read = read_matrix_cell(cell, numbers_, matrix_.unit);
        if (!read.complaint.empty()) {
            fail(column,
                 read.complaint + (cell.empty() ? "; where there is no road, write inf" : ""));
        }
        return read.weight;
    }

    [[noreturn]] void fail(std::size_t column, std::string_view cause) const {
        fail(fmt::format("cell {}: {}", cell_name(reader_.place(), reader_.column_of(column)),
                         cause));
    }
    [[noreturn]] void fail(std::string_view cause) const {
        throw jm::BadInput(name_, std::max<std::size_t>(reader_.place().line, 1), cause);
    }

    std::string_view name_;
    std::string_view text_;
    char separator_;
    SpreadsheetNumbers numbers_;
    CsvReader reader_;
    bool labels_above_ = false;
    bool labels_left_ = false;
    std::vector<bool> filled_;
    MatrixTable matrix_;
};

MatrixTable matrix_of_array(jm::File file) {
    const auto refuse = [&](const std::string& cause) {
        throw jm::BadInput(fmt::format("{}: {}", file.name, cause));
    };
    if (file.array == nullptr) {
        refuse("this is no whole array of real numbers in two dimensions");
    }
    const auto [values, rows, columns] = *file.array;
    if (rows != columns || rows == 0) {
        refuse(
            fmt::format("the matrix is not square: it has {} rows and {} columns", rows, columns));
    }
    if (rows > max_matrix_nodes) {
        refuse(fmt::format("the matrix is beyond the limit of {} stops", max_matrix_nodes));
    }
    MatrixTable matrix{
        static_cast<int>(rows), {}, {values, values + rows * rows}, "", std::string(file.name)};
    for (std::size_t from = 0; from < rows; ++from) {
        matrix.weights[from * rows + from] = 0;
        for (std::size_t to = 0; to < rows; ++to) {
            if (const double weight = matrix.weights[from * rows + to];
                !(weight >= 0 && weight <= max_magnitude) && weight != jm::infinity) {
                refuse(
                    fmt::format("the entry [{}, {}] is {}, but must be from 0 to {}, or inf where "
                                "there is no road",
                                from, to, weight, max_magnitude));
            }
        }
    }
    return matrix;
}

}  // namespace

std::optional<std::vector<int>> MatrixTable::numbered_rows(int count) const {
    const NameIndex index(labels);
    const int first = index.find("0") ? 0 : 1;
    std::vector<int> rows;
    for (int place = 0; place < size; ++place) {
        if (const std::optional<int> row = index.find(std::to_string(first + place))) {
            rows.push_back(*row);
        }
    }
    return size == count && std::ssize(rows) == size ? std::optional(rows) : std::nullopt;
}

bool has_matrix_labels(jm::File file) {
    const std::string_view text = without_bom(file.content);
    CsvReader reader(text, find_separator(text));
    while (reader.next() && reader.cells().size() < 3) {
    }
    const std::vector<std::string> headings(reader.cells().begin(), reader.cells().end());
    int rows = 0;
    for (; rows < sampled_rows && reader.next(); ++rows) {
        if (!is_text(reader.cells().front()) ||
            std::ranges::find(headings, reader.cells().front()) == headings.end()) {
            return false;
        }
    }
    return rows > 2;
}

bool begins_with_numbers(jm::File file) {
    const std::string_view text = without_bom(file.content);
    CsvReader reader(text, find_separator(text));
    std::ptrdiff_t rows = 0;
    std::ptrdiff_t most = 0;
    while (rows < sampled_rows && reader.next()) {
        const std::ptrdiff_t numbers = std::ranges::count_if(reader.cells(), is_weight);
        most = std::max(most, numbers);
        rows += numbers > 0 ? 1 : 0;
    }
    return rows > 1 && most + 1 >= rows;
}

Unit corner_unit(jm::File file) {
    const std::string_view text = without_bom(file.content);
    CsvReader reader(text, find_separator(text));
    while (reader.next() && reader.cells().size() < 3) {
    }
    return reader.cells().empty() ? Unit{} : unit_in_corner(reader.cells().front());
}

MatrixCell read_matrix_cell(std::string_view cell, const SpreadsheetNumbers& numbers,
                            std::string& unit) {
    std::optional<double> value = numbers.read(cell);
    if (!value && means_no_road(cell)) {
        return {jm::infinity};
    }
    if (!value) {
        const std::size_t word = cell.find_last_of("0123456789") + 1;
        Unit own = unit_named(lower(trim(cell.substr(word)))).value_or(Unit{});
        // 1h 12m is no length.
        value = own.metres > 0 ? numbers.read(trim(cell.substr(0, word))) : std::nullopt;
        if (!value) {
            own = *unit_named("min");
            value = to_duration(cell);
        }
        unit = value && unit.empty() ? own.symbol : unit;
        const Unit usual = unit_named(unit).value_or(Unit{});
        if (value && (own.metres > 0) != (usual.metres > 0)) {
            return {0, fmt::format("{} cannot be in {}, as the others are", in_quotes(cell), unit)};
        }
        if (value) {
            *value = *value * (own.metres + own.seconds) / (usual.metres + usual.seconds);
        }
    }
    if (!value) {
        return {0, SpreadsheetNumbers::complaint(cell)};
    }
    return {*value, *value < 0 ? in_quotes(cell) + " is negative"
                    : *value > max_magnitude
                        ? fmt::format("{} is above {}", in_quotes(cell), max_magnitude)
                        : ""};
}

bool is_array(jm::File file) { return file.content.starts_with("\x93NUMPY"); }

MatrixTable read_matrix_table(jm::File file) {
    return is_array(file) ? matrix_of_array(file) : MatrixReader(file).read();
}

}  // namespace formats
