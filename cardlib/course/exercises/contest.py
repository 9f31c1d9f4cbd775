"""Plays learners' strategies for Primiera: in the arena against the house, or in a league."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from math import ceil
from typing import Any

from cardlib.art.html import Content, Html, document, h
from cardlib.chance import Estimate, Seed
from cardlib.course.exercises.exercise import Attempt
from cardlib.course.exercises.report import attempt_html, not_a_function, not_written
from cardlib.course.exercises.strategies import (
    BEGINNERS,
    DEALS,
    SEED,
    Forfeit,
    Keeping,
    plus_or_minus,
    supervised,
)
from cardlib.course.exercises.supervision import Function, Halt
from cardlib.errors import N_, InputError, read_whole
from cardlib.locale import _, language, listed, number
from cardlib.primiera.book import by_the_book, read_table_size
from cardlib.primiera.exchanges import MOST_SEATS, Contest, Exchange, Placing, Strategy, exchanges
from cardlib.primiera.numbers import read_seats
from cardlib.ui.controls import heading, note, panel
from cardlib.ui.hosts import shown
from cardlib.ui.live import Controller
from cardlib.ui.snapshot import snapshot, words_of_view

COACH = N_("Coach")
FEWEST_DEALS, MOST_DEALS = 100, 200_000  # with fewer, an interval cannot be trusted
_BATCH = 50  # deals
_PROGRESS_STEPS = 50
_LEARNER = "learner"  # the arena's name for the strategy on trial
_MOST_NAMED = 2  # of the rivals that are too close to call


def arena(strategy: Function, seats: int = 4, deals: int = DEALS, seed: Seed = SEED) -> Any:
    """Plays `strategy(cards)`, which gives the cards to keep, against each house player.

    It returns a report, whose `value` has the estimated gain against each.
    """
    return shown(Arena(strategy, read_table_size(seats), _read_deals(deals), seed))


def league(
    strategies: Mapping[str, Function], seats: int = 4, deals: int = DEALS, seed: Seed = SEED
) -> Any:
    """Plays each of the named strategies against all the others, and draws their ranking.

    It returns a report, whose `ranking` lists the names, the best first. A strategy that cannot
    play is left out, and the report says why.
    """
    if not (isinstance(strategies, Mapping) and strategies):
        message = N_('Give each strategy a name: league({{"Ada": my_strategy, "Bo": other}}).')
        raise InputError(message)
    return shown(League(strategies, read_seats(seats, MOST_SEATS), _read_deals(deals), seed))


def _read_deals(deals: int) -> int:
    message = N_("A contest has from {least} to {most} deals.")
    refusal = InputError(message, least=FEWEST_DEALS, most=MOST_DEALS)
    return read_whole(deals, FEWEST_DEALS, MOST_DEALS, refusal)


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Shows a progress bar in a notebook, and yields the function that moves it.

    The bar is a plain output, since a widget cannot redraw while its cell runs.
    """
    if "ipykernel" not in sys.modules or not sys.modules["IPython"].get_ipython():
        yield lambda done: None
        return
    display = sys.modules["IPython.display"]
    place = display.display({}, raw=True, display_id=True)

    def show(done: int) -> None:
        if done // _BATCH % ceil(total / _BATCH / _PROGRESS_STEPS) == 0:
            count = _("{done} of {size}", done=number(done), size=number(total))
            bar = h("label", h("progress", value=done, max=total), " ", count)
            place.update({"text/html": str(bar)}, raw=True)

    try:
        yield show
    finally:
        place.update({"text/html": ""}, raw=True)


