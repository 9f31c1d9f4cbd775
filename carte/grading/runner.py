"""Runs one pupil's notebook in a guarded child process, and calls its functions.

It is given no answers and judges nothing. It adds a line of JSON to its record at each step:

    ["statement", place, cell, line]             it is about to run this statement
    ["broken", cell, line, cause]                that one failed
    ["function", batch, name, cell, is_written]  it will now call this; see `BatchRecord`
    ["outcome", batch, outcome]                  what the next call of that function did
    ["done"]
"""

import ast
import builtins
import codeop
import faulthandler
import json
import linecache
import os
import pickle
import random
import re
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from io import BytesIO
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from traceback import walk_tb
from types import ModuleType
from typing import Any

from cardlib.course.exercises.forbidden import ForbiddenCalls
from cardlib.course.exercises.outcomes import CallOutcome, observe
from cardlib.course.exercises.supervision import Function, Halt, forbidding
from cardlib.course.notebook import Cell
from cardlib.locale import speaking
from cardlib.pages.error_words import in_plain_words
from cardlib.ui.hosts import leave_out_snapshots
from carte.grading.guard import install_guard
from carte.grading.statements import Statement, file_name, notebook_names, statements_in, to_run
from carte.grading.values import outcome_as_json

MOST_LOOPS = 5  # cases on which one function may loop, before the rest are given up
MOST_VERSIONS = 4  # of one function


@dataclass(frozen=True)
class Batch:
    """The calls to make of one of the pupil's functions."""

    names: tuple[str, ...]  # the exercise's name, and then the function's in the key
    labels: tuple[str, ...]  # how `check`'s first argument may be written for this exercise
    calls: bytes  # a pickled `run(function, case)`, with its list of cases
    size: int
    borrowed: tuple[str, ...] = ()  # the classes and functions that the cases take from the pupil
    forbidden: tuple[str, ...] = ()  # functions, as "module:name"
    seconds: float | None = None
    is_contest: bool = False  # then the first call that fails ends it


@dataclass(frozen=True)
class PupilTask:
    """All that the pupil's process is told."""

    cells: tuple[Cell, ...]
    modules: Mapping[str, str]  # the pupil's own .py files, by name
    handed_out: frozenset[str]  # the digests of the teacher's statements
    batches: Sequence[Batch]
    language: str
    seconds: float  # in all
    first_batch: int = 0
    first_version: int = 0  # of that batch's function
    skipped: frozenset[int] = frozenset()  # the statements that ended an earlier process


class _CaseReader(pickle.Unpickler):
    """Reads the teacher's cases, with the pupil's own classes in place of the key's."""

    def persistent_load(self, name: Any) -> Any:
        return resolve_name(f"__main__:{name}")


@dataclass(frozen=True)
class _Version:
    """One definition of a function, and the notebook's variables that it is called with."""

    name: str
    function: Function
    cell: int
    names: Mapping[str, Any] = field(default_factory=dict)

    def is_like(self, other: "_Version") -> bool:
        """Whether both are the same function, with the same helpers."""
        pairs = ((value, other.names.get(name)) for name, value in self.names.items())
        helpers = (one is twin for one, twin in pairs if callable(one) and callable(twin))
        return self.function is other.function and all(helpers)


