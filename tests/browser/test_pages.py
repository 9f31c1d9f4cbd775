"""The page around the widgets: header, home page, loading, and the kernel's life."""

import json
import re
from urllib.parse import quote

import pytest
from driving import visit
from guards import assert_fits
from lessons import cells, finish_lesson, run
from playwright.sync_api import expect
from serving import serving, wait_until

from cardlib.widgets.progress import is_sound

LESSON = "/voila/render/en/01-deck.ipynb"
COUNTER = "/voila/render/apps/counter.ipynb"


def open_live(page, address):
    page.goto(address)
    page.get_by_role("button", name="Taps: 0").click()
    expect(page.get_by_role("button", name="Taps: 1")).to_be_visible()


def save_progress(page, lesson, value):
    text = value if isinstance(value, str) else json.dumps({"version": 1, "parts": [], **value})
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [f"tivitti:lesson:{lesson}", text]
    )


def corner_indexes(page):
    return page.evaluate("document.documentElement.style.getPropertyValue('--tv-index')")


@pytest.fixture
def own_server(toy_notebooks):
    with serving(toy_notebooks) as served:
        yield served


@pytest.mark.parametrize(("language", "dark", "width"), [("en", False, 1100), ("it", True, 360)])
def test_the_real_home_page_is_accessible_and_fits(new_page, server, axe, language, dark, width):
    page = new_page(language, width=width, dark=dark)
    page.goto(server)
    expect(page.locator("html")).to_have_attribute("lang", language)
    page.locator("#more summary").click()
    expect(page.locator("#further .tile").first).to_be_visible()
    assert_fits(page)
    axe(page)


@pytest.mark.parametrize("dark", [False, True])
def test_a_lesson_reads_as_a_finished_page_on_a_phone(new_page, toy_server, axe, dark):
    page = new_page(width=360, touch=True, dark=dark)
    open_live(page, toy_server + LESSON)
    expect(page).to_have_title("The deck · Ti vitti!")
    expect(page.get_by_text("Tap the button.")).to_be_visible()
    expect(page.locator("pre")).to_contain_text("<b>")
    expect(page.locator(".loading, [aria-busy]")).to_have_count(0)
    expect(page.locator(".trouble")).to_be_hidden()
    for target in page.locator("header a, header button").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    clipping = page.get_by_role("button", name="Taps").evaluate(
        """(node) => {
          const found = [];
          while ((node = node.parentElement)) {
            if (getComputedStyle(node).overflow !== "visible") found.push(node.className);
          }
          return found;
        }"""
    )
    assert clipping == []
    assert_fits(page)
    axe(page)


def test_a_page_shows_what_stock_voila_shows(new_page, toy_server, guard):
    guard.expect("raised an exception")
    page = new_page(width=360, dark=True)
    page.goto(f"{toy_server}/voila/render/apps/stock.ipynb")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(page.locator("#cell-0")).to_contain_text("Twice is 6")
    expect(page.locator("#cell-0 :is(img, svg)").first).to_be_visible()
    expect(page.locator(".fa-play")).to_have_css("font-family", re.compile("Font Awesome"))
    expect(page.get_by_label("Text", exact=True)).to_have_css("background-color", "rgb(33, 38, 42)")
    page.get_by_role("tab", name="Ours").click()
    expect(page.locator(".tv-result")).to_contain_text("Cinquantacinque")
    expect(page.get_by_label("Text", exact=True)).to_be_hidden()
    expect(page.locator("#cell-2")).to_contain_text(re.compile("A warning.*Rank", re.DOTALL))
    for kind in ("png", "jpeg"):
        expect(page.locator(f"img[src^='data:image/{kind}']")).to_have_js_property(
            "naturalWidth", 8
        )
    expect(page.locator("#cell-3 strong")).to_have_text("bold")
    expect(page.locator("#cell-3 math")).to_have_text(["440", "x2<5"])
    expect(page.locator("#cell-3 mfrac")).to_be_visible()
    expect(page.get_by_role("row", name="second")).to_be_visible()
    expect(page.locator("#cell-5")).to_have_text(re.compile(r"^\s*UnreadableCardError: .*“<”"))
    expect(page.locator("body")).to_have_css("overflow", "visible")
    assert_fits(page)


def test_a_page_of_our_own_widgets_loads_none_of_jupyters_styles(page, server):
    visit(page, server, "apps/calculator.ipynb")
    expect(page.locator("script[src$='voila-style.js']")).to_have_count(0)


