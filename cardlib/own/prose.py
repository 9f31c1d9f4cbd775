"""Turns a notebook's Markdown into HTML, and finds its title, summary, formulas and links."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from html import escape
from textwrap import shorten
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from cardlib.art.formulas import Formula, split_formulas
from cardlib.course.notebook import Cell

SUMMARY_LETTERS = 140
HEADINGS = "h1, h2, h3, h4, h5, h6"
PAGE_ANCHORS = re.compile(r"|content|main|page|(cell|step)-(\d+|quiz|end)")  # never a heading's
# A formula is taken out while the Markdown is read, as in JupyterLab, and this holds its place.
_PLACE = re.compile(r"TVFORMULA(\d+)X")
_NOT_PROSE = re.compile(r"<(code|pre|script|style|textarea)\b.*?</\1>|<[^<>]*>", re.DOTALL)
# A Mac types a no-break space if Option is still down after "#", and pasted text has them too.
_LINE_START = re.compile(
    r"^[\ufeff\u200b]*([^\S\n]*(?:#{1,6}|[-*+>]|\d+[.)])[^\S\n]+)", re.MULTILINE
)
_ONE_TERM = re.compile(r"[\d.,]+|[^\W\d]?(\([^()]*\))?|\|[^|]*\||.")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _NotebookMarkdown(MarkdownIt):
    """Reads GitHub's Markdown, as JupyterLab does. nbconvert's reader takes seconds to import."""

    def __init__(self) -> None:
        super().__init__("commonmark", {"tasklists": True, "xhtmlOut": False})
        self.enable(["table", "strikethrough"]).use(gfm_autolink_plugin)

    def validateLink(self, url: str) -> bool:
        return True  # The default refuses a picture that is an SVG in a data URL.


_MARKDOWN = _NotebookMarkdown()


@lru_cache(maxsize=1024)
def _rendered(source: str) -> tuple[str, tuple[Formula, ...]]:
    """Returns Markdown as HTML, and the formulas in its prose."""
    plain = _LINE_START.sub(lambda start: re.sub(r"[^\S\t]", " ", start[1]), source)
    text, taken = "", {}
    for number, part in enumerate(split_formulas(plain, is_markdown=True)):
        if isinstance(part, str):
            text += part.replace(r"\\$", r"\$")  # JupyterLab shows both as a dollar sign
            continue
        is_quoted = text.rpartition("\n")[2].lstrip().startswith(">")
        typed = re.sub(r"\n[ >]*", "\n", part.typed) if is_quoted else part.typed
        text += (place := f"TVFORMULA{number}X")
        taken[place] = Formula(typed)
    html: str = _MARKDOWN.render(text)

    def put_back(markup: str, shown: Callable[[Formula], str]) -> str:
        return _PLACE.sub(lambda at: shown(taken[at[0]]) if at[0] in taken else at[0], markup)

    html = _NOT_PROSE.sub(lambda code: put_back(code[0], lambda one: escape(one.typed)), html)
    in_prose = tuple(formula for place, formula in taken.items() if place in html)
    return put_back(html, Formula.html), in_prose


def markdown_html(source: str) -> str:
    """Renders Markdown as HTML, with its formulas as MathML."""
    return _rendered(source)[0]


def soup_of(cell: Cell) -> BeautifulSoup:
    """Returns a Markdown cell as a tree of HTML elements."""
    return BeautifulSoup(markdown_html(cell.source), "html.parser")


def formulas(cell: Cell) -> tuple[Formula, ...]:
    """Lists the formulas of a Markdown cell, including those that cannot be typeset."""
    return _rendered(cell.source)[1]


def heading_id(heading: Tag) -> str:
    """Returns the id that JupyterLab gives a heading: its text as it was typed, with hyphens."""
    heading = copy(heading)
    for formula in heading.select(".tv-formula[data-typed]"):
        formula.replace_with(str(formula["data-typed"]))
    return heading.get_text().replace(" ", "-")


def _plain_text(element: Tag) -> str:
    """Returns an element's text, with each formula on one line, as in "P(A) = |A|/40"."""
    element = copy(element)
    for formula in element.select(".tv-formula[data-typed]"):
        formula.replace_with(_on_one_line(formula))
    return element.get_text()


def _on_one_line(mathml: Tag) -> str:
    children = mathml.find_all(True, recursive=False)
    if not children:
        text = mathml.get_text()
        is_spaced = text in {*"=≈<>≤≥≠"} or mathml.has_attr("class") or mathml.name == "mspace"
        return f" {text} " if is_spaced else text
    parts = [_on_one_line(child) for child in children]
    terms = [part if _ONE_TERM.fullmatch(part) else f"({part})" for part in map(str.strip, parts)]
    match mathml.name:
        case "mfrac" if mathml.get("linethickness") == "0":
            return ", ".join(parts)
        case "mfrac":
            return "/".join(terms)
        case "msqrt" | "mroot":
            return "".join([*map(_raised, terms[1:]), "√", terms[0]])
        case "msup":
            return parts[0] + _raised(terms[1])
        case "mover":
            return terms[0] + parts[1]
        case "msub" | "munder" | "msubsup" | "munderover":
            return "".join([parts[0], "_", terms[1], *map(_raised, terms[2:])])
        case "mtable" | "mtr":
            return ("; " if mathml.name == "mtable" else " ").join(parts)
    if binomial := mathml.find("mfrac", linethickness="0", recursive=False):
        parts.insert(max(0, mathml.index(binomial) - 1), "C")  # before its bracket: C(40, 2)
    return "".join(parts)


def _raised(term: str) -> str:
    return term.translate(_RAISED) if term.isdecimal() else f"^{term}"


def opening(cells: Iterable[Cell]) -> tuple[str, str]:
    """Returns the first heading and the start of the paragraph under it. Either may be empty.

    Both are plain text, since they go in tiles, menus, a tab's title and spreadsheets.
    """
    for soup in (soup_of(cell) for cell in cells if cell.is_prose):
        for heading in soup.select(HEADINGS):
            if title := " ".join(_plain_text(heading).split()):
                below = heading.find_next_sibling()
                words = _plain_text(below) if isinstance(below, Tag) and below.name == "p" else ""
                return title, shorten(words, SUMMARY_LETTERS, placeholder="…")
    return "", ""


def is_relative(address: str) -> bool:
    """Whether the address is a path from the notebook's own folder."""
    return not re.match(r"$|[/#?]|[a-zA-Z][\w+.-]+:", address.strip())


def file_named(address: str) -> str:
    """Returns the path in a link, without its query, its fragment or percent-encoding."""
    return unquote(address.partition("#")[0].partition("?")[0])
