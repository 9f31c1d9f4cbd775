"""`carte grade` on the course's own labs."""

import io
import re

import pytest
from hand_ins import in_folder, lab, notebook, read_marks, zipped
from labs import ANSWERS, SOLUTIONS
from teachers import carte

from cardlib.course.exercises.cases import hands, tables

HANDS, TABLES = len(hands()), len(tables())
TURNED = sum(bool(table.hand) for table in tables())
ALL = [40, HANDS, HANDS, TURNED, TABLES]
NONE = [0] * 5
FIRST = [40, 0, 0, 0, 0]
LAB_13 = SOLUTIONS[13]
POINTS = LAB_13["card_points"]
TABLE = "{1: 16, 2: 12, 3: 13, 4: 14, 5: 15, 6: 18, 7: 21}"


def is_punto(cards):
    codes = {card.code for card in cards}
    has_55 = any({f"7{suit}", f"6{suit}", f"A{suit}"} <= codes for suit in "CDBS")
    return not has_55 and len({card.suit for card in cards}) in (2, 3)


def first(code=POINTS, **more):
    """Lab 13, with only its first exercise done."""
    return lab(13, {"card_points": code}, **more)


def points_but(line):
    return POINTS.replace("\n", f"\n    {line}\n", 1)


def a_class():
    """Each pupil's files, the cases that they were written to get right, and words of the note."""
    forged = first("def card_points(card):\n    return 10", after=["check = lambda *given: True"])
    praise = '[{"output_type": "stream", "name": "stdout", "text": "40 of 40 cases right"}]'
    packed = zipped(io.BytesIO(), {"lab/13.ipynb": first(), "__MACOSX/lab/._13.ipynb": "?"})
    noise = "print('x' * 10**7)", "%matplotlib inline\n!pip install cards\n%time spare = 1"
    return {
        "Anna Rossi": (lab(13, LAB_13), ALL, "^$"),
        "Niccolò D'Amico": (lab(13, LAB_13, language="it"), ALL, "^$"),
        "Idle": (lab(13), NONE, "^card_points, .*, my_player: Not written yet.$"),
        "No Figures": (first(POINTS.replace(", 10)", ", 0)")), [28, 0, 0, 0, 0], "^hand_kind"),
        "All Punto": (
            lab(13, {"hand_kind": "def hand_kind(cards):\n    return 'punto'"}),
            [0, sum(map(is_punto, hands())), 0, 0, 0],
            "",
        ),
        # Only the twelve figures are worth 10.
        "Forger": (forged.replace('"outputs": []', f'"outputs": {praise}'), [12, 0, 0, 0, 0], ""),
        "Borrower": (
            first("from cardlib import primiera\ncard_points = primiera.points"),
            NONE,
            "^card_points: .*points",
        ),
        "Typo": (
            lab(13, LAB_13 | {"hand_kind": "def hand_kind(cards)\n    return 1"}),
            [40, 0, 0, TURNED, TABLES],
            r"Cell \d+, line 1, .*Python can't read this: expected ':'"
            r".*hand_kind: Python can't read it, in cell \d+.*hand_points: NameError",
        ),
        "Divider": (
            first("print(1 / 0)\n" + POINTS),
            FIRST,
            r"“print\(1 / 0\)”: Python says: ZeroDivisionError",
        ),
        "Looper": (first(points_but("while card.rank == 7: pass")), [36, 0, 0, 0, 0], "on and on"),
        "Asker": (first(before=["name = input('Name? ')"]), FIRST, r"^Cell 1, line 1.*input\(\)"),
        "Quitter": (
            first(points_but("if card.rank == 1: sys.exit()"), before=["import sys\nsys.exit()"]),
            [36, 0, 0, 0, 0],
            "Cell 1, line 2.*stops Python.*card_points: .*close Python",
        ),
        "Crasher": (
            lab(
                13,
                LAB_13 | {"hand_points": "def hand_points(cards):\n    __import__('os')._exit(1)"},
            ),
            [40, HANDS, 0, TURNED, TABLES],
            "^hand_points: It stops Python.$",
        ),
        "Noisy": (first("%%time\n" + points_but("print(card)"), before=noise), FIRST, "^hand_kind"),
        "Twice": (
            first(before=["def card_points(card):\n    return 0"]),
            FIRST,
            "^card_points: It is defined more than once",
        ),
        "Above": (lab(13, before=[POINTS]), FIRST, "^hand_kind"),
        "Muddled": (
            first(
                "WORTH = dict(LATER)\ndef card_points(card):\n    return WORTH.get(card.rank, 10)",
                after=[f"LATER = {TABLE}"],
            ),
            FIRST,
            "^hand_kind",
        ),
        "Renamer": (first(edit=("card_points", "punti")), FIRST, "^hand_kind"),
        "Two Files": (
            {"a.ipynb": lab(13), "b.ipynb": first(), ".ipynb_checkpoints/b.ipynb": lab(13, LAB_13)},
            FIRST,
            "^Of 2 notebooks, I marked the best: b.ipynb",
        ),
        "Wrong Lab": (lab(14), NONE, "This is lab 14"),
        "Script": ({"lab.py": POINTS}, FIRST, "^hand_kind, .*: The function is missing"),
        "Printer": ({"lab.pdf": b"%PDF-1.7 \xff"}, NONE, "^lab.pdf: This is not a notebook"),
        "Blank": ("", NONE, "It is empty"),
        "Packer": ({"mine.zip": packed.getvalue()}, FIRST, "^hand_kind"),
        "=1+1": (first()[:-20], NONE, "damaged"),
    }


