"""The handlers that show a notebook, connect it to its kernel, and free that kernel."""

import asyncio
import re
from functools import partial
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, authenticated
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from cardlib.course.contents import Entry
from cardlib.course.notebook import Notebook
from cardlib.locale import LANGUAGES
from cardlib.pages.checking import CheckStatus
from carte.serve.own import OneNotebook
from carte.web.handlers import PageHandler

# Voilà gives a kernel's id only to its template, so the id is read back from the page.
KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')
# If a kernel dies as it starts, Voilà waits for ever.
START_LIMIT_SECONDS = 300


class JupyterPageHandler(PageHandler, JupyterHandler):
    """The base of this server's pages, which also pass Jupyter's checks of the host and of XSRF."""

    def check_host(self) -> bool:
        return super().check_host() and not self.is_misnamed


class NotebookHandler(JupyterPageHandler, TornadoVoilaHandler):  # type: ignore[misc]
    """Sends the text at once; Voilà then starts a kernel and streams the outputs after it."""

    kernel_id: str | None = None
    abandoned = False
    _contents: OneNotebook | None = None

    @property
    def contents_manager(self) -> Any:
        """The object from which Voilà reads the notebook."""
        return self._contents or super().contents_manager

    @authenticated
    async def get(self, path: str) -> None:
        entry, language = self._find(path)
        notebook, flaws = self.course.notebook(entry, language), ""
        if notebook.is_own:
            result = await self.settings["checks"].of(self.course, notebook, language)
            if result.verdict is CheckStatus.BROKEN:
                self.finish(self.pages(language).notebook(entry, "broken.html", result=result))
                return
            self._contents, flaws = OneNotebook(notebook, language), result.cause
        self.page_config_hook = partial(self._page_config, notebook)
        page = self.pages(language).notebook(entry, "served.html", flaws=flaws)
        body, end, rest = page.rpartition("</body>")
        if not self.settings["kernel_limit"].admit():
            self.set_status(503)
            self.finish(self.pages(language).error(503))
            return
        try:
            self.xsrf_token  # noqa: B018 - reading it sets the cookie that frees the kernel later
            self.write(body)
            self.flush()
            async with asyncio.timeout(START_LIMIT_SECONDS):
                await self._stream_outputs(path)
        finally:
            self.settings["kernel_limit"].loaded(self.kernel_id)
            if self.abandoned and self.kernel_id and self.kernel_id in self.kernel_manager:
                await self.kernel_manager.shutdown_kernel(self.kernel_id)  # type: ignore[no-untyped-call]
        self.finish(end + rest)

    def _page_config(
        self, notebook: Notebook, stock: dict[str, Any], **_rest: Any
    ) -> dict[str, Any]:
        """Makes Voilà's scripts fetch their parts from the course's cached assets."""
        links = self.settings["setup"].links
        # A teacher's slider may redraw a formula. With no address, Voilà uses its own MathJax.
        has_widgets = notebook.is_own and "ipywidgets" in notebook.needs
        return stock | {
            "fullStaticUrl": links.asset("voila"),
            "fullLabextensionsUrl": links.asset("extensions"),
            "fullMathjaxUrl": None if has_widgets else links.asset("serve/no-mathjax.js"),
            "mathjaxConfig": None,
        }

    async def _stream_outputs(self, path: str) -> None:
        async for html in self.get_generator(path):
            if not self.kernel_id and (found := KERNEL_ID.search(html)):
                self.kernel_id = found[1]
            self.write(html)
            self.flush()

    def on_connection_close(self) -> None:
        self.abandoned = True
        super().on_connection_close()

    def _find(self, path: str) -> tuple[Entry, str]:
        for code in (self.language(), *LANGUAGES):
            for entry in self.course.entries(code):
                if entry.path(code) == path:
                    return entry, code
        raise HTTPError(404)


class KernelSocketHandler(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """Voilà's WebSocket to a kernel, with no delay on small messages."""

    async def open(self, kernel_id: str) -> None:
        # Or each reply waits up to 40 ms, until the "busy" message before it is acknowledged.
        self.set_nodelay(True)
        await super().open(kernel_id)


class FreeKernelHandler(VoilaShutdownKernelHandler):  # type: ignore[misc]
    """Frees a closed page's kernel. A page may ask twice; see kernel.js."""

    def initialize(self, leaving: set[str]) -> None:
        self.leaving = leaving

    @authenticated
    async def post(self, kernel_id: str) -> None:
        if kernel_id in self.kernel_manager and kernel_id not in self.leaving:
            self.leaving.add(kernel_id)
            try:
                await self.kernel_manager.shutdown_kernel(kernel_id)
            finally:
                self.leaving.remove(kernel_id)
        self.set_status(204)
