"""Static files, compressed once and kept by the browser for good."""

import gzip
import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

# Not `mimetypes`: on Windows it trusts the registry, which may call a script plain text.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def files_under(folder: Path, prefix: str) -> dict[str, Path]:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path
        for path in folder.rglob("*")
        if path.is_file()
    }


def fingerprint(files: Mapping[str, Path]) -> str:
    """Part of every file's address, so that a changed file is never taken from a cache."""
    stamps = sorted((name, path.stat().st_mtime_ns) for name, path in files.items())
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:10]


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)


class AssetHandler(RequestHandler):
    def initialize(self, files: Mapping[str, Path]) -> None:
        self.files = files

    def get(self, name: str) -> None:
        if name not in self.files:
            raise HTTPError(404)
        path = self.files[name]
        self.set_header("Content-Type", TYPES.get(path.suffix, "application/octet-stream"))
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_compressed(path))
        else:
            self.write(path.read_bytes())
