"""Spot the error in Primiera: fair puzzles, graded by the referee."""

from collections import Counter

import pytest
from screen import Screen

from cardlib.quiz import Area, Difficulty, Ticket, primiera_puzzle, rules_of
from cardlib.widgets.quiz.question import question_for

every_rule = pytest.mark.parametrize("rule", rules_of(Area.PRIMIERA), ids=str)


def test_the_six_mistakes_and_nothing_wrong_come_up_about_equally():
    counts = Counter(primiera_puzzle(seed).mistake for seed in range(700))
    assert len(counts) == 7
    assert all(70 <= count <= 130 for count in counts.values())


@every_rule
def test_one_claim_is_wrong_or_none_and_one_answer_is_right(rule):
    wrong_claims = set()
    for difficulty in Difficulty:
        for seed in range(40):
            puzzle = Ticket(rule, seed, difficulty).puzzle()
            wrong_claims.add(sum(not claim.holds(puzzle.scene) for claim in puzzle.claims))
            answers = ["none", "nonsense", *puzzle.objections]
            assert list(filter(puzzle.is_right, answers)) == [puzzle.solution]
    assert wrong_claims == {0, 1}


@every_rule
def test_every_answer_gets_its_verdict_and_nothing_is_marked_before(rule):
    for seed in range(6):
        ticket = Ticket(rule, seed, Difficulty(seed % 3 + 1))
        assert question_for(ticket).paper().key
        for answer in question_for(ticket).options():
            screen = Screen(question_for(ticket))
            for tell in ("data-mark", "data-winner", "data-spare", "aria-current", "data-out"):
                assert tell not in screen.html
            screen.tap(f"give:{answer}")
            assert ("Right!" in screen.text) == screen.controller.puzzle.is_right(answer)
