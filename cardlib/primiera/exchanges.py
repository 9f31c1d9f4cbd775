"""Compares strategies of discarding, on the same deals and from every seat.

Only deals in which nobody can declare are played, since only they have a discard to choose. Five
seats or fewer cannot empty the stock, so each seat is given four cards of it to draw from. Then a
discard changes nobody else's draw, and luck hides less of the difference between strategies.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from statistics import NormalDist

from cardlib.cards import DECK, Card, Cards, as_cards
from cardlib.chance import Z_95, Estimate, Seed, estimate, generator, shuffled
from cardlib.primiera.hands import HAND_SIZE, Hand, evaluate
from cardlib.primiera.winning import ranking

Strategy = Callable[[Cards], Cards]  # from a hand to the cards to keep
Rankings = tuple[tuple[int, ...], ...]  # the `ranking` of each seat's hand after one exchange

MOST_SEATS = len(DECK) // (2 * HAND_SIZE)
_POT = 60  # five players or fewer share this in whole numbers, so equal results are exactly equal


@dataclass(frozen=True, slots=True)
class Exchange:
    """A deal that is ready for the exchange: each seat's hand, and the cards that it would draw."""

    hands: Sequence[Cards]
    stocks: Sequence[Sequence[Card]]

    def after(self, strategy: Strategy) -> list[Hand]:
        """Returns each seat's new hand, if it follows this strategy."""
        kept = map(strategy, self.hands)
        return [
            evaluate([*cards, *stock[: HAND_SIZE - len(cards)]])
            for cards, stock in zip(kept, self.stocks, strict=True)
        ]


def exchanges(seats: int, seed: Seed) -> Iterator[Exchange]:
    """Yields an endless run of deals in which nobody can declare."""
    rng = generator(seed)
    while True:
        deck = shuffled(DECK, rng)
        fours = [deck[n * HAND_SIZE : (n + 1) * HAND_SIZE] for n in range(2 * seats)]
        if not any(evaluate(cards).can_declare for cards in fours[:seats]):
            yield Exchange(list(map(as_cards, fours[:seats])), fours[seats:])


def hands_in(deals: Iterable[Exchange]) -> list[Cards]:
    """Lists the hands that a strategy must decide on, to play these deals.

    They are sorted, so that a strategy with a memory cannot tell which were dealt together.
    """
    return sorted({cards for deal in deals for cards in deal.hands}, key=str)


def decision(cards: Cards, kept: Cards) -> str:
    """Writes which cards of a hand are kept as one hexadecimal digit, with a bit for each."""
    return f"{sum(1 << place for place, card in enumerate(cards) if card in kept):x}"


def following(hands: Sequence[Cards], decisions: str) -> Strategy:
    """Returns the strategy that has made one `decision` for each of these hands.

    It raises `ValueError` for any other text.
    """
    bits = {cards: int(digit, 16) for cards, digit in zip(hands, decisions, strict=True)}
    return lambda cards: as_cards(card for n, card in enumerate(cards) if bits[cards] >> n & 1)


@dataclass(frozen=True, slots=True)
class Placing:
    """A strategy's position in a contest. Those with exactly the same gain share a place."""

    place: int
    name: str
    gain: Estimate  # its mean against each of the others
    too_close: tuple[str, ...]  # those that these deals cannot tell from it, the best first
    alike: tuple[str, ...] = ()  # those among them that ended every deal with the same hands


