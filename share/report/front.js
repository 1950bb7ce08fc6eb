// The page of one front, on which a point leads to its solution.
'use strict';

const front = JSON.parse(document.getElementById('contents').textContent);
const {objectives, points} = front;
const FILE_NAMES = {html: 'Printable page', csv: 'Table (.csv)'};

const pointOf = mark => points.find(point => point.number === mark.number);
// It has no menu, since there may be thousands.
const selected = Object.assign(new Choice('Point', points), {menu: () => null});
points.forEach(point => { point.label = `point ${point.number}`; });
selected.value = pointOf(front.marks.find(mark => mark.chosen) ?? front.marks.find(mark => mark.label === 'knee'));

function frontPlot() {
    const layer = (name, members, style) =>
        ({name, members, columns: objectives.map((_, k) => members.map(point => point.values[k])), ...style});
    const layers = [
        layer('points', points, {colour: COLOURS[0], symbol: 'circle', larger: 1}),
        layer('marked', front.marks.map(pointOf), {colour: INK, symbol: 'circle-open', larger: 8, marked: true}),
        layer('selected', [selected.value], {colour: COLOURS[3], symbol: 'circle', larger: 7, marked: true}),
    ];
    const parallel = objectives.length > 3;
    const {traces, layout, leastWidth} = (parallel ? frontOnParallelAxes : frontPairs)(layers, objectives);
    traces.forEach((trace, index) => {
        trace.customdata = layers[index % layers.length].members.flatMap(point => Array(parallel ? objectives.length + 1 : 1).fill(point.number));
        trace.hovertemplate = `point %{customdata}<br>${parallel ? '%{text}' : '%{x:,~r}<br>%{y:,~r}'}<extra></extra>`;
    });
    const names = front.marks.map(mark => ({x: pointOf(mark).values[0], y: pointOf(mark).values[1], text: plain(mark.label),
                                            xanchor: 'auto', yshift: 18, bgcolor: '#ffffffc0'}));
    return {
        traces, leastWidth, onclick: ({customdata}) => selected.set(pointOf({number: customdata})),
        layout: {...objectives.length === 2 && {annotations: names}, ...layout, showlegend: false, uirevision: 1},
        caption: 'Click a point for its solution. Drag or scroll to zoom, and double-click to see all.' +
            (points.length < front.size ? ` The page holds ${whole(points.length)} points, spread over the front.` : ''),
    };
}

function pointCard() {
    const slider = Object.assign(element('input'), {type: 'range', min: 0, max: points.length - 1, ariaLabel: 'Point'});
    slider.oninput = () => selected.set(points[slider.value]);
    const step = (label, by) => button('button', label, () => selected.set(points[Number(slider.value) + by] ?? selected.value));
    const content = Object.assign(element('div'), {ariaLive: 'polite'});
    const update = () => {
        const {label, values, files = {}} = selected.value;
        slider.value = points.indexOf(selected.value);
        fill(content,
            element('header', element('h3', [capitalised(label), ...front.marks.filter(mark => pointOf(mark) === selected.value).map(mark => mark.label)].join(', ')),
                Object.keys(files).map(format => button('button', FILE_NAMES[format] ?? `Save .${format}`,
                    () => save(`${front.name} ${label}`, format, files[format])))),
            element('dl.values', values.map((value, k) => element('div', element('dt', objectives[k]), element('dd', amount(value))))));
    };
    selected.listeners.push(update);
    update();
    return element('div.card', content, element('header', step('Previous', -1), slider, step('Next', 1)),
        element('p.caption', selected.value.files
            ? ['The solutions are in this page. Another search numbers its points anew, so keep the front with ',
               element('code', 'solve --out front.json'), '. Then ', element('code', 'journeyman choose front.json --point N --out FILE --plot FILE.html'),
               ' gives any point in every format.',
               front.marks.some(mark => mark.chosen) && ' These numbers are those of the whole front, and not of a saved choice.']
            : ['This front has only values. One that ', element('code', 'solve --out front.json'), ' saves has its solutions too.']));
}

fill(document.querySelector('main'),
    element('h1', front.name), element('p.byline', `A Pareto front of ${counted(front.size, 'point')}`),
    element('div.beside',
        figure('Front', [selected], frontPlot),
        element('div', pointCard(), front.map?.x && figure('Solution', [selected],
            width => drawingPlot({...front.map, ...selected.value.map}, 0.8 * width)))),
    tableCard('Marked points', [], () => ({rows: front.marks, columns: [
        {heading: 'Mark', value: mark => mark.label, show: mark => button('button.more', mark.label, () => selected.set(pointOf(mark)))},
        numberColumn('Point', 'number', String),
        ...objectives.map((heading, k) => ({heading, value: mark => pointOf(mark).values[k], format: amount})),
    ]})));
document.querySelector('.beside').classList.toggle('stacked', objectives.length > 2);
