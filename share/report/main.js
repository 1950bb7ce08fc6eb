// Puts the page together. It shows one comparison at a time, which the address's fragment names.
'use strict';

const report = JSON.parse(document.getElementById('contents').textContent);

let shownNumber = 0;

function show(number) {
    shownNumber = number;
    const comparison = report.comparisons[number - 1];
    Figure.removeAll();
    Table.all = [];
    const view = viewOf(comparison);
    const sections = SECTIONS.map(([title, make]) => ({title, content: element('div', make(view))}))
        .filter(({content}) => content.hasChildNodes())
        .map(section => ({...section, id: `${number}-${section.title.toLowerCase().replaceAll(' ', '-')}`}));
    fill(document.querySelector('main'),
        element('h1', report.title),
        element('p.byline', `From ${report.database}, by Journeyman ${report.version}`),
        sections.map(({title, content, id}, index) =>
            Object.assign(element('section', index > 0 && element('h2', title), content), {id})));
    fill(document.querySelector('nav'),
        report.comparisons.length > 1 && [element('b', 'Comparisons'), report.comparisons.map(other =>
            Object.assign(linkTo(other), {ariaCurrent: other === comparison ? 'page' : null}))],
        element('b', 'Contents'), sections.map(({title, id}) => link(title, `#${id}`)));
    scrollTo(0, 0);
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

function follow() {
    const wanted = parseInt(location.hash.slice(1), 10);
    const number = report.comparisons[wanted - 1] ? wanted : 1;
    if (number !== shownNumber) show(number);
}

assignColours();
addEventListener('hashchange', follow);
follow();
