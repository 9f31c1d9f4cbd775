"""How a Tivitti level answers the learner who goes wrong, and the author who does."""

from dataclasses import replace
from random import Random

import pytest
from lessons import NAMES, built
from screen import Screen

from cardlib import DECK
from cardlib.course import CatchFaults, MakeMoves, Rule
from cardlib.errors import InputError
from cardlib.locale import speaking
from cardlib.tivitti import ACE, TURN, Table, arrange, pile

B_TO_MOVE = arrange(stocks=["4S", "AD 5C"], face_up=["7C", "RS"], to_move=1)
# These have more plays than the levels of lesson 5.
LONGER = {
    "forgetful": CatchFaults(
        name="forgetful",
        title="A forgetful opponent",
        goal="Player B will keep two cards that could be shed.",
        table=arrange(stocks=["4S", "3B 5C"], face_up=["6D", "RC"], ace_piles="2B", to_move=1),
        plays=4,
        slips={0: (TURN, pile(1)), 3: (TURN, pile(1))},
    ),
    "generous": CatchFaults(
        name="generous",
        title="Too generous",
        goal="Two of the passes are faults.",
        table=arrange(stocks=["FC", "7B CD FS"], face_up=["6B", "2C"], ace_piles="7S", to_move=1),
        plays=5,
        slips={1: (TURN, pile(0)), 4: (TURN, pile(0))},
    ),
    "hasty": CatchFaults(
        name="hasty",
        title="In a hurry",
        goal="Call every fault before the next play begins.",
        table=arrange(stocks=["6B", "2D"], face_up=["RD", "4C 7S"], ace_piles="3C AS", to_move=1),
        plays=5,
        hints="none",
        slips={0: (TURN, pile(1)), 4: (TURN, ACE)},
    ),
}


def start(number, name):
    return Screen(next(x for x in built(NAMES[number]).levels if x.name == name).start())


def longer(name):
    return Screen(LONGER[name].start())


def solve(level, language="en"):
    screen = Screen(level.start(), language)
    for tap in screen.controller.solution():
        assert not screen.controller.solved
        screen.tap(tap)
    assert screen.controller.solved
    return screen


def test_a_wrong_move_is_played_refuted_and_taken_back():
    screen = start(3, "ace-pile-first").tap("play:turn")
    before = screen.html
    screen.tap("play:pile 1")
    assert "The card fits both piles." in screen.text
    assert "Player B, face-up pile: Tre di coppe" in screen.html
    assert screen.actions == ["take_back"]
    assert screen.tap("take_back").html == before


def test_hints_fade_from_a_mark_to_words_to_nothing():
    marked, words, bare = (
        start(2, name).tap("play:turn") for name in ("build", "mind-the-suit", "up-to-the-re")
    )
    assert ['data-mark="hint"' in s.html for s in (marked, words, bare)] == [True, False, False]
    assert ["Is it the next card" in s.text for s in (words, bare)] == [True, False]
    assert 'data-mark="hint"' in bare.tap("hint").html


def test_no_pass_is_offered_before_it_is_taught():
    screen = start(2, "build").tap("play:turn")
    assert "play:pile 1" not in screen.actions
    assert "Choose an Ace pile" in screen.tap("nudge:pile 1").text


def test_tapping_the_face_up_card_says_how_to_move_it():
    assert "tap the pile where it must go" in start(4, "second-chance").tap("nudge:pile 0").text


def test_either_opponent_may_take_a_card_that_fits_both():
    for seat in (1, 2):
        screen = start(6, "three").tap("play:turn", "play:pile 2", "play:turn", f"play:pile {seat}")
        assert "It fits Player B and Player C: the choice is free." in screen.text
        assert screen.controller.solved


def test_only_the_better_of_two_right_passes_wins():
    screen = start(6, "choose")
    before = screen.html
    screen.tap("play:pile 1", "play:turn", "play:pile 0")
    assert "another choice wins" in screen.text
    assert not screen.controller.solved
    assert screen.tap("Try again").html == before
    assert "You win!" in screen.tap("play:pile 2", "play:pile 1").text
    assert screen.controller.solved


def test_a_card_is_refused_by_the_ace_piles_of_the_other_suits():
    screen = start(2, "mind-the-suit").tap("play:turn")  # the 3S, with the 2D and the 2S showing
    table = screen.controller.table
    for label in ("coppe: empty", "denari: Due di denari (2 of coins)", "bastoni: empty"):
        screen.tap(f"Ace pile of {label}")
        assert f"takes only {label.split(':')[0]}, and not the Tre di spade" in screen.text
        assert screen.controller.table is table
    screen.tap("Ace pile of spade: Due di spade (2 of swords)")
    assert "Ace pile of spade: Tre di spade" in screen.html
    assert 'data-mark="wrong"' not in screen.html


