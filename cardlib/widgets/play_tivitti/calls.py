"""What is said and shown after a call of "Ti vitti!"."""

from dataclasses import dataclass

from cardlib.art.cards import Mark
from cardlib.art.html import Html, h
from cardlib.art.tivitti_table import last_spot
from cardlib.locale import _
from cardlib.locale import tivitti as words
from cardlib.locale.tivitti import Seats
from cardlib.tivitti import CALL, Fault
from cardlib.tivitti.game import LEARNER, Fate, Game
from cardlib.widgets import tivitti_parts as parts
from cardlib.widgets.controls import note


@dataclass(frozen=True)
class Feedback:
    note: Html
    marks: dict[str, Mark]
    shout: Html | None = None


def feedback(game: Game, seats: Seats, named: Fault | None) -> Feedback:
    """For a game whose last event is a call. A computer's call has no `named`."""
    if named and game.table.last_move != CALL:
        return Feedback(_in_vain(game, named), parts.moved_marks(game.table))
    slip = game.slips[-1]
    reason, rule, penalty = parts.fault_report(game.latest_play, seats)
    marks = {last_spot(game.table) or "": Mark("wrong", _("Penalty"))}
    if slip.fate is Fate.CAUGHT:
        praise = note(reason, penalty, tone="right", title=_("Well spotted!"))
        return Feedback(praise, marks, _shout("right"))
    if named:
        title = _("A fault, yes, but not “{name}”", name=words.fault_name(named))
        return Feedback(
            note(reason, rule, penalty, tone="hint", title=title), marks, _shout("right")
        )
    caller = seats.name(slip.seen_by or LEARNER)
    if slip.verdict.seat == LEARNER:
        title = _("{player} saw you!", player=caller)
        return Feedback(
            note(reason, rule, penalty, tone="wrong", title=title), marks, _shout("wrong")
        )
    if slip.seen_by == slip.verdict.seat:
        title = _("The Ace pile is blocked, so {player} owns up", player=caller)
        return Feedback(note(reason, penalty, tone="hint", title=title), marks)
    title = _("{player} saw it before you", player=caller)
    return Feedback(note(reason, penalty, tone="hint", title=title), marks, _shout("wrong"))


def _in_vain(game: Game, named: Fault) -> Html:
    if game.is_late(named):
        lesson = _("You saw it, but the next play had begun, so the fault stands.")
        advice = _("If you need more time, pause and choose a slower pace.")
        return note(lesson, game.deal.level and advice, tone="hint", title=_("Just too late!"))
    # A play may be two moves: explain the one that the call was about.
    index = 0 if named is Fault.SKIPPED_FACE_UP else len(game.latest_play) - 2
    before, after = game.latest_play[index : index + 2]
    return note(
        words.why(before, after.last_move or CALL),
        words.penalty(game.table),
        tone="wrong",
        title=_("False alarm: that play was right"),
    )


def _shout(side: str) -> Html:
    return h("p.tv-shout", "Ti vitti!", data_side=side, aria_hidden="true")
