"""Kernels that are started before anybody needs them.

Voilà's own pool holds finished pages of one notebook each, and Jupyter's culler kills them as they
wait. These have run no notebook yet, so they suit any page, and nothing culls them.
"""

import asyncio
import logging
import os
from collections import deque
from contextlib import suppress
from typing import Any, TypeAlias

Kernel: TypeAlias = "asyncio.Task[str]"  # its id, once it is warm

WARM_UP = "from cardlib.classroom.kernel import warm_up; warm_up()"
START_LIMIT_SECONDS = 120


class Pool:
    def __init__(self, manager: Any) -> None:
        self._manager = manager
        self._spare: deque[Kernel] = deque()
        # A few at a time: the first pupil need not wait for the thirtieth kernel.
        self._starting = asyncio.Semaphore((os.cpu_count() or 2) + 1)

    def take(self) -> Kernel:
        """The kernel that is nearest to being ready."""
        return self._spare.popleft() if self._spare else asyncio.create_task(self._start())

    async def keep(self, spare: int) -> None:
        """Replace the kernels that have died, and have this many waiting."""
        for kernel in list(self._spare):
            if await self.is_dead(kernel) and kernel in self._spare:
                self._spare.remove(kernel)
                await self.discard(kernel)
        while len(self._spare) < spare:
            self._spare.append(asyncio.create_task(self._start()))

    async def is_dead(self, kernel: Kernel) -> bool:
        if not kernel.done():
            return False
        if kernel.cancelled() or kernel.exception():
            return True
        return not await self._manager.get_kernel(kernel.result()).is_alive()

    async def discard(self, kernel: Kernel) -> None:
        if not kernel.cancel() and not kernel.cancelled() and not kernel.exception():
            await self._manager.shutdown_kernel(kernel.result(), now=True)

    def close(self) -> None:
        """Start no more. Those that are running are the kernel manager's to stop."""
        for kernel in self._spare:
            kernel.cancel()

    async def _start(self) -> str:
        async with self._starting:
            # On Windows a kernel's ports are picked before it starts, and may be taken meanwhile.
            with suppress(RuntimeError):
                return await self._launch()
            return await self._launch()

    async def _launch(self) -> str:
        kernel_id: str = await self._manager.start_kernel(
            kernel_name="python3", extra_arguments=[f"--IPKernelApp.exec_lines={WARM_UP}"]
        )
        try:
            await self._wait_for(kernel_id)
        except BaseException as error:
            if isinstance(error, Exception):
                logging.getLogger(__name__).error("A kernel did not start: %s", error)
            if kernel_id in self._manager:
                await self._manager.shutdown_kernel(kernel_id, now=True)
            raise
        return kernel_id

    async def _wait_for(self, kernel_id: str) -> None:
        kernel = self._manager.get_kernel(kernel_id)
        client = kernel.client()
        client.start_channels(stdin=False, hb=False, control=False)
        try:
            await client.wait_for_ready(timeout=START_LIMIT_SECONDS)
        finally:
            client.stop_channels()
        # Jupyter parses every message to tell whether a kernel is busy. That serves its culler,
        # and has it connect a page to a "busy" kernel without checking that replies get through.
        self._manager.stop_watching_activity(kernel_id)
        kernel.execution_state = "idle"
