// Columns without a role that state a rule all the same. Headings and values only raise the
// question here: they never give a column its role.
#pragma once

#include <string_view>

#include "formats/columns.hpp"

namespace formats {

// Whether the heading has one of these words, which are separated by '|'.
bool has_word(const Heading& heading, std::string_view words);

// By its heading, as for 'Order no.' or 'customerId'.
bool is_identifier(const Heading& heading);

// As kg and pallets are. `word` is in lower case.
bool is_load_unit(std::string_view word);

// Whether most of its cells begin with a number, and it is no id, address or the like.
bool may_hold_amounts(const Table& table, int column);

// Throws for the columns that plainly hold time windows, and where `columns` offers the roles
// `demand` and `service_time`, for loads and durations too. The message has the settings that
// use them or set them aside.
void refuse_unused_columns(const Columns& columns);

}  // namespace formats
