"""`Pile`: a stock, a heap or a row of cards, from which a notebook lays out a game of its own."""

import logging
from collections.abc import Callable
from numbers import Number
from pathlib import Path
from traceback import extract_tb
from typing import Any

from cardlib.art.cards import card_html
from cardlib.art.html import Attributes, Content, Html, h, join
from cardlib.cards import Card, Cards, CardsLike
from cardlib.errors import N_, InputError
from cardlib.locale import _, explain, ngettext
from cardlib.ui.controls import note
from cardlib.ui.hosts import shown
from cardlib.ui.live import Controller, on
from cardlib.widgets.traits import Checked, read_as, read_switch

_LIBRARY = str(Path(__file__).parents[1])


def _read_label(label: object) -> str:
    """Reads a text, or a number such as a score. None counts as no label."""
    if label is None:
        return ""
    return str(label) if isinstance(label, Number) else read_as(str, label)


class Pile(Controller):
    """Some cards on the felt, under a `label`. Its `value` is its `cards`.

    They lie in a heap, with the first on top, or in a row if they are `spread`. The page is sent
    only the faces that show, so it learns no more of a `face_down` pile than its size.
    """

    TRAITS = ("cards", "face_down", "label", "spread")

    cards: Checked[Cards] = Checked(Cards)
    face_down = Checked(read_switch)
    spread = Checked(read_switch)
    label = Checked(_read_label)

    def __init__(
        self, cards: CardsLike = "", face_down: bool = False, spread: bool = False, label: str = ""
    ) -> None:
        self.cards, self.face_down, self.spread, self.label = cards, face_down, spread, label
        self._listeners: list[Callable[[Card | None], object]] = []
        self._error: Exception | None = None

    @property
    def value(self) -> Cards:
        return self.cards

    def on_click(self, function: Callable[[Any], object]) -> Any:
        """Calls `function(card)` at each tap, and returns this pile.

        The card is the one tapped in a row, or the top of a heap. An empty heap gives None.
        """
        if not callable(function):
            problem = N_("“{field}” takes a function, with no brackets after it.")
            raise InputError(problem, field="on_click")
        self._listeners.append(function)
        return shown(self)

    def tap(self, card: Card | None) -> None:
        """Calls the listeners. If one raises, the pile shows the error until the next tap."""
        self._error = None
        try:
            for listener in self._listeners:
                listener(card)
        except Exception as error:  # It is the notebook's own code, so a reload would not help.
            logging.getLogger(__name__).exception("A pile's on_click failed")
            self._error = error

    def tap_place(self, place: int) -> None:
        """Taps a card by its place, so that the page need not know which card it is."""
        self.tap(self.cards[place] if self.cards else None)

    def view(self) -> Html:
        size = ngettext("{n} card", "{n} cards", len(self.cards))
        felt = h(
            "div.tv-felt.tv-loose-pile",
            self.label and h("span.tv-name", h("span", self.label)),
            h("span.tv-cards", self._row() if self.spread else self._heap(), data_arrows=True),
            role="group",
            aria_label=f"{self.label}: {size}" if self.label else size,
            data_heap=not self.spread,
        )
        if (error := self._error) is None:
            return felt
        cause = explain(error) if isinstance(error, InputError) else error
        frames = reversed(extract_tb(error.__traceback__))
        line = next((one.line for one in frames if not one.filename.startswith(_LIBRARY)), "")
        place = line and [_("It happened here:"), " ", h("code", line)]
        return join(felt, note(f"{type(error).__name__}: {cause}", place, tone="wrong"))

    def _heap(self) -> Html:
        tap = on(self.tap_place, 0)
        if not self.cards:
            return self._spot(tap, h("span.tv-slot", role="img", aria_label=_("No cards")))
        top = card_html(None if self.face_down else self.cards[0])
        is_several = len(self.cards) > 1
        return self._spot(tap, top, is_several and h("span.tv-count", len(self.cards)))

    def _row(self) -> list[Html]:
        if self.face_down:
            places = range(len(self.cards))
            return [self._spot(on(self.tap_place, at), card_html(None)) for at in places]
        # By name, so that a late tap cannot fall on the card that has taken this one's place.
        return [
            self._spot(on(self.tap, card), card_html(card, slide=self._slide(card)))
            for card in self.cards
        ]

    def _slide(self, card: Card) -> str | None:
        return card.code if self.cards.count(card) == 1 else None

    def _spot(self, tap: Attributes, *content: Content) -> Html:
        place = h("span.tv-place", content)
        return h("button.tv-spot", tap, place, type="button") if self._listeners else place
