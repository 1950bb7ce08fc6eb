// Tables that sort by any column, and save as CSV and LaTeX.
//
// A column has a `heading` and a `value` of a row; one without any value is left out. It may have:
//   format  turns a number into text
//   show    turns a row into its cell's content
//   note    a remark on a row's value
//   best    whether a row's cell is marked
//   help    what the heading means
//   solver  whether the heading names one
'use strict';

const FIRST_ROWS = 50;
const MORE_ROWS = 1000;
const compareText = new Intl.Collator('en', {numeric: true}).compare;

function textOf(column, row) {
    const value = column.value(row);
    return exists(value) ? column.format?.(value) ?? value : '–';
}

function cellOf(column, row) {
    const note = column.note?.(row);
    const cell = element(column.format ? 'td.number' : 'td',
        note && element('small', `${note} `), column.show?.(row) ?? textOf(column, row));
    cell.classList.toggle('best', Boolean(column.best?.(row)));
    return cell;
}

// Rows without a value come last in either direction.
function sortedBy(column, direction, rows) {
    const compare = column.format ? (a, b) => a - b : compareText;
    return rows.map(row => [column.value(row), row])
        .sort(([a], [b]) => exists(a) && exists(b) ? direction * compare(a, b) : exists(b) - exists(a))
        .map(([, row]) => row);
}

const withoutEmptyColumns = made =>
    ({...made, columns: made.columns.filter(column => column && made.rows.some(row => exists(column.value(row))))});

class Table {
    static all = [];

    // `make` gives the `columns`, `rows` and `caption`, and is called again when a choice changes.
    constructor(title, choices, make) {
        const name = () => fullTitle(title, choices);
        this.make = make;
        this.shown = FIRST_ROWS;
        this.content = element('div');
        this.element = element('div.card', cardHeader(title, choices,
            button('button', 'Copy', () => navigator.clipboard.writeText(delimited(this.data, '\t'))),
            button('button', 'CSV', () => save(name(), 'csv', delimited(this.data, ','))),
            button('button', 'LaTeX', () => save(name(), 'tex', latex(this.data, name())))), this.content);
        choices.forEach(choice => choice.listeners.push(() => this.update()));
        Table.all.push(this);
        this.update();
    }

    update() {
        const {columns, rows, caption} = this.data = withoutEmptyColumns(this.make());
        const sorted = columns.find(column => column.heading === this.sortedHeading);
        if (sorted) this.data.rows = sortedBy(sorted, this.direction, rows);
        fill(this.content, rows.length ? this.part(columns, this.shown) : element('p.absent', 'There is nothing to list here.'),
             this.shown < rows.length && button('button.more', `Show more of the ${whole(rows.length)} rows`, () => {
                 this.shown += MORE_ROWS;
                 this.update();
             }),
             element('p.caption', caption));
    }

    sortButton(heading, label, index) {
        return button('button', label, () => {
            const {scrollLeft} = this.content.firstChild;
            this.direction = heading === this.sortedHeading ? -this.direction : 1;
            this.sortedHeading = heading;
            this.update();
            this.content.firstChild.scrollLeft = scrollLeft;
            this.content.querySelectorAll('th button')[index].focus({preventScroll: true});
        });
    }

    // Without a count it is for paper, where Chromium would leave the buttons of a repeated heading blank.
    part(columns, count) {
        const labels = columns.map(({heading, solver}) => solver ? solverLabel(heading) : heading);
        const headings = columns.map(({heading, format, help}, index) => Object.assign(
            element(format ? 'th.number' : 'th', count ? this.sortButton(heading, labels[index], index) : labels[index]),
            {title: help ?? '', scope: 'col',
             ariaSort: heading !== this.sortedHeading ? null : this.direction > 0 ? 'ascending' : 'descending'}));
        return element('div.scroller', element('table', element('thead', element('tr', headings)), element('tbody',
            this.data.rows.slice(0, count).map(row => element('tr', columns.map(column => cellOf(column, row)))))));
    }

    // Columns that do not fit the paper go on in further tables, which repeat those that name the rows.
    print() {
        const {columns, rows, caption} = this.data;
        if (!rows.length) return;
        fill(this.content, this.part(columns));
        const widths = [...this.content.querySelectorAll('th')].map(cell => cell.getBoundingClientRect().width);
        const widthOf = part => sum(part.map(column => widths[columns.indexOf(column)]));
        const names = columns.slice(0, columns[1]?.format ? 1 : 2);
        const parts = [[...names]];
        for (const column of columns.slice(names.length)) {
            if (widthOf([...parts.at(-1), column]) > this.content.clientWidth + 0.5) parts.push([...names]);
            parts.at(-1).push(column);
        }
        fill(this.content, parts.map(part => this.part(part)), element('p.caption', caption));
    }
}

function tableCard(title, choices, make) {
    return new Table(title, choices, make).element;
}

const textColumn = (heading, key) => ({heading, value: row => row[key] || null});
const numberColumn = (heading, key, format, help) => ({heading, value: row => row[key], format, help});
const solverColumn = (heading = 'Solver', key = 'solver') =>
    ({heading, value: row => row[key], show: row => solverLabel(row[key])});
