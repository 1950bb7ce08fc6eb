// The opening: who won, by how much, how surely, and what makes that doubtful.
'use strict';

const tile = (name, value, note) => element('div', element('dt', name), element('dd.value', value), element('dd', note));

function winnerTiles({verdict, overall, control}) {
    const first = ofSolver(overall.standings, verdict.winner);
    const {pair} = verdict;
    const byRuns = pair && pair.won + pair.tied + pair.lost === 1 && pair.runs_won + pair.runs_tied + pair.runs_lost > 1;
    const rival = pair?.against === control ? 'the control' : 'the runner-up';
    return [
        tile(verdict.significant ? 'Winner' : 'First', solverLabel(first.solver), overall.ranked_instances > 1
            ? `first on ${whole(first.wins)} of ${counted(overall.ranked_instances, 'instance')}`
            : counted(first.runs, 'run')),
        pair && [
            tile('Won, tied, lost', scoreOf(pair, byRuns ? 'runs_' : '').join(' – '), `${byRuns ? 'seeds' : 'instances'}, against ${rival}`),
            exists(pair.advantage) && (pair.advantage < 0
                ? tile('Mean of solved runs', `${percent(-pair.advantage)} worse`, verdict.reason)
                : tile('Mean lead', percent(pair.advantage), `over ${rival}`)),
            verdict.too_few_runs
                ? tile('Significant', 'Too few runs', `p could not fall below ${chance(pair.least_holm_p)}`)
                : tile('Significant', verdict.significant ? 'Yes' : pair.result === 'worse' ? 'Behind' : 'No',
                       `${pIs(pair.holm_p)}, at the level ${report.significance_level}`),
        ],
    ];
}

function answer(view) {
    const {comparison} = view;
    const {verdict} = comparison;
    const unsolved = comparison.failed + comparison.infeasible;
    return [
        element('div.answer',
            comparison.title !== report.title && element('p.subject', comparison.title),
            element('h2', verdict.headline), element('p', verdict.detail),
            element('dl.tiles', exists(verdict.winner) && winnerTiles(comparison),
                tile('Runs', whole(comparison.runs),
                     `${counted(comparison.solvers.length, 'solver')}, ` +
                     counted(comparison.instances.length, 'instance') +
                     (unsolved ? `, ${whole(unsolved)} unsolved` : '') +
                     (comparison.shorter_runs ? `; ${whole(comparison.shorter_runs)} more at shorter budgets` : '')))),
        comparison.warnings.map(({kind, text}) => kind === 'training'
            ? element('p.warning.training', element('b', 'Tested on training data. '), text)
            : element('p.warning', text)),
        standingsCard(view),
        report.comparisons.length > 1 && tableCard('All comparisons in this report', [], () => ({rows: report.comparisons, columns: [
            {heading: 'Comparison', value: other => other.title, show: linkTo},
            {heading: 'Answer', value: other => other.verdict.headline},
            numberColumn('Runs', 'runs', whole),
        ]})),
    ];
}

function standingsCard({comparison, group}) {
    return tableCard('Standings', [group], () => {
        const {standings, gap_basis: basis, instances} = group.value.source;
        const members = membersOf(comparison, group.value.source);
        const fronts = members.every(instance => instance.hypervolume);
        const contest = standings.length > 1;
        // `sign` is 1 where less is better.
        const marked = (column, sign) => {
            const values = standings.filter(s => exists(s.rank)).map(column.value).filter(exists);
            const best = values.reduce((a, b) => sign * a <= sign * b ? a : b, values[0]);
            return {...column, best: s => contest && exists(best) && column.value(s) === best};
        };
        const nonzero = (heading, value) => ({heading, value: s => value(s) || null, format: whole});
        return {
            rows: standings,
            columns: [
                solverColumn(),
                contest && marked(numberColumn('Average rank', 'rank', twoPlaces), 1),
                marked(numberColumn('Mean gap', 'gap', percent), 1),
                (fronts || instances === 1) && marked(
                    numberColumn(fronts ? 'Hypervolume' : 'Mean', 'mean', amount), members[0].sense === 'max' ? -1 : 1),
                marked(numberColumn('Of the mean front', 'mean_front_hypervolume', amount,
                                    'The hypervolume of the mean point for each preference'), -1),
                marked(numberColumn('Found', 'share_found', roughPercent, 'Of the known front'), -1),
                numberColumn('Points', 'points', whole),
                contest && instances > 1 && marked(numberColumn('Wins', 'wins', whole, 'First, alone or not'), -1),
                contest && marked(numberColumn('Formula 1', 'formula_one', decimals(1), 'The score of CHeSC 2011'), -1),
                numberColumn('Runs', 'runs', whole),
                nonzero('Infeasible', s => s.infeasible),
                nonzero('Failed', s => s.failed),
                nonzero('To run', s => s.unfinished + s.missing),
                numberColumn('Seconds', 'seconds', twoPlaces),
                numberColumn('Steps', 'steps', whole),
            ],
            caption: `Gaps are to the ${basis}. Seconds and steps are a run's mean. Click a heading to sort.` +
                (comparison.drawn_solvers < comparison.solvers.length
                    ? ` The figures show the first ${comparison.drawn_solvers} solvers.` : ''),
        };
    });
}
