"""The names that classes and activities are shown by, and what is said when the disk fails."""

from datetime import date, datetime

from cardlib.errors import InputError
from cardlib.locale import _, explain
from cardlib.locale.rules import area_name
from cardlib.work.kinds import GamesWork, QuizWork, Work
from cardlib.work.records import Activity, SchoolClass
from cardlib.work.words import brief_name, name_of
from carte.classroom.content import lessons


def short_name(work: Work) -> str:
    """Names the work briefly, as in "Lesson 3"."""
    return brief_name(work, lessons())


def work_name(work: Work) -> str:
    """Names the work in full. The name of games says that their results are from play."""
    name = name_of(work, lessons())
    return _("{work} (from play)", work=name) if isinstance(work, GamesWork) else name


def moment(seconds: float) -> str:
    """Writes a date and time with the day first, as both Italy and Britain do."""
    return f"{datetime.fromtimestamp(seconds):%d/%m/%Y %H:%M}"


def day(seconds: float) -> str:
    """Writes a date with no year."""
    return f"{datetime.fromtimestamp(seconds):%d/%m}"


def activity_name(activity: Activity) -> str:
    """Names the work. A quiz on one rule goes by its area until it ends: the rule is the answer."""
    work = activity.work
    if type(work) is QuizWork and len(work.rules) == 1 and not (activity.ended or work.is_homework):
        return area_name(work.rules[0].area)
    return work_name(work)


def dated_name(activity: Activity) -> str:
    """Names the work, with its date unless that is today, so that old figures don't mislead."""
    name, is_today = activity_name(activity), date.fromtimestamp(activity.started) == date.today()
    return name if is_today else f"{name} · {day(activity.started)}"


def class_name(school_class: SchoolClass) -> str:
    """Names a class. One with no name goes by the moment when it started."""
    return school_class.name or moment(school_class.started)


def last_quiz_closed() -> str:
    """Tells a pupil that an answer came after the class had gone on to other work."""
    return _("The last quiz closed before your answer came.")


def cannot_save() -> str:
    """Tells a pupil that the teacher's disk is failing."""
    return _(
        "Your teacher's computer can't save just now. Tell your teacher, "
        "and try again when it is mended."
    )


def not_saving(trouble: InputError) -> str:
    """Tells the teacher that the disk is failing, and why."""
    return " ".join([_("Answers are not being saved."), explain(trouble)])


def not_backing_up(reason: Exception) -> str:
    """Tells the teacher that a backup, or an erasure from the backups, has failed."""
    return _(
        "Answers are being saved, but I can't update the backups: {reason}. "
        "Anybody you have deleted may still be in them. I will keep trying.",
        reason=reason,
    )
