"""Each kind of problem, planted once, fails the test."""

import pytest
from playwright.sync_api import expect


def assert_caught(page, guard, pattern):
    for _ in range(600):
        if guard.problems:
            break
        page.wait_for_timeout(100)  # Playwright delivers events only while it is called.
    with pytest.raises(AssertionError, match=pattern):
        guard.check()
    guard.expect(pattern)


def test_a_sound_page_passes(page, guard, toy_server):
    page.goto(f"{toy_server}/voila/render/apps/counter.ipynb")
    page.get_by_role("button", name="Taps: 0").click()
    expect(page.get_by_role("button", name="Taps: 1")).to_be_visible()
    assert guard.problems == []


def test_an_uncaught_error(page, guard):
    page.set_content("<script>throw new Error('planted')</script>")
    assert_caught(page, guard, "page error: planted")


def test_a_console_error(page, guard):
    page.evaluate("console.error('planted')")
    assert_caught(page, guard, "console error: planted")


def test_an_exception_in_a_plain_ipywidgets_callback(page, guard, toy_server):
    page.goto(f"{toy_server}/voila/render/apps/faulty.ipynb")
    page.get_by_role("button", name="Break").click()
    assert_caught(page, guard, "callback exception: .*ZeroDivisionError")


def test_an_exception_in_a_cell(page, guard, toy_server):
    page.goto(f"{toy_server}/voila/render/apps/broken.ipynb")
    expect(page.get_by_role("alert")).to_contain_text("did not load", use_inner_text=True)
    assert_caught(page, guard, "cell-0 raised an exception")


def test_an_outside_request_is_aborted_in_the_browser(page, guard, toy_server):
    # A server of our own, under a name that the guard does not know as loopback.
    outside = toy_server.replace("127.0.0.1", "outside.localhost")
    with page.expect_event("requestfailed") as failed:
        page.set_content(f'<img src="{outside}/planted.png">')
    assert failed.value.failure == "net::ERR_FAILED"
    assert_caught(page, guard, "outside request: .*planted.png")
    guard.expect("ERR_FAILED")


def test_axe_finds_a_nameless_button(page, axe):
    page.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        axe(page)
