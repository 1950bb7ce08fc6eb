#include "output/front_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "output/output.hpp"
#include "cli/terminal.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "fronts/plot.hpp"
#include "fronts/table_cells.hpp"

namespace journeyman {
namespace {

constexpr std::size_t most_pictures = 12;

std::vector<double> read_weights(const CommandLine& line, const Front& front) {
    std::vector<double> weights = number_list(line, "weights");
    if (weights.size() != front.width()) {
        throw BadInput(
            fmt::format("--weights needs one number for each of the {} objectives, not {}",
                        front.width(), weights.size()));
    }
    if (std::ranges::min(weights) < 0 || std::ranges::max(weights) == 0) {
        throw BadInput("--weights must not be negative, nor all zero");
    }
    return weights;
}

Wish read_wish(const CommandLine& line, const Front& front) {
    if (std::ranges::count_if(Words{"thin", "weights", "pick", "point"},
                              [&](const std::string& option) { return line.has(option); }) > 1 ||
        (line.has("point") && line.has("bound"))) {
        line.refuse("choose in one way only; --bound goes with --thin, --weights or --pick");
    }
    if (line.has("scaled") && !line.has("weights")) {
        line.refuse("--scaled needs --weights");
    }
    Wish wish;
    for (const std::string& text : line.all("bound")) {
        wish.bounds.push_back(Bound::parse(text, front));
    }
    wish.spread = line.integer("thin", 1, 100'000).value_or(0);
    if (const auto point = line.integer("point", 1, front.points.size())) {
        wish.row = *point - 1;
    }
    wish.scaled = line.has("scaled") || line.has("pick");
    if (line.has("weights")) {
        wish.weights = read_weights(line, front);
    } else if (line.text("pick") == "knee") {
        wish.weights.assign(front.width(), 1);
    } else if (line.has("pick")) {
        wish.weights.assign(front.width(), 0);
        wish.weights[front.objective_named(line.text("pick"))] = 1;
    }
    return wish;
}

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

void add_choice_options(CommandLine& line) {
    line.option("thin", "K", "keep K points that are spread over the front")
        .option("pick", "knee|OBJECTIVE", "keep the best compromise, or the best in one objective")
        .option("weights", "A,B,...", "keep the point with the least weighted sum")
        .flag("scaled", "weigh the objectives once each spans 0 to 1, not in their own units")
        .repeatable("bound", "'OBJECTIVE<=X'",
                    "keep the best point within this bound, or choose only within it");
}

void refuse_choice_options(const CommandLine& line) {
    for (const char* option : {"thin", "pick", "weights", "scaled", "bound"}) {
        if (line.has(option)) {
            throw BadInput(fmt::format("--{} needs an instance of several objectives", option));
        }
    }
}

std::vector<double> number_list(const CommandLine& line, const std::string& option) {
    std::vector<double> numbers;
    for (std::string item : jm::split(line.text(option), ',')) {
        item.erase(0, item.find_first_not_of(' '));
        const std::optional<double> number = parse_number(item);
        if (!number || std::abs(*number) > max_objective_magnitude) {
            throw BadInput(fmt::format("--{} must list numbers within {}, as in 1.5,60, not '{}'",
                                       option, max_objective_magnitude, line.text(option)));
        }
        numbers.push_back(*number);
    }
    return numbers;
}

void add_columns_option(CommandLine& line) {
    line.option("columns", "A,B,...",
                "a front's columns that are its objectives, by heading or by number from 1");
}

ColumnChoice column_choice(const CommandLine& line, const std::string& option) {
    return {split_cells(line.text(option), ','), "--" + option};
}

void set_senses(const CommandLine& line, Front& front) {
    for (const std::string& objective : jm::split(line.text("maximise"), ',')) {
        front.maximise(front.objective_named(objective));
    }
}

FrontChoice::FrontChoice(const CommandLine& line, const Front& front, Words solution_formats)
    : wish_(read_wish(line, front)),
      outs_(line.all("out")),
      plots_(line.all("plot")),
      solution_formats_(std::move(solution_formats)) {
    Words known = front_formats();
    std::ranges::copy_if(solution_formats_, std::back_inserter(known),
                         [](const std::string& own) { return !contains(front_formats(), own); });
    for (const std::string& path : outs_) {
        check_extension("out", path, known);
    }
    for (const std::string& path : plots_) {
        check_extension("plot", path, {"svg", "html"});
    }
}

std::vector<PlannedOutput> FrontChoice::files() const {
    std::vector<PlannedOutput> files;
    const std::size_t points =
        wish_.narrows() ? std::max<std::size_t>(wish_.spread, 1) : PlannedOutput::whole_front;
    for (const std::string& path : outs_) {
        if (!holds_solution(path)) {
            files.push_back({path, points});
            continue;
        }
        for (std::size_t number = 1; number <= std::max<std::size_t>(wish_.spread, 1); ++number) {
            files.push_back({wish_.spread > 1 ? numbered(path, number, wish_.spread) : path});
        }
    }
    for (const std::string& path : plots_) {
        files.push_back({path});
    }
    return files;
}

// A domain's own format wins over a front's of the same name, once a single point is asked for.
bool FrontChoice::holds_solution(const std::string& path) const {
    const std::string format = extension_of(path);
    return !contains(front_formats(), format) ||
           (wish_.picks_one() && contains(solution_formats_, format));
}

Rows FrontChoice::choose(const Front& front, const Source& source) {
    Rows rows = select(front, wish_);
    if (rows.empty()) {
        unmet_ = explain_unmet(front, wish_);
        rows = all_rows(front.points);
    }
    const bool narrowed = wish_.narrows() && unmet_.empty();
    const std::vector<Landmark> marks = landmarks(front, narrowed ? rows : Rows());
    const std::size_t count = front.points.size();
    summary_ = fmt::format("{} point{}{}\n{}", grouped(count), count == 1 ? "" : "s",
                           narrowed ? fmt::format(", {} chosen", grouped(rows.size())) : "",
                           tabulate(landmark_table(front, marks)));
    if (const std::size_t listed = std::ranges::count_if(marks, &Landmark::chosen);
        narrowed && listed < rows.size()) {
        summary_ += fmt::format("and {} more\n", grouped(rows.size() - listed));
    }

    for (const std::string& path : outs_) {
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
                                    const Source& source) {
    if (!wish_.narrows() && rows.size() > 1) {
        warn(path + " holds the knee; --pick, --weights, --bound or --thin choose otherwise");
        rows = select(front, {.bounds = {}, .spread = 1, .weights = {}, .row = {}});
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        files_.emplace_back(wish_.spread > 1 ? numbered(path, index + 1, wish_.spread) : path,
                            [path, row = rows[index], write = source.solution](
                                const Append& append) { append(write(row, extension_of(path))); });
    }
}

void FrontChoice::prepare_plots(const Front& front, const std::vector<Landmark>& marks,
                                const Source& source) {
    for (const std::string& path : plots_) {
        if (extension_of(path) == "svg") {
            files_.emplace_back(path, producer_of(front_svg(front, marks)));
            continue;
        }
        Words pictures;
        for (const Landmark& mark : marks) {
            if (source.picture && mark.chosen == marks.back().chosen &&
                pictures.size() < most_pictures) {
                pictures.push_back(source.picture(mark));
            }
        }
        files_.emplace_back(path, producer_of(front_page(front, marks, pictures)));
    }
}

void FrontChoice::save() const {
    Attempts attempts;
    for (const auto& [path, produce] : files_) {
        attempts.make([&] { write_file(path, produce); });
        std::error_code unsized;
        if (std::filesystem::file_size(path, unsized) > max_file_bytes && !unsized) {
            warn(path +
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