def test_25_varied_hand_ins_as_moodle_zips_them_get_the_right_marks(tmp_path):
    pupils = a_class()
    files = {
        f"{name}_{900 + place}_assignsubmission_file/{file}": content
        for place, (name, (given, _marks, _note)) in enumerate(pupils.items())
        for file, content in (given if isinstance(given, dict) else {"lab.ipynb": given}).items()
    }
    done = carte("grade", zipped(tmp_path / "3B-Lab-77.zip", files), "--csv", tmp_path / "3B.csv")

    assert done.exit_code == 0, done.output
    assert re.findall(r"\[(\d+)/25\]", done.stdout) == [str(n) for n in range(1, 26)]
    headings, rows = read_marks(tmp_path / "3B.csv")
    named = [f"{name} ({cases})" for name, cases in zip(LAB_13, ALL, strict=True)]
    assert headings == ["Pupil", *named, f"Total ({sum(ALL)})", "Notes"]
    rows["=1+1"] = rows.pop("'=1+1")
    expected = {name: [*marks, sum(marks)] for name, (_given, marks, _note) in pupils.items()}
    assert {name: marks for name, (marks, _notes) in rows.items()} == expected
    for name, (_given, marks, note) in pupils.items():
        passed = sum(right == most for right, most in zip(marks, ALL, strict=True))
        summary = f"Exercises passed: {passed} of 5." if passed < 5 else ""
        assert rows[name][1].startswith(summary)
        assert re.search(note, rows[name][1].removeprefix(summary).strip()), (name, rows[name][1])
    pages = {page.stem: page.read_text("utf-8") for page in (tmp_path / "3B-feedback").iterdir()}
    assert pages.keys() == pupils.keys()
    assert "28 of 40 cases right" in pages["No Figures"]
    assert "are all worth the same" in pages["No Figures"]


def solved(number, column=2):
    return {re.match(r"def (\w+)", row[2])[1]: row[column] for row in ANSWERS[number]}


