"""Primiera: four cards, one exchange, and the best hand takes the pot."""

from cardlib.primiera.hands import POINTS, Hand, Kind, evaluate, highest_first, points
from cardlib.primiera.moves import (
    FalseDeclarationError,
    ImpossibleMoveError,
    Phase,
    declare,
    discard,
)
from cardlib.primiera.odds import DiscardOdds, census, discard_odds, share_beaten
from cardlib.primiera.rounds import MAX_SEATS, Round
from cardlib.primiera.winning import MAX_HANDS, Payout, Rule, Showdown, ranking, share_pot, showdown

__all__ = [
    "MAX_HANDS",
    "MAX_SEATS",
    "POINTS",
    "DiscardOdds",
    "FalseDeclarationError",
    "Hand",
    "ImpossibleMoveError",
    "Kind",
    "Payout",
    "Phase",
    "Round",
    "Rule",
    "Showdown",
    "census",
    "declare",
    "discard",
    "discard_odds",
    "evaluate",
    "highest_first",
    "points",
    "ranking",
    "share_beaten",
    "share_pot",
    "showdown",
]