def test_the_face_up_card_stays_put_until_looking_first_is_taught():
    screen = start(2, "taking-turns")
    screen.tap(*screen.controller.solution()[:8])
    assert [action for action in screen.actions if action.startswith("play")] == ["play:turn"]
    assert "face-up card" not in screen.tap("nudge:pile 0").text


def test_playing_on_over_a_fault_is_stopped():
    screen = longer("forgetful").tap("watch", "watch", "play:turn")
    assert "A fault slipped past you." in screen.text
    screen.tap("call", "name:Fault.MISSED_PASS")
    assert "A fault, yes, but not “Missed a pass”" in screen.text
    assert "The card fits no opponent's pile." in screen.text
    assert "goes face down on Player B's stock" in screen.tap("name:Fault.MISSED_ACE_PILE").text


def test_a_false_call_changes_nothing():
    screen = longer("generous").tap("watch", "watch")
    table = screen.controller.table
    assert "7 is one above 6" in screen.tap("call").text
    assert screen.controller.table is table


def test_a_skipped_card_can_be_called_before_or_after_the_turned_one_is_placed():
    early, late = (longer("hasty").tap(*["watch"] * moves) for moves in (1, 2))
    for screen in (early, late):
        screen.tap("call", "name:Fault.SKIPPED_FACE_UP")
    assert early.html == late.html
    assert early.controller.plays == late.controller.plays == 1


def test_a_faulty_win_does_not_end_the_level():
    screen = start(5, "last-card").tap(*["watch"] * 4)
    assert "A fault slipped past you." in screen.text
    assert not screen.controller.solved


def test_no_face_down_card_is_in_the_page():
    screen = start(4, "table-changes")
    hidden = {card.code for stock in screen.controller.table.stocks for card in stock}
    assert not hidden & {element.get("data-key") for element in screen.elements}


def test_a_fault_that_was_given_away_earns_no_praise():
    def fault_is_open():
        return longer("forgetful").tap("watch", "watch")

    right, wrong = "Missed the Ace pile", "Wrong pass"
    assert "Well spotted" in fault_is_open().tap("call", right).text
    for taps in (["hint", "call"], ["play:turn", "call"], ["call", wrong]):
        assert "Ti vitti! Player B broke a rule." in fault_is_open().tap(*taps, right).text
    assert "Well spotted" not in start(5, "caught").tap("watch", "watch", "call").text


def test_a_call_can_be_withdrawn():
    screen = longer("forgetful").tap("watch", "watch")
    before = screen.html
    assert screen.tap("call", "Never mind").html == before


# Any table


def test_a_changed_card_that_must_be_passed_can_be_before_passing_is_taught():
    table = arrange(stocks=["5S", ""], face_up=["", "4D"])
    level = MakeMoves("a", "A", table, plays=1, teaches=Rule.ACE_PILES)
    screen = Screen(level.start()).tap("play:turn")
    assert "Can you pass it?" in screen.text
    assert screen.tap("play:pile 1").controller.solved


def test_the_words_never_say_turn_while_the_face_up_card_must_go():
    level = MakeMoves("a", "A", arrange(face_up=["AD", ""]), plays=1, teaches=Rule.ACE_PILES)
    assert "Look first" in Screen(level.start()).text


@pytest.mark.parametrize(("seat", "said"), [(0, "You win!"), (1, "Player B has no cards left")])
def test_a_level_ends_with_the_game(seat, said):
    stocks = ["AD", ""] if seat == 0 else ["RS", "AD"]
    assert said in solve(MakeMoves("a", "A", arrange(stocks=stocks, exact=[seat]), plays=9)).text


def test_with_everyone_the_learner_plays_each_seat():
    table = arrange(stocks=["RS", "4D", "AC 5B"])
    screen = Screen(MakeMoves("a", "A", table, plays=4, everyone=True).start())
    assert "It is Player B's turn." in screen.tap("play:turn", "play:pile 0").text
    assert "bottom left" not in screen.tap("nudge:ace").text
    screen.tap("play:turn", "play:pile 1", "play:turn", "play:ace", "play:turn", "play:pile 1")
    assert screen.controller.solved


def test_a_fault_from_before_the_level_stands():
    table = arrange(stocks=["AD", ""]).play("turn").play("pile 0")
    assert "Level done!" in solve(MakeMoves("a", "A", table, plays=6)).text


def test_a_slip_that_the_learners_choice_has_made_impossible_blocks_nothing():
    # The 5 fits both opponents. If C takes it, B has no face-up card left for play 3.
    table = arrange(stocks=["5S RD", "FB", ""], face_up=["", "4C", "6B"], ace_piles="3C")
    level = CatchFaults("a", "A", table, plays=4, slips={3: "pile 0"})
    screen = Screen(level.start()).tap("play:turn", "play:pile 2", "play:turn", "play:pile 0")
    assert screen.tap("watch", "watch", "watch", "call", "Wrong pass").controller.solved


