"""How a class did in one activity."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import TypeAlias

from cardlib.quiz import Rule
from cardlib.quiz.patente import PASS_MARK
from cardlib.widgets.progress import DIGEST_BITS
from cardlib.work.kinds import AnyTicket, LessonWork, NeedsWork, PatenteWork, SetWork
from cardlib.work.records import Activity, Answer, Pupil

# What results go by. An author's question has no rule: in a set or in a lesson's quiz it has a
# number, and elsewhere 0.
Topic: TypeAlias = Rule | int


def in_order(topics: Collection[Topic]) -> list[Topic]:
    """Sorts topics: first the rules, in the course's order, and then the numbers."""
    rules = (rule for rule in Rule if rule in topics)
    return [*rules, *sorted(topic for topic in topics if isinstance(topic, int))]


@dataclass(frozen=True)
class Score:
    """How many answers were right, out of how many."""

    right: int
    asked: int

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> "Score":
        """Counts some answers."""
        results = [answer.right for answer in answers]
        return cls(sum(results), len(results))

    @property
    def wrong(self) -> int:
        """The number of wrong answers."""
        return self.asked - self.right

    @property
    def share(self) -> float:
        """The fraction that is right, or 0 if nothing was asked."""
        return self.right / self.asked if self.asked else 0


@dataclass(frozen=True)
class MissedQuestion:
    """A question and how it went. Its `ticket` is that of a pupil who got it wrong."""

    ticket: AnyTicket
    topic: Topic
    score: Score


@dataclass(frozen=True)
class ActivityReport:
    """The results of one activity, for the whole class and for each pupil."""

    activity: Activity
    pupils: list[Pupil]  # those who were there for it
    answers: list[Answer]  # all but the `waiting` ones
    waiting: list[Answer]  # to a led question whose answer is still secret
    done: Mapping[int, int]  # questions answered, or a lesson's steps, by the pupil's id
    hides_topics: bool = False

    @classmethod
    def from_records(
        cls,
        activity: Activity,
        pupils: list[Pupil],
        *,
        takers: set[int],
        given: list[Answer],
        steps: Counter[int],
    ) -> "ActivityReport":
        """Makes a report from what is stored. `takers` are the pupils who were in the room."""
        is_lesson = isinstance(activity.work, LessonWork)
        done = steps if is_lesson else Counter(answer.pupil_id for answer in given)
        takers = takers | done.keys() | {answer.pupil_id for answer in given}
        return cls(
            activity,
            [pupil for pupil in pupils if pupil.id in takers],
            answers=[answer for answer in given if not activity.is_secret(answer.index)],
            waiting=[answer for answer in given if activity.is_secret(answer.index)],
            done=done,
        )

    def for_the_room(self) -> "ActivityReport":
        """Returns a copy without anything that would give an answer away on the projector.

        That is the unrevealed question of a stopped quiz, and the topics of an open one: where
        pupils must name a fault, the topic is the answer.
        """
        shown = [a for a in self.answers if not self.activity.is_unrevealed(a.index)]
        return replace(self, answers=shown, hides_topics=self.activity.is_open_quiz)

    @cached_property
    def topics(self) -> list[Topic]:
        """The topics that have been answered, unless they are hidden."""
        return [] if self.hides_topics else in_order({*map(self._topic, self.answers)})

    def _topic(self, answer: Answer) -> Topic:
        if isinstance(self.activity.work, SetWork):
            return answer.rule or answer.index + 1
        return answer.rule or answer.ticket.seed >> DIGEST_BITS

    @property
    def finished(self) -> int:
        """How many pupils have finished.

        In a led quiz, that is whoever answered the last question, since nobody can go back.
        """
        if self.activity.is_led:
            last = self.activity.work.length - 1
            return sum(answer.index == last for answer in (*self.answers, *self.waiting))
        return sum(done >= self.activity.work.length for done in self.done.values())

    @cached_property
    def _groups(self) -> Mapping[tuple[int | None, Topic | None], list[Answer]]:
        groups = defaultdict(list)
        for answer in self.answers:
            for key in product((None, answer.pupil_id), (None, self._topic(answer))):
                groups[key].append(answer)
        return groups

    def answers_of(self, pupil: Pupil | None, topic: Topic | None) -> list[Answer]:
        """Lists a pupil's answers on a topic. None stands for every pupil, or every topic."""
        return self._groups.get((pupil.id if pupil else None, topic), [])

    def score(self, pupil: Pupil | None = None, topic: Topic | None = None) -> Score:
        """Counts the `answers_of` a pupil on a topic."""
        return Score.of(self.answers_of(pupil, topic))

    @property
    def is_patente(self) -> bool:
        """Whether the work is a final test, which a pupil passes or not."""
        return isinstance(self.activity.work, PatenteWork)

    def has_passed(self, pupil: Pupil) -> bool | None:
        """Tells whether a pupil has passed a final test. It is None until they have finished it.

        A test that was cut short with enough right answers is a pass all the same.
        """
        if not self.is_patente:
            return None
        if self.score(pupil).right >= PASS_MARK:
            return True
        return False if self.done[pupil.id] >= self.activity.work.length else None

    @property
    def passed(self) -> int:
        """How many pupils have passed a final test."""
        return sum(bool(self.has_passed(pupil)) for pupil in self.pupils)

    def most_missed(self) -> MissedQuestion | None:
        """Finds a question to replay on the board. There is none while it may yet be asked.

        Where each pupil's quiz has its own order, as in a lesson, the answers are grouped by rule.
        """
        if self.activity.is_open_quiz:
            return None
        questions: dict[object, list[Answer]] = defaultdict(list)
        work = self.activity.work
        is_quiz = not isinstance(work, LessonWork | NeedsWork | PatenteWork)
        for answer in self.for_the_room().answers:
            # An author's question in a lesson can't be replayed.
            if answer.rule or isinstance(work, SetWork):
                questions[answer.index if is_quiz else self._topic(answer)].append(answer)
        missed = [
            MissedQuestion(self._ticket(wrong[0]), self._topic(wrong[0]), Score.of(answers))
            for answers in questions.values()
            if (wrong := [answer for answer in answers if not answer.right])
        ]
        return max(missed, key=lambda m: (m.score.wrong, -m.score.share), default=None)

    def _ticket(self, answer: Answer) -> AnyTicket:
        return answer.ticket if answer.rule else self.activity.ticket(answer.index)
