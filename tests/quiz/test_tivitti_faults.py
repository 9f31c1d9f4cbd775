from collections import Counter

import pytest

from cardlib import InputError
from cardlib.quiz import Area, Difficulty, Rule, Ticket, draw_tickets, rules_of, tivitti_puzzle
from cardlib.quiz.tivitti_faults import NO_FAULT, TivittiPuzzle, is_near_miss
from cardlib.tivitti import Fault, arrange


def faulty_moves(puzzle):
    steps = enumerate(zip(puzzle.tables, puzzle.moves, strict=False))
    return [index for index, (table, move) in steps if move not in table.correct_moves()]


@pytest.mark.parametrize("difficulty", Difficulty)
@pytest.mark.parametrize("rule", rules_of(Area.TIVITTI_FAULTS), ids=str)
def test_a_puzzle_has_exactly_its_one_fault(rule, difficulty):
    for seed in range(8):
        puzzle = Ticket(rule, seed, difficulty).puzzle()
        assert puzzle.table.fault is None
        assert faulty_moves(puzzle) == ([] if rule is Rule.CLEAN_PLAY else [puzzle.mistake])
        assert (puzzle.fault.name if puzzle.fault else "CLEAN_PLAY") == rule.name
        assert puzzle.is_right(puzzle.solution)
        assert puzzle.is_right(NO_FAULT) == (rule is Rule.CLEAN_PLAY)
        assert sum(map(is_near_miss, puzzle.tables, puzzle.moves)) >= difficulty - 1


def test_the_six_faults_and_clean_play_come_up_about_equally():
    puzzles = [tivitti_puzzle(seed) for seed in range(700)]
    counts = Counter(puzzle.fault for puzzle in puzzles)
    assert set(counts) == {*Fault, None}
    assert all(70 <= count <= 130 for count in counts.values())
    assert sum(puzzle.mistake == len(puzzle.moves) - 1 for puzzle in puzzles) < 700 / 3


def test_a_seed_always_gives_the_same_puzzle():
    assert tivitti_puzzle(seed=7) == tivitti_puzzle(seed=7) != tivitti_puzzle(seed=8)


def test_a_call_is_right_for_as_long_as_the_referee_would_uphold_it():
    table = arrange(stocks=["RD", "2B"], face_up=["6C", "5B"])
    puzzle = TivittiPuzzle(table, ("turn", "pile 0", "turn"), 0)
    assert [puzzle.is_right(f"{index} SKIPPED_FACE_UP") for index in range(3)] == [
        True,
        True,
        False,
    ]
    assert not puzzle.is_right("0 BAD_PASS")


def test_a_quiz_asks_every_rule_before_it_repeats_one():
    rules = rules_of(Area.TIVITTI_FAULTS)
    tickets = draw_tickets(rules, 10, seed=3)
    assert len(tickets) == 10
    assert {ticket.rule for ticket in tickets[:7]} == set(rules)
    with pytest.raises(InputError, match="at least one rule"):
        draw_tickets([], 5, seed=3)
