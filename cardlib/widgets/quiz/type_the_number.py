"""`TypeTheNumber`, an author's own question whose answer is typed as a number."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from typing import TypeAlias

from cardlib.art.html import Content, Html, h, join
from cardlib.art.icons import icon
from cardlib.errors import N_, InputError
from cardlib.locale import _, decimal_mark, explain
from cardlib.quiz.typed_numbers import MAX_CHARACTERS, TypedNumber, read_number, written_number
from cardlib.ui.controls import beside, button, note, text_field
from cardlib.ui.live import on, on_text
from cardlib.widgets.authoring import Words, about, check_words
from cardlib.widgets.quiz.question import TYPING, OwnQuestion, PrintedQuestion, Question
from cardlib.widgets.quiz.written import (
    Picture,
    check_backslashes,
    picture_gist,
    picture_html,
    read_picture,
    words_html,
)

Number: TypeAlias = int | float | Fraction | str

# An author's 0.1, 0.25 or 0.125 is a multiple of this, and means just that. Their 0.28 may be 5/18.
_ROUND_STEP = Fraction(1, 40)


@dataclass(frozen=True)
class TypeTheNumber(OwnQuestion):
    """A question that is answered with a whole number, a decimal, a fraction or a percentage.

    Any number that equals `right` is right. So is a decimal or a percentage that is `right` rounded
    to two decimals or more, or to two figures if it is below 0.1. With a `tolerance`, any number
    that near is right instead.
    `wrong` maps foreseen wrong numbers to their feedback. The rest is as in `MultipleChoice`.
    """

    prompt: Words
    _: KW_ONLY
    right: Number
    tolerance: Number | None = None
    wrong: Mapping[Number, Words] = field(default_factory=dict)
    why: Words = ""
    picture: Picture = None
    formulas: bool = False

    def __post_init__(self) -> None:
        check_words("prompt", self.prompt)
        if self.why:
            check_words("why", self.why)
        if not isinstance(self.wrong, Mapping):
            raise InputError(N_("“wrong” is a dictionary of each wrong option and its feedback."))
        if self.wrong:
            check_words("wrong", *self.wrong.values())
        # Numbers are kept as texts, so that 10/36 is shown as its author wrote it.
        vars(self).update(
            right=_as_text("right", self.right),
            tolerance=None if self.tolerance is None else _as_text("tolerance", self.tolerance),
            wrong={_as_text("wrong", one): said for one, said in self.wrong.items()},
            picture=read_picture(self.picture),
        )
        if self.margin(self.right) < 0:
            raise InputError(N_("The tolerance can't be below 0."))
        for one in self.wrong:
            if self.counts_as(TypedNumber(str(one)), self.right):
                raise InputError(N_("{number} is in “wrong”, but it counts as right."), number=one)
        check_backslashes(self.typeset_texts)

    def margin(self, target: Number) -> Fraction:
        """Returns the furthest that an answer may lie from `target`, and still be that number."""
        if self.tolerance is not None:
            return _value(self.tolerance)
        if (size := abs(_value(target))).denominator == 1:
            return Fraction(0)
        unit = Fraction(1, 100)
        while size < 10 * unit:
            unit /= 10
        return unit / 2

    def counts_as(self, given: TypedNumber, target: Number) -> bool:
        """Tells whether a typed number counts as the number `target`."""
        wanted = TypedNumber(str(target))
        gap = abs(given.value - wanted.value)
        if gap > self.margin(target):
            return False
        if not gap or self.tolerance is not None:
            return True
        if given.may_be_rounded and gap < given.precision:  # rounded, or cut short as 0.277 is
            return True
        return _seems_rounded(wanted) and gap <= wanted.precision / 2

    @property
    def gist(self) -> object:
        return [str(_value(self.right)), str(self.margin(self.right)), picture_gist(self.picture)]

    @property
    def wording(self) -> str:
        return str(self.prompt)

    @property
    def texts(self) -> list[str]:
        return [*map(str, [self.prompt, *self.wrong.values(), self.why])]

    @property
    def typeset_texts(self) -> list[str]:
        return self.texts if self.formulas else []

    def ask(self, seed: int) -> "NumberQuestion":
        return NumberQuestion(_NumberPuzzle(self))


def _as_text(name: str, given: Number) -> str:
    with about(name):
        return written_number(given).unambiguous


def _value(text: Number) -> Fraction:
    return TypedNumber(str(text)).value


def _seems_rounded(written: TypedNumber) -> bool:
    """Tells whether an author's number may stand for a fraction, or for a longer decimal."""
    return written.may_be_rounded and written.value % _ROUND_STEP != 0


