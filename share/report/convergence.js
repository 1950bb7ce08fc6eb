// How good the solutions were as the search went on.
'use strict';

const TIME_AXES = {share: 'Share of the longest run', seconds: 'Seconds', steps: 'Steps'};

function quartileBand(x, line) {
    const known = x.map((_, index) => index).filter(index => exists(line.worse[index]));
    const back = [...known].reverse();
    return {
        x: [...known, ...back].map(index => x[index]),
        y: [...known.map(index => line.better[index]), ...back.map(index => line.worse[index])],
        mode: 'none', fill: 'toself', fillcolor: translucent(styleOf(line.solver).colour, 0.13),
        legendgroup: plain(line.solver, 1000), showlegend: false, hoverinfo: 'skip',
    };
}

function medianLine(x, line) {
    const {colour, dash} = styleOf(line.solver);
    return {x, y: line.median, mode: 'lines', name: line.solver, legendgroup: plain(line.solver, 1000),
            line: {color: colour, dash, width: 2.2}};
}

// A first solution can be so bad that all later ones would lie on one line.
function lateRange(x, lines) {
    const late = x.findIndex(moment => moment >= x.at(-1) / 40);
    const values = lines.flatMap(line => [...line.median.slice(late), ...line.better.slice(late), line.worse.at(-1)])
        .filter(exists);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return high > low ? [low - 0.06 * (high - low), high + 0.06 * (high - low)] : undefined;
}

// From just before the first line comes into view.
function logarithmicRange(x, lines, [low, high] = [-Infinity, Infinity]) {
    const first = x.findIndex((_, index) =>
        lines.some(({median}) => exists(median[index]) && median[index] >= low && median[index] <= high));
    return [x[Math.max(first - 1, 0)], x.at(-1)].map(Math.log10);
}

function convergencePlot({comparison, scope, solvers}, zoom) {
    const {source} = scope.value;
    if (!source.detail?.convergence) return 'No course of the search is stored for these runs.';
    const {axis, x} = source.detail.convergence;
    const lines = solvers.map(solver => ofSolver(source.detail.convergence.lines, solver)).filter(exists);
    const pooled = axis === 'share';
    const range = zoom.late ? lateRange(x, lines) : undefined;
    return {
        traces: [...lines.map(line => quartileBand(x, line)), ...lines.map(line => medianLine(x, line))],
        layout: {
            height: 430, hovermode: 'x unified', showlegend: true, legend: {tracegroupgap: 0},
            xaxis: titled(TIME_AXES[axis], {
                ...zoom.log && {type: 'log', dtick: 'D2', range: logarithmicRange(x, lines, range)},
                ...pooled && {tickformat: '~%', hoverformat: '.1%'},
            }),
            yaxis: titled(pooled ? `Gap to the ${source.gap_basis}` : capitalised(source.measure), {
                range, ...pooled && {tickformat: '~%', hoverformat: '.2%'},
            }),
        },
        caption: 'The median of the runs, and a band between their quartiles. ' +
            (pooled ? 'These are taken on each instance and averaged, for the solvers that have them on all. ' : '') +
            'A line begins when more than half the runs have a solution. Click a name to hide it.' +
            (comparison.instances.some(instance => instance.hypervolume)
                ? ' Hypervolumes before the end are of snapshots, which are thinned and taken at each doubling of the time.' : ''),
    };
}

function convergence(view) {
    const zooms = new Choice('Axes', [{label: 'Log time, close up', log: true, late: true},
                                      {label: 'Log time, whole', log: true},
                                      {label: 'Linear time, close up', late: true}]);
    return view.scope.options.some(({source}) => source.detail?.convergence) &&
        figure('Best so far', [view.scope, zooms], () => convergencePlot(view, zooms.value));
}
