// What the figures' traces and layouts share.
'use strict';

const FONT = {family: '"Helvetica Neue", Arial, sans-serif', size: 13, color: INK};
const AXIS = {
    gridcolor: '#e9edf1', linecolor: GREY, showline: true, zeroline: false, automargin: true,
    ticks: 'outside', ticklen: 4, tickcolor: GREY, title: {standoff: 10, font: {size: 13}},
    exponentformat: 'SI', minexponent: 6, minorloglabels: 'complete',
};
const TEMPLATE = {layout: {
    font: FONT, xaxis: AXIS, yaxis: AXIS, hovermode: 'closest', hoverlabel: {namelength: -1},
    margin: {l: 20, r: 20, t: 24, b: 20}, legend: {font: {size: 12}}, annotationdefaults: {showarrow: false},
}};
const PHONE_WIDTH = 600;

// The pixels that the widest of these labels takes. They have passed through `plain`.
function widestOf(labels) {
    const texts = labels.map(label => label.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
    if (typeof document === 'undefined') {  // Outside a browser there are no fonts, so each letter counts as a capital.
        return 0.75 * FONT.size * Math.max(...texts.map(text => text.length));
    }
    const canvas = Object.assign(document.createElement('canvas').getContext('2d'), {font: `${FONT.size}px ${FONT.family}`});
    return Math.max(...texts.map(text => canvas.measureText(text).width));
}

const titled = (text, more = {}) => ({title: {text: plain(text, 80)}, ...more});

// Names at 0, 1, 2 and so on. Plotly's own categories would read a name such as 2024 as a number.
const namedAxis = (names, more = {}) => ({
    tickvals: names.map((_, index) => index), ticktext: names,
    range: [-0.6, names.length - 0.4], showgrid: false, ticks: '', ticklabeloverflow: 'allow', ...more,
});
const namesDownwards = (names, more = {}) =>
    namedAxis(names, {range: [names.length - 0.4, -0.6], showline: false, ticklabelstandoff: 6, ...more});

// Cuts a figure into panels in rows, each with its name above it.
function panels(names, perRow, rowHeight, gap = 0.07) {
    const columns = Math.min(perRow, names.length);
    const rows = Math.ceil(names.length / columns);
    const domains = names.map((_, index) => {
        const left = index % columns * (1 + gap) / columns;
        const top = 1 - Math.floor(index / columns) / rows;
        return {x: [left, Math.min(1, left + (1 + gap) / columns - gap)],
                y: [top - (1 - 40 / rowHeight) / rows, top - 22 / rowHeight / rows]};
    });
    const labels = distinctLabels(names, 26);
    const annotations = domains.map(({x, y}, index) => ({
        text: `<b>${labels[index]}</b>`, xref: 'paper', yref: 'paper',
        x: (x[0] + x[1]) / 2, y: y[1], xanchor: 'center', yanchor: 'bottom',
    }));
    return {domains, annotations, columns, height: rows * rowHeight + 50};
}

const axisNumber = index => index ? index + 1 : '';

// A grid of cells, each with a `colour`, a `text` and a `tip`. Plotly's own heat map is a bitmap.
function cellGrid(rows) {
    const cells = rows.flatMap((row, y) => row.flatMap((cell, x) => cell ? {...cell, x, y} : []));
    const each = read => cells.map(read);
    return {
        type: 'bar', x: each(({x}) => x), base: each(({y}) => y - 0.46), y: each(() => 0.92), width: 0.94,
        marker: {color: each(({colour}) => colour)}, text: each(({text}) => text), textposition: 'inside',
        insidetextanchor: 'middle', constraintext: 'none', textangle: 0, textfont: {color: INK, size: 11},
        hovertext: each(({tip}) => tip), hoverinfo: 'text',
    };
}

// What Plotly is given. The names of traces and ticks come as users wrote them, and are shortened here.
function plotOf({traces, layout}, width) {
    const narrow = width < PHONE_WIDTH;
    const named = traces.filter(trace => exists(trace.name));
    const labels = distinctLabels(named.map(trace => trace.name), 34);
    const whole = {template: TEMPLATE, width, height: 400, ...layout};
    for (const key of Object.keys(whole).filter(key => whole[key]?.ticktext)) {
        whole[key] = {...whole[key], ticktext: distinctLabels(whole[key].ticktext, narrow ? 18 : 34)};
    }
    if (narrow && layout.showlegend !== false) {
        whole.legend = {...layout.legend, orientation: 'h', xref: 'container', x: 0, yref: 'container', y: 0,
                        yanchor: 'bottom', maxheight: 1};
        whole.height += 20 * distinct(labels).length;
    }
    return {data: traces.map(trace => ({...trace, name: labels[named.indexOf(trace)]})), layout: whole};
}
