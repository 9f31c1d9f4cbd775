"""`Exercise`: a function for a learner to write, with its cases, its judge and its hints."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import isfunction
from itertools import islice
from numbers import Real
from typing import Any, Generic, TypeVar

from cardlib.art.html import Content
from cardlib.course.exercises import answers
from cardlib.course.exercises.arguments import call_text, case_html, copied, names_of, takes
from cardlib.course.exercises.forbidden import ForbiddenCalls, innermost, is_library
from cardlib.course.exercises.outcomes import CallOutcome, call_with, observe
from cardlib.course.exercises.slips import described
from cardlib.course.exercises.supervision import Function, Halt, forbidding
from cardlib.errors import N_, InputError
from cardlib.locale import LANGUAGES, _, language
from cardlib.widgets.authoring import about

C = TypeVar("C")  # a case
A = TypeVar("A")  # an answer
Hint = str | Mapping[str, str] | Callable[..., str | Mapping[str, str] | None]

MOST_CASES = 100_000
# The name under which a notebook's globals keep its exercises. A variable would not do: a learner
# who writes `def coins` replaces the variable `coins`.
MADE_HERE = "__exercises__"


@dataclass
class Attempt(CallOutcome, Generic[C, A]):
    """One call of the learner's function, judged. `answer` is what it `gave`, if that was read."""

    exercise: "Exercise[C, A]"
    case: C
    answer: A | None = None
    is_right: bool = False


class ExerciseResult:
    """How many of an exercise's `total` cases a function got `right`, from the attempts made."""

    def __init__(self, attempts: Iterable[Attempt[Any, Any]], total: int) -> None:
        self.total, self.tried, self.right = total, 0, 0
        self.failure: Attempt[Any, Any] | None = None  # the first halt, or else the first miss
        self.unwritten = True  # it returned its three dots and printed nothing, on every case
        for tried in attempts:
            self.tried += 1
            self.right += tried.is_right
            self.unwritten &= tried.gave is ... and not (tried.printed or tried.miscompared)
            if not tried.is_right and (not self.failure or (tried.halt and not self.failure.halt)):
                self.failure = tried


