"""A server for tests that shows the course's pages with the light host behind them.

A page under `carte serve` takes four seconds of processor time to open, for its kernel and for
Voilà's scripts. This server has the same addresses, templates, styles and widgets, and needs a
fifth of that. Use it to test a widget or a lesson, and `carte serve` to test Voilà or the kernel.
"""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cardlib.course.contents import NOTEBOOKS
from cardlib.locale import LANGUAGES
from cardlib.own import Course
from cardlib.pages.host import Host
from cardlib.ui.assets import script
from carte.site.runtime import program
from carte.web.links import ServedLinks
from carte.web.rendering import ASSETS, Pages

COURSE = Course()
LINKS = ServedLinks("/", "/assets")
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FILES = {name: path.read_bytes() for name, path in ASSETS.items()} | {
    "view.js": script(),
    "light_server.js": Path(__file__).with_suffix(".js").read_bytes(),
}
SCRIPT = '<script type="module" src="/assets/light_server.js"></script>'


def language_of(handler):
    """Returns the language that the address asks for, or else the browser's."""
    wish = handler.get_query_argument("lang", handler.request.headers.get("Accept-Language", ""))
    return wish[:2] if wish[:2] in LANGUAGES else "en"


def find(path, preferred):
    """Returns the notebook at this path, and its language."""
    for language in (preferred, *LANGUAGES):
        for entry in COURSE.entries(language):
            if entry.path(language) == path:
                return entry, language
    raise HTTPError(404)


class HomeHandler(RequestHandler):
    def get(self):
        self.write(Pages(COURSE, LINKS, language_of(self)).home())


class FileHandler(RequestHandler):
    def get(self, name):
        self.set_header("Content-Type", TYPES[Path(name).suffix])
        self.write(FILES[name])


class NotebookHandler(RequestHandler):
    def get(self, path):
        entry, language = find(path, language_of(self))
        page = Pages(COURSE, LINKS, language).notebook(entry)
        self.write(page.replace("</body>", f"{SCRIPT}</body>"))


class WidgetSocket(WebSocketHandler):
    """Runs one page's cells, sends their outputs, and then answers for their widgets."""

    def open(self, path):
        self.set_nodelay(True)
        page = program(*find(path, language_of(self)), COURSE)
        self.host = host = Host(page, (NOTEBOOKS / path).parent)
        outputs = [
            {"cell": cell, "html": host.static_output(cell), "isLive": bool(host.session(cell))}
            for cell, _source in page["cells"]
        ]
        self.send({"outputs": outputs})

    def on_message(self, text):
        cell, message = json.loads(text)
        reply = json.loads(self.host.answer(cell, json.dumps(message)))
        self.send({"cell": cell, "reply": reply})

    def send(self, message):
        # A test may close its page while a reply is on the way, and that is no error.
        with suppress(WebSocketClosedError):
            self.write_message(message).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )


async def main():
    routes = [
        ("/", HomeHandler),
        ("/assets/(.*)", FileHandler),
        ("/voila/render/(.*)/channels", WidgetSocket),
        ("/voila/render/(.*)", NotebookHandler),
    ]
    sockets = bind_sockets(0, "127.0.0.1")
    HTTPServer(Application(routes, websocket_max_message_size=2**26)).add_sockets(sockets)
    print(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
