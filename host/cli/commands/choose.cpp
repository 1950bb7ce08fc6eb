#include "commands/commands.hpp"
#include "commands/front_options.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "fronts/formats.hpp"

namespace journeyman {

int choose_command(const Words& words) {
    CommandLine line(
        "choose FRONT [OPTION]...",
        "Shows, draws, converts or thins a saved front, or takes one solution from it.\n"
        "Solutions come from a front that 'solve --out' saved as .json.",
        "  journeyman choose front.json --plot front.html\n"
        "  journeyman choose front.json --thin 5 --out five.csv\n"
        "  journeyman choose front.json --bound '2<=50000' --out best.tour\n");
    add_choice_options(line);
    add_columns_option(line);
    line.option("point", "N", "keep the Nth point of the file")
        .option("maximise", "K,...", "the objectives to maximise, where the file does not say")
        .repeatable("out", "FILE", "save the front as .txt, .csv or .json, or save solutions")
        .repeatable("plot", "FILE", "draw the front, as .svg or as a .html page")
        .flag("json", "print the chosen points as JSON")
        .parse(words);
    const ChooseOptions options{line.operands(1, 1, "a file with a front").front(),
                                column_choice(line), jm::split(line.text("maximise"), ','),
                                choice_options(line), output_options(line)};
    choose(program_prefix(), options, [&](const ChooseResult& result) {
        if (line.has("json")) {
            write_front(result.chosen, "json", print);
        } else {
            print(result.summary);
        }
    });
    return exit_status::done;
}

}  // namespace journeyman
