"""The levels of lessons 1 to 6."""
