"""Quizzes on the page. Each area of `cardlib.quiz` has a module here that shows its puzzles."""
