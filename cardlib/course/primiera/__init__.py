"""Lessons 7 to 10: Primiera."""

from cardlib.course.primiera.boards import PointsTable, ScopaBoard

__all__ = ["PointsTable", "ScopaBoard"]
