#include <fmt/format.h>

#include "figures/markup.hpp"
#include "report/drawing.hpp"

namespace journeyman {
namespace {

constexpr std::string_view sheet_style = R"(
body { overflow-wrap: anywhere; margin-top: 1em }
h1 { margin: 0; font-size: 1.5em }
h2 { margin-bottom: 0; font-size: 1.2em }
p { margin: .2em 0 }
small { color: var(--soft) }
input { box-sizing: border-box; width: 100%; margin: .8em 0 .3em; padding: .5em; font: inherit; font-size: 16px }
nav { columns: 20em; margin: 1em 0 }
nav a, output a { display: block; color: inherit; text-decoration: none; padding: .3em 0; break-inside: avoid }
output a { border-bottom: 1px solid var(--line) }
i { display: inline-block; width: .8em; height: .8em; border-radius: 50%; margin-right: .5em; print-color-adjust: exact }
section { border-top: 1px solid var(--line); margin-top: 2em }
section svg { width: 460px; margin: auto }
th { border-bottom: 2px solid var(--axis) }
th, td { overflow-wrap: break-word }
tr { break-inside: avoid }
tr.title { display: none }
tr.found { background: #fff3c4 }
circle.found { r: 9px; stroke: var(--ink); stroke-width: 3 }
.rows { overflow-x: auto }
@media screen and (max-width: 700px) { figure text { display: none } }
figure { margin: 0 }
@media print {
    body { margin: 0; padding: 0; font-size: 10pt }
    input, output, section > p { display: none }
    section { break-before: page; border: 0; margin: 0 }
    section svg { width: 330px }
    .rows { overflow: visible }
    th, td { padding: .2em .4em }
    td { overflow-wrap: anywhere; min-width: 3em }
    tr.title { display: table-row }
    tr.title th { padding-left: 0; border: 0; font-weight: normal; overflow-wrap: anywhere }
}
)";

// Where a table is too wide, each row becomes a paragraph that names its cells.
constexpr std::string_view paragraph_style = R"(
@media {0} {{
    {1} {{ table-layout: fixed }}
    {1} thead tr:last-child, {1} td:empty {{ display: none }}
    {1} tbody tr {{ display: flex; flex-wrap: wrap; gap: 0 .9em; align-items: baseline; padding: .5em 0 .5em 2.2em; border-bottom: 1px solid var(--line) }}
    {1} td {{ min-width: 0; padding: 0; border: 0; overflow-wrap: anywhere }}
    {1} td:first-child {{ min-width: 1.3em; margin-left: -2.2em }}
    {1} td:nth-child(-n + 3) {{ font-weight: 600 }}
    {1} td + td::before {{ content: attr(data-name) " "; font-size: .8em; font-weight: normal; color: var(--soft) }}
}}
)";

// A point's name goes before other matches, since a short one is in many cells.
constexpr std::string_view finder = R"(<script>
const input = document.querySelector('input'), output = document.querySelector('output');
const spelt = {'Æ': 'AE', 'Œ': 'OE', 'Ø': 'O', 'Ł': 'L', 'Đ': 'D'};
const simple = text => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().toUpperCase()
    .replace(/[ÆŒØŁĐ]/g, letter => spelt[letter]).trim();
let rows;
const readRows = () => [...document.querySelectorAll('section table')].flatMap(table => {
    const named = [...table.tHead.lastChild.cells].findIndex(cell => cell.textContent === 'name');
    return [...table.tBodies[0]?.rows ?? []].map(row => {
        const cells = [...row.cells].map(cell => cell.textContent);
        return {row, cells, name: cells[named], text: simple(cells.join(' '))};
    });
});
input.oninput = () => {
    rows ??= readRows();
    const wanted = simple(input.value), words = wanted.split(/\s+/);
    const hits = wanted ? rows.filter(({text}) => words.every(word => text.includes(word))) : [];
    const all = [hits.filter(({name}) => simple(name ?? '') === wanted), hits.filter(({text}) => text.includes(wanted))]
        .find(closer => closer.length) ?? hits;
    const shown = all.slice(0, 20);
    document.querySelectorAll('.found').forEach(old => old.classList.remove('found'));
    output.replaceChildren(...shown.map(({row, cells, name}) => {
        const sheet = row.closest('section'), link = document.createElement('a');
        row.classList.add('found');
        link.href = '#' + sheet.id;
        link.textContent = `${sheet.querySelector('h2').textContent.split(':')[0]}, number ${cells[0]}: ` +
            [...new Set([name, ...cells.slice(1, 4)])].filter(Boolean).join(', ');
        link.onclick = () => { row.scrollIntoView({block: 'center'}); return false; };
        return link;
    }), all.length > shown.length ? `and ${all.length - shown.length} more` : wanted && !all.length ? 'Nothing matches.' : '');
    for (const point of document.querySelectorAll('figure circle')) {
        if (shown.some(({name}) => name === point.textContent)) point.classList.add('found');
    }
};
document.querySelector('figure').onclick = ({target}) => {
    if (target.matches('circle')) {
        input.value = target.textContent;
        input.oninput();
        input.scrollIntoView({block: 'nearest'});
    }
};
</script>
)";

}  // namespace

std::string to_page(const Drawing& drawing, std::string_view more) {
    const std::string source =
        fmt::format("<p><small>{}</small></p>\n", escape_markup(drawing.source));
    std::string notes;
    std::string contents;
    std::string sheets;
    for (std::size_t index = 0; index < drawing.lines.size(); ++index) {
        const Drawing::Line& line = drawing.lines[index];
        if (line.is_note()) {
            notes += fmt::format("<p>{}</p>\n", escape_markup(line.title));
        }
        if (line.rows.empty()) {
            continue;
        }
        const std::string heading = fmt::format(
            "<i style=\"background:{}\"></i>{}",
            line.points.empty() && !drawing.points.empty() ? palette::axis : palette::colour(index),
            escape_markup(line.title));
        contents += fmt::format("<a href=\"#sheet{}\">{}</a>\n", index + 1, heading);
        sheets += fmt::format(
            "<section id=\"sheet{}\">\n<h2>{}</h2>\n{}{}<div class=\"rows\">{}</div></section>\n",
            index + 1, heading, source, line.points.empty() ? "" : to_svg(drawing, index),
            html_table(line.rows, fmt::format("{}. {}.", line.title.substr(0, line.title.find(':')),
                                              drawing.source)));
    }
    return figure_page(
        drawing.title,
        std::string(sheet_style) +
            fmt::format(paragraph_style, "screen and (max-width: 700px)", ".wide") +
            fmt::format(paragraph_style, "all", ".wider"),
        fmt::format("<h1>{}</h1>\n<p>{}</p>\n{}"
                    R"(<input type="search" placeholder="Find a name or an address" )"
                    R"(aria-label="Find"{}><output></output>)"
                    "\n<figure>{}</figure>\n{}<nav>\n{}</nav>\n<figure>{}</figure>{}{}",
                    escape_markup(drawing.title), escape_markup(drawing.subtitle), source,
                    sheets.empty() ? " hidden" : "",
                    drawing.points.empty() ? "" : to_svg(drawing, Key::hidden), notes, contents,
                    more, sheets, finder));
}

}  // namespace journeyman
