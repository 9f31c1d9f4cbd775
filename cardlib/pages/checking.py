"""Checks a teacher's notebooks for `carte check`, running each in a process that can be stopped."""

import os
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from io import BytesIO
from urllib.parse import unquote

from cardlib.art.formulas import Formula, split_formulas
from cardlib.course.needs import MAGIC
from cardlib.course.notebook import Cell, Notebook
from cardlib.errors import InputError
from cardlib.locale import _, explain, language, listed, ngettext, speaking
from cardlib.own import Course
from cardlib.own.copies import FIRST_RELEASE, needs_first_release
from cardlib.own.keys import as_written
from cardlib.own.pictures import embedded
from cardlib.own.prose import (
    HEADINGS,
    PAGE_ANCHORS,
    file_named,
    formulas,
    heading_id,
    is_relative,
    soup_of,
)
from cardlib.pages.child import ChildLimits, run_child
from cardlib.pages.trial import PaperQuiz, TrialReport
from cardlib.widgets.quiz.question import OwnQuestion

CELL_SECONDS = 30
MAX_MEGABYTES = 1500
_AT_ONCE = 4


class CheckStatus(Enum):
    """What the check makes of a notebook."""

    FINE = "fine"
    UNCHANGED = "unchanged"  # an unedited copy of one of the course's notebooks; it is not run
    EMPTY = "empty"  # it has no page
    NOT_IN_USE = "not in use"  # a new version from `carte lab`, edited but not renamed; not run
    NEEDS_KERNEL = "needs a kernel"  # it is fine, but the site and the class cannot run it
    FLAWED = "flawed"  # its page runs, but something is missing from it
    BROKEN = "broken"  # its page shows the cause instead


@dataclass(frozen=True)
class Result:
    """The outcome of checking one notebook."""

    notebook: Notebook
    verdict: CheckStatus
    cause: str = ""  # each fault or remark, with its cell, in the language of the check
    seconds: float = 0.0  # how long a new process took to run the page and draw its widgets
    quizzes: tuple[PaperQuiz, ...] = ()
    report: TrialReport = field(default_factory=TrialReport, repr=False, compare=False)

    @property
    def needs(self) -> tuple[str, ...]:
        """What the notebook needs a kernel for, as read from its code or seen while it ran."""
        return self.notebook.needs or tuple(filter(None, [self.report.need]))

    @property
    def can_be_finished(self) -> bool:
        """Whether each part of the lesson has a level or a quiz on the page."""
        return not self.report.flaws

    @property
    def text(self) -> str:
        """The notebook that was checked, as JSON."""
        return self.notebook.text

    @property
    def is_fault(self) -> bool:
        return self.verdict in (CheckStatus.FLAWED, CheckStatus.BROKEN)

    def line(self) -> str:
        """Returns the line that `carte check` prints for the notebook."""
        notebook = self.notebook
        if self.verdict is CheckStatus.UNCHANGED:
            return f"· {notebook.name}: " + _("the same as ours, so passed over.")
        if self.verdict is CheckStatus.EMPTY:
            return f"· {notebook.name}: " + _("empty, so passed over.")
        if self.verdict is CheckStatus.NOT_IN_USE:
            return f"· {notebook.name}: " + _(
                "pupils do not get it while it has this name. To use it, move {path} out of this "
                "folder, and give this notebook that name.",
                path=notebook.new_version_of,
            )
        needs = listed(_("magics") if need == MAGIC else need for need in self.needs)
        not_run = len(notebook.lab_only_code)
        said = [
            self.cause or (_("its page works.") if not_run else _("fine.")),
            not_run
            and ngettext(
                "I did not run its {n} “lab-only” cell: try it in “carte lab”.",
                "I did not run its {n} “lab-only” cells: try them in “carte lab”.",
                not_run,
            ),
            notebook.replaces and _("It replaces our {path}.", path=notebook.replaces),
            notebook.same_key_as
            and _(
                "Its Lesson(…) has the same key as {name}, which gets the progress that pupils "
                "have under it. Give the newer of the two another key.",
                name=notebook.same_key_as,
            ),
            needs
            and self.verdict is not CheckStatus.BROKEN
            and _(
                "It needs a kernel, for {needs}, so it is for “carte serve” and “carte lab” only.",
                needs=needs,
            ),
        ]
        mark = "✗" if self.is_fault else "✓"
        return " ".join([mark, f"{notebook.name}:", *(one for one in said if one)])


