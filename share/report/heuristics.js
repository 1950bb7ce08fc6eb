// Which heuristics each solver called, which of them paid, and when.
'use strict';

const SHARES = [{label: 'Share of new bests', key: 'new_bests'}, {label: 'Share of calls', key: 'calls'}];
const NO_USAGE = 'No counts of heuristics are stored for these runs.';

const sameHeuristic = (a, b) => a.name === b.name && a.kind === b.kind;
const useOf = (entry, heuristic) => entry.heuristics.find(other => sameHeuristic(other, heuristic));

// Every heuristic that was called, by kind, each with its colour.
function calledHeuristics({scope}) {
    const all = [];
    for (const heuristic of scope.options.flatMap(({source}) => source.detail?.usage ?? []).flatMap(e => e.heuristics)) {
        if (heuristic.calls > 0 && !all.some(other => sameHeuristic(other, heuristic))) all.push(heuristic);
    }
    const kinds = distinct(all.map(heuristic => heuristic.kind));
    return kinds.flatMap(kind => all.filter(heuristic => heuristic.kind === kind))
        .map(heuristic => ({name: heuristic.name, kind: heuristic.kind, ...heuristicStyle(heuristic, all)}));
}

const usageIn = (source, solvers) => solvers.map(solver => ofSolver(source.detail?.usage, solver)).filter(exists);

const legendHeight = heuristics => Math.min(600, 100 + 19 * heuristics.length);

function shareBars(usage, heuristics) {
    const shares = [...SHARES].reverse();
    const traces = shares.flatMap(({key}, panel) => heuristics.map((heuristic, index) => ({
        type: 'bar', orientation: 'h', xaxis: `x${axisNumber(panel)}`,
        x: usage.map(entry => useOf(entry, heuristic)?.[key] ?? 0), y: usage.map((_, place) => place),
        name: heuristic.name, legendgroup: String(index), showlegend: panel === 0,
        marker: {color: heuristic.colour, line: {color: 'white', width: 1}},
        hovertemplate: `%{x:.1%} (${plain(heuristic.kind)})`,
    })));
    const axis = (panel, domain) => titled(shares[panel].label, {domain, range: [0, 1], tickformat: '.0%', dtick: 0.5});
    return {traces, leastWidth: PHONE_WIDTH - 1, layout: {
        height: Math.max(100 + 40 * usage.length, legendHeight(heuristics)), barmode: 'stack', bargap: 0.3,
        legend: {tracegroupgap: 0, traceorder: 'normal'}, xaxis: axis(0, [0, 0.43]), xaxis2: axis(1, [0.57, 1]),
        yaxis: namesDownwards(usage.map(entry => entry.solver)),
    }};
}

function sharePies(usage, heuristics, key, width) {
    const {domains, annotations, height} = panels(usage.map(entry => entry.solver), width > 800 ? 4 : width > PHONE_WIDTH ? 3 : 1, 240, 0.03);
    const traces = usage.map((entry, index) => {
        const values = heuristics.map(heuristic => useOf(entry, heuristic)?.[key] ?? 0);
        return {type: 'pie', domain: domains[index], values, labels: heuristics.map(({name}) => plain(name, 80)),
                text: values.map(share => share >= 0.05 ? `${whole(100 * share)}%` : ''), textinfo: 'text',
                textposition: 'inside', hoverinfo: 'label+percent', sort: false, direction: 'clockwise', hole: 0.35,
                marker: {colors: heuristics.map(({colour}) => colour), line: {color: 'white', width: 1}}};
    });
    return {traces, layout: {annotations, height}};
}

function shareFigure({scope, solvers}, heuristics, form, width) {
    const usage = usageIn(scope.value.source, solvers);
    if (!usage.length) return NO_USAGE;
    return {
        ...form.pies ? sharePies(usage, heuristics, form.pies, width) : shareBars(usage, heuristics),
        caption: 'Means over the runs. A new best is a call that improved the best solution or the archive; its ' +
            "share is the heuristic's utilisation. Heuristics of one kind share a hue.",
    };
}

