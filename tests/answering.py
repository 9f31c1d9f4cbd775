"""The taps with which a learner would answer a puzzle."""

from cardlib.quiz.tivitti_faults import NO_FAULT, TivittiPuzzle


def taps_for(puzzle, answer):
    if not isinstance(puzzle, TivittiPuzzle):
        return [f"give:{answer}"]
    if answer == NO_FAULT:
        return ["forward"] * len(puzzle.moves) + [f"give:{NO_FAULT}"]
    index, fault = answer.split()
    return ["forward"] * (int(index) + 1) + ["call", f"name:Fault.{fault}"]


def wrong_answer(question):
    is_spotting = isinstance(question.puzzle, TivittiPuzzle)
    offered = ["0 BAD_PASS", NO_FAULT] if is_spotting else question.options()
    return next(answer for answer in offered if not question.puzzle.is_right(answer))


def answer(screen, right):
    """Answer the question that a quiz or a trainer is showing."""
    question = screen.controller.question
    given = question.puzzle.solution if right else wrong_answer(question)
    return screen.tap(*taps_for(question.puzzle, given))
