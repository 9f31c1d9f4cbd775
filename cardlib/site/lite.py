"""JupyterLite, with every notebook and with packages that load when they are first imported."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode

from cardlib.contents import read
from cardlib.locale import LANGUAGES
from cardlib.serve.lab import copy_notebooks
from cardlib.site import archives
from cardlib.site.folders import publish, write
from cardlib.site.programs import run
from cardlib.site.runtime import LOCK, STDLIB, lock
from cardlib.site.wheels import Wheel

FOLDER = "lite"  # JupyterLite names the store of edited notebooks after it: it can never change.
PAGE = f"{FOLDER}/lab/index.html"
ONLY_EXTENSIONS = ("jupyterlab-widgets", "jupyterlite-pyodide-kernel")
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def address(notebook: str) -> str:
    return f"{PAGE}?{urlencode({'path': notebook}, safe='/')}"


def write_lite(site: Path, work: Path, python: str, pyodide: Path, wheels: Sequence[Wheel]) -> None:
    """`python` is the site's folder with the runtime, which the pages share."""
    for notebook in copy_notebooks(work / "files"):
        _adapt(notebook)
    packages = publish(site, _packages(pyodide, wheels))
    write(work / "jupyter-lite.json", json.dumps(_settings(python, packages)))
    options = {
        "output_dir": str(site / FOLDER),
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        # Whatever else is installed on this computer stays out.
        "ignore_sys_prefix": True,
        "federated_extensions": [str(wheel.path) for wheel in wheels if wheel.is_extension],
    }
    write(work / "jupyter_lite_config.json", json.dumps({"LiteBuildConfig": options}))
    run("jupyterlite_core", "build", cwd=work)


def _adapt(path: Path) -> None:
    """This kernel does not run in its notebook's folder, so the code must name the language."""
    notebook, language = read(path), path.parent.name
    notebook["metadata"]["kernelspec"] = KERNEL
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if code and language in LANGUAGES:
        choice = f'from cardlib.locale import set_language\n\nset_language("{language}")\n\n'
        code[0]["source"] = choice + "".join(code[0]["source"])
    write(path, json.dumps(notebook, indent=1, ensure_ascii=False))


def _packages(pyodide: Path, wheels: Sequence[Wheel]) -> dict[str, bytes]:
    files = {STDLIB: (pyodide / STDLIB).read_bytes()}
    listed: dict[str, object] = {}

    def add(
        name: str, number: str, file: str, code: bytes, imports: list[str], needs: Iterable[str]
    ) -> None:
        files[file] = code
        listed[name] = {
            "name": name,
            "version": number,
            "file_name": file,
            "sha256": sha256(code).hexdigest(),
            "imports": imports,
            "depends": sorted(needs),
            "install_dir": "site",
            "package_type": "package",
        }

    wanted = {wheel.name: wheel for wheel in wheels if wheel.name not in ONLY_EXTENSIONS}
    for name, wheel in wanted.items():
        needs = wheel.requires().intersection(wanted)
        add(name, wheel.version, wheel.path.name, wheel.path.read_bytes(), wheel.imports(), needs)
    ours = "tivitti-course"
    add(ours, version(ours), "course.zip", archives.course(), ["cardlib"], ["anywidget"])
    return files | {LOCK: lock(pyodide, listed)}


def _settings(python: str, packages: str) -> dict[str, object]:
    kernel = {
        "pyodideUrl": f"./../{python}/python.js",
        "loadPyodideOptions": {
            "lockFileURL": f"../{packages}/{LOCK}",
            "stdLibURL": f"../{packages}/{STDLIB}",
        },
        "disablePyPIFallback": True,
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "Ti vitti!",
            "exposeAppInBrowser": True,
            # It takes any service worker for its own, and unregisters all of the host's others.
            "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        },
    }
