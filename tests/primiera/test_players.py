"""The coach and the computer players."""

from math import sqrt
from random import Random

import pytest

from cardlib import DECK, InputError, parse_cards, primiera
from cardlib.chance import shuffled
from cardlib.primiera import Coach, Player, Round, computer_move, evaluate

HAND = "7C 6C 2D FB"


def test_the_two_habits():
    assert set(primiera.keep_longest_suit(HAND)) == set(parse_cards("7C 6C"))
    assert set(primiera.keep_one_of_each_suit(HAND)) == set(parse_cards("7C 2D FB"))


def test_neither_slices_nor_the_order_of_cards_change_the_advice():
    sliced = Coach("FB 2D 6C 7C", 7, seed=1)
    sliced.run(10)
    assert sliced.run(20) == Coach(HAND, 7, seed=1).run(30)


@pytest.mark.parametrize("opponents", [0, 10, 2.5])
def test_the_coach_takes_one_to_nine_opponents(opponents):
    with pytest.raises(InputError, match="1 to 9"):
        Coach(HAND, opponents)


@pytest.mark.parametrize("opponents", [2, 8])  # with eight the stock runs out
def test_the_coach_agrees_with_real_rounds(opponents):
    rng, shares = Random(1), []
    unseen = [card for card in DECK if card not in parse_cards(HAND)]
    while len(shares) < 500:
        deck = shuffled(unseen, rng)
        hands = [deck[4 * n : 4 * n + 4] for n in range(opponents)]
        if not any(evaluate(cards).can_declare for cards in hands):
            start = Round.from_hands([HAND, *hands], seed=rng)
            end = primiera.play_out(start, [Player.ONE_OF_EACH_SUIT] * start.players)
            shares.append(1 / len(end.winners) if 0 in end.winners else 0)
    advice = Coach(HAND, opponents, habits=[primiera.keep_one_of_each_suit]).run(1000)
    chance = next(option.chance for option in advice if str(option.discard) == "6C")
    assert chance.low < chance.mean < chance.high
    error = sqrt(chance.mean * (1 - chance.mean) * (1 / 500 + 1 / 1000))
    assert sum(shares) / 500 == pytest.approx(chance.mean, abs=3 * error)


def test_the_strongest_sees_only_its_own_cards():
    starts = [Round.from_hands([HAND, other]) for other in ("AC 5C 3S 4S", "7D 6D 5D RS")]
    rounds = [start.replay(["ante", "deal", "pass", "pass"])[-1] for start in starts]
    assert computer_move(rounds[0]) == computer_move(rounds[1])


def test_a_player_has_no_margin_over_itself():
    gain = primiera.margin(Player.LONGEST_SUIT, Player.LONGEST_SUIT, deals=20)
    assert (gain.low, gain.high) == pytest.approx((0, 0))
