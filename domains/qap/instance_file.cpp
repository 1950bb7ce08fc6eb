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

bool names_the_problem(jm::File file) {
    for (jm::Reader reader({file.name, file.content.substr(0, glance)}); !reader.at_end();
         reader.skip_line()) {
        if (reader.accept(flows_heading)) {
            return true;
        }
    }
    return false;
}

bool has_headings(jm::File file) {
    jm::Reader reader(file);
    return reader.accept("NAME") || reader.accept("COMMENT") || reader.accept("N") ||
           names_the_problem(file);
}

std::size_t read_size(jm::Reader& reader) {
    return reader.integer("the number of facilities", 1, most_facilities);
}

std::size_t read_flp_header(jm::Reader& reader) {
    std::optional<std::size_t> size;
    for (; !reader.accept(flows_heading); reader.skip_line()) {
        if (reader.accept(distances_heading)) {
            reader.fail(std::string(flows_heading) + " must come before the distances");
        }
        if (reader.accept("N")) {
            size = read_size(reader);
        } else {
            reader.word(flows_heading);
        }
    }
    if (!size) {
        reader.fail("a line such as 'N : 12' must give the number of facilities before this one");
    }
    return *size;
}

std::size_t read_dat_header(jm::Reader& reader) {
    const std::size_t size = read_size(reader);
    if (const std::size_t more = jm::Reader(reader).skip_line(); more < longest_first_line) {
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
    if (!reader.accept(heading)) {
        const std::string_view word = reader.word(heading);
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
    const std::size_t first_line = 1 + reader.skip_line();
    if (first_line > longest_first_line) {
        return false;
    }
    if (jm::Reader ahead = reader; ahead.at_end() || ahead.skip_line() == first_line) {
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

Instance read_instance(jm::File file) {
    jm::Reader reader(file);
    const bool headed = has_headings(file);
    const std::size_t size = headed ? read_flp_header(reader) : read_dat_header(reader);
    Matrix flow = read_matrix(reader, size, "flow");
    if (headed) {
        expect_heading(reader, distances_heading, size);
    }
    Matrix distance = read_matrix(reader, size, "distance");
    if (headed && reader.at_end()) {
        if (std::isdigit(static_cast<unsigned char>(file.content.back())) != 0) {
            reader.fail(
                "the file ends with a digit, so its last value may be cut short; add a line EOF");
        }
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
