"""The Primiera table and the discard coach."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardlib.widgets.play_primiera.app import PlayPrimiera
    from cardlib.widgets.play_primiera.coach import DiscardCoach

__all__ = ["DiscardCoach", "PlayPrimiera"]

_MODULES = {"DiscardCoach": "coach", "PlayPrimiera": "app"}


def __getattr__(name: str) -> object:
    # On demand, so that a lesson with the coach does not load the whole game.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
