"""Opens the user's own copy of the notebooks in JupyterLab, for `carte lab`."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2.ext import Extension
from traitlets.config import Config

from cardlib.course.contents import entries
from cardlib.errors import N_, InputError
from cardlib.locale import USUAL_LANGUAGE, _, language
from cardlib.own.copies import refresh
from carte.web.compat import compat_script

_JUPYTER_DATA = Path(__file__).parent / "lab_data"  # holds the template for the Voilà button


class CompatInLab(Extension):
    """Adds the script for older browsers to JupyterLab's page, whose template has no hook."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return source.replace("</title>", f"</title>{{% raw %}}{compat_script()}{{% endraw %}}", 1)


def _without_announcements(_handler: object, page_config: dict[str, Any]) -> dict[str, Any]:
    """Turns off JupyterLab's offer to fetch news, which it makes even when there is no source."""
    disabled = [*page_config["disabledExtensions"], "@jupyterlab/apputils-extension:announcements"]
    return page_config | {"disabledExtensions": disabled}


def _without_outside_links(html: str) -> str:
    """Drops stylesheets on other hosts: a page stays blank while a poor network fetches them."""
    return re.sub(r'<link [^>]*href="https://[^>]*>', "", html)


def _with_bundled_mathjax(page_config: dict[str, Any], **_rest: Any) -> dict[str, Any]:
    """Makes Voilà use the MathJax among its own scripts, as it does when it is given no other."""
    return page_config | {"fullMathjaxUrl": None, "mathjaxConfig": None}


def _preview_config() -> Config:
    """Returns the settings with which the Voilà button works offline and in older browsers."""
    config = Config()
    config.VoilaConfiguration.template = "ti-vitti"
    config.VoilaExporter.filters = {"without_outside_links": _without_outside_links}
    config.VoilaConfiguration.resources = {"compat_script": compat_script()}
    config.VoilaConfiguration.page_config_hook = _with_bundled_mathjax
    config.VoilaConfiguration.show_tracebacks = True  # The code is the user's own.
    # The `hub` extra's extension needs JupyterLab's file browser, and fails without it.
    config.VoilaConfiguration.extension_denylist = ["@jupyterhub/jupyter-server-proxy"]
    return config


def open_lab(
    folder: Path, open_browser: bool = True, report: Callable[[str], object] = print
) -> None:
    """Brings the copies in the folder up to date, and runs JupyterLab there until it is stopped."""
    from jupyterlab.labapp import LabApp

    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        own = sorted(folder.glob("[!.]*.ipynb"), key=lambda path: path.stat().st_mtime)
        copies = refresh(folder)
    except OSError as error:
        raise InputError(
            N_("I can't copy the notebooks to {folder}: {reason}."),
            folder=folder,
            reason=error.strerror,
        ) from error
    added = len(copies.added)
    report(_("Your notebooks are in {folder} (new: {count}).", folder=folder, count=added))
    for line in copies.lines():
        report(line)

    options = [
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.ip=127.0.0.1",  # As `carte serve`, whose home page reads this host's cookies.
        "--ServerApp.kernel_spec_manager_class=carte.serve.kernels.OwnPython",
        "--allow-root",  # Containers often have no other user. The token is still needed.
        # JupyterLab would otherwise ask other hosts for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if not open_browser:
        options.append("--no-browser")
    # A first visit opens the user's latest notebook, or lesson 1. Later ones restore what was open.
    if added:
        first = quote(own[-1].name) if own else entries()[0].path(language())
        options.append(f"--LabApp.default_url=/lab/tree/{first}")
    # Voilà looks for templates only on Jupyter's path.
    paths = filter(None, [str(_JUPYTER_DATA), os.environ.get("JUPYTER_PATH")])
    os.environ["JUPYTER_PATH"] = os.pathsep.join(paths)
    os.environ[USUAL_LANGUAGE] = language()
    settings = {"page_config_hook": _without_announcements}
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        options, tornado_settings=settings, config=_preview_config()
    )
    server.web_app.settings["lab_jinja2_env"].add_extension(CompatInLab)
    server.start()
