// The runs that solved nothing, and what is needed to repeat the runs.
'use strict';

const settingsText = settings => Object.entries(settings ?? {}).map(([key, value]) => `${key}=${value}`).join(' ') || null;
const span = (least, most, format) => least === most ? format(least) : `${format(least)} to ${format(most)}`;

// The whole hash shows when the pointer rests on it.
function hashed(name, hash) {
    return [name, hash && [' ', Object.assign(element('code', hash.slice(0, 8)), {title: hash})]];
}

const hashedColumn = (heading, name, hash) => ({heading, value: row => name(row) && `${name(row)} ${row[hash] ?? ''}`.trim(), show: row => exists(name(row)) ? hashed(name(row), row[hash]) : null});

function budgetText(row) {
    return [
        row.most_seconds && `${span(row.least_seconds ?? row.most_seconds, row.most_seconds, String)} s ${row.clock ?? ''}`,
        row.most_steps && `${span(row.least_steps ?? row.most_steps, row.most_steps, whole)} steps`,
        row.threads > 1 && `${row.threads} threads`, row.stall && `stall ${row.stall}`,
        exists(row.target) && 'a target', row.archive_cap && `archive of ${row.archive_cap}`,
        row.started && 'a starting solution',
    ].filter(Boolean).join(', ') || null;
}

function listCard(title, provenance, key, columns, caption = '') {
    const rows = provenance[key];
    return tableCard(title, [], () => ({rows, columns, caption: caption +
        (rows.length >= provenance.most_rows ? ` Only the first ${whole(rows.length)} rows are listed.` : '')}));
}

function unsolvedRuns({comparison: {provenance}}) {
    return provenance.failures.length > 0 && listCard('Failed and infeasible runs', provenance, 'failures', [
        solverColumn(), textColumn('Instance', 'instance'), numberColumn('Runs', 'runs', whole),
        {heading: 'Reason', value: row => row.status === 'failed' ? row.error ?? 'failed'
            : `found nothing feasible${row.violation ? `; the least violation was ${amount(row.violation)}` : ''}`},
        numberColumn('First run', 'run', String),
    ], "They rank last. 'journeyman runs show' with a run's number gives all that is stored of it.");
}

// With the folder that its paths start from, so that a copy works in any other.
function planCard({plan: [{command, source}], folder}, name) {
    const own = /^\s*folder\s*=\s*(["'])(.*)\1.*\n/im.exec(source);
    const start = /^[/$]/.test(own?.[2]) ? own[2] : [folder, own?.[2]].filter(Boolean).join('/');
    const text = folder ? `folder = ${JSON.stringify(start)}\n${source.replace(own?.[0] ?? '', '').replace(/^\ufeff/, '')}` : source;
    return element('div.card', cardHeader('The command and its plan', [], button('button', 'Save', () => save(name, 'toml', text))),
        element('pre', command), element('pre', text),
        folder && element('p.caption', 'The first line is added, so that the plan finds its files from anywhere. On another machine, change it.'));
}

function repetition({comparison: {provenance, plan}}) {
    const [stage] = provenance.plan;
    return [
        stage && planCard(provenance, plan),
        listCard('Solvers', provenance, 'solvers', [
            solverColumn(),
            hashedColumn('Plugin', row => row.origin === 'import' ? 'imported' : row.plugin, 'solver_hash'),
            {heading: 'Settings', value: row => [settingsText(row.solver_settings), row.decomposer && `under ${row.decomposer}`,
                row.decomposer && settingsText(row.decomposer_settings)].filter(Boolean).join(' ') || null},
            hashedColumn('Model', row => row.model?.split('/').at(-1), 'model_hash'),
            {heading: 'Budget', value: budgetText},
            {heading: 'Grants', value: row => row.origin === 'import' ? null : listOf(row.grants).join(', ') || 'none'},
            {heading: 'Seeds', value: row => row.seeds ? span(row.first_seed, row.last_seed, String) +
                (row.last_seed - row.first_seed >= row.seeds ? ` (${row.seeds})` : '') : null},
        ], 'Runs with a budget of steps repeat exactly. Those with a budget of time depend on the machine.'),
        listCard('Instances', provenance, 'instances', [
            hashedColumn('Instance', row => row.instance, 'instance_hash'),
            {heading: 'Files', value: row => listOf(row.files).join(', ') || null},
            numberColumn('Size', 'dimension', whole),
            hashedColumn('Domain', row => row.domain || null, 'domain_hash'),
            {heading: 'Settings', value: row => settingsText(row.domain_settings)},
            {heading: 'Longest budget', value: budgetText},
        ]),
        listCard('Machines', provenance, 'machines', [
            {heading: 'Processor', value: row => row.machine || 'unknown'}, textColumn('Journeyman', 'version'),
            textColumn('Made by', 'origin'), numberColumn('Runs', 'runs', whole),
            numberColumn('Search time', 'seconds', duration), textColumn('First start', 'first'), textColumn('Last start', 'last'),
        ]),
    ];
}
