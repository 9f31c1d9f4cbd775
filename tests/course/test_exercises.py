"""Lesson 13's checker, with right solutions and the usual wrong ones."""

import re

import pytest
from screen import Screen

from cardlib import Rank, primiera
from cardlib.contents import LAB_ONLY, NOTEBOOKS, read
from cardlib.course.exercises import check, watch
from cardlib.tivitti import CALL, Table
from cardlib.tivitti.simulation import play_out


def card_points(card):
    return {1: 16, 2: 12, 3: 13, 4: 14, 5: 15, 6: 18, 7: 21}.get(card.rank, 10)


def suits_of(cards):
    return [[card for card in cards if card.suit == suit] for suit in {c.suit for c in cards}]


def kind_by_suits(cards):
    return {1: "Flusso", 4: "Primiera"}.get(len(suits_of(cards)), "Punto")


def hand_kind(cards):
    if any({1, 6, 7} <= {card.rank for card in suit} for suit in suits_of(cards)):
        return "Cinquantacinque"
    return kind_by_suits(cards)


def hand_points(cards, fewest=2):
    if hand_kind(cards) == "Cinquantacinque":
        return 55
    if hand_kind(cards) != "Punto":
        return sum(map(card_points, cards))
    return max(sum(map(card_points, suit)) for suit in suits_of(cards) if len(suit) >= fewest)


def where_to(card, table, steps=(1, -1)):
    if card.rank == table.ace_piles[card.suit] + 1:
        return "ace"
    if table.face_up[1] and card.rank - table.face_up[1][0].rank in steps:
        return "pile 1"
    return "pile 0"


def my_player(table):
    if table.hand:
        return where_to(table.hand, table)
    if table.face_up[0] and (move := where_to(table.face_up[0][0], table)) != "pile 0":
        return move
    return "turn"


def any_suits_make_55(cards):
    return "Cinquantacinque" if {1, 6, 7} <= {c.rank for c in cards} else kind_by_suits(cards)


def flusso_first(cards):
    return "Flusso" if kind_by_suits(cards) == "Flusso" else hand_kind(cards)


def passes_first(card, table):
    return "pile 1" if table.fits_pile(card, 1) else where_to(card, table)


def forgets_empty_piles(card, table):
    top = table.face_up[1][0]
    return top and where_to(card, table)


def never_looks(table):
    return where_to(table.hand, table) if table.hand else "turn"


def raises(error):
    def function(*arguments):
        raise error

    return function


def knows_only_sevens(card):
    return {7: 21}[card.rank]


@pytest.mark.parametrize(
    ("exercise", "solution"),
    [
        *enumerate([card_points, hand_kind, hand_points, where_to, my_player], start=1),
        (1, lambda card: float(card_points(card))),
        (2, lambda cards: f" {hand_kind(cards).lower()}"),
        (2, lambda cards: primiera.evaluate(cards).kind),
        (5, lambda table: my_player(table).upper().replace(" ", "")),
    ],
)
def test_a_right_solution_passes_and_is_ticked_off(exercise, solution):
    screen = Screen(check(exercise, solution))
    assert "The referee agrees" in screen.text
    assert '"done":1,"total":5' in screen.storage["lesson:13"]


@pytest.mark.parametrize(
    ("exercise", "attempt", "told"),
    [
        (1, lambda card: card.rank, "7> That is the card's rank"),
        (1, lambda card: card.rank if card.rank > 7 else card_points(card), "all worth the same"),
        (1, lambda card: str(card_points(card)), "gave: '21' It should return a whole number"),
        (1, lambda card: True, "a whole number"),
        (1, lambda card: print(card_points(card)), "It printed: 21 Every path"),
        (1, lambda card: 21 if card.rank == 7 else None, "4 of 40 cases right"),
        (1, knows_only_sevens, "not in your dictionary"),
        (1, lambda: 21, "your function's parameters"),
        (1, 21, "That is not a function"),
        (1, raises(KeyboardInterrupt()), "a loop that never ends"),
        (1, raises(SystemExit()), "SystemExit"),
        (1, raises(NotImplementedError()), "Over to you"),
        (1, lambda card: ..., "Over to you"),
        (2, kind_by_suits, "Which kind must be tested first?"),
        (2, flusso_first, "Which kind must be tested first?"),
        (2, any_suits_make_55, "all of the same suit?"),
        (2, lambda cards: "Flush", 'It should return "Punto"'),
        (3, lambda cards: hand_points(cards, fewest=1), "count by itself"),
        (3, lambda cards: sum(map(card_points, cards)), "one suit only"),
        (4, passes_first, "fits in two places"),
        (4, lambda card, table: where_to(card, table, (1,)), "upwards and downwards"),
        (4, lambda card, table: where_to(card, table, (1, -1, 9, -9)), "Exactly when"),
        (4, lambda card, table: where_to(card, table, (1, 0, -1)), "Exactly when"),
        (4, forgets_empty_piles, "It happened here: top = table.face_up[1][0] A pile may be empty"),
        (4, lambda card, table: "turn", 'It should return "ace"'),
        (5, never_looks, "before turning a card?"),
        (5, lambda table: "turn", "Place the turned card"),
        (5, lambda table: "call", 'It should return "turn"'),
    ],
)
def test_a_wrong_solution_gets_a_fitting_hint(exercise, attempt, told):
    screen = Screen(check(exercise, attempt))
    assert told in screen.text
    assert not screen.storage
    assert told not in Screen(check(exercise, attempt), "it").text or told == "SystemExit"


def test_a_failing_case_shows_its_cards_but_not_the_answer():
    screen = Screen(check(3, lambda cards: "<b>"))
    assert screen.html.count('class="tv-card"') == 4
    assert "&lt;b&gt;" in screen.html
    assert str(hand_points(screen.controller.failure.case)) not in screen.text


def test_an_unknown_exercise_is_refused():
    for exercise in (0, 6, card_points, []):
        with pytest.raises(ValueError, match="from 1 to 5"):
            check(exercise, card_points)


def test_a_faultless_player_gets_the_game_that_the_deal_decides():
    match = watch(my_player, seed=1)
    assert match.end.winner == play_out(Table.deal(1)).winner
    assert "did not make one mistake" in Screen(match).tap("forward").text


def test_the_robot_calls_every_slip():
    match = watch(never_looks, seed=1)
    faults = sum(table.fault is not None for table in match.board.tables)
    assert faults == match.moves.count(CALL) > 0
    assert f"caught: {faults}" in Screen(match).text


@pytest.mark.parametrize(
    ("player", "told"),
    [
        (lambda table: ..., "Over to you"),
        (lambda table: "turn", "Place the turned card"),
        (lambda table: 1 / 0, "ZeroDivisionError"),
        (lambda table: "ace" if table.hand else "turn", "the robot caught"),
        ("turn", "not a function"),
    ],
)
def test_watching_a_broken_player_explains_why(player, told):
    assert told in Screen(watch(player, seed=1)).text


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_notebook_has_the_right_points_and_no_solution(language):
    cells = read(NOTEBOOKS / language / "13-program.ipynb")["cells"]
    assert all(LAB_ONLY in c["metadata"]["tags"] for c in cells if c["cell_type"] == "code")
    text = "\n".join("".join(cell["source"]) for cell in cells)
    assert re.findall(r"^def .*:\n(.*)", text, re.MULTILINE) == ["    return ..."] * 5
    assert " | ".join(str(primiera.POINTS[Rank(rank)]) for rank in range(1, 9)) in text
