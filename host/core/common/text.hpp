// Text for people. formats/text.hpp has what readers need.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/unknown_name.hpp"

namespace journeyman {

std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");
bool contains(const std::vector<std::string>& items, std::string_view item);

// With a replacement character for each byte that is not UTF-8.
std::string as_utf8(std::string_view bytes);
// Of UTF-8.
std::size_t characters_in(const std::string& text);

// With blanks for control characters, which a terminal would obey.
std::string on_one_line(std::string text);
// As one word of a shell's command.
std::string shell_quoted(const std::string& word);

// For people: two decimals, or more where the number is small, and none where it is whole.
std::string readable(double number);
// With thousands separated.
std::string grouped(std::uint64_t number);

// Such as "1 run" and "1,000 runs".
std::string counted(std::size_t count, std::string_view noun);

using formats::unknown_name;

// Rows as aligned columns. The first row is the heading; columns of numbers align right.
std::string tabulate(const std::vector<std::vector<std::string>>& rows);

}  // namespace journeyman
