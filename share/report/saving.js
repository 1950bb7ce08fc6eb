// Files that the reader takes away.
'use strict';

function save(name, extension, text) {
    const address = URL.createObjectURL(new Blob([text]));
    const stem = name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '').slice(0, 120);
    Object.assign(link('', address), {download: `${stem}.${extension}`}).click();
    setTimeout(() => URL.revokeObjectURL(address), 60000);
}

const fullTitle = (title, choices) =>
    [title, ...choices.filter(choice => choice.options.length > 1).map(choice => choice.value.label)].join(', ');

// The headings, and then the values at full precision.
const valuesOf = ({columns, rows}) =>
    [columns.map(column => column.heading), ...rows.map(row => columns.map(column => column.value(row) ?? null))];

// An apostrophe keeps a spreadsheet from running text as a formula.
function delimited(table, separator) {
    const cell = value => {
        const text = typeof value === 'string' ? value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'") : String(value ?? '');
        return /[,;\t"\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    };
    return valuesOf(table).map(row => `${row.map(cell).join(separator)}\n`).join('');
}

const LATEX_SIGNS = {
    '\\': '\\textbackslash{}', '^': '\\textasciicircum{}', '~': '\\textasciitilde{}', '<': '\\textless{}',
    '>': '\\textgreater{}', '|': '\\textbar{}', '`': '\\textasciigrave{}', '[': '{[}', '*': '{*}', '–': '--',
};
const latexText = text => String(text).replace(/\s+/g, ' ').replace(/-(?=-)|[\\^~<>|`[*–{}$&#%_]/g,
    sign => sign === '-' ? '-{}' : LATEX_SIGNS[sign] ?? `\\${sign}`);

// A float cannot break across pages, so a long table becomes several.
function latex({columns, rows}, title) {
    const MOST_ROWS = 40;
    const cell = (column, row) => {
        const text = latexText(textOf(column, row)).replace(/^-(?=\d)/, column.format ? () => '$-$' : '-');
        return (column.note?.(row) ? `${latexText(column.note(row))} ` : '') + (column.best?.(row) ? `\\textbf{${text}}` : text);
    };
    const line = cells => `${cells.join(' & ')} \\\\\n`;
    let text = '% This needs \\usepackage{booktabs}.\n';
    for (let first = 0; first < rows.length; first += MOST_ROWS) {
        text += '\\begin{table}[htbp]\n\\centering\\footnotesize\\tabcolsep=4pt\n' +
            `\\caption{${latexText(title)}${first ? ', continued' : ''}.}\n` +
            `\\begin{tabular}{${columns.map(column => column.format ? 'r' : 'l').join('')}}\n\\toprule\n` +
            `${line(columns.map(column => latexText(column.heading)))}\\midrule\n` +
            rows.slice(first, first + MOST_ROWS).map(row => line(columns.map(column => cell(column, row)))).join('') +
            '\\bottomrule\n\\end{tabular}\n\\end{table}\n';
    }
    return text;
}
