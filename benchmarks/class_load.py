"""The bell rings and a class joins at once, beside stock Voilà with one ipywidgets button.

Most pupils are threads that fetch every file that a browser would, then speak the widget protocol.
A few are Chromium. All of them share the server's cores, on both sides of the comparison,
so one bell has no browser. Our kernels start before the bell: that time is reported too, as is a
bell with no warning.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import quantiles
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, Page
from playwright.sync_api import Error as BrowserError

from benchmarks.harness import chromium, stock_voila
from cardlib.classroom.pupil import WORKING_SECONDS
from cardlib.classroom.server.seats import SPARE_KERNELS
from cardlib.classroom.store import Store
from cardlib.classroom.teacher.page import LIVE_SECONDS
from cardlib.widgets.quiz.question import question_for
from tests.answering import taps_for, wrong_answer
from tests.classroom import clients
from tests.classroom.clients import Line, Tab, Visitor
from tests.classroom.school import class_command, environment, teachers_address
from tests.driving import click
from tests.serving import Server, running, wait_until

BROWSERS = 3
QUESTIONS = 3
THINKING_SECONDS = 0.5
PULSE_SECONDS = 2
IDLE_SECONDS = 335  # past the five minutes after which `carte serve` frees a kernel
LIMIT_SECONDS = 120
STRAGGLER_SECONDS = 30  # after the last arrival
# With no graphics card, an animation would take the server's cores.
PHONE = {"viewport": {"width": 360, "height": 700}, "reduced_motion": "reduce"}
OUR_WIDGET, STOCK_WIDGET = ".tv[data-ready]", ".jupyter-button"


@dataclass
class School:
    server: Server
    store: Store
    baseline: int  # kernels, with nobody there


@dataclass
class Crowd:
    """Everybody, once the last is ready."""

    lines: list[Any]
    pages: list[Page]
    stranded: (
        int  # those whose page failed, or was not ready within the limit; `seconds` omits them
    )
    seconds: float
    server_seconds: float  # of processor time, its kernels' included
    megabytes: float

    def __str__(self) -> str:
        outcome = f"{self.stranded} NEVER READY, the rest in" if self.stranded else "last ready in"
        return (
            f"{outcome} {self.seconds:.1f} s "
            f"(server: {self.server_seconds:.1f} s of CPU, {self.megabytes:.0f} MB)"
        )


@contextmanager
def school(pupils: int) -> Iterator[School]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        running(class_command(pupils), env=environment(folder)) as server,
    ):
        yield School(server, Store(Path(folder, "classes.sqlite3")), pupils + 1 + SPARE_KERNELS)


def wait_for_rest(school: School) -> None:
    """Until the pool is whole, and none of its kernels is still starting."""

    def is_at_rest() -> bool:
        kernels, before = school.server.kernels(), work_done(school.server)
        time.sleep(0.5)
        return len(kernels) == school.baseline and work_done(school.server) - before < 0.1

    wait_until(is_at_rest, LIMIT_SECONDS)


def processes(server: Server) -> list[psutil.Process]:
    return [psutil.Process(server.process.pid), *server.kernels()]


def megabytes(server: Server) -> float:
    return sum(process.memory_info().rss for process in processes(server)) / 1e6


def work_done(server: Server) -> float:
    """Seconds of processor time."""
    return sum(sum(process.cpu_times()[:2]) for process in processes(server))


def enter(page: Page, nickname: str) -> None:
    page.fill("#nickname", nickname)
    page.press("#nickname", "Enter", no_wait_after=True)


def files_fetched(browser: Browser, url: str, widget: str) -> list[str]:
    """The scripts, styles and fonts that a page asks its server for, with an empty cache."""
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request))
    page.goto(url)
    page.wait_for_selector(widget)
    files = {
        urlsplit(request.url).path
        for request in asked
        if request.resource_type in ("script", "stylesheet", "font", "image")
        and request.url.startswith("http://127.0.0.1")
    }
    page.goto("about:blank")
    page.close()
    return sorted(files)


def ring_the_bell(
    browser: Browser,
    server: Server,
    size: int,
    browsers: int,
    arrive: Callable[[int], Line],
    widget: str,
    first_step: Callable[[Page, str], None] = lambda page, nickname: None,
) -> Crowd:
    pages = [browser.new_page(**PHONE) for _ in range(browsers)]
    for page in pages:
        page.set_default_timeout(LIMIT_SECONDS * 1000)
    time.sleep(1)  # Chromium is still starting their processes
    start, worked = perf_counter(), work_done(server)

    def time_left() -> float:
        return max(1, start + LIMIT_SECONDS - perf_counter())

    def timed(number: int) -> Line:
        line = arrive(number)
        times.append(perf_counter() - start)
        return line

    threads, times = ThreadPoolExecutor(size), []
    arriving = [threads.submit(timed, number) for number in range(browsers, size)]
    threads.shutdown(wait=False)  # A page whose kernel failed loads until its server stops.
    for page in pages:
        page.evaluate("url => { setTimeout(() => (location = url)) }", server.url)
    for number, page in enumerate(pages):
        first_step(page, f"P{number}")
    for page in pages:
        with suppress(BrowserError):
            page.wait_for_selector(widget, timeout=time_left() * 1000)
            times.append(perf_counter() - start)
    wait(arriving, time_left(), FIRST_COMPLETED)
    while waiting := [line for line in arriving if not line.done()]:
        if not wait(waiting, min(STRAGGLER_SECONDS, time_left()), FIRST_COMPLETED).done:
            break
    lines = [line.result() for line in arriving if line.done() and not line.exception()]
    return Crowd(
        lines,
        pages,
        stranded=size - len(times),
        seconds=max(times, default=LIMIT_SECONDS),
        server_seconds=work_done(server) - worked,
        megabytes=megabytes(server),
    )


def go_home(crowd: Crowd) -> None:
    for line in crowd.lines:
        line.leave()
    for page in crowd.pages:
        page.goto("about:blank")
        page.close()


def stock_bell(browser: Browser, size: int, browsers: int = BROWSERS) -> Crowd:
    def arrive(_number: int) -> Line:
        visitor = Visitor(server.url)
        page = visitor.request("/")
        for file in files:
            visitor.request(file)
        line = Line(visitor, page)
        (button,) = (key for key, w in line.states.items() if w["model_name"] == "ButtonModel")
        assert line.custom(button, {"event": "click"})
        return line

    with stock_voila() as server:
        files = files_fetched(browser, server.url, STOCK_WIDGET)
        crowd = ring_the_bell(browser, server, size, browsers, arrive, STOCK_WIDGET)
        for process in processes(server):  # Stopping in good order would take it a minute.
            process.kill()
    for page in crowd.pages:
        page.close()
    return crowd


def our_bell(
    browser: Browser, school: School, size: int, files: list[str], browsers: int = BROWSERS
) -> Crowd:
    def arrive(number: int) -> Tab:
        visitor = Visitor(school.server.url)
        page = visitor.join(f"P{number}")
        for file in files:
            visitor.request(file)
        tab = Tab(visitor, page)
        assert tab.custom(tab.shown[0], {"assets": True})
        return tab

    return ring_the_bell(browser, school.server, size, browsers, arrive, OUR_WIDGET, enter)


def take_the_quiz(school: School, crowd: Crowd, teacher: Tab) -> str:
    """Each has cards of their own and errs at other questions, so a mix-up would show."""
    quiz = school.store.latest()
    ids = {pupil.name: pupil.id for pupil in school.store.pupils(quiz.class_id)}
    meant, taps, waits = set(), [], []
    for number in range(len(ids)):
        pupil_id, own = ids[f"P{number}"], []
        for index in range(QUESTIONS):
            ticket = quiz.work.ticket(index, pupil_id)
            question, right = question_for(ticket), bool(number >> index & 1)
            text = question.puzzle.solution if right else wrong_answer(question)
            meant.add((pupil_id, index, ticket, text, right))
            own += [*taps_for(question.puzzle, text), f"onward:{quiz.id}:{index + 1}"]
        taps.append(own)

    def answer(tab: Tab, actions: list[str]) -> None:
        """Faster than any child, with the pulses and refreshes of a real page besides."""
        for step, action in enumerate(actions):
            time.sleep(THINKING_SECONDS)
            start = perf_counter()
            tab.tap(action)
            waits.append(perf_counter() - start)
            if step * THINKING_SECONDS % PULSE_SECONDS == 0:
                assert tab.pulse() == "stay"
            if step * THINKING_SECONDS % WORKING_SECONDS == 0:
                tab.say()

    def watch() -> None:
        while not all(pupil.done() for pupil in answering):
            teacher.say()
            time.sleep(LIVE_SECONDS)

    with ThreadPoolExecutor(len(ids)) as threads:
        answering = [
            threads.submit(answer, *work) for work in zip(crowd.lines, taps[BROWSERS:], strict=True)
        ]
        watching = threads.submit(watch)
        for page, actions in zip(crowd.pages, taps, strict=False):
            for action in actions:
                click(page.locator(".tv"), action)
        for work in [*answering, watching]:
            work.result()
    kept = {(a.pupil_id, a.index, a.ticket, a.text, a.right) for a in school.store.answers(quiz.id)}
    return (
        f"{len(meant)} answers: {len(meant - kept)} lost, {len(kept - meant)} misplaced; "
        f"a tap answered in {quantiles(waits, n=20)[-1] * 1000:.0f} ms (95th percentile)"
    )


def beside(ours: Crowd, stock: Crowd) -> str:
    return (
        f"{ours}; stock {stock}: "
        f"{ours.seconds / stock.seconds:.2f}× the time, "
        f"{ours.megabytes / stock.megabytes:.2f}× the memory"
    )


def whole_class(browser: Browser, size: int, files: list[str], stock: Crowd) -> list[str]:
    start = perf_counter()
    with school(size) as ours:
        wait_for_rest(ours)
        warm_up = perf_counter() - start
        teacher = clients.teacher(teachers_address(ours.server))
        teacher.tap("go_to:choose", f"set_length:{QUESTIONS}", "set_variants:True", "start_quiz")
        teacher.tap("go_to:results")
        crowd = our_bell(browser, ours, size, files)
        if crowd.stranded:
            go_home(crowd)
            return [f"{size} at once: {beside(crowd, stock)}"]
        answers = take_the_quiz(ours, crowd, teacher)
        crowd.megabytes = max(crowd.megabytes, megabytes(ours.server))
        used = set(ours.server.kernels())
        go_home(crowd)
        start = perf_counter()
        wait_until(lambda: len(used - set(ours.server.kernels())) >= size, LIMIT_SECONDS)
        freed = perf_counter() - start
        wait_for_rest(ours)
        return [
            f"{size} at once, after {warm_up:.0f} s of warming up: {beside(crowd, stock)}",
            f"{size} take a quiz, {answers}",
            f"{size} leave: their kernels are gone in {freed:.0f} s, and there are "
            f"{len(ours.server.kernels())} again, as at the start ({ours.baseline})",
        ]


def server_alone(browser: Browser, size: int, files: list[str]) -> str:
    """In a classroom, no pupil's browser takes the laptop's cores."""
    stock = stock_bell(browser, size, browsers=0)
    with school(size) as ours:
        wait_for_rest(ours)
        crowd = our_bell(browser, ours, size, files, browsers=0)
    return f"{size} at once, warmed up, none a browser: {beside(crowd, stock)}"


def cold_start(browser: Browser, size: int, files: list[str], stock: Crowd) -> str:
    """As after a restart: the pool is empty when the pupils come."""
    with school(size) as ours:
        crowd = our_bell(browser, ours, size, files)
        go_home(crowd)
    return f"{size} at once, with no warming up: {beside(crowd, stock)}"


def after_idling(idle: School, asleep: Tab, since: float) -> str:
    time.sleep(max(0, since + IDLE_SECONDS - perf_counter()))
    start = perf_counter()
    assert "Hello, Late!" in clients.pupil(idle.server.url, "Late").html
    seconds = perf_counter() - start
    assert "Hello, Early!" in Tab(asleep.visitor, asleep.visitor.request("/")).html
    return (
        f"After {start - since:.0f} s of idling, a new page answers in {seconds:.1f} s, "
        "and a pupil who fell asleep is back in their place"
    )


def measure() -> Iterator[str]:
    with chromium() as browser, school(1) as idle:
        files = files_fetched(browser, teachers_address(idle.server), OUR_WIDGET)
        asleep = clients.pupil(idle.server.url, "Early")
        since = perf_counter()
        stock = stock_bell(browser, 30)
        yield from whole_class(browser, 30, files, stock)
        yield server_alone(browser, 30, files)
        yield cold_start(browser, 30, files, stock)
        yield from whole_class(browser, 60, files, stock_bell(browser, 60))
        yield after_idling(idle, asleep, since)
