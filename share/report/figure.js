// Figures, which Plotly draws only when they come into view.
'use strict';

const CONFIG = {displaylogo: false, modeBarButtons: [['zoom2d', 'pan2d', 'resetViews']]};

class Figure {
    static all = new Map();  // By the element that each draws in.
    static watcher = new IntersectionObserver(entries => {
        for (const {target, isIntersecting} of entries) {
            const figure = Figure.all.get(target);
            if (figure) figure.visible = isIntersecting;
            if (figure?.visible && figure.stale) figure.draw();
        }
    }, {rootMargin: '300px'});

    static removeAll() {
        Figure.watcher.disconnect();
        Figure.all.forEach(figure => Plotly.purge(figure.plot));
        Figure.all.clear();
    }

    // `make` takes the width, and gives `traces`, `layout` and `caption`, or why there is no figure. It may add:
    //   leastWidth  below which it scrolls
    //   inVectors   gives what is saved in its place, from the layout on the screen
    //   onclick     takes a point
    constructor(title, choices, make) {
        this.make = make;
        this.stale = true;
        this.plot = element('div.plot');
        this.caption = element('figcaption.caption');
        this.download = button('button', 'SVG', async () => save(fullTitle(title, choices), 'svg', await this.svg()));
        this.element = element('figure.card', cardHeader(title, choices, this.download),
                               element('div.scroller', this.plot), this.caption);
        choices.forEach(choice => choice.listeners.push(() => this.expire()));
        Figure.all.set(this.plot, this);
        Figure.watcher.observe(this.plot);
    }

    expire() {
        this.stale = true;
        if (this.visible) this.draw();
    }

    draw() {
        this.stale = false;
        this.room = this.plot.parentNode.clientWidth;
        const made = this.made = this.make(this.room);
        const absent = typeof made === 'string';
        // A figure with a revision keeps its zoom.
        if (!made.layout?.uirevision || !this.plot.data) {
            Plotly.purge(this.plot);
            fill(this.plot, absent && element('p.absent', made));
        }
        fill(this.caption, made.caption);
        this.download.hidden = absent;
        if (absent) return;
        const {data, layout} = plotOf(made, Math.max(this.room, made.leastWidth ?? 0));
        this.plot.style.setProperty('--fit', this.room / layout.width);
        Plotly.react(this.plot, data, layout, {...CONFIG, scrollZoom: Boolean(made.onclick)});
        this.plot.removeAllListeners('plotly_click');
        this.plot.on('plotly_click', ({points}) => made.onclick?.(points[0]));
    }

    svg() {
        const {width, height} = this.plot.layout;
        const flat = this.made.inVectors?.(this.plot.layout);
        return Plotly.toImage(flat ? plotOf(flat, width) : this.plot, {format: 'svg', imageDataOnly: true, width, height});
    }
}

function figure(title, choices, make) {
    return new Figure(title, choices, make).element;
}

addEventListener('resize', () => Figure.all.forEach(shown => {
    if (shown.room !== shown.plot.parentNode.clientWidth) shown.expire();
}));
addEventListener('beforeprint', () => {
    document.body.classList.add('printing');
    Table.all.forEach(table => table.print());
    Figure.all.forEach(shown => shown.draw());
});
addEventListener('afterprint', () => {
    document.body.classList.remove('printing');
    Table.all.forEach(table => table.update());
    Figure.all.forEach(shown => shown.expire());
});
