"""A teacher and three pupils, from the first QR code to the spreadsheet."""

import csv
import re
from contextlib import closing
from dataclasses import replace

import pytest
from answering import taps_for
from browser.class_pages import answer, join, use, widget
from classroom.school import class_command, environment, teachers_address
from driving import SMALL_TARGETS, click, control, touch
from guards import assert_fits
from lessons import built
from playwright.sync_api import expect
from serving import running

from cardlib.course import TypeTheNumber
from cardlib.quiz import Rule
from cardlib.widgets.maker.sets import PuzzleSet
from cardlib.work.kinds import QuizWork, SetWork
from carte.classroom.store import Store

PRANK = "=<img src=x>"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "classes.sqlite3")) as store:
        yield store


def test_a_class_from_start_to_export(new_page, guard, axe, store, tmp_path):
    teacher = new_page(width=1280)
    phone = new_page(language="it", width=360, touch=True, motion=True)
    twin, prankster = new_page(dark=True), new_page()
    pupils = [phone, twin, prankster]

    def check(*pages):
        for page in pages:
            axe(page)
            assert_fits(page)
            assert not page.evaluate(SMALL_TARGETS)

    with running(class_command(), env=environment(tmp_path)) as server:
        links = server.log().splitlines()[:2]
        teacher.goto(teachers_address(server))
        expect(teacher.get_by_role("img", name=f"QR code of {server.url}/")).to_be_visible()
        assert "key" not in teacher.url
        phone.goto(server.url)
        check(phone)
        for page, nickname in zip(pupils, ["Volpe", "Volpe", PRANK], strict=True):
            join(page, server.url, nickname)
        expect(teacher.locator(".tv-names li")).to_have_text(["Volpe", "Volpe (2)", PRANK])
        check(teacher, twin)

        use(teacher, "choose_work", "set_length:3", "set_variants:True")
        check(teacher)
        use(teacher, "start_quiz")
        work = store.activities.latest().work
        for pupil_id, page in enumerate(pupils, start=1):
            answer(page, work.ticket(0, pupil_id), right=page is phone)
        expect(widget(phone)).to_contain_text("Domanda 1 di 3")
        expect(widget(twin)).to_contain_text("Not quite")
        check(phone)
        phone.reload()
        expect(widget(phone)).to_contain_text("Domanda 2 di 3")
        answer(phone, work.ticket(1, 1), right=True, tap=touch)

        puzzle = work.ticket(1, 3).puzzle()
        *first_taps, last_tap = taps_for(puzzle, puzzle.solution)
        use(prankster, "onward:1:1", *first_taps)
        expect(control(widget(prankster), last_tap)).to_be_visible()

        guard.expect("^console error: WebSocket")
        server.process.kill()
        expect(twin.get_by_text("Keep this page open")).to_be_visible()
        control(widget(prankster), last_tap).click()  # it waits for the server

    with running(class_command(), env=environment(tmp_path)) as server:
        assert server.log().splitlines()[:2] == links
        # Nobody touches anything: each page finds its way back.
        expect(widget(phone)).to_contain_text("Domanda 3 di 3")
        expect(widget(twin)).to_contain_text("Question 2 of 3")
        expect(twin.get_by_text("Keep this page open")).to_be_hidden()
        expect(widget(prankster)).to_contain_text(re.compile("Question 2 of 3.*Right!"))
        answer(phone, work.ticket(2, 1), right=True, tap=touch)
        touch(widget(phone), "onward:1:3")
        answer(twin, work.ticket(1, 2), right=True)
        expect(widget(teacher)).to_contain_text(re.compile(r"1 / 3\s*have finished"))
        check(teacher, phone)
        use(teacher, "end:1", "replay_missed", "solve_replay")
        expect(widget(teacher)).to_contain_text("The answer")
        expect(widget(teacher)).not_to_contain_text("Volpe")

        use(teacher, "go_to:choose", "set_topic:Area.PRIMIERA", "set_length:3", "set_led:True")
        use(teacher, "start_quiz")
        for page in (phone, prankster):
            answer(page, store.activities.latest().work.ticket(0), right=page is prankster)
        expect(widget(prankster)).to_contain_text("Answer sent!")
        expect(widget(teacher)).to_contain_text(re.compile(r"2 / 3\s*have answered"))
        control(widget(teacher), "reveal:2:0").focus()
        for _ in range(8):  # held down, as on a presenter's clicker
            teacher.keyboard.down("PageDown")
            teacher.wait_for_timeout(100)
        teacher.keyboard.up("PageDown")
        expect(widget(prankster)).to_contain_text("Right!")
        assert store.activities.latest().at == 0
        check(teacher)

        use(teacher, "end:2", "go_to:results", "toggle_names", "show_activity:1")
        expect(teacher.get_by_role("row", name="Volpe (2)")).to_contain_text("2/3")
        check(teacher)
        with teacher.expect_download() as download:
            use(teacher, "export:it")
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter=";"))
        assert [(row["Alunno"], row["Risposte giuste"], row["Risposte date"]) for row in rows] == [
            ("Volpe", "3", "3"),
            ("Volpe (2)", "1", "2"),
            (f"'{PRANK}", "1", "2"),
            ("Volpe", "0", "1"),
            ("Volpe (2)", "0", "0"),
            (f"'{PRANK}", "1", "1"),
        ]
        use(teacher, "go_to:classes")
        check(teacher)
        assert "Traceback" not in server.log()
        for page in (teacher, *pupils):
            page.goto("about:blank")


