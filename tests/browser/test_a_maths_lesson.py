"""A lesson with formulas and a typed answer goes from `carte new` to paper, a class and the site.

Only the site needs a browser, and it is the one that the other tests share.
"""

import re

from bs4 import BeautifulSoup
from classroom import clients
from classroom.school import class_command, environment, teachers_address
from playwright.sync_api import expect
from serving import running
from teachers import carte, maths_lesson_in, write


def fractions_in(html):
    found = BeautifulSoup(html, "html.parser").select("mfrac")
    return ["/".join(part.get_text() for part in one.children) for one in found]


def test_it_passes_the_check_and_goes_on_paper(tmp_path):
    folder = maths_lesson_in(tmp_path / "lessons").parent
    assert carte("check", folder).stdout == "✓ chances.ipynb: fine.\n"
    assert carte("print", tmp_path / "paper", "--notebooks", folder).exit_code == 0
    pages = [file.read_text("utf-8") for file in (tmp_path / "paper").glob("*.html")]
    (sheet,) = (page for page in pages if fractions_in(page) == ["10/36"])
    (key,) = (page for page in pages if "5/18 ≈ 0.28" in page)
    assert "Your answer" in sheet
    assert "5/18" not in sheet
    assert "rounded no further than 0.28" in key


def test_a_question_that_a_level_and_the_quiz_share_is_printed_once(tmp_path):
    write(
        tmp_path / "lessons/twice.ipynb",
        "from cardlib.course import *\nlesson = Lesson('twice', parts=['one', 'quiz'])",
        "asked = [TypeTheNumber(f'Double {n}', right=2 * n) for n in (3, 4)]",
        "lesson.levels(Questions('one', 'One', asked[:1]))",
        "lesson.quiz(asked)",
    )
    assert carte("print", tmp_path / "paper", "--notebooks", tmp_path / "lessons").exit_code == 0
    pages = [file.read_text("utf-8") for file in (tmp_path / "paper").glob("*.html")]
    assert ["Double 3", "Double 4"] in [re.findall(r"Double \d", page) for page in pages]


def test_it_is_answered_in_class(tmp_path):
    folder = maths_lesson_in(tmp_path / "lessons").parent
    with running(class_command(f"--notebooks={folder}"), env=environment(tmp_path)) as server:
        teacher = clients.teacher(teachers_address(server))
        teacher.tap("go_to:choose", "set_kind:lesson", "set_lesson:own-chances", "start_lesson")
        fox = clients.pupil(server.url, "Fox")
        page = fox.visitor.request("/voila/render/en/own-chances.ipynb").text
        assert fractions_in(page) == ["4/40"]
        assert fox.visitor.request(re.search(r'"([^"]*formulas.css[^"]*)"', page)[1]).status == 200
        fox.turn_to('data-level="pick"').tap("go_to:1")
        assert fractions_in(fox.html) == ["10/36"]
        assert "Right!" in fox.say(do="type_answer", text=" 28 % ").tap("check").html


def test_it_is_answered_on_the_site_and_only_its_page_loads_the_converter(new_page, host):
    page, asked = new_page(width=360, steps=True, service_workers="block"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{host.url}en/11-odds.html#step-2")
    expect(page.locator(".prose mfrac").first).to_be_visible()
    page.locator("html[data-python]").wait_for()
    assert not [address for address in asked if "formulas.zip" in address]

    page.goto(f"{host.url}en/own-chances.html#step-4")
    page.locator("html[data-python]").wait_for()
    assert [address for address in asked if "formulas.zip" in address]
    level = page.locator("[data-level=ask]")
    level.get_by_label("Your answer").fill("0,28")
    level.get_by_label("Your answer").press("Enter")
    expect(level).to_contain_text("Right!")
    expect(level.locator("mfrac")).to_have_count(1)  # in a view that Pyodide drew
