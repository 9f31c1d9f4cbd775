"""A question whose answer is typed as a number."""

import json
import random
import re
from fractions import Fraction

import pytest
from homework import SITE, begin, code_on
from screen import Screen

from cardlib import InputError
from cardlib.course import Lesson, MultipleChoice, Questions, Quiz, TypeTheNumber
from cardlib.quiz.typed_numbers import MAX_CHARACTERS, read_number
from cardlib.widgets.maker.app import PuzzleMaker
from cardlib.widgets.maker.sets import MAX_PUZZLES, PuzzleSet, read_set
from cardlib.widgets.maker.sharing import as_python
from cardlib.work.grid import grid
from cardlib.work.homework.assignment import assign
from cardlib.work.homework.hand_in import Done, HandIn, read_hand_in
from cardlib.work.kinds import OwnTicket, SetWork
from cardlib.work.records import Activity, Answer, Pupil
from cardlib.work.report import ActivityReport
from carte.classroom.teacher.spread import with_spread

CHANCE = TypeTheNumber("Chance?", right="5/18", wrong={"1/4": "Only 36 are left."}, why="Count.")


def answered(typed, question=CHANCE, language="en"):
    return Screen(question.ask(0), language).type(typed).tap("check")


@pytest.mark.parametrize("language", ["en", "it"])
@pytest.mark.parametrize(
    "typed",
    [
        *("5/18", "10/36", "0,28", "28%", " 28 % ", ".28", ",28", "0.278", "27,778%", "10 / 36"),
        *("= 5÷18", "２８％", "0.28.", "+0.28", "28\u00a0%", "0, 28"),
        *("10 su 36", "5 in 18", "10 Out of 36"),
    ],
)
def test_these_are_one_answer(typed, language):
    assert answered(typed, language=language).controller.is_right


@pytest.mark.parametrize("typed", ["10/37", "0.27", "29%", "0.28%", "-5/18", "18/5", "0", "280"])
def test_these_are_wrong(typed):
    screen = answered(typed)
    assert "Not quite" in screen.text
    assert "5/18 ≈ 0.28" in screen.text


@pytest.mark.parametrize(
    ("typed", "mark", "value"),
    [
        ("91 390", ".", 91390),
        ("1,000,000", ",", 10**6),
        ("1.000,5", ".", Fraction(2001, 2)),
        ("1,000.5", ",", Fraction(2001, 2)),
        ("1.125", ".", Fraction(9, 8)),
        ("1,125", ",", Fraction(9, 8)),
        ("812/91,390", ".", Fraction(812, 91390)),
        ("−3", ".", -3),
        ("-€1.50", ".", Fraction(-3, 2)),
        ("½", ".", Fraction(1, 2)),
    ],
)
def test_thousands_and_signs_are_read(typed, mark, value):
    number = read_number(typed, mark)
    assert number.value == read_number(number.unambiguous).value == value


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type a number first"),
        ("10 cards", "no words"),
        ("1e999999999", "no words"),
        ("4 * 7", "Work it out"),
        ("10²", "Work it out"),
        ("5/0", "0 at the bottom"),
        ("5/0,0", "0 at the bottom"),
        ("91,390", "Type 91390, or 91.390"),
        ("28", "Do you mean 28%?"),
        ("31", "Do you mean 31%?"),
        ("9" * 21, "20 characters"),
        ("1" * 100_000, "20 characters"),
        *((typed, "can't read") for typed in ["1/2/3", "5:18", "1 1/2", "1½", "1,2,3", "%", ","]),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_unreadable_or_ambiguous_is_explained_and_costs_no_try(typed, cause):
    screen = Screen(quiz := Quiz([CHANCE])).type(typed).tap("check")
    assert cause in screen.text
    assert [one["value"] for one in screen.elements if one["tag"] == "input"] == [typed]
    screen.type("5/18").tap("check")
    assert quiz.value == (True,)


def test_a_colon_divides_in_italian():
    assert answered("10 : 36", language="it").controller.is_right


@pytest.mark.parametrize("coarse", ["0.03", "3%", "0.07", "0.5"])
def test_too_few_figures_cost_no_try_whether_near_or_far(coarse):
    screen = answered(coarse, TypeTheNumber("?", right="1/40"))
    assert "keep one more figure" in screen.text
    assert screen.type("0.025").tap("check").controller.is_right


@pytest.mark.parametrize(("right", "typed"), [("1/2", "0.5"), ("3/100", "3%"), (12, "0.5")])
def test_a_short_number_that_may_be_exact_is_marked_at_once(right, typed):
    assert answered(typed, TypeTheNumber("?", right=right)).controller.answer == typed


