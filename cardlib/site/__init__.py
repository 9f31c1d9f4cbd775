"""`carte site`: the course as static files, with Python running in the learner's browser."""

from cardlib.site.builder import build

__all__ = ["build"]
