"""Refresh and compile the message catalogs: `python tools/catalogs.py [DOMAIN...]`."""

import sys
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "cardlib"
TRANSLATED = ["it"]


def _quiz_area(name: str) -> tuple[str, str]:
    return f"quiz/{name}", f"widgets/quiz/{name}"


# A source file belongs to the first domain that lists the start of its path.
DOMAINS = {
    "serve": ("serve/", "cli.py", "contents.py"),
    "tivitti_lessons": ("course/tivitti/", *_quiz_area("deck"), *_quiz_area("tivitti_rules")),
    "primiera_lessons": ("course/primiera/", "widgets/showdown_board"),
    "maths": ("course/maths/", "course/exercises/", "art/charts", *_quiz_area("maths")),
    "primiera_quiz": _quiz_area("primiera"),
    "quiz": ("quiz/", "widgets/quiz/"),
    "calculators": ("widgets/calculators/",),
    "play_tivitti": ("widgets/play_tivitti/",),
    "play_primiera": ("widgets/play_primiera/", "art/round_table"),
    "primiera": ("primiera/", "scopa.py", "locale/primiera", "art/primiera"),
    "classroom": ("classroom/",),
    "printing": ("printing/",),
    "site": ("site/",),
    "core": ("",),
}
JINJA = "jinja2.ext:babel_extract"
JINJA_OPTIONS = {"silent": "false", "extensions": "jinja2.ext.do"}
EXTRACTORS = {".py": "python", ".html": JINJA, ".j2": JINJA}
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


class StableCatalog(Catalog):
    """A catalog whose header has no dates, so that only a changed message makes a diff."""

    # Babel gives Italian a third form, for whole millions, which our sentences never need.
    num_plurals = 2
    plural_expr = "(n != 1)"

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("Content-Type", "text/plain; charset=utf-8"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        raise AttributeError("The header follows from the language.")


def po_path(language: str, domain: str) -> Path:
    return PACKAGE / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def sources(domain: str) -> Iterator[Path]:
    for path in sorted(PACKAGE.rglob("*"), key=Path.as_posix):
        name = path.relative_to(PACKAGE).as_posix()
        owner = next(owner for owner, starts in DOMAINS.items() if name.startswith(starts))
        if owner == domain and path.suffix in EXTRACTORS:
            yield path


def extracted(language: str, domain: str) -> Catalog:
    """The messages that the domain's source uses today, not yet translated."""
    catalog = StableCatalog(locale=language, header_comment="", fuzzy=False)
    for path in sources(domain):
        found = extract_from_file(
            EXTRACTORS[path.suffix], path, KEYWORDS, ["Translators:"], JINJA_OPTIONS
        )
        for _line, text, comments, _context in found:
            catalog.add(text, auto_comments=comments)
    for message in messages(catalog):
        message.flags.clear()  # Babel takes a "%" in a sentence for a format.
    return catalog


def stored(language: str, domain: str) -> Catalog:
    path = po_path(language, domain)
    if not path.exists():
        return Catalog(locale=language)
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def messages(catalog: Catalog) -> list[Message]:
    """The catalog without its header."""
    return [message for message in catalog if message.id]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's one form, or its singular and plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def refreshed(language: str, domain: str) -> Catalog:
    """Today's messages, with the domain's own translations or else those of another domain."""
    known = {
        message.id: message.string
        for source in [*DOMAINS, domain]
        for message in messages(stored(language, source))
        if is_translated(message)
    }
    catalog = extracted(language, domain)
    for message in messages(catalog):
        message.string = known.get(message.id, message.string)
    return catalog


def compiled(catalog: Catalog) -> bytes:
    # Babel would compile an untranslated plural as English, hiding the rest of the chain.
    finished = StableCatalog(locale=catalog.locale, fuzzy=False)
    for message in filter(is_translated, messages(catalog)):
        finished.add(message.id, message.string)
    buffer = BytesIO()
    write_mo(buffer, finished)
    return buffer.getvalue()


def update(language: str, domain: str) -> None:
    catalog = refreshed(language, domain)
    path = po_path(language, domain)
    if not messages(catalog):
        path.unlink(missing_ok=True)
        path.with_suffix(".mo").unlink(missing_ok=True)
        return
    buffer = BytesIO()
    write_po(buffer, catalog, width=0, no_location=True, ignore_obsolete=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(buffer.getvalue().strip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(catalog))

    missing = [message for message in messages(catalog) if not is_translated(message)]
    print(f"{language}/{path.name}: {len(catalog)} messages, {len(missing)} untranslated")
    for message in missing:
        print(f"    {message.id!r}")


def main(domains: list[str]) -> None:
    if unknown := [domain for domain in domains if domain not in DOMAINS]:
        sys.exit(f"No domain {', '.join(unknown)}. Choose from: {', '.join(DOMAINS)}.")
    for language in TRANSLATED:
        for domain in domains or DOMAINS:
            update(language, domain)


if __name__ == "__main__":
    main(sys.argv[1:])
