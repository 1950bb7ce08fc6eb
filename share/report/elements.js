// Builds the page's elements. Strings always become text, never markup.
'use strict';

// The tag may carry classes, as in 'p.caption'. Lists are flattened, and absent children skipped.
function element(tag, ...children) {
    const [name, ...classes] = tag.split('.');
    const made = document.createElement(name);
    made.classList.add(...classes);
    return fill(made, children);
}

function fill(parent, ...children) {
    parent.replaceChildren();
    for (const child of children.flat(Infinity)) {
        if (child || child === 0) parent.append(child);
    }
    return parent;
}

function button(tag, label, onclick) {
    return Object.assign(element(tag, label), {type: 'button', onclick});
}

const link = (text, href) => Object.assign(element('a', text), {href});

// One of several options, each with a `label`. All its menus, figures and tables follow it.
class Choice {
    constructor(name, options) {
        this.name = name;
        this.options = options;
        this.value = options[0];
        this.listeners = [];
    }

    set(option) {
        if (option === this.value) return;
        this.value = option;
        this.listeners.forEach(listener => listener());
    }

    menu() {
        if (this.options.length < 2) return null;
        const menu = element('select', this.options.map(option => element('option', option.label)));
        menu.ariaLabel = this.name;
        menu.onchange = () => this.set(this.options[menu.selectedIndex]);
        this.listeners.push(() => { menu.selectedIndex = this.options.indexOf(this.value); });
        return menu;
    }
}

const cardHeader = (title, choices, ...buttons) =>
    element('header', element('h3', title), choices.map(choice => choice.menu()), buttons);

const exists = value => value !== undefined && value !== null;
const distinct = values => [...new Set(values)];
const sum = numbers => numbers.reduce((total, number) => total + (number ?? 0), 0);
const ofSolver = (entries, solver) => entries?.find(entry => entry.solver === solver);
