"""Connects a widget's Python to its page.

A `Controller` holds the state and draws it as HTML. Its `view` offers actions with `on`; the page
sends back the name of the one that was tapped, and gets the next view. The browser thus knows no
rule, no answer and no hidden card, and can run nothing that the view did not offer. Nothing here
needs ipywidgets: `notebook.py` is one host, and the static site and the class are others.
"""

import json
import logging
import re
from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property
from html import unescape
from time import perf_counter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVarTuple
from urllib.parse import parse_qsl
from zlib import crc32

from cardlib.art.html import Attributes, Html, h
from cardlib.errors import NotDoneError
from cardlib.locale import LANGUAGES, _, chosen_language, language, speaking
from cardlib.ui.assets import assets
from cardlib.ui.files import UserFile
from cardlib.ui.page import Message as Message
from cardlib.ui.page import Page

if TYPE_CHECKING:
    from cardlib.ui.notebook import WidgetAdapter

Args = TypeVarTuple("Args")
_Actions = dict[str, Callable[[str], object]]  # by name; each takes a field's text

SLICE_SECONDS = 0.05
_LATE_VIEWS = 50  # how many past views can still `take_late_taps`
_ACTION = re.compile(r' data-(?:do|input|timer)="([^"]*)"')


class Controller(ABC):
    """The Python side of a widget. To nest one in another, call its `view` from yours."""

    # The attributes that a user may set, as traits. `value` is read-only unless it is named here.
    TRAITS: ClassVar[tuple[str, ...]] = ()
    # A report is shown as plain HTML, which stays in a saved notebook after the kernel has gone.
    IS_REPORT: ClassVar[bool] = False

    @property
    def value(self) -> object:
        """The widget's result so far, such as the chosen cards or the table."""
        return None

    def opened(self) -> None:  # noqa: B027 (most widgets have nothing to restore)
        """Restores the widget when a page first shows it. `page()` can be read from now on.

        It is called again if another tab changes a record that the widget follows: see
        `Page.follow`.
        """

    @abstractmethod
    def view(self) -> Html:
        """Draws the widget as it is now."""

    @cached_property
    def widget(self) -> "WidgetAdapter":
        """The ipywidget that shows this controller, for use in an `HBox` and the like."""
        from cardlib.ui.notebook import adapter_class

        return adapter_class(type(self)).around(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)


def _unsaved_warning() -> Html:
    warning = _("This browser is not saving your work. It will be lost when you leave this page.")
    return h("p.tv-note.tv-unsaved", warning, role="alert")


