"""Draws the coach's report on one hand: all 16 discards, with the best first."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from cardlib.art.cards import Mark, badge, card_html
from cardlib.art.html import Content, Html, h
from cardlib.art.round_table import arranged
from cardlib.cards import DECK, Cards
from cardlib.locale import _, listed, ngettext, number, percent
from cardlib.locale.cards import the
from cardlib.locale.primiera import hand_name
from cardlib.primiera import Advice, Coach, Estimate, Kind, discard_odds
from cardlib.ui.controls import button, fold, meter, note, row
from cardlib.ui.live import after, has_time, on

FIRST_DEALS = 3000
MOST_DEALS = 48_000
ALWAYS_SHOWN = 4
UNSEEN = len(DECK) - 4
BATCH = 5  # deals between two looks at the clock


def run_slice(coach: Coach, deals: int) -> None:
    """Simulates toward `deals` for a moment only, so that the page still answers taps."""
    while coach.trials < deals:
        coach.run(min(BATCH, deals - coach.trials))
        if not has_time():
            return


class DiscardAdvice:
    """Shows a `Coach`'s advice, and runs its simulation in slices while it is on the page."""

    def __init__(self, coach: Coach) -> None:
        self.coach = coach
        self.deals = FIRST_DEALS
        # Shuffled discards are no fair sample of the unseen cards, so they cannot be counted.
        self.exact = {
            odds.discard: odds.chances
            for odds in discard_odds(coach.hand)
            if coach.stock_must_last(odds.discard)
        }

    @property
    def is_ready(self) -> bool:
        return self.coach.trials >= self.deals

    def simulate(self) -> None:
        run_slice(self.coach, self.deals)

    def double_deals(self) -> None:
        self.deals *= 2

    def ranked(self) -> list[Advice]:
        """Returns the discards, with the likeliest to take the pot first."""
        return sorted(self.coach.advice, key=lambda option: -option.chance.mean)

    @property
    def best(self) -> Cards:
        """The cards of the best discard so far."""
        return self.ranked()[0].discard

    def too_close(self) -> list[Advice]:
        """Returns the other discards whose interval overlaps the best one's."""
        best, *others = self.ranked()
        return [option for option in others if option.chance.high >= best.chance.low]

    def advice(self) -> Html:
        """Draws what to do with the hand: declare it, or else make the best discard."""
        hand = self.coach.hand
        if hand.can_declare:
            title = _("This is already a {hand}: declare it!", hand=hand_name(hand))
            return note(title=title, tone="right", chime=False)
        if not self.is_ready:
            return self._progress()
        close = bool(self.too_close()) and _("Other discards are about as good.")
        return note(
            _("Nothing to declare: pass. Then, if nobody declares:"),
            h("b.tv-advice-best", _advised(self.ranked()[0])),
            close,
            tone="hint",
        )

    def figures(self) -> Html:
        """Draws the chances of every discard, folded away."""
        declarable = self.coach.hand.can_declare
        supposing = _(
            "If anyone declares, there is no exchange. These figures suppose that you passed."
        )
        return fold(
            "figures",
            _("All 16 discards, with their chances"),
            declarable and h("p", supposing),
            # The bar that drives the simulation is drawn once: here, if `advice` has no use for it.
            (self.is_ready or declarable) and self.verdict(),
            self.discards(),
        )

    def discards(self, choose: Callable[[Cards], object] | None = None) -> Html:
        """Draws a row for each discard. With `choose`, its cards are a button that picks it."""
        ranked = self.ranked()
        close = self.too_close() if self.is_ready else []

        def rows(options: list[Advice]) -> Html:
            drawn = (self._row(each, self._tag(each, ranked[0], close), choose) for each in options)
            return h("ol.tv-advice-list", drawn)

        shown = max(ALWAYS_SHOWN, 1 + len(close))
        # Every slice sends the whole view, so the long tail waits for the end.
        rest = ranked[shown:] if self.is_ready else []
        others = ngettext("The other discard", "The other {n} discards", len(rest))
        more = button(_("Play twice as many deals"), on(self.double_deals))
        return h(
            "div.tv-stack.tv-advice",
            bool(close) and self.deals < MOST_DEALS and row(more),
            bool(choose) and h("p.tv-muted", _("Tap the cards of a discard to choose it.")),
            rows(ranked[:shown]),
            h("p.tv-muted", self._key()),
            h(
                "div",
                bool(rest) and fold("others", others, rows(rest)),
                fold("assumptions", _("What these figures assume"), self._assumptions()),
            ),
        )

    def _progress(self) -> Html:
        label = _("Playing {deals} deals…", deals=number(self.deals))
        return h(
            "div.tv-note.tv-advice-progress",
            h("p", label),
            meter(self.coach.trials / self.deals, label),
            after(0, self.simulate),
        )

    def verdict(self, *remarks: str) -> Html:
        """Draws the best discard or, until it is known, the bar that drives the simulation."""
        if not self.is_ready:
            return self._progress()
        best, close = self.ranked()[0], self.too_close()
        takes = ngettext(
            "Against {n} opponent, this took the pot in {share} of {deals} deals.",
            "Against {n} opponents, this took the pot in {share} of {deals} deals.",
            self.coach.opponents,
            share=percent(best.chance.mean),
            deals=number(self.coach.trials),
        )
        doubt = ngettext(
            "Another discard is too close to call: its interval overlaps this one's.",
            "{n} other discards are too close to call: their intervals overlap this one's.",
            len(close),
        )
        sure = _("It is clearly ahead of all the others.")
        confidence = " ".join([doubt if close else sure, *remarks])
        return note(takes, confidence, title=_advised(best), tone="hint")

    def tip(self) -> Html:
        """Draws the verdict for a beginner, with no figures."""
        if not self.is_ready:
            return self._progress()
        how = _("Nobody declared. Tap the cards that you want to change.")
        title = _("Coach: {advice}.", advice=_advised(self.ranked()[0]))
        return note(bool(self.best) and how, title=title, tone="hint")

    def _key(self) -> str:
        if len(self.exact) < len(self.coach.advice):
            return _(
                "Crossed cards go. The chance of the pot is simulated, supposing that nobody "
                "declared. At this table the stock can run out, and then you draw from the "
                "discards: so the chances marked ≈ are simulated too."
            )
        return _(
            "Crossed cards go. The chance of the pot is simulated, supposing that nobody declared. "
            "The chance of each kind is exact, over the 36 cards that you cannot see."
        )

    def _tag(self, option: Advice, best: Advice, close: list[Advice]) -> Content:
        if option in close:
            return h("span.tv-advice-tag", "≈ ", _("Too close to call"))
        if option == best and self.is_ready:
            return h("span.tv-advice-tag", "★ ", _("Best so far") if close else _("Best"))
        return None

    def _row(self, option: Advice, tag: Content, choose: Callable[[Cards], object] | None) -> Html:
        cards = (
            h(
                "span.tv-place",
                card_html(card),
                card in option.discard and badge(Mark("wrong")),
                data_faded=card in option.discard,
            )
            for card in arranged(self.coach.hand.cards)
        )
        picture = h("span.tv-cards", cards, role="img", aria_label=_advised(option))
        return h(
            "li.tv-advice-row",
            button(picture, on(choose, option.discard)) if choose else picture,
            _pot(option.chance) if self.coach.trials else h("div.tv-advice-pot"),
            h("dl.tv-advice-kinds", self._kinds(option)),
            tag,
            data_key=f"discard {option.discard}",
            data_good=bool(tag),
        )

    def _kinds(self, option: Advice) -> list[Html]:
        if exact := self.exact.get(option.discard):
            draws = comb(UNSEEN, len(option.discard))
            return [_kind(kind, _counted(odds, draws), not odds) for kind, odds in exact.items()]
        return [
            _kind(kind, h("b", f"≈ {percent(share)}" if self.coach.trials else "…"), not share)
            for kind, share in option.kinds.items()
        ]

    def _assumptions(self) -> Html:
        points = [
            _(
                "Each fraction counts draws: those that give that kind, out of all the draws from "
                "the 36 cards that you cannot see. It takes each of those cards as equally likely."
            ),
            _(
                "For the pot, the coach plays many deals. Nobody declared, so each opponent starts "
                "with a Punto. All 16 discards meet the same deals."
            ),
            _(
                "Each opponent keeps either their longest suit or one card of each suit, as if "
                "by the toss of a coin, and then declares whatever they have. "
                "Real players may differ."
            ),
            _(
                "A pot shared by two counts as half. If the stock runs out, the discards are "
                "shuffled, so you may get one of your own back. Players who draw before you: {n}.",
                n=self.coach.position,
            ),
            _(
                "The two small numbers are the 95% interval. About 19 times in 20, an interval "
                "like this holds the true chance. More deals make it narrower."
            ),
        ]
        return h("ul.tv-advice-assumptions", (h("li", point) for point in points))


