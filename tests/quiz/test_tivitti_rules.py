from collections import Counter
from functools import cache

import pytest
from screen import Screen

from cardlib import DECK, Rank, Suit
from cardlib.quiz import Area, Difficulty, Rule, Ticket, rules_of
from cardlib.quiz.tivitti_rules import puzzles as kinds
from cardlib.quiz.tivitti_rules.positions import is_tempting, takers, tops
from cardlib.tivitti import ACE, Direction, Fault, pile
from cardlib.widgets.quiz.question import question_for

RULES = rules_of(Area.TIVITTI_RULES)
every_rule = pytest.mark.parametrize("rule", RULES, ids=str)


@cache
def puzzles(rule, *difficulties):
    levels = difficulties or Difficulty
    return [Ticket(rule, seed, level).puzzle() for level in levels for seed in range(25)]


def of_kind(kind, rule, *difficulties):
    found = [puzzle for puzzle in puzzles(rule, *difficulties) if isinstance(puzzle, kind)]
    assert found
    return found


@every_rule
def test_a_puzzle_has_the_whole_deck_and_both_right_and_wrong_options(rule):
    for puzzle in puzzles(rule):
        table = puzzle.table
        piles = [*table.stocks, *table.face_up, *map(table.ace_pile, Suit), [table.hand]]
        assert sorted(card for cards in piles for card in cards if card) == list(DECK)
        assert table.fault is None
        assert len(set(puzzle.options)) == len(puzzle.options)
        assert set() < set(puzzle.right_answers()) < set(puzzle.options)
        assert not puzzle.is_right("nonsense")


@every_rule
def test_a_ticket_always_makes_the_same_puzzle(rule):
    assert Ticket(rule, 3).puzzle() == Ticket(rule, 3).puzzle() != Ticket(rule, 4).puzzle()


@every_rule
def test_neither_one_place_nor_one_answer_is_a_safe_bet(rule):
    places = Counter(puzzle.options.index(puzzle.solution) for puzzle in puzzles(rule))
    answers = Counter(puzzle.solution for puzzle in puzzles(rule))
    # The safe Re is mostly "none of these", which always comes last.
    limit = 0.85 if rule in (Rule.SAFE_RE, Rule.ACE_PILE_PRIORITY) else 0.65
    assert max(*places.values(), *answers.values()) < limit * places.total()


@pytest.mark.parametrize("rule", [Rule.ACE_PILES, Rule.KEEPING], ids=str)
def test_no_pass_is_possible_or_offered_before_passing_is_taught(rule):
    for puzzle in puzzles(rule):
        table = puzzle.table
        assert pile(1 - table.to_move) not in puzzle.options
        if isinstance(puzzle, kinds.CardPuzzle):
            assert not any(takers(kinds.turning(table, card)) for card in puzzle.cards)
        else:
            assert not takers(table)


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.lesson < 6], ids=str)
def test_variants_wait_for_their_lesson_unless_the_puzzle_is_hard(rule):
    tables = [puzzle.table for puzzle in puzzles(rule, Difficulty.EASY, Difficulty.MEDIUM)]
    assert {(table.players, table.direction) for table in tables} == {(2, Direction.BOTH)}


@pytest.mark.parametrize("difficulty", Difficulty)
def test_only_easy_positions_are_plain_and_only_hard_ones_lack_indexes(difficulty):
    for puzzle in of_kind(kinds.MovePuzzle, Rule.PASSING, difficulty):
        assert is_tempting(puzzle.table) == (difficulty is not Difficulty.EASY)
    html = Screen(question_for(Ticket(Rule.PASSING, 1, difficulty))).html
    assert ("--tv-index: none" in html) == (difficulty is Difficulty.HARD)


def test_the_ace_pile_beats_a_pass():
    both = [p for p in puzzles(Rule.ACE_PILE_PRIORITY) if p.table.fits_ace_pile(p.table.hand)]
    assert {(p.right_answers(), bool(takers(p.table))) for p in both} == {((ACE,), True)}


def test_a_re_is_safe_a_salire():
    up = [p for p in puzzles(Rule.SAFE_RE) if p.table.direction is Direction.UP]
    assert {p.solution for p in up if tops(p.table)[0].rank is Rank.RE} == {kinds.NO_CARD}


def test_every_opponent_that_fits_is_accepted():
    several = [p for p in puzzles(Rule.ANY_OPPONENT) if len(p.right_answers()) > 1]
    assert several
    assert all(p.is_right(pile(seat)) for p in several for seat in takers(p.table))


def test_a_flipped_pile_starts_from_its_bottom_card():
    for puzzle in puzzles(Rule.EMPTY_STOCK):
        own = puzzle.table.face_up[puzzle.table.to_move]
        assert puzzle.solution == own[-1 - puzzle.place].code


def test_every_special_call_comes_up():
    rule = Rule.SPECIAL_CALLS
    calls = {(p.end.winner is not None, p.solution) for p in of_kind(kinds.CallPuzzle, rule)}
    assert calls >= {(True, kinds.UPHELD), (False, kinds.FALSE_CALL)}
    assert {p.solution for p in of_kind(kinds.SilencePuzzle, rule)} == {kinds.STANDS, kinds.WAITS}
    named = {p.solution for p in of_kind(kinds.NamingPuzzle, rule)}
    assert named - {Fault.SKIPPED_FACE_UP.name}


@every_rule
@pytest.mark.parametrize("language", ["en", "it"])
def test_every_option_is_explained_and_nothing_is_marked_before(rule, language):
    for seed, difficulty in enumerate(Difficulty):
        ticket = Ticket(rule, seed, difficulty)
        puzzle = ticket.puzzle()
        for answer in puzzle.options:
            screen = Screen(question_for(ticket), language)
            assert "tv-right" not in screen.html
            screen.tap(f"give:{answer}")
            tone = "right" if puzzle.is_right(answer) else "wrong"
            assert f"tv-note tv-{tone}" in screen.html
        paper = question_for(ticket).paper()
        assert len(set(paper.options)) == len(puzzle.options)
        assert "The rule:" in paper.key


@pytest.mark.parametrize("rule", [Rule.PASSING, Rule.LOOK_FIRST, Rule.WINNING], ids=str)
def test_no_face_down_card_is_drawn(rule):
    for seed in range(10):
        question = question_for(Ticket(rule, seed))
        hidden = {card.code for stock in question.puzzle.table.stocks for card in stock}
        drawn = {element.get("data-key") for element in Screen(question).elements}
        assert hidden & drawn <= set(question.puzzle.options)
