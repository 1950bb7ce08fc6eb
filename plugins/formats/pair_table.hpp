// A table with a row for each pair of places: from, to, and a distance, a time or both.
#pragma once

#include <optional>

#include "formats/roads.hpp"

namespace formats {

// With `distances` there may be times too. `values` are under a heading that says neither.
enum class PairContent { distances, times, values };

// Empty unless the file is such a table. Looks at the first rows only; never throws.
std::optional<PairContent> pair_content(jm::File file);

// A pair without a row, or with a blank value, has no road. With `two_way`, it has that of the
// other direction.
Roads read_pair_table(jm::File file, std::optional<bool> two_way, jm::Sink warn);

}  // namespace formats
