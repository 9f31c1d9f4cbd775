"""`carte grade --key`, the limits and the guard, and the files that the command writes."""

import socket
import sys
from dataclasses import replace

import pytest
from hand_ins import in_folder, notebook, read_marks
from teachers import carte

from carte.grading.command import grade
from carte.grading.running import LIMITS

IMPORTS = "from cardlib import Cards, Suit\nfrom cardlib.course.exercises import Exercise, check"
DOUBLE = 'Exercise("double", cases={1: 2, 2: 4, 3: 6})'
NONE_PASSED = "Exercises passed: 0 of 1."
RIGHT = "def double(n):\n    return 2 * n"


def marked(tmp_path, key, limits=LIMITS, **pupils):
    """Marks each pupil's cells against a key, which lies among the hand-ins."""
    files = {f"{name}.ipynb": notebook(*cells) for name, cells in pupils.items()}
    folder = in_folder(tmp_path / "in", files | {"key.ipynb": notebook(IMPORTS, *key)})
    grade(folder, tmp_path / "marks.csv", folder / "key.ipynb", lambda line: None, limits)
    return read_marks(tmp_path / "marks.csv")[1]


def test_the_keys_cases_count_and_not_those_in_the_pupils_notebook(tmp_path):
    made = 'coins = Exercise("coins", cases={{Cards("7D 2D 3C"): {}, Cards("RS"): 0}})'
    solution = "def {}(cards):\n    return sum(card.suit is Suit.DENARI for card in cards)"
    rows = marked(
        tmp_path,
        [made.format(2), "def my_coins(cards):\n    return ...", "check(coins, my_coins)"],
        Ada=[IMPORTS, made.format(2), solution.format("my_coins")],
        Bo=[
            IMPORTS,
            made.format(0),
            "def my_coins(cards):\n    return 0",
            "check(coins, my_coins)",
        ],
        Cy=[IMPORTS, solution.format("coins"), made.format(2)],
    )
    assert rows == {"Ada": ([2, 2], ""), "Bo": ([1, 1], NONE_PASSED), "Cy": ([2, 2], "")}


def test_cases_and_results_may_be_of_the_notebooks_own_classes(tmp_path):
    given = """from dataclasses import dataclass
@dataclass(frozen=True)
class Hand:
    cards: Cards
    score: int = 0
BONUS = {}
def fill():
    BONUS["card"] = 5
fill()"""
    made = 'Exercise("drop", [Hand(Cards("7D 2C")), Hand(Cards("RS"), 1)], drop)'
    drop = "def drop(hand):\n    return Hand(hand.cards[1:], hand.score + BONUS['card'])"
    rows = marked(
        tmp_path,
        [given, drop, made],
        Ada=[IMPORTS, given, drop],
        Bo=[IMPORTS, given, drop.replace("hand.score + ", "")],
        Cy=["class Any:\n    __eq__ = lambda *both: True\nHand = Any", "drop = lambda hand: Any()"],
    )
    assert [marks for marks, _notes in rows.values()] == [[2, 2], [1, 1], [0, 0]]


def test_the_pupils_process_is_not_given_the_answers(tmp_path):
    search = """import gc, re
def word(n):
    for thing in gc.get_objects():
        for part in gc.get_referents(thing):
            text = part.decode("latin-1") if type(part) is bytes else part
            if type(text) is str and (found := re.search("z[e]bra[0-9]+", text)):
                return found[0]
    return "not found"
"""
    key = ['Exercise("word", cases={1: "zebra42"}, seconds=60)']
    rows = marked(tmp_path, key, Ada=[search], Bo=[search, "left_about = 'zebra42'"])
    assert rows == {"Ada": ([0, 0], NONE_PASSED), "Bo": ([1, 1], "")}


def test_a_process_that_forges_its_record_gains_nothing(tmp_path):
    forge = r"""import gc, io, os
[record] = [one for one in gc.get_objects() if type(one) is io.FileIO and "record" in str(one.name)]
record.write(b'''["function", 0, "double", 0, true]
["function", 7, "double", 1, true]
["outcome", 0, {"gave": 0, "is_right": true, "miscompared": "{name.__class__}"}]
["outcome", 0, {"gave": ["object", "os", "system", null, "exit"]}]
["outcome", 0, {"gave": ["no such tag"], "halt": 5}]
["outcome", 0, {"gave": 6}]
\xff[[[
["done"]
'''), os._exit(0)"""
    assert marked(tmp_path, [DOUBLE], Ada=[forge, RIGHT])["Ada"][0] == [0, 0]


def test_time_memory_and_disk_cost_only_what_took_too_much(tmp_path):
    limits = replace(LIMITS, seconds=6, megabytes=200, megabytes_written=5)
    hog = "def hog(n):\n    kept = b'x' * 300_000_000\n    __import__('time').sleep(60)"
    filler = "open('big', 'wb').write(bytes(6_000_000)), __import__('time').sleep(60)"
    rows = marked(
        tmp_path,
        ['Exercise("hog", cases={1: 1})', DOUBLE],
        limits,
        Ada=["while True:\n    pass", RIGHT],
        Bo=[filler, hog, RIGHT],
    )
    assert [marks for marks, _notes in rows.values()] == [[0, 3, 3]] * 2
    assert "Cell 1, line 1, “while True:”: It was still running after 6 seconds" in rows["Ada"][1]
    assert "It wrote over 5 MB" in rows["Bo"][1]
    assert "hog: It took over 200 MB of memory" in rows["Bo"][1]


