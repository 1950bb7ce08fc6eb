#include "flowshop/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text.hpp"
#include "hyflex/blocks.hpp"
#include "journeyman/abi/domain.h"

namespace flowshop {
namespace {

using hyflex::Block;
using hyflex::Row;

// Makes one row of a header that has the jobs and the machines on a line each.
void join_header(std::vector<Row>& rows) {
    if (rows.size() > 2 && rows[0].size() == 1 && rows[1].size() == 1 && rows[2].size() > 1) {
        rows[0].cells.push_back(rows[1].cells[0]);
        rows.erase(rows.begin() + 1);
    }
}

// Taillard puts a line "processing times :" between the header and the times.
std::vector<Block> read_instances(jm::File file) {
    std::vector<Block> instances;
    for (Block& block : hyflex::read_blocks(file, hyflex::Commas::separate)) {
        if (!instances.empty() && instances.back().rows.size() == 1 &&
            formats::lower(block.titles[0].text).starts_with("processing times")) {
            Block& headed = instances.back();
            headed.rows.insert(headed.rows.end(), block.rows.begin(), block.rows.end());
            headed.ending = block.ending;
        } else {
            join_header(block.rows);
            instances.push_back(std::move(block));
        }
    }
    return instances;
}

// Jobs and machines, which Taillard follows with a seed and two bounds.
bool has_header(const Block& block) {
    const Row& first = block.rows[0];
    if (block.rows.size() < 2 || (first.size() != 2 && first.size() != 5)) {
        return false;
    }
    const int jobs = formats::to_integer(first.cells[0]).value_or(0);
    const int machines = formats::to_integer(first.cells[1]).value_or(0);
    const int width = block.rows[1].size();
    const auto height = std::ssize(block.rows) - 1;
    return width != first.size() || (width == jobs && height == machines) ||
           (height == jobs && (width == machines || width == 2LL * machines));
}

bool names_machines_in_order(const Row& row) {
    for (int cell = 0; cell < row.size(); cell += 2) {
        if (formats::to_integer(row.cells[cell]) != cell / 2) {
            return false;
        }
    }
    return true;
}

// As under the headings "job, M1, M2".
bool numbers_its_rows(const Block& block) {
    const Row& headings = block.titles.back();
    const std::string first = formats::lower(headings.cells[0]);
    if (headings.size() != block.rows[0].size() ||
        first.find_first_of("0123456789") != std::string::npos) {
        return false;
    }
    int number = block.rows[0].cells[0] == "0" ? 0 : 1;
    return std::ranges::all_of(
        block.rows, [&](const Row& row) { return formats::to_integer(row.cells[0]) == number++; });
}

enum class Layout { row_per_machine, row_per_job, pairs_per_job };

class Reader {
public:
    Reader(const Block& block, RowKind rows)
        : block_(block), rows_(rows), header_(has_header(block) ? 1 : 0) {}

    Problem read(jm::Sink warn) {
        const Layout layout = header_ == 1 ? read_header() : measure();
        if (static_cast<std::int64_t>(problem_.jobs) * problem_.machines > max_operations ||
            problem_.jobs > max_jobs || problem_.machines > max_machines) {
            block_.rows[0].fail(fmt::format(
                "{} jobs on {} machines exceed the limits of {} jobs, {} machines and {} times",
                problem_.jobs, problem_.machines, max_jobs, max_machines, max_operations));
        }
        problem_.times.resize(problem_.jobs * problem_.machines);
        for (int index = 0; index < std::ssize(block_.rows) - header_; ++index) {
            read_row(block_.rows[header_ + index], index, layout, warn);
        }
        return std::move(problem_);
    }

private:
    Layout read_header() {
        problem_.jobs = block_.rows[0].whole(0, "the number of jobs", 1, max_jobs);
        problem_.machines = block_.rows[0].whole(1, "the number of machines", 1, max_machines);
        const int width = block_.rows[1].size();
        const auto height = std::ssize(block_.rows) - 1;
        const bool pairs = width == 2 * problem_.machines &&
                           (width != problem_.jobs || height != problem_.machines);
        if (pairs && rows_ != RowKind::machines) {
            block_.expect_rows(1, problem_.jobs, "jobs");
            return Layout::pairs_per_job;
        }
        if (rows_ == RowKind::unstated) {
            const bool taillards = block_.rows[0].size() > 2;
            if (width == problem_.jobs && width == problem_.machines && height == width &&
                width > 1 && !taillards) {
                refuse_unstated("there are as many jobs as machines");
            }
            rows_ = width == problem_.machines && width != problem_.jobs ? RowKind::jobs
                                                                         : RowKind::machines;
        }
        const bool by_job = rows_ == RowKind::jobs;
        // What the user says of the rows also settles a header that has the machines first.
        if (width == (by_job ? problem_.jobs : problem_.machines)) {
            std::swap(problem_.jobs, problem_.machines);
        }
        block_.expect_rows(1, by_job ? problem_.jobs : problem_.machines,
                           by_job ? "jobs" : "machines");
        return by_job ? Layout::row_per_job : Layout::row_per_machine;
    }