def test_any_text_is_a_number_or_a_message():
    chance = random.Random(1)
    for _ in range(3000):
        typed = "".join(chance.choices("0011259.,/% -'", k=chance.randint(1, 9)))
        try:
            number = read_number(typed, chance.choice(".,"))
        except InputError:
            continue
        assert read_number(number.unambiguous).value == number.value, typed


def test_a_bare_number_counts_once_it_is_confirmed():
    assert "28% ≈ 5/18 Right!" in answered("28").tap("check").text
    assert answered("31").tap("check").controller.answer == "31%"


def test_the_view_hides_the_answer_and_asks_for_the_whole_keyboard():
    screen = Screen(CHANCE.ask(0))
    (field,) = (one for one in screen.elements if one["tag"] == "input")
    assert (field["type"], field.get("inputmode")) == ("text", None)
    assert not [told for told in ("18", "28", "36", "Count") if told in screen.html]


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [
        ({"right": 148}, "296/2", "148.001"),
        ({"right": 5 / 18}, "0.28", "0.27"),
        ({"right": Fraction(148, 91390)}, "0.16%", "0"),
        ({"right": 1.125}, "9/8", "1125"),
        ({"right": 100, "tolerance": 5}, "105", "105.1"),
        ({"right": "5/18", "tolerance": 0}, "10/36", "0.27778"),
        ({"right": "1/4", "tolerance": 0.05}, "23/100", "1/3"),
        ({"right": Fraction(1, 10), "wrong": {"4/39": "No."}}, "4/40", "4/39"),
        ({"right": "1/10"}, "0.100", "0.103"),
        ({"right": "1/8"}, "0.13", "5/39"),
        ({"right": "1/8"}, "12.5%", "12.8%"),
        ({"right": "5/18"}, "0.277", "11/39"),
        ({"right": "5/18"}, "0.280", "0.279"),
        ({"right": 0.1}, "4/40", "4/39"),
        ({"right": "15%"}, "6/40", "6/39"),
        ({"right": 0.28}, "5/18", "2/7"),
        ({"right": "28%"}, "0.2778", "0.27"),
        ({"right": 0.2778}, "5/18", "11/39"),
        ({"right": 4 / 40 * 3 / 39}, "1/130", "1/129"),
        ({"right": "1/400"}, "0.25%", "0"),
        ({"right": "1/400"}, "0.0025", "0.01"),
        ({"right": "399/400"}, "0.998", "1"),
        ({"right": "-7/26"}, "-0.27", "-4/15"),
    ],
)
def test_the_tolerance(written, right, wrong):
    puzzle = TypeTheNumber("?", **written).ask(0).puzzle
    assert (puzzle.is_right(right), puzzle.is_right(wrong)) == (True, False)
    assert not any(map(puzzle.is_right, ["", "1/0", "nan", "1e999999999"]))


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ({"right": "1/8"}, ["1/8 = 0.125", "no further than 0.13."]),
        ({"right": "1/10"}, ["1/10 = 0.1", "an equal fraction, decimal or percentage"]),
        ({"right": "1/130"}, ["1/130 ≈ 0.0077", "no further than 0.0077."]),
        ({"right": 0.28}, ["rounds to 0.28"]),
        ({"right": 100, "tolerance": 5}, ["from 95 to 105"]),
    ],
)
def test_the_key_says_what_to_accept(written, key):
    printed = str(TypeTheNumber("?", **written).paper().key)
    assert [words for words in key if words in printed] == key


def test_options_with_formulas_are_marked_so_that_each_gets_a_row():
    for formulas in (False, True):
        choice = MultipleChoice("?", right="$a+b$", wrong={"$a$": ""}, formulas=formulas)
        assert ("data-formulas" in Screen(choice.ask(0)).html) == formulas


def test_a_level_tells_the_answer_only_at_the_third_miss():
    screen = Screen(Lesson("mine", ["a"]).levels(Questions("a", "A", [CHANCE])))
    for _ in range(2):
        assert "Only 36 are left." in screen.type("1/4").tap("check").text
        assert not [told for told in ("5/18", "0.28", "Count.") if told in screen.html]
        screen.tap("Try again")
    assert "5/18" in screen.type("1/4").tap("check").text
    assert screen.tap("Type it in").type("5/18").tap("check").controller.value == ("a",)


