#include "qap/instance_file.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <utility>

#include "journeyman/abi/domain.h"
#include "journeyman/reader.hpp"

namespace qap {
namespace {

constexpr std::string_view flows_heading = "FLOWS_BETWEEN_FACILITIES";
constexpr std::string_view distances_heading = "DISTANCES_BETWEEN_LOCATIONS";
constexpr std::size_t glance = 16'384;
constexpr std::int64_t most_entry = 1'000'000'000'000;
// The size, and perhaps an optimum and a bound.
constexpr std::size_t longest_first_line = 3;

// Whether a word is this key, in any case, and whatever follows a colon.
bool is(std::string_view word, std::string_view key) {
    return std::ranges::equal(word.substr(0, word.find_first_of(":=")), key,
                              [](unsigned char a, char b) { return std::toupper(a) == b; });
}

// The rest of the line of the last word.
std::size_t skip_line(jm::Reader& reader) {
    std::size_t count = 0;
    for (const std::size_t line = reader.line(); !reader.at_end() && reader.line() == line;) {
        reader.word("");
        ++count;
    }
    return count;
}

bool names_the_problem(jm::File file) {
    for (jm::Reader reader({file.name, file.content.substr(0, glance)}); !reader.at_end();
         skip_line(reader)) {
        if (is(reader.word(""), flows_heading)) {
            return true;
        }
    }
    return false;
}

bool has_headings(jm::File file) {
    const std::string_view first = jm::Reader(file).word("the number of facilities");
    return is(first, "NAME") || is(first, "COMMENT") || is(first, "N") || names_the_problem(file);
}

std::size_t read_size(jm::Reader& reader) {
    return reader.integer("the number of facilities", 1, most_facilities);
}

// The size that follows the key N, as in "N : 12", "N: 12", "N :12" or "N=12".
std::size_t read_stated_size(jm::Reader& reader, std::string_view key, std::string_view file) {
    std::string_view text = key.substr(1);
    while (text.find_first_not_of(":=") == std::string_view::npos) {
        text = reader.word("the number of facilities");
    }
    text.remove_prefix(text.find_first_not_of(":="));
    // A reader of this one number, on the same line, so that it is checked as the others are.
    const std::string alone = std::string(reader.line() - 1, '\n').append(text);
    jm::Reader number({file, alone});
    const std::size_t size = read_size(number);
    number.expect_end();
    return size;
}

std::size_t read_flp_header(jm::Reader& reader, std::string_view file) {
    std::optional<std::size_t> size;
    for (;; skip_line(reader)) {
        const std::string_view key = reader.word(flows_heading);
        if (is(key, flows_heading)) {
            break;
        }
        if (is(key, distances_heading)) {
            reader.fail(std::string(flows_heading) + " must come before the distances");
        }
        if (is(key, "N")) {
            size = read_stated_size(reader, key, file);
        }
    }
    if (!size) {
        reader.fail("a line such as 'N : 12' must give the number of facilities before this one");
    }
    return *size;
}

std::size_t read_dat_header(jm::Reader& reader) {
    const std::size_t size = read_size(reader);
    jm::Reader ahead = reader;
    if (const std::size_t more = skip_line(ahead); more < longest_first_line) {
        for (std::size_t done = 0; done < more; ++done) {
            reader.real("the known cost after the size");
        }
    }
    return size;
}

Matrix read_matrix(jm::Reader& reader, std::size_t size, std::string_view entry) {
    Matrix matrix(size);
    for (std::size_t row = 0; row < size; ++row) {
        const std::string what = "a " + std::string(entry) + " in row " + std::to_string(row + 1) +
                                 " of " + std::to_string(size);
        for (double& value : matrix[row]) {
            value = static_cast<double>(reader.integer(what, -most_entry, most_entry));
        }
    }
    return matrix;
}

void expect_heading(jm::Reader& reader, std::string_view heading, std::size_t size) {
    if (const std::string_view word = reader.word(heading); !is(word, heading)) {
        reader.fail(std::string(heading) + " must follow the " + std::to_string(size * size) +
                    " values of a matrix, not '" + std::string(word.substr(0, 40)) + "'");
    }
}

void expect_exact_costs(const Matrix& flow, const Matrix& distance, std::string_view file) {
    double total = 0;
    double longest = 0;
    for (std::size_t index = 0; index < flow.values().size(); ++index) {
        total += std::abs(flow.values()[index]);
        longest = std::max(longest, std::abs(distance.values()[index]));
    }
    if (total * longest > most_cost) {
        throw jm::BadInput(std::string(file) +
                           ": the sum of the flows times the longest distance is above 10^14, so "
                           "costs would not be exact; use larger units");
    }
}

// A .dat file is bare numbers, so only their count tells it from others. A first line as long as
// the second is taken for a row of a table.
bool shaped_as_dat(jm::File file) {
    jm::Reader reader(file);
    const std::size_t size = read_size(reader);
    const std::size_t first_line = 1 + skip_line(reader);
    if (first_line > longest_first_line) {
        return false;
    }
    jm::Reader ahead = reader;
    if (skip_line(ahead) == first_line) {
        return false;
    }
    for (std::size_t left = 2 * size * size; left > 0; --left) {
        reader.real("");
    }
    return reader.at_end();
}

void append_matrix(std::string& text, std::string_view heading, const Matrix& matrix) {
    text.append(heading) += '\n';
    for (std::size_t row = 0; row < matrix.size(); ++row) {
        for (const double value : matrix[row]) {
            text.append(std::to_string(std::llround(value))) += ' ';
        }
        text.back() = '\n';
    }
}

}  // namespace

std::uint32_t recognise_instance(jm::File file) {
    try {
        if (names_the_problem(file)) {
            return JM_RECOGNISED;
        }
        return shaped_as_dat(file) ? JM_READABLE : JM_FOREIGN;
    } catch (const jm::BadInput&) {
        return JM_FOREIGN;
    }
}

Instance read_instance(jm::File file, jm::Sink warn) {
    jm::Reader reader(file);
    const bool headed = has_headings(file);
    const std::size_t size = headed ? read_flp_header(reader, file.name) : read_dat_header(reader);
    Matrix flow = read_matrix(reader, size, "flow");
    if (headed) {
        expect_heading(reader, distances_heading, size);
    }
    Matrix distance = read_matrix(reader, size, "distance");
    if (headed && reader.at_end()) {
        warn(std::string(file.name) + ": there is no EOF, so the last value may be cut short");
    } else if (headed) {
        expect_heading(reader, "EOF", size);
    }
    reader.expect_end();
    expect_exact_costs(flow, distance, file.name);
    return {std::move(flow), std::move(distance)};
}

std::string write_instance(std::string_view name, const Matrix& flow, const Matrix& distance) {
    std::string text =
        "NAME : " + std::string(name) + "\nN : " + std::to_string(flow.size()) + "\n";
    append_matrix(text, flows_heading, flow);
    append_matrix(text, distances_heading, distance);
    return text + "EOF\n";
}

}  // namespace qap
