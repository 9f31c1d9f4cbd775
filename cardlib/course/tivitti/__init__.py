"""Lessons 1 to 6: the deck and Tivitti."""

from cardlib.course.tivitti.gallery import Gallery
from cardlib.course.tivitti.scenes import Scenes

__all__ = ["Gallery", "Scenes"]