class Contest:
    """The results of some strategies on the same deals. Gains are in pots per 100 exchanges.

    A strategy meets a rival by taking each seat in turn at a table of that rival's copies.
    """

    def __init__(self) -> None:
        self.deals = 0
        self._results: dict[str, list[Rankings]] = {}
        self._known: dict[tuple[int, ...], tuple[int, ...]] = {}  # one copy of each saves memory

    def play(self, deals: Sequence[Exchange], strategies: Mapping[str, Strategy]) -> None:
        """Adds these deals. A strategy that played earlier ones, but is not given now, is out."""
        # All is played before any is kept, since the stop button may interrupt the playing.
        new = {
            name: [self._rankings(deal, keep) for deal in deals]
            for name, keep in strategies.items()
        }
        self._results = {name: self._results.get(name, []) for name in new}
        for name, results in self._results.items():
            results += new[name]
        self.deals += len(deals)

    def _rankings(self, deal: Exchange, strategy: Strategy) -> Rankings:
        return tuple(self._known.setdefault(key, key) for key in map(ranking, deal.after(strategy)))

    def gain(self, name: str, rival: str) -> Estimate:
        """Estimates how much more than an even share a strategy takes against one rival."""
        deals = zip(self._results[name], self._results[rival], strict=True)
        return estimate([_gains([own], [others])[0] for own, others in deals])

    def placings(self) -> list[Placing]:
        """Ranks the strategies by their mean gain against all the others, the best first.

        Two are compared deal by deal, since the same luck lifts both. Among many pairs a few
        would differ by luck alone, so each interval widens until all hold together 19 times in 20.
        """
        count = len(self._results)
        if count < 2:
            return [Placing(1, name, Estimate(0, 0, 0), ()) for name in self._results]
        # Each also meets itself, for a gain of 0, which must not count in its mean.
        by_deal = [_gains(deal, deal) for deal in zip(*self._results.values(), strict=True)]
        gains = {
            name: [deal[place] / (count - 1) for deal in by_deal]
            for place, name in enumerate(self._results)
        }
        reach = NormalDist().inv_cdf(1 - 0.025 / comb(count, 2))  # Bonferroni's correction
        close = set()
        for one, other in combinations(gains, 2):
            lead = _widened([a - b for a, b in zip(gains[one], gains[other], strict=True)], reach)
            if lead.low <= 0 <= lead.high:
                close |= {(one, other), (other, one)}
        overall = {name: _widened(gains[name], reach) for name in gains}
        means = {name: round(gain.mean, 9) for name, gain in overall.items()}
        order = sorted(means, key=lambda name: -means[name])
        return [
            Placing(
                place=1 + sum(mean > means[name] for mean in means.values()),
                name=name,
                gain=overall[name],
                too_close=tuple(other for other in order if (name, other) in close),
                alike=tuple(
                    other
                    for other in order
                    if other != name and self._results[other] == self._results[name]
                ),
            )
            for name in order
        ]


def _gains(challengers: Sequence[Rankings], rivals: Sequence[Rankings]) -> list[float]:
    """Returns what each challenger gains in one deal, added up over a table of each rival."""
    seats, taken = len(challengers[0]), [0] * len(challengers)
    tables = Counter(rivals)
    for seat in range(seats):
        # Many strategies end with the same hands, so each distinct showdown is judged only once.
        to_beat: Counter[tuple[tuple[int, ...], int]] = Counter()
        for table, copies in tables.items():
            others = table[:seat] + table[seat + 1 :]
            to_beat[max(others), others.count(max(others))] += copies
        shares = {
            own: sum(
                copies * (_POT if own > best else _POT // (level + 1))
                for (best, level), copies in to_beat.items()
                if own >= best
            )
            for own in {challenger[seat] for challenger in challengers}
        }
        for place, challenger in enumerate(challengers):
            taken[place] += shares[challenger[seat]]
    return [100 * (pots - _POT * len(rivals)) / (_POT * seats) for pots in taken]


def _widened(results: Sequence[float], reach: float) -> Estimate:
    """Estimates a mean, with an interval of `reach` standard errors and one deal's weight.

    Similar strategies differ in only a few deals, where the bell curve alone would be too sure.
    """
    usual = estimate(results)
    margin = usual.margin * reach / Z_95 + max(map(abs, results)) / len(results)
    return Estimate(usual.mean, usual.mean - margin, usual.mean + margin)