class Exercise(Generic[C, A]):
    """A function for a learner to write, which `check` tries on each of the `cases`.

    A case is the function's argument, or a tuple of its arguments. The right answers come from the
    function `answer`, or `cases` has them, as a dictionary or as rows that end with the answer.
    Where many results are right, `accept(*arguments, result)` judges in their place.

    `hint` is a text, a text for each language, a function like `accept` that returns either, or a
    list of these. `forbidden` lists the functions that would do the learner's work. A number may
    be off by `tolerance`, and `seconds` gives a slow case that long.
    """

    name: str = ""  # of the function in the notebook; also stored in the learner's progress
    forbidden: tuple[object, ...] = ()

    def __init__(
        self,
        name: str = "",
        cases: Iterable[Any] | Callable[[], Iterable[Any]] | None = None,
        answer: Function | None = None,
        hint: Hint | Iterable[Hint] = (),
        *,
        accept: Function | None = None,
        forbidden: Iterable[object] | Function = (),
        tolerance: float = 0,
        seconds: float | None = None,
    ) -> None:
        # The defaults serve a subclass that sets `name`, and has its own `cases` and `is_right`.
        self.name = name or self.name
        if not (isinstance(self.name, str) and self.name.isidentifier()):
            problem = N_("Start with the name of the function to write, like {example}.")
            raise InputError(problem, example='Exercise("my_function", cases=…)')
        self._given, self._answer, self._accept = cases, answer, accept
        self._hints: tuple[Any, ...] = _listed(hint)
        self.tolerance, self.seconds = tolerance, seconds
        self.forbidden = (*self.forbidden, *_listed(forbidden))
        if isfunction(inner := innermost(answer)) and is_library(inner.__module__):
            self.forbidden += (answer,)
        with about(self.name):
            self._check_options()
            self._forbidden_calls = ForbiddenCalls(self.forbidden)
        maker = sys._getframe(1).f_globals
        if not is_library(maker.get("__name__")):
            self.cases()  # An author's slip is reported in the author's cell.
            maker.setdefault(MADE_HERE, {})[self.name] = self

    def __repr__(self) -> str:
        return f"<Exercise {self.name}>"

    def _check_options(self) -> None:
        for field, function in ("answer", self._answer), ("accept", self._accept):
            if function is not None and not callable(function):
                problem = N_("“{field}” takes a function, with no brackets after it.")
                raise InputError(problem, field=field)
        if self._answer and self._accept:
            raise InputError(N_("Give “answer” or “accept”, but not both."))
        for field, amount in ("tolerance", self.tolerance), ("seconds", self.seconds or 0):
            if not (isinstance(amount, Real) and float(amount) >= 0):
                raise InputError(N_("“{field}” takes a number from 0 up."), field=field)
        for hint in self._hints:
            is_translated = isinstance(hint, Mapping) and hint and set(hint) <= set(LANGUAGES)
            if not (isinstance(hint, str) or callable(hint) or is_translated):
                problem = N_("A hint is a text, a function, or a text for each language: {example}")
                raise InputError(problem, example='{"en": "…", "it": "…"}')

    @cached_property
    def _rows(self) -> list[tuple[C, object]]:
        """Each case with its right answer, which is `...` if `accept` is the judge."""
        with about(self.name):
            rows = _read_cases(self._given, has_answers=not (self._answer or self._accept))
            for case, _right in rows:
                self._check_case(case)
            if self._answer:
                rows = [(case, self._solved(self._answer, case)) for case, _right in rows]
                if all(right is None for _case, right in rows):
                    raise InputError(N_("“answer” returns nothing. Is its return missing?"))
        return rows

    @cached_property
    def _right_answers(self) -> dict[int, object]:
        """The right answers by the id of their case, since a case may be unhashable."""
        return {} if self._given is None else {id(case): right for case, right in self._rows}

    def _check_case(self, case: C) -> None:
        given = self.arguments(case)
        try:
            copied(given)
        except Exception as error:
            problem = N_("Each call needs its own copy of a case, and {call} has none: {error}")
            raise InputError(problem, call=self._call(case), error=described(error)) from None
        for field, function in ("accept", self._accept), *(("hint", one) for one in self._hints):
            if callable(function) and not takes(function, len(given) + 1):
                problem = N_(
                    "“{field}” needs a parameter for each argument of {call}, "
                    "and one more for the learner's result."
                )
                raise InputError(problem, field=field, call=self._call(case))

    def _solved(self, answer: Function, case: C) -> object:
        """Runs the author's function within the limits that a learner's will have."""
        tried = self.observe(answer, case)
        if tried.halt is Halt.STOP_BUTTON:
            raise KeyboardInterrupt
        if tried.halt is Halt.ENDLESS:
            problem = N_("“answer” went on and on with {call}. If it needs longer, add seconds=30.")
            raise InputError(problem, call=self._call(case))
        if tried.error is not None:
            problem = N_("“answer” fails on {call}: {error}")
            raise InputError(problem, call=self._call(case), error=tried.error.words[language()])
        if not tried.returned:
            raise InputError(N_("“answer” gives no answer to {call}."), call=self._call(case))
        return tried.gave

    def _call(self, case: C) -> str:
        return call_text(self.name, self.arguments(case))

    def cases(self) -> Iterable[C]:
        """Returns the cases to try. They are always the same, and the plainest come first."""
        return [case for case, _right in self._rows]

    def arguments(self, case: Any) -> tuple[Any, ...]:
        """Returns a case's arguments. A plain tuple is several, unless `answer` takes only one."""
        if type(case) is not tuple:
            return (case,)
        judge, more = (self._answer, 0) if self._answer else (self._accept, 1)
        is_one = judge and not takes(judge, len(case) + more) and takes(judge, 1 + more)
        return (case,) if is_one else case

    def run(self, function: Function, case: C) -> object:
        """Calls the learner's function on its own copy of one case."""
        return call_with(function, self.arguments(case))

    def read(self, gave: Any) -> A | None:
        """Returns the answer in its plain form, or None if it is not the right sort of thing."""
        return gave  # type: ignore[no-any-return]

    def is_right(self, case: C, answer: A) -> bool:
        """Whether this answer is right for this case."""
        if not self._accept:
            return answers.is_same(answer, self._right_answers[id(case)], self.tolerance)
        try:
            return bool(self._accept(*copied(self.arguments(case)), answer))
        except Exception:  # `hint` shows the error
            return False

    def picture(self, case: C, answer: A | None) -> Content:
        """Draws the case, with the learner's answer marked on it where that is possible."""
        if self._given is None:
            return None
        return case_html(self.name, self.arguments(case), names_of(self._answer or self._accept))

    @cached_property
    def _sort(self) -> str:
        """The sentence that asks for the type which all the right answers have, if they do."""
        sorts = {answers.sort_of(one) for one in self._right_answers.values() if one is not None}
        if answers.WHOLE in sorts and (self.tolerance or answers.NUMBER in sorts):
            sorts = sorts - {answers.WHOLE} | {answers.NUMBER}
        return sorts.pop() if len(sorts) == 1 else ""

    def wanted(self) -> str:
        """Says what sort of thing the function should return."""
        return self._sort and _(self._sort)

    def hint(self, case: C, answer: A) -> str:
        """Says where to look, without giving the right answer."""
        right: Any = self._right_answers.get(id(case))
        if _is_error(right):
            return _("For this case, it should raise {error}.", error=right.__name__)
        if self._sort and not answers.is_of_sort(answer, self._sort):
            return self.wanted()
        if answers.is_reordered(answer, right, self.tolerance):
            return _("These are the right items, but they must come in the right order.")
        said = [_in_words(hint, (*copied(self.arguments(case)), answer)) for hint in self._hints]
        try:
            if self._accept:
                self._accept(*copied(self.arguments(case)), answer)
        except Exception as error:
            said.append(_("The exercise can't judge that result: {error}", error=described(error)))
        return " ".join(filter(None, said)) or _(
            "Work this case out by hand, then follow it through your code."
        )

    def told(self, answer: A | None) -> str:
        """Says what happened, for an exercise where showing the function's result is not enough."""
        return ""

    def observe(self, function: Function, case: C) -> CallOutcome:
        """Runs the function on one case, under supervision, and judges nothing."""
        return observe(function, lambda: self.run(function, case), self.seconds)

    def judge(self, case: C, outcome: CallOutcome) -> Attempt[C, A]:
        """Judges what a function did on one of the `cases`, without running it."""
        tried = Attempt(self, case, **vars(outcome))
        right: Any = self._right_answers.get(id(case), ...)
        if outcome.returned:
            answer: Any = self.read(outcome.gave)
            is_readable = answer is not None or right is None or self._accept is not None
            tried.answer, tried.is_right = answer, is_readable and self.is_right(case, answer)
        elif outcome.error and not outcome.halt and _is_error(right):
            tried.is_right = right.__name__ in outcome.error.kinds
        return tried

    def attempt(self, function: Function, case: C) -> Attempt[C, A]:
        """Tries the function on one case. It may call what is `forbidden`, as it may in a game."""
        return self.judge(case, self.observe(function, case))

    def attempts(self, function: Function) -> Iterator[Attempt[C, A]]:
        """Tries the function on each case in turn, as `check` does, until it has to be halted."""
        self._forbidden_calls.empty_caches(function)
        for case in self.cases():
            with forbidding(self._forbidden_calls):
                tried = self.attempt(function, case)
            yield tried
            if tried.halt:
                return

    def mark(self, function: object) -> ExerciseResult:
        """Counts the cases that the function gets right. What is no function gets none."""
        total = len(list(self.cases()))
        return ExerciseResult(self.attempts(function) if callable(function) else (), total)


