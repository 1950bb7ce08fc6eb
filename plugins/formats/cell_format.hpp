// A workbook holds times and dates as numbers, which only their cells' formats tell from others.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace formats {

class CellFormat {
public:
    CellFormat() = default;
    // From a code such as "h:mm AM/PM".
    explicit CellFormat(std::string_view code);
    // One of those that a workbook refers to by number alone (ECMA-376, part 1, 18.8.30).
    static CellFormat built_in(int number);

    // As 08:30, 25:00:30, 2025-03-04 08:30, 0830, or else with all its digits.
    std::string text(double value, bool from_1904) const;

private:
    bool date_ = false;
    bool time_ = false;
    bool seconds_ = false;
    bool elapsed_ = false;    // Hours go on past 24.
    std::size_t digits_ = 0;  // To which whole numbers are padded.
};

}  // namespace formats
