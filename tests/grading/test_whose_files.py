"""Reading a folder or a ZIP of hand-ins, and telling whose each file is."""

import io
import json
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import pytest
from hand_ins import in_folder, notebook, zipped

from cardlib import DECK, Cards, Rank, Suit
from cardlib.course.exercises.outcomes import CallOutcome
from cardlib.errors import InputError
from cardlib.primiera import Kind
from cardlib.tivitti import Table
from carte.grading import files
from carte.grading.key import titles
from carte.grading.pupils import by_pupil
from carte.grading.values import ForeignValue, outcome_as_json, outcome_from_json

CODE = notebook("x = 1")


def pupils_in(source):
    found = by_pupil(files.handed_files(source), titles(None))
    return [(pupil.name, len(pupil.files)) for pupil in found]


@pytest.mark.parametrize(
    "pattern",
    [
        "{name}_{id}_assignsubmission_file/13-program.ipynb",  # Moodle, in folders
        "{name}_{id}_assignsubmission_file_/my work/13-program.ipynb",  # an older one
        "{name}_{id}_assignsubmission_file_13-program.ipynb",  # with no folders
        "Lab-13/{name} - 13-program.ipynb",  # Classroom's copy for each pupil
        "Lab-13/Primiera in Python - {name}.ipynb",
        "Lab-13/{name} - Primiera in Python",
        "{name}.ipynb",
        "{name}.IPYNB",
        "{name}.ipynb.txt",
        "13-program_{name} (1).ipynb",
        "Copia di lab13 {name}.ipynb",
        "3B/{name}/13-program.ipynb",
        "{name}/ti-vitti-notebooks/it/13-program.ipynb",
        "{name}\\13-program.ipynb",
        "../../{name}.ipynb",
        "/{name}.ipynb",
    ],
)
def test_the_pupil_is_found_in_the_files_name(tmp_path, pattern):
    names = ["Anna M. Rossi", "Élia De Luca-Neri", "Niccolò D'Amico", "李明"]
    named = {pattern.format(name=name, id=7 + n): CODE for n, name in enumerate(names)}
    clutter = {"__MACOSX/._Anna.ipynb": "?", ".DS_Store": "?", ".ipynb_checkpoints/x.ipynb": CODE}
    assert pupils_in(zipped(tmp_path / "in.zip", named | clutter)) == [(name, 1) for name in names]
    assert [path.name for path in tmp_path.iterdir()] == ["in.zip"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["Bo_1_assignsubmission_file/a.ipynb", "Bo_2_assignsubmission_file/a.ipynb"],
            [("Bo", 1), ("Bo (2)", 1)],
        ),
        (
            ["Bo_1_assignsubmission_file/a.ipynb", "Bo_1_assignsubmission_onlinetext/t.html"],
            [("Bo", 2)],
        ),
        (["Bo.ipynb", "Bo (1).ipynb"], [("Bo", 1), ("Bo (2)", 1)]),
        (["Bo.ipynb", "Bo.pdf", "Cy.pdf"], [("Bo", 1), ("Cy", 1)]),
        (["13-program.ipynb", "13-program (1).ipynb"], [("13-program", 1), ("13-program (1)", 1)]),
        (
            ["3A/Bo.ipynb", "3A/Cy.ipynb", "3B/Bo.ipynb", "3B/Di.ipynb"],
            [(name, 1) for name in ("3A/Bo", "3A/Cy", "3B/Bo", "3B/Di")],
        ),
        (["Bo.ipynb", "Cy.ipynb", "late/Di.ipynb"], [("Bo", 1), ("Cy", 1), ("Di", 1)]),
        (["Bo/lab.ipynb", "Bo/lab finale.ipynb", "Cy/lab.ipynb"], [("Bo", 2), ("Cy", 1)]),
    ],
)
def test_files_are_one_pupils_only_if_moodle_or_a_folder_says_so(tmp_path, names, expected):
    assert pupils_in(in_folder(tmp_path, dict.fromkeys(names, CODE))) == expected


def zip_with_name(stored):
    """Returns a ZIP of one notebook, which does not say how that name is encoded."""
    plain = zipped(io.BytesIO(), {"?" * len(stored) + ".ipynb": CODE}).getvalue()
    return plain.replace(b"?" * len(stored), stored)


@pytest.mark.parametrize("name", ["Niccolò", "Niccolo\u0300"])
def test_a_zip_from_a_mac_keeps_its_accents(tmp_path, name):
    (tmp_path / "in.zip").write_bytes(zip_with_name(name.encode()))
    assert pupils_in(tmp_path / "in.zip") == [("Niccolò", 1)]


def test_accents_in_an_old_code_page_are_refused_but_cost_a_pupil_nothing(tmp_path):
    (tmp_path / "Bo.zip").write_bytes(zip_with_name("attività".encode("cp850")))
    with pytest.raises(InputError, match="Unpack it, and mark the folder"):
        files.handed_files(tmp_path / "Bo.zip")
    assert [(one.name, one.code) for one in files.handed_files(tmp_path)] == [
        ("attività.ipynb", "x = 1")
    ]


def test_a_zip_that_is_too_large_or_damaged_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MOST_UNPACKED_MEGABYTES", 1)
    path = zipped(tmp_path / "in.zip", {"Bo.ipynb": bytes(1_000_001)})
    with pytest.raises(InputError, match="one class at a time"):
        files.handed_files(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="damaged"):
        files.handed_files(path)


def test_a_damaged_file_in_a_zip_spoils_no_other(tmp_path):
    path = zipped(tmp_path / "in.zip", {"Bo.ipynb": CODE, "Cy.ipynb": CODE, "Di.zip": "?"})
    content = bytearray(path.read_bytes())
    content[50] ^= 0xFF
    path.write_bytes(content)
    assert [bool(file.cells) for file in files.handed_files(path)] == [False, True, False]


def carried(value):
    text = json.dumps(outcome_as_json(CallOutcome(gave=value)))
    return outcome_from_json(json.loads(text), {}).gave


@pytest.mark.parametrize(
    "value",
    [
        *(
            None,
            ...,
            True,
            10**30,
            0.1,
            float("inf"),
            "è",
            b"\0",
            1j,
            Fraction(5, 18),
            Decimal("0.1"),
        ),
        *(DECK[0], Cards("7D 6C"), Suit.COPPE, Rank.RE, Kind.FLUSSO, Table.deal(1)),
        {(1, Suit.SPADE): [{DECK[1]}, frozenset()]},
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_result_reaches_the_teacher_as_it_was(value):
    assert (carried(value), type(carried(value))) == (value, type(value))


def test_a_result_that_cannot_be_carried_equals_nothing():
    endless = []
    endless.append(endless)
    for value in endless, 10**5000, range(10**9), print:
        assert isinstance(carried(value), ForeignValue)
    assert carried(namedtuple("Pair", "a b")(1, 2)) == (1, 2)