def test_a_foreseen_slip_and_coarse_rounding_get_their_own_words():
    assert "Only 36 are left. Count." in answered("25%").text
    assert "rounded too much" in answered("0.3").tap("check").text
    assert "rounded the wrong way" in answered("27%").text
    assert "0,28 ≈ 5/18" in answered("0.28", language="it").text


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ({"right": "many"}, "right: Type only the number"),
        ({"right": "91.390"}, "two ways"),
        ({"right": float("nan")}, "can't read"),
        ({"right": 1, "tolerance": -1}, "below 0"),
        ({"right": "5/18", "wrong": {0.28: "No."}}, "counts as right"),
        ({"right": 1, "why": "$\frac{1}{2}$", "formulas": True}, "Put an r"),
    ],
)
def test_an_authors_slip_is_named(written, cause):
    with pytest.raises(InputError, match=cause):
        TypeTheNumber("?", **written)


def test_formulas_are_typeset_only_when_asked_for_and_words_stay_words():
    words = r"<b>$\frac{1}{2}$ or \$5"
    for formulas in (False, True):
        choice = MultipleChoice(words, right=words, wrong={1: ""}, formulas=formulas)
        typed = TypeTheNumber(words, right=1, formulas=formulas)
        html = Screen(choice.ask(0)).html + Screen(typed.ask(0)).html
        assert (html.count("<mfrac>"), html.count("&lt;b&gt;")) == (3 * formulas, 3)


def test_a_quiz_keeps_the_answer_over_a_reload_and_a_change_of_language():
    storage = Screen(Quiz([CHANCE], name="q")).type("0.25").tap("check").storage
    translated = TypeTheNumber("Probabilità?", right="10/36")
    assert "0,25 10/36" in Screen(Quiz([translated], name="q"), "it", storage).text


def test_a_level_asks_again_with_an_empty_field():
    levels = Lesson("mine", ["a"]).levels(Questions("a", "A", [CHANCE]))
    screen = Screen(levels).type("1/2").tap("check", "Try again", "check")
    assert "Type a number first" in screen.text
    assert screen.type("28%").tap("check").controller.value == ("a",)


def test_the_board_counts_equal_numbers_together():
    texts = ["0.28", "10/36", "28%", "1/4", "25%", "1/4", "0.5", "0.6", "0.7"]
    given = [Answer(n, 0, OwnTicket(0), text, n < 3) for n, text in enumerate(texts)]
    question = CHANCE.ask(0)
    question.show_solution()
    screen = Screen(question).show({"html": with_spread(question, given)})
    bars = [one["text"].strip() for one in screen.elements if one["tag"] == "li"]
    assert bars == ["The answer: 5/183", "1/43", "0.51", "0.61", "Other answers1"]


def test_the_maker_makes_one_that_travels_as_a_file_as_python_and_as_homework():
    maker = Screen(PuzzleMaker(), "it").tap("begin:number").type("Quanto?", "type_prompt")
    add = next(action for action in maker.actions if action.startswith("finish"))
    assert "senza parole" in maker.type("nove ottavi", "type_right").tap(add).text
    puzzles = read_set(maker.type("1,125", "type_right").tap(add).storage["set:1"])
    assert json.loads(puzzles.text)["version"] == 2
    assert PuzzleSet("Old readers open this", ()).record["version"] == 1
    exec(as_python(puzzles), cell := {})
    assert tuple(cell["questions"]) == puzzles.questions

    link = assign("3B", [SetWork.of(puzzles)], 1).link(SITE)
    pupil = begin(link, "Ada").type("9/8").tap("check")
    assert "Right!" in pupil.text
    assert read_hand_in(code_on(pupil.tap("ask:0"))).done == (Done(0, ("9/8",)),)


def test_a_full_set_of_the_longest_answers_fits_in_a_hand_in():
    chance = random.Random(1)
    answers = ("".join(chance.choices("0123456789./%-", k=MAX_CHARACTERS)) for _ in range(100))
    hand_in = HandIn(1, 1, "𠀀" * 50, (Done(0, tuple(answers)),), attempts=2)
    assert len(hand_in.done[0].answers) == MAX_PUZZLES
    assert read_hand_in(hand_in.code) == hand_in


def test_the_marks_list_the_questions_and_show_what_was_typed():
    maker = Screen(PuzzleMaker()).tap("begin:number").type("One in forty?", "type_prompt")
    add = next(action for action in maker.actions if action.startswith("finish"))
    storage = maker.type("1/40", "type_right").tap(add).storage
    work = SetWork.of(read_set(storage["set:1"]))
    answers = [
        Answer(1, 0, work.ticket(0), "1/4", False),
        Answer(2, 0, work.ticket(0), "<b>", False),
    ]
    pupils = [Pupil(1, 1, "Ada"), Pupil(2, 1, "Bo")]
    activity = Activity(1, 1, 0, work, 0, revealed=False, ended=True)
    html = grid(ActivityReport(activity, pupils, answers, [], {1: 1, 2: 1}))
    assert "1. One in forty?" in html
    assert re.findall("“(.*?)”", html) == ["1/4"]
