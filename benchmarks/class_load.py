"""A class on loopback, beside stock Voilà with one ipywidgets button.

Most pupils are threads that fetch every file that a browser would, then speak a page's protocol.
A few are Chromium. All of them share the server's cores, on both sides of a comparison.
`python -m benchmarks.class_load 5` tries it with fewer pupils.
"""

import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import quantiles
from threading import Event
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, Page
from playwright.sync_api import Error as BrowserError

from benchmarks.harness import chromium, stock_voila
from benchmarks.voila_visitor import fetch_widgets
from carte.classroom.store import Store
from carte.web.listening import allow_open_files
from tests.classroom import clients
from tests.classroom.clients import Tab, Visitor, seated
from tests.classroom.crowd import take_a_quiz
from tests.classroom.school import class_command, environment, teachers_address
from tests.serving import Server, running

BROWSERS = 3
LIMIT_SECONDS = 120
WATCHED_SECONDS = 30
QUIET_SECONDS = 15  # after which connection.js asks whether the server is there
# With no graphics card, an animation would take the server's cores.
PHONE = {"viewport": {"width": 360, "height": 700}, "reduced_motion": "reduce"}
OUR_WIDGET, STOCK_WIDGET = ".tv[data-ready]", ".jupyter-button"


@contextmanager
def school() -> Iterator[tuple[Server, Store]]:
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        running(class_command(), env=environment(folder)) as server,
        closing(Store(Path(folder, "classes.sqlite3"))) as store,
    ):
        yield server, store


def processes(server: Server) -> list[psutil.Process]:
    return [psutil.Process(server.process.pid), *server.kernels()]


def megabytes(server: Server) -> float:
    """Where the system tells it, memory that processes share is counted once."""
    uses = (process.memory_full_info() for process in processes(server))
    return sum(getattr(use, "pss", use.rss) for use in uses) / 1e6


def enter(page: Page, nickname: str) -> None:
    page.fill("#nickname", nickname)
    page.press("#nickname", "Enter", no_wait_after=True)


def first_visit(browser: Browser, url: str, is_ours: bool) -> tuple[list[str], int, int]:
    """The files that a browser fetches, its requests, and their bytes with the line's, unpacked."""
    page, asked, frames = browser.new_page(), [], []
    page.on("requestfinished", lambda request: asked.append(request))
    page.on("websocket", lambda line: line.on("framereceived", lambda text: frames.append(text)))
    page.goto(url)
    if is_ours:
        enter(page, "First")
    page.wait_for_selector(OUR_WIDGET if is_ours else STOCK_WIDGET, timeout=LIMIT_SECONDS * 1000)
    sizes = [size for request in asked if (size := request.sizes())["responseBodySize"] >= 0]
    size = sum(one["responseHeadersSize"] + one["responseBodySize"] for one in sizes)
    kinds = ("script", "stylesheet", "font", "image")
    ours = [r.url for r in asked if r.resource_type in kinds and r.url.startswith(url)]
    page.goto("about:blank")
    page.close()
    return sorted({urlsplit(file).path for file in ours}), len(sizes), size + sum(map(len, frames))


@dataclass
class Bell:
    arrived: list[Any]
    seconds: float  # until the last was ready
    stranded: int  # never ready within the limit, and left out of `seconds`

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s" + bool(self.stranded) * f" ({self.stranded} NEVER READY)"


def ring(
    url: str, pages: list[Page], size: int, arrive: Callable[[int], Any], is_ours: bool
) -> Bell:
    def timed(number: int) -> Any:
        arrived = arrive(number)
        times.append(perf_counter() - start)
        return arrived

    threads, times, start = ThreadPoolExecutor(size), [], perf_counter()
    arriving = [threads.submit(timed, number) for number in range(len(pages), size)]
    threads.shutdown(wait=False)  # A page whose kernel failed loads until its server stops.
    for page in pages:
        page.evaluate("url => { setTimeout(() => (location = url)) }", url)
    for number, page in enumerate(pages if is_ours else []):
        enter(page, f"P{number}")
    for page in pages:
        with suppress(BrowserError):
            widget = OUR_WIDGET if is_ours else STOCK_WIDGET
            page.wait_for_selector(widget, timeout=LIMIT_SECONDS * 1000)
            times.append(perf_counter() - start)
    wait(arriving, max(1, start + LIMIT_SECONDS - perf_counter()))
    arrived = [one.result() for one in arriving if one.done() and not one.exception()]
    return Bell(arrived, max(times, default=LIMIT_SECONDS), size - len(times))


@contextmanager
def tablets(browser: Browser) -> Iterator[list[Page]]:
    pages = [browser.new_page(**PHONE) for _ in range(BROWSERS)]
    time.sleep(1)  # Chromium is still starting their processes
    yield pages
    for page in pages:
        page.close()


