#include "figures/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/text.hpp"

namespace journeyman {
namespace {

std::string attributes_of(Svg::Stroke stroke) {
    return fmt::format(R"(fill="none" stroke="{}" stroke-width="{:.2g}" stroke-opacity="{}")",
                       stroke.colour, stroke.width, stroke.opacity);
}

}  // namespace

const std::vector<std::string>& palette::colours() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> made(series.begin(), series.end());
        made.resize(240);
        for (std::size_t index = series.size(); index < made.size(); ++index) {
            // Steps of the golden angle keep near numbers apart in hue.
            const auto channel = [&](double hue) {
                const double wave = std::cos(2.39996 * static_cast<double>(index) + 1.3 - hue);
                return std::lround(130 - 25 * static_cast<double>(index % 3) + 80 * wave);
            };
            made[index] =
                fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(2.1), channel(4.2));
        }
        return made;
    }();
    return all;
}

std::string escape_markup(std::string_view bytes) {
    const std::string text = as_utf8(bytes);
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (const auto next = std::string_view(text).substr(at, 3);
            next == "\uFFFE" || next == "\uFFFF") {
            escaped += "\uFFFD";  // XML forbids those two.
            at += 2;
        } else if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(c));
        } else {
            // XML forbids most control characters, even as references.
            escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
    return escaped;
}

void Svg::heading(std::string_view title, std::string_view subtitle) {
    text({36, 32}, "start", title, palette::text, R"(font-size="20" font-weight="600")");
    text({36, 53}, "start", subtitle, palette::faint_text, R"(font-size="14")");
}

// The white edge keeps it legible above points and lines.
void Svg::text(Pixel at, const char* anchor, std::string_view text, const char* colour,
               std::string_view attributes) {
    body_ += fmt::format(
        "<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"{}\" stroke=\"white\" "
        "stroke-width=\"3\" paint-order=\"stroke\" {}>{}</text>\n",
        at.x, at.y, anchor, colour, attributes, escape_markup(text));
}

void Svg::line(Pixel from, Pixel to, Stroke stroke) {
    shape("path", fmt::format(R"(d="M{:.1f} {:.1f}L{:.1f} {:.1f}" {})", from.x, from.y, to.x, to.y,
                              attributes_of(stroke)));
}

void Svg::polyline(std::span<const Pixel> corners, Stroke stroke, std::string_view tip) {
    std::string points;
    for (const Pixel& corner : corners) {
        points += fmt::format("{:.1f},{:.1f} ", corner.x, corner.y);
    }
    shape("polyline",
          fmt::format(R"(points="{}" {} stroke-linejoin="round")", points, attributes_of(stroke)),
          tip);
}

void Svg::circle(Pixel at, double radius, const char* fill, std::string_view tip,
                 std::string_view attributes) {
    shape("circle",
          fmt::format(R"(cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" {})", at.x, at.y, radius,
                      fill, attributes),
          tip);
}

void Svg::shape(const char* element, std::string_view attributes, std::string_view tip) {
    body_ += tip.empty() ? fmt::format("<{} {}/>\n", element, attributes)
                         : fmt::format("<{0} {1}><title>{2}</title></{0}>\n", element, attributes,
                                       escape_markup(tip));
}

std::string Svg::finish(double height, double own_width) const {
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1}\" width=\"{0}\" "
        "height=\"{1}\" font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"{2}\">\n"
        "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{3}</svg>\n",
        own_width, std::ceil(height), palette::text, body_);
}

std::string page_head(std::string_view title, std::string_view style) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:">
<title>{}</title>
<style>:root {{ --ink: {}; --soft: {}; --axis: {}; --line: {}; --highlight: {} }}
{}</style>
</head>
)",
                       escape_markup(title), palette::text, palette::faint_text, palette::axis,
                       palette::grid, palette::highlight, style);
}

std::string figure_page(std::string_view title, std::string_view style, std::string_view body) {
    const std::string shared = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); max-width: 900px; margin: 2em auto; padding: 0 1em }
svg { display: block; max-width: 100%; height: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .3em .6em; border-bottom: 1px solid var(--line) })";
    return fmt::format("{}<body>\n{}</body>\n</html>\n",
                       page_head(title, shared + std::string(style)), body);
}

std::string html_table(const std::vector<std::vector<std::string>>& rows, std::string_view title) {
    const std::size_t columns = rows.front().size();
    const bool wide = columns > 4;
    const bool wider = columns > 9;  // Its rows are always paragraphs, in one column.
    std::string html = fmt::format("<table{}><thead>", wider  ? " class=\"wide wider\""
                                                       : wide ? " class=\"wide\""
                                                              : "");
    if (!title.empty()) {
        html += fmt::format(R"(<tr class="title"><th colspan="{}">{}</th></tr>)",
                            wider ? 1 : columns, escape_markup(title));
    }
    for (const auto& row : rows) {
        const bool first = &row == &rows.front();
        html += "<tr>";
        for (std::size_t at = 0; at < row.size(); ++at) {
            html += fmt::format("<{0}{1}>{2}</{0}>", first ? "th" : "td",
                                wide && !first && at < columns
                                    ? " data-name=\"" + escape_markup(rows.front()[at]) + '"'
                                    : "",
                                escape_markup(row[at]));
        }
        html += first ? "</tr></thead>\n" : "</tr>\n";
    }
    return html + "</table>\n";
}

}  // namespace journeyman
