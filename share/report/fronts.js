// The solvers' Pareto fronts, over the known one.
'use strict';

// The known front comes first, so that it lies below the others.
function frontsOf({known, found}) {
    return [
        ...known ? [{name: 'known front', columns: known, colour: '#b4bdc7', symbol: 'circle', known: true, larger: 1}] : [],
        ...found.map(({solver, columns, size}) =>
            ({name: solver + (size ? ` (${whole(size)})` : ''), columns, ...styleOf(solver)})),
    ];
}

const frontMarker = (front, size) =>
    ({color: front.colour, symbol: front.symbol, size: size + (front.larger ?? 0), opacity: front.known ? 1 : 0.8});

function frontPairs(fronts, objectives) {
    const pairs = objectives.length === 2 ? [[0, 1]] : [[0, 1], [0, 2], [1, 2]];
    const {domains} = panels(pairs.map(() => ''), 3, 400, 0.11);
    const layout = pairs.length === 1 ? {height: 540} : {height: 380, legend: {orientation: 'h', y: 1.02, yanchor: 'bottom'}};
    const traces = pairs.flatMap(([across, up], panel) => {
        const n = axisNumber(panel);
        layout[`xaxis${n}`] = titled(objectives[across], {domain: domains[panel].x, anchor: `y${n}`});
        layout[`yaxis${n}`] = titled(objectives[up], {anchor: `x${n}`});
        return fronts.map((front, index) => ({
            xaxis: `x${n}`, yaxis: `y${n}`, x: front.columns[across], y: front.columns[up], mode: 'markers',
            name: front.name, legendgroup: String(index), showlegend: panel === 0,
            marker: frontMarker(front, pairs.length === 1 ? 6 : 4),
        }));
    });
    return {traces, layout, leastWidth: pairs.length > 1 ? PHONE_WIDTH : 0};
}

const EYE = {x: 1.75, y: 1.15, z: 0.7};

const rangesOf = (fronts, objectives) => objectives.map((_, k) => {
    const values = fronts.flatMap(front => front.columns[k]);
    return [Math.min(...values), Math.max(...values)];
});
const shareOf = (value, [low, high]) => high > low ? (value - low) / (high - low) : 0.5;

// A parallel projection of the cube that the fronts span, since Plotly's own view is a bitmap.
function frontInSpace(fronts, objectives, eye = EYE) {
    const ranges = rangesOf(fronts, objectives);
    const [turn, tilt] = [Math.atan2(eye.y, eye.x), Math.atan2(eye.z, Math.hypot(eye.x, eye.y))];
    const flat = ([x, y, z]) => ({x: y * Math.cos(turn) - x * Math.sin(turn),
                                  y: z * Math.cos(tilt) - (x * Math.cos(turn) + y * Math.sin(turn)) * Math.sin(tilt)});
    const through = points => ({x: points.map(p => p && flat(p).x), y: points.map(p => p && flat(p).y)});
    const [nearX, nearY] = [Number(eye.x > 0), Number(eye.y > 0)];
    const moved = (point, axis, to) => point.map((at, k) => k === axis ? to : at);
    const far = [1 - nearX, 1 - nearY, 0];
    const grid = [0, 1, 2].flatMap(wall => [1, 2].flatMap(step => [0, 0.25, 0.5, 0.75, 1].flatMap(share =>
        [...[0, 1].map(end => moved(moved(far, (wall + step) % 3, share), (wall + 3 - step) % 3, end)), null])));
    // A corner of each axis, and the direction in which its labels stand off.
    const out = near => 2 * near - 1;
    const edges = [[[0, nearY, 0], [0, out(nearY), 0]], [[nearX, 0, 0], [out(nearX), 0, 0]],
                   [[nearX, 1 - nearY, 0], [out(nearX) / 2, -out(nearY) / 2, 0]]];
    const label = (k, share, distance) => flat(moved(edges[k][0], k, share).map((at, axis) => at + distance * edges[k][1][axis]));
    const short = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 4}).format;
    return {
        traces: [
            {...through(grid), mode: 'lines', line: {color: '#d5dbe1', width: 1}, hoverinfo: 'skip', showlegend: false},
            ...fronts.map(front => ({
                ...through(front.columns[0].map((_, row) => ranges.map((range, k) => shareOf(front.columns[k][row], range)))),
                text: front.columns[0].map((_, row) => front.columns.map(column => amount(column[row])).join(', ')),
                mode: 'markers', name: front.name, marker: frontMarker(front, 5), hoverinfo: 'text+name',
            })),
        ],
        layout: {
            height: 580, xaxis: {visible: false}, yaxis: {visible: false, scaleanchor: 'x'},
            annotations: ranges.flatMap(([low, high], k) => [
                ...[0.25, 0.5, 0.75].map(share => ({...label(k, share, 0.14), text: short(low + share * (high - low)), font: {size: 11}})),
                {...label(k, 0.5, 0.36), text: plain(objectives[k]), textangle: k === 2 ? -90 : 0},
            ]),
        },
    };
}

