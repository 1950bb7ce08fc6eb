#include "hyflex/subset.hpp"

#include <fmt/ranges.h>

#include <functional>
#include <numeric>

namespace hyflex {
namespace {

// Among so many of the next values.
bool has_a_number(jm::Reader reader, std::size_t count) {
    for (; count > 0; --count) {
        if (reader.word("a value").find_first_of("+-.0123456789") == 0) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::vector<int> members(const Subset& subset) {
    std::vector<int> numbers;
    for (int index = 0; index < std::ssize(subset); ++index) {
        if (subset[index] != 0) {
            numbers.push_back(index + 1);
        }
    }
    return numbers;
}

int count_differences(const Subset& a, const Subset& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus(), std::bit_xor());
}

std::string write_subset(const Subset& subset, std::string_view comment) {
    return fmt::format("# {}\n{}\n", comment, fmt::join(members(subset), "\n"));
}

Subset read_subset(jm::File file, std::string_view thing, int count) {
    const std::string what = fmt::format("the {}'s number", thing);
    Subset subset(count);
    for (jm::Reader reader(file); !reader.at_end();) {
        const std::int64_t number = reader.integer(what, 1, count);
        if (std::exchange(subset[number - 1], 1) != 0) {
            reader.fail(fmt::format("{} {} is listed twice", thing, number));
        }
    }
    return subset;
}

jm::File first_lines(jm::Files files) {
    constexpr std::size_t enough = 1 << 12;
    const jm::File file = jm::only(files);
    return file.content.size() <= enough
               ? file
               : jm::File{file.name,
                          file.content.substr(0, file.content.find_last_of("\r\n", enough) + 1)};
}

bool title_follows(jm::Reader& reader) { return !reader.at_end() && !has_a_number(reader, 1); }

bool heading_follows(jm::Reader& reader) {
    return !reader.at_end() && !has_a_number(reader, values_on_line(reader));
}

std::size_t values_on_line(jm::Reader reader) { return reader.at_end() ? 0 : reader.skip_line(); }

}  // namespace hyflex
