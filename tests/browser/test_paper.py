"""The sheets, printed by Chromium."""

import re

import pytest

from cardlib.locale import LANGUAGES
from cardlib.printing import sheet
from cardlib.quiz import Difficulty, Rule

A4_POINTS = [595, 842]
SPILLING = """() => [...document.querySelectorAll("section .tv-card, section li")]
  .filter((part) => part.getBoundingClientRect().right >
    part.closest("section").getBoundingClientRect().right + 1).length"""


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("kind", "pages"), [("rules-tivitti", 1), ("rules-primiera", 1), ("cards", 4)]
)
def test_a_sheet_takes_its_pages_of_a4(page, kind, pages, language):
    page.set_content(sheet(kind, language))
    sizes = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", page.pdf(prefer_css_page_size=True))
    assert [sorted(round(float(side)) for side in size) for size in sizes] == [A4_POINTS] * pages


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_question_runs_off_its_worksheet(page, axe, language):
    settings = {"rules": list(Rule), "length": len(Rule), "difficulty": Difficulty.HARD}
    page.set_content(sheet("worksheet", language, **settings))
    assert page.evaluate(SPILLING) == 0
    page.set_content(sheet("key", language, **settings))
    axe(page)
