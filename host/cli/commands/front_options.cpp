#include "commands/front_options.hpp"

#include <fmt/format.h>

#include "commands/terminal.hpp"
#include "formats/text.hpp"
#include "fronts/formats.hpp"
#include "fronts/table_cells.hpp"

namespace journeyman {

ChoiceOptions choice_options(const CommandLine& line) {
    return {line.integer("thin", 1, 100'000).value_or(0),
            line.text("pick"),
            number_list(line, "weights"),
            line.has("scaled"),
            line.all("bound"),
            line.integer("point", 1, 1'000'000'000).value_or(0)};
}

void add_choice_options(CommandLine& line) {
    line.option("thin", "K", "keep K points that are spread over the front")
        .option("pick", "knee|OBJECTIVE", "keep the best compromise, or the best in one objective")
        .option("weights", "A,B,...", "keep the point with the least weighted sum")
        .flag("scaled", "weigh the objectives once each spans 0 to 1, not in their own units")
        .repeatable("bound", "'OBJECTIVE<=X'",
                    "keep the best point within this bound, or choose only within it");
}

std::vector<double> number_list(const CommandLine& line, const std::string& option) {
    std::vector<double> numbers;
    for (const std::string& item : jm::split(line.text(option), ',')) {
        const std::optional<double> number = formats::to_number(formats::trim(item));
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

OutputOptions output_options(const CommandLine& line) {
    return {line.all("out"), line.all("plot"), warn};
}

}  // namespace journeyman
