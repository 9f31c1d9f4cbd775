"""The ten-minute routes."""

import json

import pytest
from lessons import built, cells, finish_lesson, run
from screen import Screen

from cardlib.course import contents

ROUTES = ["quick-tivitti", "quick-primiera"]


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_is_a_short_lesson_that_ends_at_a_coached_table_with_no_clock(name):
    (entry,) = (entry for entry in contents.entries() if entry.name == name)
    assert not entry.needs_kernel
    english, italian = (
        [x.start().solution() for x in built(name, code).levels] for code in ("en", "it")
    )
    assert english == italian
    assert sum(map(len, english)) <= 30
    for language in ("en", "it"):
        notebook = run(cells(name, language))
        record = json.loads(finish_lesson(notebook, language)[entry.checklist.key])
        assert record["done"] == record["total"] == len(english)
        assert (notebook.values[-1].coach, notebook.values[-1].pace) == (True, "tap")


@pytest.mark.parametrize("name", ROUTES)
def test_the_steps_that_are_done_keep_their_tick_after_a_reload(name):
    storage = {}
    first = run(cells(name, "en")).widgets[0]
    Screen(first, storage=storage).tap(*first.task.solution())
    steps = [Screen(step, "it", storage) for step in run(cells(name, "it")).widgets[:4]]
    assert [len(step.controller.value) for step in steps] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("language", "when"),
    [
        ("en", "before anybody begins another play"),
        ("it", "prima che qualcuno cominci un'altra giocata"),
    ],
)
def test_the_route_says_that_anybodys_next_play_ends_the_chance_to_call(language, when):
    assert when in " ".join(cells("quick-tivitti", language, "markdown"))
