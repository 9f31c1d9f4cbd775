"""Every lesson, finished in a real browser."""

import json

import pytest
from answering import taps_for
from driving import click, press, settle, touch, visit
from guards import assert_fits
from playwright.sync_api import expect

from cardlib import contents
from cardlib.course.lesson import LESSONS_WITH_LEVELS, Lesson
from cardlib.quiz import draw_tickets

NAMES = {int(entry.number): entry.name for entry in contents.entries() if entry.number}
SEED = 5


def open_lesson(page, server, language, number):
    quiz = json.dumps({"version": 1, "seed": SEED, "at": 0, "answers": []})
    page.add_init_script(
        f"if (location.host) localStorage['tivitti:quiz:{number:02}'] ??= {quiz!r}"
    )
    page.emulate_media(reduced_motion="reduce")
    return visit(page, server, f"{language}/{NAMES[number]}.ipynb")


def do_levels(page, number, use):
    plan = Lesson(number).plan
    for level in (plan.warm_up, *plan.levels):
        widget = page.locator(f"[data-level='{level.name}']")
        for action in level.start().solution():
            use(widget, action)
        if level not in (plan.warm_up, plan.levels[-1]):
            use(widget, "onward")


def quiz_taps(number):
    plan = Lesson(number).plan
    puzzles = (t.puzzle() for t in draw_tickets(plan.quiz, len(plan.quiz), SEED, plan.difficulty))
    return [[*taps_for(puzzle, puzzle.solution), "onward"] for puzzle in puzzles]


def finish(page, number, use):
    do_levels(page, number, use)
    quiz, questions = page.locator("[data-quiz]"), quiz_taps(number)
    for action in (action for taps in questions for action in taps):
        use(quiz, action)
    expect(quiz.locator("[data-right=true]")).to_have_count(len(questions))
    record = json.loads(page.evaluate(f"localStorage['tivitti:lesson:{number:02}']"))
    assert record["done"] == record["total"]


@pytest.mark.parametrize("number", LESSONS_WITH_LEVELS)
def test_a_lesson_is_finished_in_english_by_mouse(page, server, axe, number):
    finish(open_lesson(page, server, "en", number), number, click)
    axe(page)


@pytest.mark.parametrize("number", LESSONS_WITH_LEVELS)
def test_a_lesson_is_finished_in_italian_by_touch_in_the_dark(new_page, server, axe, number):
    page = open_lesson(new_page(width=360, touch=True, dark=True), server, "it", number)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    first_card = page.locator(".tv button .tv-card").first.bounding_box()
    assert first_card["y"] + first_card["height"] < 740
    axe(page)
    finish(page, number, touch)
    assert_fits(page)


@pytest.mark.parametrize("number", [3, 9])
def test_a_lesson_is_finished_by_keyboard_alone(page, server, number):
    finish(open_lesson(page, server, "en", number), number, press)


def test_a_reload_in_mid_quiz_loses_nothing_and_the_home_page_shows_it(page, server):
    quiz = open_lesson(page, server, "en", 2).locator("[data-quiz]")
    do_levels(page, 2, click)
    for action in quiz_taps(2)[0]:
        click(quiz, action)
    second_question = quiz.inner_text()
    page.reload()
    expect(quiz).to_contain_text("Question 2 of")
    settle(page)
    assert quiz.inner_text() == second_question

    page.goto(server)
    parts = len(Lesson(2).plan.levels) + 2
    tile = page.locator(f"a[href*='{NAMES[2]}']").last
    expect(tile).to_contain_text(f"{parts - 1} of {parts}")
