// Tests between every two solvers, or between each and the control.
'use strict';

const isSignificant = pair => pair.holm_p < report.significance_level;
const pairOf = (group, a, b) => group.pairs.find(p => p.solver === a && p.against === b || p.solver === b && p.against === a);
const scoreOf = (pair, prefix = '') => ['won', 'tied', 'lost'].map(key => pair[prefix + key]);

function headToHead(group, width) {
    if (group.leader_pairs_only) return 'There are too many solvers to draw every pair.';
    const solvers = group.standings.map(standing => standing.solver);
    // A name that is wider than its column would be slanted, and cut off.
    const widest = widestOf(distinctLabels(solvers, 34));
    const numbered = solvers.length > 5 || (solvers.length + 1.2) * (widest + 12) + 40 > width;
    const cell = (solver, other) => {
        const pair = pairOf(group, solver, other);
        if (!pair) return null;
        const [won, tied, lost] = pair.solver === solver ? scoreOf(pair) : scoreOf(pair).reverse();
        const text = `${won}–${tied}–${lost}`;
        return {text: isSignificant(pair) ? `<b>${text}*</b>` : text, tip: `${plain(solver, 200)}<br>against ${plain(other, 200)}`,
                colour: translucent(won > lost ? '#6db1e4' : won < lost ? '#f0a860' : GREY, 0.12 + 0.88 * Math.abs(won - lost) / (won + tied + lost))};
    };
    const places = solvers.map((_, index) => `${index + 1}`);
    return {
        traces: [cellGrid(solvers.map(solver => solvers.map(other => cell(solver, other))))],
        leastWidth: 230 + solvers.length * (32 + 12 * String(group.instances).length),
        layout: {height: 80 + 32 * solvers.length, margin: {t: 46}, showlegend: false,
                 yaxis: namesDownwards(solvers, {fixedrange: true}),
                 xaxis: namedAxis(numbered ? places : solvers, {side: 'top', showline: false, fixedrange: true})},
        caption: "The instances on which the row's solver won, tied and lost against the column's. " +
            (numbered ? 'The columns are in the order of the rows. ' : '') +
            (group.pairs.every(pair => pair.result === 'too few runs') ? 'There are too few runs to test any pair.'
                : 'A star marks a pair that differs significantly over all these instances.'),
    };
}

function pairTable(group) {
    const byRuns = group.instances === 1;
    const prefix = byRuns ? 'runs_' : '';
    const count = (heading, key) => ({heading, format: whole, value: pair => sum(scoreOf(pair, prefix)) ? pair[prefix + key] : null});
    const testable = pair => !byRuns && pair.untestable < sum(scoreOf(pair));
    const tested = (heading, key) => ({heading, format: whole, value: pair => testable(pair) ? pair[key] : null});
    return {
        rows: group.pairs,
        columns: [
            solverColumn(), solverColumn('Against', 'against'),
            count('Won', 'won'), count('Tied', 'tied'), count('Lost', 'lost'), tested('Better', 'better'), tested('Worse', 'worse'),
            numberColumn('Lead', 'advantage', percent, 'The mean relative difference of the means'),
            numberColumn('A12', 'a12', twoPlaces, "The chance that its run beats the other's"),
            numberColumn('Effect', 'rank_biserial', twoPlaces, 'The rank-biserial correlation, from -1 to 1'),
            numberColumn('p', 'p', chance), numberColumn('Holm p', 'holm_p', chance),
            {...textColumn('Result', 'result'), best: isSignificant},
        ],
        caption: (byRuns ? 'Won, Tied and Lost count seeds. ' : 'Won, Tied and Lost count instances. ' + (group.pairs.some(testable)
            ? 'Better and Worse count those on which the runs differ significantly. '
            : 'There are too few runs to test single instances; that takes 6 seeds. ')) +
            (group.instances < report.fewest_instances_tested
                ? "With so few instances, p comes from Wilcoxon's tests on their runs, and speaks for them only."
                : "p is that of Wilcoxon's signed-rank test across the instances.") +
            " Holm's correction allows for the number of pairs." +
            (group.leader_pairs_only ? " Only the leader's pairs are listed." : ''),
    };
}

function pairwiseTests({comparison: {overall, control}, group}) {
    return overall.pairs.length > 0 && [
        !exists(control) && overall.instances > 1 && overall.pairs.length > 1 && !overall.leader_pairs_only &&
            figure('Head to head', [group], width => headToHead(group.value.source, width)),
        tableCard(exists(control) ? 'Against the control' : 'Every pair', [group], () => pairTable(group.value.source)),
    ];
}
