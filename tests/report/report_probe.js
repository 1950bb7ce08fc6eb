// Goes through a whole report as a reader would.
const MARKS = '.point, .js-line, path.box, .slice, .gl-container canvas';

// Each menu's first options and its last.
async function tryFigure(card) {
    const shown = Figure.all.get(card.querySelector('.plot'));
    const states = new Set();
    const look = async () => {
        if (shown.stale) shown.draw();
        await pause();
        states.add(card.querySelector('.absent')?.textContent ?? (card.querySelector(MARKS) ? 'drawn' : 'blank'));
        if (/NaN|undefined|\[object/.test(card.textContent)) seen.errors.push(card.textContent);
        all('svg a, svg img, svg script', card).forEach(() => seen.errors.push('a name became markup'));
    };
    await look();
    const labels = all('svg text', card).map(text => text.textContent);
    for (const menu of all('select', card)) {
        for (const index of new Set([1, 2, menu.length - 1, 0].filter(at => at < menu.length))) {
            pick(menu, index);
            if (index > 0) await look();
        }
    }
    return {states: [...states], labels};
}

// The column's texts as they are, after one click and after two.
function trySorting(card, heading) {
    return [0, 1, 2].map(clicks => {
        if (clicks) buttonOf(card, heading).click();
        const {cellIndex} = buttonOf(card, heading).parentNode;
        return all('tbody tr', card).map(row => row.cells[cellIndex].textContent);
    });
}

async function readComparison() {
    const found = {figures: {}, text: document.querySelector('main').textContent};
    found.drawn_at_first = all('.js-plotly-plot').length;
    for (const card of all('figure')) found.figures[card.querySelector('h3').textContent] = await tryFigure(card);
    found.gaps = buttonOf(cardOf('Standings'), 'Mean gap') && trySorting(cardOf('Standings'), 'Mean gap');
    all('div.card select').forEach(menu => pick(menu, menu.length - 1));
    all('table').filter(table => /NaN|undefined|\[object/.test(table.textContent))
        .forEach(table => seen.errors.push(table.textContent));
    seen.markup = (seen.markup ?? 0) + all('main script, main img, nav script, nav img').length;
    return found;
}

seen.comparisons = [];
for (const number of report.comparisons.keys()) {
    location.hash = number + 1;
    await pause();
    seen.comparisons.push(await readComparison());
}
dispatchEvent(new Event('beforeprint'));
await pause();
seen.blank_in_print = all('.plot:empty').length;
seen.bitmaps = [];
for (const card of all('figure').filter(shown => !shown.querySelector('.absent'))) {
    const svg = await savedBy(buttonOf(card, 'SVG'));
    if (!svg.startsWith('<svg') || svg.includes('<image')) seen.bitmaps.push(card.querySelector('h3').textContent);
}
seen.title = document.title;
