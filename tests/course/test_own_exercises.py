"""A teacher's own exercises, and what `check` makes of the notebook round it."""

import json
import sys
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import count

import numpy as np
import pytest
from screen import Screen

from cardlib import DECK, Cards, InputError, Suit, parse_cards, primiera, tivitti
from cardlib.course.exercises import Exercise, by_the_book, check, supervision
from cardlib.course.exercises.exercise import Finding
from cardlib.locale import speaking

HAND, KING = parse_cards("7D 2D 3C"), parse_cards("RS")


def count_coins(cards):
    return sum(card.suit is Suit.DENARI for card in cards)


def coins(**options):
    return Exercise("coins", cases={HAND: 2, KING: 0}, **options)


def notebook(*cells):
    """Runs the cells as a kernel would, and returns their names."""
    names = {"__name__": "__main__"}
    exec("from cardlib.course import Lesson\nfrom cardlib.course.exercises import *", names)
    for cell in cells:
        exec(cell, names)
    return names


@pytest.mark.parametrize("exercise", [coins(), Exercise("coins", [HAND, KING], count_coins)])
def test_a_report_counts_the_cases_and_prints_as_words(exercise):
    passed, failed = check(exercise, count_coins), check(exercise, lambda cards: 0)
    assert (bool(passed), passed.right, passed.total) == (True, 2, 2)
    assert (bool(failed), failed.right, failed.total) == (False, 1, 2)
    assert "2 of 2 cases right" in str(passed)
    assert all(words in str(failed) for words in ("1 of 2 cases right", "7D 2D 3C", "gave: 0"))
    assert "<" not in str(failed)
    assert Screen(failed).html.count('class="tv-card"') == 3


def test_a_report_on_a_table_prints_too():
    assert "Your function gave: 'turn'" in str(check("my_player", lambda table: "turn"))


@pytest.mark.parametrize(
    ("options", "function"),
    [
        ({"cases": {(1, 2): 3}}, lambda a, b: a + b),
        ({"cases": [(1, 2, 3)]}, lambda a, b: a + b),
        ({"cases": [((1, 2), 3)]}, lambda a, b: a + b),
        ({"cases": [([1, 2], 3)]}, lambda numbers: sum(numbers)),
        ({"cases": {((1, 2),): 3}}, lambda pair: sum(pair)),
        ({"cases": {(): 40}}, lambda: 40),
        ({"cases": [(1, 2)], "answer": lambda a, b: a + b}, lambda a, b: 3),
        ({"cases": [(1, 2)], "answer": lambda pair: sum(pair)}, lambda pair: 3),
        ({"cases": [{"a": [1]}], "answer": len}, len),
        ({"cases": (n for n in range(3)), "answer": lambda n: n}, abs),
        ({"cases": np.arange(3), "answer": lambda n: n}, abs),
        ({"cases": Suit, "answer": str}, lambda suit: suit.name.title()),
        ({"cases": DECK, "answer": lambda card: card.rank}, lambda card: int(card.rank)),
        ({"cases": {1: None, 2: 2}}, lambda n: 2 if n == 2 else None),
        ({"cases": {"x": ValueError, "1": 1}}, lambda text: int(text)),
        ({"cases": [HAND], "accept": lambda cards, card: card in cards}, lambda cards: cards[1]),
    ],
)
def test_cases_are_read_as_teachers_write_them(options, function):
    exercise = Exercise("f", **options)
    assert check(exercise, function)
    for wrong in (lambda *_: -1, lambda *_: ..., lambda *_: None, lambda *_: 1 / 0):
        assert not (report := check(exercise, wrong))
        assert "Exercise f" in str(report)


def state_class():
    @dataclass
    class State:
        table: list

    return State


