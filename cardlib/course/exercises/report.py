"""Reports how a learner's function did, with the first case that it gets wrong."""

from typing import Any

from cardlib.art.html import Content, Html, h, join
from cardlib.course.exercises.arguments import brief
from cardlib.course.exercises.exercise import Attempt, Exercise, ExerciseResult
from cardlib.course.exercises.slips import HALTS
from cardlib.locale import _, language, number
from cardlib.ui.controls import beside, heading, meter, note, panel
from cardlib.ui.live import Controller
from cardlib.ui.snapshot import words_of_view
from cardlib.widgets.progress import Checklist


class Report(Controller):
    """The result of checking a function, which got `right` of the `total` cases.

    It is true, as is its `value`, only if that is all of them. It prints as words.
    """

    IS_REPORT = True

    def __init__(
        self,
        exercise: Exercise[Any, Any],
        result: ExerciseResult,
        checklist: Checklist | None = None,
        number: int | None = None,
    ) -> None:
        self.exercise, self.result = exercise, result
        self.checklist, self.number = checklist, number
        self.right, self.total, self.failure = result.right, result.total, result.failure

    @property
    def passed(self) -> bool:
        return self.right == self.total

    value = passed

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return words_of_view(self.view())

    def opened(self) -> None:
        if self.passed and self.checklist:
            self.checklist.tick(self.exercise.name)

    def view(self, remark: Content = None) -> Html:
        title = _("Exercise {number}", number=self.number or self.exercise.name)
        score = _(
            "{right} of {total} cases right", right=number(self.right), total=number(self.total)
        )
        if self.passed:
            praise = note(_("The referee agrees with you every time."), tone="right", title=score)
            return panel(heading(title), praise, remark)
        if self.failure is None:
            return panel(heading(title), not_a_function(self.exercise))
        if self.result.unwritten:
            return panel(heading(title), not_written(self.exercise), remark)
        failure = attempt_html(self.failure)
        if self.result.tried < self.total:  # it was halted, so a score would mean nothing
            return panel(heading(title), failure, remark)
        progress = meter(self.right / self.total, score)
        return panel(heading(title, h("span", score)), progress, failure, remark)


def not_a_function(exercise: Exercise[Any, Any]) -> Html:
    """Tells a learner who passed something else to pass the function itself."""
    told = _("Pass the function itself, with no brackets after it: {name}", name=exercise.name)
    return note(told, tone="hint", title=_("That is not a function"))


def not_written(exercise: Exercise[Any, Any]) -> Html:
    """Tells the learner that the function is still to be written."""
    told = _("Your function returns nothing yet. Put your code in place of the three dots.")
    return note(told, exercise.wanted(), tone="question", title=_("Over to you"))


def attempt_html(tried: Attempt[Any, Any]) -> Html:
    """Shows the case, what the function did with it, and a hint."""
    exercise = tried.exercise
    happened: list[Content] = [_("Your function gave:"), " ", h("code", brief(tried.gave))]
    if tried.halt:
        told, hint = (_(words, name=tried.forbidden_name) for words in HALTS[tried.halt])
        happened = [told]
    elif tried.error is not None:
        happened, hint = [h("code", tried.error.words[language()])], tried.error.hint[language()]
        if tried.error.line:
            happened += h("br"), _("It happened here:"), " ", h("code", tried.error.line)
    elif tried.gave_nothing:
        hint = _("Every path through your function must reach a return. Printing is not enough.")
    elif tried.answer is None:
        hint = exercise.wanted()
    else:
        hint = exercise.hint(tried.case, tried.answer)
        happened = [exercise.told(tried.answer) or happened]
    if tried.miscompared:  # the likeliest cause of whatever came after
        hint = _(tried.miscompared)
    printed = tried.printed and [_("It printed:"), " ", h("code", tried.printed)]
    picture = exercise.picture(tried.case, tried.answer)
    title = _("Not yet: look at this case") if picture else _("Not yet")
    notes = note(happened, printed, tone="wrong", title=title), note(hint, tone="hint")
    return beside(picture, notes) if picture else join(*notes)
