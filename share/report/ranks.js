// Average ranks: the critical-difference plot, and bars for each family.
'use strict';

// The longest runs of neighbours that are all `alike`.
function cliques(standings, alike) {
    const found = [];
    standings.forEach((_, first) => {
        const end = standings.findIndex((next, at) => at > first && !standings.slice(first, at).every(one => alike(one, next)));
        const members = standings.slice(first, end < 0 ? undefined : end);
        if (members.length > 1 && members.at(-1) !== found.at(-1)?.at(-1)) found.push(members);
    });
    return found;
}

// By the tests that the headline rests on, as Benavoli et al. (2016) advise.
function barsOfPairs({control}, group, shown) {
    const alike = (a, b) => a === b || !isSignificant(pairOf(group, a.solver, b.solver) ?? {});
    const hub = control ?? (group.leader_pairs_only && shown[0].solver);
    const near = hub && shown.filter(standing => standing.solver === hub || alike(standing, {solver: hub}));
    return {
        bars: !hub ? cliques(shown, alike) : near.length > 1 ? [near] : [],
        meaning: group.pairs.every(pair => pair.result === 'too few runs')
            ? 'There are too few runs to tell any two apart, so the bar joins them all.'
            : `A black bar joins ${hub ? `${hub} to the solvers marked on it, which` : 'solvers that'} ` +
              `Wilcoxon's tests with Holm's correction cannot tell ${hub ? 'from it' : 'apart'}, as in the table of pairs.`,
    };
}

const barsOfRanks = (group, shown, test) => ({
    bars: cliques(shown, (a, b) => b.rank - a.rank < group[test.key]),
    meaning: `A black bar joins solvers that ${test.label} cannot tell apart. It sees only the ranks, and so may disagree ` +
        "with the headline, which rests on Wilcoxon's tests." +
        (exists(group.friedman_p) ? ` Friedman's test of whether any differ gives ${pIs(group.friedman_p)}.` : ''),
});

// As Demšar (2006) draws it. Heights are in lines of text, downwards from the axis.
function criticalDifferencePlot(view, test, width) {
    const group = view.group.value.source;
    const difference = group[test.key];
    if (!exists(group[test.key ?? 'nemenyi_difference'])) return 'This needs two solvers that ran the same two instances or more.';
    const ranked = group.standings.filter(standing => exists(standing.rank));
    const shown = ranked.slice(0, view.solvers.length);
    const last = shown.length < ranked.length ? Math.max(2, Math.ceil(shown.at(-1).rank)) : ranked.length;
    const {bars, meaning} = test.key ? barsOfRanks(group, shown, test) : barsOfPairs(view.comparison, group, shown);
    const half = Math.ceil(shown.length / 2);
    const top = 1 + 0.45 * bars.length;
    const reach = 0.03 * (last - 1);
    let labels, room;
    for (let letters = 34; letters >= 8; letters -= 2) {
        labels = distinctLabels(shown.map(({solver}) => solver), letters);
        room = 12 + widestOf(labels.map(label => `${label}  ${twoPlaces(last)}`));
        if (room <= Math.max(width, PHONE_WIDTH) / 3.2) break;
    }
    const line = (x, y, style, more) => ({x, y, mode: 'lines', line: style, hoverinfo: 'skip', cliponaxis: false, ...more});

    const annotations = [];
    const traces = shown.map(({solver, rank}, place) => {
        const left = place < half;
        const end = left ? 1 - reach : last + reach;
        const depth = top + (left ? place : shown.length - 1 - place);
        const [name, number] = [labels[place], `<b>${twoPlaces(rank)}</b>`];
        annotations.push({x: end, y: depth, xanchor: left ? 'right' : 'left', xshift: left ? -4 : 4,
                          text: left ? `${name}  ${number}` : `${number}  ${name}`});
        return line([rank, rank, end], [0, depth, depth], {color: styleOf(solver).colour, width: 2},
                    {mode: 'lines+markers', marker: {size: [10, 0, 0], opacity: 1}});
    });
    bars.forEach((members, index) => traces.push(line(
        members.map(({rank}) => rank), members.map(() => 0.6 + 0.45 * index), {color: INK, width: 3},
        {mode: 'lines+markers', marker: {size: 8}})));
    const ruler = Math.min(1 + difference, last + reach);
    const fits = ruler === 1 + difference;
    if (test.key) annotations.push({x: 1, y: 0, yshift: 54, xanchor: 'left', text: `critical difference ${twoPlaces(difference)}`});
    const depth = top + half - 0.5;
    return {
        traces, leastWidth: 2 * room + 130,
        layout: {
            height: 80 + 28 * depth, showlegend: false, annotations, margin: {l: room, r: room, t: 70, b: 10},
            shapes: fits ? [{type: 'line', x0: 1, x1: ruler, yref: 'paper', ysizemode: 'pixel', yanchor: 1,
                             y0: 40, y1: 40, line: {color: INK, width: 2}}] : [],
            xaxis: {side: 'top', range: [1 - reach, last + reach], dtick: Math.ceil(25 * last / Math.max(width - 2 * room, 130)), showgrid: false,
                    linecolor: INK, tickcolor: INK, fixedrange: true, automargin: false},
            yaxis: {visible: false, range: [depth, 0], fixedrange: true},
        },
        caption: `Average ranks on ${counted(group.ranked_instances, 'instance')}; further left is better. ${meaning}`,
    };
}