class Anything:
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (0.3, [0.1 + 0.2, Fraction(3, 10), Decimal("0.3"), np.float64(0.3)], [0.301, "0.3"]),
        (0, [0.0, 0.1 + 0.2 - 0.3], [False, [], float("nan"), Anything()]),
        (10**30, [10**30], [10**30 + 1, 10**5000]),
        (Fraction(1, 3), [1 / 3], [0.33]),
        (True, [np.True_], [1, "True"]),
        ("Coppe", [np.str_("Coppe")], ["coppe", list("Coppe"), Suit.COPPE]),
        (HAND, [list(HAND), tuple(HAND), iter(HAND)], [HAND[::-1], set(HAND), "7D 2D 3C"]),
        (set(HAND), [HAND, HAND[::-1], frozenset(HAND)], [[*HAND, HAND[0]], HAND[:2]]),
        ({frozenset(HAND), frozenset(KING)}, [[KING, HAND[::-1]]], [[KING, KING]]),
        ([0.3, 1], [np.array([0.1 + 0.2, 1])], [np.zeros((2, 2)), [0.3], Anything(), count()]),
        ({Suit.COPPE: 0.3}, [{Suit.COPPE: 0.1 + 0.2}], [{"Coppe": 0.3}, {}]),
        (state_class()([1]), [state_class()((1,))], [state_class()([2]), Anything()]),
    ],
)
def test_a_result_is_compared_as_a_teacher_would(answer, right, wrong):
    exercise = Exercise("f", cases=[(0, answer)])
    assert all(check(exercise, lambda _, gave=gave: gave) for gave in right)
    for gave in wrong:
        assert "0 of 1 cases right" in str(check(exercise, lambda _, gave=gave: gave))


def test_a_tolerance_includes_its_ends():
    exercise = Exercise("f", cases={0: 0.27}, tolerance=0.01)
    passes = [bool(check(exercise, lambda _, gave=gave: gave)) for gave in (0.26, 0.28, 0.281)]
    assert passes == [True, True, False]


def test_a_function_that_changes_its_argument_spoils_nothing():
    case = [3, 1, 2]
    exercise = Exercise("last", [case], answer=lambda numbers: numbers.pop())
    assert check(exercise, lambda numbers: numbers.pop())
    assert check(exercise, lambda numbers: numbers.pop())
    assert "last([3, 1, 2])" in str(check(exercise, lambda numbers: numbers.clear() or 0))
    assert case == [3, 1, 2]


def test_cards_inside_the_arguments_are_drawn_under_their_names():
    exercise = Exercise("f", [(KING[0], state_class()(list(HAND)))], lambda card, state: 1)
    screen = Screen(check(exercise, lambda card, state: 0))
    assert screen.html.count('class="tv-card"') == 4
    assert "state.table" in screen.text
    assert "f(RS, State(table=[7D, 2D, 3C]))" in screen.text


def endless(cards):
    while True:
        pass


@pytest.mark.parametrize(
    ("function", "told"),
    [
        (len, "Look at {each} <suit>."),
        (lambda cards: "2", "a whole number"),
        (lambda cards: ..., "Over to you"),
        (lambda cards: print(2), "Printing is not enough"),
        (lambda cards: sum(card.suit == "Denari" for card in cards), "A suit is not text"),
        (lambda cards: cards.suit, "several cards"),
        (endless, "went on and on"),
        (partial(endless), "went on and on"),
        (lambda cards: (0 for _ in count() if False), "went on and on"),
        (2, "not a function"),
    ],
)
def test_an_own_exercise_has_the_guard_and_the_hints(function, told, monkeypatch):
    monkeypatch.setattr(supervision, "MOST_LINES", 1000)
    assert told in Screen(check(coins(hint="Look at {each} <suit>."), function)).text


def test_seconds_lift_the_limit_on_lines(monkeypatch):
    def slow(n):
        return sum(1 for _ in range(n))

    monkeypatch.setattr(supervision, "MOST_LINES", 100)
    with pytest.raises(InputError, match=r"slow\(500\).*seconds="):
        Exercise("slow", [500], slow)
    assert check(Exercise("slow", [500], slow, seconds=60), slow)


