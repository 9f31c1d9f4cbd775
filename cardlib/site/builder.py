"""The steps of a build. The site is made elsewhere, and reaches its folder only when whole."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlib.errors import N_, InputError
from cardlib.locale import _
from cardlib.site import downloads, folders, lite, programs
from cardlib.site.licences import write_licences
from cardlib.site.pages import write_pages
from cardlib.site.runtime import Runtime

STEPS = 6


def build(folder: Path, report: Callable[[str], object] = print) -> None:
    """Write the site in `folder`, which is new, empty, or holds an earlier site."""
    numbers = iter(range(1, STEPS + 1))

    def step(what: str) -> None:
        report(f"[{next(numbers)}/{STEPS}] {what}")

    try:
        folders.check(folder)
        programs.check()
        with TemporaryDirectory() as temporary:
            site = _make(Path(temporary), step)
            step(_("Copying the site to its folder…"))
            folders.install(site, folder)
    except OSError as error:
        raise InputError(
            N_("I can't write in {folder}: {reason}."),
            folder=error.filename or folder,
            reason=error.strerror,
        ) from error
    report(
        _(
            "The site is in {folder}. Copy it to any web host, or try it here with:",
            folder=folder.resolve(),
        )
    )
    report(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')


def _make(work: Path, step: Callable[[str], None]) -> Path:
    site = work / "site"
    step(_("Downloading Python for the browser (only the first time)…"))
    pyodide, wheels = downloads.pyodide(), downloads.wheels()
    step(_("Compiling the course…"))
    runtime = Runtime.compile(pyodide, work / "runtime")
    step(_("Drawing the first boards…"))
    outputs = runtime.first_outputs()
    step(_("Building JupyterLite…"))
    python = folders.publish(site, runtime.files())
    lite.write_lite(site, work / "lite", python, pyodide, wheels)
    step(_("Writing the pages…"))
    write_pages(site, python, runtime.course, outputs, write_licences(site, wheels))
    return site