class Session:
    """Runs one controller for one page: it takes the page's messages and makes the replies.

    A notebook can show the same widget twice, and both copies then draw every reply.
    """

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.page = Page()
        self.language: str | None = None
        self.offered: _Actions = {}
        self.html = ""
        self.slice_seconds = SLICE_SECONDS
        self.slice_ends = 0.0
        self.ran_out_of_time = False
        self.unfinished: str | None = None  # the last action, if it left long work for later
        self.owners: dict[str, object] = {}  # whose method each offered action is
        self._owned_since: dict[str, int] = {}  # the view in which it became that owner's
        self._drawn = 0  # how many views there have been
        self._rung: dict[str, int] = {}  # for each timer, the view at which it last ran out
        self.is_late: Callable[[], bool] | None = None  # see `take_late_taps`
        self._past: dict[int, tuple[Callable[[], bool], _Actions]] = {}  # by the view's number

    def receive(self, message: Message) -> Message:
        """Runs the action that a message names, and returns the next view and the requests."""
        if message.get("assets"):
            return {"assets": assets()}
        reply = self._safely(lambda: self._answer(message))
        return reply | self.page.hand_over() | {"to": message.get("from")}

    def redraw(self) -> Message:
        """Draws a view that the page did not ask for.

        The reply only says whether requests are waiting, so that one copy of the widget fetches
        them and they are not carried out twice.
        """
        return self._safely(self._draw) | {"pushed": True, "waiting": bool(self.page.requests)}

    def carry_on(self) -> Message:
        """Runs one more slice of the `unfinished` action, without drawing a view.

        The reply is empty unless the action fails.
        """

        def work() -> Message:
            self._run({"do": self.unfinished})
            return {}

        return self._safely(work)

    @property
    def fingerprint(self) -> str:
        """A checksum of the latest view, which is the same in any process."""
        return str(crc32(self.html.encode(errors="replace")))

    def _safely(self, work: Callable[[], Message]) -> Message:
        token = _session.set(self)
        self.slice_ends = perf_counter() + self.slice_seconds
        try:
            return work()
        except (Exception, SystemExit) as error:
            logging.getLogger(__name__).exception("A widget failed")
            with speaking(self.language or "en"):
                apology = _("Something went wrong. Reload the page to carry on.")
            return {"error": repr(error), "apology": apology}
        finally:
            _session.reset(token)

    def _answer(self, message: Message) -> Message:
        first = self.language is None
        if first or "hello" in message:
            self._take_hello(message.get("hello", {}))
        outdated = self.page.take_in(message)
        with speaking(self.language or "en"):
            if first or outdated:
                self.controller.opened()
            elif self._is_current(message) and not self._is_echo(message):
                self._run(message)
            else:
                self._run_late(message)
            if first and message.get("trail"):
                self._retrace(message["trail"])
            asleep = _("Python has stopped or restarted. To wake this up, run the cells again.")
        return self._draw() | ({"asleep": asleep} if "hello" in message else {})

    def _run(self, tap: Message) -> None:
        self.unfinished, self.ran_out_of_time = None, False
        if run := self.offered.get(tap["do"]):
            with speaking(self.language or "en"), suppress(NotDoneError):
                run(str(tap.get("text", "")))
            if self.ran_out_of_time:
                self.unfinished = tap["do"]

    def _run_late(self, tap: Message) -> None:
        """Runs a tap on a view that has gone, if that view called `take_late_taps`."""
        if past := self._past.get(tap.get("seen", 0)):
            is_late, offered = past
            if (run := offered.get(tap.get("do", ""))) and is_late():
                with suppress(NotDoneError):
                    run(str(tap.get("text", "")))

    def _is_current(self, tap: Message) -> bool:
        """Says whether the tapped action still means what it did in the view that was `seen`.

        A "give:2" that was meant for one question must not answer the next.
        """
        since = self._owned_since.get(tap.get("do", ""))
        return since is not None and tap.get("seen", since) >= since

    def _retrace(self, trail: list[Message]) -> None:
        """Repeats a page's last taps after its Python was lost, starting from the present view.

        Each tap has the fingerprint of the view that it was made `on`, or none if it was made
        before a reply came.
        """
        self._draw()
        starts = [at for at, tap in enumerate(trail) if tap.get("on") == self.fingerprint]
        for tap in trail[starts[-1] :] if starts else []:
            if tap.get("on") not in (None, self.fingerprint) or "do" not in tap:
                break
            self._run(tap)
            self._draw()

    def _is_echo(self, message: Message) -> bool:
        """Says whether another copy of the widget has already reported this timer."""
        if "since" not in message:
            return False
        if message["since"] <= self._rung.get(message["do"], 0):
            return True
        self._rung[message["do"]] = self._drawn
        return False

    def _draw(self) -> Message:
        before, self.offered, self.owners, since = self.owners, {}, {}, self._owned_since
        self._owned_since, self.is_late = {}, None
        with speaking(self.language or "en"):
            html = str(self.controller.view())
            if self.page.has_written and not self.page.saves:
                html = str(_unsaved_warning()) + html
        # A disabled button, or one that was built and left out, offers nothing.
        shown = set(map(unescape, _ACTION.findall(html)))
        self.offered = {name: run for name, run in self.offered.items() if name in shown}
        self._rung = {name: drawn for name, drawn in self._rung.items() if name in shown}
        self._drawn += 1
        if self.is_late:
            self._past[self._drawn] = self.is_late, self.offered
            if len(self._past) > _LATE_VIEWS:
                del self._past[min(self._past)]
        for name in self.offered:
            is_same = name in since and (html == self.html or before[name] is self.owners[name])
            self._owned_since[name] = since[name] if is_same else self._drawn
        self.html = html
        return {"html": html, "language": self.language, "drawn": self._drawn}

    def _take_hello(self, hello: Message) -> None:
        """Takes the language and the address from the page's first message."""
        browsers = hello.get("languages", [])
        wishes = [hello.get("page_language"), chosen_language(), *browsers, language()]
        self.language = next(code for wish in wishes if (code := str(wish)[:2]) in LANGUAGES)
        self.page.language = self.language
        self.page.in_course = bool(hello.get("page_language")) and not hello.get("alone")
        self.page.marks_levels = bool(hello.get("page_language"))
        self.page.address = hello.get("address", "")
        self.page.query = dict(parse_qsl(hello.get("query", "")))
        self.page.suffix = hello.get("suffix") or self.page.suffix


