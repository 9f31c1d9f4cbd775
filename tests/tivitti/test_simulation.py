from math import hypot, inf, sqrt

import pytest

from cardlib.tivitti import Direction, Table, arrange
from cardlib.tivitti.simulation import Game, estimate, games, play_out

GAMES = 600
REFERENCE_GAMES = 20_000  # behind each figure below, which another program measured


def assert_agrees(results, reference):
    """Within three standard errors of the difference between the two estimates."""
    own = estimate(results)
    theirs = own.margin * sqrt(len(results) / REFERENCE_GAMES)
    assert own.mean == pytest.approx(reference, abs=1.5 * hypot(own.margin, theirs))


@pytest.mark.parametrize(("direction", "turns"), [(Direction.BOTH, 50.7), (Direction.UP, 62.6)])
def test_two_players_take_the_known_time_and_the_starter_wins_half(direction, turns):
    played = list(games(GAMES, seed=1, direction=direction))
    assert_agrees([game.turns for game in played], turns)
    assert_agrees([game.winner == 0 for game in played], 0.5)


def test_among_three_the_seat_with_14_cards_wins_about_31_in_100():
    assert_agrees([game.winner == 0 for game in games(GAMES, seed=1, players=3)], 0.31)


def test_the_winning_turn_counts():
    assert play_out(arrange(stocks=["AD 2D", ""], exact=[0])) == Game(winner=0, turns=1)
    assert play_out(arrange(stocks=["RD", "AC"], exact=[1])) == Game(winner=1, turns=2)


def test_a_mistake_is_caught_and_costs_the_turn():
    table = arrange(stocks=["AD", "RC RB"], exact=[0])
    assert play_out(table, mistakes=2) == Game(winner=0, turns=5, faults=2)


def test_a_blocked_ace_pile_is_called_first():
    blocked = arrange(stocks=["5D", "AC"], exact=[1]).play("turn").play("ace")
    assert play_out(blocked).winner == 1


def test_a_seed_repeats_its_games():
    assert list(games(5, seed=3)) == list(games(5, seed=3)) != list(games(5, seed=4))
    assert next(games(1, seed=3, players=4)) == play_out(Table.deal(3, players=4))


def test_an_estimate_has_the_textbook_margin():
    coin = estimate([True, False] * 50)
    assert (coin.mean, coin.margin) == (0.5, pytest.approx(0.0985, abs=1e-4))
    assert estimate([7]).margin == inf
    with pytest.raises(ValueError, match="at least one"):
        estimate([])
