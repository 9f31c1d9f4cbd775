"""Every message is translated, the same way everywhere. `make catalogs` lists what is missing."""

from collections import defaultdict
from string import Formatter

import catalogs
import pytest
from catalogs import DOMAINS, TRANSLATED, forms, messages, stored

from cardlib.locale import LANGUAGES

every_language = pytest.mark.parametrize("language", TRANSLATED)
every_domain = pytest.mark.parametrize("domain", DOMAINS)


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def test_every_language_but_english_has_catalogs():
    assert {"en", *TRANSLATED} == set(LANGUAGES)


@every_language
@every_domain
def test_the_catalog_has_the_messages_of_the_source(language, domain):
    in_source = {message.id for message in messages(catalogs.extracted(language, domain))}
    assert {message.id for message in messages(stored(language, domain))} == in_source


@every_language
@every_domain
def test_every_message_is_translated(language, domain):
    catalog = messages(stored(language, domain))
    assert [message.id for message in catalog if not catalogs.is_translated(message)] == []


@every_language
@every_domain
def test_a_translation_has_the_fields_of_its_message(language, domain):
    for message in filter(catalogs.is_translated, messages(stored(language, domain))):
        # A singular may spell its number out: "one card", "una carta".
        optional = {"n"} if message.pluralizable else set()
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert fields(translated) - optional == fields(english) - optional, english


@every_language
@every_domain
def test_the_compiled_catalog_is_up_to_date(language, domain):
    catalog = stored(language, domain)
    path = catalogs.po_path(language, domain).with_suffix(".mo")
    if messages(catalog):
        assert path.read_bytes() == catalogs.compiled(catalog)
    else:
        assert not path.exists()


@every_language
def test_a_message_has_one_translation_in_all_catalogs(language):
    """At run time the catalogs are chained, and the first that has a message wins."""
    translations = defaultdict(dict)
    for domain in DOMAINS:
        for message in messages(stored(language, domain)):
            translations[message.id][domain] = message.string
    assert {text: by for text, by in translations.items() if len(set(by.values())) > 1} == {}