def stock_class(browser: Browser, size: int) -> tuple[Bell, float]:
    def arrive(_number: int) -> Any:
        page = (visitor := Visitor(server.url)).request("/")
        for file in files:
            visitor.request(file)
        return fetch_widgets(visitor, page)

    with stock_voila() as server:
        files, *_ = first_visit(browser, server.url, is_ours=False)
        with tablets(browser) as pages:
            bell, memory = ring(server.url, pages, size, arrive, is_ours=False), megabytes(server)
        for process in processes(server):  # Stopping in good order would take it a minute.
            with suppress(psutil.NoSuchProcess):
                process.kill()
    return bell, memory


def share_of_a_core(server: Server, tabs: list[Tab], browser_page: Page) -> float:
    """While nobody taps. The threads' pages ask for a sign of life as often as a browser's."""

    def worked() -> float:
        return sum(processes(server)[0].cpu_times()[:2])

    start, before = perf_counter(), worked()
    while perf_counter() - start < WATCHED_SECONDS:
        for tab in tabs:
            tab.socket.send("")
            tab.listen()
        browser_page.wait_for_timeout(QUIET_SECONDS * 1000)
    return (worked() - before) / (perf_counter() - start)


def set_lesson(teacher: Tab, number: int) -> None:
    teacher.tap("go_to:choose", "set_kind:lesson", f"set_lesson:{number}", "start_lesson")


def beside_stock(browser: Browser, size: int, files: list[str]) -> Iterator[str]:
    def arrive(number: int) -> Tab:
        page = (visitor := Visitor(server.url)).join(f"P{number}")
        for file in files:
            visitor.request(file)
        return Tab(visitor, page)

    stock, stock_memory = stock_class(browser, size)
    with tablets(browser) as pages:
        start = perf_counter()
        with school() as (server, _store):
            starting = perf_counter() - start
            bell = ring(server.url, pages, size, arrive, is_ours=True)
            yield (
                f"{size} join as the address is printed, {starting:.1f} s after the command: the "
                f"last is ready in {bell}; stock {stock}: {bell.seconds / stock.seconds:.2f}×"
            )
            teacher = clients.teacher(teachers_address(server))
            waiting = share_of_a_core(server, [teacher, *bell.arrived], pages[0])
            yield f"{size} wait, with the teacher's page open: {waiting:.2%} of a core"
            set_lesson(teacher, 5)
            _in_the_lesson = [seated(tab.visitor) for tab in bell.arrived]
            for page in pages:
                page.wait_for_selector("[data-quiz]", state="attached")  # on a later step
            memory = megabytes(server)
            yield (
                f"{size} in lesson 5: {memory:.0f} MB; stock {stock_memory:.0f} MB: "
                f"{memory / stock_memory:.2f}×"
            )


def crowd(size: int) -> str:
    with school() as (server, store):
        quiz = take_a_quiz(server, store, size, seconds_a_tap=2)
        return (
            f"{size} tap every 2 s, under the teacher's results: {len(quiz.meant)} answers, "
            f"{len(quiz.meant - quiz.kept)} lost, {len(quiz.kept - quiz.meant)} misplaced; "
            f"{megabytes(server):.0f} MB; a tap in {slow_tap(quiz.waits):.1f} ms (95th percentile)"
        )


def slow_tap(waits: list[float]) -> float:
    return quantiles(waits, n=20)[-1] * 1000


def beside_simulations(others: int) -> str:
    """One pupil moves between lesson 12's levels, while the others do nothing, then simulate."""

    def taps() -> float:
        waits, pauses = [], Random(1)
        for turn in range(200):
            time.sleep(pauses.uniform(0.04, 0.08))
            start = perf_counter()
            tapper.tap(f"go_to:{turn % 2}")
            waits.append(perf_counter() - start)
        return slow_tap(waits)

    def simulate(tab: Tab) -> None:
        studies = [cell for cell in tab.cells if "predict:" in tab.views[cell]["html"]]
        tab.cell = studies[tabs.index(tab) % len(studies)]
        while not enough.is_set():
            if 'data-timer="work"' in tab.html:
                tab.ring("work")
            else:
                tab.tap(next(name for name in tab.actions if re.match("predict|again", name)))

    with school() as (server, _store), ThreadPoolExecutor(others) as threads:
        set_lesson(clients.teacher(teachers_address(server)), 12)
        tapper, *tabs = [clients.pupil(server.url, f"P{n}") for n in range(others + 1)]
        tapper.turn_to('data-do="go_to:1"')
        idle, enough = taps(), Event()
        simulating = [threads.submit(simulate, tab) for tab in tabs]
        try:
            busy = taps()
        finally:
            enough.set()
        for work in simulating:
            work.result()
    return (
        f"A tap while {others} others simulate: {busy:.1f} ms; in an idle class {idle:.1f} ms: "
        f"{busy / idle:.1f}× (95th percentiles)"
    )


def measure(size: int = 30) -> Iterator[str]:
    allow_open_files()
    with chromium() as browser:
        with school() as (server, _store):
            files, requests, wire = first_visit(browser, server.url, is_ours=True)
        yield f"A pupil's first visit: {wire / 1000:.0f} kB in {requests} requests"
        yield from beside_stock(browser, size, files)
    yield crowd(10 * size)
    yield beside_simulations(10)


if __name__ == "__main__":
    for line in measure(*map(int, sys.argv[1:])):
        print(line, flush=True)
