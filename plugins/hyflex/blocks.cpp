#include "hyflex/blocks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text.hpp"

namespace hyflex {
namespace {

constexpr int max_cells = 4'000'000;

// A row with a typing error must not be taken for a title.
bool mostly_numbers(const Row& row) {
    int numbers = 0;
    for (const std::string_view cell : row.cells) {
        numbers += formats::to_number(cell) ? 1 : 0;
    }
    return 2 * numbers > row.size();
}

// The OR-Library writes "instance NAME", or the name alone.
std::string_view name_of(const Block& block) {
    for (const Row& title : block.titles) {
        if (title.size() == 2 && formats::lower(title.cells[0]) == "instance") {
            return title.cells[1];
        }
    }
    return block.titles.size() == 1 && block.titles[0].size() == 1 ? block.titles[0].text : "";
}

}  // namespace

void Block::expect_rows(int header, int count, std::string_view what) const {
    const int found = static_cast<int>(rows.size()) - header;
    if (found == count) {
        return;
    }
    const std::string cause =
        fmt::format("line {} announces {} {}, but {} follow", rows[0].line, count, what, found);
    if (found < count && ending) {
        ending->fail(cause + " before " + formats::in_quotes(ending->text));
    }
    rows[header + std::min(count, found - 1)].fail(cause);
}

std::vector<Block> read_blocks(jm::File file, Commas commas) {
    std::vector<Block> blocks(1);
    Rows rows(file, commas);
    for (int cells = 0; rows.next();) {
        const Row& row = rows.row();
        if (cells += row.size(); cells > max_cells) {
            row.fail(fmt::format("the file has more than {} numbers, the limit", max_cells));
        }
        if (mostly_numbers(row)) {
            blocks.back().rows.push_back(row);
            continue;
        }
        if (!blocks.back().rows.empty()) {
            blocks.back().ending = row;
            blocks.emplace_back();
        }
        blocks.back().titles.push_back(row);
    }
    if (blocks.back().rows.empty()) {
        blocks.pop_back();
    }
    if (blocks.empty()) {
        rows.row().fail("expected rows of numbers, but the file ends with " +
                        formats::in_quotes(rows.row().text));
    }
    return blocks;
}

jm_parameter instance_parameter() {
    return jm::parameter::string("instance", "",
                                 "The name or number of the instance to read from a file of many.");
}

std::vector<std::string> labels_of(const std::vector<Block>& blocks) {
    if (blocks.size() == 1) {
        return {};
    }
    std::vector<std::string> labels(blocks.size());
    std::ranges::transform(blocks, labels.begin(), name_of);
    std::vector<std::string> sorted = labels;
    std::ranges::sort(sorted);
    if (sorted.front().empty() || std::ranges::adjacent_find(sorted) != sorted.end()) {
        for (int number = 0; std::string& label : labels) {
            label = std::to_string(++number);
        }
    }
    return labels;
}

std::size_t chosen_block(const std::vector<Block>& blocks, std::string_view label) {
    const std::vector<std::string> labels = labels_of(blocks);
    const std::string_view file = blocks.front().rows.front().file;
    if (labels.empty()) {
        if (!label.empty()) {
            throw jm::BadInput(fmt::format("{} holds one instance; leave out instance=", file));
        }
        return 0;
    }
    const std::optional<int> found = formats::NameIndex(labels).find(label);
    if (!found) {
        const Row& gap = *blocks.front().ending;
        gap.fail(fmt::format(
            "{} ends the first of {} instances, which are labelled {} to {}; choose one with "
            "--set instance=LABEL",
            formats::in_quotes(gap.text), labels.size(), formats::in_quotes(labels.front()),
            formats::in_quotes(labels.back())));
    }
    return *found;
}

}  // namespace hyflex
