"""Runs one notebook for `checking`, in a child process: it opens each widget and solves each level.

Before each step it writes down where it is, since the step may never end.
"""

import ast
import faulthandler
import os
import pickle
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from operator import call
from pathlib import Path
from time import perf_counter
from traceback import walk_tb
from typing import Any

from cardlib.art.formulas import Formula, split_formulas
from cardlib.course.lesson import Lesson
from cardlib.course.needs import parsed
from cardlib.course.notebook import Notebook
from cardlib.errors import N_, InputError
from cardlib.locale import _, explain, set_language, speaking
from cardlib.pages.error_words import in_plain_words
from cardlib.pages.host import Host, Program, picture_of
from cardlib.pages.trial_needs import watch_for_needs
from cardlib.quiz import Difficulty
from cardlib.ui import hosts
from cardlib.ui.live import Controller, Message, Session
from cardlib.widgets.levels.level import Levels
from cardlib.widgets.levels.questions import Questions
from cardlib.widgets.quiz.question import Asked, message_for
from cardlib.widgets.quiz.quiz import Quiz
from cardlib.widgets.quiz.written import check_backslashes

_RESERVED_QUIZ_NAMES = re.compile(r"\d\d(:.*)?|own:.*")


@dataclass
class TrialReport:
    """How far the run of a notebook has come, and what it has found."""

    cell: int | None = None  # the place on the page of the cell that is running, or at fault
    line: int | None = None
    fault: str = ""
    is_over: bool = False
    seconds: float = 0.0
    need: str = ""  # the first thing that the running code used and a browser lacks
    flaws: list[str] = field(default_factory=list)
    quizzes: bytes = pickle.dumps([])  # a pickled list of `PaperQuiz`


@dataclass(frozen=True)
class PaperQuiz:
    """What a quiz or a level of questions asks, so that `carte print` can put it on paper."""

    questions: tuple[Asked, ...]
    length: int
    difficulty: Difficulty | None = None


