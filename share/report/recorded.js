// What a solver did in the course of one recorded run.
'use strict';

function recordedPlot({end, heuristics, ...series}) {
    const x = series.intensity.map((_, part) => end * (part + 0.5) / series.intensity.length);
    const lines = (yaxis, entries) => entries.filter(([key]) => series[key].some(value => value > 0))
        .map(([key, name, color, dash]) => ({x, y: series[key], yaxis, name, mode: 'lines', connectgaps: true, line: {color, dash, width: 2}}));
    const called = heuristics.filter(({shares}) => shares.some(share => share > 0));
    const heats = [...series.temperature, ...series.accepted_rise].filter(value => value > 0);
    const kept = list => list.filter((_, part) => exists(called[0]?.shares[part]));
    return {
        traces: [
            ...lines('y3', [['temperature', 'temperature', COLOURS[3]], ['accepted_rise', 'mean accepted rise', COLOURS[3], 'dot']]),
            ...lines('y2', [['intensity', 'intensity', INK], ['depth', 'depth', INK, 'dot']]),
            ...called.map(heuristic => ({x: kept(x), y: kept(heuristic.shares), name: heuristic.name, mode: 'lines', stackgroup: 'calls',
                                         fillcolor: heuristicStyle(heuristic, called).colour, line: {width: 0.5, color: 'white'}})),
        ],
        layout: {
            height: 600, showlegend: true, legend: {traceorder: 'normal'}, hovermode: 'x unified',
            xaxis: titled('Budget spent', {tickformat: '~%', range: [0, end]}),
            yaxis: titled('Share of calls', {domain: [0, 0.38], tickformat: '.0%', range: [0, 1]}),
            yaxis2: titled('Intensity, depth', {domain: [0.44, 0.66], range: [0, 1.02]}),
            yaxis3: titled('Temperature', {domain: [0.72, 1], type: 'log', dtick: Math.max(...heats) < 100 * Math.min(...heats) ? 'D2' : 1}),
        },
        caption: 'Means over each fiftieth of the run. The temperature is in units of cost. Where a solver has none, ' +
            'the mean rise in cost that it accepted plays that part.',
    };
}

function recordedRuns({comparison}) {
    const runs = new Choice('Run', comparison.provenance.recorded.map(({run, solver, instance}) =>
        ({label: `${solver} on ${instance}, run ${run}`, run})));
    return runs.value && figure('Course of a recorded run', [runs], () => {
        const made = recordedPlot(report.recorded[runs.value.run]);
        return {...made, caption: `${runs.value.label}. ${made.caption}`};
    });
}
