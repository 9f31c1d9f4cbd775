"""Judges what a pupil's functions gave, in the teacher's process, and words the notes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from cardlib.cards import Cards
from cardlib.chance import Seed
from cardlib.course.exercises.checking import AnyExercise
from cardlib.course.exercises.exercise import Attempt, ExerciseResult
from cardlib.course.exercises.slips import HALTS
from cardlib.course.exercises.strategies import BEGINNERS, DEALS, SEED, BeatTheBeginners, Keeping
from cardlib.course.exercises.supervision import Halt
from cardlib.locale import _, language, ngettext
from cardlib.pages.checking import placed
from cardlib.primiera.exchanges import Contest, Strategy, exchanges, hands_in
from carte.grading.files import HandedFile
from carte.grading.key import MarkingKey, SetExercise
from carte.grading.runner import Batch
from carte.grading.running import BatchRecord, NotebookRecord
from carte.grading.values import outcome_from_json

SEATS = 4
_MOST_BROKEN = 5  # cells that the notes name


@dataclass
class ExerciseMark:
    """A pupil's result in one exercise."""

    exercise: AnyExercise
    result: ExerciseResult
    cause: str = ""  # why cases were lost, if not simply by wrong answers
    remarks: str = ""  # on how it was marked
    version: int = 0  # which of the function's versions this is

    @property
    def note(self) -> str:
        return f"{self.cause} {self.remarks}".strip()


@dataclass
class PupilMarks:
    """A pupil's results, with notes on the files and cells."""

    exercises: list[ExerciseMark]
    name: str = ""
    notes: list[str] = field(default_factory=list)
    strategy: Strategy | None = None  # for the league's deals

    @property
    def right(self) -> int:
        return sum(mark.result.right for mark in self.exercises)

    @property
    def total(self) -> int:
        return sum(mark.result.total for mark in self.exercises)

    @property
    def passed(self) -> int:
        """How many exercises have every case right."""
        return sum(mark.result.right == mark.result.total for mark in self.exercises)

    @property
    def summary(self) -> str:
        """Says how many exercises passed. The total hides one that has few cases."""
        return _("Exercises passed: {n} of {all}.", n=self.passed, all=len(self.exercises))

    @property
    def all_notes(self) -> str:
        """The notes as one text, after the summary unless all passed. Equal notes are joined."""
        names = defaultdict(list)
        for mark in self.exercises:
            names[mark.note].append(mark.exercise.name)
        named = (f"{', '.join(some)}: {note}" for note, some in names.items() if note)
        summary = [self.summary] if self.passed < len(self.exercises) else []
        return " ".join([*summary, *self.notes, *named])


class _Deals:
    """A contest's deals. A pupil's process gets their hands, and never the cards to be drawn."""

    def __init__(self, seed: Seed) -> None:
        self.deals = list(islice(exchanges(SEATS, seed), DEALS))
        self.hands = hands_in(self.deals)


