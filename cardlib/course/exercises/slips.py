"""Hints for the usual slips in a learner's Python, whatever the exercise."""

import re
from collections.abc import Iterator, Mapping
from traceback import walk_tb
from types import FrameType

from cardlib.cards import Card, Rank, Suit
from cardlib.course.exercises.forbidden import innermost
from cardlib.course.exercises.supervision import Function, Halt
from cardlib.errors import N_
from cardlib.locale import _
from cardlib.tivitti import Table

# What happened, and a hint.
HALTS: Mapping[Halt, tuple[str, str]] = {
    Halt.STOP_BUTTON: (
        N_("You stopped your function while it was working on this case."),
        N_("Is there a loop that never ends?"),
    ),
    Halt.ENDLESS: (
        N_("Your function went on and on with this case, so the referee stopped it."),
        N_("Does each of its loops come to an end? If so, it needs a faster way."),
    ),
    Halt.INPUT: (
        N_("Your function called input(), so the referee stopped it."),
        N_("There is no need to ask: all that you need is in your function's parameters."),
    ),
    Halt.EXIT: (
        N_("Your function tried to close Python, so the referee stopped it."),
        N_("To leave a function, use return with your answer, not exit() or quit()."),
    ),
    Halt.FORBIDDEN: (
        N_("Your function lets “{name}” do the work, so it does not count."),
        N_("In this exercise, work out the answer with your own code."),
    ),
}

# The hint for a suit, a rank or a card that was used as if it were a text or a number.
MISTAKEN: Mapping[type, str] = {
    Suit: N_('A suit is not text. Write Suit.COPPE, not "Coppe", or use str(card.suit).'),
    Rank: N_("A rank is a number from 1 to 10: write it with no quotation marks."),
    Card: N_("A card is not a number or a text. Use card.rank or card.suit."),
}

_SUIT_WORDS = "|".join(suit.name for suit in Suit)
_CHANGING = "sort|reverse|append|extend|insert|remove|pop|clear|copy"
# The first that matches "KindOfError: its message" is given.
_ERROR_HINTS = {
    rf"'(Cards|tuple)' object (has no attribute '({_CHANGING})'|does.*support item)": N_(
        "A hand or a pile cannot be changed. Make a list of your own: sorted(cards) or list(cards)."
    ),
    r"'(Cards|tuple|list)' object has no attribute '(rank|suit)'": N_(
        "These are several cards. Take one of them, with [0] or with a for loop."
    ),
    r"'(Rank|Suit|Card|tuple|dict)' object is not callable": N_(
        "That is a value, not a function: it takes no round brackets after it."
    ),
    r"'Card' object has no attribute": N_("A card has card.rank and card.suit."),
    r"'NoneType'": N_(
        "Something here is None. Is a return missing, or can a function that you call give None?"
    ),
    r"'ellipsis'": N_("A function that you use here still has its three dots."),
    r"object has no attribute '(rank|suit)'": N_(
        "Only a card has a rank and a suit. What comes before the dot is not a card."
    ),
    rf"^NameError: name '(?i:{_SUIT_WORDS})'": N_(
        "The suits are Suit.COPPE, Suit.DENARI, Suit.BASTONI and Suit.SPADE."
    ),
    r"^TypeError.*(\bSuit\b.*\bstr\b|\bstr(ing)?\b.*\bSuit\b)|^AttributeError: 'Suit'": MISTAKEN[
        Suit
    ],
    r"^TypeError.*\bCard\b": MISTAKEN[Card],
    r"^TraitError.*'value' trait of an? \w*Slider": N_(
        "A slider takes only a number. What is it linked to?"
    ),
    r"^TraitError.*'children'|^TypeError: Box\.__init__": N_(
        "A box takes one list of widgets, in square brackets: VBox([first, second])."
    ),
    r"^TraitError.*'value' trait of an? (Label|HTML)": N_(
        "A widget was given the wrong sort of value. A label takes only text."
    ),
    r"^TraitError": N_("A widget was given the wrong sort of value."),
    r"^UnboundLocalError": N_("In this case, that variable is used before it is given a value."),
    r"^NameError": N_(
        "Check the spelling, and that you have run the cell which defines that name."
    ),
    r"^IndexError": N_(
        "There is nothing at that place. Places count from 0, and a pile may be empty."
    ),
    r"^AttributeError": N_("Check the spelling after the dot, and what comes before it."),
    r"^TypeError.*<locals>.*\(\) takes 0 positional arguments but 1": N_(
        "Your inner function needs one parameter: observe passes the change, on_click the button."
    ),
    r"^TypeError.*\(\) (takes|missing)": N_(
        "Check your function's parameters, and those of the functions that it calls."
    ),
    r"^RecursionError": N_("Your function seems to call itself for ever."),
}
_ANY_ERROR = N_("Add a print to see what your function is working with.")


