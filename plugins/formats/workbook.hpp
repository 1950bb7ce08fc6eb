// The sheets of an .xlsx file (ECMA-376) as CSV text, so that every reader of tables reads them.
#pragma once

#include <string>
#include <vector>

#include "formats/cell_format.hpp"
#include "formats/zip.hpp"

namespace formats {

// Also of the kinds that Workbook refuses, such as .xls. Never throws.
bool is_workbook(jm::File file);

// A view of the file, which must outlive it.
class Workbook {
public:
    struct Sheet {
        std::string name;
        bool hidden = false;
        std::string part;
    };
    enum class Extent { first_rows, whole };

    explicit Workbook(jm::File file);

    const std::vector<Sheet>& sheets() const { return sheets_; }
    // As messages refer to a sheet: "round.xlsx[Fleet]".
    std::string title(const Sheet& sheet) const;
    // Each cell keeps its row and column. A formula gives the value that was saved with it, and a
    // cell that is merged downwards gives its value to each of those rows.
    std::string csv(const Sheet& sheet, Extent extent) const;

private:
    friend class SheetReader;

    std::string part(const std::string& name) const;
    void read_strings(const std::string& name);
    void read_formats(const std::string& name);

    jm::File file_;
    Zip zip_;
    std::vector<Sheet> sheets_;
    std::vector<std::string> strings_;
    std::vector<CellFormat> formats_;  // By a cell's style.
    bool from_1904_ = false;
    bool uncalculated_ = false;  // Its writer leaves the formulas to a spreadsheet program.
};

}  // namespace formats
