// Users' tables with named columns, read by the same code as the plugins' tables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/table.hpp"

namespace journeyman {

using formats::Table;

// Each of `columns` lists the keys that one column may have, such as "best_known|bks"; see
// formats::Heading. The header is the row that has most of them. Other columns are ignored.
Table read_table(const std::string& path, const std::vector<std::string>& columns);

// As Table::column, but throws BadInput if there is none.
int required_column(const Table& table, std::string_view keys);

// A cell's text, without the apostrophe that keeps a spreadsheet from running it as a formula.
std::string plain_text(const Table& table, int row, int column);

}  // namespace journeyman
