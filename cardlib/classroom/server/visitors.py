"""Telling the teacher from the pupils, and one pupil from another. Each is known by a cookie."""

import hmac
import re
import secrets
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError

from cardlib.classroom.server.seats import TEACHERS, Seat, Seats
from cardlib.classroom.store import Store

PUPIL_COOKIE = "tivitti-pupil"
TEACHER_COOKIE = "tivitti-teacher"
_TOKEN = re.compile(r"[0-9a-f]{32}")
_COOKIE: dict[str, Any] = {"expires_days": 365, "httponly": True, "samesite": "Lax"}


class VisitorHandler(JupyterHandler):
    @property
    def store(self) -> Store:
        store: Store = self.settings["store"]
        return store

    @property
    def seats(self) -> Seats:
        seats: Seats = self.settings["seats"]
        return seats

    def check_xsrf_cookie(self) -> None:
        """Another site's request has its own origin, and none of our SameSite cookies."""
        if not self.check_origin():
            raise HTTPError(403)

    @property
    def pupil_token(self) -> str:
        """Empty for a browser that has none."""
        token = self.get_cookie(PUPIL_COOKIE) or ""
        return token if _TOKEN.fullmatch(token) else ""

    def give_pupil_token(self) -> None:
        self.set_cookie(PUPIL_COOKIE, self.pupil_token or secrets.token_hex(16), **_COOKIE)

    def _is_secret(self, offered: str) -> bool:
        return hmac.compare_digest(offered.encode(), self.settings["secret"].encode())

    @property
    def is_teacher(self) -> bool:
        return self._is_secret(self.get_cookie(TEACHER_COOKIE) or "")

    def admit_teacher(self, key: str) -> None:
        if not self._is_secret(key):
            raise HTTPError(403)
        self.set_cookie(TEACHER_COOKIE, key, **_COOKIE)

    def own_seat(self, page_id: str) -> Seat | None:
        """The seat that shows this page, if it is the visitor's. Its id alone opens nothing."""
        owners = [self.pupil_token, *(TEACHERS if self.is_teacher else ())]
        seats = filter(None, map(self.seats.get, owners))
        return next((seat for seat in seats if seat.page.id == page_id), None)
