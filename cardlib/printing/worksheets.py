"""A quiz on paper, and its answer key."""

from dataclasses import dataclass
from string import ascii_lowercase
from zlib import crc32

from cardlib.art.html import Html, h
from cardlib.errors import N_, InputError
from cardlib.locale import _, ngettext
from cardlib.locale.rules import area_name, difficulty_name, rule_name
from cardlib.printing.page import page
from cardlib.quiz import Area, Difficulty, Rule, Ticket, draw_tickets, rules_of
from cardlib.widgets.quiz.question import Paper, question_for

DEFAULT_RULES = rules_of(Area.TIVITTI_RULES, Area.TIVITTI_FAULTS)
DEFAULT_LENGTH = 10
MAX_LENGTH = 60


@dataclass(frozen=True)
class Worksheet:
    rules: tuple[Rule, ...]
    length: int
    difficulty: Difficulty
    seed: int

    def __post_init__(self) -> None:
        if not 1 <= self.length <= MAX_LENGTH:
            raise InputError(
                N_("A worksheet has from 1 to {most} questions, not {length}."),
                most=MAX_LENGTH,
                length=self.length,
            )

    @property
    def tickets(self) -> tuple[Ticket, ...]:
        return draw_tickets(self.rules, self.length, self.seed, self.difficulty)

    @property
    def code(self) -> str:
        """Tells sheets apart without naming their rules, which would give answers away."""
        named = " ".join(f"{t.rule.name} {t.seed} {t.difficulty.name}" for t in self.tickets)
        return f"{crc32(named.encode()) % 16**4:04X}"

    def questions_page(self) -> str:
        blanks = h("p.tv-blanks", _blank(_("Name")), _blank(_("Date")))
        questions = [
            _question(number, question_for(ticket).paper())
            for number, ticket in enumerate(self.tickets, 1)
        ]
        return self._page(_("Worksheet {code}", code=self.code), blanks, questions)

    def key_page(self) -> str:
        answers = [_answer(number, ticket) for number, ticket in enumerate(self.tickets, 1)]
        title = _("Answer key to worksheet {code}", code=self.code)
        return self._page(title, None, [h("div.tv-answers", answers)])

    def _page(self, title: str, blanks: Html | None, parts: list[Html]) -> str:
        areas = [area_name(area) for area in Area if any(rule.area is area for rule in self.rules)]
        seed = _("Seed {seed}", seed=self.seed)
        length = ngettext("{n} question", "{n} questions", self.length)
        settings = " · ".join([*areas, length, difficulty_name(self.difficulty), seed])
        header = h("header", h("h1", title), blanks, h("p.tv-settings-line", settings))
        return page(title, "worksheets.css", header, parts, footer=f"Ti vitti! · {title} · {seed}")


def _blank(label: str) -> Html:
    return h("span.tv-blank", label)


def _question(number: int, paper: Paper) -> Html:
    options = [
        h("li", h("span.tv-tick-box"), h("b", f"{letter})"), h("div", option))
        for letter, option in zip(ascii_lowercase, paper.options, strict=False)
    ]
    return h(
        "section.tv-on-paper",
        h("div.tv-paper-prompt", h("h2", number), h("div", paper.prompt)),
        h("div.tv-paper-picture", paper.picture),
        h("ul.tv-paper-options", options) if options else _blank(_("Answer")),
    )


def _answer(number: int, ticket: Ticket) -> Html:
    paper = question_for(ticket).paper()
    rule = h("p.tv-muted", _("Rule: {rule}", rule=rule_name(ticket.rule)))
    return h("section.tv-answer", h("h2", number), h("div", paper.key, rule))
