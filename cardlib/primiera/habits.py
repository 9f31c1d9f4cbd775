"""Two simple ways to exchange. Each takes a hand and gives the cards to keep."""

from collections.abc import Callable
from typing import TypeAlias

from cardlib.cards import Cards, CardsLike
from cardlib.primiera.hands import Hand, evaluate

Habit: TypeAlias = Callable[[Hand], Cards]


def keep_longest_suit(cards: CardsLike | Hand) -> Cards:
    """Hope for a Flusso. Of two pairs keep the better; never break up a hand that can declare."""
    hand = evaluate(cards)
    return hand.cards if hand.can_declare else hand.scoring


def keep_one_of_each_suit(cards: CardsLike | Hand) -> Cards:
    """Hope for a Primiera, with each suit's best card; never break up a hand that can declare."""
    hand = evaluate(cards)
    if hand.can_declare:
        return hand.cards
    # Within a suit a hand's cards run from the highest down, so the highest is written last.
    return Cards({card.suit: card for card in reversed(hand.cards)}.values())