class _PupilRun:
    """One run of a pupil's notebook."""

    def __init__(self, task: PupilTask, write: Callable[..., None]) -> None:
        self.task, self.write = task, write
        self.statements = list(statements_in(task.cells))
        sys.modules["__main__"] = notebook = ModuleType("__main__")
        self.names = vars(notebook)
        self.names.update(notebook_names())
        self.candidates = [self._candidates(batch) for batch in task.batches]
        self.latest: dict[str, _Version] = {}  # by name, even if that is later used for a number
        self.checked: list[list[_Version]] = [[] for _batch in task.batches]
        for cell in task.cells:  # so that an error can quote its line
            name = file_name(cell)
            linecache.cache[name] = len(cell.source), None, cell.source.splitlines(True), name

    def run(self) -> None:
        batches = self.task.batches
        borrowed = (name for batch in batches for name in batch.borrowed)
        wanted = {*(name for names in self.candidates for name in names), *borrowed}
        chosen = to_run(self.statements, wanted, self.task.handed_out)
        self._run_statements(chosen)
        at_the_end = dict(self.names)
        for number in range(self.task.first_batch, len(batches)):
            versions = self._versions(number, at_the_end)
            if not versions:
                self.write("function", number, "", self._unreadable_cell(number), False)
            done = self.task.first_version if number == self.task.first_batch else 0
            for version in versions[done:]:
                self.names.clear()
                self.names.update({**version.names, version.name: version.function})
                own = {version.name, batches[number].names[0]}
                times = sum(bool(own & one.gives) for one in chosen if one.is_definition)
                cell = version.cell if times > 1 else 0
                self.write("function", number, version.name, cell, version.name in self._written)
                random.seed(number)  # so that marking again gives the same marks
                for outcome in _outcomes(version.function, batches[number]):
                    self.write("outcome", number, outcome_as_json(outcome))
        self.write("done")

    def _versions(self, number: int, at_the_end: dict[str, Any]) -> list[_Version]:
        """Lists a batch's function as it stood at each `check` and at the end, the latest first.

        A later cell may be an experiment, or a correction that was checked by scrolling up.
        """
        # A helper's cell may be misplaced, but a later `sum = 0` must not hide the built-in.
        later = {name: one for name, one in at_the_end.items() if name not in vars(builtins)}
        checked = [replace(one, names={**later, **one.names}) for one in self.checked[number]]
        defined = (self.latest[name] for name in self.candidates[number] if name in self.latest)
        last = [replace(one, names=at_the_end) for one in islice(defined, 1)]
        if checked and last and checked[-1].is_like(last[0]):
            last = []
        versions: list[_Version] = []
        for version in reversed(checked + last):
            if not any(map(version.is_like, versions)):
                versions.append(version)
        return versions[:MOST_VERSIONS]

    def _unreadable_cell(self, number: int) -> int:
        """Returns the cell that would define a batch's function if Python could read it, or 0."""
        definition = re.compile(
            rf"\bdef +(?:{'|'.join(map(re.escape, self.candidates[number]))})\b"
        )
        broken = (one.cell for one in self.statements if one.slip)
        return next((cell.number or 0 for cell in broken if definition.search(cell.source)), 0)

    def _checked_in(self, statement: Statement, batch: Batch) -> list[str]:
        """Lists the names that the statement gives to `check` for this batch's exercise."""
        taken = {name for other in self.task.batches for name in other.names} - set(batch.names)
        calls = (call.args for call in statement.calls("check") if len(call.args) == 2)
        pairs = (map(ast.unparse, arguments) for arguments in calls)
        return [name for label, name in pairs if label in batch.labels and name not in taken]

    def _candidates(self, batch: Batch) -> list[str]:
        """Lists the names that the function may have, the likeliest first.

        A pupil who renames a function gives its new name to `check`.
        """
        checks = (one for one in reversed(self.statements) if one.is_report)
        checked = [name for one in checks for name in self._checked_in(one, batch)]
        names = dict.fromkeys([*checked, *batch.names])
        return sorted(names, key=lambda name: name not in self._written)

    @cached_property
    def _written(self) -> set[str]:
        """The names that the notebook sets, other than to an empty function."""
        setting = (one for one in self.statements if not (one.is_stub or one.calls("Exercise")))
        return {name for one in setting for name in one.gives}

    def _note_definitions(self, statement: Statement) -> None:
        """Keeps each function to be marked that the statement has just defined."""
        for name in (name for names in self.candidates for name in names):
            function, before = self.names.get(name), self.latest.get(name)
            if callable(function) and not (before and before.function is function):
                self.latest[name] = _Version(name, function, statement.cell.number or 0)

    def _note_checks(self, statement: Statement) -> None:
        """Keeps the functions that the statement checks, as they stand now."""
        for number, batch in enumerate(self.task.batches if statement.is_report else ()):
            for name in self._checked_in(statement, batch):
                if name in self.latest and name in self._written:
                    self.checked[number].append(replace(self.latest[name], names=dict(self.names)))

    def _run_statements(self, chosen: list[Statement]) -> None:
        """Runs the statements. One that lacks a name is tried again: its cell may be misplaced."""
        compiler, failed = codeop.Compile(), dict[Statement, BaseException]()
        places = {statement: place for place, statement in enumerate(self.statements)}
        waiting = [one for one in chosen if places[one] not in self.task.skipped]
        set_at: dict[str, int] = {}
        random.seed(0)

        def run(one: Statement) -> None:
            self.write("statement", places[one], one.cell.number, one.line)
            try:
                one.run(self.names, compiler)
                failed.pop(one, None)
                set_at.update(dict.fromkeys(one.gives, places[one]))
            except BaseException as error:
                failed[one] = error
            self._note_definitions(one)

        at_first = set(waiting)
        for one in self.statements:
            if one in at_first:
                run(one)
            self._note_checks(one)
        while waiting:
            waiting = [
                one
                for one, error in failed.items()
                if isinstance(error, NameError)
                and error.name in self.names
                and all(set_at.get(name, 0) <= places[one] for name in one.gives)
                and any(each not in failed for each in waiting)
            ]
            for one in waiting:
                run(one)
        for one, cause in failed.items():
            frames = walk_tb(cause.__traceback__)
            lines = (line for frame, line in frames if frame.f_globals is self.names)
            self.write("broken", one.cell.number, next(lines, one.line), in_plain_words(cause))


