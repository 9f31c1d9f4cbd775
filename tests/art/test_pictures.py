import re
from xml.etree import ElementTree

import pytest

from cardlib import Card, parse_cards, primiera, scopa, tivitti

THINGS = [
    Card.parse("7D"),
    parse_cards("7C 6D AS"),
    parse_cards(""),
    tivitti.example_table().replay(tivitti.EXAMPLE_MOVES)[-2],
    primiera.evaluate("7C 6C AC 2S"),
    primiera.showdown(["7C 6D AB 5S", "6C 7D 5B AS"]),
    primiera.Round.start(seed=1).play("ante").play("deal"),
    scopa.primiera("7D 6D AC 2C 5S RB"),
    scopa.compare(["7D AC 5S RB", "7C"]),
]


@pytest.mark.parametrize("thing", THINGS, ids=lambda thing: type(thing).__name__)
def test_a_picture_stands_alone_and_has_a_text_twin(thing):
    svg = thing._repr_svg_()
    assert (ElementTree.fromstring(svg)[0].text or "") == str(thing)
    assert set(re.findall(r'href="#([^"]+)"', svg)) <= set(re.findall(r' id="([^"]+)"', svg))


def test_a_table_keeps_its_stocks_face_down():
    svg = tivitti.example_table().play("turn")._repr_svg_()
    assert set(re.findall(r'href="#tv-card-(\w+)"', svg)) == {"4D", "back"}
