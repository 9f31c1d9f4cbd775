"""The kinds of question. None stores its answer: each asks the referee."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlib.cards import Card
from cardlib.quiz.puzzles import Difficulty
from cardlib.quiz.rules import Rule
from cardlib.tivitti import TURN, Fault, Table

NO_CARD, SHUFFLED, WINS = "none", "shuffled", "wins"
UPHELD, TOO_LATE, FALSE_CALL, CALLER_PAYS = "upheld", "late", "false", "caller pays"
STANDS, WAITS, MENDED = "stands", "waits", "mended"
STOCK, FACE_UP = "stock", "face-up"


@dataclass(frozen=True)
class RulePuzzle(ABC):
    rule: Rule
    difficulty: Difficulty
    table: Table
    options: tuple[str, ...]

    @abstractmethod
    def right_answers(self) -> Sequence[str]: ...

    @property
    def solution(self) -> str:
        return self.right_answers()[0]

    def is_right(self, answer: str) -> bool:
        return answer in self.right_answers()


@dataclass(frozen=True)
class DealPuzzle(RulePuzzle):
    """The players' letters are moved round, so that any of them may be the dealer."""

    first_letter: int

    def letter(self, seat: int) -> int:
        return (self.first_letter + seat) % self.table.players


@dataclass(frozen=True)
class StarterPuzzle(DealPuzzle):
    """Who plays first? An answer is a letter's place in the alphabet."""

    def right_answers(self) -> Sequence[str]:
        return [str(self.letter(self.table.to_move))]


@dataclass(frozen=True)
class SharePuzzle(DealPuzzle):
    """After so many `rounds` of one card each, how many more does this seat get?"""

    seat: int
    rounds: int

    def right_answers(self) -> Sequence[str]:
        return [str(len(self.table.stocks[self.seat]) - self.rounds)]


@dataclass(frozen=True)
class MovePuzzle(RulePuzzle):
    """What must the player do now?"""

    def right_answers(self) -> Sequence[str]:
        return self.table.correct_moves()


@dataclass(frozen=True)
class CardPuzzle(RulePuzzle):
    """Which card, if it were turned now, would call for this move?"""

    move: str

    @property
    def cards(self) -> list[Card]:
        return [Card.parse(code) for code in self.options if code != NO_CARD]

    def right_answers(self) -> Sequence[str]:
        fitting = [c for c in self.cards if self.move in turning(self.table, c).correct_moves()]
        return [card.code for card in fitting] or [NO_CARD]


@dataclass(frozen=True)
class OutcomePuzzle(RulePuzzle):
    """After the right move, who plays? An answer is a seat, or `WINS`."""

    def right_answers(self) -> Sequence[str]:
        after = self.table.play(self.table.correct_moves()[0])
        return [str(after.to_move) if after.winner is None else WINS]


@dataclass(frozen=True)
class FlipPuzzle(RulePuzzle):
    """The stock is empty. Which card will come first (`place` 0) or second (1)?"""

    place: int

    def right_answers(self) -> Sequence[str]:
        after = self.table.play(TURN)
        return [str([after.hand, *after.stocks[after.to_move]][self.place])]


@dataclass(frozen=True)
class StoryPuzzle(RulePuzzle):
    """A question about what follows these moves."""

    moves: tuple[str, ...]

    @property
    def tables(self) -> tuple[Table, ...]:
        return self.table.replay(self.moves)

    @property
    def end(self) -> Table:
        return self.tables[-1]


@dataclass(frozen=True)
class PenaltyPuzzle(StoryPuzzle):
    """The fault is called. Which card goes where, and who plays?"""

    def right_answers(self) -> Sequence[str]:
        after = self.end.call()
        return [penalty_answer(after.stocks[self.table.to_move][0], STOCK, after.to_move)]


@dataclass(frozen=True)
class CallPuzzle(StoryPuzzle):
    """Somebody calls now. Does the call count?"""

    def right_answers(self) -> Sequence[str]:
        if self.end.fault:
            return [UPHELD]
        return [TOO_LATE if faults_in(self.table, self.moves) else FALSE_CALL]


@dataclass(frozen=True)
class NamingPuzzle(StoryPuzzle):
    """Which fault does the caller name?"""

    def right_answers(self) -> Sequence[str]:
        return [fault.name for fault in Fault if fault is self.end.fault]


@dataclass(frozen=True)
class SilencePuzzle(StoryPuzzle):
    """Nobody calls the fault. What then?"""

    def right_answers(self) -> Sequence[str]:
        return [WAITS if self.end.must_be_called else STANDS]


def penalty_answer(card: Card, place: str, next_seat: int) -> str:
    return f"{card} {place} {next_seat}"


def turning(table: Table, card: Card) -> Table:
    """The table after this card of the player's stock is turned, as if it had been on top."""
    stocks = list(table.stocks)
    stocks[table.to_move] = (card, *(other for other in stocks[table.to_move] if other != card))
    return replace(table, stocks=tuple(stocks)).play(TURN)


def faults_in(table: Table, moves: Sequence[str]) -> tuple[Fault, ...]:
    """Every fault that these moves make, whether or not it can still be called."""
    tables = table.replay(moves)
    return tuple(
        after.fault
        for before, move, after in zip(tables, moves, tables[1:], strict=False)
        if after.fault and move not in before.correct_moves()
    )