    // HyFlex's files have no title, and fewer rows than columns.
    Layout measure() {
        problem_.jobs = block_.rows[0].size();
        problem_.machines = static_cast<int>(block_.rows.size());
        if (rows_ == RowKind::unstated &&
            (problem_.machines >= problem_.jobs || !block_.titles.empty())) {
            refuse_unstated("no line gives the numbers of jobs and machines");
        }
        if (!block_.titles.empty() && numbers_its_rows(block_)) {
            block_.titles.back().fail(
                "the first column numbers the rows, and holds no times; delete it");
        }
        if (rows_ == RowKind::jobs) {
            std::swap(problem_.jobs, problem_.machines);
            return Layout::row_per_job;
        }
        return Layout::row_per_machine;
    }

    [[noreturn]] void refuse_unstated(std::string_view cause) const {
        block_.rows[0].fail(fmt::format(
            "{}, so a row may be a job or a machine; add --set rows=jobs or --set rows=machines",
            cause));
    }

    void read_row(const Row& row, int index, Layout layout, jm::Sink warn) {
        const int step = layout == Layout::pairs_per_job ? 2 : 1;
        const int count = layout == Layout::row_per_machine ? problem_.jobs : problem_.machines;
        // Some of HyFlex's files run on into another instance, by more than a typing error would.
        if (header_ == 0 && &row == &block_.rows.back() && row.size() > 2 * count &&
            row.size() % count != 0) {
            warn(fmt::format("{}:{}: the first row has {} jobs, so {} more numbers are ignored",
                             row.file, row.line, count, row.size() - count));
        } else if (row.size() != step * count) {
            row.fail(fmt::format("expected {} numbers for {} jobs on {} machines, but found {}",
                                 step * count, problem_.jobs, problem_.machines, row.size()));
        }
        if (step == 2 && !names_machines_in_order(row)) {
            row.fail("each job of a flow shop visits the machines 0, 1, 2 and so on in that order");
        }
        for (int at = 0; at < count; ++at) {
            const int time = row.whole(step * at + step - 1, "a time", 0, max_total_time);
            if (total_ += time; total_ > max_total_time) {
                row.fail(fmt::format("the times add up to more than {}; use a larger unit",
                                     max_total_time));
            }
            problem_.times[layout == Layout::row_per_machine ? at * problem_.machines + index
                                                             : index * count + at] = time;
        }
    }

    const Block& block_;
    RowKind rows_;
    int header_;  // The number of its rows.
    Problem problem_;
    std::int64_t total_ = 0;
};

bool looks_like_shop(const Block& block) {
    const Row& first = block.rows[0];
    if (block.rows.size() < 2) {
        return false;
    }
    const Row& second = block.rows[1];
    if (has_header(block)) {
        const int machines = first.whole(1, "the number of machines", 1, max_machines);
        // Two sizes and their numbers of items are bin packing's.
        const bool by_machine = second.size() == formats::to_integer(first.cells[0]) &&
                                (second.size() > 2 || std::ssize(block.rows) == 1 + machines);
        return second.size() > 1 &&
               (by_machine || second.size() == machines ||
                (second.size() == 2 * machines && names_machines_in_order(second)));
    }
    // A bare table could be anything, so only one of HyFlex's shape counts.
    constexpr int fewest_jobs = 10;
    return block.titles.empty() && first.size() == second.size() && first.size() >= fewest_jobs &&
           first.size() > std::ssize(block.rows) &&
           first.text.find_first_of(".-") == std::string_view::npos;
}

}  // namespace

std::uint32_t recognise_shop(jm::File opening) {
    const Block block = read_instances(opening).front();
    if (!looks_like_shop(block)) {
        return JM_FOREIGN;
    }
    // Two square matrices under their size are also a quadratic assignment.
    const int width = block.rows[1].size();
    const bool squares = block.rows[0].size() == 2 &&
                         formats::to_integer(block.rows[0].cells[0]) == width &&
                         std::ssize(block.rows) == 1 + 2 * width;
    return squares ? JM_READABLE : JM_RECOGNISED;
}

std::vector<std::string> shop_labels(jm::File file) { return labels_of(read_instances(file)); }

Problem read_shop(jm::File file, std::string_view label, RowKind rows, jm::Sink warn) {
    if (rows == RowKind::unstated && formats::checked_text(file).starts_with(rows_are_machines)) {
        rows = RowKind::machines;
    }
    const std::vector<Block> instances = read_instances(file);
    // A mistyped number can look like the start of another instance.
    for (std::size_t index = 0; index + 1 < instances.size(); ++index) {
        Reader(instances[index], rows).read({});
    }
    return Reader(instances[chosen_block(instances, label)], rows).read(warn);
}

}  // namespace flowshop
