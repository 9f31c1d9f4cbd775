import os
import subprocess
import sys

import pytest

from cardlib import InputError
from cardlib.locale import USUAL_LANGUAGE, language, listed, number, percent, speaking
from cardlib.locale.italian import with_articles
from cardlib.locale.tivitti import Seats, narrate, whose_turn
from cardlib.tivitti import arrange, example_table


def test_numbers_are_written_as_each_language_writes_them():
    assert (number(91390), percent(0.1094), listed("ABC")) == ("91,390", "10.9%", "A, B and C")
    with speaking("IT-it"):
        assert (number(1234.5, 1), percent(0.1094), listed("AB")) == ("1.234,5", "10,9%", "A e B")
    assert language() == "en"


def test_a_near_certainty_is_not_rounded_to_one():
    assert [percent(share) for share in (0, 1e-5, 1 - 1e-5, 1)] == [
        "0.0%",
        "<0.1%",
        ">99.9%",
        "100.0%",
    ]


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="en, it"), speaking("fr"):
        pass


@pytest.mark.parametrize(
    ("bare", "whole"),
    [
        ("Giocatore 1 e Computer 12 pareggiano.", "Il Giocatore 1 e il Computer 12 pareggiano."),
        ("A Giocatore 2 manca una carta.", "Al Giocatore 2 manca una carta."),
        ("Vince Giocatore A", "Vince il Giocatore A"),
        ("Giocatore A, mazzetto base: 3 carte", None),
        ("Giocatore 1: tocca una carta.", None),
        ("Il Giocatore B mostra un 5.", None),
    ],
)
def test_a_numbered_player_has_an_italian_article_except_in_a_label(bare, whole):
    assert with_articles(bare) == (whole or bare)


def test_italian_articles_suit_the_card_and_the_player():
    table = arrange(stocks=["2C", ""], face_up=["", "AS"]).play("turn")
    with speaking("it"):
        assert (
            narrate(table, "pile 1", Seats(you=0))
            == "Hai messo il Due di coppe sull'Asso di spade."
        )
        assert whose_turn(example_table()) == "È il turno del Giocatore A."
        assert whose_turn(example_table(), Seats(names=("Sole",))) == "È il turno di Sole."


def test_under_an_italian_carte_lab_a_report_is_in_italian():
    code = (
        "from cardlib.course.exercises import check\n"
        "print(check(1, lambda card: 0)._repr_mimebundle_()[0]['text/html'])"
    )
    environment = os.environ | {USUAL_LANGUAGE: "it", "PYTHONUTF8": "1"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert b"La tua funzione ha dato" in shown
