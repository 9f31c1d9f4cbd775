"""Servers and a browser for the benchmarks, all on loopback."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, sync_playwright
from tornado.testing import bind_unused_port

from tests.serving import Server, running

# Stock Voilà links to a CDN. With no name resolving, that fails at once and nothing leaves.
NO_OUTSIDE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

ONE_BUTTON = """
import ipywidgets
button, label = ipywidgets.Button(description="Tap"), ipywidgets.Label("0")
button.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
ipywidgets.VBox([button, label])
"""


@contextmanager
def chromium() -> Iterator[Browser]:
    path = os.environ.get("CARTE_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[NO_OUTSIDE])


def course() -> AbstractContextManager[Server]:
    return running([sys.executable, "-m", "cardlib", "serve", "--port=0", "--no-browser"])


@contextmanager
def stock_voila() -> Iterator[Server]:
    """Voilà as it comes, serving one ipywidgets button and its label."""
    probe, port = bind_unused_port()
    probe.close()
    with tempfile.TemporaryDirectory() as folder:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_BUTTON)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "", "language": "python"}
        nbformat.write(notebook, path := Path(folder, "button.ipynb"))
        options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
        with running([sys.executable, "-m", "voila", str(path), *options]) as server:
            yield server
