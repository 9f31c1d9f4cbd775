"""Spot the error in Primiera, on the page."""

from cardlib.widgets.quiz.primiera.asking import PrimieraQuestion as question

__all__ = ["question"]
