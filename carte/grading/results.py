"""Writes the marks as a CSV, with a page for each pupil. It never overwrites a file."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from cardlib.art.html import Content, Html, document, h
from cardlib.course.exercises.report import Report
from cardlib.errors import N_, InputError, cannot_write
from cardlib.locale import _, language, number
from cardlib.ui.controls import heading, meter, note, panel
from cardlib.ui.snapshot import snapshot
from cardlib.work.spreadsheet import as_text, table_csv
from carte.grading.files import OUR_PAGE
from carte.grading.marking import ExerciseMark, PupilMarks

_STYLE = """
body { margin: 0; background: var(--tv-paper); color: var(--tv-ink); }
body { font: var(--tv-text) / 1.5 var(--tv-font); overflow-wrap: anywhere; }
main { max-width: 56em; margin: auto; padding: 1em 0.5em; }
h1 { margin: 0; font: 700 var(--tv-text-hero) / 1.2 var(--tv-font-display); }
h1 + p { margin: 0.2em 0 1em; color: var(--tv-muted); }
main .tv-panel { margin-bottom: 1em; break-inside: avoid; }
"""
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_LONGEST_NAME = 60


def marks_csv(pupils: Sequence[PupilMarks]) -> str:
    """Returns a row for each pupil. The headings have the number of cases in brackets."""
    first = pupils[0]
    columns = (f"{mark.exercise.name} ({mark.result.total})" for mark in first.exercises)
    total = _("Total") + f" ({first.total})"
    rows: list[list[int | str]] = [[_("Pupil"), *columns, total, _("Notes")]]
    for pupil in pupils:
        right = (mark.result.right for mark in pupil.exercises)
        rows.append([as_text(pupil.name), *right, pupil.right, as_text(pupil.all_notes)])
    return table_csv(rows, language())


def feedback_page(pupil: PupilMarks, title: str) -> str:
    """Returns the checker's report of each exercise, as a page that loads and runs nothing."""
    score = _score(pupil.right, pupil.total)
    notes = bool(pupil.notes) and note(*pupil.notes, tone="hint")
    summary = panel(
        heading(pupil.summary, h("span", score)),
        meter(pupil.passed / len(pupil.exercises), pupil.summary),
        notes,
    )
    view = h("div", summary, map(_report, pupil.exercises))
    body = h("main", h("h1", pupil.name), h("p", title), Html(snapshot(view)["text/html"]))
    head = Html(f"{OUR_PAGE}<style>{_STYLE}</style>")
    return document(f"{pupil.name}: {title}", body, language(), head)


def _score(right: int, total: int) -> str:
    return _("{right} of {total} cases right", right=number(right), total=number(total))


def _report(mark: ExerciseMark) -> Content:
    result = mark.result
    if result.failure or result.tried == result.total:
        with suppress(Exception):  # A hint may fail on a result that it never expected.
            return Report(mark.exercise, result).view(mark.remarks and note(mark.remarks))
    title = _("Exercise {number}", number=mark.exercise.name)
    score = h("span", _score(result.right, result.total))
    return panel(heading(title, score), note(mark.note or _("It was not marked."), tone="wrong"))


def feedback_pages(pupils: Sequence[PupilMarks], title: str) -> dict[str, str]:
    """Returns each pupil's page, by a file name that any system takes and no other page has."""
    pages: dict[str, str] = {}
    for pupil in pupils:
        stem = " ".join(re.sub(r"[^\w'()+=-]", " ", pupil.name).split())[:_LONGEST_NAME] or "_"
        stem += "_" * bool(_WINDOWS_DEVICES.fullmatch(stem))
        taken = {name.casefold() for name in pages}
        names = (f"{stem} ({n}).html" if n > 1 else f"{stem}.html" for n in count(1))
        pages[next(one for one in names if one.casefold() not in taken)] = feedback_page(
            pupil, title
        )
    return pages


class ResultFiles:
    """The CSV, the folder of feedback and the league's page, which are named after the CSV.

    Making it checks that they can be written, so that no marking is wasted.
    """

    def __init__(self, csv: Path) -> None:
        if csv.suffix.lower() != ".csv" or csv.is_dir():
            raise InputError(N_("--csv takes the name of a file that ends in .csv."))
        self.csv = csv
        # Translators: the names of a folder and of a file.
        self.feedback = csv.with_name(_("{name}-feedback", name=csv.stem))
        self.league = csv.with_name(_("{name}-league.html", name=csv.stem))
        try:
            csv.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=csv.parent).close()
            if csv.exists():
                csv.rename(csv)  # Windows refuses this while a spreadsheet has the file open.
        except OSError as error:
            raise cannot_write(csv, error) from error

    def write(self, marks: str, pages: Mapping[str, str], league: str | None) -> Iterator[str]:
        """Writes the files, and yields a line for each earlier one that it has moved aside."""
        texts = {self.csv: marks, **{self.feedback / name: page for name, page in pages.items()}}
        if league:
            texts[self.league] = league
        files = {path: text.encode(errors="replace") for path, text in texts.items()}
        try:
            if self._existing() != files:
                yield from self._move_aside()
                self.feedback.mkdir()
                for path, content in files.items():
                    path.write_bytes(content)
        except OSError as error:
            raise cannot_write(self.csv.parent, error) from error

    def _existing(self) -> dict[Path, bytes]:
        paths = self.csv, self.league, *self.feedback.glob("*.html")
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def _move_aside(self) -> Iterator[str]:
        paths = self.csv, self.feedback, self.league
        for attempt in count(1):
            old = _("{name}-old-{number}", name=self.csv.stem, number=attempt)
            moves = {one: one.with_name(old + one.name[len(self.csv.stem) :]) for one in paths}
            if not any(map(os.path.lexists, moves.values())):
                break
        for path, aside in moves.items():
            if os.path.lexists(path):
                path.rename(aside)
                yield _("I kept the earlier {path} as {name}.", path=path, name=aside.name)
