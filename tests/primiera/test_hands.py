"""The kinds of hand, and counting checked against all 91,390 of them."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from cardlib import DECK, InputError, Suit, parse_cards, primiera
from cardlib.primiera import Kind, evaluate


@pytest.fixture(scope="module")
def every_hand():
    return [evaluate(cards) for cards in combinations(DECK, 4)]


def test_the_points_of_each_card():
    points = [primiera.points(rank + "D") for rank in "76A5432RCF"]
    assert points == [21, 18, 16, 15, 14, 13, 12, 10, 10, 10]


def test_the_census(every_hand):
    census = dict(zip(Kind, (80_430, 10_000, 812, 148), strict=True))
    assert Counter(hand.kind for hand in every_hand) == census == primiera.census()


def test_each_kinds_range_of_points(every_hand):
    points = [[hand.points for hand in every_hand if hand.kind is kind] for kind in Kind]
    assert [(min(p), max(p)) for p in points] == [(20, 54), (40, 84), (42, 68), (55, 55)]


def test_28_flushes_play_as_a_cinquantacinque(every_hand):
    flushes = [hand for hand in every_hand if len({card.suit for card in hand.cards}) == 1]
    assert sum(hand.kind is Kind.CINQUANTACINQUE for hand in flushes) == 28


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ("7C FB CB 2S", "Punto 20: CB FB (7C 2S)"),  # a lone 7 does not count
        ("7C FC 6S AS", "Punto 34: 6S AS (7C FC)"),
        ("7C 2C 6D 5D", "Punto 33: 7C 2C (6D 5D)"),
        ("5C AC 6C 7C", "Cinquantacinque 55: 7C 6C AC (5C)"),
    ],
)
def test_which_cards_count_in_any_order(cards, text):
    assert {str(evaluate(iter(order))) for order in permutations(parse_cards(cards))} == {text}


def test_bad_input_is_refused_with_every_hand_already_valued(every_hand):
    a, b, c, d = DECK[:4]
    for cards in [(a, b, c), (a, b, c, c), (a, b, c, d, d), (a, b, c, None), "7C6C", None]:
        with pytest.raises(InputError):
            evaluate(cards)


@pytest.mark.parametrize("top_suit", [Suit.COPPE, Suit.DENARI])
def test_share_beaten_agrees_with_brute_force(every_hand, top_suit):
    rankings = sorted(primiera.ranking(hand, top_suit) for hand in every_hand)
    for kind in Kind:
        hands = [hand for hand in every_hand if hand.kind is kind]
        for hand in hands[:: len(hands) // 60]:
            beaten = bisect_left(rankings, primiera.ranking(hand, top_suit))
            assert primiera.share_beaten(hand, top_suit) == Fraction(beaten, 91_390)


@pytest.mark.parametrize("cards", ["7C 6C 2D FB", "7S 6S AS 5S", "7C 6D AB 5S", "2B 3B 4B AD"])
def test_discard_odds_agree_with_brute_force(cards):
    unseen = set(DECK) - set(parse_cards(cards))
    options = primiera.discard_odds(cards)
    assert len({option.discard for option in options}) == 16
    for option in options:
        draws = combinations(unseen, len(option.discard))
        counts = Counter(evaluate(option.keep + new).kind for new in draws)
        assert option.chances == {kind: Fraction(counts[kind], counts.total()) for kind in Kind}
