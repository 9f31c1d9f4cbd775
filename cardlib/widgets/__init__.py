"""Boards, calculators, quizzes and games that show themselves in JupyterLab and Voilà."""

from importlib import import_module
from typing import Any

# Each loads on first use, so that a page pays only for the widgets that it shows.
_MODULES = {
    "Calculators": "calculators.tabs",
    "DiscardCoach": "play_primiera.coach",
    "HandCalculator": "calculators.hand",
    "PlayPrimiera": "play_primiera.app",
    "PlayTivitti": "play_tivitti.app",
    "ProgressPage": "quiz.progress_page",
    "Quiz": "quiz.quiz",
    "RoundBoard": "round_board",
    "ScopaCalculator": "calculators.scopa",
    "ShowdownBoard": "showdown_board",
    "ShowdownCalculator": "calculators.showdown",
    "StepBoard": "step_board",
    "Trainer": "quiz.trainer",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
