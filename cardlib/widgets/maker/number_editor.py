"""The maker's editor for a question whose answer is typed as a number."""

from collections.abc import Mapping
from typing import Any

from cardlib.art.html import Content
from cardlib.errors import N_, InputError
from cardlib.locale import _, decimal_mark
from cardlib.notation import parse_cards
from cardlib.quiz.typed_numbers import read_number
from cardlib.ui.controls import text_field
from cardlib.ui.live import on_text
from cardlib.widgets.authoring import about
from cardlib.widgets.maker.editor import Brief, limited
from cardlib.widgets.maker.written_editor import WrittenEditor


class NumberEditor(WrittenEditor):
    """Edits a question with a number for its answer, and a tolerance."""

    BLANK = {"kind": "number", "prompt": "", "right": "", "tolerance": "", "picture": ""}  # noqa: RUF012

    @staticmethod
    def invitation() -> Brief:
        return Brief(
            parse_cards("3D 4S"),
            _("Type the number"),
            _("The answer is a number, a fraction or a percentage."),
        )

    def restore(self, draft: Mapping[str, Any]) -> None:
        super().restore(draft)
        self._tolerance = draft["tolerance"]

    def fields(self) -> dict[str, Any]:
        return super().fields() | {"tolerance": self._tolerance}

    def checked_answers(self) -> dict[str, Any]:
        if not self._right.strip():
            raise InputError(N_("Write the right answer."))
        return {
            "right": _read(_("The right answer"), self._right),
            "tolerance": self._tolerance.strip() and _read(_("Tolerance"), self._tolerance),
        }

    def type_tolerance(self, text: str) -> None:
        self._tolerance = text

    def more_fields(self) -> Content:
        return text_field(
            _("Tolerance: how far off it may be (optional)"),
            self._tolerance,
            limited("right", on_text(self.type_tolerance)),
            example=_("With none, 0.28 is right for 5/18"),
        )


def _read(field: str, typed: str) -> str:
    with about(field):
        return read_number(typed, decimal_mark()).unambiguous