def _outcomes(function: Function, batch: Batch) -> Iterator[CallOutcome]:
    def read() -> Any:
        return _CaseReader(BytesIO(batch.calls)).load()

    try:
        run, cases = read()
    except Exception:  # The pupil's notebook lacks a class that the cases are made of.
        yield observe(function, read)
        return
    functions = []
    for name in batch.forbidden:
        with suppress(AttributeError, ImportError, ValueError):  # Only the key has it.
            functions.append(resolve_name(name))
    forbidden, loops = ForbiddenCalls(functions), 0
    forbidden.empty_caches(function)
    for case in cases:
        with forbidding(forbidden):
            outcome = observe(function, partial(run, function, case), batch.seconds)
        yield outcome
        loops += outcome.halt is Halt.ENDLESS
        is_out = batch.is_contest and not outcome.returned
        if is_out or loops == MOST_LOOPS or outcome.halt is Halt.FORBIDDEN:
            return


def main() -> None:
    """Does the task that is pickled in the first argument's file, and records it in the second."""
    task: PupilTask = pickle.loads(Path(sys.argv[1]).read_bytes())
    record, scratch = Path(sys.argv[2]).open("ab", buffering=0), Path.cwd()  # noqa: SIM115
    del sys.argv[1:]

    def write(*line: object) -> None:
        record.write(f"{json.dumps(line)}\n".encode())

    for name, code in task.modules.items():
        (scratch / name).write_text(code, encoding="utf-8")
    sys.path.append(str(scratch))
    # Libraries keep their settings and caches in these.
    homes = "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "MPLCONFIGDIR"
    os.environ.update(dict.fromkeys(homes, str(scratch)))
    tempfile.tempdir, sys.dont_write_bytecode = str(scratch), True
    warnings.simplefilter("ignore")
    leave_out_snapshots()
    # This ends the process even if its parent has gone, and so cannot stop it.
    faulthandler.dump_traceback_later(task.seconds + 10, exit=True)
    with speaking(task.language):
        install_guard(scratch)
        _PupilRun(task, write).run()
    os._exit(0)  # An ordinary exit would wait for any thread that the notebook has started.
