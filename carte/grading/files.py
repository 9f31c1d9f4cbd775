"""Reads the files in a folder or a ZIP of hand-ins. Nothing is unpacked onto the disk."""

import os
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path
from typing import IO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from cardlib.art.html import Html
from cardlib.course.notebook import MAX_MEGABYTES, Cell, cannot_read, contents_of, readable
from cardlib.errors import N_, InputError
from cardlib.locale import explain
from cardlib.ui.files import UserFile

MOST_FILES = 5000
MOST_UNPACKED_MEGABYTES = 2000
MOST_CODE_KILOBYTES = 1000
OUR_PAGE = Html('<meta name="generator" content="carte grade">')

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv"}
# A browser may add ".txt" or ".json" to a notebook's name, and Colab's may have no ending.
_NOTEBOOK_ENDINGS = ("", ".ipynb", ".json", ".txt")
_ENDING = re.compile(r"(\.ipynb)?(\.[a-z][a-z0-9]{1,4})?$|(\.IPYNB|\.PDF|\.ZIP|\.PY)$")
_ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, RuntimeError, ValueError, zlib.error)
_BAD_ZIP = N_("This ZIP is damaged, has a password, or is packed in a way that I can't read.")

Place = tuple[str, ...]  # a file's folders, and then its name


@dataclass(frozen=True, eq=False)
class HandedFile:
    """One file among the hand-ins: its code, or the reason why it has none."""

    place: Place
    cells: tuple[Cell, ...] = ()
    problem: InputError | None = None

    @property
    def name(self) -> str:
        return self.place[-1]

    @property
    def stem(self) -> str:
        return _ENDING.sub("", self.name, count=1)

    @property
    def is_script(self) -> bool:
        return self.name.lower().endswith(".py")

    @property
    def is_notebook(self) -> bool:
        """Whether it is a notebook, or is named as one."""
        return self.name.lower().endswith(".ipynb") or bool(self.cells and not self.is_script)

    @cached_property
    def code(self) -> str:
        return "\n".join(cell.source for cell in self.cells)


def handed_files(source: Path, key: Path | None = None) -> list[HandedFile]:
    """Reads a folder, a ZIP or one notebook. The teacher's key may lie among the hand-ins."""
    if not source.exists():
        raise InputError(N_("There is no folder or ZIP {path}."), path=source)
    try:
        if source.is_dir():
            return [one for path in _walk(source, key) for one in _from_disk(source, path)]
        if source.suffix.lower() != ".zip":
            return list(_from_disk(source.parent, source))
        with source.open("rb") as file:
            return list(_from_zip((), file))
    except (InputError, OSError) as error:
        problem = explain(error if isinstance(error, InputError) else cannot_read(error))
        raise InputError(N_("{name}: {problem}"), name=source, problem=problem) from error


def _too_much() -> InputError:
    problem = N_("It holds over {files} files or {most} MB. Mark one class at a time.")
    return InputError(problem, files=MOST_FILES, most=MOST_UNPACKED_MEGABYTES)


def _is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, as checkpoints are, or was left by a program."""
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _walk(folder: Path, key: Path | None) -> list[Path]:
    found: list[Path] = []
    for count, (parent, folders, files) in enumerate(os.walk(folder)):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        found += (Path(parent, name) for name in files if not _is_clutter(name))
        if count + len(found) > MOST_FILES:
            raise _too_much()
    return sorted(path for path in found if path.is_file() and not (key and path.samefile(key)))


def _from_disk(folder: Path, path: Path) -> Iterator[HandedFile]:
    return _read(tuple(map(readable, path.relative_to(folder).parts)), lambda: path.open("rb"))


def _from_zip(outer: Place, file: IO[bytes], depth: int = 0) -> Iterator[HandedFile]:
    try:
        # A Mac writes UTF-8 names and does not say so. In a pupil's ZIP, a name must cost no marks.
        archive = ZipFile(file, metadata_encoding=None if depth else "utf-8")
    except UnicodeDecodeError as error:
        problem = N_("I can't read the accents in its file names. Unpack it, and mark the folder.")
        raise InputError(problem) from error
    except _ZIP_ERRORS as error:
        raise InputError(_BAD_ZIP) from error
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    # A pupil's own ZIP may unpack to no more than a few notebooks.
    most = 4 * MAX_MEGABYTES if depth > 1 else MOST_UNPACKED_MEGABYTES
    if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > most * 10**6:
        raise _too_much() if depth <= 1 else InputError(N_("This ZIP is too large."))
    for entry in sorted(entries, key=lambda entry: entry.filename):
        parts = re.split(r"[/\\]", normalize("NFC", entry.filename))
        place = tuple(part for part in parts if part.strip("."))
        if place and not any(map(_is_clutter, place)):
            yield from _read((*outer, *place), partial(_open, archive, entry), max(depth, 1))


def _open(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    # `zipfile` can't limit how much the other methods unpack at once.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(_BAD_ZIP)
    return archive.open(entry)


def _read(place: Place, opener: Callable[[], IO[bytes]], depth: int = 0) -> Iterator[HandedFile]:
    """Yields one file, or those in it if it is a ZIP. `depth` counts the ZIPs round it."""
    handed = HandedFile(place)
    ending = Path("x" + handed.name.removeprefix(handed.stem)).suffix.lower()
    is_zip, limit = ending == ".zip" and depth < 2, MAX_MEGABYTES * 10**6
    no_notebook = InputError(N_("This is not a notebook. Hand in the .ipynb file."))
    try:
        with opener() as file:
            if is_zip:
                whole = BytesIO(file.read(limit)) if depth else file
                yield from _from_zip((*place[:-1], handed.stem), whole, depth + 1)
            elif ending in (*_NOTEBOOK_ENDINGS, ".py"):
                content = file.read(limit + 1)
                if ending not in (".ipynb", ".py") and b'"cells"' not in content:
                    raise no_notebook
                saved = UserFile(handed.name, content if len(content) <= limit else None, limit)
                yield HandedFile(place, _code_cells(saved, handed.is_script))
            elif OUR_PAGE.encode() not in file.read(200):  # It may be the last run's feedback.
                raise no_notebook
    except InputError as problem:
        yield HandedFile(place, problem=problem.with_traceback(None))
    except OSError as error:
        yield HandedFile(place, problem=cannot_read(error))
    except _ZIP_ERRORS:
        yield HandedFile(place, problem=InputError(_BAD_ZIP))


def _code_cells(saved: UserFile, is_script: bool) -> tuple[Cell, ...]:
    if is_script:  # Exports from Jupyter and VS Code mark where each cell starts.
        sources = re.split(r"(?m)^# ?(?:%%|In\[).*\n", saved.text("replace").replace("\r\n", "\n"))
        cells = tuple(Cell("code", source, number=n) for n, source in enumerate(sources, 1))
    else:
        cells, _about = contents_of(saved)
    cells = tuple(cell for cell in cells if cell.is_code and not cell.is_blank)
    if not cells:
        raise InputError(N_("It is empty, or has no code."))
    if sum(len(cell.source) for cell in cells) > MOST_CODE_KILOBYTES * 1000:
        raise InputError(N_("It has over {most} kB of code."), most=MOST_CODE_KILOBYTES)
    return cells
