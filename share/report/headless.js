// Stands in for main.js where there is no page. Given `report` and a `request`, it prints the names
// of the tables and figures, or one of them, as JSON.
'use strict';

const cards = [];

function element() { return {style: {}}; }
function figure(title, choices, make) { cards.push({kind: 'figure', title, choices, make}); }
function tableCard(title, choices, make) { cards.push({kind: 'table', title, choices, make}); }

function respond({comparison, kind, title, options, width}) {
    assignColours();
    const view = viewOf(report.comparisons[comparison]);
    SECTIONS.forEach(([, make]) => make(view));
    const offered = cards.filter(card => card.kind === kind);
    const labelsOf = ({choices}) => choices.flatMap(choice => choice.options.map(option => option.label));
    if (!exists(title)) return Object.fromEntries(offered.map(card => [card.title, labelsOf(card)]));
    const unknown = (noun, name, known) => ({error: `unknown ${noun} '${name}'; there are: ${known.join(', ') || 'none'}`});
    // A family's label ends in its size, which need not be given.
    const matches = wanted => label => [label, label.replace(/ \([\d,]+\)$/, '')].some(text => text.toLowerCase() === wanted.toLowerCase());
    const card = offered.find(other => matches(title)(other.title));
    if (!card) return unknown(kind, title, offered.map(other => other.title));
    for (const wanted of options) {
        const chosen = choice => choice.options.find(option => matches(wanted)(option.label));
        const choice = card.choices.find(chosen);
        if (!choice) return unknown('option', wanted, labelsOf(card));
        choice.set(chosen(choice));
    }
    const made = card.make(width);
    if (typeof made === 'string') return {error: made};
    return {caption: made.caption, ...kind === 'table' ? {values: valuesOf(withoutEmptyColumns(made))} : plotOf(made, width)};
}

process.stdout.write(JSON.stringify(respond(request)));
