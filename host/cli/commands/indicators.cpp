#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/front_options.hpp"
#include "commands/terminal.hpp"
#include "common/text.hpp"
#include "fronts/formats.hpp"

namespace journeyman {
namespace {

IndicatorOptions indicator_options(const CommandLine& line) {
    IndicatorOptions options{line.operands(1, SIZE_MAX, "a file with a front"), column_choice(line),
                             line.text("against"), column_choice(line, "against-columns"),
                             jm::split(line.text("maximise"), ',')};
    AssessmentRequest& request = options.request;
    request.reference = number_list(line, "reference");
    request.normalise = line.has("normalise");
    request.scale_to_range = line.text("scale") == "range";
    if (line.text("scale", "none") != "none" && !request.scale_to_range) {
        request.divisors = number_list(line, "scale");
        if (std::ranges::min(request.divisors) < 1 / max_objective_magnitude) {
            throw BadInput("--scale must be none, range, or a positive divisor for each objective");
        }
    }
    return options;
}

// One line, and another for each front whose columns differ from those before it.
std::string columns_taken(const std::vector<Front>& fronts) {
    std::string text;
    std::string before;
    for (const Front& front : fronts) {
        if (const std::string columns = front.describe_columns(); columns != before) {
            text +=
                fmt::format("columns{}: {}\n", before.empty() ? "" : " of " + front.name, columns);
            before = columns;
        }
    }
    return text;
}

std::string conventions(const AssessmentRequest& request, const Assessment& result) {
    const std::string divided =
        fmt::format("divide by {:.10g}", fmt::join(result.scaling.divisor, ", "));
    std::string text = fmt::format(
        "scaling: {}\nreference point: {:.10g}{}\n",
        request.scale_to_range
            ? fmt::format("subtract {:.10g}; {}", fmt::join(result.scaling.offset, ", "), divided)
        : request.divisors.empty() ? "none"
                                   : divided,
        fmt::join(result.reference, ", "),
        request.reference.empty() ? " (a tenth of each range beyond the worst point)" : "");
    if (request.normalise) {
        text += "hypervolume: a share of the box from the origin to the reference point\n";
    }
    if (request.against) {
        text += fmt::format("against: {}, {} points, columns {}\n", request.against->name,
                            grouped(request.against->points.size()),
                            request.against->describe_columns());
    }
    return text;
}

std::string as_table(const AssessmentRequest& request, const Assessment& result) {
    std::vector<Words> rows{{"front", "points", "non-dominated", "hypervolume"}};
    if (request.against) {
        rows.front().insert(rows.front().end(), {"gap", "IGD", "IGD+", "epsilon", "found"});
    }
    for (std::size_t index = 0; index < result.scores.size(); ++index) {
        const Score& score = result.scores[index];
        Words& row = rows.emplace_back(
            Words{request.fronts[index].name, grouped(request.fronts[index].points.size()),
                  grouped(score.non_dominated), fmt::format("{:.12g}", score.hypervolume)});
        if (const auto& comparison = score.comparison) {
            row.insert(row.end(), {fmt::format("{:.4f}%", 100 * comparison->hypervolume_gap),
                                   readable(comparison->igd), readable(comparison->igd_plus),
                                   readable(comparison->epsilon),
                                   fmt::format("{:.2f}%", 100 * comparison->share_found)});
        }
    }
    return tabulate(rows);
}

}  // namespace

int indicators_command(const Words& words) {
    CommandLine line("indicators FRONT... [OPTION]...",
                     "Gives the exact hypervolume of saved fronts and, against a reference front,\n"
                     "IGD, IGD+, additive epsilon and the share of its points that they found.",
                     "  journeyman indicators front.txt --reference 180000,180000\n"
                     "  journeyman indicators a.json b.csv --against exact.txt --scale range\n");
    add_columns_option(line);
    line.option("reference", "A,B,...",
                "the hypervolume's reference point, in scaled units; by default a tenth of each "
                "range beyond the worst of all points")
        .option("against", "FRONT", "a reference front")
        .option("against-columns", "A,B,...", "its columns, if they are not those of --columns")
        .option("scale", "none|range|A,B,...",
                "map each objective's range to [0, 1], or divide it by a number (default none)")
        .flag("normalise", "divide hypervolume by the box from the origin to the reference point")
        .option("maximise", "K,...", "the objectives to maximise, where a file does not say")
        .flag("json", "print the result as JSON")
        .parse(words);
    const IndicatorResult measured = measure_fronts(indicator_options(line));
    const auto& [request, result] = measured;
    warn_all(result.warnings);
    print(line.has("json") ? to_text(measured.json()) + "\n"
                           : columns_taken(request.fronts) + conventions(request, result) +
                                 as_table(request, result));
    return exit_status::done;
}

}  // namespace journeyman
