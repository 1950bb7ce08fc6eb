#include "binpacking/packing_files.hpp"

#include <fmt/ranges.h>

#include "binpacking/fitting.hpp"

namespace binpacking {
namespace {

std::string numbered(const Problem& problem, std::vector<int> items, std::string_view separator) {
    for (int& item : items) {
        item = problem.written_place[item] + 1;
    }
    return fmt::format("{}", fmt::join(items, separator));
}

std::string as_written(const Problem& problem, std::int64_t size) {
    return fmt::format("{}", static_cast<double>(size) / problem.scale);
}

}  // namespace

std::string write_bins(const Problem& problem, const Bins& bins) {
    std::string text;
    for (int number = 0; const std::vector<int>& items : bins) {
        text += fmt::format("Bin {}: {}\n", ++number, numbered(problem, items, " "));
    }
    return text;
}

std::string bins_as_json(const Problem& problem, const Bins& bins) {
    std::string lists;
    std::string loads;
    for (const std::vector<int>& items : bins) {
        const char* const comma = lists.empty() ? "" : ",";
        lists += fmt::format("{}[{}]", comma, numbered(problem, items, ","));
        loads += comma + as_written(problem, load_of(problem, items));
    }
    return fmt::format(R"({{"bin_count":{},"bins":[{}],"loads":[{}]}})", bins.size(), lists, loads);
}

void draw_bins(const Problem& problem, const Bins& bins, jm::Canvas canvas) {
    const double spacing = 2.0 * problem.capacity / static_cast<double>(bins.size());
    std::uint32_t points = 0;
    std::vector<std::uint32_t> line;
    for (int number = 0; const std::vector<int>& items : bins) {
        const double x = spacing * number++;
        canvas.point(x, 0, fmt::format("Bin {}", number));
        line = {points++};
        int load = 0;
        for (const int item : items) {
            canvas.point(x, load += problem.sizes[item], numbered(problem, {item}, ""));
            line.push_back(points++);
        }
        canvas.line(line, fmt::format("Bin {}: {} of {}", number, as_written(problem, load),
                                      as_written(problem, problem.capacity)));
        canvas.row({"item", "size"});
        for (const int item : items) {
            canvas.row({numbered(problem, {item}, ""), as_written(problem, problem.sizes[item])});
        }
    }
}

Bins read_bins(const Problem& problem, jm::File file, hyflex::PermutationCheck& check) {
    std::vector<int> item_at(problem.items());
    for (int item = 0; item < problem.items(); ++item) {
        item_at[problem.written_place[item]] = item;
    }
    Bins bins;
    for (hyflex::Rows rows(file, hyflex::Commas::separate); rows.next();) {
        std::vector<int> items = check.admit_all(rows.row());
        std::ranges::transform(items, items.begin(), [&](int place) { return item_at[place]; });
        if (const std::int64_t load = load_of(problem, items); load > problem.capacity) {
            check.add_fault(fmt::format("line {} puts {} into a bin of capacity {}",
                                        rows.row().line, as_written(problem, load),
                                        as_written(problem, problem.capacity)));
        }
        if (!items.empty()) {
            bins.push_back(std::move(items));
        }
    }
    check.close();
    return bins;
}

}  // namespace binpacking
