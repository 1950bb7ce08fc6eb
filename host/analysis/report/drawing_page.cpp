#include <fmt/format.h>

#include "figures/markup.hpp"
#include "report/drawing.hpp"

namespace journeyman {
namespace {

constexpr std::string_view sheet_style = R"(
nav { columns: 20em; margin: 1em 0 }
nav a { display: block; color: inherit; text-decoration: none; padding: .15em 0 }
i { display: inline-block; width: .8em; height: .8em; border-radius: 50%; margin-right: .5em; print-color-adjust: exact }
section { border-top: 1px solid var(--line); margin-top: 2em }
h2 { font-size: 1.2em }
th { border-bottom: 2px solid var(--axis) }
tr { break-inside: avoid }
@media print { body { margin: 0 } section { break-before: page; border: 0; margin: 0 } }
)";

std::string heading(const Drawing& drawing, std::size_t line) {
    return fmt::format("<i style=\"background:{}\"></i>{}", palette::colour(line),
                       escape_markup(drawing.lines[line].title));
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
                              html_table(drawing.lines[line].rows));
    }
    const std::string overview =
        drawing.points.empty()
            ? fmt::format("<h1>{}</h1>\n<p>{}</p>\n", escape_markup(drawing.title),
                          escape_markup(drawing.subtitle))
            : to_svg(drawing, Key::hidden);
    return figure_page(drawing.title, sheet_style,
                       fmt::format("{}<nav>\n{}</nav>\n{}", overview, contents, sheets));
}

}  // namespace journeyman
