"""Every message is translated. `make catalogs` lists what is missing."""

import ast
from string import Formatter

import catalogs
import pytest
from catalogs import TRANSLATED, forms, messages, stored

from cardlib.locale import LANGUAGES

every_language = pytest.mark.parametrize("language", TRANSLATED)


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def test_every_language_but_english_has_a_catalog():
    assert {"en", *TRANSLATED} == set(LANGUAGES)


@every_language
def test_the_catalog_has_the_messages_of_the_source(language):
    in_source = {message.id for message in messages(catalogs.extracted(language))}
    assert {message.id for message in messages(stored(language))} == in_source


def test_no_message_hides_from_the_catalogs():
    """Babel overlooks a message inside an f-string, or inside the call of another."""
    known = {forms(message.id)[0] for message in messages(stored("it"))}
    hidden = [
        f"{path.name}:{call.lineno}"
        for package in catalogs.PACKAGES
        for path in package.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in catalogs.KEYWORDS
        if isinstance(call.args[0], ast.Constant) and call.args[0].value not in known
    ]
    assert hidden == []


@every_language
def test_every_message_is_translated(language):
    catalog = messages(stored(language))
    assert [message.id for message in catalog if not catalogs.is_translated(message)] == []


@every_language
def test_a_translation_has_the_fields_of_its_message(language):
    for message in filter(catalogs.is_translated, messages(stored(language))):
        # A singular may spell its number out: "one card", "una carta".
        optional = {"n"} if message.pluralizable else set()
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert fields(translated) - optional == fields(english) - optional, english


@every_language
def test_the_compiled_catalog_is_up_to_date(language):
    catalog = stored(language)
    path = catalogs.po_path(language).with_suffix(".mo")
    assert path.read_bytes() == catalogs.compiled(catalog)
