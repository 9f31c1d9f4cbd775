"""A game of Tivitti, one move at a time."""

from collections.abc import Iterable

from cardlib.art.cards import Mark
from cardlib.art.html import Html, h
from cardlib.art.tivitti_table import last_spot, table_html, target_spot
from cardlib.locale import _
from cardlib.locale import tivitti as words
from cardlib.locale.tivitti import LETTERS, Seats
from cardlib.tivitti import CALL, TURN, Table
from cardlib.widgets import tivitti_parts as parts
from cardlib.widgets.controls import beside, call_button, note, panel, switch
from cardlib.widgets.live import Controller, on
from cardlib.widgets.stepper import Stepper


class StepBoard(Controller):
    """Steps through `moves` from `table`, with a sentence for each.

    With `ask`, the learner says what happens next before it is shown. With `calls`, there is a
    "Ti vitti!" button, and no fault is named until it is called or has stood.
    """

    def __init__(
        self,
        table: Table,
        moves: Iterable[str],
        *,
        ask: bool = True,
        calls: bool = True,
        seats: Seats = LETTERS,
        step: int = 0,
    ) -> None:
        self.tables = table.replay(moves)
        self.ask, self.calls, self.seats = ask, calls, seats
        self.stepper = Stepper(len(self.tables) - 1, self._forget_answers)
        self.stepper.go_to(step)

    @property
    def table(self) -> Table:
        """The table as it is shown now."""
        return self.tables[self.stepper.step]

    def _forget_answers(self) -> None:
        self._right_guess: str | None = None
        self._wrong_guess: str | None = None
        self._called = False

    def guess(self, move: str) -> None:
        if move in self.table.correct_moves():
            self.stepper.forward()
            self._right_guess = move
        else:
            self._wrong_guess = move

    def call(self) -> None:
        following = self.tables[self.stepper.step + 1 :][:1]
        called_next = self.table.fault and following and following[0].last_move == CALL
        self.stepper.go_to(self.stepper.step + bool(called_next))
        self._called = True

    def toggle_asking(self) -> None:
        self.ask = not self.ask
        self._forget_answers()

    def view(self) -> Html:
        message, marks = self._commentary()
        taps = parts.move_taps(self.table, self.guess) if self._can_guess else {}
        return panel(
            beside(
                table_html(self.table, self.seats, marks=marks, taps=taps),
                h("div.tv-steady", message),
                self.calls and call_button(on(self.call), enabled=self.stepper.step > 0),
                self.stepper.view(),
                switch(_("Ask me what happens next"), self.ask, on(self.toggle_asking)),
            )
        )

    @property
    def _can_guess(self) -> bool:
        stepper = self.stepper
        if not self.ask or stepper.playing or stepper.step == stepper.last:
            return False
        return self.tables[stepper.step + 1].last_move != CALL

    def _commentary(self) -> tuple[Html, dict[str, Mark]]:
        table, marks = self.table, parts.moved_marks(self.table)
        if self._wrong_guess:
            wrong = {target_spot(table, self._wrong_guess): Mark("wrong")}
            reason = words.why(table, self._wrong_guess)
            return note(reason, tone="wrong", title=_("Not there")), wrong | parts.right_marks(
                table
            )
        if self.stepper.step == 0:
            return note(words.whose_turn(table, self.seats), self._question()), marks
        if table.last_move == CALL and self._before.fault:
            return self._fault(self.stepper.step - 1)
        if table.fault and (self._called or not self.calls):
            return self._fault(self.stepper.step)
        if self._called:
            return note(self._all_clear(), tone="hint", title=_("No fault to call")), marks
        return self._story(), marks

    @property
    def _before(self) -> Table:
        return self.tables[self.stepper.step - 1]

    def _story(self) -> Html:
        before, table = self._before, self.table
        move = table.last_move or CALL
        if table is before:
            return note(words.penalty(table, self.seats), self._question())
        told = words.narrate(before, move, self.seats)
        # A reason for a faulty move would give the fault away.
        reason = move != TURN and move in before.correct_moves() and words.why(before, move)
        new_play = before.hand is None
        stood = before.fault and new_play and _("Nobody called the last fault, so it stands.")
        ending = table.winner is not None and words.whose_turn(table, self.seats)
        if self._right_guess and self._right_guess != TURN:
            if reason:
                return note(told, reason, ending, self._question(), tone="right", title=_("Yes!"))
            return note(told, tone="question", title=_("You chose well. But look what happened!"))
        return note(stood, told, reason, ending, self._question())

    def _question(self) -> Html | None:
        if not self._can_guess:
            return None
        if self.table.hand:
            return h("b", _("What happens next? Tap the pile where the card must go."))
        if self.table.card_to_place is None:
            return h("b", _("Tap the face-down stock to turn a card."))
        return h("b", _("What happens next? Tap the stock, or where the face-up card must go."))

    def _all_clear(self) -> str:
        move = self.table.last_move
        if move not in self._before.correct_moves() or move is None:
            return words.penalty(self.table, self.seats)
        return words.why(self._before, move)

    def _fault(self, step: int) -> tuple[Html, dict[str, Mark]]:
        """The fault that was open at `step`."""
        game = self.tables[: step + 1]
        assert game[-1].fault
        marks = parts.right_marks(game[parts.faulty_index(game)])
        if spot := last_spot(self.table):
            marks[spot] = Mark(
                "wrong", _("Penalty") if self.table.last_move == CALL else _("Fault")
            )
        report = parts.fault_report(game, self.seats)
        if self._called:
            return note(*report, tone="right", title=_("Ti vitti! Well spotted.")), marks
        return note(*report, tone="wrong", title=_("Ti vitti! That was a fault.")), marks
