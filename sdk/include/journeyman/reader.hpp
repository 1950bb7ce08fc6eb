#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "journeyman/base.hpp"

namespace jm {

// Reads the words and numbers of a text file in order, and throws BadInput that names the line.
// Blanks, line ends, commas and semicolons separate them, and '#' begins a comment. The byte order
// mark and the quotes that spreadsheets add are skipped. Copy a reader to look ahead.
class Reader {
public:
    explicit Reader(File file) : name_(file.name), rest_(file.content) {
        if (rest_.substr(0, 3) == "\xEF\xBB\xBF") {
            rest_.remove_prefix(3);
        }
    }

    bool at_end() {
        while (next_ == words_.size() && !rest_.empty()) {
            split_line();
        }
        return next_ == words_.size();
    }

    // `what` names the value in messages, as in "the capacity".
    std::string_view word(std::string_view what) {
        if (at_end()) {
            fail("the file ends before " + std::string(what));
        }
        if (words_[next_].empty()) {
            fail("the cell for " + std::string(what) + " is empty");
        }
        return words_[next_++];
    }

    // Takes the next word if it is this one in any letter case, with a ':' or '=' after it.
    bool accept(std::string_view keyword) {
        const std::string_view next = at_end() ? "" : words_[next_];
        const std::string_view key = next.substr(0, next.find_first_of(":="));
        const auto same = [](unsigned char a, unsigned char b) {
            return std::tolower(a) == std::tolower(b);
        };
        if (key.empty() ||
            !std::equal(key.begin(), key.end(), keyword.begin(), keyword.end(), same)) {
            return false;
        }
        for (words_[next_].remove_prefix(key.size()); next_ < words_.size(); ++next_) {
            std::string_view& rest = words_[next_];
            rest.remove_prefix(std::min(rest.find_first_not_of(":="), rest.size()));
            if (!rest.empty()) {
                break;
            }
        }
        return true;
    }

    // Passes over what is left of line(), and says how many values that was.
    std::size_t skip_line() { return words_.size() - std::exchange(next_, words_.size()); }

    double real(std::string_view what, double least = -infinity, double most = infinity) {
        return number(what, least, most, "a number");
    }

    // Exact up to 2^53.
    std::int64_t integer(std::string_view what, std::int64_t least, std::int64_t most) {
        return static_cast<std::int64_t>(number(what, std::max(static_cast<double>(least), -0x1p53),
                                                std::min(static_cast<double>(most), 0x1p53),
                                                whole_number));
    }

    void expect_end() {
        if (!at_end()) {
            fail(quoted(words_[next_]) + " is one value too many");
        }
    }

    // Of the last value, or of the next once at_end() or accept() has looked for it.
    std::size_t line() const { return std::max<std::size_t>(line_, 1); }
    [[noreturn]] void fail(std::string_view cause) const { throw BadInput(name_, line(), cause); }

private:
    static constexpr std::string_view whole_number = "a whole number";

    static std::string quoted(std::string_view word) {
        return "'" + std::string(word.substr(0, 40)) + "'";
    }

    static std::string shown(double bound) {
        std::string digits(32, ' ');
        const auto style = std::abs(bound) < 1e16 && bound == std::trunc(bound)
                               ? std::chars_format::fixed
                               : std::chars_format::general;
        digits.resize(std::to_chars(digits.data(), &digits.back(), bound, style).ptr -
                      digits.data());
        return digits;
    }

    double number(std::string_view what, double least, double most, std::string_view kind) {
        const std::string_view text = word(what);
        const char* end = text.data() + text.size();
        double value = 0;
        const auto parsed = std::from_chars(
            text.data() + (text[0] == '+' && text.substr(1, 1) != "-" ? 1 : 0), end, value);
        if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value) ||
            value < least || value > most || (kind == whole_number && value != std::trunc(value))) {
            fail(std::string(what) + " must be " + std::string(kind) +
                 (least > -infinity ? " from " + shown(least) : "") +
                 (most < infinity ? " up to " + shown(most) : "") + ", not " + quoted(text));
        }
        return value;
    }

    void split_at(std::string_view line, bool commas) {
        words_.clear();
        bool in_quotes = false;
        int cells_ended = 0;
        for (std::size_t at = 0, first = 0; at <= line.size(); ++at) {
            const char c = at < line.size() ? line[at] : ' ';
            in_quotes = in_quotes != (c == '"');
            const bool ends_cell = c == ';' || (c == ',' && commas && !in_quotes);
            if (!ends_cell && c != ' ' && c != '"' && (c < '\t' || c > '\r')) {
                continue;
            }
            if (at > first) {
                if (cells_ended > 1 && !words_.empty()) {
                    words_.emplace_back();
                }
                words_.push_back(line.substr(first, at - first));
                cells_ended = 0;
            }
            cells_ended += ends_cell ? 1 : 0;
            first = at + 1;
        }
    }

    // Where something else separates values, a comma is a decimal mark, which must not split one.
    void split_line() {
        const auto ends_line = [](char c) { return c == '\r' || c == '\n'; };
        const std::size_t end = std::find_if(rest_.begin(), rest_.end(), ends_line) - rest_.begin();
        std::string_view line = rest_.substr(0, end);
        line = line.substr(0, line.find('#'));
        rest_.remove_prefix(std::min(end + (rest_.substr(end, 2) == "\r\n" ? 2 : 1), rest_.size()));
        ++line_;
        next_ = 0;
        if (line.find('\0') != std::string_view::npos) {
            fail("this is not plain text; save it as UTF-8");
        }
        split_at(line, false);
        const auto apart = [](std::string_view left, std::string_view right) {
            return left.empty() || right.empty() || (left.back() != ',' && right.front() != ',');
        };
        if (std::adjacent_find(words_.begin(), words_.end(), apart) == words_.end()) {
            split_at(line, true);
        }
    }

    std::string_view name_;
    std::string_view rest_;
    std::vector<std::string_view> words_;
    std::size_t next_ = 0;
    std::size_t line_ = 0;
};

}  // namespace jm
