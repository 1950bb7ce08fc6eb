// Numbers and names for people.
'use strict';

function decimals(places) {
    const {format} = new Intl.NumberFormat('en', {minimumFractionDigits: places, maximumFractionDigits: places, roundingMode: 'halfEven'});
    return number => format(number).replace(/^-(?=[0.]*$)/, '');
}

const whole = decimals(0);
const twoPlaces = decimals(2);
const fourPlaces = decimals(4);
const percent = share => `${twoPlaces(100 * share)}%`;
const roughPercent = share => `${(100 * share).toFixed(1)}%`;
const chance = p => p < 0.001 ? '< 0.001' : p.toFixed(3);
const pIs = p => `p ${p < 0.001 ? '' : '= '}${chance(p)}`;
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
const capitalised = text => text.charAt(0).toUpperCase() + text.slice(1);

function amount(value) {
    const size = Math.abs(value);
    if (size >= 1e15 || (size > 0 && size < 0.01)) return value.toExponential(3);
    return size >= 1e6 ? whole(value) : size >= 10 || size === 0 ? twoPlaces(value) : fourPlaces(value);
}

function duration(seconds) {
    if (seconds >= 7200) return `${(seconds / 3600).toFixed(1)} h`;
    return seconds >= 120 ? `${whole(seconds / 60)} min` : `${Number(seconds.toPrecision(3))} s`;
}

// Plotly reads labels as HTML, and some as templates. Every name in a figure passes through here.
const plain = (text, longest = 40) => shortened(text, longest).replace(/[&<>%$]/g, sign => `&#${sign.charCodeAt(0)};`);

function shortened(text, longest) {
    const letters = [...String(text)];
    if (letters.length > longest) letters.splice(longest / 2, letters.length - longest + 1, '…');
    return letters.join('');
}

// Short labels that differ as the names do. A long name first loses the words that all of its kin
// have, then the keys of its settings, then a first word that it shares, then all but the letters in
// which the long names differ.
function distinctLabels(given, longest) {
    const names = distinct(given.map(String));
    const fits = text => [...text].length <= longest;
    const long = names.filter(name => !fits(name));
    const kinOf = name => names.map(other => other.split(' ')).filter(other => other[0] === name.split(' ')[0]);
    const telling = name => {
        const [first, ...words] = name.split(' ');
        const kin = kinOf(name);
        return [first, ...words.filter(word => kin.length < 2 || !kin.every(other => other.includes(word)))].join(' ');
    };
    const shared = place => [...long[0].split('').keys()].findIndex(at => long.some(name => name.at(place(at)) !== long[0].at(place(at))));
    const keyless = name => telling(name).replace(/[^ =]+=/g, '');
    const forms = [telling, keyless, name => kinOf(name).length > 1 ? keyless(name).replace(/^\S+ /, '') : keyless(name),
                   name => `…${name.slice(Math.max(shared(at => at), 0), name.length - shared(at => -1 - at))}…`];
    const tries = forms.map(form => names.map(name => fits(name) ? name : form(name)))
        .filter(labels => distinct(labels.map(label => shortened(label, longest))).length === names.length);
    const labels = (long.length > 1 && tries.slice(0, 3).find(tried => tried.every(fits))) || tries[0] ||
        names.map((name, index) => `${index + 1}. ${name}`);
    return given.map(name => plain(labels[names.indexOf(String(name))], longest));
}
