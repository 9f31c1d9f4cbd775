"""Draws figures about the class as a whole. No pupil is named in them."""

from collections import Counter
from collections.abc import Callable

from cardlib.art.html import Content, Html, h
from cardlib.art.icons import icon
from cardlib.locale import _, percent
from cardlib.ui.controls import button, meter
from cardlib.ui.live import on
from cardlib.work.kinds import AnyTicket, LessonWork, SetWork
from cardlib.work.report import ActivityReport
from cardlib.work.words import question_name

RULES_SHOWN = 7


def figure(value: Content, caption: str) -> Html:
    """Draws one large number over its caption."""
    return h("p.tv-class-figure", h("b", value), h("span", caption))


def out_of(part: int, whole: int) -> Content:
    """Writes a number as part of a whole, as in "12 / 30"."""
    return [part, h("small", f" / {whole}")]


def progress(report: ActivityReport) -> Html:
    """Draws a column for each step, with the number of pupils who are at it."""
    length = report.activity.work.length
    pupils_at = Counter(min(report.done[pupil.id], length) for pupil in report.pupils)
    tallest = max(pupils_at.values(), default=1)
    columns = (
        h(
            "div",
            h("b", pupils_at[step] or None),
            h("i", style=f"--share:{pupils_at[step] / tallest:.2f}"),
            h("span", icon("star") if step == length else step + 1),
        )
        for step in range(length + 1)
    )
    is_quiz = not isinstance(report.activity.work, LessonWork)
    caption = _("Pupils at each question") if is_quiz else _("Pupils at each step of the lesson")
    return h("figure.tv-stack", h("figcaption.tv-label", caption), h("div.tv-columns", columns))


def held_back() -> Html:
    """Draws the line that stands in for the figures by rule while a quiz is open."""
    words = _("The hardest questions will show when the quiz ends, so that no answer slips out.")
    return h("p.tv-muted", words)


def hardest_rules(report: ActivityReport) -> Html:
    """Draws a bar for each of the topics with the smallest share of right answers."""
    work = report.activity.work
    scores = sorted(
        ((report.score(topic=topic), question_name(work, topic)) for topic in report.topics),
        key=lambda scored: scored[0].share,
    )
    bars = (
        h(
            "li",
            h("span", name),
            h("b", percent(score.share, 0)),
            meter(score.share, name),
            data_key=name,
        )
        for score, name in scores[:RULES_SHOWN]
    )
    by_rule = _("Right answers, hardest rule first")
    label = _("Right answers, hardest question first") if isinstance(work, SetWork) else by_rule
    return h(
        "div.tv-stack",
        h("p.tv-label", label),
        h("ul.tv-bars", bars) if scores else h("p.tv-muted", _("No answers yet.")),
    )


def most_missed(report: ActivityReport, replay: Callable[[AnyTicket], object]) -> Html | None:
    """Names the most missed question, if there is one, beside a button that replays it."""
    missed = report.most_missed()
    if missed is None:
        return None

    def replay_missed() -> None:
        replay(missed.ticket)

    tally = _("{wrong} wrong out of {asked}", wrong=missed.score.wrong, asked=missed.score.asked)
    return h(
        "div.tv-most-missed",
        h(
            "div",
            h("p.tv-label", _("The most missed question")),
            h("p", h("b", question_name(report.activity.work, missed.topic)), f" · {tally}"),
        ),
        button([icon("again"), _("Replay it on the board")], on(replay_missed), look="primary"),
    )
