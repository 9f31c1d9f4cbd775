import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import DECK, Card, InputError, Suit, notation, parse_cards

with (Path(__file__).parent / "cases/notation.tsv").open(encoding="utf-8", newline="") as file:
    CASES = [(row["typed"], row["cards"]) for row in csv.DictReader(file, delimiter="\t")]

CAUSES = {
    "the same card twice": (notation.RepeatedCardError, "Sette di denari.*twice"),
    "not an Italian suit": (notation.UnreadableCardError, "7H.*not an Italian suit"),
    "no suit": (notation.UnreadableCardError, "7.*no suit"),
    "no such rank": (notation.UnreadableCardError, "11c.*no such rank"),
    "unreadable": (notation.UnreadableCardError, "can't read “7cx”"),
    "unreadable; suggests coppe": (notation.UnreadableCardError, "copp3.*mean “coppe”"),
    "ambiguous between Fante and Cavallo": (notation.AmbiguousCardError, "Fante.*Cavallo"),
}


@pytest.mark.parametrize(("typed", "expected"), CASES)
def test_recorded_case(typed, expected):
    if expected.startswith("error: "):
        error, words = CAUSES[expected.removeprefix("error: ")]
        with pytest.raises(error, match=words):
            parse_cards(typed)
    else:
        assert str(parse_cards(typed)) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("l'asso di coppe, il re d’oro e la donna di spade", "AC RD FS"),
        ("L’ASSO DI BASTONI ed un tre di mazze.", "AB 3B"),
        ("a king of cups and an ace of swords", "RC AS"),
        ("a di coppe", "AC"),
        ("a c, 7 d, c c", "AC 7D CC"),
        ("7 d 6 c", "7D 6C"),
        ("7 d c c", "7D CC"),
        ("7 d asso di coppe", "7D AC"),
        ("il sette bello", "7D"),
        ("7coppe 10spade", "7C RS"),
        ("7C6DAB10S", "7C 6D AB RS"),
        ("7-C / 6-D + AS", "7C 6D AS"),
        ("\ufeff7C\r\n\r\n6D\t\u00a0AS", "7C 6D AS"),
        ("['7C', '6D']", "7C 6D"),
        ("Ré di Coppe", "RC"),
        ("u cavaddu ri spati", "CS"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, expected):
    assert str(parse_cards(typed)) == expected


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("KC", "mean “RC”"),
        ("QS", "ambiguous"),
        ("seven of spades", "spades.*not an Italian suit"),
        ("7♥", "not an Italian suit"),
        ("sete di coppe", "mean “sette”"),
        ("coppe", "no rank"),
        ("7, coppe", "no suit"),
        ("7 6 di coppe", "“7” has no suit"),
        ("7 di", "no suit"),
        ("11 di coppe", "no such rank"),
        ("red", "can't read"),
        ("7C 🃏", "can't read"),
        ("???", "can't read"),
    ],
)
def test_an_error_names_its_cause(typed, words):
    with pytest.raises(notation.NotationError, match=words):
        parse_cards(typed)


def test_every_card_is_read_from_its_code_and_its_name():
    assert [Card.parse(card.code) for card in DECK] == list(DECK)
    assert [Card.parse(card.name) for card in DECK] == list(DECK)


def test_cards_and_text_mix():
    assert str(parse_cards([Card(7, Suit.DENARI), "6c 5c"])) == "7D 6C 5C"


@pytest.mark.parametrize("junk", [None, 7, [7], b"7D"])
def test_what_is_neither_card_nor_text_is_refused(junk):
    with pytest.raises(notation.UnreadableCardError):
        parse_cards(junk)


def test_a_wrong_count_is_named():
    with pytest.raises(notation.CardCountError, match="2 instead of 1"):
        Card.parse("7D 6D")


def test_text_over_ten_thousand_characters_is_refused():
    assert str(parse_cards("7D".ljust(10_000))) == "7D"
    with pytest.raises(notation.NotationError, match="too long"):
        parse_cards("7D".ljust(10_001))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("acdfr0178 ',{}ei"))
def test_any_text_gives_cards_or_a_readable_error(text):
    try:
        outcome = all(card in DECK for card in parse_cards(text))
    except InputError as error:
        outcome = str(error)
    assert outcome
