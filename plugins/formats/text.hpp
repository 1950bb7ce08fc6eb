// Small pieces that every reader uses.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "journeyman/base.hpp"

namespace formats {

std::string_view without_bom(std::string_view content);
// The content without its byte-order mark. Throws unless it is UTF-8 text and not blank.
std::string_view checked_text(jm::File file);

// The same for a format whose comments may be in any encoding that extends ASCII.
std::string_view undecoded_text(jm::File file);

// The line, from 1, on which `part` starts. `part` is a view into `content`.
std::size_t line_of(std::string_view content, std::string_view part);

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
// It comes with text pasted from web pages.
inline constexpr std::string_view no_break_space = "\xC2\xA0";
// Also strips no-break spaces.
std::string_view trim(std::string_view text);
// Removes the first run of non-blank characters from `text` and returns it; empty at the end.
std::string_view take_token(std::string_view& text);
// Removes the first line from `text` and returns it without its ending.
std::string_view take_line(std::string_view& text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
// The same for texts that differ only in letter case, or in how their characters are encoded.
std::string folded(std::string_view text);

// Whether the word is in a list that is separated by '|'.
bool among(std::string_view word, std::string_view list);

// At most `length` characters of valid UTF-8, on one line, with "..." where it was cut.
std::string shortened(std::string_view text, std::size_t length);
// A user's text as messages show it.
std::string in_quotes(std::string_view text);

// A finite number with a decimal point, which must fill the text.
std::optional<double> to_number(std::string_view text);
std::optional<int> to_integer(std::string_view text);

// Finds names exactly, or else in any letter case and Unicode form where that is unambiguous.
class NameIndex {
public:
    explicit NameIndex(const std::vector<std::string>& names);

    // Of equal names, the first.
    std::optional<int> find(std::string_view name) const;

private:
    static constexpr int ambiguous = -1;

    std::unordered_map<std::string, int> exact_;
    std::unordered_map<std::string, int> caseless_;
};

}  // namespace formats