@pytest.mark.parametrize("seed", range(18))
def test_whatever_is_tapped_at_any_table_the_level_can_still_be_finished(seed):
    rng = Random(seed)
    table = Table.deal(seed, 2 + seed % 3, rng.choice(["both", "up", "down"]))
    for _move in range(rng.randrange(60)):
        table = table.play(table.correct_moves()[0])
    options = {"plays": 12, "hints": rng.choice(["marked", "words", "none"])}
    options["teaches"] = rng.choice([[], [Rule.ACE_PILES]])
    table = replace(table, to_move=1)
    if seed % 2:
        level = MakeMoves("a", "A", table, everyone=True, **options)
    else:
        table = table if table.hand else table.play("turn")
        wrong = sorted({*table.possible_moves()} - {*table.correct_moves()})
        level = CatchFaults("a", "A", table, slips={0: rng.choice(wrong)}, **options)
    screen = Screen(level.start(), rng.choice(["en", "it"]))
    for _tap in range(2000):
        if screen.controller.solved:
            break
        screen.tap(rng.choice(screen.actions))
    assert screen.controller.solved


@pytest.mark.parametrize("number", [2, 3, 4, 6])
def test_a_lessons_level_is_playable_with_one_card_changed(number):
    rng = Random(number)
    for level in (level for level in built(NAMES[number]).levels if isinstance(level, MakeMoves)):
        stocks, face_up = level.table.stocks, level.table.face_up
        old = next(pile[0] for pile in (stocks[0], face_up[0]) if pile)
        new = rng.choice([card for card in DECK if card in stocks[1]])
        swap = {old: new, new: old}
        stocks, face_up = (
            tuple(tuple(swap.get(card, card) for card in pile) for pile in piles)
            for piles in (stocks, face_up)
        )
        solve(replace(level, table=replace(level.table, stocks=stocks, face_up=face_up), win=False))


def test_an_opponents_stock_is_marked_only_if_it_can_be_tapped():
    table = arrange(face_up=["RS", "AD"], to_move=1)
    level = CatchFaults("a", "A", table, plays=1, slips={0: "pile 0"}, hints="marked")
    assert 'data-mark="hint"' not in Screen(level.start()).html


# The author


def test_an_authors_words_are_text():
    words = "Next move"  # the catalog has this one
    level = MakeMoves("a", "A", arrange(), plays=1, goal="{4, 6} <b>", moral=words)
    assert "{4, 6} <b>" in Screen(level.start()).text
    assert words in solve(level, "it").text


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"table": "AD 2D"}, "needs a Table"),
        ({"table": B_TO_MOVE}, "ends before your turn"),
        ({"table": arrange(stocks=["2D", ""]).replay(["turn", "ace"])[-1]}, "is blocked"),
        ({"table": arrange(stocks=["AD", ""], exact=[0]).replay(["turn", "ace"])[-1]}, "over"),
        ({"plays": 0}, "from 1 up, not 0"),
        ({"plays": "2"}, "from 1 up, not '2'"),
        ({"hints": "all"}, "“marked”, “words” or “none”"),
        ({"teaches": ["PASSING"]}, "takes Rule"),
        ({"everyone": "no"}, "True or False"),
        ({"win": True}, "cannot win in this turn"),
    ],
)
def test_a_mistake_in_a_level_is_named(changes, cause):
    with pytest.raises(InputError, match=f"^mine: .*{cause}"):
        MakeMoves("mine", "Mine", **{"table": arrange(), "plays": 1, **changes})


@pytest.mark.parametrize(
    ("slips", "cause"),
    [
        ({}, "at least one"),
        ({0: []}, "no fault"),
        (["turn", "pile 1"], "needs a dict"),
        ({0: ["turn", "ace"]}, r"slips\[0\]: That is no fault. The Asso di denari starts"),
        ({0: ["turn", "pile 3"]}, "Move 2: There is no such seat"),
        ({0: ["turn", "ace", "turn", "ace"]}, "one play"),
        ({2: ["turn", "ace"]}, "that play is yours"),
        ({0: "turn, pile 1", 1: "turn, ace"}, r"slips\[1\]: With these cards that play is yours"),
        ({3: ["turn", "ace"]}, "ends before this play"),
        ({"0": ["turn", "ace"]}, "numbered from 0"),
    ],
)
def test_a_mistake_in_the_slips_is_named(slips, cause):
    with pytest.raises(InputError, match=f"^mine: .*{cause}"):
        CatchFaults("mine", "Mine", B_TO_MOVE, plays=3, slips=slips)


def test_a_mistake_is_named_in_the_notebooks_language():
    with speaking("it"), pytest.raises(InputError, match="non è un errore"):
        CatchFaults("mio", "Mio", B_TO_MOVE, plays=1, slips={0: "turn, ace"})
