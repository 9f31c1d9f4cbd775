"""A teacher's folder, from `carte new` and an edit to a served page, a site and a worksheet."""

import sys

from driving import click, settle
from guards import assert_fits
from playwright.sync_api import expect
from serving import running
from teachers import FOLDER, TITLE, carte, edit, make_it_hers, starter_in, write


def open_from_home(page, title):
    expect(page.locator("#own")).to_contain_text(FOLDER)
    page.locator("#own").get_by_role("link", name=title).click()
    expect(page.locator("h1")).to_have_text(title)


def pass_the_seven(page, home):
    """Checks that the picture shows, and that the first level counts for this lesson alone."""
    picture = page.get_by_role("img", name="La classe")
    assert picture.evaluate("async (image) => (await image.decode(), image.naturalWidth)") > 0
    level = page.locator(".tv[data-ready] [data-level='pass']")
    expect(level).to_be_visible()
    settle(page)
    for action in ("play:turn", "play:pile 1"):
        click(level, action)
    assert_fits(page)
    page.goto(home)
    expect(page.locator("#own .count:visible")).to_have_text(["1 su 6"])
    keys = page.evaluate("Object.keys(localStorage).filter((key) => key.includes(':lesson:'))")
    assert [key.rpartition("-")[0] for key in keys] == ["tivitti:lesson:own:la-mia-lezione"]


def test_an_own_lesson_is_served_as_it_is_saved_and_prints(new_page, tmp_path, axe):
    lesson, page = starter_in(tmp_path), new_page(language="it", width=360)
    lesson.with_name("voti.csv").write_text("private marks", encoding="utf-8")
    command = [sys.executable, "-m", "cardlib", "serve", "--port=0", "--no-browser"]
    with running([*command, "--notebooks", FOLDER], cwd=tmp_path) as served:
        edit(lesson, '"7S"', '"7Z"')
        page.goto(served.url)
        open_from_home(page, "Il sette fortunato")
        cause = carte("check", lesson.parent, "--language=it").stdout.partition(": ")[2].strip()
        assert "7Z" in cause
        expect(page.locator("[data-broken]")).to_contain_text(cause)
        axe(page)

        edit(lesson, '"7Z"', '"7S"')
        make_it_hers(lesson)
        lesson.with_name("aula.py").write_text("NAME = 'Aula 7'", encoding="utf-8")
        edit(lesson, "lesson = Lesson(", "import aula\nprint(aula.NAME)\nlesson = Lesson(")
        page.reload()
        expect(page.locator("h1")).to_have_text(TITLE)
        expect(page.locator("main")).to_contain_text("Aula 7")
        pass_the_seven(page, served.url)
        axe(page)
        for path in ("voti.csv", "voila/render/it/voti.csv", f"voila/render/{lesson.name}"):
            assert page.request.get(f"{served.url}/{path}").status == 404

    carte(
        "print",
        tmp_path / "carta",
        "--notebooks",
        lesson.parent,
        "--lesson",
        TITLE,
        "--language=it",
    )
    page.goto(next(tmp_path.glob("carta/scheda-*")).as_uri())
    expect(page.locator("header")).to_contain_text(TITLE)
    expect(page.get_by_text("Quanto vale il settebello?")).to_be_visible()


def test_an_own_lesson_is_on_the_site_and_what_cannot_run_there_says_why(new_page, site, host):
    page = new_page(language="it", width=360)
    assert not [*site.rglob("voti*")]
    assert "✗ Rotta.ipynb: Cell 2" in site.with_name("report.txt").read_text("utf-8")
    for title, words in {
        "Rotta": "Il nome «Lezione» non è definito",
        "Fili": "ma non in un browser",
        "Cursore": "ha bisogno di Jupyter",
    }.items():
        page.goto(host.url)
        open_from_home(page, title)
        expect(page.locator("main blockquote")).to_contain_text(words)
    page.goto(host.url)
    open_from_home(page, TITLE)
    pass_the_seven(page, host.url)


def test_a_formula_that_a_slider_redraws_is_typeset_and_prices_are_not(page, tmp_path):
    slider = "from ipywidgets import interact\ninteract(lambda n: Math(f'x^{n}'), n=(2, 4));"
    cells = "# Powers\n\nPay $5 or $6.", "from IPython.display import Math", slider
    write(tmp_path / "powers.ipynb", *cells)
    command = [sys.executable, "-m", "cardlib", "serve", "--port=0", "--no-browser"]
    with running([*command, "--notebooks", str(tmp_path)]) as served:
        page.goto(f"{served.url}/voila/render/en/own-powers.ipynb")
        expect(page.locator("mjx-container mjx-c.mjx-c33")).to_be_visible()  # the figure 3
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator("mjx-container mjx-c.mjx-c34")).to_be_visible()
        expect(page.locator(".prose p")).to_have_text("Pay $5 or $6.")
        page.goto("about:blank")