function turnableFront(fronts, objectives) {
    const axis = k => titled(objectives[k], {gridcolor: '#d5dbe1', tickfont: {size: 11}});
    return {
        inVectors: ({scene}) => frontInSpace(fronts, objectives, scene.camera.eye),
        traces: fronts.map(front => {
            const [x, y, z] = front.columns;
            return {type: 'scatter3d', mode: 'markers', x, y, z, name: front.name,
                    marker: {...frontMarker(front, 3), symbol: 'circle'}};
        }),
        layout: {height: 580, scene: {xaxis: axis(0), yaxis: axis(1), zaxis: axis(2), aspectmode: 'cube',
                                      camera: {eye: {...EYE}, center: {x: 0, y: 0, z: -0.15}}}},
    };
}

// Drawn as plain lines, since Plotly's own parallel coordinates need WebGL and give no vectors.
function frontOnParallelAxes(fronts, objectives) {
    const ranges = rangesOf(fronts, objectives);
    return {
        traces: fronts.map(({columns, colour, name, marked}) => ({
            x: columns[0].flatMap(() => [...objectives.keys(), null]),
            y: columns[0].flatMap((_, row) => [...ranges.map((range, k) => shareOf(columns[k][row], range)), null]),
            text: columns[0].flatMap((_, row) => [...columns.map(column => amount(column[row])), '']),
            mode: 'lines', name, hoverinfo: 'text+name', line: marked ? {color: colour, width: 2} : {color: translucent(colour, 0.5), width: 0.8},
        })),
        layout: {
            height: 460, yaxis: {visible: false, range: [-0.08, 1.08]},
            xaxis: namedAxis(objectives, {showgrid: true, gridcolor: GREY, showline: false,
                                          range: [-0.25, objectives.length - 0.75]}),
            annotations: ranges.flatMap((range, k) => range.map((value, y) =>
                ({x: k, y, yshift: y ? 12 : -12, text: amount(value), bgcolor: 'white'}))),
        },
    };
}

function frontFigure({detail, results}, form) {
    const {objectives} = detail;
    const fronts = frontsOf(detail.fronts);
    const draw = objectives.length === 2 ? frontPairs : objectives.length === 3 ? form.draw : frontOnParallelAxes;
    const {layout, ...made} = draw(fronts, objectives);
    return {
        ...made,
        layout: {...layout, showlegend: true, legend: {itemsizing: 'constant', tracegroupgap: 0, ...layout.legend}},
        caption: (results ? "The front of each solver's median run by hypervolume, with its number of points. Large fronts are thinned."
                          : 'The mean over the instances of the point that each solver offers for each preference, scaled.') +
            (draw === turnableFront ? ' Drag to turn it.' : ''),
    };
}

function paretoFronts({scope, among}) {
    const options = scope.options.filter(({source}) => source.detail?.fronts?.found.length);
    if (!options.length) return [];
    const instances = among(options);
    const inThree = options.some(({source}) => source.detail.objectives.length === 3);
    const forms = new Choice('Form for three objectives', [
        inThree && {label: 'In space', draw: frontInSpace},
        inThree && globalThis.document?.createElement('canvas').getContext('webgl') && {label: 'In space, to turn', draw: turnableFront},
        {label: 'In pairs', draw: frontPairs},
        inThree && {label: 'On parallel axes', draw: frontOnParallelAxes},
    ].filter(Boolean));
    return figure('Pareto fronts', [instances, forms], () => frontFigure(instances.value.source, forms.value));
}
