#include "maxsat/dimacs.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <optional>
#include <utility>

#include "formats/text.hpp"

namespace maxsat {
namespace {

using hyflex::Row;
using hyflex::Rows;

constexpr int max_literals = 20'000'000;

bool begins_with(const Row& row, std::string_view small_letters) {
    constexpr char small = 0x20;
    return small_letters.find(static_cast<char>(row.text.front() | small)) != std::string::npos;
}

// Moves to the line "p cnf ...", past any comments or titles.
bool find_header(Rows& rows) {
    while (rows.next() && !formats::to_number(rows.row().cells[0])) {
        const Row& row = rows.row();
        if (row.size() > 1 && formats::lower(row.cells[0]) == "p" &&
            formats::lower(row.cells[1]).ends_with("cnf")) {
            return true;
        }
    }
    return false;
}

// The WCNF of 2022 has no header. Each line is a weight, or 'h' for a hard clause, and a clause.
bool is_headless_wcnf(jm::File file) {
    bool telling = formats::lower(file.name).ends_with(".wcnf");
    int clauses = 0;
    for (Rows rows(file, hyflex::Commas::separate); rows.next();) {
        const Row& row = rows.row();
        if (begins_with(row, "c")) {
            continue;
        }
        const bool hard = formats::lower(row.cells[0]) == "h";
        const bool weighted = hard || formats::to_number(row.cells[0]) >= 1;
        if (!weighted || row.size() < 2 ||
            std::ranges::find(row.cells, "0") != row.cells.end() - 1) {
            return telling && clauses > 1;  // The reader then names this line.
        }
        telling = telling || hard || row.text.find('-') != std::string_view::npos;
        ++clauses;
    }
    return telling && clauses > 0;
}

// Counting clauses solves a weighted formula only if all weigh the same.
class EqualWeights {
public:
    // Clauses of the weight `top` are hard.
    explicit EqualWeights(double top) : top_(top) {}

