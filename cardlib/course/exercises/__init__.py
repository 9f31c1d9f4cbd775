"""Lesson 13: check the learner's functions against the referee, and watch a player play."""

from cardlib.course.exercises.report import check
from cardlib.course.exercises.watching import watch
from cardlib.course.lesson import use_folder_language

__all__ = ["check", "use_folder_language", "watch"]
