"""Renders the course's pages as HTML. It knows no server: the caller says where links lead."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cardlib import parse_cards
from cardlib.art import deck, faces
from cardlib.art.icons import icon
from cardlib.course import paths
from cardlib.course.contents import OWN, Entry
from cardlib.course.notebook import Cell, Notebook, readable
from cardlib.course.steps import LessonStep, has_steps, steps_of
from cardlib.errors import InputError
from cardlib.locale import LANGUAGES, _, ngettext, speaking
from cardlib.own import Course
from cardlib.own.pictures import embedded
from cardlib.own.prose import HEADINGS, PAGE_ANCHORS, heading_id, is_relative, opening, soup_of
from carte.web.compat import compat_script

_HERE = Path(__file__).parent
ASSETS = {
    "theme.css": Path(deck.__file__).with_name("theme.css"),
    "formulas.css": Path(deck.__file__).with_name("formulas.css"),
    **{path.name: path for path in (_HERE / "static").iterdir()},
}

TEMPLATES = Environment(
    loader=PackageLoader("carte.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    _=_, ngettext=ngettext, LANGUAGES=LANGUAGES, deck=deck, compat_script=compat_script
)
TEMPLATES.globals.update(icon=icon, faces=faces, path_of=paths.path_of, OPPONENTS=paths.OPPONENTS)
TEMPLATES.filters["cards"] = parse_cards


def templates_of(*packages: str) -> Environment:
    """Returns the shared templates, with those in these packages' `templates` folders first."""
    loaders = [PackageLoader(package) for package in (*packages, "carte.web")]
    return TEMPLATES.overlay(loader=ChoiceLoader(loaders))


class Links(Protocol):
    """The addresses of a site's pages and files."""

    def home(self, language: str) -> str: ...

    def notebook(self, entry: Entry, language: str) -> str: ...

    def asset(self, name: str) -> str:
        """Returns the address of one of `ASSETS`."""


@dataclass(frozen=True)
class _PageCell:
    """A cell as the template needs it. If it `shows` something, the page keeps room for that."""

    prose: str = ""
    is_code: bool = False
    shows: bool = False


@dataclass(frozen=True)
class _PageStep:
    """A step, with its name in the page's list of steps. One with no heading has no name."""

    step: LessonStep
    title: str = ""


def _page_steps(notebook: Notebook) -> list[_PageStep]:
    """Names a notebook's steps. A lesson that ends on a task gets one more, for its stars."""
    cells = notebook.page_cells
    steps = [
        _PageStep(step, opening(cells[n] for n in step.cells)[0] or step.level_title or "")
        for step in steps_of(notebook)
    ]
    if has_steps(notebook):
        last = steps[-1].step
        if last.is_optional or any(
            cells[n].is_code and cells[n].shows_something for n in last.cells
        ):
            steps.append(_PageStep(LessonStep(())))
    return steps


def _promote_first_heading(cells: list[_PageCell]) -> bool:
    """Makes the first heading, of any level, the page's title. Returns whether there is one."""
    for place, cell in enumerate(cells):
        prose, found = re.subn(r"(</?)h[2-6]\b", r"\1h1", str(cell.prose), count=2)
        if found:
            cells[place] = _PageCell(Markup(prose))
            return True
    return False


@dataclass(frozen=True)
class Pages:
    """Renders the pages of a course, or of the notebooks under a path, in one language."""

    source: Course | Path
    links: Links
    language: str
    templates: Environment = TEMPLATES

    @cached_property
    def course(self) -> Course:
        return self.source if isinstance(self.source, Course) else Course(self.source)

    def render(self, template: str, twins: Mapping[str, str], **context: Any) -> str:
        """Renders a template that extends page.html. `twins` has its address in each language."""
        with speaking(self.language):
            return self.templates.get_template(template).render(
                links=self.links, language=self.language, twins=twins, **context
            )

    def home(self, template: str = "home.html", **context: Any) -> str:
        """Renders the home page, with the teacher's own lessons in a section of their own."""
        listed = self.course.entries(self.language)
        own = [entry for entry in listed if entry.section == OWN]
        rest = [entry for entry in listed if entry.section != OWN]
        folder = self.course.folder and readable(self.course.folder.name)
        return self.render(template, self._homes(), entries=rest, own=own, folder=folder, **context)

    def notebook(self, entry: Entry, template: str = "notebook.html", **context: Any) -> str:
        """Renders a notebook's prose, with an empty `#cell-N` where each code cell's output goes.

        N counts from 0, over the cells that are not for JupyterLab alone.
        """
        notebook = self.course.notebook(entry, self.language)
        anchors: set[str] = set()
        cells = [
            _PageCell(prose=self._prose(cell, notebook, anchors))
            if cell.is_prose
            else _PageCell(is_code=cell.is_code, shows=cell.shows_something)
            for cell in notebook.page_cells
        ]
        listed = self.course.entries(self.language)
        twins = {code: self.links.notebook(entry, code) for code in entry.title}
        has_heading = any("<h1" in cell.prose for cell in cells)
        if entry.section == OWN and not has_heading:
            has_heading = _promote_first_heading(cells)
        return self.render(
            template,
            twins,
            entry=entry,
            cells=cells,
            has_heading=has_heading,
            # A kernel's outputs may hold formulas too.
            has_formulas=bool(notebook.needs) or any("<math" in cell.prose for cell in cells),
            steps=_page_steps(notebook),
            has_steps=has_steps(notebook),
            next_stop=paths.next_stop(listed, entry),
            apps={one.name: one for one in listed if one.is_app},
            **context,
        )

    def error(self, status: int) -> str:
        """Renders the page for an HTTP error."""
        return self.render("error.html", self._homes(), status=status)

    def _homes(self) -> dict[str, str]:
        return {code: self.links.home(code) for code in LANGUAGES}

    def _prose(self, cell: Cell, notebook: Notebook, anchors: set[str]) -> Markup:
        """Renders a Markdown cell, with its links led to pages and its pictures inside it.

        Each heading gets the anchor that JupyterLab gives it, unless that is among `anchors`.
        """
        soup = soup_of(cell)
        for heading in soup.select(f":is({HEADINGS}):not([id])"):
            anchor = heading_id(heading)
            if not (anchor in anchors or PAGE_ANCHORS.fullmatch(anchor)):
                heading["id"] = anchor
                anchors.add(anchor)
        for link in soup.select("a[href]"):
            written = str(link["href"])
            found = is_relative(written) and self.course.linked(notebook, written)
            if found and (address := self.links.notebook(found[0], found[1] or self.language)):
                target, page = urlsplit(written), urlsplit(address)
                query = "&".join(filter(None, [page.query, target.query]))
                link["href"] = page._replace(query=query, fragment=target.fragment).geturl()
            elif is_relative(written):
                link.unwrap()
        for picture in soup.select("img[src]"):
            try:
                picture["src"] = embedded(str(picture["src"]), cell, notebook)
            except InputError:  # `carte check` names the cause.
                picture.replace_with(str(picture.get("alt", "")))
        if notebook.language not in (None, self.language):  # for screen readers
            for part in soup.find_all(True, recursive=False):
                part["lang"] = str(notebook.language)

        # What is too wide for a phone scrolls by itself, and the keyboard can reach it.
        for table in soup.select("table"):
            table.wrap(soup.new_tag("div", attrs={"class": "scrolls", "tabindex": "0"}))
        return Markup(soup.decode())