def test_a_first_visit_is_small_and_a_silent_connection_mends_itself(page, store, tmp_path):
    sockets, sizes = [], []

    def fail_without_closing(socket):
        """As Wi-Fi does: the first connection takes the tap to the server, and loses the reply."""

        def to_page(message):
            sizes.append(len(message))
            if socket is not sockets[0] or not store.answers.given(1):
                socket.send(message)

        sockets.append(socket)
        socket.connect_to_server().on_message(to_page)

    def weigh(request):
        size = request.sizes()
        sizes.append(size["responseHeadersSize"] + size["responseBodySize"])

    with running(class_command(), env=environment(tmp_path)) as server:
        store.activities.start(QuizWork(length=3, rules=(Rule.FLUSSO,), seed=1))
        page.route_web_socket(re.compile("/connection"), fail_without_closing)
        page.on("requestfinished", weigh)
        join(page, server.url, "Fox")
        page.evaluate("window.neverReloaded = true")
        assert 30_000 < sum(sizes) <= 250_000
        answer(page, store.activities.latest().work.ticket(0), right=True)
        expect(widget(page)).to_contain_text("Right!")
        assert (len(sockets), len(store.answers.given(1))) == (2, 1)
        assert page.evaluate("window.neverReloaded")
        page.goto("about:blank")


def test_a_lesson_reaches_the_pupil_and_their_progress_the_teacher(
    new_page, guard, axe, store, tmp_path
):
    teacher, pupil = new_page(), new_page()
    with running(class_command(), env=environment(tmp_path)) as server:
        guard.expect("403")
        pupil.goto(f"{server.url}/teacher")
        expect(pupil.get_by_role("heading")).to_have_text("This page is for the teacher")
        axe(pupil)
        teacher.goto(teachers_address(server))
        join(pupil, server.url, "Fox")
        # The last class did this lesson on the same tablet.
        done = {"version": 1, "done": 1, "total": 7, "parts": ["quiz"]}
        pupil.evaluate("done => (localStorage['tivitti:lesson:01'] = JSON.stringify(done))", done)
        use(teacher, "choose_work", "set_kind:lesson", "start_lesson")

        expect(pupil.get_by_role("heading", level=1)).to_have_text("The deck")
        for action in built("01-deck").levels[0].start().solution():
            click(widget(pupil), action)
        quiz = pupil.locator(".tv:has([data-quiz])")
        quiz.locator("[data-do^=give]").first.click()
        use(teacher, "go_to:results", "toggle_names")
        expect(teacher.get_by_role("row", name="Fox")).to_contain_text(re.compile(r"1/\d+[01]/1"))
        assert "quiz" not in pupil.evaluate("localStorage['tivitti:lesson:01']")

        use(teacher, "go_to:board", "end:1")
        expect(widget(pupil)).to_contain_text("Hello, Fox!")
        for page in (teacher, pupil):
            page.goto("about:blank")


def test_a_second_enter_after_a_typed_answer_signs_nobody_out(new_page, store, tmp_path):
    teacher, pupil = new_page(width=1024), new_page()
    puzzles = PuzzleSet("Sums", tuple(TypeTheNumber(f"Twice {n}?", right=2 * n) for n in (1, 2)))
    store.activities.start(replace(SetWork.of(puzzles), led=True))
    with running(class_command(), env=environment(tmp_path)) as server:
        teacher.goto(teachers_address(server))
        join(pupil, server.url, "Fox")
        use(teacher, "go_to:board")
        expect(widget(teacher)).to_contain_text("Twice 1?")
        expect(teacher.get_by_label("Your answer")).to_be_hidden()
        pupil.evaluate("window.tvUnguarded = true")
        pupil.get_by_label("Your answer").fill("2")
        pupil.keyboard.press("Enter")
        expect(widget(pupil)).to_contain_text("Answer sent!")
        pupil.keyboard.press("Enter")
        use(teacher, "reveal:1:0", "move_on:1:0")
        expect(pupil.get_by_label("Your answer")).to_be_focused()
        for page in (teacher, pupil):
            page.goto("about:blank")
