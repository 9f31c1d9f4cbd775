"""The paths on the home page: their stars, their traces of games, and the stop that comes next."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from guards import assert_fits
from playwright.sync_api import expect
from screen import Screen

from cardlib.course.contents import entries
from cardlib.widgets import Trainer
from cardlib.widgets.progress import is_sound

# What caf6667 stored for a learner who did lessons 1 to 4 on DAY, and a review on the next day.
RELEASED = json.loads((Path(__file__).parents[1] / "cases/progress-stars.json").read_bytes())
DAY = 20_000
FINISHED = {"version": 1, "done": 1, "total": 1, "parts": ["quiz"]}
BADGE = {"earned": True, "recent": [], "counted": []}
ROUTE = {"lesson:own:quick-tivitti": FINISHED}
TIVITTI = ROUTE | {f"lesson:{number:02}": FINISHED for number in range(1, 7)}
BADGES = {"badges": {"version": 1, "easy": BADGE, "medium": BADGE, "hard": BADGE}}


@pytest.fixture
def home(new_page, light_server):
    page = new_page(width=320, steps=True, timezone_id="UTC")
    page.goto(light_server)

    def holding(records, day=DAY):
        page.clock.set_fixed_time(datetime.fromtimestamp(day * 86_400 + 3600, UTC))
        texts = {f"tivitti:{key}": json.dumps(record) for key, record in records.items()}
        page.evaluate("texts => Object.assign(localStorage, texts)", texts)
        page.reload()
        return page

    return holding


def stars(page, *lessons):
    return [page.locator(f"[data-lesson='{one:02}'] .earned").count() for one in lessons]


def stored(page):
    texts = page.evaluate("({...localStorage})")
    return {key[8:]: text for key, text in texts.items() if key.startswith("tivitti:")}


def test_earlier_progress_gets_the_stars_that_its_record_shows(home, axe):
    page = home(RELEASED["records"], DAY + 1)
    assert stars(page, 1, 2, 3, 4, 5) == [3, 2, 1, 0, 0]
    expect(page.locator(".next-star :visible")).to_have_text(
        ["Next star: review it now", "Next star: a quiz with no mistakes"]
    )
    expect(page.locator("#tivitti .current")).to_have_attribute("data-lesson", "04")
    expect(page.locator("#tivitti .current .flag")).to_have_text("Continue")
    expect(page.locator(".motto")).to_be_hidden()
    assert_fits(page)
    axe(page)

    records = stored(page)
    assert all(is_sound(key, json.loads(text)) for key, text in records.items())
    query = page.get_by_role("link", name="review it now").get_attribute("href").partition("?")[2]
    review = Screen(Trainer(), storage=records, query=query, today=DAY + 1)
    assert {ticket.rule.lesson for ticket in review.controller.questions.tickets} == {2}
    # A new try at a quiz replaces the record that showed the star.
    assert stars(home({"quiz:01": {}, "quiz:02": {}, "mastery": {}}), 1, 2) == [3, 2]


def test_the_review_is_offered_only_from_the_next_day(home):
    record = FINISHED | {"stars": 2, "day": DAY, "left": ["DEAL", "KEEPING", "DEAL"]}
    page = home({"lesson:02": record})
    expect(page.locator(".next-star :visible")).to_have_text(["Next star: review it tomorrow"])
    expect(page.locator("#review")).to_be_hidden()
    expect(home({}, DAY + 1).locator("#review")).to_have_text("Rules to review 2")


def test_the_next_step_walks_both_paths_to_their_ends(home):
    passed = {"version": 1, "passed": True}
    primiera = {f"lesson:{number:02}": FINISHED for number in range(7, 11)}
    for records, label in [
        ({}, "Tivitti in ten minutes"),
        (ROUTE | {"badges": {"version": 1, "easy": BADGE}}, "Continue with lesson 1"),
        (TIVITTI, "Play against Gatto"),
        (BADGES, "La patente: Tivitti"),
        ({"patente:tivitti": passed}, "Primiera in ten minutes"),
        (primiera, "Play Primiera"),
        ({"mastery": {"games": {"won": {"primiera": 1}}}}, "La patente: Primiera"),
        ({"patente:primiera": passed}, "Continue with lesson 11"),
    ]:
        expect(home(records).locator("#continue")).to_have_text(label)


def test_a_route_a_won_game_and_half_a_lesson_each_leave_a_trace(home):
    expect(home({}).get_by_role("link", name="Straight to the quiz")).to_have_count(0)
    parts = next(entry.parts for entry in entries() if entry.number == "05")
    half = {"version": 1, "done": 3, "total": len(parts), "parts": parts[:3]}
    page = home(ROUTE | {"lesson:05": half, "mastery": {"games": {"won": {"easy": 1}}}})
    expect(page.locator("#tivitti [data-route] .earned")).to_be_visible()
    expect(page.locator("[data-against=easy] .count:visible")).to_have_text("Games won: 1")
    expect(page.locator("[data-lesson='05'] .count")).to_have_text(f"3 of {len(parts)}")
    page.locator("[data-lesson='03']").get_by_text("Straight to the quiz").click()
    expect(page).to_have_url(re.compile(r"03-passing\.ipynb#step-"))
    expect(page.locator("[data-quiz]")).to_be_visible()


def test_the_path_that_was_last_walked_comes_first_on_a_phone(home):
    page = home({"lesson:01": FINISHED, "lesson:07": FINISHED})
    expect(page.locator(".path").first).to_have_id("primiera")
    expect(page.locator("#continue")).to_have_text("Continue with lesson 8")
    page.locator("[data-against=easy] h3 a").click()
    page.go_back()
    page.reload()
    expect(page.locator(".path").first).to_have_id("tivitti")
    expect(page.locator("#continue")).to_have_text("Continue with lesson 2")


def test_without_javascript_every_page_is_one_tap_away_or_under_more(new_page, light_server):
    page = new_page(width=360, java_script_enabled=False)
    page.goto(light_server)
    shortcuts = ["Play", "Play", "Score sheet", "Calculator", "Rules"]
    expect(page.locator(".shortcuts a")).to_contain_text(shortcuts)
    for entry in entries():
        is_under_more = entry.section in ("further", "teachers")
        links = page.locator(f"main a[href*='/{entry.name}.ipynb']:visible")
        assert (links.count() == 0) is is_under_more, entry.name
    page.locator("#more summary").click()
    expect(page.get_by_role("link", name="Beat the coach")).to_be_visible()
