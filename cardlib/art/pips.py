"""Where the pips and the little pictures between them lie on the cards from Due to Sette."""

from typing import NamedTuple

from cardlib.cards import Suit

__all__ = ["LAYOUTS", "VIGNETTES", "Place"]


class Place(NamedTuple):
    """A motif's centre on the 200 × 320 card, its scale, and its clockwise turn in degrees."""

    x: float
    y: float
    size: float = 1
    turn: float = 0

    @property
    def transform(self) -> str:
        scale = f" scale({self.size})" if self.size != 1 else ""
        rotate = f" rotate({self.turn})" if self.turn else ""
        return f"translate({self.x} {self.y}){scale}{rotate}"


def _pair(y: float, size: float, spread: float = 34, lean: float = 0) -> list[Place]:
    """Two pips that mirror each other across the middle of the card."""
    return [Place(100 - spread, y, size, lean), Place(100 + spread, y, size, -lean)]


def _one(y: float, size: float, turn: float = 0) -> list[Place]:
    return [Place(100, y, size, turn)]


def _three(y: float, size: float, turn: float = 0) -> list[Place]:
    return [Place(x, y, size, turn) for x in (56, 100, 144)]


_COINS = {
    2: _one(86, 1.16) + _one(234, 1.16),
    3: _one(62, 0.94) + _one(160, 0.94) + _one(258, 0.94),
    4: _pair(76, 0.65) + _pair(244, 0.65),
    5: _pair(72, 0.65) + _one(160, 0.84) + _pair(248, 0.65),
    6: _pair(68, 0.65) + _pair(160, 0.65) + _pair(252, 0.65),
    7: _pair(54, 0.64) + _one(120, 0.68) + _pair(186, 0.64) + _pair(264, 0.64),
}
_CUPS = {
    2: _one(86, 1.36) + _one(234, 1.36),
    3: _one(92, 1.2) + _pair(226, 1.1, spread=44),
    4: _pair(84, 0.92) + _pair(236, 0.92),
    5: _pair(66, 0.88) + _one(160, 0.92) + _pair(254, 0.88),
    6: _pair(62, 0.88) + _pair(160, 0.88) + _pair(258, 0.88),
    7: _pair(62, 0.84) + _one(160, 0.84) + _pair(160, 0.84, spread=61) + _pair(258, 0.84),
}
# Only two or three are ever crossed: more could not be counted on a phone.
_CLUBS_AND_SWORDS = {
    2: _pair(164, 1.9, spread=0, lean=17),
    3: _pair(168, 1.75, spread=0, lean=24) + _one(160, 1.9),
    4: _pair(86, 1) + _pair(234, 1, lean=180),
    5: _pair(78, 0.9) + _one(160, 1, turn=90) + _pair(242, 0.9, lean=180),
    6: _three(85, 0.98) + _three(235, 0.98, turn=180),
    7: _three(77, 0.88) + _one(160, 1, turn=90) + _three(243, 0.88, turn=180),
}
LAYOUTS = {
    Suit.DENARI: _COINS,
    Suit.COPPE: _CUPS,
    Suit.BASTONI: _CLUBS_AND_SWORDS,
    Suit.SPADE: _CLUBS_AND_SWORDS,
}

VIGNETTES: dict[str, list[tuple[str, Place]]] = {}
