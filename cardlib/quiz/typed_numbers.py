"""Reads a number as people type it: whole, decimal, a fraction or a percentage."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from numbers import Rational, Real

from cardlib.errors import N_, InputError

MAX_CHARACTERS = 20  # so that a hundred answers fit in a hand-in

# Not Unicode's own folding, which would turn 10² into 102 and 1½ into 11/2.
_LOOK_ALIKES = str.maketrans("０１２３４５６７８９．，／％－−–⁄∕÷’", "0123456789.,/%---///'", "€$£")
_SIGNS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
_TYPED = re.compile(
    r"[=≈]? ?(?P<sign>[-+]?) ?(?P<top>[0-9.,' ]+?) ?(?:/ ?(?P<bottom>[0-9.,' ]+?))? ?(?P<share>%?)"
)
_OUT_OF = re.compile(r"(?<=[0-9]) ?(?:in|out of|su) ?(?=[0-9])", re.IGNORECASE)
_PLAIN = re.compile(r"-?[0-9]+(\.[0-9]+)?(/(?=[0.]*[1-9])[0-9]+(\.[0-9]+)?)?%?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # thousands, or three decimals


@dataclass(frozen=True)
class TypedNumber:
    """A number in the form that it was typed in, tidied: "10/36", "0.28", "28%" or "-3"."""

    text: str

    @classmethod
    def stored(cls, text: str) -> "TypedNumber | None":
        """Takes back a tidied `text`. Returns None for anything else, as a forged hand-in has."""
        return cls(text) if len(text) <= MAX_CHARACTERS and _PLAIN.fullmatch(text) else None

    @property
    def value(self) -> Fraction:
        top, _slash, bottom = self.text.removesuffix("%").partition("/")
        return Fraction(top) / Fraction(bottom or 1) / (100 if "%" in self.text else 1)

    @property
    def last_digit(self) -> Fraction:
        """What one unit of its last digit is worth. A fraction is exact, and gives 0."""
        decimals = len(self.text.removesuffix("%").partition(".")[2]) + 2 * ("%" in self.text)
        return Fraction("/" not in self.text, 10**decimals)

    @property
    def may_be_rounded(self) -> bool:
        """Whether it is a decimal or a percentage. A fraction or a whole number is exact."""
        return 0 < self.last_digit < 1

    @property
    def precision(self) -> Fraction:
        """A decimal's `last_digit` without any zeros at its end, since 0.280 is 0.28."""
        unit = self.last_digit
        while 0 < unit < 1 and self.value % (10 * unit) == 0:
            unit *= 10
        return unit

    @property
    def unambiguous(self) -> str:
        """The text with a 0 after any three decimals that could be read as thousands."""
        parts = re.split("([-/%])", self.text)
        return "".join(f"{part}0" if _TWO_WAYS.fullmatch(part) else part for part in parts)

    def shown(self, decimal_mark: str) -> str:
        """Writes it for a reader, without any 0 that `unambiguous` added."""
        text = re.sub(rf"(?<![0-9.])({_TWO_WAYS.pattern})0(?![0-9])", r"\1", self.text)
        return text.replace("-", "−").replace(".", decimal_mark)


def read_number(typed: str, decimal_mark: str = "") -> TypedNumber:
    """Reads a typed number, or raises an `InputError` that says how to type it.

    A comma and a point both start the decimals. Only before three digits, as in "1,250", does it
    matter which is the reader's own `decimal_mark`: the other might mark thousands, and is refused.
    """
    text = " ".join(typed[: 10 * MAX_CHARACTERS].translate(_LOOK_ALIKES).split())
    if not text:
        raise InputError(N_("Type a number first."))
    if len(typed) > 10 * MAX_CHARACTERS:
        raise _too_long()
    text = _OUT_OF.sub("/", text)
    if decimal_mark == ",":  # There a colon divides. In English it gives odds, which are no chance.
        text = text.replace(":", "/")
    if not (found := _TYPED.fullmatch(_SIGNS.get(text, text).removesuffix("."))):
        if re.search(r"[^\W\d_²³¹½⅓⅔¼¾]", text):
            raise InputError(N_("Type only the number, with no words."))
        if re.search(r"[0-9] ?[-+*×·^] ?[0-9]|[²³]", text):
            raise InputError(N_("Work it out, and type the result."))
        raise _unreadable()
    top, bottom, share = found["top"], found["bottom"], found["share"]
    if _TWO_WAYS.fullmatch(top) and not (bottom or share or top[-4] == decimal_mark):
        whole, mark, rest = top[:-4], top[-4], top[-3:]
        raise InputError(
            N_("That can be read in two ways. Type {whole}, or {decimal} if it has decimals."),
            whole=whole + rest,
            decimal=f"{whole}{decimal_mark}{rest}" if decimal_mark else f"{whole}{mark}{rest}0",
        )
    parts = [_plain(part, ".," if share else decimal_mark) for part in (top, bottom) if part]
    if bottom and not Fraction(parts[1]):
        raise InputError(N_("A fraction can't have 0 at the bottom."))
    if not (number := TypedNumber.stored(found["sign"].strip("+") + "/".join(parts) + share)):
        raise _too_long()
    return number


def written_number(given: object) -> TypedNumber:
    """Reads a number that an author gives in code: an int, a float, a `Fraction` or a text."""
    if isinstance(given, str):
        return read_number(given)
    if isinstance(given, bool) or not isinstance(given, Real | Decimal) or not isfinite(given):
        raise _unreadable()
    if isinstance(given, Rational):
        return read_number(str(given))
    digits = format(Decimal(f"{float(given):.12g}"), "f")
    simple = Fraction(float(given)).limit_denominator(10**5)
    is_quotient = float(digits) != float(given) == float(simple)  # as 5 / 18 is
    return read_number(str(simple) if is_quotient else digits, ".")


def _plain(digits: str, decimal_marks: str) -> str:
    """Drops the marks between thousands, and writes the decimal mark as a point."""
    is_decimal = _TWO_WAYS.fullmatch(digits) and digits[-4] in decimal_marks
    if not is_decimal and (grouped := _GROUPED.fullmatch(digits)):
        whole, decimals = grouped[1].replace(grouped[2], ""), grouped[3]
    elif simple := re.fullmatch(r"(?=.*[0-9])([0-9]*)(?:[.,] ?([0-9]*))?", digits):
        whole, decimals = simple[1] or "0", simple[2]
    else:
        raise _unreadable()
    return f"{whole}.{decimals}" if decimals else whole


def _unreadable() -> InputError:
    return InputError(N_("I can't read that. Type one number, like 12, 3/4, 0.75 or 75%."))


def _too_long() -> InputError:
    return InputError(N_("That is too long. Use {most} characters at most."), most=MAX_CHARACTERS)