def check_all(
    course: Course, notebooks: Iterable[Notebook] | None = None, seconds: float = CELL_SECONDS
) -> Iterator[Result]:
    """Checks these notebooks, or all in the teacher's folder, and yields the results in order."""
    code = language()
    pool = ThreadPoolExecutor(min(_AT_ONCE, os.cpu_count() or 1))
    try:
        chosen = course.own if notebooks is None else notebooks
        yield from pool.map(lambda notebook: check(course, notebook, code, seconds), chosen)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def check(course: Course, notebook: Notebook, code: str, seconds: float = CELL_SECONDS) -> Result:
    """Runs a page in the language `code`, and solves its levels. A cell may take `seconds`."""
    with speaking(code):
        if notebook.is_unchanged:
            return Result(notebook, CheckStatus.UNCHANGED)
        if notebook.is_empty:
            return Result(notebook, CheckStatus.EMPTY)
        if notebook.new_version_of:
            return Result(notebook, CheckStatus.NOT_IN_USE)
        if notebook.unreadable:
            return Result(notebook, CheckStatus.BROKEN, explain(notebook.unreadable))
        if needs_first_release(notebook):
            return Result(notebook, CheckStatus.BROKEN, _(FIRST_RELEASE))
        page = notebook.page_cells
        has_code = any(cell.is_code and not cell.is_blank for cell in page)
        report = _run_trial(notebook, seconds) if has_code else TrialReport()
        if report.fault:
            cell = None if report.cell is None else page[report.cell]
            return Result(notebook, CheckStatus.BROKEN, placed(report.fault, cell, report.line))
        quizzes = tuple(pickle.loads(report.quizzes))
        in_prose = _in_prose(page, partial(_flaws_of_cell, course, notebook))
        flaws = [*report.flaws, *in_prose, *_flaws_of_questions(quizzes)]
        sound = CheckStatus.NEEDS_KERNEL if notebook.needs or report.need else CheckStatus.FINE
        verdict = CheckStatus.FLAWED if flaws else sound
        remarks = [*_in_prose(page, _remarks_on_cell), *_remarks_on_questions(quizzes)]
        cause = " ".join([*flaws, *remarks])
        return Result(notebook, verdict, cause, report.seconds, quizzes, report)


def placed(cause: str, cell: Cell | None, line: int | None = None) -> str:
    """Adds the cell and line to a cause, with a few of their words: JupyterLab numbers no cells."""
    if cell is None or cell.number is None:
        return cause
    lines = as_written(cell.source).split("\n")
    is_known = line is not None and 0 < line <= len(lines)
    quoted = " ".join((lines[line - 1] if line and is_known else " ".join(lines)).split())
    details = {"cell": cell.number, "line": line, "cause": cause}
    details["code"] = quoted if len(quoted) <= 40 else f"{quoted[:39]}…"
    if is_known:
        return _("Cell {cell}, line {line}, “{code}”: {cause}", **details)
    return _("Cell {cell}, “{code}”: {cause}", **details)


def _in_prose(cells: list[Cell], find: Callable[[Cell], Iterable[str]]) -> Iterator[str]:
    """Yields what `find` says of each Markdown cell, with the cell's place."""
    for cell in (cell for cell in cells if cell.is_prose):
        if found := dict.fromkeys(find(cell)):
            yield placed(" ".join(found), cell)