class ContestReport(Controller):
    """Plays the learners' functions and the house players on the same deals, for a report.

    A function that fails is out. The stop button ends the contest, and the deals so far are kept.
    """

    IS_REPORT = True

    def __init__(
        self,
        functions: Mapping[str, Function],
        house: Mapping[str, Strategy],
        seats: int,
        deals: int,
        seed: Seed,
    ) -> None:
        self.functions, self.seats = dict(functions), seats
        self.contest, self.stopped = Contest(), True
        # With no attempt, what was given is not a function.
        self.failures: dict[str, Attempt[Any, Any] | None] = {
            name: None for name, function in functions.items() if not callable(function)
        }
        with suppress(KeyboardInterrupt), _progress_bar(deals) as show:
            dealt = islice(exchanges(seats, seed), deals)
            while len(self.failures) < len(functions) and (batch := list(islice(dealt, _BATCH))):
                self.contest.play(batch, {**house, **dict(self._strategies(batch))})
                show(self.contest.deals)
            self.stopped = False

    def __repr__(self) -> str:
        return words_of_view(self.view())

    def _strategies(self, batch: Sequence[Exchange]) -> Iterator[tuple[str, Strategy]]:
        for name, function in self.functions.items():
            if name in self.failures:
                continue
            try:
                yield name, supervised(function, batch)
            except Forfeit as forfeit:
                is_stopped = forfeit.attempt.halt is Halt.STOP_BUTTON
                if not (is_stopped and self._has_result):
                    self.failures[name] = forfeit.attempt
                if is_stopped:
                    raise KeyboardInterrupt from None

    @property
    def _has_result(self) -> bool:
        return self.contest.deals >= FEWEST_DEALS

    def _failure(self, name: str) -> Html:
        if (attempt := self.failures[name]) is None:
            return not_a_function(Keeping())
        if attempt.gave is ...:
            return not_written(Keeping())
        return attempt_html(attempt)


class Arena(ContestReport):
    """The report of one strategy. Its `value` has an `Estimate` for each house player, or None."""

    def __init__(self, strategy: Function, seats: int, deals: int, seed: Seed) -> None:
        house = {**BEGINNERS, COACH: by_the_book("coach", seats)}
        super().__init__({_LEARNER: strategy}, house, seats, deals, seed)
        rivals = house if self._has_result and not self.failures else ()
        self.gains = {name: self.contest.gain(_LEARNER, name) for name in rivals}

    @property
    def value(self) -> dict[str, Estimate] | None:
        return self.gains or None

    def view(self) -> Html:
        title = _("The arena")
        if self.failures:
            return panel(heading(title), self._failure(_LEARNER))
        stopped = self.stopped and note(_("You stopped the arena before the end."))
        terms = _terms(self.seats, self.contest.deals)
        return panel(heading(title, terms), stopped, bool(self.gains) and self._chart())

    def _chart(self) -> Html:
        rows = (
            h(
                "li",
                h("span", h("b", _(name)), ": ", _verdict(gain)),
                " ",
                h("b", plus_or_minus(gain)),
                _interval(gain, self.gains.values()),
            )
            for name, gain in self.gains.items()
        )
        return h(
            "figure.tv-chart",
            h("figcaption", _("Extra pots that you take in 100 exchanges, against…")),
            h("ul.tv-chart-bars", rows),
            h("p.tv-chart-legend", _("0: an even share. To its right, you are ahead.")),
        )


def _verdict(gain: Estimate) -> str:
    if gain.low > 0:
        return _("you are ahead")
    if gain.high < 0:
        return _("you are behind")
    return _("too close to call") if gain.margin else _("exactly level")


class League(ContestReport):
    """The report of a league. Its `value` has each strategy's `Estimate`, the best first."""

    def __init__(
        self, strategies: Mapping[str, Function], seats: int, deals: int, seed: Seed
    ) -> None:
        super().__init__(strategies, {}, seats, deals, seed)
        self.placings = self.contest.placings() if self._has_result else []

    @property
    def ranking(self) -> list[str]:
        """The names of the strategies that played every deal, the best first."""
        return [placing.name for placing in self.placings]

    @property
    def value(self) -> dict[str, Estimate]:
        return {placing.name: placing.gain for placing in self.placings}

    def view(self) -> Html:
        played = (self.stopped or bool(self.placings)) and _terms(self.seats, self.contest.deals)
        return panel(
            heading(_("The league"), played),
            self.stopped and note(_("You stopped the league before the end.")),
            _ranking_html(self.placings),
            (
                [h("h3", _("{name} is left out", name=name)), self._failure(name)]
                for name in self.functions
                if name in self.failures
            ),
        )


