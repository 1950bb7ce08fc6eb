// A solver keeps its colour through the whole report. COLOURS, INK and GREY come from the host.
'use strict';

const DASHES = ['solid', 'dash', 'dot', 'dashdot'];
const SYMBOLS = ['circle', 'diamond', 'square', 'cross', 'x'];

// Only the first colours suit colour-blind readers, so dashes tell further lines apart too.
const SAFE_COLOURS = 12;
const styleAt = index => ({
    colour: COLOURS[index % COLOURS.length],
    dash: DASHES[Math.floor(index / SAFE_COLOURS) % DASHES.length],
    symbol: SYMBOLS[index % SYMBOLS.length],
});

const solverStyles = new Map();

function styleOf(solver) {
    if (!solverStyles.has(solver)) solverStyles.set(solver, styleAt(solverStyles.size));
    return solverStyles.get(solver);
}

const translucent = (colour, opacity) => colour + Math.round(255 * opacity).toString(16).padStart(2, '0');

function solverLabel(solver) {
    const swatch = element('i.swatch');
    swatch.style.background = styleOf(solver).colour;
    return element('span.solver', swatch, solver);
}

// A hue for each kind of heuristic, and a shade of it for each heuristic of that kind.
function heuristicStyle(heuristic, all) {
    const hues = new Map([['local-search', 208], ['mutation', 28], ['ruin-recreate', 162],
                          ['crossover', 318], ['reduction', 54], ['exploration', 262]]);
    const kin = all.filter(other => other.kind === heuristic.kind);
    const place = kin.indexOf(heuristic);
    const lightness = Math.round(kin.length > 1 ? 32 + 44 * place / (kin.length - 1) : 45);
    return {colour: `hsl(${hues.get(heuristic.kind) ?? 0}, 68%, ${lightness}%)`,
            dash: DASHES[place % DASHES.length]};
}
