#include "binpacking/reader.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/text.hpp"
#include "hyflex/blocks.hpp"

namespace binpacking {
namespace {

using hyflex::Block;
using hyflex::Row;

// The OR-Library begins with the number of instances.
std::vector<Block> read_instances(jm::File file) {
    std::vector<Block> blocks = hyflex::read_blocks(file, hyflex::Commas::stay);
    if (blocks.size() > 1 && blocks[0].rows.size() == 1 && blocks[0].rows[0].size() == 1) {
        blocks.erase(blocks.begin());
    }
    return blocks;
}

// BPPLIB has the count and the capacity on a line each. The others have the capacity, the count and
// perhaps the best known number of bins on one.
int header_rows(const Block& block) { return block.rows[0].size() == 1 ? 2 : 1; }

double positive(const Row& row, std::string_view what) {
    const double number = formats::to_number(row.cells[0]).value_or(0);
    if (number <= 0) {
        row.fail(fmt::format("{} must be a number above 0, but is {}", what,
                             formats::in_quotes(row.cells[0])));
    }
    return number;
}

// Raises the power of ten until it makes the number whole.
void rescale(const Row& row, double number, double capacity, int& scale) {
    const auto whole = [&] {
        return std::abs(number * scale - std::round(number * scale)) <= 1e-12 * number * scale;
    };
    while (!whole() && scale <= max_capacity) {
        scale *= 10;
    }
    if (!whole() || capacity * scale > max_capacity) {
        row.fail(
            fmt::format("with {}, the capacity is more than {} steps of the last decimal "
                        "place; round the numbers or use a larger unit",
                        formats::in_quotes(row.cells[0]), max_capacity));
    }
}

Problem read_problem(const Block& block) {
    const Row& first = block.rows[0];
    const int header = header_rows(block);
    if (first.size() > 3 || (header == 2 && (block.rows.size() < 2 || block.rows[1].size() != 1))) {
        first.fail(
            "expected the capacity and the number of items on one line, or the number of "
            "items and then the capacity on a line each");
    }
    const int count = first.whole(2 - header, "the number of items", 1, max_items);
    const double capacity = positive(block.rows[header - 1], "the capacity");
    block.expect_rows(header, count, "sizes, one to a line");

    int scale = 1;
    rescale(block.rows[header - 1], capacity, capacity, scale);
    const int width = header == 2 && block.rows[header].size() == 2 ? 2 : 1;
    std::vector<double> written;
    for (const Row& row : std::span(block.rows).subspan(header)) {
        if (row.size() != width) {
            row.fail(fmt::format("expected {}, but found {}",
                                 width == 1 ? "one size" : "a size and its number of items",
                                 formats::in_quotes(row.text)));
        }
        const double size = positive(row, "a size");
        if (size > capacity) {
            row.fail(fmt::format("an item of size {} fits no bin of capacity {}", size, capacity));
        }
        rescale(row, size, capacity, scale);
        written.insert(written.end(),
                       width == 2 ? row.whole(1, "a number of items", 1, max_items) : 1, size);
        if (written.size() > max_items) {
            row.fail(fmt::format("there are more than {} items, the limit", max_items));
        }
    }
    const auto scaled = [&](double size) { return static_cast<int>(std::lround(size * scale)); };
    std::vector<int> sizes(written.size());
    std::ranges::transform(written, sizes.begin(), scaled);
    return {scaled(capacity), sizes, scale};
}

}  // namespace

bool looks_like_items(jm::File opening) {
    const Block block = read_instances(opening).front();
    const int header = header_rows(block);
    if (std::ssize(block.rows) <= header || block.rows[0].size() > 3 || block.rows[1].size() > 1) {
        return false;
    }
    const auto count = formats::to_integer(block.rows[0].cells[2 - header]);
    return block.titles.size() <= 4 && block.rows[header].size() <= header &&
           count >= std::ssize(block.rows) - header;
}

std::vector<std::string> item_labels(jm::File file) { return labels_of(read_instances(file)); }

Problem read_items(jm::File file, std::string_view label) {
    const std::vector<Block> instances = read_instances(file);
    // A mistyped number can look like the start of another instance.
    for (std::size_t index = 0; index + 1 < instances.size(); ++index) {
        read_problem(instances[index]);
    }
    return read_problem(instances[chosen_block(instances, label)]);
}

}  // namespace binpacking
