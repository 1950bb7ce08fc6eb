// What the headings and the first point of a front's table say of its columns.
#pragma once

#include "fronts/columns.hpp"
#include "fronts/front.hpp"
#include "fronts/table_cells.hpp"

namespace journeyman {

inline constexpr std::string_view maximised_mark = " [max]";
inline constexpr std::string_view details_heading = "solution";

// What comes before the first point.
struct Preamble {
    std::vector<std::pair<std::size_t, std::string_view>> lines;  // With their numbers.
    std::string_view last_comment;
    Cells numbers;  // Headings such as 0, 1, 2.
};

class TableHead {
public:
    // Takes the first point's cells and line.
    TableHead(std::string_view file, const ColumnChoice& choice, const Preamble& preamble,
              char separator, Cells cells, std::size_t line);

    // Refuses a row that has a number in a column of text.
    void check_remarks(const Cells& cells, std::size_t line);
    // Once all points are in, refuses the columns that were taken or left on too little evidence.
    void check_columns() const;

    std::string column_in_message(std::size_t column) const;
    [[noreturn]] void fail(std::string_view cause) const {
        throw BadInput(file_, first_line, cause);
    }

    Front front;  // With its objectives and columns. The reader adds the points.
    Cells first;
    std::size_t first_line;
    Cells headings;
    bool headed = false;  // By a line that is no comment.
    bool named = false;   // Whether `headings` are sure to be such.
    std::vector<std::size_t> objective_columns;
    std::vector<std::size_t> set_columns;
    std::optional<std::size_t> details_column;
    std::optional<std::size_t> feasible_column;

private:
    // A column of text, which must stay one.
    struct Remark {
        std::size_t column;
        bool quantities = true;  // Whether all its cells resemble such.
    };

    void find_headings(const Preamble& preamble, char separator);
    void assign_role(std::size_t column, bool chosen);
    std::string column_name(std::size_t column) const;

    std::string_view file_;
    const ColumnChoice& choice_;
    std::vector<Remark> remarks_;
};

}  // namespace journeyman
