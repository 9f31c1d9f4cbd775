from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import DECK, Suit
from cardlib.tivitti import Direction, Table

seeded = settings(derandomize=True, max_examples=40, deadline=None)
deals = st.builds(Table.deal, st.integers(0, 10**6), st.integers(2, 4), st.sampled_from(Direction))


def all_cards(table):
    piles = [*table.stocks, *table.face_up, *map(table.ace_pile, Suit)]
    return sorted([card for pile in piles for card in pile] + [table.hand] * bool(table.hand))


@seeded
@given(deals, st.integers(0, 1000))
def test_there_are_forty_cards_at_all_times_however_badly_people_play(table, seed):
    rng = Random(seed)
    for _ in range(200):
        table = table.play(rng.choice([*table.possible_moves(), "call"]))
        assert all_cards(table) == list(DECK)


@seeded
@given(deals, st.integers(0, 1000))
def test_faultless_games_end(table, seed):
    rng = Random(seed)
    for _ in range(5000):
        if table.winner is None:
            table = table.play(rng.choice(table.correct_moves()))
            assert table.fault is None
    assert table.cards_left(table.winner) == 0


@seeded
@given(deals, st.integers(0, 60))
def test_every_other_possible_move_is_a_fault(table, length):
    for _ in range(length):
        table = table.play((*table.correct_moves(), "call")[0])
    for move in table.possible_moves():
        assert (table.play(move).fault is None) == (move in table.correct_moves())
