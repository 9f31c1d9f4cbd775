"""Seats and the pool of kernels, with a kernel manager that starts no process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import pytest

from cardlib.classroom.server.pool import Pool
from cardlib.classroom.server.seats import (
    MAX_PUPIL_PAGES,
    SILENCE_SECONDS,
    SPARE_KERNELS,
    TEACHERS,
    FullError,
    Seats,
)


class Manager(dict):
    """Whether each kernel is alive, by its id."""

    ids = count()

    async def start_kernel(self, **options):
        self[kernel_id := next(self.ids)] = True
        return kernel_id

    async def shutdown_kernel(self, kernel_id, now):
        del self[kernel_id]

    def get_kernel(self, kernel_id):
        return SimpleNamespace(is_alive=lambda: asyncio.sleep(0, self[kernel_id]))


class InstantPool(Pool):
    async def _wait_for(self, kernel_id):
        pass


@pytest.fixture
def manager():
    return Manager()


@pytest.fixture
def seats(manager):
    return Seats(InstantPool(manager), expected=3)


def run(scenario):
    """In a thread, since Playwright may have a loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, scenario()).result()


async def settle(seats):
    await seats.tend()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


BASELINE = 3 + 1 + SPARE_KERNELS


def test_the_cap_is_above_60_and_spares_the_seated_and_the_teacher(seats):
    async def scenario():
        first, *_ = (seats.open(f"pupil {n}", None) for n in range(MAX_PUPIL_PAGES))
        with pytest.raises(FullError):
            seats.open("one too many", None)
        assert seats.open("pupil 0", None) is first
        for _page in range(10):
            seats.open(seats.for_teacher(), None)
        assert all(map(seats.is_in_use, TEACHERS))

    assert MAX_PUPIL_PAGES > 60
    run(scenario)


def test_joining_starts_no_kernel_and_a_silent_page_gives_its_own_back(seats, manager):
    async def scenario():
        await settle(seats)
        warm = set(manager)
        asleep, awake = seats.open("asleep", None), seats.open("awake", None)
        await settle(seats)
        assert set(manager) == warm
        awake.page.socket = object()
        for seat in (asleep, awake):
            seat.page.rendered.set()
            seat.page.heard -= SILENCE_SECONDS + 1
        await settle(seats)
        assert (seats.get("asleep"), seats.get("awake")) == (None, awake)
        assert asleep.kernel.result() not in manager
        assert len(manager) == BASELINE

    run(scenario)


def test_a_kernel_that_dies_as_it_starts_is_started_again(manager):
    died = []

    class UnluckyPool(Pool):
        async def _wait_for(self, kernel_id):
            if not died:
                died.append(kernel_id)
                raise RuntimeError("Kernel died before replying to kernel_info")

    async def scenario():
        kernel_id = await UnluckyPool(manager).take()
        assert [kernel_id] == list(manager) != died

    run(scenario)


def test_a_kernel_that_dies_waiting_is_never_handed_out(seats, manager):
    async def scenario():
        await settle(seats)
        manager.update(dict.fromkeys(manager, False))
        await settle(seats)
        assert list(manager.values()) == [True] * BASELINE
        assert manager[await seats.open("pupil", None).kernel]

    run(scenario)
