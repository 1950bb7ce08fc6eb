#include "comparison/writing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "common/text.hpp"
#include "formats/csv.hpp"

namespace journeyman {
namespace {

using Words = std::vector<std::string>;
using Column = ResultTable::Column;

// A float cannot break across pages.
constexpr std::size_t most_latex_rows = 40;

std::string wrapped(const std::string& text) {
    constexpr std::size_t width = 100;
    std::string lines;
    std::size_t line_start = 0;
    std::istringstream words(on_one_line(text));
    for (std::string word; words >> word;) {
        if (lines.size() - line_start + word.size() >= width && !lines.empty()) {
            lines += '\n';
            line_start = lines.size();
        }
        lines += (lines.size() == line_start ? "" : " ") + word;
    }
    return lines.empty() ? "" : lines + "\n";
}

// The headings first. `show` takes a cell and whether it is a number.
template <class Show>
std::vector<Words> rows_of(const ResultTable& table, Show show) {
    std::vector<Words> rows(table.rows() + 1);
    for (const Column& column : table.columns) {
        rows.front().push_back(show({column.heading, false}, false));
        for (std::size_t row = 0; row < table.rows(); ++row) {
            rows[row + 1].push_back(show(column.cells[row], column.numeric));
        }
    }
    return rows;
}

std::string plain_opening(const Comparison& comparison) {
    return wrapped(comparison.title) + "\n" + wrapped(comparison.verdict.headline) +
           wrapped(comparison.verdict.detail);
}

std::string plain_table(const ResultTable& table) {
    return "\n" + wrapped(table.caption) +
           tabulate(rows_of(
               table, [](const ResultTable::Cell& cell, bool) { return on_one_line(cell.text); }));
}

std::string markdown_text(const std::string& text) {
    std::string escaped;
    for (const char c : on_one_line(text)) {
        escaped += std::string_view("\\`*_[]<>|&~$#").find(c) == std::string_view::npos ? "" : "\\";
        escaped += c;
    }
    return escaped;
}

std::string markdown_table(const ResultTable& table) {
    std::vector<Words> rows = rows_of(table, [](const ResultTable::Cell& cell, bool numeric) {
        const std::string text = numeric ? cell.text : markdown_text(cell.text);
        return cell.best ? "**" + text + "**" : text;
    });
    std::string text =
        fmt::format("\n{}\n\n| {} |\n|", markdown_text(table.caption), join(rows.front(), " | "));
    for (const Column& column : table.columns) {
        text += column.numeric ? "--:|" : "---|";
    }
    for (const Words& row : std::span(rows).subspan(1)) {
        text += fmt::format("\n| {} |", join(row, " | "));
    }
    return text + "\n";
}

std::string latex_text(const std::string& text) {
    // A bracket or star could be taken for an option of the line break before it.
    static const std::map<char, const char*> spelt{{'\\', "\\textbackslash{}"},
                                                   {'^', "\\textasciicircum{}"},
                                                   {'~', "\\textasciitilde{}"},
                                                   {'<', "\\textless{}"},
                                                   {'>', "\\textgreater{}"},
                                                   {'|', "\\textbar{}"},
                                                   {'`', "\\textasciigrave{}"},
                                                   {'[', "{[}"},
                                                   {'*', "{*}"}};
    std::string escaped;
    for (const char c : on_one_line(text)) {
        if (spelt.contains(c)) {
            escaped += spelt.at(c);
            continue;
        }
        if (std::string_view("{}$&#%_").find(c) != std::string_view::npos) {
            escaped += '\\';
        } else if (c == '-' && escaped.ends_with('-')) {
            escaped += "{}";  // Two would join to a dash.
        }
        escaped += c;
    }
    return escaped;
}

std::string latex_cell(const ResultTable::Cell& cell, bool numeric) {
    std::string text = latex_text(cell.text);
    if (numeric && text.starts_with('-')) {
        text.replace(0, 1, text.size() == 1 ? "--" : "$-$");
    }
    return cell.best ? "\\textbf{" + text + "}" : text;
}

std::string latex_tables(const std::string& title, const ResultTable& table) {
    const std::vector<Words> rows = rows_of(table, latex_cell);
    std::string alignment;
    for (const Column& column : table.columns) {
        alignment += column.numeric ? 'r' : 'l';
    }
    std::string text;
    for (std::size_t begin = 1; begin < rows.size(); begin += most_latex_rows) {
        text += fmt::format(
            "\n\\begin{{table}}[htbp]\n\\centering\\footnotesize\\tabcolsep=4pt\n"
            "\\caption{{{}. {}}}\n"
            "\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n\\midrule\n",
            latex_text(title), begin == 1 ? latex_text(table.caption) : "Continued.", alignment,
            join(rows.front(), " & "));
        for (std::size_t row = begin; row < std::min(rows.size(), begin + most_latex_rows); ++row) {
            text += join(rows[row], " & ") + " \\\\\n";
        }
        text += "\\bottomrule\n\\end{tabular}\n\\end{table}\n";
    }
    return text;
}

// The members of both objects. Before the first row come their keys.
void add_csv_row(formats::CsvWriter& csv, Json row, const Json& more) {
    row.update(more);
    if (csv.content().empty()) {
        for (const auto& member : row.items()) {
            csv.text(member.key());
        }
        csv.end_row();
    }
    for (const Json& cell : row) {
        if (cell.is_number_float()) {
            std::isnan(cell.get<double>()) ? csv.text("") : csv.number(cell.get<double>());
        } else {
            csv.text(cell.is_string() ? cell.get<std::string>() : to_text(cell));
        }
    }
    csv.end_row();
}

// Comparisons may differ in their columns, so each row has those of all.
std::string table_csv(std::span<const Comparison> comparisons, const TableChoice& choice) {
    Json blank{{"comparison", ""}};
    std::vector<Json> rows;
    for (const Comparison& comparison : comparisons) {
        for (const ResultTable& table : result_tables(comparison, choice)) {
            for (std::size_t at = 0; at < table.rows(); ++at) {
                Json& row = rows.emplace_back(Json{{"comparison", comparison.title}});
                for (const Column& column : table.columns) {
                    const ResultTable::Cell& cell = column.cells[at];
                    std::string key = column.heading;  // A solver may be named like another column.
                    while (row.contains(key)) {
                        key += '_';
                    }
                    row[key] = column.numeric ? Json(cell.number) : Json(cell.text);
                    blank[key] = "";
                }
            }
        }
    }
    formats::CsvWriter csv;
    for (const Json& row : rows) {
        add_csv_row(csv, blank, row);
    }
    return csv.content();
}

}  // namespace

std::string summary_of(const Comparison& comparison) {
    return plain_opening(comparison) + plain_table(standings_table(comparison, 10)) +
           (comparison.overall.speedups.empty() ? "" : plain_table(speedups_table(comparison)));
}

std::string to_plain_text(std::span<const Comparison> comparisons, const TableChoice& choice) {
    Words parts;
    for (const Comparison& comparison : comparisons) {
        std::string& text = parts.emplace_back(plain_opening(comparison));
        for (const ResultTable& table : result_tables(comparison, choice)) {
            text += plain_table(table);
        }
    }
    return join(parts, "\n\n");
}

std::string to_markdown(std::span<const Comparison> comparisons, const TableChoice& choice) {
    Words parts;
    for (const Comparison& comparison : comparisons) {
        std::string& text = parts.emplace_back(fmt::format(
            "## {}\n\n**{}**\n{}", markdown_text(comparison.title),
            markdown_text(comparison.verdict.headline), markdown_text(comparison.verdict.detail)));
        text += text.ends_with('\n') ? "" : "\n";
        for (const ComparisonWarning& warning : comparison.warnings) {
            text += fmt::format("\n> Warning: {}\n", markdown_text(warning.text));
        }
        for (const ResultTable& table : result_tables(comparison, choice)) {
            text += markdown_table(table);
        }
    }
    return join(parts, "\n");
}

std::string to_latex(std::span<const Comparison> comparisons, const TableChoice& choice) {
    std::string text = "% These tables need \\usepackage{booktabs}.\n";
    for (const Comparison& comparison : comparisons) {
        text += fmt::format("\n% {}\n% {}\n", on_one_line(comparison.verdict.headline),
                            on_one_line(comparison.verdict.detail));
        for (const ComparisonWarning& warning : comparison.warnings) {
            text += fmt::format("% Warning: {}\n", on_one_line(warning.text));
        }
        for (const ResultTable& table : result_tables(comparison, choice)) {
            text += latex_tables(comparison.title, table);
        }
    }
    return text;
}

std::string to_csv(std::span<const Comparison> comparisons, const TableChoice& choice) {
    // That table holds its bounds as text, and the JSON as numbers.
    const bool speedups = choice.only == "speedups";
    if (!choice.only.empty() && !speedups) {
        return table_csv(comparisons, choice);
    }
    const bool instances = choice.instances && !speedups;
    formats::CsvWriter csv;
    for (const Comparison& comparison : comparisons) {
        Json json = to_json(comparison);
        Json& groups = json["families"];
        groups.insert(groups.begin(), std::move(json["overall"]));
        for (const Json& part : instances ? json["instances"] : groups) {
            Json row{{"comparison", comparison.title}, {"family", part["family"]}};
            if (instances) {
                row["instance"] = part["name"];
                row["sense"] = part["sense"];
                row["gap_to"] = part["best"];
                row["best_is_known"] = part["best_is_known"];
            }
            for (Json result : part[instances ? "results" : speedups ? "speedups" : "standings"]) {
                result.erase("values");
                add_csv_row(csv, row, result);
            }
        }
    }
    return csv.content();
}

}  // namespace journeyman