function familyBars(view, measure, width) {
    const groups = view.group.options.filter(option => option.source.ranked_instances > 0);
    const bar = (solver, more) => {
        const values = groups.map(option => ofSolver(option.source.standings, solver)?.[measure.key] ?? null);
        return {type: 'bar', y: values, x: groups.map((_, index) => index), name: solver,
                text: values.map(value => exists(value) ? measure.format(value) : ''),
                textposition: groups.length * view.solvers.length > width / 28 ? 'none' : 'outside', cliponaxis: false,
                marker: {color: styleOf(solver).colour}, hovertemplate: '%{text}', ...more};
    };
    const alone = groups.length === 1;
    return {
        traces: view.solvers.map((solver, index) => bar(solver, alone && {x: [index]})),
        layout: {
            height: 360, showlegend: !alone, barmode: alone ? 'overlay' : 'group', bargap: alone ? 0.5 : 0.25,
            bargroupgap: 0.08,
            xaxis: namedAxis(alone ? view.solvers : groups.map(option => option.label)),
            yaxis: titled(measure.label, {tickformat: measure.ticks}),
        },
        caption: measure.caption,
    };
}

function ranking(view) {
    const {overall, instances} = view.comparison;
    if (overall.standings.filter(standing => exists(standing.rank)).length < 2) return [];
    const tests = new Choice('Test', [{label: "Wilcoxon's tests"}, {label: "Nemenyi's test", key: 'nemenyi_difference'},
                                      {label: "Tukey's test", key: 'tukey_difference'}]);
    const measures = new Choice('Measure', [
        instances.length > 1 && {label: 'Average rank', key: 'rank', format: twoPlaces, caption: 'Lower is better.'},
        {label: 'Mean gap', key: 'gap', format: percent, ticks: '~%',
         caption: `The gap is to the ${overall.gap_basis}; lower is better.`},
        instances.every(instance => instance.hypervolume) &&
            {label: 'Mean hypervolume', key: 'mean', format: amount, caption: 'Higher is better.'},
        {label: 'Formula 1 score', key: 'formula_one', format: decimals(1), caption: 'Higher is better.'},
        {label: 'Seconds per run', key: 'seconds', format: twoPlaces},
    ].filter(measure => measure && overall.standings.some(standing => exists(standing[measure.key]))));
    return [
        overall.ranked_instances > 1 && figure('Critical difference', [view.group, tests],
            width => criticalDifferencePlot(view, tests.value, width)),
        measures.value && figure(view.group.options.length > 1 ? 'By family of instances' : 'Side by side',
            [measures], width => familyBars(view, measures.value, width)),
    ];
}
