// What the tests' scripts use in a page. What they put in `seen` goes back to the test, as JSON.
'use strict';

const seen = {errors: []};
addEventListener('error', event => seen.errors.push(event.error?.stack ?? event.message));
addEventListener('unhandledrejection', event => seen.errors.push(String(event.reason?.stack ?? event.reason)));
addEventListener('securitypolicyviolation', event => seen.errors.push(`asked for ${event.blockedURI}`));
console.error = (...words) => seen.errors.push(words.join(' '));

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const pause = () => new Promise(resume => setTimeout(resume, 50));
const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
const cardOf = title => all('.card').find(card => card.querySelector('h3').textContent === title);
const buttonOf = (root, label) => all('button', root).find(found => found.textContent === label);
// A browser without a screen reports nothing as visible.
const drawAll = async () => { Figure.all.forEach(shown => shown.stale && shown.draw()); await pause(); };
// In pixels on the screen.
const letterSize = text => parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b);

function pick(menu, index) {
    menu.selectedIndex = index;
    menu.dispatchEvent(new Event('change'));
}

// The text of the file that a click on the button saves.
async function savedBy(clicked) {
    const saved = new Promise(resolve => { window.save = (name, extension, text) => resolve(text); });
    clicked.click();
    return saved;
}

function whenLoaded(script) {
    addEventListener('load', async () => {
        await script().catch(error => seen.errors.push(error.stack));
        parent.postMessage('SEEN' + JSON.stringify(seen).replace(/[<>&\u00a0]/g,
            sign => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`), '*');
    });
}