def test_the_home_page_works_without_javascript(new_page, toy_server):
    page = new_page(java_script_enabled=False)
    page.goto(toy_server)
    page.get_by_role("link", name="Italiano").click()
    page.get_by_role("link", name="Il turno").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Il turno")


def test_the_skip_link_comes_first(page, toy_server):
    page.goto(toy_server)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("main")).to_be_focused()


def test_the_language_switch_leads_to_the_twin_and_is_remembered(page, toy_server):
    page.goto(f"{toy_server}{LESSON}?seed=7")
    page.get_by_role("link", name="Italiano").click()
    expect(page).to_have_url(f"{toy_server}/voila/render/it/01-deck.ipynb?seed=7")
    expect(page.locator("html")).to_have_attribute("data-tv-lang", "it")
    page.goto(toy_server)
    expect(page.locator("html")).to_have_attribute("lang", "it")


def test_the_language_switch_drops_a_query_that_the_page_has_dropped(page, toy_server):
    page.goto(f"{toy_server}/?seed=7")
    page.evaluate("history.replaceState(null, '', '/')")
    page.get_by_role("link", name="Italiano").click()
    expect(page).to_have_url(f"{toy_server}/?lang=it")


def test_the_theme_follows_the_system_until_it_is_chosen(new_page, toy_server):
    page = new_page(dark=True)
    page.goto(toy_server)
    html, switch = page.locator("html"), page.get_by_role("button", name="Dark colours")
    expect(html).to_have_attribute("data-tv-theme", "dark")
    page.emulate_media(color_scheme="light")
    expect(html).to_have_attribute("data-tv-theme", "light")
    switch.click()
    page.reload()
    expect(html).to_have_attribute("data-tv-theme", "dark")
    expect(switch).to_have_attribute("aria-pressed", "true")


def test_corner_indexes_can_be_turned_off_and_on(page, toy_server):
    page.goto(toy_server)
    switch = page.get_by_role("button", name="corners")
    switch.click()
    page.reload()
    assert corner_indexes(page) == "none"
    switch.click()
    assert corner_indexes(page) == ""


def test_a_browser_that_refuses_storage_still_has_its_switches(page, toy_server):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw Error(); }})"
    )
    page.goto(toy_server)
    page.get_by_role("button", name="Dark colours").click()
    expect(page.locator("html")).to_have_attribute("data-tv-theme", "dark")


def test_the_home_page_shows_progress_and_where_to_go_on(page, toy_server, axe):
    page.goto(toy_server)
    button = page.locator("#continue")
    expect(button).to_have_text("Continue with lesson 1")

    # Both were stored when the lessons had other parts.
    save_progress(page, "01", {"done": 2, "total": 2, "parts": ["gone", "quiz"]})
    save_progress(page, "02", {"done": 4, "total": 9, "parts": ["a", "b", "gone", "quiz"]})
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    expect(page.locator(".finished")).to_have_attribute("data-lesson", "01")
    expect(page.locator(".current .count")).to_have_text("3 of 5")
    expect(button).to_have_text("Continue with lesson 2")
    expect(button).to_have_attribute("href", re.compile("en/02-turn.ipynb$"))
    axe(page)

    for lesson in ("02", "03"):
        save_progress(page, lesson, {"done": 5, "total": 5})
    page.reload()
    expect(button).to_have_text("All done! Start again")


@pytest.mark.parametrize(
    ("own", "from_lab", "shown"),
    [
        ((2, 5, ["a", "b"]), (2, 5, ["b", "c"]), "3 of 5"),
        ((3, 4, ["x", "y", "z"]), (2, 5, ["a", "b"]), "2 of 5"),
        ((2, 2, ["x", "quiz"]), (1, 5, ["a"]), None),
        ((1, 5, ["a"]), (2, 2, ["x", "quiz"]), None),
    ],
)
def test_work_in_jupyterlab_adds_to_the_home_pages(page, toy_server, own, from_lab, shown):
    def record(done, total, parts):
        return json.dumps({"version": 1, "done": done, "total": total, "parts": parts})

    page.goto(toy_server)
    save_progress(page, "01", record(*own))
    page.evaluate(f"document.cookie = 'tivitti-lesson-01={quote(record(*from_lab))}'")
    page.reload()
    expect(page.locator(".stop .count:visible")).to_have_text([shown] if shown else [])
    expect(page.locator(".finished")).to_have_count(0 if shown else 1)
    assert is_sound("lesson:01", json.loads(page.evaluate("localStorage['tivitti:lesson:01']")))


