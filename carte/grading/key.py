"""Finds the exercises to mark: those of the lab that was handed in, or those of a teacher's key.

A key is the teacher's own code, so it runs in the teacher's process, with no guard.
"""

import ast
import codeop
import os
import pickle
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.util import find_spec
from io import BytesIO, StringIO
from pathlib import Path
from types import FunctionType
from typing import Any

from cardlib.course.contents import course_notebooks
from cardlib.course.exercises.checking import EXERCISES, AnyExercise, exercises_in, find_exercise
from cardlib.course.exercises.exercise import Exercise
from cardlib.course.exercises.forbidden import innermost, is_library
from cardlib.course.exercises.outcomes import call_with
from cardlib.course.exercises.slips import described
from cardlib.course.notebook import Notebook
from cardlib.errors import N_, InputError
from cardlib.locale import explain, listed
from cardlib.own.prose import opening
from cardlib.pages.checking import placed
from carte.grading.files import HandedFile
from carte.grading.runner import Batch
from carte.grading.statements import Statement, notebook_names, statements_in

_LESSON = re.compile(r"\bLesson\(\s*(?:key\s*=\s*)?(\d{1,9}|[\"'])")
_EXERCISE = re.compile(r"\bExercise\(\s*(?:name\s*=\s*)?[\"'](\w+)")


@dataclass
class SetExercise:
    """An exercise of the key, with the names that a notebook may use for it."""

    exercise: AnyExercise
    functions: list[str] = field(default_factory=list)  # as `check`'s second argument
    labels: list[str] = field(default_factory=list)  # as its first

    @cached_property
    def cases(self) -> list[Any]:
        return list(self.exercise.cases())

    @property
    def names(self) -> tuple[str, ...]:
        return self.exercise.name, *self.functions

    def batch(self, caller: AnyExercise, cases: Sequence[Any]) -> Batch:
        """Returns the calls that `caller` makes for these cases, with none of its answers."""
        kind, file = type(caller), BytesIO()
        writer = _CaseWriter(file)
        try:
            if kind.run is Exercise.run:
                writer.dump((call_with, [caller.arguments(case) for case in cases]))
            elif is_library(kind.run.__module__):
                owner = next(one for one in kind.__mro__ if is_library(one.__module__))
                writer.dump(
                    (object.__new__(owner).run, cases)
                )  # It has no attributes to give away.
            else:
                raise pickle.PicklingError(f"{kind.__name__}.run")
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            problem = N_("The cases of “{name}” can't be sent to a pupil's process: {error}")
            raise InputError(problem, name=caller.name, error=error) from error
        forbidden = tuple(
            f"{getattr(one, '__module__', None) or 'builtins'}:{one.__qualname__}"
            for one in map(innermost, self.exercise.forbidden)
        )
        return Batch(
            self.names,
            (*self.labels, self.exercise.name, repr(self.exercise.name)),
            file.getvalue(),
            len(cases),
            tuple(writer.borrowed),
            forbidden,
            self.exercise.seconds,
            is_contest=caller is not self.exercise,
        )


class _CaseWriter(pickle.Pickler):
    """Pickles cases, but only names the key's classes and functions, which the pupil has too."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.borrowed: set[str] = set()

    def persistent_id(self, value: Any) -> str | None:
        if not (isinstance(value, type | FunctionType) and value.__module__ == "__main__"):
            return None
        if "<" in value.__qualname__:
            raise pickle.PicklingError(value.__qualname__)
        self.borrowed.add(value.__qualname__.partition(".")[0])
        return value.__qualname__


@dataclass(frozen=True)
class MarkingKey:
    """What a class is marked against."""

    title: str
    exercises: Sequence[SetExercise]
    notebooks: Sequence[Notebook]  # what the pupils were given, in each language
    names: Mapping[str, Any]  # the variables of the key's notebook, if it was run
    lab: int | None = None

    @cached_property
    def handed_out(self) -> frozenset[str]:
        cells = (cell for notebook in self.notebooks for cell in notebook.cells)
        return frozenset(statement.digest for statement in statements_in(cells))

    def functions_in(self, file: HandedFile) -> int:
        """Counts the exercises for which the file seems to have a function."""
        return sum(any(_defines(file, name) for name in one.names) for one in self.exercises)


@cache
def _labs() -> dict[int, list[Notebook]]:
    labs: dict[int, list[Notebook]] = {}
    for notebook in course_notebooks().values():
        if any("check(" in code for code in notebook.lab_only_code) and notebook.checklist:
            labs.setdefault(int(notebook.checklist.lesson), []).append(notebook)
    return labs


def titles(key: Path | None) -> list[str]:
    """Lists what a file may be called that has no pupil's name in it."""
    stems = [Path(path).stem for path in course_notebooks()]
    named = [str(notebook.about["title"]) for lab in _labs().values() for notebook in lab]
    return [*stems, *named, *([key.stem] if key else [])]


def lab_of(file: HandedFile) -> int | None:
    """Tells which of the course's labs a file is, by its `Lesson` or else by its functions."""
    if found := _LESSON.search(file.code):
        return int(found[1]) if found[1].isdecimal() and int(found[1]) in _labs() else None
    made, counts = set(_EXERCISE.findall(file.code)), dict[int, int]()
    for lab, (notebook, *_twins) in _labs().items():
        parts = notebook.checklist.parts if notebook.checklist else ()
        defined = [name for name in parts if _defines(file, name)]
        # Any teacher's exercise may be called by one plain word, such as `choose` or `score`.
        if made <= set(parts) and (len(defined) > 1 or any("_" in name for name in defined)):
            counts[lab] = len(defined)
    return max(counts, key=counts.__getitem__, default=None)


