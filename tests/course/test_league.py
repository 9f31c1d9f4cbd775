"""The league ranks any number of strategies, and claims only what its deals show."""

import random
from itertools import islice

import pytest
from lessons import cells
from screen import Screen

from cardlib import InputError
from cardlib.course.exercises import arena, by_the_book, check, league, supervision
from cardlib.course.exercises.contest import league_page
from cardlib.course.exercises.strategies import decisions
from cardlib.primiera import keep_longest_suit, keep_one_of_each_suit
from cardlib.primiera.exchanges import Contest, exchanges, following, hands_in

HUNTERS = {"Flusso": keep_longest_suit, "Primiera": keep_one_of_each_suit}


def keep_all(cards):
    return cards


def endless(cards):
    while True:
        pass


@pytest.mark.parametrize("seats", [2, 5])
def test_the_strategy_that_never_draws_comes_last(seats):
    report = league({"Still": keep_all, "Coach": by_the_book()}, seats=seats, deals=200)
    assert report.ranking == list(report.value) == ["Coach", "Still"]
    assert Screen(report).text.count("not down to luck") == 2


def test_a_gain_is_the_mean_of_the_arenas_gains_against_each_rival():
    against = arena(keep_all, deals=100).value
    gain = league({"Still": keep_all, **HUNTERS}, deals=100).value["Still"]
    mean = (against["Flusso hunter"].mean + against["Primiera hunter"].mean) / 2
    assert gain.mean == pytest.approx(mean)
    assert gain.low < mean < gain.high


def test_copies_share_a_place_whatever_the_order_of_entry():
    entries = {"Ada": keep_longest_suit, "Still": keep_all, "Bo": keep_longest_suit}
    report = league(entries, seats=2, deals=300)
    assert [(one.place, one.name) for one in report.placings] == [
        (1, "Ada"),
        (1, "Bo"),
        (3, "Still"),
    ]
    assert sum(gain.mean for gain in report.value.values()) == pytest.approx(0)
    assert "plays just like Bo" in Screen(report).text
    assert league(dict(reversed(entries.items())), seats=2, deals=300).value == report.value


def test_strategies_that_differ_in_a_few_deals_are_too_close_to_call():
    def nearly(cards):
        return [] if cards[0].code == "2S" else keep_longest_suit(cards)

    report = league({"Ada": keep_longest_suit, "Bo": nearly}, seats=2, deals=100)
    assert "too close to call with Bo" in Screen(report).text


def test_a_strategy_that_lacks_an_else_is_shown_its_hand():
    report = str(check("my_strategy", lambda cards: cards if cards[0].rank > 1 else None))
    assert "must reach a return" in report
    assert "three dots" in str(check("my_strategy", lambda cards: ...))


def test_equally_good_strategies_are_seldom_told_apart():
    # Every entrant keeps cards at random, so any difference that is claimed is false.
    rng, false_claims = random.Random(1), 0
    for seed in range(20):
        deals, contest = list(islice(exchanges(2, seed), 100)), Contest()
        hands = hands_in(deals)
        drawn = ("".join(rng.choices("0123456789abcdef", k=len(hands))) for _ in range(8))
        contest.play(deals, {str(n): following(hands, text) for n, text in enumerate(drawn)})
        false_claims += any(len(one.too_close) < 7 for one in contest.placings())
    assert false_claims <= 2


@pytest.mark.parametrize(
    ("broken", "told"),
    [
        (lambda cards: 1 / 0, "ZeroDivisionError"),
        (lambda cards: ..., "Over to you"),
        (lambda cards: [cards[0]] * 2, "kept only once"),
        (lambda cards: exit(), "tried to close Python"),
        (endless, "went on and on"),
        ("7D", "That is not a function"),
    ],
)
def test_a_broken_strategy_costs_only_itself(broken, told, monkeypatch):
    monkeypatch.setattr(supervision, "MOST_LINES", 5000)
    report = league({"Bo": broken, **HUNTERS}, seats=2, deals=100)
    assert report.value == league(HUNTERS, seats=2, deals=100).value
    assert "Bo is left out" in Screen(report).text
    assert told in Screen(report).text


def test_a_strategy_that_breaks_late_leaves_no_trace_in_the_ranking():
    calls = iter(range(250))
    report = league({"Bo": lambda cards: cards[: next(calls) % 4], **HUNTERS}, 2, 200)
    assert report.value == league(HUNTERS, 2, 200).value


def test_one_strategy_needs_a_rival_and_none_is_no_ranking():
    report = league({"Ada": keep_all, "Bo": None}, deals=100)
    assert report.ranking == ["Ada"]
    assert "needs a rival" in Screen(report).text
    assert league({"Bo": None}).ranking == []


def test_a_strategy_cannot_tell_which_hands_were_dealt_together():
    asked = []
    league({"Spy": lambda cards: asked.append(str(cards)) or []}, deals=100)
    assert asked[:200] == sorted(asked[:200])


def test_decisions_that_were_gathered_elsewhere_give_the_same_league_as_a_page():
    entries = {"<b>Ada</b>": keep_all, **HUNTERS}
    deals, contest = list(islice(exchanges(4, 7), 100)), Contest()
    hands = hands_in(deals)
    texts = {name: decisions(function, hands) for name, function in entries.items()}
    contest.play(deals, {name: following(hands, text) for name, text in texts.items()})
    assert contest.placings() == league(entries, deals=100, seed=7).placings
    page = league_page(contest, 4)
    assert "&lt;b&gt;Ada" in page
    assert "<script" not in page
    for damaged in "f", "z" * len(hands):
        with pytest.raises(ValueError, match=r"zip|literal"):
            following(hands, damaged)


@pytest.mark.parametrize(
    ("strategies", "options", "told"),
    [
        ([keep_all], {}, "Give each strategy a name"),
        ({}, {}, "Give each strategy a name"),
        (HUNTERS, {"seats": 6}, "2 to 5"),
        (HUNTERS, {"deals": 99}, "100 to 200000"),
    ],
)
def test_the_league_refuses_what_it_cannot_play(strategies, options, told):
    with pytest.raises(InputError, match=told):
        league(strategies, **options)


@pytest.mark.parametrize("language", ["en", "it"])
def test_lab_16_folds_its_findings_away(language):
    before, _, rest = cells("16-arena", language, "markdown")[-1].partition("<details>")
    folded, _, after = rest.partition("</details>")
    for finding in "|---|", "100", "**":
        assert finding in folded
        assert finding not in before + after
