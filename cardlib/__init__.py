"""The rules of Tivitti and Primiera, behind the course Ti vitti!"""

from cardlib import primiera, quiz, scopa, tivitti
from cardlib.cards import DECK, Card, Cards, Rank, Suit
from cardlib.errors import InputError
from cardlib.notation import parse_cards

__all__ = [
    "DECK",
    "Card",
    "Cards",
    "InputError",
    "Rank",
    "Suit",
    "parse_cards",
    "primiera",
    "quiz",
    "scopa",
    "tivitti",
]