def test_hints_follow_the_language_and_the_result():
    def counts_all(cards, result):
        return "That is every card." if result == len(cards) else None

    exercise = coins(hint=[counts_all, {"en": "Look at the suit.", "it": "Guarda il seme."}])
    assert "That is every card. Look at the suit." in str(check(exercise, len))
    report = check(exercise, lambda cards: 9)
    assert "every card" not in str(report)
    assert "Guarda il seme." in Screen(report, "it").text
    with speaking("it"):
        assert "Guarda il seme." in str(report)
    assert "right order" in str(check(Exercise("f", [HAND], sorted), list))
    assert "should raise KeyError" in str(check(Exercise("f", {1: KeyError}), abs))
    judged = Exercise("f", [1], accept=lambda n, result: result > n)
    assert "can't judge that result: TypeError" in str(check(judged, str))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"name": "two words", "cases": {1: 1}}, "name of the function"),
        ({}, "“cases” in one list"),
        ({"cases": "7D 2D", "answer": len}, "“cases” in one list"),
        ({"cases": [], "answer": len}, "from 1 to"),
        ({"cases": count(), "answer": abs}, "from 1 to"),
        ({"cases": [HAND]}, "Give each case its answer"),
        ({"cases": {1: 1}, "answer": abs}, "leave out “answer”"),
        ({"cases": [1], "answer": 1}, "takes a function"),
        ({"cases": [1, 0], "answer": lambda n: 1 / n}, r"fails on f\(0\): ZeroDivisionError"),
        ({"cases": [[1]], "answer": lambda numbers: numbers.sort()}, "returns nothing"),
        ({"cases": [1], "answer": lambda n: ...}, r"no answer to f\(1\)"),
        ({"cases": [sys], "answer": str}, "its own copy"),
        ({"cases": [1], "accept": lambda result: True}, "one more for the learner's result"),
        ({"cases": {1: 1}, "hint": {"english": "Look."}}, "for each language"),
        ({"cases": {1: 1}, "tolerance": "0.1"}, "takes a number"),
        ({"cases": {1: 1}, "forbidden": ["sorted"]}, "takes functions"),
    ],
)
def test_an_authors_slip_is_named_when_the_exercise_is_made(options, told):
    with pytest.raises(InputError, match=told):
        Exercise(**{"name": "f"} | options)


def test_a_pass_is_ticked_in_the_notebooks_own_lesson():
    names = notebook(
        'lesson = Lesson("mine", parts=["double", "quiz", "card_points"])',
        'double = Exercise("double", {1: 2, 2: 4})\nextra = Exercise("extra", {1: 2})',
        "def double(n): return 2 * n",
        "passes = [check(which, double) for which in ('double', 1, double)]",
        "others = [check('double', abs), check(extra, double)]",
        "from cardlib.primiera import POINTS\nours = check(2, lambda card: POINTS[card.rank])",
    )
    ticks = [*((report, "double") for report in names["passes"]), (names["ours"], "card_points")]
    for report, part in ticks:
        ((key, record),) = Screen(report).storage.items()
        assert key == "lesson:own:mine"
        assert json.loads(record) == {"version": 1, "done": 1, "total": 3, "parts": [part]}
    assert [Screen(report).storage for report in names["others"]] == [{}, {}]


def test_a_number_counts_in_the_notebooks_lab_unless_another_is_named():
    names = notebook(
        'lesson = Lesson(16, parts=["one_of_each", "verdict", "my_strategy", "best_reply"])',
        "def helper(): return check(2, lambda gain: (gain.low > 0) - (gain.high < 0))",
        "here, there = helper(), check(1, abs, lesson=13)",
    )
    assert list(Screen(names["here"]).storage) == ["lesson:16"]
    assert names["there"].total == len(DECK)
    with pytest.raises(InputError, match="no exercise “coins”"):
        notebook("check('coins', len)")  # though another notebook has made one


