"""A scene, its claims, and the choice of who is wrong and why."""

from dataclasses import replace

from cardlib import scopa
from cardlib.art.cards import Mark
from cardlib.art.hands import hands_felt, named_hand, scored_cards, showdown_html
from cardlib.art.html import Content, Html, h, join
from cardlib.art.round_table import round_html
from cardlib.cards import Cards
from cardlib.locale import _
from cardlib.primiera import evaluate
from cardlib.quiz.primiera import NOTHING_WRONG, PrimieraPuzzle
from cardlib.quiz.primiera.claims import Claim, Topic
from cardlib.widgets.quiz.primiera.words import player, players, reason, setting, statement
from cardlib.widgets.quiz.question import ChoiceQuestion


class PrimieraQuestion(ChoiceQuestion[PrimieraPuzzle]):
    @property
    def _topic(self) -> Topic:
        return self.puzzle.claims[0].topic

    def prompt(self) -> Content:
        told = setting(self.puzzle.scene, self._topic)
        lines = [[told, h("br")]] if told else []
        for claim in self.puzzle.claims:
            said = _("“{words}”", words=statement(claim.topic, claim.said))
            lines.append([h("b", player(claim.seat), ": "), said, h("br")])
        return join(lines, h("b", _("Is anyone wrong? If so, choose the correction.")))

    def options(self) -> dict[str, Content]:
        objections: dict[str, Content] = {
            answer: h(
                "span",
                h("b", _("No, {name}:", name=player(claim.seat))),
                " ",
                statement(claim.topic, correction),
            )
            for answer, (claim, correction) in self.puzzle.objections.items()
        }
        return objections | {NOTHING_WRONG: h("b", _("Nothing wrong"))}

    def feedback(self, answer: str) -> list[Content]:
        wrong = self.puzzle.wrong_claim
        accused = self.puzzle.objections[answer][0] if answer != NOTHING_WRONG else None
        if wrong is None and accused is None:
            return [self._upheld(claim) for claim in self.puzzle.claims]
        paragraphs: list[Content] = []
        if accused and accused is not wrong:
            paragraphs.append(self._upheld(accused))
        elif accused and not self.puzzle.is_right(answer):
            paragraphs.append(_("You found the mistake, but your correction does not hold."))
        if wrong is None:
            return [*paragraphs, _("Nobody made a mistake here.")]
        truth = statement(wrong.topic, wrong.truth(self.puzzle.scene))
        verdict = _("{name} should have said: “{words}”", name=player(wrong.seat), words=truth)
        return [*paragraphs, h("b", verdict), self._reason(wrong)]

    def _reason(self, claim: Claim) -> str:
        return reason(self.puzzle.scene, claim.topic, claim.seat)

    def _upheld(self, claim: Claim) -> Html:
        return join(
            h("b", _("{name} is right.", name=player(claim.seat))), " ", self._reason(claim)
        )

    def picture(self, revealed: bool) -> Content:
        scene = self.puzzle.scene
        if scene.game:
            return self._table(revealed)
        if revealed and self._topic in (Topic.WINNER, Topic.SHARE):
            return showdown_html(scene.showdown, players(len(scene.hands)))
        return hands_felt(self._hand(seat, revealed) for seat in range(len(scene.hands)))

    def _table(self, revealed: bool) -> Html:
        game, wrong = self.puzzle.scene.round, self.puzzle.wrong_claim
        if not revealed and not game.history:
            game = replace(game, playing=tuple(range(game.players)))  # who sits out is the question
        marks = {wrong.seat: Mark("wrong")} if revealed and wrong else {}
        table = round_html(game, players(game.players), shown=game.declared, marks=marks)
        # The pointer would tell whose turn it is.
        return table if revealed else Html(table.replace(' aria-current="true"', ""))

    def _hand(self, seat: int, revealed: bool) -> Html:
        scene, wrong = self.puzzle.scene, self.puzzle.wrong_claim
        cards, value = scene.hands[seat], None
        if scene.values_shown or (revealed and self._topic in (Topic.CALL, Topic.PUNTO)):
            value = f"{evaluate(cards).kind} {evaluate(cards).points}"
        if not revealed:
            return named_hand(player(seat), scored_cards(cards), value)
        counting = self._counting(cards)
        misjudged = wrong and wrong.seat == seat and wrong.topic is not Topic.SCOPA_POINT
        marks = dict.fromkeys(counting, Mark("hint")) if misjudged else {}
        return named_hand(player(seat), scored_cards(cards, counting, marks), value)

    def _counting(self, cards: Cards) -> Cards:
        if self._topic in (Topic.SCOPA_TOTAL, Topic.SCOPA_POINT):
            own = scopa.primiera(cards, self.puzzle.scene.partial)
            return own.cards if own else Cards()
        return cards if self._topic is Topic.SUM else evaluate(cards).scoring
