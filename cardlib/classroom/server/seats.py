"""Who has a page open, and on which kernel.

A pupil has one seat, with one kernel. A reload, or a move to another page, takes that seat over,
so it needs no new kernel and the cap counts pupils, not tabs.
"""

import asyncio
import time
import uuid
from dataclasses import dataclass, field

from tornado.websocket import WebSocketHandler

from cardlib.classroom.server.pool import Kernel, Pool

MAX_PUPIL_PAGES = 64
TEACHERS = tuple(f"teacher {number}" for number in range(4))  # seats of their own, past the cap
SPARE_KERNELS = 2
GOODBYE_SECONDS = 5  # long enough for a reload to come back
SILENCE_SECONDS = 90


class FullError(Exception):
    """Every pupil's seat is taken."""


@dataclass
class OpenPage:
    """One load of one page. The browser takes its `id` for the kernel's."""

    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    purpose: object = None  # when the class moves on to something else, the page follows
    opened: float = field(default_factory=time.monotonic)
    heard: float = field(default_factory=time.monotonic)
    socket: WebSocketHandler | None = None
    rendered: asyncio.Event = field(default_factory=asyncio.Event)
    dropped: bool = False  # its socket closed, so a message may have been lost
    left: bool = False

    @property
    def is_live(self) -> bool:
        return not (self.left or self.dropped)

    @property
    def is_abandoned(self) -> bool:
        patience = GOODBYE_SECONDS if self.left else SILENCE_SECONDS
        is_connected = self.socket is not None and self.is_live
        is_silent = time.monotonic() - self.heard > patience
        return self.rendered.is_set() and is_silent and not is_connected

    def hear(self) -> None:
        self.heard = time.monotonic()

    def hang_up(self) -> None:
        self.dropped = True
        if self.socket:
            self.socket.close()


@dataclass
class Seat:
    kernel: Kernel
    page: OpenPage
    rendering: asyncio.Lock = field(default_factory=asyncio.Lock)


class Seats:
    """Seats by their owner: a pupil's token, or one of `TEACHERS`."""

    def __init__(self, pool: Pool, expected: int, cap: int = MAX_PUPIL_PAGES) -> None:
        self._pool, self._expected, self._cap = pool, expected, cap
        self._seats: dict[str, Seat] = {}

    def get(self, owner: str) -> Seat | None:
        return self._seats.get(owner)

    @property
    def _pupils(self) -> int:
        return len(self._seats.keys() - TEACHERS)

    def has_room_for(self, owner: str) -> bool:
        return owner in self._seats or owner in TEACHERS or self._pupils < self._cap

    def is_in_use(self, owner: str) -> bool:
        return owner in self._seats and self._seats[owner].page.is_live

    def for_teacher(self) -> str:
        """A seat that the teacher has left, else a new one, else the oldest."""
        free = [owner for owner in TEACHERS if not self.is_in_use(owner)]
        if free:
            return max(free, key=lambda owner: owner in self._seats)
        return min(TEACHERS, key=lambda owner: self._seats[owner].page.opened)

    def open(self, owner: str, purpose: object) -> Seat:
        if not self.has_room_for(owner):
            raise FullError
        page = OpenPage(purpose=purpose)
        if seat := self._seats.get(owner):
            seat.page.hang_up()
            seat.page = page
        else:
            seat = self._seats[owner] = Seat(self._pool.take(), page)
        return seat

    async def tend(self) -> None:
        """Free the seats of those who have gone, and keep kernels warm for those to come."""
        for owner, seat in list(self._seats.items()):
            if await self._pool.is_dead(seat.kernel) or seat.page.is_abandoned:
                del self._seats[owner]
                seat.page.hang_up()
                await self._pool.discard(seat.kernel)
        has_teacher = len(self._seats) > self._pupils
        to_come = max(0, self._expected - self._pupils) + (not has_teacher)
        await self._pool.keep(to_come + SPARE_KERNELS)

    def close(self) -> None:
        self._pool.close()
        for seat in self._seats.values():
            seat.kernel.cancel()
