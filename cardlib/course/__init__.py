"""The lessons' levels and quizzes. A notebook starts with `lesson = Lesson(3)`."""

from cardlib.course.lesson import Lesson

__all__ = ["Lesson"]