def described(error: BaseException) -> str:
    """Writes an error as the last line of its traceback does."""
    return f"{type(error).__name__}: {error}"


def error_hint(function: Function, error: BaseException) -> str:
    """Chooses the hint for an error that the learner's function raised."""
    names = getattr(innermost(function), "__globals__", None)
    frames = [frame for frame, _line in walk_tb(error.__traceback__) if frame.f_globals is names]
    if isinstance(error, KeyError) and error.args:
        return _key_hint(error.args[0], frames)
    values = (value for frame in frames for value in frame.f_locals.values())
    if "'NoneType'" in described(error) and any(
        isinstance(value, Table) and value.hand is None for value in values
    ):
        return _("Something here is None. Is a return missing, or has no card been turned yet?")
    known = (hint for sign, hint in _ERROR_HINTS.items() if re.search(sign, described(error)))
    return _(next(known, _ANY_ERROR))


def _key_hint(key: object, frames: list[FrameType]) -> str:
    """Chooses the hint for a KeyError.

    It reads the learner's code to tell a key that was left out from one that is written in another
    way.
    """
    texts = {one.upper() for frame in frames for one in _keys_near(frame) if isinstance(one, str)}
    is_suit_for_text = isinstance(key, Suit) and {key.name, key.name[0]} & texts
    # A tally that starts as {} may be keyed by the suits' names throughout.
    tallies = (one for frame in frames for one in frame.f_locals.values() if isinstance(one, dict))
    is_by_name = any(all(isinstance(name, str) for name in tally) for tally in tallies)
    is_text_for_suit = isinstance(key, str) and key.upper() in Suit.__members__ and not is_by_name
    if is_suit_for_text or is_text_for_suit:
        return _('Is your key a suit or a text? Suit.COPPE and "Coppe" are not the same thing.')
    if isinstance(key, Card):
        return _(MISTAKEN[Card])
    if isinstance(key, int) and str(key) in texts:
        return _('Your dictionary has the text "{key}", not the number {key}.', key=int(key))
    if not isinstance(key, str):
        name = f"Suit.{key.name}" if isinstance(key, Suit) else str(key)
        return _(
            "The key {key} is not in your dictionary or table. Did you leave it out?", key=name
        )
    if any(re.split(r"\W", key)[0] in frame.f_locals for frame in frames):
        return _(
            "That key is not in your dictionary or table. A variable takes no quotation marks."
        )
    return _("That key is not in your dictionary or table. Check its spelling, or add it first.")


def _keys_near(frame: FrameType) -> Iterator[object]:
    """Yields the keys of the dictionaries that this code names, and the constants written in it."""
    code = frame.f_code
    for value in (*frame.f_locals.values(), *map(frame.f_globals.get, code.co_names)):
        yield from value if isinstance(value, dict) else ()
    for constant in code.co_consts:
        yield from constant if isinstance(constant, tuple) else (constant,)
