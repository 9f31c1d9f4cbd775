"""The tab "Results": the grid of pupils by rules, and the spreadsheet.

It opens fit for the projector. Pupils' names and an open quiz's rules show only when the teacher
asks for the names.
"""

from collections.abc import Callable

from cardlib.art.html import Content, Html, h
from cardlib.locale import _
from cardlib.ui.binding import bind
from cardlib.ui.controls import choices, fold, heading, panel
from cardlib.ui.live import Controller
from cardlib.work.grid import grid
from cardlib.work.kinds import AnyTicket, GamesWork
from cardlib.work.records import Activity, SchoolClass
from carte.classroom.contexts import TeacherContext
from carte.classroom.store.classes import CLASS_LASTS_SECONDS
from carte.classroom.teacher import figures
from carte.classroom.teacher.exporting import CsvExport
from carte.classroom.teacher.over_time import OverTime
from carte.classroom.views import notice
from carte.classroom.words import activity_name, class_name, dated_name, day, moment


class ResultsTab(Controller):
    """Shows one class's results, by activity or over time."""

    def __init__(self, context: TeacherContext, replay: Callable[[AnyTicket], object]) -> None:
        self._context, self._store, self._replay = context, context.store, replay
        self.look_at(None)

    def look_at(self, class_id: int | None) -> None:
        """Turns to a class, or with None to the current one, and hides the names."""
        self._class_id = class_id
        self._activity_id: int | None = None
        self._over_time: OverTime | None = None
        self._export = CsvExport(self._store, self._context.games)
        self._named = False  # never remembered: the next visit may be on the projector

    def show_activity(self, activity_id: int) -> None:
        """Shows the results of one activity."""
        self._activity_id = activity_id

    def show_view(self, name: str) -> None:
        """Switches between "work", which is one activity at a time, and "history"."""
        over_time = OverTime(self._context, self._class().id, lambda: self._named)
        self._over_time = over_time if name == "history" else None

    def _class(self) -> SchoolClass:
        chosen = (known for known in self._store.classes.all() if known.id == self._class_id)
        return next(chosen, None) or self._store.classes.current()

    def view(self) -> Html:
        school_class = self._class()
        activities = self._store.activities.of_class(school_class.id)
        if not activities:
            return panel(notice("FC RD CS", _("No answers yet."), class_name(school_class)))
        if self._over_time and self._over_time.class_id != school_class.id:
            self._over_time = None
        activity = next((a for a in activities if a.id == self._activity_id), activities[-1])
        views = {"work": _("Each piece of work"), "history": _("Over time")}
        shown = "history" if self._over_time else "work"
        top = h(
            "div.tv-results-views",
            choices(_("Results"), views, shown, self.show_view, labelled=False),
            bind(self, "_named", name="names").switch(_("Show the names")),
        )
        downloads = self._export.view(school_class)
        whose = h("bdi", class_name(school_class))
        if self._over_time:
            return panel(top, heading(whose, downloads), self._over_time.view())
        report = self._store.report(activity)
        if not self._named:
            report = report.for_the_room()
        aside = whose if school_class.is_kept else moment(activity.started)
        title = [dated_name(activity), " ", h("small.tv-muted", aside)]
        return panel(
            top,
            heading(title, downloads),
            len(activities) > 1 and self._activities(activities, activity),
            self._context.games.results_grid(activity, self._named)
            if isinstance(activity.work, GamesWork)
            else [
                report.hides_topics and figures.held_back(),
                figures.most_missed(report, self._replay),
                grid(report, named=self._named),
            ],
        )

    def _activities(self, activities: list[Activity], shown: Activity) -> list[Content]:
        """Offers the last day's activities. The rest fold away, or they would fill the screen."""
        last_day = activities[-1].started - CLASS_LASTS_SECONDS
        latest = [one for one in activities if one.started > last_day]
        options = {a.id: f"{n}. {activity_name(a)}" for n, a in enumerate(latest, start=1)}
        earlier = {
            one.id: f"{day(one.started)} {activity_name(one)}"
            for one in reversed(activities[: -len(latest)])
        }

        def pick(label: str, among: dict[int, str]) -> Html:
            return choices(label, among, shown.id, self.show_activity, labelled=False)

        before = _("Earlier lessons")
        return [
            (len(options) > 1 or shown.id not in options) and pick(_("Activity"), options),
            bool(earlier) and fold("earlier", before, pick(before, earlier)),
        ]
