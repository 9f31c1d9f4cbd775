"""From the home page to a seat at the table, on a phone; and the puzzle of the day."""

import re
from datetime import UTC, datetime

from answering import taps_for
from building import built_site
from driving import click, settle, touch
from guards import PLAIN_HOST, assert_fits
from hosting import hosting
from lessons import built, cells, run
from playing import tivitti_taps
from playwright.sync_api import expect
from screen import Screen

from cardlib.widgets import DailyPuzzle


def reach_the_table(page, name):
    expect(page.locator(".tv[data-ready]")).to_have_count(len(built(name).widgets))
    for level in built(name).levels:
        for action in level.start().solution():
            touch(page.locator(f"[data-level='{level.name}']"), action)
    assert_fits(page)
    return page.locator(".tv").last


def test_the_first_step_leads_to_a_game_of_tivitti_that_counts(new_page, light_server, axe):
    page = new_page(width=360, touch=True)
    page.goto(light_server)
    expect(page.locator(".actions a:visible")).to_have_text(["Tivitti in ten minutes"])
    page.locator("#continue").tap()
    table = reach_the_table(page, "quick-tivitti")
    expect(table).to_contain_text("Here")
    twin = Screen(run(cells("quick-tivitti", "en")).values[-1])
    while "Well spotted!" not in twin.text:
        for action in tivitti_taps(twin.controller._current, twin.actions):
            twin.tap(action)
            touch(table, action)
    expect(table).to_contain_text("Well spotted!")
    axe(page)

    page.clock.set_fixed_time(datetime.now().timestamp() + 2 * 86_400)
    page.locator(".brand").tap()
    expect(page.locator(".actions a:visible")).to_have_text(
        ["Continue with lesson 1", re.compile("Puzzle of the day"), "Rules to review 1"]
    )
    axe(page)
    page.locator("#review").tap()
    expect(page.locator(".tv-title").first).to_have_text("Question 1 of 1")


def test_the_route_to_primiera_ends_with_a_pot_won_as_the_coach_advises(
    new_page, light_server, axe
):
    page = new_page("it", width=360, touch=True, dark=True)
    page.goto(light_server)
    page.get_by_role("link", name="Primiera in dieci minuti").tap()
    table = reach_the_table(page, "quick-primiera")
    touch(table, "hurry")
    expect(table).to_contain_text("Allenatore: passa")
    touch(table, "say_pass")
    touch(table, "hurry")
    table.locator("button:has([data-mark=hint])").tap()
    axe(page)
    touch(table, "exchange")
    touch(table, "hurry")
    expect(table).to_contain_text("Allenatore: accusa Primiera!")
    table.get_by_role("button", name="Primiera", exact=True).tap()
    touch(table, "hurry")
    expect(table.locator("[data-do=next_round]")).to_be_visible()
    page.go_back()
    expect(page.locator("#primiera [data-route] .earned")).to_be_visible()


def test_the_days_puzzle_goes_by_the_learners_date_and_is_copied_on_plain_http(
    new_page, tmp_path_factory, axe
):
    page = new_page(width=360, timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time(datetime(2026, 12, 31, 20, tzinfo=UTC))
    puzzle = Screen(DailyPuzzle(), today=20_819).controller.question.puzzle
    with hosting(built_site(tmp_path_factory)) as host:
        page.goto(f"{host.url.replace('127.0.0.1', PLAIN_HOST)}en/daily.html")
        expect(page.locator(".tv[data-ready]")).to_contain_text("01/01/2027")
        settle(page)
        for action in taps_for(puzzle, puzzle.solution):
            click(page.locator(".tv"), action)
    assert page.evaluate("navigator.clipboard === undefined")
    page.get_by_role("button", name="Copy my result").click()
    axe(page)
    page.evaluate("document.body.append(document.createElement('textarea'))")
    page.locator("textarea").press("ControlOrMeta+V")
    expect(page.locator("textarea")).to_have_value(
        "Ti vitti! Puzzle of 01/01/2027\nSolved!\nDays in a row: 1\n✓"
    )
