// The best solution of an instance, as its domain draws it.
'use strict';

const MANY_LINES = 24;

function drawingTraces({x, y, labels, lines, prominent}) {
    const size = Math.max(2, Math.min(8, 75 / Math.sqrt(x.length)));
    const along = paths => ({x: paths.flatMap(path => [...path.map(point => x[point]), null]),
                             y: paths.flatMap(path => [...path.map(point => y[point]), null])});
    const marks = (points, marker, note = () => '') => ({
        x: points.map(point => x[point]), y: points.map(point => y[point]), mode: 'markers', marker,
        text: points.map(point => plain(labels[point]) + note(point)), hoverinfo: 'text',
    });
    const lineOf = new Map(lines.flatMap((line, index) => line.points.map(point => [point, index])));
    // Where many lines meet in a prominent point, their legs to it would hide everything else.
    const inner = points => lines.length > MANY_LINES ? points.filter(point => !prominent.includes(point)) : points;
    const strokes = COLOURS.slice(0, lines.length).flatMap((colour, index) => {
        const paths = lines.filter((_, line) => line % COLOURS.length === index).map(line => line.points);
        const stroke = (shown, color, width) => ({...along(shown), mode: 'lines', line: {color, width}, hoverinfo: 'skip'});
        return [...lines.length > MANY_LINES ? [stroke(paths, translucent(colour, 0.3), 0.6)] : [],
                stroke(paths.map(inner), colour, Math.max(1, size / 4))];
    });
    const ordinary = [...x.keys()].filter(point => !prominent.includes(point));
    return [
        ...strokes,
        marks(ordinary, {size, color: ordinary.map(point => lineOf.has(point) ? styleAt(lineOf.get(point)).colour : GREY)},
              point => lineOf.has(point) ? `<br>${plain(lines[lineOf.get(point)].title, 120)}` : ''),
        marks(prominent, {size: 13, symbol: 'square', color: INK, line: {color: 'white', width: 2}}),
    ];
}

const drawingPlot = (drawing, width) => ({
    traces: drawingTraces(drawing),
    layout: {height: Math.min(600, width), showlegend: false, margin: {l: 0, r: 0, t: 0, b: 0},
             xaxis: {visible: false}, yaxis: {visible: false, scaleanchor: 'x'}},
});

function solutionFigure({name, detail: {solution, objectives}, hypervolume}, width) {
    const values = solution.objectives?.map((value, k) => `${objectives[k] ?? 'value'} ${amount(value)}`).join(', ');
    const description = `${hypervolume ? 'The knee of the best front' : 'The best solution'} on ${name}` +
        `${values ? ` has ${values}` : ''}, by ${solution.solver} in run ${solution.run}.`;
    if (solution.obstacle) return `${description} It cannot be drawn: ${solution.obstacle}.`;
    return {...drawingPlot(solution, width), caption: description};
}

function bestSolutions({scope, among}) {
    const options = scope.options.filter(({source}) => source.detail?.solution);
    const instances = among(options);
    return options.length > 0 && figure('Best solution found', [instances], width => solutionFigure(instances.value.source, width));
}