_session: ContextVar[Session] = ContextVar("session")


def page() -> Page:
    """Returns the page of the widget that is being opened, drawn or tapped."""
    return _session.get().page


def on(action: Callable[[*Args], object], *arguments: *Args) -> Attributes:
    """Returns attributes that make an element run `action(*arguments)` when it is tapped.

    The page sees the action's name and its arguments as text, so they must give no answer away.
    """
    name = _offer(action, arguments, lambda _text: action(*arguments))
    return {"data-do": name, "data-key": name}


def on_text(action: Callable[[*Args, str], object], *arguments: *Args) -> Attributes:
    """Does for a field what `on` does for a button. The text comes as the last argument."""
    name = _offer(action, arguments, lambda text: action(*arguments, text))
    return {"data-input": name, "data-key": name}


def on_file(action: Callable[[UserFile], object], limit: int) -> Attributes:
    """Returns the attributes of a field that takes files of up to `limit` bytes.

    The action runs once for each file.
    """

    def receive(sent: str) -> None:
        place, name, letters = json.loads(sent)  # see `#sendFiles` in view.js
        action(UserFile(name, None if letters is None else b64decode(letters), limit, place))

    name = _offer(action, (), receive)
    return {"type": "file", "data-input": name, "data-key": name, "data-limit": limit}


def after(seconds: float, action: Callable[[*Args], object], *arguments: *Args) -> Html:
    """Makes a timer to put in a view. It keeps running while the next views hold it too."""
    name = on(action, *arguments)["data-do"]
    return h("span", hidden=True, data_timer=name, data_ms=round(seconds * 1000), data_key=name)


def take_late_taps(is_late: Callable[[], bool]) -> None:
    """Lets a tap on the view being drawn run after that view has gone, if `is_late()` by then.

    It is for a view that somebody else can take away while a tap is on its way. The tap must name
    the view that it had `seen`, as those of a class do.
    """
    _session.get().is_late = is_late


def has_time() -> bool:
    """Says whether long work may go on.

    If it may not, the work stops, and an `after(0, ...)` in the view calls it again.
    """
    session = _session.get()
    session.ran_out_of_time = perf_counter() > session.slice_ends
    return not session.ran_out_of_time


def _offer(
    action: Callable[..., object], arguments: tuple[object, ...], run: Callable[[str], object]
) -> str:
    """Registers an action for the view being drawn, and returns its name."""
    session = _session.get()
    name = ":".join([action.__name__, *map(str, arguments)])
    # Two nested widgets may offer actions of the same name.
    while name in session.offered:
        name += "'"
    session.offered[name], session.owners[name] = run, getattr(action, "__self__", None)
    return name
