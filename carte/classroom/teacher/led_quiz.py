"""Lets the teacher lead a quiz from the board: ask, count the answers, reveal, and move on."""

from typing import Any

from cardlib.art.html import Content, Html, h
from cardlib.art.icons import icon
from cardlib.locale import _
from cardlib.ui.controls import button, heading, row
from cardlib.ui.live import on
from cardlib.widgets.quiz.question import Question
from cardlib.widgets.quiz.run import AnswerStore, GivenAnswer, QuestionRun
from cardlib.work.kinds import asked
from cardlib.work.records import Activity
from cardlib.work.report import ActivityReport, Score
from carte.classroom.store import Store
from carte.classroom.teacher import figures
from carte.classroom.teacher.spread import with_spread


class _NoAnswers(AnswerStore):
    """Keeps no answer, so that a stray tap on the board gives nothing away."""

    def __init__(self, activity: Activity) -> None:
        self.activity = activity

    def ask(self, index: int) -> Question[Any]:
        return asked(self.activity.ticket(index))

    def answers(self) -> dict[int, GivenAnswer]:
        return {}

    def add(self, index: int, answer: GivenAnswer) -> None:
        pass

    def accepts(self, index: int) -> bool:
        return not self.activity.revealed


class LedQuiz:
    """Draws the class's question on the board, with the teacher's buttons to reveal and move on."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._shown: tuple[QuestionRun, _NoAnswers] | None = None

    def _run_of(self, activity: Activity) -> QuestionRun:
        if not (self._shown and self._shown[1].activity.id == activity.id):
            board = _NoAnswers(activity)
            self._shown = QuestionRun(activity.work.length, board.ask, board), board
        run, board = self._shown
        run.at, board.activity = activity.at, activity
        return run

    def scene(self, report: ActivityReport) -> list[Content]:
        """Draws the question and how many have answered or, once revealed, what they answered."""
        activity, pupils = report.activity, len(report.pupils)
        run = self._run_of(activity)
        if activity.revealed:
            given = [answer for answer in report.answers if answer.index == run.at]
            score, body = Score.of(given), with_spread(run.question, given)
            count = figures.figure(figures.out_of(score.right, score.asked), _("answered right"))
        else:
            body = run.question.view()
            count = figures.figure(figures.out_of(len(report.waiting), pupils), _("have answered"))
        live_count = h("div.tv-live-count", count, data_say=True)
        return [
            heading(run.title(), live_count, self._lead(activity)),
            h("div.tv-led-question", body, data_key=run.at),
        ]

    def _lead(self, activity: Activity) -> Html:
        store, place = self._store, (activity.id, activity.at)
        end, can_stop = on(store.activities.end, activity.id), True
        if not activity.revealed:
            label, tap = [icon("eye"), _("Show the answer")], on(store.activities.reveal, *place)
        elif activity.at + 1 < activity.work.length:
            label, tap = [_("Next question"), icon("next")], on(store.activities.move_on, *place)
        else:
            label, tap, can_stop = [_("Finish")], end, False
        onward = button(label, tap, look="primary", focus=True, aria_keyshortcuts="PageDown")
        return row(can_stop and button(_("Stop"), end, look="quiet"), onward)
