"""The strongest Primiera player against the two simple ones, on the same deals, seats rotated."""

from cardlib.primiera import Player, margin

SEED = "benchmark"  # for measuring only: never tune a player on these deals

# Seats, opponents and deals. A narrower margin takes more deals to show.
MATCHES = (
    (4, Player.LONGEST_SUIT, 200),
    (4, Player.ONE_OF_EACH_SUIT, 250),
    (6, Player.LONGEST_SUIT, 200),
    (6, Player.ONE_OF_EACH_SUIT, 650),
)


def match(seats: int, others: Player, deals: int) -> str:
    gain = margin(Player.STRONGEST, others, seats, deals, SEED)
    return (
        f"Strongest against {others.value}, {seats} seats, {deals} deals: "
        f"{100 * gain.mean:+.1f} pots in 100 over the even {100 / seats:.1f} "
        f"(95%: {100 * gain.low:+.1f} to {100 * gain.high:+.1f})"
    )


def measure() -> list[str]:
    return [match(*terms) for terms in MATCHES]
