"""What holds for the course as a whole."""

import ast
import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from importlib import import_module
from inspect import ismodule
from itertools import pairwise

import pytest
from lessons import NAMES, WITH_LEVELS, built, cells, finish_lesson, run
from screen import Screen
from taps import taps_in

from cardlib.course import contents
from cardlib.locale import LANGUAGES
from cardlib.quiz import Difficulty, Rule, Ticket
from cardlib.widgets.levels.level import Levels
from cardlib.widgets.quiz.question import question_for
from cardlib.widgets.quiz.quiz import Quiz
from cardlib.widgets.tivitti.scenes import Scenes

PUBLIC = {"cardlib", "cardlib.course.exercises", "cardlib.tivitti.simulation"} | {
    f"cardlib.{name}" for name in ("course", "widgets", "tivitti", "primiera", "scopa", "quiz")
}
PAGES = [entry for entry in contents.entries() if not entry.is_app]
LESSONS = sorted((entry for entry in PAGES if entry.number), key=lambda entry: entry.name)
BEFORE_THE_LABS = [NAMES[number] for number in range(1, 14)]
MOST_TAPS = 62
named = {"ids": lambda entry: entry.name}


def skeleton(thing, words):
    """What a cell built, less its author's words, which are added to `words`."""
    if isinstance(thing, Levels):
        return skeleton(thing.levels, words)
    if isinstance(thing, Scenes):
        return skeleton(thing.scenes, words)
    if isinstance(thing, Quiz):
        return skeleton((thing.rules, thing.length, thing.difficulty), words)
    if isinstance(thing, Mapping):
        return skeleton(list(thing.items()), words)
    if isinstance(thing, list | tuple):
        return [skeleton(item, words) for item in thing]
    if not is_dataclass(thing):
        return thing
    kept = {"kind": type(thing)}
    for field in fields(thing):
        value = getattr(thing, field.name)
        if "words" in str(field.type).lower():
            words.extend(texts_in(value))
        else:
            kept[field.name] = skeleton(value, words)
    return kept


def texts_in(value):
    if isinstance(value, Mapping):
        return texts_in(list(value.items()))
    if isinstance(value, list | tuple):
        return [text for item in value for text in texts_in(item)]
    return [value]


def texts_and_code(source):
    """A cell's strings in order, and its code without them."""
    tree, texts = ast.parse(source), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.append(node.value)
            node.value = ""
    return texts, ast.unparse(tree)


def test_the_lessons_are_numbered_in_order():
    assert len(LESSONS) >= 13
    assert [int(entry.number) for entry in LESSONS] == list(range(1, len(LESSONS) + 1))


@pytest.mark.parametrize("entry", PAGES, **named)
def test_both_languages_have_their_own_prose(entry):
    english, italian = (cells(entry.name, language, "markdown") for language in ("en", "it"))
    assert {one for one, other in zip(english, italian, strict=True) if one == other} <= {"## Quiz"}
    assert "".join(english).count("**Ruling") == "".join(italian).count("**La nostra scelta")


@pytest.mark.parametrize("name", BEFORE_THE_LABS)
def test_the_twins_build_the_same_and_differ_only_in_their_words(name):
    english, italian = [], []
    ours, theirs = (
        skeleton(built(name, language).all(Levels | Scenes | Quiz), words)
        for language, words in (("en", english), ("it", italian))
    )
    assert ours == theirs
    translations = set(zip(english, italian, strict=True))
    assert not [one for one, other in translations if one == other and len(str(one).split()) > 4]
    for twins in zip(cells(name, "en"), cells(name, "it"), strict=True):
        (texts, code), (other_texts, other_code) = map(texts_and_code, twins)
        assert code == other_code
        if twins[0] in cells(name, "en", tag="lab-only"):  # what it prints is translated too
            continue
        pairs = set(zip(texts, other_texts, strict=True)) - translations
        # What is left must be the same, or a piece of an f-string in the words.
        for one, other in pairs:
            assert one == other or any(
                one in str(en) and other in str(it) for en, it in translations
            )


@pytest.mark.parametrize("name", BEFORE_THE_LABS)
def test_a_lesson_imports_only_what_a_teacher_may(name):
    for node in ast.walk(ast.parse("\n".join(cells(name, "en")))):
        if isinstance(node, ast.Import):
            assert not [one.name for one in node.names if one.name.startswith("cardlib.")]
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("cardlib"):
            assert node.module in PUBLIC
            for one in node.names:
                found = getattr(import_module(node.module), one.name)
                assert not ismodule(found) or found.__name__ in PUBLIC


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_leads_somewhere_and_each_lesson_to_the_next(language):
    links = {
        entry.name: re.findall(
            r"\]\(([^)?#]+\.ipynb)", "".join(cells(entry.name, language, "markdown"))
        )
        for entry in PAGES
    }
    for targets in links.values():
        assert all((contents.NOTEBOOKS / language / target).exists() for target in targets)
    for lesson, following in pairwise(LESSONS):
        assert f"{following.name}.ipynb" in links[lesson.name]


@pytest.mark.parametrize("rule", Rule, ids=str)
def test_each_rule_is_practised_and_quizzed_in_its_lesson(rule):
    notebook = built(NAMES[rule.lesson])
    assert any(rule in level.teaches for level in notebook.levels)
    assert any(rule in quiz.rules for quiz in notebook.quizzes)


@pytest.mark.parametrize("number", WITH_LEVELS)
def test_a_lessons_first_cell_names_the_parts_that_it_builds(number):
    first = ast.walk(ast.parse(cells(NAMES[number], "en")[0]))
    (call,) = (n for n in first if isinstance(n, ast.Call) and ast.unparse(n.func) == "Lesson")
    key, parts = map(ast.literal_eval, [*call.args, *(named.value for named in call.keywords)])
    notebook = built(NAMES[number])
    assert (key, list(parts)) == (number, [*(level.name for level in notebook.levels), "quiz"])
    (quiz,) = notebook.quizzes
    assert all(asked.lesson <= number for asked in quiz.rules if isinstance(asked, Rule))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("number", WITH_LEVELS)
def test_a_lesson_is_finished_by_its_levels_and_its_quiz(number, language):
    notebook = run(cells(NAMES[number], language))
    record = json.loads(finish_lesson(notebook, language)[f"lesson:{number:02}"])
    assert record["done"] == record["total"] == len(notebook.levels) + 1


@pytest.mark.parametrize("number", WITH_LEVELS)
def test_a_learner_who_is_right_needs_about_60_taps_at_most(number):
    assert 20 < sum(map(taps_in, built(NAMES[number]).widgets)) <= MOST_TAPS


@pytest.mark.parametrize("number", WITH_LEVELS)
def test_a_lesson_has_one_or_two_cells_to_try_in_code(number):
    assert len(cells(NAMES[number], "en", tag="lab-only")) in (1, 2)


def test_the_warm_up_of_lesson_3_alone_is_1_of_7():
    (warm_up,) = run(cells(NAMES[3], "en")[:1]).widgets
    screen = Screen(warm_up).tap(*warm_up.task.solution())
    record = json.loads(screen.storage["lesson:03"])
    assert (record["done"], record["total"]) == (1, 7)


@pytest.mark.parametrize("rule", Rule, ids=str)
def test_every_rule_has_puzzles_at_every_difficulty(rule):
    for difficulty in Difficulty:
        question = question_for(Ticket(rule, 1, difficulty))
        assert not question.puzzle.is_right("anything else")
        question.give(question.puzzle.solution)
        assert "Giusto!" in Screen(question, "it").text