def _in_language(text: str) -> str:
    return TypedNumber(text).shown(decimal_mark())


def _decimal(value: Fraction, figures: int) -> str:
    """Writes a value as a decimal, with this many figures after the point and its zeros."""
    whole_digits = len(str(int(value)).lstrip("-0"))
    rounding = Context(prec=figures + whole_digits, rounding=ROUND_HALF_UP)
    return format(rounding.divide(value.numerator, value.denominator), "f")


@dataclass(frozen=True)
class _NumberPuzzle:
    """The puzzle of a `TypeTheNumber`. An answer is the text of a `TypedNumber`."""

    written: TypeTheNumber

    @property
    def solution(self) -> str:
        return str(self.written.right)

    def is_right(self, answer: str) -> bool:
        given = TypedNumber.stored(answer)
        return given is not None and self.written.counts_as(given, self.solution)


class NumberQuestion(Question[_NumberPuzzle]):
    """Shows a `TypeTheNumber` on the page. What it cannot read is explained, and is no answer."""

    IS_TYPED = True

    def __init__(self, puzzle: _NumberPuzzle) -> None:
        super().__init__(puzzle)
        self._typed = self._problem = ""
        self._doubted: TypedNumber | None = None

    def type_answer(self, text: str) -> None:
        """Keeps what is in the field."""
        self._typed, self._problem = text, ""

    def check(self) -> None:
        """Gives the number in the field as the answer, or says why it cannot be one."""
        try:
            given = read_number(self._typed, decimal_mark())
        except InputError as error:
            self._problem = explain(error)
            return
        if (doubt := self._doubt(given)) and given != self._doubted:
            self._doubted, self._problem = given, doubt
        else:
            self.give(given.text + "%" * self._lacks_percent(given))

    def _lacks_percent(self, given: TypedNumber) -> bool:
        """Tells whether a share was asked for, and this could be one only as a percentage."""
        is_bare = not {*given.text} & {*"/%"} and len(given.text) < MAX_CHARACTERS
        return is_bare and 0 < _value(self.puzzle.solution) < 1 < given.value <= 100

    def _doubt(self, given: TypedNumber) -> str:
        """Asks about a number that may lack its % sign, or some of its figures.

        Neither question depends on how near the number is, so they give no answer away.
        """
        right, shown = _value(self.puzzle.solution), _in_language(given.text)
        if self._lacks_percent(given):
            return _(
                "Do you mean {number}%? Then check again. If not, type {number} out of how many.",
                number=shown,
            )
        margin = self.puzzle.written.margin(self.puzzle.solution)
        if given.may_be_rounded and 0 < 2 * margin < given.precision and right % given.precision:
            return _("If you rounded it, keep one more figure. If not, check again.")
        return ""

    def taps(self, answer: str) -> list[str]:
        given = TypedNumber(answer)
        return [f"{TYPING}={given.unambiguous}", *["check"] * (1 + bool(self._doubt(given)))]

    def label(self, answer: str) -> Content:
        return _in_language(answer)

    def counted_as(self, answer: str) -> str:
        if self.puzzle.is_right(answer):
            return "right"
        return str(given.value) if (given := TypedNumber.stored(answer)) else answer

    def view(self, onward: Content = None) -> Html:
        written = self.puzzle.written
        prompt, picture = self._shown(written.prompt), written.picture
        if self.answer is None:
            return beside(picture_html(picture, False), note(prompt, tone="question"), self._form())
        is_told = self.is_right or not self.hides_solution
        return beside(
            picture_html(picture, is_told),
            h("p.tv-asked", prompt, data_stays=not is_told),
            h("div.tv-options", self._marked(self.answer)),
            self.verdict(self._slip(self.answer), self._why() if is_told else None),
            onward,
        )

    def _shown(self, words: Words) -> Content:
        return words_html(words, self.puzzle.written.formulas)

    def _why(self) -> Content:
        why = self.puzzle.written.why
        return self._shown(why) if why else None

    def _form(self) -> Html:
        # No `inputmode`: a phone's number pads have no "/" or "%", and only one decimal mark.
        typed = {**on_text(self.type_answer), "enterkeyhint": "done", "data-focus": True}
        example = _("Like 12, 3/4 or 75%")
        return h(
            "div.tv-number-form",
            text_field(
                _("Your answer"), self._typed, typed, example=example, problem=self._problem
            ),
            button(_("Check"), on(self.check), look="primary"),
            data_form=True,
        )

    def _marked(self, answer: str) -> Content:
        """Draws the learner's number and the right one, on one line if they count as the same."""
        solution, shown = self.puzzle.solution, self._solution_words()
        if not self.is_right:
            missed = h("p.tv-option.tv-wrong", icon("wrong"), h("span", self.label(answer)))
            right = h("p.tv-option.tv-right", icon("right"), h("span", shown))
            return missed if self.hides_solution else [missed, right]
        if answer != solution:
            sign = "=" if _value(answer) == _value(solution) else "≈"
            shown = f"{_in_language(answer)} {sign} {_in_language(solution)}"
        return h("p.tv-option.tv-right", icon("right"), h("span", shown))

    def _solution_words(self) -> str:
        """Writes the right answer, and a fraction as a decimal too."""
        solution = self.puzzle.solution
        if "/" not in solution:
            return _in_language(solution)
        value = _value(solution)
        in_full = _decimal(value, 6)
        sign, decimal = ("=", in_full) if _value(in_full) == value else ("≈", _decimal(value, 2))
        return f"{_in_language(solution)} {sign} {_in_language(decimal)}"

    def _slip(self, answer: str) -> Content:
        """Says what went wrong, if the author foresaw this number or it was only rounded."""
        written, given = self.puzzle.written, TypedNumber.stored(answer)
        if self.is_right or not given:
            return None
        for foreseen, said in written.wrong.items():
            if written.counts_as(given, foreseen):
                return self._shown(said)
        gap = abs(given.value - _value(written.right))
        if given.value and gap <= given.last_digit / 2:
            return _("Close, but rounded too much.")
        is_cut_short = given.may_be_rounded and gap < given.last_digit <= Fraction(1, 100)
        return _("Close, but rounded the wrong way.") if is_cut_short else None

    def _accepted(self) -> str:
        """Tells whoever marks a worksheet which other answers are right."""
        written, right = self.puzzle.written, TypedNumber(self.puzzle.solution)
        value, margin = right.value, written.margin(written.right)
        if not margin:
            return ""
        if written.tolerance is not None:
            return _(
                "Accept any form of a number from {low} to {high}.",
                low=_in_language(_decimal(value - margin, 4)),
                high=_in_language(_decimal(value + margin, 4)),
            )
        if _value(shortest := _decimal(value, 2)) != value:
            return _(
                "Accept an equal fraction, or a decimal or percentage rounded no further than "
                "{number}.",
                number=_in_language(shortest),
            )
        if _seems_rounded(right):
            return _("Accept any number that rounds to {number}.", number=_in_language(shortest))
        return _("Accept an equal fraction, decimal or percentage.")

    def paper(self) -> PrintedQuestion:
        written = self.puzzle.written
        told = [h("b", self._solution_words()), self._accepted(), self._why()]
        key = join(h("p", paragraph) for paragraph in told if paragraph)
        picture = picture_html(written.picture, False)
        return PrintedQuestion(self._shown(written.prompt), picture, (), key)
