"""Lesson 12's figures, from more deals than a lesson has time for."""

from cardlib.tivitti import Direction
from cardlib.tivitti.simulation import estimate, games

DEALS = 20_000
TABLES = {
    "Two players": {},
    "Two players, a salire": {"direction": Direction.UP},
    "Three players": {"players": 3},
    "Two players, the starter caught out five times": {"mistakes": 5},
}


def _line(name: str) -> str:
    played = list(games(DEALS, seed=1, **TABLES[name]))
    turns = estimate([game.turns for game in played])
    wins = estimate([game.winner == 0 for game in played])
    return (
        f"{name}: {turns.mean:.1f} ± {turns.margin:.1f} turns; "
        f"seat 0 wins {wins.mean:.1%} ± {100 * wins.margin:.1f}"
    )


def measure() -> list[str]:
    return [_line(name) for name in TABLES]
