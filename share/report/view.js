// The sections of a comparison, and what they share.
'use strict';

// Each takes a view, and gives nothing where the runs have nothing for it.
const SECTIONS = [
    ['Answer', answer], ['Ranks', ranking], ['Tests', pairwiseTests], ['Speed-up', speedups], ['Instances', instanceResults],
    ['Convergence', convergence], ['Fronts', paretoFronts], ['Heuristics', heuristicUse], ['Recorded runs', recordedRuns],
    ['Learners', learners], ['Solutions', bestSolutions], ['Unsolved runs', unsolvedRuns], ['Repeating the runs', repetition],
];

// A comparison, with the choices that its figures share and the solvers that they show.
function viewOf(comparison) {
    const {overall, families, instances} = comparison;
    const groups = [
        {label: instances.length > 1 ? `All ${whole(instances.length)} instances` : instances[0].name, source: overall},
        ...families.map(source => ({label: `${source.family || 'No family'} (${whole(source.instances)})`, source})),
    ];
    const detailed = instances.filter(instance => instance.detail).map(source => ({label: source.name, source}));
    const familyOf = ({source}) => source === overall || !families.length ? null : source.family || '(none)';
    // All menus of instances move together. One that lacks the chosen option takes one of its family.
    const linked = [];
    let moving = false;
    const among = options => {
        const choice = new Choice('Instances', options);
        choice.listeners.push(() => {
            if (moving) return;
            moving = true;
            for (const other of linked.filter(({value}) => value)) {
                other.set(other.options.find(option => option === choice.value) ??
                    [other.value, ...other.options].find(option => familyOf(option) === familyOf(choice.value)) ?? other.value);
            }
            moving = false;
        });
        linked.push(choice);
        return choice;
    };
    return {
        comparison, among,
        solvers: overall.standings.slice(0, comparison.drawn_solvers).map(standing => standing.solver),
        solved: comparison.runs > comparison.failed + comparison.infeasible,
        group: among(groups),
        scope: among(instances.length > 1 ? [...groups, ...detailed] : detailed),
    };
}

const linkTo = comparison => link(comparison.title, `#${report.comparisons.indexOf(comparison) + 1}`);

// The solvers that are drawn get the first colours, in the order of their plans.
function assignColours() {
    for (const {solvers, overall, drawn_solvers: drawn} of report.comparisons) {
        const leading = new Set(overall.standings.slice(0, drawn).map(standing => standing.solver));
        solvers.filter(solver => leading.has(solver)).forEach(styleOf);
    }
}
