"""What holds for the course as a whole."""

import ast
import re
from itertools import pairwise
from pathlib import Path

import pytest
from screen import Screen

import cardlib
from cardlib import contents
from cardlib.course.lesson import LESSONS_WITH_LEVELS, Lesson
from cardlib.locale import LANGUAGES
from cardlib.quiz import Difficulty, Rule, Ticket
from cardlib.widgets.quiz.question import question_for

PAGES = [entry for entry in contents.entries() if not entry.is_app]
LESSONS = sorted((entry for entry in PAGES if entry.number), key=lambda entry: entry.name)
named = {"ids": lambda entry: entry.name}


def cells(entry, language, kind):
    notebook = contents.read(contents.NOTEBOOKS / entry.path(language))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def test_there_are_thirteen_lessons():
    assert [int(entry.number) for entry in LESSONS] == list(range(1, 14))


@pytest.mark.parametrize("entry", PAGES, **named)
def test_both_languages_have_the_same_code_and_their_own_prose(entry):
    assert cells(entry, "en", "code") == cells(entry, "it", "code")
    english, italian = (cells(entry, language, "markdown") for language in ("en", "it"))
    assert all(one != other for one, other in zip(english, italian, strict=True))
    assert "".join(english).count("**Ruling") == "".join(italian).count("**La nostra scelta")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_leads_somewhere_and_each_lesson_to_the_next(language):
    links = {
        entry.name: re.findall(r"\]\(([^)?#]+\.ipynb)", "".join(cells(entry, language, "markdown")))
        for entry in PAGES
    }
    for targets in links.values():
        assert all((contents.NOTEBOOKS / language / target).exists() for target in targets)
    for lesson, following in pairwise(LESSONS):
        assert f"{following.name}.ipynb" in links[lesson.name]


@pytest.mark.parametrize("rule", Rule, ids=str)
def test_each_rule_is_practised_and_quizzed_in_its_lesson(rule):
    plan = Lesson(rule.lesson).plan
    assert any(rule in level.rules for level in (plan.warm_up, *plan.levels))
    assert rule in plan.quiz


@pytest.mark.parametrize("number", LESSONS_WITH_LEVELS)
def test_a_lesson_shows_its_levels_and_quiz_and_asks_nothing_untaught(number):
    code = "".join(cells(LESSONS[number - 1], "en", "code"))
    for part in (f"Lesson({number})", "lesson.warm_up()", "lesson.levels()", "lesson.quiz()"):
        assert part in code
    assert all(rule.lesson <= number for rule in Lesson(number).plan.quiz)


@pytest.mark.parametrize("rule", Rule, ids=str)
def test_every_rule_has_puzzles_at_every_difficulty(rule):
    for difficulty in Difficulty:
        question = question_for(Ticket(rule, 1, difficulty))
        assert not question.puzzle.is_right("anything else")
        question.give(question.puzzle.solution)
        assert "Giusto!" in Screen(question, "it").text


def test_no_message_hides_from_the_catalogs_inside_an_f_string():
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in Path(cardlib.__file__).parent.rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "ngettext")
    ]
    assert not hidden