class _Trial:
    """One run of one notebook, which adds its report to the file `record` before each step."""

    def __init__(self, notebook: Notebook, language: str, seconds: float, record: Path) -> None:
        self.notebook, self.language, self.seconds = notebook, language, seconds
        self.record, self.report = record, TrialReport()
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.shown: dict[Controller, int] = {}  # each widget, and the cell that shows it
        self.inside: Callable[..., object] = call  # calls a function as a part of the page
        self._until_exit = ExitStack()

    def run(self) -> None:
        try:
            run = self._in_ipython() if self.notebook.needs else self._on_light_host()
            for cell, source in self.notebook.code_cells():
                self._step(cell)
                _import_ahead(source)
                start = perf_counter()
                run(cell)
                self.report.seconds += perf_counter() - start
            lessons = {one for one in self.namespace.values() if isinstance(one, Lesson)}
            self._check_progress(lessons)
            self._note_quizzes()
            for widget, cell in self.shown.items():
                self.inside(self._play, widget, cell)
        except BaseException as error:
            self.report.line, self.report.fault = self._line_of(error), in_plain_words(error)
        self.report.is_over = True
        self._write()

    def _step(self, cell: int) -> None:
        self.report.cell = cell
        self._write()
        # This ends the process even if its parent has gone, and so cannot stop it.
        faulthandler.dump_traceback_later(2 * self.seconds + 10, exit=True)

    def _write(self) -> None:
        with self.record.open("ab") as file:
            file.write(pickle.dumps(self.report))

    def _on_light_host(self) -> Callable[[int], None]:
        """Returns a function that runs a cell on the host that the site and the class use."""
        cells = self.notebook.code_cells()
        host = Host(Program(path="notebook", language=self.language, cells=cells), Path.cwd())
        self.namespace, self.inside = host.namespace, host.inside
        # Errors are worded in the check's language, even if the notebook sets another.
        host.inside(self._until_exit.enter_context, speaking(self.language))
        watch_for_needs(self._note_need, self.record)

        def run(cell: int) -> None:
            host.static_output(cell)
            if session := host.session(cell):
                host.inside(self._open, session)

        return run

    def _note_need(self, need: str) -> None:
        self.report.need = self.report.need or need

    def _in_ipython(self) -> Callable[[int], None]:
        """Returns a function that runs a cell in IPython, for a notebook that needs a kernel."""
        from cardlib.pages.trial_shell import runner

        hosts.leave_out_snapshots()
        sys.path.insert(0, "")  # As in a kernel, a module beside the notebook can be imported.
        run, sources = runner(self.namespace, self._display), dict(self.notebook.code_cells())
        return lambda cell: run(sources[cell])

    def _display(self, value: object) -> None:
        widget = getattr(value, "controller", value)
        if isinstance(widget, Controller):
            self._open(Session(widget))
        elif hasattr(value, "model_id"):  # An ipywidget may hold the course's widgets.
            for child in getattr(value, "children", ()):
                self._display(child)
        else:
            picture_of(value)
            self._check_formulas(value)

    def _check_formulas(self, value: object) -> None:
        """Checks the formulas of a value that is shown as Markdown or as TeX."""
        for method in () if isinstance(value, type) else ("_repr_markdown_", "_repr_latex_"):
            parts = split_formulas(str(getattr(value, method, str)()), is_markdown=True)
            for formula in (part for part in parts if isinstance(part, Formula)):
                check_backslashes([formula.typed])
                if formula.problem:
                    self.report.flaws.append(explain(formula.problem))

    def _open(self, session: Session) -> None:
        if session.controller not in self.shown:
            self.shown[session.controller] = self.report.cell or 0
            _tap(session, self.language)

    def _check_progress(self, lessons: set[Lesson]) -> None:
        """Checks that the lesson can be finished, and that it disturbs no other's progress."""
        self.report.cell = None
        lab_only_code = "\n".join(self.notebook.lab_only_code)
        built = [widget for lesson in lessons for widget in lesson._built.values()]
        for quiz in (one for one in self.shown if isinstance(one, Quiz) and one not in built):
            if not quiz._passed and _RESERVED_QUIZ_NAMES.fullmatch(str(quiz._name)):
                self.report.cell = self.shown[quiz]
                taken = N_("The course has a quiz named “{name}”. Choose another name.")
                raise InputError(taken, name=quiz._name)
        for lesson in lessons:
            if self.notebook.key not in (None, lesson.key):
                raise InputError(N_("Write Lesson(…) in this notebook, under that very name."))
            for part in lesson.parts:
                if part not in {*lesson._built, *lesson._checked} and part not in lab_only_code:
                    flaw = N_(
                        "“{name}” is among the lesson's parts, but no level or quiz has that name, "
                        "so nobody can finish the lesson."
                    )
                elif part in lesson._built and lesson._built[part] not in self.shown:
                    flaw = N_(
                        "“{name}” is never shown. A cell shows only its last line, "
                        "so give it a cell of its own."
                    )
                else:
                    continue
                self.report.flaws.append(_(flaw, name=part))

    def _note_quizzes(self) -> None:
        quizzes = []
        for widget in self.shown:
            if isinstance(widget, Quiz):
                quizzes.append(PaperQuiz(widget.rules, widget.length, widget.difficulty))
            for level in widget.levels if isinstance(widget, Levels) else ():
                if isinstance(level, Questions):
                    quizzes.append(PaperQuiz(tuple(level.questions), len(level.questions)))
        # A kind of question that the notebook itself defines cannot leave this process.
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            self.report.quizzes = pickle.dumps(quizzes)

    def _play(self, widget: Controller, cell: int) -> None:
        """Answers each question of a quiz, or solves each level, by tapping as a learner would."""
        session, language = Session(widget), self.language
        if isinstance(widget, Quiz):
            self._step(cell)
            _tap(session, language)
            for _question in range(widget.length):
                taps = widget.question.taps(widget.question.puzzle.solution)
                _tap(session, language, *taps, "onward")
        elif isinstance(widget, Levels):
            for level in widget.levels:
                self._step(cell)
                widget.level = level.name
                _tap(session, language, *widget.task.solution())
                if not widget.task.solved:
                    raise InputError(N_("The level “{name}” can't be solved."), name=level.name)

    def _line_of(self, error: BaseException) -> int | None:
        """Returns the line of the cell that led to the error, even if a function raised it."""
        for frame, line in walk_tb(error.__traceback__):
            if frame.f_globals is self.namespace:
                return line
        return error.lineno if isinstance(error, SyntaxError) else None


def _import_ahead(source: str) -> None:
    """Makes the cell's imports of cardlib before it is timed, as a class makes them only once."""
    for statement in getattr(parsed(source), "body", []):
        if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("cardlib"):
            with suppress(Exception):  # the cell will fail too, on its own line
                exec(ast.unparse(statement), {})


def _tap(session: Session, language: str, *actions: str) -> None:
    hello: Message = {"hello": {"page_language": language}}
    for message in (hello, *map(message_for, actions)):
        if error := session.receive(message).get("error"):
            raise InputError(N_("Its widget fails: {error}"), error=error)


def main() -> None:
    """Runs the notebook that is pickled in the first argument's file, and reports in the second."""
    notebook, language, seconds = pickle.loads(Path(sys.argv[1]).read_bytes())
    warnings.simplefilter("ignore")
    set_language(language)
    with speaking(language):
        _Trial(notebook, language, seconds, Path(sys.argv[2])).run()
    os._exit(0)  # An ordinary exit would wait for any thread that the notebook has started.
