"""`carte print`, as a teacher types it."""

import pytest
from typer.testing import CliRunner

from cardlib.cli import app


def carte_print(folder, *options):
    return CliRunner().invoke(app, ["print", str(folder), "--language=en", "--seed=1", *options])


def written(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_each_variant_has_its_worksheet_and_its_key(tmp_path):
    result = carte_print(tmp_path / "Attività 1", "--variants=2", "--length=2")
    names = sorted(written(tmp_path / "Attività 1"))
    kinds = [name.split("-")[0] for name in names]
    assert kinds == ["cards.html", "key", "key", "rules", "rules", "worksheet", "worksheet"]
    assert all(name in result.output for name in names)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (["--topic", " Primiera ; MAZZO,"], ["--topic=deck", "--topic=primiera"]),
        (["--topic=03"], ["--rules=passing,empty-pile,no-wrap,ace-pile-priority"]),
        (["--rules", "Guarda prima di girare"], ["--rules=LOOK_FIRST"]),
        (["--difficulty=Difficile"], ["--difficulty=3"]),
        (["--language=IT"], ["--language=it"]),
    ],
)
def test_what_people_type_gives_the_same_pages(tmp_path, typed, clean):
    carte_print(tmp_path / "typed", *typed)
    carte_print(tmp_path / "clean", *clean)
    assert written(tmp_path / "typed") == written(tmp_path / "clean")


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--topic=poker", "no topic “poker”"),
        ("--rules=pasing", "passing"),
        ("--difficulty=extreme", "easy, medium or hard"),
        ("--length=61", "1 to 60"),
        ("--variants=41", "1 to 40"),
        ("--language=fr", "no language “fr”"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(tmp_path, option, cause):
    result = carte_print(tmp_path, option)
    assert (result.exit_code, written(tmp_path)) == (1, {})
    assert cause in result.output


def test_its_own_pages_are_replaced_but_never_an_edited_one(tmp_path):
    assert [carte_print(tmp_path).exit_code for _ in range(2)] == [0, 0]
    rules = tmp_path / "rules-tivitti.html"
    rules.write_bytes(rules.read_bytes().replace(b"Tivitti", b"Our Tivitti"))
    before = written(tmp_path)
    assert "has been edited" in carte_print(tmp_path, "--seed=2").output
    assert written(tmp_path) == before
