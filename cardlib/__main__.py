"""`python -m cardlib` is `carte`."""

from cardlib.cli import app

app(prog_name="carte")