def test_the_warm_up_alone_is_one_of_the_lessons_seven_parts(page, server):
    first_cell = run(cells("03-passing", "en")[:1])
    stored = finish_lesson(first_cell, "en")
    page.goto(server)
    save_progress(page, "03", stored["lesson:03"])
    page.reload()
    expect(page.locator(".stop .count:visible")).to_have_text(["1 of 7"])


def test_damaged_progress_is_ignored(page, toy_server):
    page.goto(toy_server)
    for damaged in [
        "{",
        "null",
        "[]",
        {"done": "<b>", "total": 5},
        {"done": 1, "total": 0},
        {"done": -1, "total": 5},
        {"version": 2, "done": 1, "total": 5},
    ]:
        save_progress(page, "01", damaged)
        page.reload()
        expect(page.locator(".begun")).to_have_count(0)
        expect(page.locator("#continue")).to_have_text("Continue with lesson 1")


def test_a_closed_tab_frees_its_kernel(own_server, page):
    open_live(page, own_server.url + COUNTER)
    assert len(own_server.kernels()) == 1
    page.close(run_before_unload=True)
    wait_until(lambda: not own_server.kernels())
    assert "Traceback" not in own_server.log()


def test_a_lost_kernel_shows_a_way_back(own_server, page):
    open_live(page, own_server.url + COUNTER)
    own_server.kernels()[0].kill()
    expect(page.get_by_text("This page has stopped.")).to_be_visible()
    page.get_by_role("button", name="Reload").click()
    page.get_by_role("button", name="Taps: 0").click()
    expect(page.get_by_role("button", name="Taps: 1")).to_be_visible()


def test_a_stopped_server_is_noticed(own_server, page, guard):
    guard.expect("ERR_CONNECTION|WebSocket|Failed to fetch")
    open_live(page, own_server.url + COUNTER)
    own_server.process.terminate()
    expect(page.get_by_role("link", name="Home page")).to_be_visible()


def without_states(frame):
    """Each widget's state comes under another id. The frame must keep its length."""
    return re.sub(rb'"[0-9a-f](?=[0-9a-f]{31}": ?\{)', b'"x', frame)


def lose_the_widgets_state(page, times):
    """For that many visits, the kernel seems to have no widgets."""
    visits = []

    def relay(socket):
        visits.append(socket)
        server = socket.connect_to_server()
        if len(visits) <= times:
            server.on_message(lambda frame: socket.send(without_states(frame)))

    page.route_web_socket(re.compile("/channels"), relay)


def test_a_page_whose_widgets_are_not_found_mends_itself(page, toy_server, guard):
    guard.expect("model not found")
    lose_the_widgets_state(page, times=1)
    open_live(page, toy_server + COUNTER)


def test_a_page_that_a_reload_does_not_mend_says_so(page, toy_server, guard):
    guard.expect("model not found")
    lose_the_widgets_state(page, times=100)
    page.goto(toy_server + COUNTER)
    expect(page.get_by_text("Part of this page did not load.")).to_be_visible()


def test_a_page_that_lost_a_script_mends_itself(page, toy_server, guard):
    guard.expect("ERR_FAILED")
    page.route("**/voila.js", lambda route: route.abort(), times=1)
    page.goto(toy_server + COUNTER, wait_until="commit")
    expect(page.get_by_role("button", name="Taps: 0")).to_be_visible()


@pytest.mark.parametrize(("language", "words"), [("en", "too old"), ("it", "troppo vecchio")])
def test_only_an_older_browser_is_told_so(new_page, toy_server, axe, language, words):
    page = new_page(width=320)
    page.goto(f"{toy_server}/?lang={language}")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.add_init_script("delete Array.prototype.toSorted")  # as in Firefox 114
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(words)
    assert_fits(page)
    axe(page)


def test_our_abort_signal_any_follows_the_first_signal_to_abort(page, toy_server):
    page.add_init_script("delete AbortSignal.any")
    page.goto(toy_server)
    seen = page.evaluate(
        """() => {
          const [a, b] = [new AbortController(), new AbortController()];
          const early = AbortSignal.any([a.signal, b.signal]);
          const before = early.aborted;
          b.abort("b");
          const late = AbortSignal.any([a.signal, b.signal]);
          a.abort("a");
          return [before, early.reason, late.reason];
        }"""
    )
    assert seen == [False, "b", "b"]