    void take(const Row& row, int cell) {
        const std::string_view text = row.cells[cell];
        const double weight =
            formats::lower(text) == "h" ? top_ : formats::to_number(text).value_or(0);
        if (weight <= 0) {
            row.fail("a weight must be a number above 0, but is " + formats::in_quotes(text));
        }
        if (weight >= top_ || (first_ && weight != *first_)) {
            row.fail(fmt::format(
                "this is a weighted formula (WCNF) with {}, and maxsat counts all clauses alike",
                weight >= top_ ? "hard clauses" : "weights that differ"));
        }
        first_ = weight;
    }

private:
    double top_;
    std::optional<double> first_;
};

struct Header {
    std::size_t line = 0;  // Zero for none.
    int variables = max_variables;
    int clauses = max_clauses;
    std::optional<EqualWeights> weights;
};

Header read_header(Rows& rows) {
    const Row& row = rows.row();
    const std::string form = find_header(rows) ? formats::lower(row.cells[1]) : "";
    const bool weighted = form == "wcnf";
    if (!(form == "cnf" && row.size() == 4) &&
        !(weighted && (row.size() == 4 || row.size() == 5))) {
        row.fail("expected 'p cnf VARIABLES CLAUSES', but found " + formats::in_quotes(row.text));
    }
    Header header{row.line,
                  row.whole(2, "the number of variables", 1, max_variables),
                  row.whole(3, "the number of clauses", 0, max_clauses),
                  {}};
    if (weighted) {
        header.weights.emplace(row.size() == 5 ? formats::to_number(row.cells[4]).value_or(0)
                                               : jm::infinity);
    }
    return header;
}

bool is_bit_string(std::string_view cell, int variables) {
    return std::ssize(cell) == variables && cell.find_first_not_of("01") == std::string::npos;
}

}  // namespace

bool looks_like_cnf(jm::File file) {
    Rows rows(file, hyflex::Commas::separate);
    return find_header(rows) || is_headless_wcnf(file);
}

Formula read_cnf(jm::File file) {
    Rows rows(file, hyflex::Commas::separate);
    const Row& row = rows.row();
    Header header =
        is_headless_wcnf(file) ? Header{.weights = EqualWeights(jm::infinity)} : read_header(rows);

    std::vector<int> numbers;
    int clauses = 0;
    int length = 0;
    int greatest = 1;
    bool weighed = false;
    // SATLIB's files end with a line '%' and a stray 0.
    while (clauses <= header.clauses && rows.next() && row.text.front() != '%') {
        for (int cell = 0; cell < row.size() && !begins_with(row, "c"); ++cell) {
            if (header.weights && !std::exchange(weighed, true)) {
                header.weights->take(row, cell);
                continue;
            }
            const int literal = row.whole(cell, "a literal", -header.variables, header.variables);
            numbers.push_back(literal);
            greatest = std::max(greatest, std::abs(literal));
            weighed = literal != 0;
            clauses += literal == 0 ? 1 : 0;
            length = literal == 0 ? 0 : length + 1;
            if (length > max_clause_length || std::ssize(numbers) - clauses > max_literals) {
                row.fail(fmt::format("the limits are {} literals in a clause and {} in all",
                                     max_clause_length, max_literals));
            }
        }
        if (header.line == 0 && weighed) {
            row.fail("each clause of a WCNF file ends with 0 on its line");
        }
    }
    if (length > 0) {
        numbers.push_back(0);
        ++clauses;
    }
    if (header.line == 0) {
        if (clauses > max_clauses) {
            row.fail(fmt::format("there are more than {} clauses, the limit", max_clauses));
        }
        return {greatest, numbers};
    }
    if (clauses != header.clauses) {
        row.fail(fmt::format("line {} announces {} clauses, but {} follow; each ends with 0",
                             header.line, header.clauses,
                             clauses > header.clauses ? "more" : std::to_string(clauses)));
    }
    return {header.variables, numbers};
}

std::string write_cnf(std::string_view comment, int variables, std::span<const int> clauses) {
    std::string text =
        fmt::format("c {}\np cnf {} {}\n", comment, variables, std::ranges::count(clauses, 0));
    for (const int number : clauses) {
        fmt::format_to(std::back_inserter(text), "{}{}", number, number == 0 ? '\n' : ' ');
    }
    return text;
}

std::vector<int> signed_numbers(const Values& values) {
    std::vector<int> numbers(values.size());
    for (int variable = 0; variable < std::ssize(values); ++variable) {
        numbers[variable] = values[variable] != 0 ? variable + 1 : -variable - 1;
    }
    return numbers;
}

std::string write_values(const Values& values, int cost) {
    return fmt::format("o {}\nv {} 0\n", cost, fmt::join(signed_numbers(values), " "));
}

Values read_values(jm::File file, int variables, hyflex::PermutationCheck& check) {
    constexpr int largest = 2'000'000'000;
    Values values(variables, unassigned);
    Rows rows(file, hyflex::Commas::separate);
    const Row& row = rows.row();
    bool any_assigned = false;
    const auto assign = [&](int number, bool value) {
        if (check.admit(row, number)) {
            values[number - 1] = value ? 1 : 0;
            any_assigned = true;
        }
    };
    while (rows.next()) {
        if (begins_with(row, "cos")) {
            continue;
        }
        const int first = formats::lower(row.cells[0]) == "v" ? 1 : 0;
        if (!any_assigned && row.size() == first + 1 &&
            is_bit_string(row.cells[first], variables)) {
            for (int number = 0; const char bit : row.cells[first]) {
                assign(++number, bit == '1');
            }
            continue;
        }
        for (int cell = first; cell < row.size(); ++cell) {
            if (const int number = row.whole(cell, "a literal", -largest, largest); number != 0) {
                assign(std::abs(number), number > 0);
            }
        }
    }
    check.close();
    return values;
}

}  // namespace maxsat