def _listed(given: object) -> tuple[Any, ...]:
    """Reads an option that takes one thing or a list of them."""
    if isinstance(given, list | tuple | set):
        return tuple(given)
    return () if given is None else (given,)


def _is_error(right: object) -> bool:
    return isinstance(right, type) and issubclass(right, Exception)


def _read_cases(given: Any, has_answers: bool) -> list[tuple[Any, object]]:
    """Reads an author's `cases` as pairs of a case and its answer, which is `...` if not given."""
    if callable(given) and not isinstance(given, Iterable):  # `Suit` is both
        given = given()
    if isinstance(given, str) or not isinstance(given, Iterable):
        problem = N_("Put the items of “{field}” in one list, like {example}.")
        raise InputError(problem, field="cases", example="[…, …]")
    if isinstance(given, Mapping) and not has_answers:
        raise InputError(N_("These cases have their answers, so leave out “answer” and “accept”."))
    rows = list(islice(given.items() if isinstance(given, Mapping) else given, MOST_CASES + 1))
    if not 0 < len(rows) <= MOST_CASES:
        raise InputError(N_("An exercise has from 1 to {most} cases."), most=MOST_CASES)
    if not has_answers:
        return [(case, ...) for case in rows]
    if not all(type(row) in (tuple, list) and len(row) > 1 and row[-1] is not ... for row in rows):
        problem = N_("Give each case its answer, like {example}, or add a function as “answer”.")
        raise InputError(problem, example="cases={2: 4, 3: 9}")
    return [(case[0] if len(case) == 1 else tuple(case), right) for *case, right in rows]


def _in_words(hint: Any, arguments: tuple[object, ...]) -> str:
    """Returns an author's hint in the learner's language, or in the first that it has."""
    if callable(hint):
        try:
            hint = hint(*arguments)
        except Exception:  # it was written for results of another sort
            return ""
    if isinstance(hint, Mapping):
        hint = hint.get(language()) or next(iter(hint.values()), "")
    return str(hint or "")


class Finding:
    """What was found wrong in a widget or a figure, and a hint. An empty one means all is well."""

    def __init__(self, seen: str = "", hint: str = "", **details: object) -> None:
        self.seen, self.hint, self.details = seen, hint, details


@dataclass
class Observed:
    """What was seen of a widget or a figure, as plain data."""

    facts: dict[str, Any]


class Inspection(Exercise[C, Finding]):
    """An exercise whose function makes a widget or a figure.

    Its `run` tries out what was made, and returns an `Observed` if that is the right sort of thing.
    """

    def examine(self, case: C, facts: Mapping[str, Any]) -> Finding:
        """Judges what `run` saw."""
        raise NotImplementedError

    def judge(self, case: C, outcome: CallOutcome) -> Attempt[C, Finding]:
        tried = Attempt(self, case, **vars(outcome))
        if outcome.returned and isinstance(outcome.gave, Observed):
            tried.answer = self.examine(case, outcome.gave.facts)
            tried.is_right = self.is_right(case, tried.answer)
        return tried

    def is_right(self, case: C, answer: Finding) -> bool:
        return not answer.seen

    def told(self, answer: Finding | None) -> str:
        return _(answer.seen, **answer.details) if answer else ""

    def hint(self, case: C, answer: Finding) -> str:
        return _(answer.hint)