def _flaws_of_cell(course: Course, notebook: Notebook, cell: Cell) -> Iterator[str]:
    soup = soup_of(cell)
    for picture in soup.select("img[src]"):
        try:
            embedded(str(picture["src"]), cell, notebook)
        except InputError as error:
            yield explain(error)
    for address in (str(link["href"]) for link in soup.select("a[href]")):
        if is_relative(address) and not course.linked(notebook, address):
            name = file_named(address)
            yield _("The link to “{name}” leads to no page of the course.", name=name)
        elif address.startswith("#") and not _has_anchor(notebook, name := unquote(address[1:])):
            yield _("The link to “#{name}” leads to no heading of this page.", name=name)
    yield from _unreadable(formulas(cell))
    for code in soup.select("code, pre"):
        code.decompose()
    # Markdown takes such a picture for plain text.
    for name in re.findall(
        r"!\[[^\]\n]*\]\( *([^\n]*?\S +\S[^\n]*?\.\w+)[^()\n]*\)", soup.get_text()
    ):
        yield _(
            "The picture “{name}” does not show, because its path has a space. Write {mended}.",
            name=name,
            mended=name.replace(" ", "%20"),
        )


def _has_anchor(notebook: Notebook, name: str) -> bool:
    soups = [soup_of(cell) for cell in notebook.page_cells if cell.is_prose]
    headings = (one for soup in soups for one in soup.select(HEADINGS))
    marked = (one for soup in soups for one in soup.select("[id], a[name]"))
    known = {*map(heading_id, headings), *(one.get("id") or one["name"] for one in marked)}
    return name in known or name == "top" or bool(PAGE_ANCHORS.fullmatch(name))


def _remarks_on_cell(cell: Cell) -> Iterator[str]:
    """Yields what an author should know of a cell, though it is no fault."""
    for picture in soup_of(cell).select("img[src]"):
        if host := re.match(r"(?:https?:)?//([^/?#]+)", str(picture["src"]), re.IGNORECASE):
            yield _(
                "A picture comes from {host}. It will not show without the internet, and that "
                "site sees each pupil's visit. Save it in the folder instead.",
                host=host[1],
            )


def _own_questions(quizzes: Iterable[PaperQuiz]) -> Iterator[OwnQuestion]:
    return (one for quiz in quizzes for one in quiz.questions if isinstance(one, OwnQuestion))


def _formulas_in(texts: Iterable[str]) -> list[Formula]:
    return [part for text in texts for part in split_formulas(text) if isinstance(part, Formula)]


def _flaws_of_questions(quizzes: Iterable[PaperQuiz]) -> Iterable[str]:
    texts = (text for one in _own_questions(quizzes) for text in one.typeset_texts)
    return dict.fromkeys(_unreadable(_formulas_in(texts)))


def _remarks_on_questions(quizzes: Iterable[PaperQuiz]) -> Iterator[str]:
    """Names the first formula of each question that has not asked for them to be typeset."""
    plain = (_formulas_in(one.texts) for one in _own_questions(quizzes) if not one.typeset_texts)
    for typed in dict.fromkeys(" ".join(found[0].typed.split()) for found in plain if found):
        yield _(
            "A question shows “{formula}” as it is typed. If that is a formula, add formulas=True.",
            formula=typed,
        )


def _unreadable(found: Iterable[Formula]) -> Iterator[str]:
    return (explain(problem) for formula in found if (problem := formula.problem))


def _run_trial(notebook: Notebook, seconds: float) -> TrialReport:
    """Runs the notebook in a child process, and returns the last report that the child wrote."""
    task, limits = (notebook, language(), seconds), ChildLimits(seconds, MAX_MEGABYTES)
    record, ended = run_child("cardlib.pages.trial", task, limits, os.environ, notebook.file.parent)
    file, report = BytesIO(record), TrialReport()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            report = pickle.load(file)
    if not report.is_over:
        report.fault = ended
    return report
