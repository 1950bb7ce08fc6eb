#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/commands.hpp"
#include "commands/front_options.hpp"
#include "commands/program.hpp"
#include "commands/terminal.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"
#include "output/front_choice.hpp"

namespace journeyman {
namespace {

std::set<std::vector<double>> natural_points(const Front& front) {
    std::set<std::vector<double>> points;
    for (std::size_t row = 0; row < front.points.size(); ++row) {
        points.insert(front.natural_point(row));
    }
    return points;
}

// Whether the file holds some of the front's points and no others, so that none would be lost.
bool is_earlier_choice(const std::string& path, const Front& front) {
    try {
        const auto some = natural_points(read_front(read_file(path), Keep::points));
        const auto all = natural_points(front);
        return some.size() < all.size() && std::ranges::includes(all, some);
    } catch (const BadInput&) {
        return false;
    }
}

}  // namespace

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
    const std::string& path = line.operands(1, 1, "a file with a front").front();
    Front front = read_front(read_file(path), Keep::solutions, column_choice(line));
    set_senses(line, front);
    for (const std::string& out : line.all("out")) {
        if (!front.files && !contains(front_formats(), extension_of(out))) {
            throw BadInput(fmt::format(
                "{} holds no solution files, as 'solve --out FILE.json' would, so the name {} "
                "must end in .{}",
                path, out, join(front_formats(), ", .")));
        }
    }

    FrontChoice choice(read_criteria(line, front), output_options(line),
                       front.files ? Words{front.file_format} : Words());
    std::vector<PlannedOutput> files = choice.files();
    for (PlannedOutput& file : files) {
        file.is_own = [&, out = file.path](std::string_view) {
            return is_earlier_choice(out, front);
        };
    }
    check_planned_outputs(files, {path}, program_prefix());
    const Rows rows = choice.choose(
        front, {[&](std::size_t row, const std::string&) { return front.files(row); }, nullptr});
    Attempts attempts;
    attempts.make([&] {
        if (line.has("json")) {
            write_front(front.subset(rows), "json", print);
        } else {
            print(fmt::format("columns: {}\n{}", front.describe_columns(), choice.summary()));
        }
    });
    attempts.make([&] { choice.save(); });
    attempts.throw_failures();
    return exit_status::done;
}

}  // namespace journeyman
