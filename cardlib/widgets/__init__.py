"""Boards and calculators that show themselves in JupyterLab and Voilà."""

from cardlib.widgets.step_board import StepBoard

__all__ = ["StepBoard"]
