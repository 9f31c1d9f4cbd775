"""The strongest Primiera player against the two simple ones, on the same deals, seats rotated."""

from cardlib.primiera import Player, margin

SEED = "benchmark"  # for measuring only: never tune a player on these deals
DEALS = 600


def measure() -> list[str]:
    lines = []
    for seats in (4, 6):
        for others in (Player.LONGEST_SUIT, Player.ONE_OF_EACH_SUIT):
            gain = margin(Player.STRONGEST, others, seats, DEALS, SEED)
            lines.append(
                f"Strongest against {others.value}, {seats} seats, {DEALS} deals: "
                f"{100 * gain.value:+.1f} pots in 100 over the even {100 / seats:.1f} "
                f"(95%: {100 * gain.low:+.1f} to {100 * gain.high:+.1f})"
            )
    return lines


if __name__ == "__main__":
    print("\n".join(measure()))
