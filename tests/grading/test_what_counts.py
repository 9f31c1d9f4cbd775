"""Which lab is marked, which version of a function, and when nothing is."""

import re
import sys
from itertools import count
from pathlib import Path

import pytest
from hand_ins import in_folder, lab, notebook, read_marks
from labs import SOLUTIONS
from nbformat import reads, writes
from teachers import carte, write

from cardlib.course.exercises import Exercise, check, supervision

IMPORTS = "from cardlib.course.exercises import Exercise, check"
CHOOSE = "def choose(n, k):\n    return 1"
SCORE = "def score(n):\n    return 1"


def graded(tmp_path, files, *more):
    return carte("grade", in_folder(tmp_path / "in", files), "--csv", tmp_path / "marks.csv", *more)


@pytest.mark.parametrize(
    "own",
    [notebook(CHOOSE), notebook(IMPORTS, 'Exercise("coins", {1: 1})', CHOOSE, SCORE)],
    ids=["one plain name", "another exercise"],
)
def test_a_teachers_own_exercises_are_not_taken_for_a_lab(tmp_path, own):
    done = graded(tmp_path, {"Ada.ipynb": own, "Bo.ipynb": own, "Astray.ipynb": lab(13)})
    assert (done.exit_code, "--key NOTEBOOK" in done.stderr) == (1, True)
    assert not (tmp_path / "marks.csv").exists()


def test_the_function_that_was_checked_counts_and_no_note_is_false(tmp_path):
    reused = "score = score(DECK[:20], DECK[20:])\nprint(score)"
    other_game = "def captures(card, table):\n    return []"
    files = {
        "Kim.ipynb": lab(17, SOLUTIONS[17], after=[other_game]),
        "Marco.ipynb": lab(17, SOLUTIONS[17], after=[reused, 'print(ready("new_game"))']),
        "Again.ipynb": lab(17, SOLUTIONS[17], after=[other_game, 'check("captures", captures)']),
        "Unchecked.ipynb": lab(17, SOLUTIONS[17], edit=('check("score", score)', reused)),
    }
    assert graded(tmp_path, files).exit_code == 0
    rows, full = read_marks(tmp_path / "marks.csv")[1], [3, 15, 10, 200, 24, 252]
    assert rows["Marco"] == rows["Unchecked"] == (full, "")
    said = "captures: It is defined more than once, and I marked the one in cell 16."
    assert rows["Kim"] == rows["Again"] == (full, said)


def test_a_function_keeps_the_helpers_that_it_was_checked_with(tmp_path):
    made = IMPORTS, 'Exercise("double", {1: 2})'
    cells = "by = 2", "def double(n):\n    return by * n", 'check("double", double)', "by = 3"
    files = {"Ada.ipynb": notebook(*made, *cells), "key.ipynb": notebook(*made)}
    graded(tmp_path, files, "--key", tmp_path / "in/key.ipynb")
    assert read_marks(tmp_path / "marks.csv")[1] == {"Ada": ([1, 1], "")}
    assert "Exercises passed: 1 of 1" in (tmp_path / "marks-feedback/Ada.html").read_text("utf-8")


RIGHT = "def double(n):\n    return sum([n, n])"
WRONG = "def double(n):\n    return 2"
CRASH = "def double(n):\n    __import__('os')._exit(1)"
CHECK = 'check("double", double)'
BY_HELPER = "def double(n):\n    return by() * n"
MUDDLES = {
    "Later sum": ([RIGHT, CHECK, "sum = 0"], 2, "^$"),
    "Mended below": ([WRONG, CHECK, RIGHT], 2, "marked the one in cell 5"),
    "Helper mended": (["def by(): return 3", BY_HELPER, CHECK, "def by(): return 2"], 2, "^$"),
    "Spoilt below": ([RIGHT, CHECK, WRONG], 2, "marked the one in cell 3"),
    "Checked twice": ([RIGHT, CHECK, WRONG, CHECK], 2, "marked the one in cell 3"),
    "Both right": ([RIGHT, CHECK, RIGHT + " + 0"], 2, "marked the one in cell 5"),
    "Crash below": ([RIGHT, CHECK, CRASH], 2, "marked the one in cell 3"),
    "Slip in check": ([f"{RIGHT}\n\n{CHECK[:-1]}"], 2, "^Cell 3, line 4"),
    "Slip inside": ([RIGHT[:-1], CHECK], 0, "double: Python can't read it, in cell 3"),
    "Dots left": ([RIGHT.replace("\n", "\n    return ...\n"), CHECK], 0, "It has code, but"),
    "Untouched": (["def double(n):\n    return ...", CHECK], 0, "Not written yet"),
}


