#include <fmt/format.h>

#include "common/text.hpp"
#include "report/drawing.hpp"

namespace journeyman {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1f2933; max-width: 900px; margin: 2em auto; padding: 0 1em }
svg { display: block; max-width: 100%; height: auto }
nav { columns: 20em; margin: 1em 0 }
nav a { display: block; color: inherit; text-decoration: none; padding: .15em 0 }
i { display: inline-block; width: .8em; height: .8em; border-radius: 50%; margin-right: .5em; print-color-adjust: exact }
section { border-top: 1px solid #cbd2d9; margin-top: 2em }
h2 { font-size: 1.2em }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .3em .6em; border-bottom: 1px solid #e4e7eb }
th { border-bottom: 2px solid #7b8794 }
tr { break-inside: avoid }
@media print { body { margin: 0 } section { break-before: page; border: 0; margin: 0 } }
)";

std::string heading(const Drawing& drawing, std::size_t line) {
    return fmt::format("<i style=\"background:{}\"></i>{}", line_colour(line),
                       escape_markup(drawing.lines[line].title));
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
    std::string html = "<table>";
    for (const auto& row : rows) {
        const bool first = &row == &rows.front();
        html += first ? "<thead><tr>" : "<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<{0}>{1}</{0}>", first ? "th" : "td", escape_markup(cell));
        }
        html += first ? "</tr></thead>\n" : "</tr>\n";
    }
    return html + "</table>\n";
}

}  // namespace

std::string to_page(const Drawing& drawing) {
    std::string contents;
    std::string sheets;
    for (std::size_t line = 0; line < drawing.lines.size(); ++line) {
        if (drawing.lines[line].rows.empty()) {
            continue;
        }
        contents += fmt::format("<a href=\"#sheet{}\">{}</a>\n", line + 1, heading(drawing, line));
        sheets += fmt::format("<section id=\"sheet{}\">\n<h2>{}</h2>\n{}{}</section>\n", line + 1,
                              heading(drawing, line),
                              drawing.lines[line].points.empty() ? "" : to_svg(drawing, line),
                              table(drawing.lines[line].rows));
    }
    const std::string title = escape_markup(drawing.title);
    const std::string overview =
        drawing.points.empty()
            ? fmt::format("<h1>{}</h1>\n<p>{}</p>\n", title, escape_markup(drawing.subtitle))
            : to_svg(drawing, Key::hidden);
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n"
        "<style>{}</style>\n{}<nav>\n{}</nav>\n{}</html>\n",
        title, style, overview, contents, sheets);
}

}  // namespace journeyman
