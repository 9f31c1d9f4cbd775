"""The referees' speed, beside two well-known pure-Python card libraries."""

import subprocess
import sys
from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time

import treys
from rlcard.games.uno.game import UnoGame

from cardlib import DECK, primiera, tivitti

ROUNDS = 101  # many and short, since a shared machine changes speed from second to second
HANDS = 50_000
STEPS = 5_000


def side_by_side(ours: Callable[[], int], theirs: Callable[[], int]) -> list[float]:
    """The median items a second of each job, and the median ratio between neighbouring runs."""

    def rate(job: Callable[[], int]) -> float:
        start = process_time()
        return job() / (process_time() - start)

    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS + 1)][1:]  # the first warms up
    return [*map(median, zip(*rounds, strict=True)), median(one / other for one, other in rounds)]


def hands() -> str:
    rng, evaluator = Random(1), treys.Evaluator()
    fours = [tuple(rng.sample(DECK, 4)) for _ in range(HANDS)]
    fives = [rng.sample(treys.Deck.GetFullDeck(), 5) for _ in range(HANDS)]
    split = [(five[:2], five[2:]) for five in fives]
    ours, theirs, ratio = side_by_side(
        lambda: len([primiera.evaluate(four) for four in fours]),
        lambda: len([evaluator.evaluate(hand, board) for hand, board in split]),
    )
    return f"evaluate, warm: {ours:,.0f} hands/s; treys {theirs:,.0f}: {ratio:.2f}×"


def tivitti_moves() -> int:
    moves, rng = 0, Random(1)
    while moves < STEPS:
        table = tivitti.Table.deal(rng)
        while table.winner is None:
            table = table.play(table.correct_moves()[0])
            moves += 1
    return moves


def uno_steps() -> int:
    steps, rng, game = 0, Random(1), UnoGame()
    game.np_random.seed(1)
    while steps < STEPS:
        state, _player = game.init_game()
        while not game.is_over():
            state, _player = game.step(rng.choice(state["legal_actions"]))
            steps += 1
    return steps


def moves() -> str:
    ours, theirs, ratio = side_by_side(tivitti_moves, uno_steps)
    return f"Tivitti: {ours:,.0f} moves/s; RLCard UNO {theirs:,.0f} steps/s: {ratio:.2f}×"


def cold_seconds(statement: str) -> float:
    """In a new interpreter, so that no cache helps."""
    script = (
        "import itertools, time; from cardlib import DECK, primiera; start = time.perf_counter()\n"
        f"{statement}\nprint(time.perf_counter() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-c", script]))


def odds() -> str:
    counting = "primiera.discard_odds('7C 6C 2D FB')"
    one_by_one = "for hand in itertools.combinations(DECK, 4): primiera.evaluate(hand)"
    runs = [(cold_seconds(counting), cold_seconds(one_by_one)) for _ in range(3)]
    ours, theirs = (median(times) for times in zip(*runs, strict=True))
    return (
        f"16 discard odds, first call: {ours * 1000:.1f} ms; "
        f"91,390 hands one by one {theirs * 1000:.0f} ms: {theirs / ours:.0f}× faster"
    )


def measure() -> list[str]:
    return [hands(), moves(), odds()]