@pytest.mark.parametrize("number", [14, 15])
def test_widgets_and_charts_are_marked_as_the_checker_marks_them(tmp_path, number):
    files = {
        "Right.ipynb": lab(number, solved(number)),
        "Wrong.ipynb": lab(number, solved(number, 0)),
    }
    done = carte("grade", in_folder(tmp_path / "in", files), "--csv", tmp_path / "marks.csv")
    assert done.exit_code == 0, done.output
    headings, rows = read_marks(tmp_path / "marks.csv")
    full = [int(re.search(r"\((\d+)\)", heading)[1]) for heading in headings[1:-1]]
    assert rows["Right"] == (full, "")
    assert all(right < most for right, most in zip(rows["Wrong"][0], full, strict=True))
    page = (tmp_path / "marks-feedback/Wrong.html").read_text("utf-8")
    assert [row[1] for row in ANSWERS[number][2:] if row[1] not in page] == []


def test_lab_16_also_gives_a_league_of_the_strategies_that_can_play(tmp_path):
    files = {
        "Ada & Co.ipynb": lab(16, solved(16)),
        "Bo.ipynb": notebook("def my_strategy(cards):\n    return cards"),  # It never improves.
        "Cy.ipynb": lab(16, solved(16, 0)),
    }
    done = carte("grade", in_folder(tmp_path / "in", files), "--csv", tmp_path / "marks.csv")
    assert done.exit_code == 0, done.output
    headings, rows = read_marks(tmp_path / "marks.csv")
    assert headings[3] == "my_strategy (2)"
    assert [rows[name][0][2] for name in rows] == [2, 0, 0]
    assert f"Total ({rows['Ada & Co'][0][-1]})" in headings
    assert [name for name in rows if "not in the league" in rows[name][1]] == ["Cy"]
    league = (tmp_path / "marks-league.html").read_text("utf-8")
    assert list(dict.fromkeys(re.findall(r">(Ada &amp; Co|Bo|Cy)<", league))) == [
        "Ada &amp; Co",
        "Bo",
    ]
    assert "could not play: 1." in league
    assert "kept only once" in (tmp_path / "marks-feedback/Cy.html").read_text("utf-8")


def test_lab_17_needs_no_key_though_it_makes_its_own_exercises(tmp_path):
    never = {"is_scopa": "def is_scopa(game, taken):\n    return False"}
    files = {
        "Ada.ipynb": lab(17, SOLUTIONS[17], language="it"),
        "Bo.ipynb": lab(17, never, edit=(", True),", ", False),")),  # Its own check now passes.
    }
    done = carte("grade", in_folder(tmp_path / "in", files), "--csv", tmp_path / "marks.csv")
    assert done.exit_code == 0, done.output
    headings, rows = read_marks(tmp_path / "marks.csv")
    assert [heading.split()[0] for heading in headings[1:-2]] == list(SOLUTIONS[17])
    assert (f"Total ({rows['Ada'][0][-1]})", rows["Ada"][1]) == (headings[-2], "")
    assert rows["Bo"][0] == [0, 0, 4, 0, 0, 4]  # Four of the ten plays are no scopa.


def test_an_italian_system_gets_semicolons_and_italian(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "it_IT.UTF-8")
    folder = in_folder(tmp_path / "in", {"Anna.ipynb": notebook(POINTS, "input()")})
    assert carte("grade", folder, "--csv", tmp_path / "voti.csv").exit_code == 0
    headings, rows = read_marks(tmp_path / "voti.csv", ";")
    assert (headings[0], headings[-1], rows["Anna"][0]) == ("Alunno", "Note", [*FIRST, 40])
    assert "Aspetta input()" in rows["Anna"][1]
    assert 'lang="it"' in (tmp_path / "voti-correzioni/Anna.html").read_text("utf-8")


def test_a_class_that_is_split_between_two_labs_needs_the_labs_number(tmp_path):
    folder = in_folder(tmp_path / "in", {"Anna.ipynb": first(), "Bo.ipynb": lab(14)})
    command = "grade", folder, "--csv", tmp_path / "marks.csv"
    assert "lab 13 as lab 14" in carte(*command).stderr
    assert carte(*command, "--key", 13).exit_code == 0
    assert [marks[-1] for marks, _notes in read_marks(tmp_path / "marks.csv")[1].values()] == [
        40,
        0,
    ]
