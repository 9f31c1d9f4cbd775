"""How cards, tables and results draw themselves in a notebook."""

from typing import Protocol


class _Printer(Protocol):
    def text(self, text: str, /) -> None: ...


class Drawable:
    """Shows as a picture in Jupyter, and as `str(self)` where there are no pictures."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        # Imported late: the rules must load without the art.
        from cardlib.art.pictures import picture

        return picture(self)

    def _repr_pretty_(self, printer: _Printer, cycle: bool) -> None:
        printer.text(str(self))
