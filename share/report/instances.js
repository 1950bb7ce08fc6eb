// The results on each instance, as a table and as box plots.
'use strict';

const MOST_DOTS = 200;

const membersOf = (comparison, group) =>
    comparison.instances.filter(instance => group === comparison.overall || instance.family === group.family);

const unsolvedOf = result => result?.failed + result?.infeasible;

function resultColumn(solver, statistic, contest) {
    const result = instance => ofSolver(instance.results, solver);
    const value = instance => result(instance)?.[statistic.key];
    const bestValue = instance => {
        const sign = statistic.natural && instance.sense === 'max' ? -1 : 1;
        return sign * instance.results.reduce((least, r) => Math.min(least, sign * (r[statistic.key] ?? sign * Infinity)), Infinity);
    };
    return {
        heading: solver, solver: true, value, format: statistic.format,
        best: instance => contest && !statistic.unmarked && value(instance) === bestValue(instance),
        note: instance => unsolvedOf(result(instance)) && `(${unsolvedOf(result(instance))} unsolved)` || null,
    };
}

function instanceTable({comparison, group, solvers}, statistic) {
    const rows = membersOf(comparison, group.value.source);
    return {
        rows,
        columns: [
            textColumn('Instance', 'name'),
            group.value.source === comparison.overall && comparison.families.length > 0 && textColumn('Family', 'family'),
            numberColumn(capitalised(group.value.source.gap_basis), 'best', amount),
            ...solvers.map(solver => resultColumn(solver, statistic, solvers.length > 1)),
        ],
        caption: `Values are of the ${distinct(rows.map(instance => instance.measure)).join(' or ')}. ` +
            'Means cover the solved runs; in medians, unsolved runs count as worst.',
    };
}

// The dots of a box, spread evenly across it. Of very many, an even choice is shown.
function dots(values, place, solver, text) {
    const stride = Math.ceil(values.length / MOST_DOTS);
    const kept = list => list?.filter((_, index) => index % stride === 0);
    const x = kept(values);
    return {x, y: x.map((_, index) => place + 0.4 * ((0.5 + index * 0.618) % 1 - 0.5)), text: kept(text),
            mode: 'markers', name: solver, hovertemplate: text ? '%{text}: %{x:.2%}' : '%{x}',
            marker: {color: styleOf(solver).colour, size: 6, opacity: 0.65}};
}

function box(place, solver, more) {
    const {colour} = styleOf(solver);
    return {type: 'box', orientation: 'h', name: solver, y0: place, width: 0.62, boxpoints: false,
            hoverinfo: 'skip', line: {color: colour, width: 1.5}, fillcolor: translucent(colour, 0.16), ...more};
}

function boxesOfRuns(instance, solvers) {
    return {
        traces: solvers.flatMap((solver, place) => {
            const r = ofSolver(instance.results, solver);
            const [q1, q3] = [r?.lower_quartile, r?.upper_quartile].sort((a, b) => a - b);
            const [low, high] = [r?.best, r?.worst ?? (instance.sense === 'max' ? q1 : q3)].sort((a, b) => a - b);
            return [
                ...exists(q3) ? [box(place, solver, {q1: [q1], median: [r.median], q3: [q3],
                                                     lowerfence: [low], upperfence: [high]})] : [],
                dots(ofSolver(instance.detail.values, solver)?.values ?? [], place, solver),
            ];
        }),
        xaxis: titled(capitalised(instance.measure)),
        known: instance.best_is_known ? instance.best : null,
        caption: `A dot for each solved run on ${instance.name}; ${instance.sense === 'max' ? 'right' : 'left'} is better.`,
    };
}

// Boxes compare only if they cover the same instances, so a name says when its box has fewer.
function boxesOfGaps(comparison, group, solvers) {
    const members = membersOf(comparison, group);
    const gapOf = solver => instance => ofSolver(instance.results, solver)?.gap;
    const solvedBy = solver => members.filter(instance => exists(gapOf(solver)(instance)));
    const shortfall = count => count < members.length ? ` (${whole(count)} of ${whole(members.length)})` : '';
    return {
        traces: solvers.flatMap((solver, place) => {
            const solved = solvedBy(solver);
            const gaps = solved.map(gapOf(solver));
            return [box(place, solver, {x: gaps}), dots(gaps, place, solver, solved.map(instance => plain(instance.name)))];
        }),
        notes: solvers.map(solver => shortfall(solvedBy(solver).length)),
        xaxis: titled(`Mean gap to the ${group.gap_basis}`, {tickformat: '~%'}),
        caption: 'A dot for each solved instance; left is better. Choose an instance to see its runs.',
    };
}

function boxPlot({comparison, scope, solvers}) {
    const {source} = scope.value;
    const {traces, notes, xaxis, known, caption} =
        source.results ? boxesOfRuns(source, solvers) : boxesOfGaps(comparison, source, solvers);
    if (!traces.some(trace => trace.x?.length)) return 'There are no values to draw here.';
    return {
        traces,
        layout: {
            height: 100 + 42 * solvers.length, showlegend: false, xaxis,
            yaxis: namesDownwards(solvers.map((name, at) => name + (notes?.[at] ?? ''))),
            shapes: exists(known) ? [{type: 'line', x0: known, x1: known, yref: 'paper', y0: 0, y1: 1,
                                      line: {color: GREY, dash: 'dash', width: 1.5}}] : [],
        },
        caption: `${caption} Boxes show the median and quartiles, and whiskers the range.` +
            (exists(known) ? ' The dashed line is the best known value.' : ''),
    };
}

function instanceResults(view) {
    const {instances} = view.comparison;
    const statistics = new Choice('Statistic', [
        {label: 'Mean', key: 'mean', format: amount, natural: true},
        {label: 'Median', key: 'median', format: amount, natural: true},
        {label: 'Best', key: 'best', format: amount, natural: true},
        {label: 'Worst', key: 'worst', format: amount, natural: true},
        {label: 'Standard deviation', key: 'sd', format: amount, unmarked: true},
        {label: 'Mean gap', key: 'gap', format: percent},
        {label: 'Best gap', key: 'best_gap', format: percent},
        {label: 'Rank', key: 'rank', format: String},
        {label: 'Points of the front', key: 'points', format: whole, unmarked: true},
        {label: 'Seconds', key: 'seconds', format: twoPlaces, unmarked: true},
    ].filter(({key}) => instances.some(instance => instance.results.some(result => exists(result[key])))));
    const detailed = instances.filter(instance => instance.detail).length;
    return view.solved && [
        figure('Spread of the results', [view.scope], () => boxPlot(view)),
        tableCard('Each instance', [view.group, statistics], () => instanceTable(view, statistics.value)),
        detailed < instances.length && element('p.caption',
            `Figures of single instances are kept for ${whole(detailed)} of the ${whole(instances.length)}.`),
    ];
}
