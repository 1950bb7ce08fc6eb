#include "formats/text.hpp"

#include <unicode/normalizer2.h>

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>
#include <boost/nowide/utf/utf.hpp>
#include <charconv>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace formats {

std::string folded(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    icu::StringByteSink<std::string> sink(&result);
    if (const auto* form = icu::Normalizer2::getNFKCCasefoldInstance(status)) {
        form->normalizeUTF8(0, text, sink, nullptr, status);
    }
    if (U_FAILURE(status) != 0) {
        throw std::runtime_error(u_errorName(status));
    }
    return result;
}

std::string_view without_bom(std::string_view content) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    return content.starts_with(bom) ? content.substr(bom.size()) : content;
}

std::string_view checked_text(jm::File file) {
    namespace utf = boost::nowide::utf;
    const std::string_view text = without_bom(file.content);
    for (auto next = text.begin(); next != text.end();) {
        const std::string_view here(next, text.end());
        const utf::code_point point = utf::utf_traits<char>::decode(next, text.end());
        if (point == 0 || point == utf::illegal || point == utf::incomplete) {
            throw jm::BadInput(file.name, line_of(text, here),
                               "this is not UTF-8 text; save the file as UTF-8 (in a spreadsheet, "
                               "as \"CSV UTF-8\")");
        }
    }
    if (trim(text).empty()) {
        throw jm::BadInput(file.name, 1, "the file is empty");
    }
    return text;
}

std::string_view undecoded_text(jm::File file) {
    const std::string_view text = without_bom(file.content);
    return text.find('\0') != std::string_view::npos || trim(text).empty() ? checked_text(file)
                                                                           : text;
}

std::size_t line_of(std::string_view content, std::string_view part) {
    const std::string_view before = content.substr(0, part.data() - content.data());
    return 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
        text.remove_prefix(is_space(text.front()) ? 1 : no_break_space.size());
    }
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
        text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
    }
    return text;
}

std::string_view take_token(std::string_view& text) {
    const auto first = std::find_if_not(text.begin(), text.end(), is_space);
    const auto last = std::find_if(first, text.end(), is_space);
    text = {last, text.end()};
    return {first, last};
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return result;
}

std::string upper(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return result;
}

bool among(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        const std::string_view item = list.substr(0, list.find('|'));
        if (item == word) {
            return true;
        }
        list.remove_prefix(std::min(item.size() + 1, list.size()));
    }
    return false;
}

std::string shortened(std::string_view text, std::size_t length) {
    text = text.substr(0, 4 * std::min(length + 1, text.size()));
    std::string result;
    for (const char c :
         boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size())) {
        if (boost::nowide::utf::utf_traits<char>::is_lead(c) && length-- == 0) {
            return result + "...";
        }
        result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return result;
}

std::string in_quotes(std::string_view text) { return "'" + shortened(text, 60) + "'"; }

std::optional<double> to_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value + 0.0;  // Turns -0 into 0.
}

std::optional<int> to_integer(std::string_view text) {
    const std::optional<double> value = to_number(text);
    if (!value || *value != std::floor(*value) ||
        std::abs(*value) > std::numeric_limits<int>::max()) {
        return std::nullopt;
    }
    return static_cast<int>(*value);
}

namespace {

// Phones and word processors curl an apostrophe as it is typed.
std::string name_key(std::string_view name) {
    constexpr std::string_view curled = "\u2019";
    std::string key = folded(name);
    for (std::size_t at = 0; (at = key.find(curled, at)) != std::string::npos;) {
        key.replace(at, curled.size(), "'");
    }
    return key;
}

}  // namespace

NameIndex::NameIndex(const std::vector<std::string>& names) {
    for (int index = 0; index < std::ssize(names); ++index) {
        if (exact_.emplace(names[index], index).second) {
            const auto [entry, fresh] = caseless_.emplace(name_key(names[index]), index);
            entry->second = fresh ? index : ambiguous;
        }
    }
}

std::optional<int> NameIndex::find(std::string_view name) const {
    if (const auto entry = exact_.find(std::string(name)); entry != exact_.end()) {
        return entry->second;
    }
    const auto entry = caseless_.find(name_key(name));
    if (entry == caseless_.end() || entry->second == ambiguous) {
        return std::nullopt;
    }
    return entry->second;
}

}  // namespace formats
