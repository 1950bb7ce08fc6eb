#include "output/front_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "common/output_files.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "fronts/plot.hpp"

namespace journeyman {
namespace {

auto producer_of(std::string text) {
    return [text = std::move(text)](const Append& append) { append(text); };
}

// Such as plan-07.sol.
std::string numbered(const std::string& path, std::size_t number, std::size_t count) {
    const std::size_t dot = path.rfind('.');
    return fmt::format("{}-{:0{}}{}", path.substr(0, dot), number, std::to_string(count).size(),
                       path.substr(dot));
}

}  // namespace

FrontChoice::FrontChoice(SelectionCriteria criteria, OutputOptions options,
                         std::vector<std::string> solution_formats, std::string prefix)
    : criteria_(std::move(criteria)),
      options_(std::move(options)),
      solution_formats_(std::move(solution_formats)),
      prefix_(std::move(prefix)) {
    std::vector<std::string> known = front_formats();
    std::ranges::copy_if(solution_formats_, std::back_inserter(known),
                         [](const std::string& own) { return !contains(front_formats(), own); });
    for (const std::string& path : options_.files) {
        check_extension("out", path, known);
    }
    for (const std::string& path : options_.plots) {
        check_extension("plot", path, {"svg", "html"});
    }
}

std::vector<PlannedOutput> FrontChoice::files() const {
    std::vector<PlannedOutput> files;
    const std::size_t points = criteria_.narrows() ? std::max<std::size_t>(criteria_.spread, 1)
                                                   : PlannedOutput::whole_front;
    for (const std::string& path : options_.files) {
        if (!holds_solution(path)) {
            files.push_back({path, points});
            continue;
        }
        for (std::size_t number = 1; number <= std::max<std::size_t>(criteria_.spread, 1);
             ++number) {
            files.push_back(
                {criteria_.spread > 1 ? numbered(path, number, criteria_.spread) : path});
        }
    }
    for (const std::string& path : options_.plots) {
        files.push_back({path});
    }
    return files;
}

// A domain's own format wins over a front's of the same name, once a single point is asked for.
bool FrontChoice::holds_solution(const std::string& path) const {
    const std::string format = extension_of(path);
    return !contains(front_formats(), format) ||
           (criteria_.picks_one() && contains(solution_formats_, format));
}

Rows FrontChoice::choose(const Front& front, const FrontSolutions& source) {
    Rows rows = select(front, criteria_);
    if (rows.empty()) {
        unmet_ = explain_unmet(front, criteria_);
        rows = all_rows(front.points);
    }
    const bool narrowed = criteria_.narrows() && unmet_.empty();
    const std::vector<MarkedPoint> marks = marked_points(front, narrowed ? rows : Rows());
    summary_ = fmt::format("{}{}\n{}", counted(front.points.size(), "point"),
                           narrowed ? fmt::format(", {} chosen", grouped(rows.size())) : "",
                           tabulate(marked_point_table(front, marks)));
    if (const std::size_t listed = std::ranges::count_if(marks, &MarkedPoint::chosen);
        narrowed && listed < rows.size()) {
        summary_ += fmt::format("and {} more\n", grouped(rows.size() - listed));
    }

    for (const std::string& path : options_.files) {
        if (!holds_solution(path)) {
            files_.emplace_back(path, [path, part = front.subset(rows)](const Append& append) {
                write_front(part, extension_of(path), append);
            });
        } else if (unmet_.empty()) {
            prepare_solutions(path, front, rows, source);
        }
    }
    prepare_plots(front, marks, source);
    return rows;
}

void FrontChoice::prepare_solutions(const std::string& path, const Front& front, Rows rows,
                                    const FrontSolutions& source) {
    if (!criteria_.narrows() && rows.size() > 1) {
        options_.warn(path +
                      " holds the knee; --pick, --weights, --bound or --thin choose otherwise");
        rows = select(front, {.bounds = {}, .spread = 1, .weights = {}, .row = {}});
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        files_.emplace_back(
            criteria_.spread > 1 ? numbered(path, index + 1, criteria_.spread) : path,
            [path, row = rows[index], write = source.write](const Append& append) {
                append(write(row, extension_of(path)));
            });
    }
}

void FrontChoice::prepare_plots(const Front& front, const std::vector<MarkedPoint>& marks,
                                const FrontSolutions& source) {
    for (const std::string& path : options_.plots) {
        if (extension_of(path) == "svg") {
            files_.emplace_back(path, producer_of(front_svg(front, marks)));
            continue;
        }
        const MarkedPoint& last = marks.back();
        const bool one_solution = criteria_.picks_one() && last.chosen && source.draw;
        files_.emplace_back(
            path, producer_of(one_solution ? solution_page(front, last.row, source.draw(last.row),
                                                           front_svg(front, marks))
                                           : front_page(front, marks, source, prefix_)));
    }
}

void FrontChoice::save() const {
    Attempts attempts;
    for (const auto& [path, produce] : files_) {
        attempts.make([&] { write_file(path, produce); });
        std::error_code unsized;
        if (std::filesystem::file_size(path, unsized) > max_file_bytes && !unsized) {
            options_.warn(path +
                          " is larger than the 1 GiB that 'choose' and 'indicators' read; a .txt "
                          "front, --thin or --archive-cap gives a smaller file");
        }
    }
    attempts.throw_failures();
    if (!unmet_.empty()) {
        throw BoundsUnmet(unmet_);
    }
}

}  // namespace journeyman
