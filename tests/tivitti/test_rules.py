import pytest

from cardlib import DECK, Card, InputError, Suit, parse_cards
from cardlib.tivitti import (
    EXAMPLE_MOVES,
    Direction,
    Fault,
    ImpossibleMoveError,
    Table,
    arrange,
    example_table,
)


def holding(card, against="5B", **position):
    """Seat 0 has just turned `card`, and seat 1 shows `against`."""
    return arrange(stocks=[card, ""], face_up=["", against], **position).play("turn")


def test_the_example_game():
    *_, caught, after = example_table().replay(EXAMPLE_MOVES)
    faults = [table.fault for table in example_table().replay(EXAMPLE_MOVES[:-2])]
    assert not any(faults)
    assert caught.fault is Fault.ACE_PILE_FIRST
    assert (caught.verdict.card.code, caught.verdict.right_move) == ("2S", "ace")
    assert after.face_up == (parse_cards("3C 4D"), parse_cards("RB CS RC"))
    assert after.stocks[1][0].code == "2S"
    assert str(after) == "A* 15 [3C] | B 19 [RB] | aces AS"


@pytest.mark.parametrize(("players", "sizes"), [(2, [20, 20]), (3, [14, 13, 13]), (4, [10] * 4)])
def test_the_whole_deck_is_dealt_from_seat_zero(players, sizes):
    table = Table.deal(seed=1, players=players)
    assert [len(stock) for stock in table.stocks] == sizes
    assert table.to_move == 0
    assert table == Table.deal(seed=1, players=players) != Table.deal(seed=2, players=players)


@pytest.mark.parametrize(
    ("stocks", "cause"),
    [
        ([DECK], "2 to 4"),
        ([DECK[:20], DECK[21:]], "39 instead of 40"),
        ([DECK[:20], DECK[19:39]], "twice"),
        ([DECK, ""], "at least one card"),
    ],
)
def test_stocks_must_be_the_whole_deck(stocks, cause):
    with pytest.raises(InputError, match=cause):
        Table.from_stocks(stocks)


def test_an_ace_starts_its_pile_and_the_turn_goes_on():
    table = holding("AS").play("ace")
    assert (table.ace_piles[Suit.SPADE], table.to_move, table.fault) == (1, 0, None)


def test_keeping_a_card_ends_the_turn():
    table = holding("RS").play("pile 0")
    assert (table.to_move, table.fault) == (1, None)


@pytest.mark.parametrize(
    ("direction", "passes"),
    [(Direction.BOTH, ["4C", "6D"]), (Direction.UP, ["6D"]), (Direction.DOWN, ["4C"])],
)
def test_a_pass_is_one_rank_away_in_the_games_direction(direction, passes):
    for card in ["3C", "4C", "5S", "6D", "7D"]:
        right = "pile 1" if card in passes else "pile 0"
        assert holding(card, direction=direction).correct_moves() == (right,)


def test_the_fante_follows_the_seven():
    assert holding("FC", against="7D").correct_moves() == ("pile 1",)


def test_ranks_do_not_wrap():
    assert holding("RC", against="AD").correct_moves() == ("pile 0",)
    assert holding("AC", against="RD").play("pile 1").fault is Fault.BAD_PASS


def test_a_salire_the_re_is_safe():
    assert not any(Direction.UP.allows(card, Card.parse("RD")) for card in DECK)


def test_nothing_is_passed_to_an_empty_pile():
    assert holding("4C", against="").play("pile 1").fault is Fault.BAD_PASS


def test_a_card_may_go_to_any_opponent_it_fits_the_next_first():
    table = arrange(stocks=["", "", "5C"], face_up=["4D", "6D", "", "6S"], to_move=2).play("turn")
    assert table.correct_moves() == ("pile 3", "pile 0", "pile 1")
    assert not any(table.play(move).fault for move in table.correct_moves())


