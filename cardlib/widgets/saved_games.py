"""What the game apps share: the saved file, the seed in a link, and the controls for both.

A record is `{"format": "tivitti-course/game", "game": ..., "version": 1}` and the game's own
fields. The same record is a file's content and the game in progress in the browser.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from cardlib.art.html import Attributes, Html, h
from cardlib.errors import N_, InputError
from cardlib.locale import _
from cardlib.widgets.controls import button, file_button
from cardlib.widgets.live import page
from cardlib.widgets.progress import fits

FORMAT = "tivitti-course/game"
GAMES = {"tivitti": "Tivitti", "primiera": "Primiera"}
MAX_KILOBYTES = 200
MAX_BYTES = MAX_KILOBYTES * 1000
SEED_DIGITS = 9


class SavedGameError(InputError):
    """A file or a link that holds no game that we can open."""


@dataclass(frozen=True)
class SaveFormat:
    """How one game is saved. `fields` gives each field's shape, as `progress.fits` reads it."""

    game: str
    fields: Mapping[str, object]
    version: int = 1

    @property
    def key(self) -> str:
        """Where the browser keeps the game in progress: `page().stored.get(key)` is its text."""
        return f"game:{self.game}"

    def record(self, **fields: object) -> dict[str, Any]:
        return {"format": FORMAT, "game": self.game, "version": self.version, **fields}

    def read(self, text: str) -> dict[str, Any]:
        """The record in a file's text, with every field in shape. Its moves are yet to be tried."""
        record = _parsed(text)
        if not isinstance(record, dict) or record.get("format") != FORMAT:
            raise SavedGameError(N_("This file is not a game saved by this course."))
        game, version = record.get("game"), record.get("version")
        if game != self.game and fits(game, frozenset(GAMES)):
            raise SavedGameError(
                N_("This is a game of {other}, not of {game}."),
                other=GAMES[str(game)],
                game=GAMES[self.game],
            )
        if isinstance(version, int) and version > self.version:
            raise SavedGameError(N_("This game was saved by a newer version of the course."))
        envelope = {
            "game": frozenset({self.game}),
            "version": frozenset(range(1, self.version + 1)),
        }
        for name, shape in {**envelope, **self.fields}.items():
            if not fits(record.get(name), shape):
                raise damaged_field(name)
        return record

    def download(self, record: Mapping[str, Any], seed: int) -> None:
        text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        page().download(f"{self.game}-{seed}.json", text + "\n")


def _parsed(text: str) -> object:
    if len(text.encode("utf-8", "replace")) > MAX_BYTES:
        raise SavedGameError(
            N_("This file is too big: a saved game takes at most {limit} kB."), limit=MAX_KILOBYTES
        )
    if not text.strip():
        raise SavedGameError(N_("This file is empty."))
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise SavedGameError(
            N_("This file is damaged, or is not a saved game: it cannot be read as JSON.")
        ) from None


def damaged_field(name: str) -> SavedGameError:
    return SavedGameError(
        N_("This saved game is damaged: “{name}” is missing or wrong."), name=name
    )


def bad_parameter(name: str, value: str) -> SavedGameError:
    return SavedGameError(
        N_("This link is damaged: “{name}” cannot be “{value}”."), name=name, value=value[:30]
    )


def linked_seed() -> int | None:
    """The seed in the page's address, or None if it has none."""
    text = page().query.get("seed", "").strip()
    if not text:
        return None
    if not re.fullmatch(rf"[0-9]{{1,{SEED_DIGITS}}}", text):
        raise bad_parameter("seed", text)
    return int(text)


def save_button(save: Attributes) -> Html:
    return button(_("Save to a file"), save)


def open_button(opened: Attributes) -> Html:
    """`opened` comes from `on_text`, and gets the text for `SaveFormat.read`."""
    return file_button(_("Open a saved game"), opened, limit=MAX_BYTES)


def share_link(**query: object) -> Html:
    """The link that deals the same cards again, ready to be copied."""
    link = f"{page().address}?{urlencode(query)}"
    return h(
        "div.tv-share",
        h("span.tv-label", _("Copy this link to give a friend the same deal:")),
        h("a", link, href=link),
    )
