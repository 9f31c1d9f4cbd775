"""The levels and experiments of lessons 11 and 12."""
