"""`check`: how a learner's function did, with the first case that it gets wrong."""

import reprlib
from collections.abc import Mapping
from traceback import extract_tb
from typing import Any

from cardlib.art.html import Content, Html, h
from cardlib.course.exercises.exercise import Attempt, Exercise, Function, Trouble
from cardlib.course.exercises.primiera import CardPoints, HandKind, HandPoints
from cardlib.course.exercises.tivitti import Player, WhereTo
from cardlib.errors import N_, InputError
from cardlib.locale import _, number
from cardlib.widgets.controls import beside, heading, meter, note, panel
from cardlib.widgets.live import Controller
from cardlib.widgets.progress import Checklist

EXERCISES: Mapping[int, Exercise[Any, Any]] = dict(
    enumerate([CardPoints(), HandKind(), HandPoints(), WhereTo(), Player()], start=1)
)
_CHECKLIST = Checklist(13, tuple(exercise.name for exercise in EXERCISES.values()))
_MOST_SHOWN = 300  # characters of an error or of what was printed

_ERROR_HINTS: Mapping[type[BaseException], str] = {
    NameError: N_("Check the spelling, and that you have run the cell which defines that name."),
    IndexError: N_("A pile may be empty, and then it has no top card."),
    KeyError: N_("That key is not in your dictionary."),
    AttributeError: N_("Check the spelling after the dot. Could the thing before it be None?"),
    TypeError: N_("Check your function's parameters, and that each helper returns a value."),
    RecursionError: N_("Your function seems to call itself for ever."),
}


def check(exercise: int, function: Function) -> "Report":
    """Try the learner's function for an exercise, from 1 to 5, on all of its cases."""
    if not isinstance(exercise, int) or exercise not in EXERCISES:
        message = N_("Start with the exercise's number, from 1 to {last}: check(1, card_points).")
        raise InputError(message, last=len(EXERCISES))
    return Report(exercise, function)


class Report(Controller):
    def __init__(self, exercise: int, function: Function) -> None:
        self.number, self.exercise, self.function = exercise, EXERCISES[exercise], function
        cases = list(self.exercise.cases())
        self.total, self.right = len(cases), 0
        self.failure: Attempt[Any, Any] | None = None
        self.unwritten = True
        for case in cases if callable(function) else ():
            attempt = self.exercise.attempt(function, case)
            self.right += attempt.trouble is None
            self.unwritten &= attempt.trouble is Trouble.NOTHING and not attempt.printed
            if attempt.trouble is Trouble.STOPPED:
                self.failure = attempt
                break
            if attempt.trouble and not self.failure:
                self.failure = attempt

    @property
    def passed(self) -> bool:
        return self.right == self.total

    def opened(self) -> None:
        if self.passed:
            _CHECKLIST.tick(self.exercise.name)

    def view(self) -> Html:
        title = _("Exercise {number}", number=self.number)
        score = _(
            "{right} of {total} cases right", right=number(self.right), total=number(self.total)
        )
        if self.passed:
            praise = note(_("The referee agrees with you every time."), tone="right", title=score)
            return panel(heading(title), praise)
        if self.failure is None:
            return panel(heading(title), not_a_function(self.exercise))
        if self.unwritten:
            return panel(heading(title), not_written(self.exercise))
        return panel(
            heading(title, h("span", score)),
            meter(self.right / self.total, score),
            failure_html(self.exercise, self.function, self.failure),
        )


def not_a_function(exercise: Exercise[Any, Any]) -> Html:
    told = _("Pass the function itself, with no brackets after it: {name}", name=exercise.name)
    return note(told, tone="hint", title=_("That is not a function"))


def not_written(exercise: Exercise[Any, Any]) -> Html:
    told = _("Your function returns nothing yet. Put your code in place of the three dots.")
    return note(told, exercise.wanted(), tone="question", title=_("Over to you"))


def failure_html(
    exercise: Exercise[Any, Any], function: Function, tried: Attempt[Any, Any]
) -> Html:
    """The case, what the function did with it, and a hint."""
    happened: list[Content] = [_("Your function gave:"), " ", h("code", reprlib.repr(tried.gave))]
    if tried.trouble is Trouble.STOPPED:
        happened = [_("You stopped your function while it was working on this case.")]
        hint = _("Is there a loop that never ends?")
    elif tried.error is not None:
        happened, hint = _error(function, tried.error)
    elif tried.trouble is Trouble.NOTHING:
        hint = _("Every path through your function must reach a return. Printing is not enough.")
    elif tried.trouble is Trouble.WRONG_TYPE:
        hint = exercise.wanted()
    else:
        hint = exercise.hint(tried.case, tried.answer)
    printed = tried.printed and [_("It printed:"), " ", h("code", tried.printed[:_MOST_SHOWN])]
    return beside(
        exercise.picture(tried.case, tried.answer),
        note(happened, printed, tone="wrong", title=_("Not yet: look at this case")),
        note(hint, tone="hint"),
    )


def _error(function: Function, error: BaseException) -> tuple[list[Content], str]:
    """What went wrong, on which of the learner's own lines, and a hint."""
    told: list[Content] = [h("code", f"{type(error).__name__}: {error}"[:_MOST_SHOWN])]
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [frame.line for frame in extract_tb(error.__traceback__) if frame.filename == own_file]
    if lines and lines[-1]:
        told += h("br"), _("It happened here:"), " ", h("code", lines[-1])
    known = (hint for kind, hint in _ERROR_HINTS.items() if isinstance(error, kind))
    return told, _(next(known, N_("Add a print to see what your function is working with.")))
