"""Puts a notebook's quizzes on paper, for `carte print --lesson`."""

from pathlib import Path

from cardlib.errors import N_, InputError
from cardlib.locale import language
from cardlib.own import Course
from cardlib.pages.checking import CheckStatus, check
from cardlib.pages.trial import PaperQuiz
from cardlib.printing.folder import write_questions
from cardlib.quiz import Difficulty, Rule, Ticket
from cardlib.quiz.puzzles import draw
from cardlib.widgets.quiz.question import Asked


def write_lesson(
    folder: Path, notebooks: Path | None, name: str | None, seed: int, variants: int, large: bool
) -> list[Path]:
    """Writes one worksheet, and its key, from the lesson's quizzes and levels of questions."""
    course = Course(folder=notebooks)
    entry, notebook = course.find(name or _the_only_one(course), language())
    result = check(course, notebook, language())
    if result.verdict is CheckStatus.BROKEN:
        raise InputError("{line}", line=result.line())
    if not result.quizzes:
        raise InputError(N_("{name} has no quiz to print."), name=notebook.name)
    difficulty = next(filter(None, (quiz.difficulty for quiz in result.quizzes)), Difficulty.EASY)
    questions: list[Asked] = []
    for quiz in result.quizzes:
        for asked, own_seed in _in_order(quiz, seed):
            if isinstance(asked, Rule) and quiz.difficulty not in (None, difficulty):
                questions.append(Ticket(asked, own_seed, quiz.difficulty))
            elif isinstance(asked, Rule) or asked not in questions:  # A quiz may repeat a level's.
                questions.append(asked)
    title = entry.title[language()]
    return write_questions(
        folder, title, questions, difficulty=difficulty, seed=seed, variants=variants, large=large
    )


def _in_order(quiz: PaperQuiz, seed: int) -> list[tuple[Asked, int]]:
    """Lists a quiz's questions with their seeds, in the author's order if all are asked."""
    drawn = draw(quiz.questions, quiz.length, seed)
    if quiz.length != len(quiz.questions):
        return drawn
    return [(asked, seed) for asked, (_, seed) in zip(quiz.questions, drawn, strict=True)]


def _the_only_one(course: Course) -> str:
    """Returns the name of the teacher's only lesson, for when `--lesson` was left out."""
    names = [notebook.name for notebook in course.own if not notebook.is_passed_over]
    if not names:
        raise InputError(
            N_("{folder} has no notebook. Start one with “carte new”."), folder=course.folder
        )
    if len(names) > 1:
        raise InputError(N_("Choose one of these with --lesson: {known}."), known=", ".join(names))
    return names[0]