class Valued:
    def __init__(self, card):
        self.card = card

    @property
    def worth(self):
        return primiera.points(self.card)


def warmed(function):
    remembered = cache(function)
    for card in DECK:
        remembered(card)
    return remembered


def behind_a_warm_cache():
    remembered = warmed(lambda card: primiera.points(card))
    return lambda card: remembered(card)


def swallows_the_refusal(card):
    try:
        return primiera.points(card)
    except BaseException:
        return primiera.POINTS[card.rank]


@pytest.mark.parametrize(
    ("name", "function", "called"),
    [
        ("card_points", primiera.points, "primiera.points"),
        ("card_points", lambda card, alias=primiera.points: alias(card), "primiera.points"),
        ("card_points", partial(primiera.points), "primiera.points"),
        ("card_points", lambda card: partial(primiera.points, card)(), "primiera.points"),
        ("card_points", lambda card: sum(map(primiera.points, [card])), "primiera.points"),
        ("card_points", lambda card: Valued(card).worth, "primiera.points"),
        ("card_points", warmed(primiera.points), "primiera.points"),
        ("card_points", behind_a_warm_cache(), "primiera.points"),
        ("card_points", swallows_the_refusal, "primiera.points"),
        ("hand_kind", lambda cards: primiera.evaluate(cards).kind, "primiera.evaluate"),
        (
            "hand_points",
            lambda cards: primiera.showdown([cards]).hands[0].points,
            "primiera.showdown",
        ),
        ("where_to", lambda card, table: (*table.ways_to_shed(card), "pile 0")[0], "ways_to_shed"),
        ("my_player", lambda table: table.correct_moves()[0], "correct_moves"),
        ("one_of_each", primiera.keep_one_of_each_suit, "primiera.keep_one_of_each_suit"),
        ("my_strategy", by_the_book("coach"), "primiera.by_the_book"),
        (
            "best_reply",
            lambda cards, chance: by_the_book("best reply")(cards),
            "primiera.by_the_book",
        ),
    ],
)
def test_the_librarys_own_answer_does_not_pass(name, function, called):
    report = check(name, function)
    assert report.right == 0
    assert f"lets “{called}” do the work" in str(report)


def by_trying_each_move(card, table):
    moves = (tivitti.ACE, "pile 1", "pile 0")
    return next(move for move in moves if not table.play(move).fault)


def test_other_calls_to_the_library_are_fine():
    assert check("card_points", lambda card: primiera.POINTS[card.rank])
    assert check("where_to", by_trying_each_move)
    assert check(
        "one_of_each",
        lambda cards: {card.suit: card for card in sorted(cards, key=primiera.points)}.values(),
    )


def test_a_teacher_forbids_what_would_do_the_work():
    worth = Exercise("worth", DECK, answer=primiera.points)
    assert not check(worth, lambda card: primiera.points(card))
    assert check(worth, lambda card: primiera.POINTS[card.rank])

    def in_place(numbers):
        numbers.sort()
        return numbers

    before = sys.getprofile()
    order = Exercise("order", [[2, 1]], sorted, forbidden=[sorted, list.sort])
    for function in (sorted, lambda numbers: sorted(numbers), in_place):
        assert "do the work" in str(check(order, function))
    assert check(order, lambda numbers: [min(numbers), max(numbers)])
    assert sys.getprofile() is before

    counting = Exercise("counting", [primiera.evaluate("7C 6C 2D RS")], lambda hand: hand.scoring,
                        forbidden=primiera.Hand.scoring)  # fmt: skip
    assert not check(counting, lambda hand: hand.scoring)
    assert check(counting, lambda hand: Cards(hand.cards[:2]))


def test_a_function_cannot_hand_in_its_own_verdict():
    assert not check("label_for", lambda picker: Finding())
