"""The example game of F. Germanà's rules: seven cards, and one mistake to catch."""

from cardlib.tivitti.positions import arrange
from cardlib.tivitti.table import Table

EXAMPLE_MOVES = (
    *("turn", "pile 0"),  # A keeps the 4D
    *("turn", "pile 1"),  # B keeps the RC
    *("turn", "ace"),  # A starts an Ace pile with the AS
    *("turn", "pile 1"),  # passes the CS
    *("turn", "pile 1"),  # passes the RB
    *("turn", "pile 0"),  # and keeps the 3C
    *("turn", "pile 0"),  # B passes the 2S, which belongs on the AS
    "call",
)


def example_table() -> Table:
    """The deal from which `EXAMPLE_MOVES` are played."""
    return arrange(stocks=["4D AS CS RB 3C", "RC 2S"])
