// What the models say of their own training. Any learner may have written it, so nothing is assumed.
'use strict';

const listOf = value => Array.isArray(value) ? value.filter(exists) : [];
const isNumber = value => typeof value === 'number';
const isNumbers = value => Array.isArray(value) && value.every(isNumber);

// The networks that were tested on held-out samples.
function networksOf({name, evaluation}) {
    return [
        {label: `${name}: selection`, network: evaluation?.selection},
        ...listOf(evaluation?.acceptance).map(network => ({label: `${name}: accepting ${network.name}`, network})),
    ].filter(({network}) => listOf(network?.classes).length > 0 &&
        listOf(network.confusion).filter(isNumbers).length === network.classes.length);
}

function confusionMatrix({classes, confusion}) {
    const names = listOf(classes).map(({name}) => name);
    const cell = (count, row) => ({text: whole(count), colour: translucent('#4f9be0', 0.06 + 0.94 * count / (sum(row) || 1)),
                                   tip: `${roughPercent(count / (sum(row) || 1))} of the row`});
    return {
        traces: [cellGrid(confusion.map(row => row.map(count => cell(count, row))))], leastWidth: 200 + 44 * names.length,
        layout: {height: 170 + 34 * names.length, showlegend: false, xaxis: namedAxis(names, titled('Predicted', {showline: false})),
                 yaxis: namesDownwards(names, titled('Taught'))},
        caption: 'Samples by what the teachers did and what the network predicted without having seen them. ' +
            'The shade is the share of the row. A network counts in the search only if its imitation was kept.',
    };
}

function rocCurves({classes}, width) {
    const rate = text => titled(text, {range: [0, 1.005], constrain: 'domain', tickformat: '.0%'});
    return {
        traces: [
            {x: [0, 1], y: [0, 1], mode: 'lines', name: 'chance', line: {color: GREY, dash: 'dot', width: 1.5}},
            ...listOf(classes).filter(({auc}) => isNumber(auc)).map(({name, auc, roc}, index) => ({
                x: listOf(roc).map(point => point[0]), y: listOf(roc).map(point => point[1]), mode: 'lines',
                name: `${name} (${auc.toFixed(3)})`,
                line: {color: styleAt(index).colour, dash: styleAt(index).dash, width: 2},
            })),
        ],
        layout: {height: 470, showlegend: true, legend: {x: 0.76},
                 xaxis: {...rate('False positive rate'), domain: [0, width < PHONE_WIDTH ? 1 : 0.72], constraintoward: 'right'},
                 yaxis: {...rate('True positive rate'), scaleanchor: 'x'}},
        caption: 'Each class against the rest, with the area under its curve.',
    };
}

function classTable({classes}) {
    const number = (heading, key, format) => ({heading, value: row => isNumber(row[key]) ? row[key] : null, format});
    return {rows: listOf(classes), columns: [
        {heading: 'Class', value: row => String(row.name)}, number('Samples', 'samples', whole),
        number('Accuracy against the rest', 'accuracy', roughPercent), number('Area under the ROC curve', 'auc', decimals(3)),
    ]};
}

const validationOf = model => listOf(model.evaluation?.validation).filter(check => isNumber(check.hypervolume));

function trainingCurves(models) {
    return {
        traces: models.map((model, index) => ({
            x: validationOf(model).map(check => Number(check.batch)), y: validationOf(model).map(check => check.hypervolume),
            mode: 'lines+markers', name: model.name, line: {color: styleAt(index).colour, width: 2},
        })),
        layout: {height: 340, showlegend: true, xaxis: titled('Batches'), yaxis: titled('Hypervolume')},
        caption: "On each model's validation instances, during its last training.",
    };
}

const matchTable = matches => ({
    rows: matches,
    columns: [
        textColumn('Model', 'model'), textColumn('Challenger', 'challenger'), numberColumn('Wins', 'wins', whole),
        numberColumn('Ties', 'ties', whole), numberColumn('Losses', 'losses', whole), numberColumn('p', 'p', chance, 'Of the sign test'),
        {heading: 'Kept', value: match => match.kept ? 'yes' : 'no'},
    ],
    caption: 'Each step of training searched held-out instances against the best model so far, and was kept if it won.',
});

function modelTable(models) {
    const story = ({start, training, gain}) => [start, training, gain].filter(Boolean);
    const selection = (heading, key, help) => ({heading, help, format: roughPercent,
        value: ({evaluation}) => isNumber(evaluation?.selection?.[key]) ? evaluation.selection[key] : null});
    return {rows: models, columns: [
        textColumn('Model', 'name'), textColumn('Learner', 'learner'),
        {heading: 'What it learned', value: model => story(model).join(' '), show: model => story(model).map(line => element('p.story', line))},
        {heading: 'Needs', value: model => model.required_features.join(', ') || null},
        selection('Accuracy', 'accuracy', 'Of the choice of heuristic or kind of move, on held-out samples'),
        selection('Majority class', 'majority_accuracy', 'The accuracy of always answering the commonest class'),
    ]};
}

const quantityTable = ({quantities}) => ({
    rows: quantities,
    columns: [textColumn('Quantity', 'group'), textColumn('Of', 'name'),
              numberColumn('At its start', 'start', decimals(3)),
              {...numberColumn('After training', 'value', decimals(3)), best: ({start, value}) => exists(start) && start !== value}],
    caption: 'What the last training changed is marked.',
});

function learners({comparison}) {
    const models = comparison.provenance.models.map(({hash, name}) => ({name: name.split('/').at(-1), ...report.models[hash]}));
    const networks = new Choice('Network', models.flatMap(networksOf));
    const described = new Choice('Model', models.filter(model => model.quantities.length).map(model => ({...model, label: model.name}))
        .sort((a, b) => exists(b.quantities[0].start) - exists(a.quantities[0].start)));
    const validated = models.filter(model => validationOf(model).length > 0);
    const matches = models.flatMap(({name, matches}) => matches.map(match => ({...match, model: name})));
    return models.length > 0 && [
        tableCard('Models', [], () => modelTable(models)),
        matches.length > 0 && tableCard('Matches in training', [], () => matchTable(matches)),
        described.value && tableCard('What the model does', [described], () => quantityTable(described.value)),
        networks.value && [
            figure('Confusion matrix', [networks], () => confusionMatrix(networks.value.network)),
            figure('ROC curves', [networks], width => rocCurves(networks.value.network, width)),
            tableCard('Each class', [networks], () => classTable(networks.value.network)),
        ],
        validated.length > 0 && figure('Training', [], () => trainingCurves(validated)),
    ];
}
