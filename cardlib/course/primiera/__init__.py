"""The levels of lessons 7 to 10."""