class Examiner:
    """Lists the calls to make of a pupil's functions, and judges what they gave."""

    def __init__(self, key: MarkingKey, league_seed: Seed) -> None:
        self.key, self._keeping = key, Keeping()
        contests = [one for one in key.exercises if isinstance(one.exercise, BeatTheBeginners)]
        self.has_league = bool(contests)
        self.batches = [
            one.batch(one.exercise, one.cases) for one in key.exercises if one not in contests
        ]
        for entry in contests:
            # Pupils have tuned their strategies to the exercise's deals, so the league has others.
            self._arena, self._league = _Deals(SEED), _Deals(league_seed)
            self.batches.insert(key.exercises.index(entry), self._asking(entry, self._arena))
            self.batches.append(self._asking(entry, self._league))

    def _asking(self, entry: SetExercise, deals: _Deals) -> Batch:
        return entry.batch(self._keeping, deals.hands)

    def no_marks(self) -> PupilMarks:
        """Returns the marks of a pupil who handed in nothing that can be run."""
        results = ((one, ExerciseResult((), len(one.cases))) for one in self.key.exercises)
        return PupilMarks([ExerciseMark(one.exercise, result) for one, result in results])

    def marks(self, file: HandedFile, record: NotebookRecord) -> PupilMarks:
        """Judges the record of one notebook."""
        batches = zip(self.key.exercises, record.batches, strict=False)
        marks = PupilMarks([self._best_mark(entry, versions) for entry, versions in batches])
        marks.notes += _broken_cells(file, record)
        if record.gave_up:
            marks.notes.append(_("I could not run it to the end.") + f" {record.gave_up}")
            for mark in (mark for mark in marks.exercises if not mark.result.tried):
                mark.cause = mark.remarks = ""
        for mark in marks.exercises:
            if isinstance(mark.exercise, BeatTheBeginners):
                same_version = record.batches[-1][: mark.version + 1][-1]
                marks.strategy, _failure = self._strategy(self._league, same_version)
        return marks

    def league(self, pupils: Sequence[PupilMarks]) -> Contest:
        """Plays the strategies of all the pupils who have one."""
        contest = Contest()
        contest.play(self._league.deals, {one.name: one.strategy for one in pupils if one.strategy})
        return contest

    def _best_mark(self, entry: SetExercise, versions: Sequence[BatchRecord]) -> ExerciseMark:
        """Judges each version of a function. Of equally good ones, the latest counts."""
        marks = (self._mark(entry, batch, version) for version, batch in enumerate(versions))
        return max(marks, key=lambda mark: mark.result.right)

    def _mark(self, entry: SetExercise, batch: BatchRecord, version: int) -> ExerciseMark:
        if isinstance(entry.exercise, BeatTheBeginners):
            attempts = self._against_beginners(entry.exercise, batch)
        else:
            attempts = self._judged(entry.exercise, entry.cases, batch)
        result = ExerciseResult(attempts, len(entry.cases))
        remarks = " ".join(_remarks(result, batch))
        return ExerciseMark(entry.exercise, result, _cause(result, batch), remarks, version)

    def _judged(
        self, exercise: AnyExercise, cases: Sequence[Any], batch: BatchRecord
    ) -> Iterator[Attempt[Any, Any]]:
        for case, saved in zip(cases, batch.outcomes, strict=False):
            attempt = Attempt(exercise, case)
            with suppress(Exception):  # The pupil's process may send anything, and that is wrong.
                attempt = exercise.judge(case, outcome_from_json(saved, self.key.names))
            yield attempt

    def _strategy(
        self, deals: _Deals, batch: BatchRecord
    ) -> tuple[Strategy | None, Attempt[Any, Any] | None]:
        """Returns the pupil's strategy for these deals, or else the hand that it could not play."""
        kept: dict[Cards, Any] = {}
        for attempt in self._judged(self._keeping, deals.hands, batch):
            if not attempt.is_right:
                return None, attempt
            kept[attempt.case] = attempt.answer
        return kept.__getitem__ if len(kept) == len(deals.hands) else None, None

    def _against_beginners(
        self, exercise: BeatTheBeginners, batch: BatchRecord
    ) -> Iterator[Attempt[Any, Any]]:
        strategy, failure = self._strategy(self._arena, batch)
        if strategy is None:
            yield from [failure] * len(BEGINNERS) if failure else ()
            return
        contest = Contest()
        contest.play(self._arena.deals, {exercise.name: strategy, **BEGINNERS})
        for rival in exercise.cases():
            answer = rival, contest.gain(exercise.name, rival)
            yield Attempt(exercise, rival, answer, exercise.is_right(rival, answer), gave=answer[1])


def _cause(result: ExerciseResult, batch: BatchRecord) -> str:
    """Says why cases were lost. Wrong answers speak for themselves."""
    if not batch.function and batch.cell:
        return _("Python can't read it, in cell {n}.", n=batch.cell)
    if not batch.function:
        return _("The function is missing.")
    if not (failure := result.failure):
        return ""
    if failure.gave_nothing and not batch.is_written:
        return _("Not written yet.")
    if result.unwritten and not batch.stopped:
        return _("It has code, but returns nothing. Is a “return ...” still above it?")
    if failure.halt is Halt.ENDLESS:
        return _("It went on and on in some cases, so I stopped it.")
    if failure.halt:
        return _(HALTS[failure.halt][0], name=failure.forbidden_name)
    if failure.error:
        return " ".join(failure.error.words[language()].split()).rstrip(".") + "."
    return ""


def _remarks(result: ExerciseResult, batch: BatchRecord) -> Iterator[str]:
    """Says what the checker's own report would not: which version was marked, and how far."""
    if batch.function and batch.cell:
        yield _("It is defined more than once, and I marked the one in cell {n}.", n=batch.cell)
    if batch.stopped:
        yield batch.stopped
    if result.tried and (left := result.total - result.tried):
        yield ngettext("{n} case was not tried.", "{n} cases were not tried.", left)


def _broken_cells(file: HandedFile, record: NotebookRecord) -> Iterator[str]:
    """Names each broken cell, by its first error."""
    cells, first = {cell.number: cell for cell in file.cells}, dict[int, str]()
    for (number, line), cause in sorted(record.broken.items()):
        first.setdefault(number, placed(cause, cells.get(number), line))
    yield from islice(first.values(), _MOST_BROKEN)
    if (more := len(first) - _MOST_BROKEN) > 0:
        yield ngettext("{n} more cell is broken.", "{n} more cells are broken.", more)
