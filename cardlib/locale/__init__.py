"""Puts messages and numbers into the learner's language, through gettext.

English is written in the source. Every other language has one catalog, which `make catalogs`
refreshes and compiles.
"""

import gettext
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from cardlib.errors import N_, InputError
from cardlib.locale.italian import with_articles

__all__ = [
    "LANGUAGES",
    "N_",
    "_",
    "chosen_language",
    "explain",
    "language",
    "listed",
    "ngettext",
    "number",
    "percent",
    "set_language",
    "speaking",
]

_Args = ParamSpec("_Args")
_Drawn = TypeVar("_Drawn")

LANGUAGES = {"en": "English", "it": "Italiano"}
# `carte lab` names its own language in this variable, for a notebook that chooses none.
USUAL_LANGUAGE = "CARTE_LAB_LANGUAGE"

_usual = os.environ.get(USUAL_LANGUAGE, "en")
_chosen: str | None = None
_chosen_here: ContextVar[str | None] = ContextVar("chosen_here", default=None)
_speaking: ContextVar[str | None] = ContextVar("speaking", default=None)


def set_language(code: str) -> None:
    """Chooses the language of every picture and widget from now on: "en" or "it"."""
    global _chosen
    if _chosen_here.get():
        _chosen_here.set(_checked(code))
    else:
        _chosen = _checked(code)


def keep_language_apart(code: str) -> None:
    """Gives the current `contextvars` context a language of its own.

    A process that serves many pages calls this for each page.
    """
    _chosen_here.set(_checked(code))


def chosen_language() -> str | None:
    """Returns the language that `set_language` was given, or None if it was never called."""
    return _chosen_here.get() or _chosen


def language() -> str:
    """Returns the code of the language in use now, which is "en" unless another was chosen."""
    return _speaking.get() or chosen_language() or _usual


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Uses a language for one `with` block, whatever was chosen."""
    token = _speaking.set(_checked(code))
    try:
        yield
    finally:
        _speaking.reset(token)


def remembered(draw: Callable[_Args, _Drawn]) -> Callable[_Args, _Drawn]:
    """Caches a function that depends only on its arguments and on the language."""

    @lru_cache(maxsize=2048, typed=True)
    def in_language(_code: str, /, *arguments: Any, **options: Any) -> _Drawn:
        return draw(*arguments, **options)

    @wraps(draw)
    def recall(*arguments: _Args.args, **options: _Args.kwargs) -> _Drawn:
        return in_language(language(), *arguments, **options)  # type: ignore[arg-type]

    return recall


def _checked(code: str) -> str:
    primary = code.strip().lower().replace("_", "-").partition("-")[0]
    if primary not in LANGUAGES:
        raise InputError(
            N_("There is no language “{code}”. Choose one of: {known}."),
            code=code,
            known=", ".join(LANGUAGES),
        )
    return primary


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    return gettext.translation("cardlib", Path(__file__).parent, [code], fallback=True)


def _(message: str, **details: object) -> str:
    """Translates a message into the current language, and fills in its {fields}."""
    return _joined_up(_catalog(language()).gettext(message).format(**details))


def ngettext(one: str, many: str, n: int, **details: object) -> str:
    """Translates the singular or the plural, and fills in {n} and the other fields."""
    message = _catalog(language()).ngettext(one, many, int(n))
    return _joined_up(message.format(n=number(n), **details))


def _joined_up(text: str) -> str:
    return with_articles(text) if language() == "it" else text


def explain(error: InputError) -> str:
    """Returns an error's sentence in the current language."""
    return _(error.template, **error.details)


def number(value: float, decimals: int = 0) -> str:
    """Writes a number in the current language: 1,234.5 in English and 1.234,5 in Italian."""
    # Translators: how your language writes this number.
    sample = _("1,000.5")
    return f"{value:,.{decimals}f}".translate({ord(","): sample[1], ord("."): sample[-2]})


def decimal_mark() -> str:
    """Returns what the current language puts before the decimals: a point or a comma."""
    return number(0, 1)[1]


def percent(share: float, decimals: int = 1) -> str:
    """Writes a share from 0 to 1 as a percentage.

    What is nearly certain, or nearly impossible, is not rounded to 100% or 0%.
    """
    share, least = float(share), 10.0 ** -int(decimals)
    if 0 < share * 100 < least / 2:
        return f"<{number(least, decimals)}%"
    if 0 < 100 - share * 100 < least / 2:
        return f">{number(100 - least, decimals)}%"
    return f"{number(share * 100, decimals)}%"


def listed(items: Iterable[str]) -> str:
    """Joins the items as a sentence would: "A, B and C"."""
    *others, last = [*items] or [""]
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last
