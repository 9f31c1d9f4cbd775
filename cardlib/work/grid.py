"""Draws the teacher's tables of scores, such as that of pupils by rules."""

from collections.abc import Callable, Iterable

from cardlib.art.html import Content, Html, h, join
from cardlib.art.icons import icon
from cardlib.locale import _, decimal_mark, percent
from cardlib.quiz.typed_numbers import TypedNumber
from cardlib.ui.controls import button, meter, row
from cardlib.ui.live import on
from cardlib.widgets.quiz.type_the_number import TypeTheNumber
from cardlib.work.kinds import SetWork
from cardlib.work.records import Pupil, alphabetical
from cardlib.work.report import ActivityReport, Score, Topic
from cardlib.work.words import question_name, topic_name


def score_table(
    label: str, titles: Iterable[str], rows: Content, *, named: bool = True, by_rule: bool = False
) -> Html:
    """Draws a table that scrolls sideways. With `by_rule`, its rows are rules and not pupils."""
    head = h("thead", h("tr", (h("th", title, scope="col") for title in titles)))
    table = h("table", head, h("tbody", rows), data_named=named)
    frame = "div.tv-class-grid.tv-by-rule" if by_rule else "div.tv-class-grid"
    return h(frame, table, tabindex=0, role="region", aria_label=label)


def score_row(title: Content, *cells: Content) -> Html:
    """Draws a row of a `score_table`, under the name of a pupil or a rule."""
    return h("tr", h("th", title, scope="row"), cells)


def whole_class_row(*cells: Content) -> Html:
    """Draws the row of a `score_table` that sums up the class."""
    return h("tr.tv-whole-class", h("th", _("Whole class"), scope="row"), cells)


def tone_of(score: Score) -> str:
    """Says how a score is coloured: "right", "mixed" or "wrong"."""
    return "right" if score.share >= 0.75 else "wrong" if score.share < 0.5 else "mixed"


def score_cell(score: Score, *, as_share: bool = False) -> Html:
    """Draws a score as "3/4" or as a percentage. The cell is empty if nothing was asked."""
    if not score.asked:
        return h("td")
    tone = tone_of(score)
    text = percent(score.share, 0) if as_share else f"{score.right}/{score.asked}"
    return h("td", tone != "mixed" and icon(tone), text, data_tone=tone)


def grid(report: ActivityReport, *, named: bool = True) -> Html:
    """Draws the results of one activity, with a row for each pupil and a column for each topic."""
    topics = (None, *report.topics)
    titles = [_("Pupil"), *["Patente"] * report.is_patente, _("How far"), _("Right answers")]
    titles += map(topic_name, report.topics)
    whole_class = whole_class_row(
        report.is_patente and h("td", _("{n} passed", n=report.passed)),
        h("td", _("{n} finished", n=report.finished)),
        (score_cell(report.score(topic=topic), as_share=True) for topic in topics),
    )
    if named:
        pupils = alphabetical(report.pupils)
    else:  # by score, since the order of joining would tell who is who
        pupils = sorted(report.pupils, key=lambda pupil: -report.score(pupil).right)
    rows = (
        score_row(
            h("bdi", pupil.name) if named else _("Hidden"),
            report.is_patente and _pass_cell(report.has_passed(pupil)),
            h("td", _how_far(report, pupil)),
            (_pupils_cell(report, pupil, topic) for topic in topics),
        )
        for pupil in pupils
    )
    table = score_table(_("Results"), titles, [whole_class, rows], named=named)
    work = report.activity.work
    legend = (h("p", question_name(work, topic)) for topic in report.topics)
    return join(table, isinstance(work, SetWork) and h("div.tv-muted", legend))


def _pupils_cell(report: ActivityReport, pupil: Pupil, topic: Topic | None) -> Html:
    """Draws a pupil's score on a topic or, for a set's typed question, the number itself."""
    work, answers = report.activity.work, report.answers_of(pupil, topic)
    if isinstance(work, SetWork) and isinstance(topic, int) and answers:
        is_typed = isinstance(work.puzzles.questions[topic - 1], TypeTheNumber)
        if is_typed and (typed := TypedNumber.stored(answers[0].text)):
            tone = "right" if answers[0].right else "wrong"
            return h(
                "td", icon(tone), _("“{typed}”", typed=typed.shown(decimal_mark())), data_tone=tone
            )
    return score_cell(Score.of(answers))


def export_buttons(export: Callable[[str], object]) -> Html:
    """Draws the two buttons that call `export` with the language of a CSV file."""
    return row(
        button(_("Export CSV (English)"), on(export, "en")),
        button(_("Export CSV (Italian)"), on(export, "it")),
    )


def _pass_cell(has_passed: bool | None) -> Html:
    if has_passed is None:
        return h("td", _("Unfinished"))
    tone = "right" if has_passed else "wrong"
    return h("td", icon(tone), _("Passed") if has_passed else _("Not passed"), data_tone=tone)


def _how_far(report: ActivityReport, pupil: Pupil) -> Content:
    done, length = report.done[pupil.id], report.activity.work.length
    return h("div.tv-how-far", meter(min(done / length, 1), _("How far")), f"{done}/{length}")
