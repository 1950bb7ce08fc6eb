// What the runs at several budgets say.
'use strict';

function budgetPlot({comparison, group: {value: {source}}, solvers}) {
    const baseline = comparison.control ?? comparison.solvers[0];
    const target = source.budgets.findLast(row => row.solver === baseline);
    const unit = (target ?? source.budgets[0])?.unit;
    const rows = source.budgets.filter(row => row.unit === unit && exists(row.gap));
    if (!rows.length) return 'No solver has a mean gap at its budgets here.';
    return {
        traces: distinct([...solvers, baseline]).map(solver => {
            const own = rows.filter(row => row.solver === solver);
            const {colour, dash, symbol} = styleOf(solver);
            return {x: own.map(row => row.budget), y: own.map(row => row.gap), name: solver, mode: 'lines+markers',
                    line: {color: colour, dash, width: 2}, marker: {symbol, size: 8}};
        }),
        layout: {
            showlegend: true, xaxis: titled(`Budget in ${unit}`, {type: 'log', dtick: 'D2'}),
            yaxis: titled(`Mean gap to the ${source.gap_basis}`, {tickformat: '~%', hoverformat: '.3%'}),
            shapes: exists(target?.gap) ? [{type: 'line', xref: 'paper', x0: 0, x1: 1, y0: target.gap, y1: target.gap,
                                            line: {color: GREY, dash: 'dash', width: 1.5}}] : [],
        },
        caption: `Each point is a set of whole runs at that budget. The dashed line is the final quality of ${baseline}.`,
    };
}

function speedups(view) {
    const {comparison: {overall, families}, group} = view;
    return [
        overall.speedups.length > 0 && tableCard('Speed-ups', [], () => ({
            rows: group.options.flatMap(({label, source}) => source.speedups.map(row => ({...row, label}))),
            columns: [families.length > 0 && textColumn('Instances', 'label'), solverColumn(), solverColumn('Against', 'against'),
                      {heading: 'Speed-up', value: row => row.speedup ?? row.text,
                       format: value => typeof value === 'string' ? value : twoPlaces(value)},
                      textColumn('95% interval', 'interval_text')],
            caption: "How many times sooner each solver reaches the other's final mean quality. A bound means that this lies " +
                'outside the budgets that were run.' + (families.length ? ' Over all instances it is the geometric mean of the families, without those whose speed-up needs smaller budgets.' : ''),
        })),
        overall.budgets.length > 0 && [
            figure('Quality by budget', [group], () => budgetPlot(view)),
            tableCard('Each budget', [group], () => ({rows: group.value.source.budgets, columns: [
                solverColumn(), numberColumn('Budget', 'budget', amount), textColumn('Unit', 'unit'), numberColumn('Runs', 'runs', whole),
                {heading: 'Unsolved', value: row => row.unsolved || null, format: whole}, numberColumn('Mean gap', 'gap', percent),
            ]})),
        ],
    ];
}