def test_a_muddled_notebook_gets_the_marks_of_its_best_function(tmp_path):
    made = IMPORTS, 'Exercise("double", {1: 2, 2: 4})'
    files = {f"{who}.ipynb": notebook(*made, *cells) for who, (cells, *_) in MUDDLES.items()}
    graded(tmp_path, files, "--key", write(tmp_path / "key.ipynb", "# Twice as much", *made))
    rows = read_marks(tmp_path / "marks.csv")[1]
    for who, (_cells, right, note) in MUDDLES.items():
        assert rows[who][0] == [right, right], who
        assert re.search(note, rows[who][1]), (who, rows[who][1])
    page = (tmp_path / "marks-feedback/Mended below.html").read_text("utf-8")
    assert "<p>Twice as much</p>" in page
    assert "marked the one in cell 5" in page


def test_a_borrowed_answer_is_named_in_full_and_once(tmp_path):
    borrowed = "def score(mine, theirs):\n    return scopa.score([mine, theirs]).points[0]"
    graded(tmp_path, {"Ada.ipynb": lab(17, {"score": borrowed})})
    page = (tmp_path / "marks-feedback/Ada.html").read_text("utf-8")
    assert page.count("Exercise score") == page.count("lets “scopa.score” do the work") == 1
    assert "199 cases were not tried" in page


@pytest.mark.parametrize("package", ["pandas", "matplotlib"])
@pytest.mark.parametrize("has_key", [False, True])
def test_a_missing_package_is_named_and_nobody_gets_zeros(tmp_path, monkeypatch, package, has_key):
    monkeypatch.setitem(sys.modules, package, None)
    in_folder(
        tmp_path, {"key.ipynb": notebook(IMPORTS, f"import {package}", "Exercise('f', {1: 1})")}
    )
    key = ["--key", tmp_path / "key.ipynb"] if has_key else []
    done = graded(tmp_path, {"Ada.ipynb": lab(15, SOLUTIONS[15])}, *key)
    assert (done.exit_code, f"needs {package}, which you must" in done.stderr) == (1, True)
    assert not (tmp_path / "marks.csv").exists()


def test_the_manuals_notebook_is_handed_out_and_marked(tmp_path):
    page = (Path(__file__).parents[2] / "docs/authors/exercises.md").read_text("utf-8")
    section = page.partition("## Handing out your own")[2].partition("\n## ")[0]
    made, empty, unseen = re.findall(r"```python\n(.*?)```", section, re.S)
    in_folder(tmp_path, {"key.ipynb": notebook(made, empty, unseen)})
    bodies = {"Ada": "sum(card.suit is Suit.DENARI for card in cards)", "Bo": "2", "Cy": "..."}
    files = {f"{who}.ipynb": notebook(made, empty.replace("...", bodies[who])) for who in bodies}
    graded(tmp_path, files, "--key", tmp_path / "key.ipynb")
    headings, rows = read_marks(tmp_path / "marks.csv")
    assert (headings[1], [marks[0] for marks, _notes in rows.values()]) == ("coins (4)", [4, 1, 0])
    assert "Look at each card" in (tmp_path / "marks-feedback/Bo.html").read_text("utf-8")


def test_carte_check_makes_the_exercises_in_lab_only_cells(tmp_path):
    def hidden(cases):
        saved = reads(notebook(IMPORTS, f'Exercise("inverse", {cases}, lambda n: 1 / n)'), 4)
        saved.cells[1].metadata.tags = ["lab-only"]
        return writes(saved)

    done = carte("check", in_folder(tmp_path, {"a.ipynb": hidden([1, 0]), "b.ipynb": hidden([1])}))
    bad, good = done.stdout.splitlines()
    assert done.exit_code == 1
    assert re.match(r"✗ a.ipynb: Cell 2, .*fails on inverse\(0\)", bad)
    assert good.startswith("✓ b.ipynb: Its exercises work: inverse.")


def test_a_busy_computer_does_not_stop_a_right_recursion(monkeypatch):
    def choose(n, k):
        if k == 0 or n == 0:
            return int(k == 0)
        return choose(n - 1, k - 1) + choose(n - 1, k)

    exercise = Exercise("choose", {(20, 3): 1140})
    monkeypatch.setattr(supervision, "MOST_SECONDS", 0.001)
    monkeypatch.setattr(supervision, "monotonic", count(0, 8e-6).__next__)
    assert check(exercise, choose)
    monkeypatch.setattr(supervision, "MOST_LINES", 100)
    assert "needs a faster way" in str(check(exercise, choose))
