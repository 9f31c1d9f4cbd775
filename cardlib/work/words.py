"""The names that lessons, work and topics are shown by."""

from textwrap import shorten

from cardlib.course.contents import Entry
from cardlib.locale import _, language, listed
from cardlib.locale.rules import area_name, rule_name
from cardlib.quiz import Rule
from cardlib.widgets.maker.listing import puzzle_title
from cardlib.widgets.patente.card import patente_name
from cardlib.work.kinds import (
    GamesWork,
    LessonWork,
    NeedsWork,
    PatenteWork,
    QuizWork,
    Seating,
    SetWork,
    Work,
)
from cardlib.work.records import Lessons

_TITLE_LETTERS = 50


def title_of(entry: Entry) -> str:
    """Returns a notebook's title in the current language, or else in any that it has."""
    return entry.title.get(language()) or next(iter(entry.title.values()))


def brief_name(work: Work, lessons: Lessons) -> str:
    """Names the work, giving only the number of a numbered lesson."""
    if isinstance(work, LessonWork) and isinstance(work.lesson, int):
        return _("Lesson {number}", number=work.lesson)
    return plain_name(work, lessons)


def name_of(work: Work, lessons: Lessons) -> str:
    """Names the work, and says so if it is homework."""
    name = plain_name(work, lessons)
    return _("Homework: {name}", name=name) if work.is_homework else name


def plain_name(work: Work, lessons: Lessons) -> str:
    """Names the work by what it covers."""
    match work:
        case LessonWork(lesson=int(number)) if number in lessons:
            return _("Lesson {number}: {title}", number=number, title=title_of(lessons[number]))
        case LessonWork():  # the teacher's own lesson may no longer be in the folder
            return title_of(lessons[work.lesson]) if work.lesson in lessons else work.title
        case SetWork():
            return work.puzzles.title
        case PatenteWork():
            return patente_name(work.game)
        case NeedsWork():
            return _("What each pupil most needs")
        case QuizWork(rules=[rule]):
            return rule_name(rule)
        case QuizWork():
            return listed(dict.fromkeys(area_name(rule.area) for rule in work.rules))
        case GamesWork(seating=Seating.TOURNAMENT):
            return _("Tivitti tournament")
        case GamesWork(seating=Seating.INVITED):
            return _("Games among friends")
        case GamesWork():
            return _("Games of {game}", game=work.game.capitalize())
    raise TypeError(work)


def topic_name(topic: Rule | int) -> str:
    """Names a column of results: a rule, a set's question by its number, or 0 for the rest."""
    if isinstance(topic, Rule):
        return rule_name(topic)
    return _("Question {number}", number=topic) if topic else _("Other questions")


def question_name(work: Work, topic: Rule | int) -> str:
    """Names a topic. A set's question gets its title, since a number alone says little."""
    if not isinstance(work, SetWork) or isinstance(topic, Rule):
        return topic_name(topic)
    title = puzzle_title(work.puzzles.questions[topic - 1])
    return f"{topic}. {shorten(title, _TITLE_LETTERS, placeholder='…')}"