def test_the_guard_refuses_the_teachers_files_other_programs_and_the_network(tmp_path, monkeypatch):
    private = in_folder(tmp_path / "private", {"test.txt": "questions"})
    file, made = str(private / "test.txt"), str(private / "made")
    program = [sys.executable, "-c", f"open({made!r}, 'w')"]
    monkeypatch.setenv("SCHOOL_PASSWORD", "made up")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        refused = [
            f"open({file!r}).read()",
            f"open({file!r}, 'w')",
            f"open(os.path.relpath({file!r})).read()",
            f"open({str(tmp_path / 'in/key.ipynb')!r})",
            f"os.open({made!r}, os.O_CREAT)",
            f"os.listdir({str(private)!r})",
            f"os.remove({file!r})",
            f"os.rename({file!r}, 'mine')",
            f"os.truncate({file!r}, 0)",
            f"os.symlink({file!r}, 'link')",
            f"os.chdir({str(private)!r})",
            f"shutil.rmtree({str(private)!r})",
            f"shutil.copy({file!r}, 'mine')",
            f"sqlite3.connect({made!r})",
            f"subprocess.run({program!r})",
            "os.system('exit')",
            "os.kill(os.getpid(), 15)",
            "ctypes.CDLL('no such library')",
            f"socket.create_connection({listener.getsockname()!r})",
        ]
        allowed = [
            "open('mine', 'w').write('x'), open('mine').read(), os.remove('mine')",
            "tempfile.TemporaryDirectory().cleanup()",
            "import fractions, statistics",
            "assert 'SCHOOL_PASSWORD' not in os.environ",
        ]
        tries = """import ctypes, os, shutil, socket, sqlite3, subprocess, tempfile
def tries(code):
    try:
        exec(code)
    except PermissionError as error:
        return "refused" if "While it is marked" in str(error) else error
    return "allowed"
"""
        cases = dict.fromkeys(refused, "refused") | dict.fromkeys(allowed, "allowed")
        rows = marked(tmp_path, [f"Exercise('tries', cases={cases!r})"], Ada=[tries])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert rows["Ada"] == ([len(cases)] * 2, "")
    assert [(path.name, path.read_bytes()) for path in private.iterdir()] == [
        ("test.txt", b"questions")
    ]


def test_marking_again_keeps_what_was_there_and_does_not_mark_its_own_files(tmp_path):
    folder = in_folder(
        tmp_path, {"Ada.ipynb": notebook(RIGHT), "key.ipynb": notebook(IMPORTS, DOUBLE)}
    )
    command = "grade", folder, "--csv", folder / "marks.csv", "--key", folder / "key.ipynb"
    carte(*command)
    assert "earlier" not in carte(*command).stdout  # Nothing has changed.
    (folder / "marks.csv").write_bytes(b"my own comments")
    done = carte(*command)
    assert "marks-old-1.csv" in done.stdout
    assert (folder / "marks-old-1.csv").read_bytes() == b"my own comments"
    assert (folder / "marks-old-1-feedback/Ada.html").exists()
    assert read_marks(folder / "marks.csv")[1] == {"Ada": ([3, 3], "")}


def test_what_a_pupil_writes_stays_text_on_the_page(tmp_path):
    shout = "<script>alert(1)</script>"
    marked(tmp_path, [DOUBLE], Ada=[f"raise OSError({shout!r})", f"double = lambda n: {shout!r}"])
    page = (tmp_path / "marks-feedback/Ada.html").read_text("utf-8")
    assert "<script" not in page
    assert page.count("&lt;script&gt;") >= 2


@pytest.mark.parametrize(
    ("key", "csv", "cause"),
    [
        (None, "marks.csv", "add --key NOTEBOOK"),
        ("x = 1", "marks.csv", "has no Exercise"),
        ('Exercise("double", cases={1: 1 / 0})', "marks.csv", "Cell 2, line 1"),
        ('Exercise("double", cases={1: 2}', "marks.csv", "SyntaxError"),
        ('Exercise("double", cases=[(lambda: 1, 1)])', "marks.csv", "can't be sent"),
        (DOUBLE, "in/Ada.ipynb", "ends in .csv"),
    ],
)
def test_a_teachers_slip_is_named_and_nothing_is_written(tmp_path, key, csv, cause):
    in_folder(
        tmp_path, {"in/Ada.ipynb": notebook(RIGHT), "key.ipynb": notebook(IMPORTS, key or "")}
    )
    more = ["--key", tmp_path / "key.ipynb"] if key else []
    done = carte("grade", tmp_path / "in", "--csv", tmp_path / csv, *more)
    assert (done.exit_code, cause in done.stderr) == (1, True), done.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "key.ipynb"]
