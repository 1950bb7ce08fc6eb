// Text files whose lines hold numbers.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "journeyman/domain_types.hpp"

namespace hyflex {

// The only file's first lines, which are enough to recognise it by.
jm::File opening(jm::Files files);

struct Row {
    std::string_view file;
    std::size_t line = 0;
    std::string_view text;
    std::vector<std::string_view> cells;

    int size() const { return static_cast<int>(cells.size()); }
    [[noreturn]] void fail(std::string_view cause) const;
    // `what` names the number in an error message, as in "a size".
    int whole(int cell, std::string_view what, int least, int most) const;
};

enum class Commas { separate, stay };

// Reads the lines that are neither blank nor begin with '#'. Blanks and semicolons separate cells.
// Commas can too, but not beside those, where they may be decimal marks.
class Rows {
public:
    Rows(jm::File file, Commas commas);

    bool next();
    // At the end, the last one.
    const Row& row() const { return row_; }

private:
    std::string_view rest_;
    Commas commas_;
    std::size_t line_ = 0;
    Row row_;
};

}  // namespace hyflex