@pytest.mark.parametrize(
    ("card", "move", "fault", "right"),
    [
        ("4C", "pile 0", Fault.MISSED_ACE_PILE, "ace"),
        ("6D", "pile 0", Fault.MISSED_PASS, "pile 1"),
        ("4C", "pile 1", Fault.ACE_PILE_FIRST, "ace"),
        ("7D", "pile 1", Fault.BAD_PASS, "pile 0"),
        ("AD", "pile 1", Fault.BAD_PASS, "ace"),
        ("5C", "ace", Fault.BAD_ACE_PILE, "pile 0"),
    ],
)
def test_a_fault_carries_its_right_move_and_is_punished(card, move, fault, right):
    before = arrange(stocks=[card, ""], face_up=["", "5B"], ace_piles="3C")
    table = before.play("turn").play(move)
    assert (table.fault, table.verdict.right_move) == (fault, right)
    after = table.call()
    assert (after.stocks, after.face_up) == (before.stocks, before.face_up)
    assert (after.ace_piles, after.to_move, after.fault) == (before.ace_piles, 1, None)


def test_look_before_you_turn_and_look_again():
    table = arrange(face_up=["6C AD RS", "5B"])
    assert table.correct_moves() == ("pile 1",)
    assert table.play("pile 1").correct_moves() == ("ace",)
    assert table.play("pile 1").play("ace").correct_moves() == ("turn",)


def test_skipping_the_face_up_card_costs_the_turned_card():
    turned = arrange(stocks=["AD", ""], face_up=["6C", "5B"]).play("turn")
    for table in (turned, turned.play("ace")):
        assert (table.fault, table.verdict.card.code) == (Fault.SKIPPED_FACE_UP, "6C")
        after = table.call()
        assert (after.stocks[0][0].code, after.face_up[0][0].code) == ("AD", "6C")
        assert (after.hand, after.ace_piles[Suit.DENARI], after.to_move) == (None, 0, 1)


def test_a_faulty_face_up_card_goes_on_the_stock():
    after = arrange(face_up=["RC", "5B"]).play("pile 1").call()
    assert (after.stocks[0][0].code, after.face_up) == ("RC", ((), parse_cards("5B")))


def test_of_two_faults_in_one_play_the_later_is_named():
    table = arrange(stocks=["RD", ""], face_up=["6C", "5B"]).play("turn").play("pile 1")
    assert table.fault is Fault.BAD_PASS


def test_a_fault_stands_once_the_next_play_begins():
    table = holding("RD").play("pile 1").play("turn")
    assert table.fault is None
    assert table.call() == table
    assert table.face_up[1][0].code == "RD"


def test_after_a_call_the_seat_after_the_offender_plays():
    table = arrange(stocks=["", "", "AD"], to_move=2).play("turn").play("pile 2")
    assert table.call().to_move == 0


def test_a_wrong_card_on_the_ace_piles_never_stands():
    table = arrange(face_up=["5C", ""], ace_piles="2C", exact=[0]).play("ace")
    assert (table.winner, table.correct_moves(), table.possible_moves()) == (None, (), ())
    assert str(table.ace_pile(Suit.COPPE)) == "5C 2C AC"
    with pytest.raises(ImpossibleMoveError, match="must call"):
        table.play("turn")


def test_an_empty_stock_is_the_face_up_pile_turned_over():
    table = arrange(face_up=["RC 5D 3B", ""], exact=[0]).play("turn")
    assert (table.hand.code, table.stocks[0], table.face_up[0]) == ("3B", parse_cards("5D RC"), ())


def test_the_first_with_no_cards_wins():
    table = holding("6D", exact=[0])
    assert table.winner is None
    assert table.play("pile 1").winner == 0
    with pytest.raises(ImpossibleMoveError, match="over"):
        table.play("pile 1").play("turn")


def test_a_win_by_a_faulty_play_can_be_called():
    table = holding("RD", exact=[0]).play("pile 1")
    assert table.winner == 0
    assert (table.call().winner, table.call().cards_left(0)) == (None, 1)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["turn", "turn"], "Place the turned card"),
        (["ace"], "no card to place"),
        (["turn", "pile 2"], "no such seat"),
        (["turn", "pile -1"], "no such seat"),
        ([*EXAMPLE_MOVES[:4], "pile 0"], "own pile"),
        (["shuffle"], "not a move"),
    ],
)
def test_an_impossible_move_raises(moves, cause):
    with pytest.raises(ImpossibleMoveError, match=cause):
        example_table().replay(moves)


def test_moves_and_directions_are_read_in_any_case():
    table = Table.deal(1, direction=" Up")
    assert table.direction is Direction.UP
    assert table.play(" TURN ").play("Pile0") == table.play("turn").play("pile 0")
