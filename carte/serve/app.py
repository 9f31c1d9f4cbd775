"""Sets Voilà up to serve the course, and nothing else."""

import logging
import re
import secrets
import socket
import sys
import threading
import webbrowser
from functools import partial
from pathlib import Path
from typing import Any

from jupyterlab_server.config import get_federated_extensions
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import RedirectHandler
from traitlets import Instance, Integer, Unicode
from traitlets.config import Config
from voila.app import Voila

from cardlib.art.formulas import with_formulas
from cardlib.course.contents import NOTEBOOKS, without
from cardlib.course.notebook import LAB_ONLY
from cardlib.errors import N_, InputError
from cardlib.locale import _
from cardlib.own.prose import markdown_html
from carte.serve.class_process import ClassProcess
from carte.serve.handlers import (
    FreeKernelHandler,
    KernelSocketHandler,
    NotebookHandler,
)
from carte.serve.kernel_limit import MAX_PAGES, KernelLimit
from carte.serve.kernels import PageClient, PageKernels, PagePython
from carte.serve.own import Checks, course_now
from carte.serve.proxy import storage_path
from carte.serve.teacher_tools import (
    HomeHandler,
    StartClassHandler,
    TeachersPaperHandler,
    TeacherTools,
    TeacherToolsHandler,
)
from carte.web.assets import AssetHandler, Assets, files_under
from carte.web.handlers import NotFoundHandler, ServerSetup
from carte.web.links import ServedLinks
from carte.web.listening import EVERYWHERE, LOOPBACK, allow_open_files, listen, url_of
from carte.web.rendering import ASSETS, templates_of
from carte.web.stopping import CHECK_SECONDS, StopRequest

__all__ = ["CourseApp"]

# The only JupyterLab extensions that a page loads, whatever else is installed.
EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
]
TOOLS_PAGE = "teach"
MAX_BODY_BYTES = 10_000  # No page posts more than a short form; Tornado would take 100 MB.


