"""All that an open page may ask of the server: a line to its own kernel, a pulse, a goodbye.

These take the place of Jupyter's kernel API, where whoever knows a kernel's id can use or stop it.
"""

import json
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado.web import HTTPError

from cardlib.classroom.server.handlers import purpose
from cardlib.classroom.server.seats import TEACHERS, OpenPage
from cardlib.classroom.server.visitors import VisitorHandler
from cardlib.serve.handlers import KernelSocketHandler

_ALLOWED = ("kernel_info_request", "comm_info_request", "comm_msg", "comm_close")
# A page asks here for the widgets that exist. Any other target would make new ones.
_WIDGET_LIST = "jupyter.widget.control"
_MAX_PARTS = 100


def is_allowed(message: str | bytes) -> bool:
    """Voilà's own list would also let a page stop its kernel, or build any widget in it."""
    # A message starts with the count of its parts, which Jupyter would loop over unchecked.
    if isinstance(message, str) or int.from_bytes(message[:8], "little") > _MAX_PARTS:
        return False
    try:
        _channel, parts = deserialize_msg_from_ws_v1(message)  # type: ignore[no-untyped-call]
        kind = json.loads(parts[0])["msg_type"]
        if kind == "comm_open":
            return bool(json.loads(parts[3])["target_name"] == _WIDGET_LIST)
        return kind in _ALLOWED
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


class ApiHandler(VisitorHandler):
    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish({})


class SocketHandler(KernelSocketHandler, ApiHandler):
    """A page connects once. If the line drops, it loads afresh from what was saved."""

    page: OpenPage

    async def get(self, page_id: str) -> None:
        seat = self.own_seat(page_id)
        if seat is None:
            raise HTTPError(404)
        self.page = seat.page
        await self.page.rendered.wait()
        if self.page.socket or not self.page.is_live:
            self.page.hang_up()
            raise HTTPError(410)
        self.page.socket = self
        await super().get(seat.kernel.result())  # type: ignore[misc]

    async def open(self, kernel_id: str) -> None:
        await super().open(kernel_id)
        if self.page.dropped:  # another page took the seat while this one was connecting
            self.close()

    def on_message(self, message: str | bytes) -> None:
        # With no subprotocol, Jupyter would read the same bytes in another way.
        if self.page.is_live and self.selected_subprotocol and is_allowed(message):
            super().on_message(message)

    def on_close(self) -> None:
        self.page.dropped = True
        self.page.hear()
        super().on_close()


class KernelModelHandler(ApiHandler):
    """Voilà's script asks for this before it connects."""

    def get(self, page_id: str) -> None:
        if self.own_seat(page_id) is None:
            raise HTTPError(404)
        self.finish({"id": page_id, "name": "python3", "execution_state": "idle"})


class GoodbyeHandler(ApiHandler):
    def post(self, page_id: str) -> None:
        if seat := self.own_seat(page_id):
            seat.page.left = True
            seat.page.hear()
        self.set_status(204)


class PulseHandler(ApiHandler):
    """Tells class.js what to do: stay, reload, follow the class, or yield to another tab."""

    def get(self, page_id: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"do": self._advice(page_id)})

    def _advice(self, page_id: str) -> str:
        seat = self.own_seat(page_id)
        if seat is None:
            # A teacher may be trying a pupil's page, so the page says whose it is.
            is_teachers = self.is_teacher and self.get_query_argument("role", "") == "teacher"
            owners = TEACHERS if is_teachers else [self.pupil_token]
            return "yield" if all(map(self.seats.is_in_use, owners)) else "reload"
        page = seat.page
        if page.purpose is not None and page.purpose != purpose(self.store, self.pupil_token):
            return "follow"
        if not page.is_live:
            return "reload"
        page.hear()
        return "stay"
