import json
from pathlib import Path

import pytest
from answering import answer
from screen import Screen

from cardlib.widgets import ProgressPage, Trainer

VERSION_1 = (Path(__file__).parent.parent / "cases/progress-v1.json").read_text(encoding="utf-8")


def with_progress():
    return Screen(ProgressPage(), storage=answer(Screen(Trainer()), right=True).storage)


def changed(change):
    export = json.loads(VERSION_1)
    change(export)
    return json.dumps(export)


def test_a_version_1_export_opens_whole():
    screen = Screen(ProgressPage()).type(VERSION_1)
    assert "1 Lessons finished" in screen.text
    assert "4 Right answers" in screen.text
    assert json.loads(screen.tap("Export").downloads[0]["text"]) == json.loads(VERSION_1)


def test_an_export_restores_the_progress_elsewhere():
    here = with_progress().tap("Export")
    there = Screen(ProgressPage()).type(here.downloads[0]["text"])
    assert there.storage == here.storage


def test_an_import_asks_before_it_replaces_progress():
    screen = with_progress()
    before = dict(screen.storage)
    assert screen.type(VERSION_1).tap("Never mind").storage == before
    assert "lesson:01" in screen.type(VERSION_1).tap("Yes, replace it").storage


def test_a_reset_asks_first_and_spares_a_game_in_progress():
    screen = with_progress()
    screen.storage["game:tivitti"] = "{}"
    assert "mastery" in screen.tap("Reset").storage
    assert screen.tap("Yes, erase it").storage == {"game:tivitti": "{}"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (VERSION_1[:200], "cannot be read as JSON"),
        ("[" * 100_000, "cannot be read as JSON"),
        (VERSION_1 + " " * 200_000, "too big"),
        ('{"format": "tivitti-course/game"}', "not progress"),
        (changed(lambda export: export.update(version=2)), "newer version"),
        (changed(lambda export: export.update(records=[])), "“records”"),
        (changed(lambda export: export["records"]["mastery"].update(streak=-1)), "“mastery”"),
        (changed(lambda export: export["records"]["lesson:01"].pop("parts")), "“lesson:01”"),
        (VERSION_1.replace("BAD_PASS", "NO_SUCH_RULE"), "damaged"),
    ],
    ids=range(10),
)
def test_a_damaged_import_is_refused_and_changes_nothing(text, cause):
    screen = with_progress()
    before = dict(screen.storage)
    assert cause in screen.type(text).text
    assert screen.storage == before
