"""Each fault of a game with its fate, and the replay that opens at it."""

from cardlib.art.cards import card_html
from cardlib.art.html import Content, Html, h
from cardlib.art.icons import icon
from cardlib.locale import _
from cardlib.locale import tivitti as words
from cardlib.tivitti import CALL
from cardlib.tivitti.game import Fate, Game, Slip
from cardlib.widgets.controls import button
from cardlib.widgets.live import on, page
from cardlib.widgets.step_board import StepBoard


class Review:
    def __init__(self, game: Game, seats: words.Seats) -> None:
        self.game, self.seats = game, seats
        self.board: StepBoard | None = None

    def replay(self, step: int) -> None:
        if self.board is None:
            start, moves = self.game.start, self._moves()
            self.board = StepBoard(start, moves, ask=False, calls=False, seats=self.seats)
        self.board.stepper.go_to(step)
        page().scroll_to_top()

    def close(self) -> None:
        self.board = None

    def _moves(self) -> list[str]:
        """All but a play that can still be called, since the replay would judge it."""
        game = self.game
        if game.is_over or game.table.last_move == CALL:
            return game.moves
        return game.moves[: len(game.moves) - len(game.latest_play) + 1]

    def faults_view(self) -> Html:
        faults = [h("li", self._entry(slip)) for slip in self.game.slips]
        return h(
            "div.tv-stack.tv-recap",
            h("h2", _("The faults of this game")),
            h("ol", faults) if faults else h("p", _("Not one fault in the whole game!")),
            button(_("Replay from the start"), on(self.replay, 0)),
        )

    def replay_view(self, board: StepBoard) -> Content:
        steps = board.stepper
        ahead = (slip.step for slip in self.game.slips if steps.step < slip.step <= steps.last)
        following = next(ahead, 0)
        back = _("The review") if self.game.is_over else _("My game")
        return [
            h(
                "div.tv-pairs.tv-replay-bar",
                button([icon("back"), back], on(self.close)),
                button(
                    [_("Next fault"), icon("next")],
                    on(self.replay, following),
                    enabled=following > 0,
                ),
            ),
            board.view(),
        ]

    def _entry(self, slip: Slip) -> Html:
        verdict = slip.verdict
        tone, fate = self._fate(slip)
        return h(
            "button.tv-recap-entry",
            on(self.replay, slip.step),
            card_html(verdict.card),
            h(
                "span.tv-recap-words",
                h("b", words.fault_name(verdict.fault)),
                h(
                    "span.tv-muted",
                    self.seats.name(verdict.seat),
                    " · ",
                    _("Move {number}", number=slip.step),
                ),
                h("span.tv-recap-fate", icon(tone), fate, data_tone=tone),
            ),
            icon("play"),
            type="button",
        )

    def _fate(self, slip: Slip) -> tuple[str, str]:
        """An icon's name, and what became of the fault."""
        own = slip.verdict.seat == self.seats.you
        if slip.fate is Fate.CAUGHT:
            return "right", _("Caught")
        if slip.fate is Fate.MISNAMED:
            return "question", _("Caught, but under another name")
        if slip.fate is Fate.REPLACED:
            return "next", _("A second fault in the same play took its place")
        if slip.seen_by is None:
            return ("eye", _("You got away with it")) if own else ("wrong", _("Missed"))
        caller = self.seats.name(slip.seen_by)
        if own:
            return "wrong", _("{player} saw you!", player=caller)
        if slip.seen_by == slip.verdict.seat:
            return "wrong", _("Missed: {player} owned up", player=caller)
        return "wrong", _("Missed: {player} saw it", player=caller)