def _cells_of_the_page(_request: object, notebook: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    return without(LAB_ONLY, notebook)


def _is_not_the_ping_warning(record: logging.LogRecord) -> bool:
    """Hides a warning: Jupyter pings by itself, and the timeout that it advises cuts pages off."""
    return "websocket_ping_timeout" not in record.getMessage()


def _bind_file(path: str) -> socket.socket:
    from tornado.netutil import bind_unix_socket  # Windows has none.

    try:
        return bind_unix_socket(path)
    except (OSError, ValueError) as error:
        problem = N_("I can't listen on {path}: {reason}.")
        raise InputError(problem, path=path, reason=str(error)) from error


class CourseApp(Voila):  # type: ignore[misc]
    """The server behind `carte serve`: Voilà with the course's pages, routes and limits."""

    max_pages = Integer(MAX_PAGES, help="How many pages may have a kernel at once.")
    socket_file = Unicode("", help="A Unix socket to listen on, in place of a port.")
    own_folder = Instance(Path, allow_none=True, help="A teacher's own notebooks.")

    stop_request: StopRequest

    @classmethod
    def run(cls, notebooks: Path = NOTEBOOKS, **traits: Any) -> None:
        """Serves until it is stopped. The traits are this class's and Voilà's, such as `port`."""
        logging.getLogger("tornado.general").addFilter(_is_not_the_ping_warning)
        allow_open_files()
        # No config files: the user's settings for their own Voilà are not meant for the course.
        app = cls(root_dir=str(notebooks), config_file_paths=[], log_level=logging.ERROR, **traits)
        app.update_config(app.course_config())
        app.initialize([])
        # In place of Voilà's handler, which knows only SIGTERM and needs Tornado 6.
        app.stop_request = StopRequest()
        app.start()

    def course_config(self) -> Config:
        """Returns the settings in which the course differs from a stock Voilà."""
        config = Config()
        config.VoilaConfiguration.allow_template_override = "NO"
        config.VoilaConfiguration.allow_theme_override = "NO"
        config.VoilaConfiguration.extension_allowlist = EXTENSIONS
        config.VoilaConfiguration.kernel_spec_manager_class = PagePython
        config.VoilaConfiguration.multi_kernel_manager_class = PageKernels
        config.VoilaConfiguration.prelaunch_hook = _cells_of_the_page
        config.VoilaConfiguration.show_tracebacks = True  # the template shows only the message
        config.VoilaExporter.filters = {
            "markdown_html": markdown_html,
            "with_formulas": with_formulas,
        }
        config.AsyncKernelManager.client_factory = PageClient
        # For pages that vanish without freeing their kernel. A connected page is never culled.
        config.MappingKernelManager.cull_idle_timeout = 300
        config.MappingKernelManager.cull_interval = 30
        if sys.platform != "win32":
            # Kernels that start together can be given each other's TCP ports. A message to such
            # a port blocks for good, and the whole server with it. Files have no such race.
            config.KernelManager.transport = "ipc"
            config.Voila.connection_dir_root = "/tmp"  # macOS's own is too long for a socket's path
        return config

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths = [str(Path(__file__).parent / "voila_template")]
        files = ASSETS | files_under(Path(__file__).parent / "static", "serve")
        for folder in reversed(self.static_paths):
            files |= files_under(Path(folder), "voila")
        installed = get_federated_extensions(self.labextensions_path)
        for name in EXTENSIONS:
            files |= files_under(Path(installed[name]["ext_path"]), f"extensions/{name}")
        self.assets = Assets(files)

    def _server_setup(self) -> ServerSetup:
        base = self.base_url
        assets_url = f"{base}assets/{self.assets.edition}"
        # Behind a proxy, or on one network address alone, no request comes from "this computer".
        is_local = base == "/" and self.ip in (*LOOPBACK, *EVERYWHERE) and not self.socket_file
        return ServerSetup(
            listening_on=self.ip,
            links=ServedLinks(base, assets_url, storage_path=storage_path(base)),
            templates=templates_of("carte.serve"),
            course=partial(course_now, Path(self.root_dir), self.own_folder),
            # An address proves too little: a proxy, or another account, comes from loopback too.
            teacher_key=secrets.token_urlsafe(18) if is_local else "",
            session_secret=secrets.token_urlsafe(),
            allows_proxy=True,
        )

    def init_settings(self) -> dict[str, Any]:
        self.setup = self._server_setup()
        self.teacher_tools = TeacherTools(ClassProcess(self.own_folder))
        return {
            **super().init_settings(),
            "setup": self.setup,
            "assets": self.assets,
            "checks": Checks(),
            "teacher_tools": self.teacher_tools,
            "kernel_limit": KernelLimit(self.max_pages, self.kernel_manager),
            "compress_response": True,
            # On loopback, refuse requests that were addressed to another host's name.
            # A proxy passes on its own, so there `PageHandler.is_misnamed` decides.
            "allow_remote_access": self.ip not in LOOPBACK or self.base_url != "/",
            "default_handler_class": NotFoundHandler,
        }

    def routes(self) -> list[tuple[Any, ...]]:
        """Returns the routes, with patterns relative to the base URL. The first match wins."""
        voila = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            ("", HomeHandler),
            (TOOLS_PAGE, TeacherToolsHandler),
            (f"{TOOLS_PAGE}/class", StartClassHandler),
            (rf"{TOOLS_PAGE}/paper/([\w-]+)", TeachersPaperHandler),
            (r"assets/\w+/(.*)", AssetHandler),
            (r"voila/render/(.*)", NotebookHandler, voila),
            (r"api/kernels/(?P<kernel_id>[\w-]+)/channels", KernelSocketHandler),
            (r"voila/api/shutdown/(.*)", FreeKernelHandler, {"leaving": set()}),
        ]

    def init_handlers(self) -> list[tuple[Any, ...]]:
        # Of Voilà's own routes only the kernels' are kept: no file tree, no files.
        kernels = [rule for rule in super().init_handlers() if "/api/kernels/" in str(rule[0])]
        base = re.escape(self.base_url)
        ours = [(base + pattern, *rest) for pattern, *rest in self.routes()]
        home = (base.removesuffix("/"), RedirectHandler, {"url": self.base_url, "permanent": False})
        return [*ours, *kernels, home]

    @property
    def url(self) -> str:
        """The home page's address on this machine."""
        return url_of(self.ip, self.port, self.base_url)

    def announce(self) -> None:
        """Prints the course's address and opens it in a browser, once the server listens."""
        print(_("The course is at {url}", url=self.socket_file or self.url))
        key = f"?key={self.setup.teacher_key}" if self.setup.teacher_key else ""
        if key:
            print(_("To print, or to start a class: {url}", url=self.url + TOOLS_PAGE + key))
        print(_("Press Ctrl+C to stop."), flush=True)
        if self.open_browser and not self.socket_file:
            threading.Thread(target=webbrowser.open, args=[self.url + key], daemon=True).start()

    def listen(self) -> None:
        try:
            HTTPServer(self.app, max_body_size=MAX_BODY_BYTES).add_sockets(self._bind())
            self.ioloop = IOLoop.current()
            PeriodicCallback(self._stop_if_asked, 1000 * CHECK_SECONDS).start()
            self.announce()
            self.ioloop.start()
        finally:
            self.teacher_tools.class_process.end()
            self.stop()

    def _stop_if_asked(self) -> None:
        if self.stop_request.is_made:
            self.ioloop.stop()

    def stop(self) -> None:
        # Voilà removes this folder first, and leaves the kernels running if it has gone.
        self.connection_dir = self.kernel_manager.ensure_folder()
        super().stop()

    def _bind(self) -> list[socket.socket]:
        if self.socket_file and sys.platform != "win32":
            return [_bind_file(self.socket_file)]
        # Voilà would try other ports, but a browser keeps progress for one port only.
        sockets = listen(self.ip, self.port, self.base_url)
        self.port: int = sockets[0].getsockname()[1]
        return sockets