def league_page(contest: Contest, seats: int, head: Content = None, left_out: int = 0) -> str:
    """Returns a contest's ranking as a whole HTML page for a projector. It loads nothing."""
    title, ranking = _("The league"), _ranking_html(contest.placings())
    absent = left_out > 0 and h("p.tv-muted", _("Strategies that could not play: {n}.", n=left_out))
    view = panel(heading(title, _terms(seats, contest.deals)), ranking, absent)
    return document(title, h("main", Html(snapshot(view)["text/html"])), language(), head)


def _terms(seats: int, deals: int) -> Html:
    return h("span", _("Seats: {seats}. Deals: {deals}.", seats=seats, deals=number(deals)))


def _ranking_html(placings: Sequence[Placing]) -> Content:
    if len(placings) < 2:
        alone = N_("{name} is ready, and needs a rival.")
        return [note(_(alone, name=placing.name), tone="hint") for placing in placings]
    order, gains = [one.name for one in placings], [one.gain for one in placings]
    rows = (
        h(
            "li",
            h("b.tv-league-place", placing.place, data_first=placing.place == 1),
            h("b", str(placing.name)),
            h("b.tv-league-gain", plus_or_minus(placing.gain)),
            _interval(placing.gain, gains),
            h("span.tv-muted", _how_sure(placing, order)),
        )
        for placing in placings
    )
    return h(
        "figure.tv-chart",
        h("figcaption", _("Extra pots in 100 exchanges, against all the others")),
        h("ol.tv-league", rows),
        h(
            "p.tv-chart-legend",
            _("0: an even share. All play the same deals, so lines may overlap and still differ."),
        ),
    )


def _how_sure(placing: Placing, order: Sequence[str]) -> str:
    """Says which rivals the deals cannot tell from a strategy."""
    if not placing.too_close:
        return _("not down to luck")
    if placing.alike == placing.too_close:
        if len(placing.alike) <= _MOST_NAMED:
            return _("plays just like {names}", names=listed(map(str, placing.alike)))
        return _("plays just like {n} others", n=len(placing.alike))
    if len(placing.too_close) <= _MOST_NAMED:
        return _("too close to call with {names}", names=listed(map(str, placing.too_close)))
    close = [order.index(name) + 1 for name in (placing.name, *placing.too_close)]
    return _("too close to call: places {first} to {last}", first=min(close), last=max(close))


def _interval(gain: Estimate, among: Iterable[Estimate]) -> Html:
    """Draws an interval, on a scale that has 0 and room for all those that it is `among`."""
    ends = [end for other in among for end in (other.low, other.high)]
    least, most = 1.1 * min(-1, *ends), 1.1 * max(1, *ends)

    def across(pots: float) -> str:
        return f"{100 * (pots - least) / (most - least):.2f}%"

    low, high, zero = across(gain.low), across(gain.high), across(0)
    return h(
        "svg",
        h("rect.tv-chart-track", width="100%", y="15%", height="70%", rx=4),
        h("line.tv-chart-line", x1=zero, x2=zero, y1=0, y2="100%"),
        h(
            "g.tv-chart-whisker",
            h("line", x1=low, x2=high, y1="50%", y2="50%"),
            (h("line", x1=end, x2=end, y1="25%", y2="75%") for end in (low, high)),
            h("circle.tv-chart-bar", cx=across(gain.mean), cy="50%", r=4),
        ),
        aria_hidden="true",
    )
