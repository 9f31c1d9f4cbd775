"""Levels in which the learner plays Tivitti from a position, in seat 0.

A wrong move is played, refuted and taken back. The opponents move when the learner asks; if the
level gives them `slips`, the learner must catch each one.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from cardlib.art.cards import Mark
from cardlib.art.html import Attributes, Content, Html, h
from cardlib.art.icons import icon
from cardlib.art.tivitti_table import stock, table_html, target_spot
from cardlib.cards import Suit
from cardlib.errors import N_, InputError, whole
from cardlib.locale import _
from cardlib.locale import tivitti as words
from cardlib.quiz import Rule
from cardlib.tivitti import ACE, CALL, TURN, Fault, Table, pile
from cardlib.tivitti.corrections import CalledPlay
from cardlib.ui.controls import beside, button, call_button, next_button, note, row
from cardlib.ui.live import on
from cardlib.widgets.authoring import Words, about, check_one_text, several
from cardlib.widgets.levels.level import Hints, Task
from cardlib.widgets.tivitti import feedback
from cardlib.widgets.tivitti.calling import Calling
from cardlib.widgets.tivitti.moves import move_taps, other_suits, read_moves
from cardlib.widgets.tivitti.pointing import Pointing
from cardlib.widgets.traits import read_as, read_switch

YOU = 0


@dataclass(frozen=True)
class MakeMoves:
    """A level that is played from `table` until `plays` cards are placed, or the game is won.

    The opponents' plays count too. `goal` is said at the start and `moral` at the end. With
    `everyone`, the learner plays every seat. With `win`, the learner must win in this turn, and
    starts again after right moves that do not lead to the win.
    """

    name: str
    title: Words
    table: Table
    _: KW_ONLY
    plays: int
    goal: Words = ""
    moral: Words = ""
    hints: str = Hints.WORDS
    teaches: Sequence[Rule] = ()
    everyone: bool = False
    win: bool = False

    def __post_init__(self) -> None:
        with about(self.name):
            check_one_text(self)
            read_switch(self.everyone)
            read_switch(self.win)
            teaches = several(self.teaches, Rule, "teaches") if self.teaches else ()
            vars(self).update(hints=Hints(self.hints), teaches=teaches)
            if (whole(self.plays) or 0) < 1:
                wanted = N_("plays is a whole number from 1 up, not {given}.")
                raise InputError(wanted, given=repr(self.plays))
            if not read_as(Table, self.table).correct_moves():
                raise InputError(N_("The game is over, or an Ace pile is blocked."))
            self._check()

    def _check(self) -> None:
        if self.win and not _can_win(self.table, self.plays):
            raise InputError(N_("Player A cannot win in this turn, with so few plays."))
        if not any(tap.startswith("play") for tap in self.start().solution()):
            raise InputError(N_("It ends before your turn comes. You are Player A, in seat 0."))

    def start(self) -> "Playing":
        """Starts the level from its first table."""
        return Playing(self, {})


@dataclass(frozen=True, kw_only=True)
class CatchFaults(MakeMoves):
    """A level in which the opponents make faults for the learner to call.

    `slips` maps the number of each faulty play, counted from 0, to its moves. After a call the
    learner names the fault or, with `point`, shows the right move as in a game.
    """

    slips: Mapping[int, Sequence[str]]
    point: bool = False
    everyone: bool = field(default=False, init=False)
    win: bool = field(default=False, init=False)

    def _check(self) -> None:
        """Reads each slip on the table that the slips before it lead to."""
        read_switch(self.point)
        if not read_as(dict, self.slips):
            raise InputError(N_("“{field}” needs at least one item."), field="slips")
        slips: dict[int, Sequence[str]] = {}
        for number in sorted(self.slips, key=lambda number: whole(number) or 0):
            first, *later, _end = Playing(self, slips).rehearsal()
            starts = [first, *(table for table in later if not (table.hand or table.fault))]
            table = dict(enumerate(starts)).get(number)
            with about(f"slips[{number!r}]"):
                slips[number] = _read_slip(table, self.slips[number])
        vars(self).update(slips=slips)

    def start(self) -> "Playing":
        return Playing(self, self.slips)


def _can_win(table: Table, plays: int) -> bool:
    """Whether the learner can win by right moves, in this turn and within so many plays."""
    if table.winner is not None or table.to_move != YOU or plays == 0:
        return table.winner == YOU
    return any(_wins_by(move, table, plays) for move in table.correct_moves())


def _wins_by(move: str, table: Table, plays: int) -> bool:
    return _can_win(table.play(move), plays - (move != TURN))


def _read_slip(table: Table | None, moves: Sequence[str]) -> tuple[str, ...]:
    if table is None:
        raise InputError(N_("The level ends before this play. Plays are numbered from 0."))
    if table.to_move == YOU:
        raise InputError(N_("With these cards that play is yours, and only an opponent slips."))
    moves = read_moves(table, moves)
    *earlier, last = table.replay(moves)
    if not all(midway.hand for midway in earlier[1:]):
        raise InputError(N_("A slip is one play: it ends when its card is placed."))
    if last.fault is None:
        reason = words.right_move(earlier[-1] if earlier else table)
        raise InputError(N_("That is no fault. {reason}"), reason=reason)
    return moves


class Playing(Calling, Task):
    """A `MakeMoves` or `CatchFaults` level in progress."""

    def __init__(self, level: MakeMoves, slips: Mapping[int, Sequence[str]]) -> None:
        self.level, self.slips = level, slips
        self.seats = words.Seats(you=None if level.everyone else YOU)
        self._own_seats = range(level.table.players) if level.everyone else [YOU]
        # A fault from before the level stands.
        self.tables = [replace(level.table, verdict=None, last_move=None)]
        self._points = isinstance(level, CatchFaults) and level.point
        self._names_faults = level.hints is not Hints.MARKED
        self.plays = 0
        self.helped = False  # whether the latest fault was given away
        self._clear()

    def _clear(self) -> None:
        """Forgets what belonged to the last position."""
        self.mistake: str | None = None  # the learner's wrong move, waiting to be taken back
        self.remark: Html | None = None
        self.pointing: Pointing | None = None  # the question that follows a call
        self._refused: dict[str, Mark] = {}  # the Ace pile that `remark` is about
        self.hinted = self.level.hints is Hints.MARKED

    @property
    def table(self) -> Table:
        return self.tables[-1]

    @property
    def _over(self) -> bool:
        ended = self.table.winner is not None or (self.level.win and self.table.to_move != YOU)
        return ended or self.plays >= self.level.plays

    @property
    def _missed_the_win(self) -> bool:
        return self._over and self.level.win and self.table.winner is None

    @property
    def solved(self) -> bool:
        return self._over and self.table.fault is None and not self._missed_the_win

    @property
    def _yours(self) -> bool:
        return self.table.to_move in self._own_seats and not self._over

    def _is_taught(self, rule: Rule) -> bool:
        """Whether the rule is taught by this level's lesson. With no `teaches`, every rule is."""
        return rule.lesson <= max((own.lesson for own in self.level.teaches), default=rule.lesson)

    @cached_property
    def _passing(self) -> bool:
        """Whether passes are offered: once they are taught, or sooner if these cards need one."""
        return self._is_taught(Rule.PASSING) or any(
            table.last_move not in (TURN, ACE, CALL, pile(before.to_move))
            for before, table in pairwise(self.rehearsal())
        )

    @property
    def _looks_first(self) -> bool:
        """Whether the face-up card may be moved: once that is taught, or if it must be."""
        table = self.table
        must_look = self._is_taught(Rule.LOOK_FIRST) or TURN not in table.correct_moves()
        return must_look and table.hand is None and table.card_to_place is not None

    def rehearsal(self) -> list[Table]:
        """Lists the level's tables, for a learner who makes no mistake and calls each fault."""
        fresh = Playing(self.level, self.slips)
        while not fresh.solved:
            fresh._make(CALL if fresh.table.fault else fresh._next_move())
        return fresh.tables

    def solution(self) -> list[str]:
        taps, tables = [], self.rehearsal()
        for count, (before, table) in enumerate(pairwise(tables), 1):
            if before.fault and self._points:
                question = Pointing(CalledPlay.last_of(tables[:count]), self.seats)
                taps += ["call", *question.solution(), "penalise"]
            elif before.fault:
                taps += ["call", f"name:{before.fault}"] if self._names_faults else ["call"]
            elif before.to_move in self._own_seats:
                taps.append(f"play:{table.last_move}")
            else:
                taps.append("watch")
        return taps

    # What the learner does

    def _make(self, move: str) -> None:
        before = self.table
        self.tables.append(before.play(move))
        self.helped = before.fault is not None and (self.helped or self.hinted)
        self.plays += before.hand is not None if move == CALL else move != TURN
        self._clear()

    def play(self, move: str) -> None:
        if self.table.fault:
            self._overlook()
        elif move in self.table.correct_moves():
            self._make(move)
        else:
            self.mistake = move

    def other_suit(self, suit: Suit) -> None:
        if self.table.fault:
            self._overlook()
        else:
            self.remark, self._refused = feedback.suit_refusal(self.table, suit)

    def take_back(self) -> None:
        self._clear()

    def start_again(self) -> None:
        self.tables, self.plays = self.tables[:1], 0
        self._clear()

    def watch(self) -> None:
        """Plays the opponent's next move, unless that would let a fault go uncalled."""
        if self.table.fault and self.table.hand is None:
            self._overlook()
        else:
            self._make(self._next_move())

    def _next_move(self) -> str:
        """Returns this play's slip if it can be made, and otherwise the best move.

        A slip may be impossible if the learner passed a card to the other of two opponents.
        """
        slip = self.slips.get(self.plays, ())
        moves = slip[-1:] if self.table.hand else slip[:1]
        possible = (move for move in moves if move in self.table.possible_moves())
        return next(possible, self._best_moves()[0])

    def _best_moves(self) -> Sequence[str]:
        """Lists the right moves or, where a win is wanted and possible, those that lead to it."""
        moves, left = self.table.correct_moves(), self.level.plays - self.plays
        return [
            move for move in moves if self.level.win and _wins_by(move, self.table, left)
        ] or moves

    def _overlook(self) -> None:
        self.helped = True
        self.remark = note(
            self._last_move(),
            _("In a real game it would now be too late. Look at that play again, and call!"),
            tone="wrong",
            title=_("A fault slipped past you."),
        )

    def call(self) -> None:
        if self._points:
            play = CalledPlay.last_of(self.tables)
            judge = None if play.verdicts else lambda _answer: self._false_alarm()
            marked = self.hinted and judge is None
            paid = self.table.play(CALL) if self.table.fault else None
            self.pointing = Pointing(play, self.seats, judge, marked=marked, paid=paid)
            self.remark = None
        elif self.table.fault is None:
            self._false_alarm()
        elif self._names_faults:
            self.naming, self.remark = True, None
        else:
            self._make(CALL)

    def _false_alarm(self) -> None:
        reason = words.why(self.tables[-2], self.table.last_move or TURN)
        nothing = _("A false call changes nothing on the table.")
        self.pointing = None
        self.remark = note(reason, nothing, tone="hint", title=_("No fault to call"))

    def withdraw(self) -> None:
        super().withdraw()
        self._end_pointing()

    def penalise(self) -> None:
        """Gives the penalty for the fault that the learner has put right."""
        self._end_pointing()
        self._make(CALL)

    def _end_pointing(self) -> None:
        self.helped |= bool(self.pointing and self.pointing.wrong_tries)
        self.pointing = None

    def judge(self, named: Fault) -> None:
        if named is self.table.fault:
            self._make(CALL)
        else:
            self.helped = self.naming = True
            why_not = words.misnamed(self.tables[-2], self.table.last_move or TURN, named)
            title = _("A fault, yes, but not “{name}”", name=words.fault_name(named))
            self.remark = note(self._last_move(), why_not, tone="wrong", title=title)

    def hint(self) -> None:
        self.hinted, self.remark, self._refused = True, None, {}

    def nudge(self, spot: str) -> None:
        """Answers a tap that is not a move with advice on what to tap."""
        if spot == pile(self.table.to_move) and self._looks_first:
            advice = _("To move your face-up card, tap the pile where it must go.")
        elif spot == stock(self.table.to_move):
            advice = _("First place the card that you turned: tap the pile where it must go.")
        elif self.table.hand:
            advice = _("Not there. Choose an Ace pile or your own face-up pile.")
        elif self.table.to_move != YOU:
            advice = _("Tap the face-down stock to turn a card.")
        else:
            advice = _("Your stock is the face-down pile at the bottom left. Tap it.")
        self.remark, self._refused = note(advice, tone="hint"), {}

    # What the learner sees

    def view(self, onward: Content = None) -> Html:
        if self.mistake:
            return self._refutation(self.mistake)
        if self.pointing and self.pointing.found:
            return self.pointing.view(next_button(_("Next"), on(self.penalise)))
        if self.pointing:
            return self.pointing.view(button(_("Never mind"), on(self.withdraw), look="quiet"))
        picture = self._picture(self.table, self._marks() | self._refused, self._taps())
        if self.naming:
            return beside(picture, self.which_rule(self._last_move(), self.remark))
        message = h("div.tv-steady", self.remark or self._commentary())
        return beside(picture, message, onward if self.solved else self._buttons())

    def _picture(self, table: Table, marks: dict[str, Mark], taps: dict[str, Attributes]) -> Html:
        return table_html(table, self.seats, marks=marks, taps=taps, passing=self._passing)

    def _refutation(self, move: str) -> Html:
        after = self.table.play(move)
        marks = feedback.right_marks(self.table) | feedback.moved_marks(after, Mark("wrong"))
        title = feedback.refusal_title(move)
        return beside(
            self._picture(after, marks, {}),
            h("div.tv-steady", note(words.why(self.table, move), tone="wrong", title=title)),
            button(
                [icon("again"), _("Take it back")], on(self.take_back), look="primary", focus=True
            ),
        )

    def _marks(self) -> dict[str, Mark]:
        called = self.table.last_move == CALL
        marks = feedback.fault_marks(self.table) if called else feedback.moved_marks(self.table)
        if self.hinted and self._yours and not self.table.fault:
            for move in self._best_moves():
                marks[target_spot(self.table, move)] = Mark("hint", _("Tap"))
        elif self.hinted and len(self.tables) == 1 and self._next_move() == TURN:
            marks[stock(self.table.to_move)] = Mark("hint", _("Tap"))
        return marks

    def _taps(self) -> dict[str, Attributes]:
        if self.naming or self._over:
            return {}
        if not self._yours:
            turning = not self.table.must_be_called and self._next_move() == TURN
            return {stock(self.table.to_move): on(self.watch)} if turning else {}
        taps = move_taps(self.table, self.play)
        seat, piles = self.table.to_move, [*map(pile, range(self.table.players))]
        if self.table.hand or self._looks_first:
            taps |= other_suits(self.table, self.other_suit)
        else:
            taps = {spot: tap for spot, tap in taps.items() if spot == stock(seat)}
        if not self._passing:
            taps = {
                spot: tap for spot, tap in taps.items() if spot not in piles or spot == pile(seat)
            }
        idle = (spot for spot in (stock(seat), *piles, ACE) if spot not in taps)
        return taps | {spot: on(self.nudge, spot) for spot in idle}

    def _buttons(self) -> Html:
        if self._missed_the_win:
            again = [icon("again"), _("Try again")]
            return button(again, on(self.start_again), look="primary", focus=True)
        if self._yours:
            always_hinted = self.level.hints is Hints.MARKED
            onward = (
                None if always_hinted else button(_("Hint"), on(self.hint), enabled=not self.hinted)
            )
        else:
            onward = next_button(_("Next move"), on(self.watch), key="ArrowRight")
        return row(bool(self.slips) and call_button(on(self.call), enabled=self._can_call), onward)

    @property
    def _can_call(self) -> bool:
        watched = len(self.tables) > 1 and self.tables[-2].to_move != YOU
        return watched and self.table.last_move != CALL

    def _last_move(self) -> str:
        return words.narrate(self.tables[-2], self.table.last_move or TURN, self.seats)

    def _commentary(self) -> Html:
        table, moral = self.table, str(self.level.moral)
        if len(self.tables) == 1:
            return note(str(self.level.goal), self._prompt(), tone="question")
        if table.last_move == CALL:
            fault, _rule, penalty = feedback.fault_report(self.tables[-2], self.seats)
            title = feedback.call_title(self.tables[-2], self.seats, spotted=not self.helped)
            fault = None if self._points else fault  # the learner has just read it
            return note(fault, penalty, self.solved and moral, tone="right", title=title)
        before = self.tables[-2]
        placed = before.to_move in self._own_seats and table.last_move != TURN
        told = words.why(before, table.last_move or TURN) if placed else self._last_move()
        if self._missed_the_win:
            advice = _("Every move was right, but another choice wins the game.")
            return note(told, advice, tone="hint", title=_("Not this time"))
        if placed and not self.level.win:
            told = f"{told} {words.choice(before, self.seats)}".rstrip()
        if self.solved:
            title = (
                _("Level done!") if table.winner is None else words.whose_turn(table, self.seats)
            )
            return note(told, moral, tone="right", title=title)
        return note(told, self._prompt(), tone="right" if placed else "plain")

    def _prompt(self) -> Content:
        table = self.table
        if self.hinted and table.fault:
            return h("b", _("That breaks a rule! Tap “Ti vitti!”"))
        if not self._yours:
            is_to_judge = self.slips and self._can_call
            asked = _("Was that right?") if is_to_judge else words.whose_turn(table, self.seats)
            return table.hand is None and h("b", asked)
        whose = self.level.everyone and table.hand is None and [words.whose_turn(table), " "]
        if self.hinted:
            return h("b", whose, self._instruction(table.correct_moves()[0]))
        if self.level.hints is Hints.WORDS and not self.slips:
            return h("b", whose, self._question())
        return h("b", _("Where does it go?") if table.hand else words.whose_turn(table, self.seats))

    def _instruction(self, move: str) -> str:
        if move == TURN:
            return _("Tap your stock to turn a card.")
        if move == pile(YOU):
            return _("It fits nowhere. Tap your own face-up pile to keep it.")
        if self.table.hand is None:
            return _("Your face-up card fits. Tap the marked pile.")
        if move == ACE:
            return _("It goes on an Ace pile. Tap there.")
        return _("It can be passed. Tap the marked pile.")

    def _question(self) -> str:
        if self.table.hand and self._passing:
            return _("Can it go on its Ace pile? Can you pass it? If not, keep it.")
        if self.table.hand:
            return _("Is it the next card on the Ace pile of its suit?")
        if self._looks_first:
            return _("Look first: can your face-up card be shed?")
        return self._instruction(TURN)
