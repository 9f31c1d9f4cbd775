"""`Pick`, a level of a few exercises in which the learner taps cards, a hand or a number."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from cardlib.art.cards import Mark
from cardlib.art.html import Content, Html, h
from cardlib.art.icons import icon
from cardlib.errors import N_, InputError
from cardlib.locale import _
from cardlib.quiz import Rule
from cardlib.ui.controls import beside, button, disabled, next_button, note, row
from cardlib.ui.live import on
from cardlib.widgets.authoring import Words, about, check_one_text, several
from cardlib.widgets.levels.level import Hints, Task

Taps = tuple[str, ...]
READY = "ready"  # the answer that hands in a choice of cards


@dataclass(frozen=True)
class Step:
    """What an exercise asks now. With no `right` answer it is over, and `words` sum it up.

    The first of the right answers leads towards the end. The page sees the name of every answer, so
    a name must not tell whether it is right.
    """

    words: str
    picture: Callable[["Picking"], Html]
    right: Taps = ()
    refute: Callable[[str], str] = str
    buttons: Mapping[str, str] = field(default_factory=dict)
    title: str = ""
    clue: str = ""  # shown with `hints="words"`, and after a wrong answer
    praise: str = ""  # for the answer before


class PickExercise(ABC):
    """One exercise of a `Pick`. It keeps no state: all follows from the right answers so far."""

    @abstractmethod
    def step(self, done: Taps) -> Step:
        """Returns the step that follows these right answers."""

    def remember(self, done: Taps, answer: str) -> Taps:
        """Adds a right answer to those so far. An exercise may forget what makes no difference."""
        return *done, answer

    def solution(self) -> Taps:
        """Lists right answers that lead from the start to the end."""
        done: Taps = ()
        while right := self.step(done).right:
            done += right[:1]
        return done

    def check(self) -> None:
        """Raises InputError if the author has made a mistake."""
        if not self.solution():
            raise InputError(N_("There is no right answer to tap."))


@dataclass(frozen=True)
class Pick:
    """A level of `exercises`, one after another.

    With `hints="marked"` the first one rings its answers. With `show_points`, cards and hands
    say what they are worth.
    """

    name: str
    title: Words
    exercises: Sequence[PickExercise]
    _: KW_ONLY
    hints: Hints | str = Hints.NONE
    show_points: bool = False
    teaches: Sequence[Rule] = ()

    def __post_init__(self) -> None:
        with about(self.name):
            check_one_text(self)
            vars(self).update(
                exercises=several(self.exercises, PickExercise, "exercises"),
                hints=Hints(self.hints),
                teaches=several(self.teaches, Rule, "teaches") if self.teaches else (),
            )
        for number, exercise in enumerate(self.exercises, 1):
            with about(f"{self.name} ({number}, {type(exercise).__name__})"):
                check_one_text(exercise)
                exercise.check()

    def start(self) -> "Picking":
        """Begins a fresh try at the level."""
        return Picking(self)


class Picking(Task):
    """A `Pick` while it is being played."""

    def __init__(self, level: Pick) -> None:
        self.level, self.index = level, 0
        self.done: Taps = ()
        self.wrong: str | None = None

    @property
    def step(self) -> Step:
        """The step that the learner is at."""
        return self.level.exercises[self.index].step(self.done)

    @property
    def solved(self) -> bool:
        return self.index + 1 == len(self.level.exercises) and not self.step.right

    @property
    def guided(self) -> bool:
        """Whether the right answer is ringed even before a mistake."""
        return self.level.hints is Hints.MARKED and self.index == 0

    def solution(self) -> list[str]:
        actions = []
        for exercise in self.level.exercises:
            actions += [*(f"choose:{answer}" for answer in exercise.solution()), "next_exercise"]
        return actions[:-1]

    def choose(self, answer: str) -> None:
        """Takes a tap: a right answer leads on, and a wrong one is explained."""
        if answer in self.step.right:
            self.done = self.level.exercises[self.index].remember(self.done, answer)
            self.wrong = None
        else:
            self.wrong = answer

    def next_exercise(self) -> None:
        """Starts the next exercise."""
        self.index, self.done = self.index + 1, ()

    def mark(self, answer: str) -> Mark | None:
        """Returns a cross for the wrong answer, and a ring for the right one if help is due."""
        if answer == self.wrong:
            return Mark("wrong")
        helped = self.wrong is not None or self.guided
        return Mark("hint") if helped and answer in self.step.right[:1] else None

    def spot(self, answer: str, face: Content, *, resting: bool = False, **more: object) -> Html:
        """Draws a part of the picture that can be tapped.

        While it is `resting` it stays a button, so that it keeps the keyboard's focus.
        """
        tap = on(self.choose, answer)
        return h("button.tv-spot", disabled(tap) if resting else tap, face, type="button", **more)

    def view(self, onward: Content = None) -> Html:
        step = self.step
        if not step.right:
            more = next_button(_("Next"), on(self.next_exercise))
            told = note(*step.words.splitlines(), tone="right", title=step.title or _("Right!"))
            return beside(step.picture(self), told, onward if self.solved else more)
        buttons = [self._button(answer, label) for answer, label in step.buttons.items()]
        in_a_row = READY in step.buttons or all(map(str.isdecimal, step.buttons.values()))
        lines = step.words.splitlines()
        if self.wrong is None:
            clue = self.level.hints is Hints.WORDS and step.clue
            asked = note(*lines, clue, tone="question", title=step.title)
            remark = step.praise and note(step.praise, tone="right")
        else:
            # The question gives up its box, so that a phone has room for the explanation.
            asked = h("p.tv-asked", " ".join(lines))
            remark = note(step.refute(self.wrong), step.clue, tone="wrong", title=_("Not quite"))
        return beside(
            step.picture(self),
            asked,
            bool(buttons) and (row(buttons) if in_a_row else h("div.tv-options", buttons)),
            remark,
        )

    def _button(self, answer: str, label: str) -> Html:
        if answer == READY:
            # Until a card is picked, the cards are the thing to tap.
            return button(label, on(self.choose, answer), look="primary" if self.done else "plain")
        mark = self.mark(answer)
        return button([icon(mark.kind) if mark else None, label], on(self.choose, answer))