def _defines(file: HandedFile, name: str) -> bool:
    return bool(re.search(rf"(?m)^[ \t]*(def +{name}\b|{name} *=)", file.code))


def course_key(hand_ins: Iterable[Iterable[HandedFile]], language: str) -> MarkingKey:
    """Returns the key of the lab that most pupils handed in, given each pupil's files."""
    handed = [{lab_of(file) for file in files if file.cells} for files in hand_ins]
    votes = Counter(lab for labs in handed for lab in labs if lab)
    if not votes or handed.count({None}) > max(votes.values()):
        problem = N_(
            "These do not look like one of the course's labs. For your own exercises, add "
            "--key NOTEBOOK. For one of ours, add --key with the lab's number."
        )
        raise InputError(problem)
    if len(tied := sorted(lab for lab in votes if votes[lab] == max(votes.values()))) > 1:
        problem = N_(
            "As many pupils handed in lab {one} as lab {other}. To choose, add --key with the "
            "lab's number."
        )
        raise InputError(problem, one=tied[0], other=tied[1])
    return _lab_key(tied[0], language)


def _lab_key(lab: int, language: str) -> MarkingKey:
    notebooks = _labs()[lab]
    own = next(notebook for notebook in notebooks if notebook.language == language)
    names: dict[str, Any] = {}
    if lab in EXERCISES:
        _require_imports(own)
        numbered = enumerate(EXERCISES[lab], 1)
        exercises = [SetExercise(one, labels=[str(n)]) for n, one in numbered]
    else:  # It makes its exercises as a teacher's notebook does.
        exercises, names = run_key(own)
    return MarkingKey(own.about["title"], exercises, notebooks, names, lab)


def named_key(path: Path, language: str) -> MarkingKey:
    """Returns the key in a teacher's notebook, or that of the lab with this number."""
    if path.name.isdecimal() and int(path.name) in _labs() and not path.is_file():
        return _lab_key(int(path.name), language)
    notebook = Notebook.read(path.resolve().parent, path.resolve())
    if notebook.unreadable:
        raise InputError(N_("{name}: {problem}"), name=path, problem=explain(notebook.unreadable))
    exercises, names = run_key(notebook)
    if not exercises:
        raise InputError(N_("{name} has no Exercise and no check(…)."), name=path)
    return MarkingKey(opening(notebook.cells)[0] or path.stem, exercises, [notebook], names)


def _require_imports(notebook: Notebook) -> None:
    """Refuses a key that imports what is not installed, since every pupil would fail for it."""
    modules = []
    for statement in statements_in(notebook.cells):
        match statement.tree:
            case ast.Import(aliases):
                modules += [alias.name for alias in aliases]
            case ast.ImportFrom(str(module), level=0):
                modules.append(module)
    packages = {module.partition(".")[0] for module in modules}
    if missing := sorted(one for one in packages if not (sys.modules.get(one) or find_spec(one))):
        problem = N_(
            "{name} needs {packages}, which you must install first. With uv, “uv run --extra "
            "study carte …” adds pandas and matplotlib."
        )
        raise InputError(problem, name=notebook.name, packages=listed(missing))


def run_key(notebook: Notebook) -> tuple[list[SetExercise], dict[str, Any]]:
    """Runs a notebook, and lists the exercises that it checks, then any others that it makes."""
    names, compiler, found = notebook_names(), codeop.Compile(), dict[str, SetExercise]()
    with _as_in_a_kernel(notebook.file.parent):
        _require_imports(notebook)
        for statement in statements_in(notebook.cells):
            try:
                if statement.calls("Exercise") or not statement.is_report:
                    statement.run(names, compiler)
                if _is_plain_check(statement):
                    _note_check(statement.calls("check")[0], names, found)
            except (Exception, SystemExit) as error:
                # Other cells may well fail, if the key's functions are left for pupils to write.
                is_unread = statement.slip and re.search(
                    r"Exercise\(|check\(", statement.cell.source
                )
                if is_unread or statement.calls("Exercise") or _is_plain_check(statement):
                    cause = explain(error) if isinstance(error, InputError) else described(error)
                    problem = placed(cause, statement.cell, statement.line)
                    named = N_("{name}: {problem}")
                    raise InputError(named, name=notebook.name, problem=problem) from error
    for name, exercise in exercises_in(names).items():
        found.setdefault(name, SetExercise(exercise)).exercise = exercise
    return list(found.values()), names


def _is_plain_check(statement: Statement) -> bool:
    is_plain = isinstance(statement.tree, ast.Expr | ast.Assert | ast.Assign)
    return is_plain and any(len(call.args) == 2 for call in statement.calls("check")[:1])


def _note_check(call: ast.Call, names: dict[str, Any], found: dict[str, SetExercise]) -> None:
    """Notes which exercise a call of `check` is for, without making the call."""
    label, function = call.args
    options = {str(one.arg): eval(ast.unparse(one.value), names) for one in call.keywords}
    exercise = find_exercise(eval(ast.unparse(label), names), names, options.get("lesson"))
    entry = found.setdefault(exercise.name, SetExercise(exercise))
    entry.labels.append(ast.unparse(label))
    entry.functions += [function.id] if isinstance(function, ast.Name) else []


@contextmanager
def _as_in_a_kernel(folder: Path) -> Iterator[None]:
    """Runs a block in a notebook's folder, with no prompts, printing or windows."""
    os.environ["MPLBACKEND"] = "agg"
    keyboard, sys.stdin = sys.stdin, StringIO()
    sys.path.append(str(folder))
    try:
        with chdir(folder), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            yield
    finally:
        sys.stdin = keyboard
        sys.path.remove(str(folder))