def _advised(option: Advice) -> str:
    if not option.discard:
        return _("Keep all four cards")
    if not option.keep:
        return _("Discard all four cards")
    return _("Discard {cards}", cards=listed(map(the, option.discard)))


def _pot(chance: Estimate) -> Html:
    low, high = percent(chance.low), percent(chance.high)
    return h(
        "div.tv-advice-pot",
        h("span", _("Takes the pot")),
        h("b", percent(chance.mean)),
        h(
            "span.tv-advice-bar",
            style=f"--low:{chance.low:.1%};--value:{chance.mean:.1%};--high:{chance.high:.1%}",
        ),
        h(
            "span",
            h("span.tv-unseen", _("95% interval:")),
            _("{low} to {high}", low=low, high=high),
        ),
    )


def _counted(chance: Fraction, draws: int) -> Content:
    """Writes a chance out of all the draws, so that one row's fractions add up at a glance."""
    reduced = 1 < chance.denominator < draws and h("span.tv-advice-wide", f" = {chance}")
    return [h("b", percent(float(chance))), f"{chance * draws}/{draws}", reduced]


def _kind(kind: Kind, chance: Content, never: bool) -> Html:
    name: Content = str(kind)
    if kind is Kind.CINQUANTACINQUE:
        name = [h("span.tv-advice-wide", name), h("span.tv-advice-narrow", "55")]
    return h("div", h("dt", name), h("dd", chance), data_none=never)