function kindTable({group, solvers}, heuristics, {key}) {
    const shareOf = (row, kind) => row.heuristics.some(heuristic => exists(heuristic[key]))
        ? sum(row.heuristics.filter(heuristic => heuristic.kind === kind).map(heuristic => heuristic[key])) : null;
    return {
        rows: group.options.flatMap(({label, source}) => usageIn(source, solvers).map(entry => ({...entry, label}))),
        columns: [
            group.options.length > 1 && textColumn('Instances', 'label'), solverColumn(),
            ...distinct(heuristics.map(({kind}) => kind)).map(kind =>
                ({heading: capitalised(kind), value: row => shareOf(row, kind), format: roughPercent})),
        ],
    };
}

function activityPlot({scope, solvers}, heuristics, form, width) {
    const usage = usageIn(scope.value.source, solvers).filter(entry => entry.heuristics.some(h => h.activity));
    if (!usage.length) return 'No activity is stored for these runs.';
    const {domains, annotations, height, columns} =
        panels(usage.map(entry => entry.solver), width > 800 && usage.length !== 4 ? 3 : width > PHONE_WIDTH ? 2 : 1, 230);
    const layout = {annotations, height: Math.max(height, legendHeight(heuristics)), legend: {tracegroupgap: 0, traceorder: 'normal'}};
    const listed = new Set();
    const traces = usage.flatMap((entry, panel) => {
        const n = axisNumber(panel);
        layout[`xaxis${n}`] = {domain: domains[panel].x, anchor: `y${n}`, range: [0, 1], tickformat: '.0%', dtick: 0.5,
                               ...panel + columns >= usage.length && titled('Budget spent')};
        layout[`yaxis${n}`] = {domain: domains[panel].y, anchor: `x${n}`, rangemode: 'tozero', minexponent: 3,
                               ...form.stacked && {tickformat: '.0%', range: [0, 1]},
                               ...panel % columns === 0 && titled(form.label)};
        return heuristics.flatMap((heuristic, index) => {
            const activity = useOf(entry, heuristic)?.activity;
            if (!activity) return [];
            const calls = [0, ...activity];
            const showlegend = !listed.has(index);
            listed.add(index);
            return {
                xaxis: `x${n}`, yaxis: `y${n}`, mode: 'lines', name: heuristic.name, showlegend,
                legendgroup: String(index), legendrank: index + 1, x: calls.map((_, mark) => mark / activity.length),
                ...form.stacked
                    ? {y: calls.map((_, mark) => calls[mark || 1] - calls[(mark || 1) - 1]), stackgroup: `panel${n}`,
                       groupnorm: 'fraction', fillcolor: heuristic.colour, line: {width: 0.5, color: 'white', shape: 'vh'}}
                    : {y: calls, line: {color: heuristic.colour, width: 2}},
            };
        });
    });
    return {traces, layout, caption: form.stacked
        ? 'How the calls were shared out in each twentieth of the budget.'
        : 'The mean number of calls so far. The steeper a line, the more that heuristic was in favour.'};
}

function heuristicUse(view) {
    const heuristics = calledHeuristics(view);
    const forms = new Choice('Form', [{label: 'Bars'}, {label: 'Pies of new bests', pies: 'new_bests'},
                                      {label: 'Pies of calls', pies: 'calls'}]);
    const shares = new Choice('Share', SHARES);
    const courses = new Choice('Form', [{label: 'Calls so far'}, {label: 'Share of calls', stacked: true}]);
    return heuristics.length > 0 && [
        figure('Calls and new bests', [view.scope, forms], width => shareFigure(view, heuristics, forms.value, width)),
        tableCard('By kind of heuristic', [shares], () => kindTable(view, heuristics, shares.value)),
        figure('Activity over time', [view.scope, courses], width => activityPlot(view, heuristics, courses.value, width)),
    ];
}
