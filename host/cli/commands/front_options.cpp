#include "commands/front_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "fronts/table_cells.hpp"

namespace journeyman {
namespace {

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

}  // namespace

SelectionCriteria read_criteria(const CommandLine& line, const Front& front) {
    if (std::ranges::count_if(Words{"thin", "weights", "pick", "point"},
                              [&](const std::string& option) { return line.has(option); }) > 1 ||
        (line.has("point") && line.has("bound"))) {
        line.refuse("choose in one way only; --bound goes with --thin, --weights or --pick");
    }
    if (line.has("scaled") && !line.has("weights")) {
        line.refuse("--scaled needs --weights");
    }
    SelectionCriteria criteria;
    for (const std::string& text : line.all("bound")) {
        criteria.bounds.push_back(Bound::parse(text, front));
    }
    criteria.spread = line.integer("thin", 1, 100'000).value_or(0);
    if (const auto point = line.integer("point", 1, front.points.size())) {
        criteria.row = *point - 1;
    }
    criteria.scaled = line.has("scaled") || line.has("pick");
    if (line.has("weights")) {
        criteria.weights = read_weights(line, front);
    } else if (line.text("pick") == "knee") {
        criteria.weights.assign(front.width(), 1);
    } else if (line.has("pick")) {
        criteria.weights.assign(front.width(), 0);
        criteria.weights[front.objective_named(line.text("pick"))] = 1;
    }
    return criteria;
}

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

OutputOptions output_options(const CommandLine& line) {
    return {line.all("out"), line.all("plot"), warn};
}

}  // namespace journeyman
