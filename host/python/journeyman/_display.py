"""Progress bars and pages, in a notebook or a terminal."""

import sys
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Page:
    """A drawing or a report. A notebook shows it.

    Attributes:
        text: SVG, or a whole HTML page.
        path: Its file, if it was saved.
    """

    __module__ = "journeyman"

    text: str = field(repr=False)
    path: str | None = None

    def _repr_svg_(self) -> str | None:
        return None if self._is_html() else self.text

    def _repr_html_(self) -> str | None:
        if not self._is_html():
            return None
        # The frame keeps the page's styles and scripts apart from the notebook's. Without a base,
        # its links would lead to the notebook.
        page = self.text.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            '<iframe sandbox="allow-scripts allow-downloads" style="width:100%;height:720px;'
            f'border:0;background:white" srcdoc="{_escaped(page)}"></iframe>'
        )

    def _is_html(self) -> bool:
        return self.text[:9].lower() == "<!doctype"


def _escaped(text: str) -> str:
    import html

    return html.escape(text)


def preformatted(text: str) -> str:
    return f"<pre>{_escaped(text)}</pre>"


class TerminalBar:
    def __init__(self) -> None:
        self._drawn = False

    def __call__(self, share: float, text: str) -> None:
        import shutil

        line = f"[{'=' * int(20 * share):<20}] {share:4.0%} {text}"
        self._write(line[: shutil.get_terminal_size().columns - 1])
        self._drawn = True

    def erase(self) -> None:
        if self._drawn:
            self._write("")

    def _write(self, line: str) -> None:
        print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)


class NotebookBar:
    def __init__(self) -> None:
        self._handle: Any = None

    def __call__(self, share: float, text: str) -> None:
        markup = f'<progress value="{share:.3f}" style="width:20em"></progress> {_escaped(text)}'
        shown = {"text/html": markup, "text/plain": f"{share:.0%} {text}"}
        if self._handle is None:
            self._handle = sys.modules["IPython.display"].display(shown, raw=True, display_id=True)
        else:
            self._handle.update(shown, raw=True)

    def erase(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/html": "", "text/plain": ""}, raw=True)


def progress_bar(wanted: bool | None) -> TerminalBar | NotebookBar | None:
    if wanted is not None and not wanted:
        return None
    if "IPython.display" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        return NotebookBar()
    return TerminalBar() if wanted or (sys.stderr is not None and sys.stderr.isatty()) else None
