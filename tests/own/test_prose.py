"""A notebook's prose shows as in JupyterLab, and `carte check` names what will not."""

import pytest
from bs4 import BeautifulSoup
from teachers import write

from cardlib.course.notebook import Cell
from cardlib.own import Course
from cardlib.own.prose import formulas, markdown_html, opening
from cardlib.pages.checking import check
from carte.web.links import ServedLinks
from carte.web.rendering import Pages


def soup(source):
    return BeautifulSoup(markdown_html(source), "html.parser")


def found_in(source):
    return [one.typed for one in formulas(Cell("markdown", source))]


def checked(folder, *cells):
    write(folder / "a.ipynb", *cells)
    course = Course(folder=folder)
    return check(course, course.own[0], "en")


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("$5 or *more*, $6", "$5 or <em>more</em>, $6"),
        (r"\$x\$ and \\$y\\$", "$x$ and $y$"),
        ("~~a~~ <kbd>b</kbd>", "<s>a</s> <kbd>b</kbd>"),
        ("https://example.org", '<a href="https://example.org">https://example.org</a>'),
        ("![$x^2$](a.png)", '<img src="a.png" alt="$x^2$">'),
        (r"$a*b*c < \nope$ and *e*", r"$a*b*c &lt; \nope$ and <em>e</em>"),
    ],
)
def test_markdown_is_read_as_in_a_notebook(source, html):
    assert markdown_html(source) == f"<p>{html}</p>\n"


@pytest.mark.parametrize(
    "typed",
    [
        *(r"$ \frac{4}{40} $", "$x$", "$5$", "$ n $", "$2 + 2 $", "$a*b*c$", "$a_1 + a_2$"),
        *("$$\nx\n- y\n=\nz\n$$", r"\\(x\\)", r"\\[x\\]", r"$\$5$", "$P(A|B)$", "$ 2x $"),
        "\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}",
        r"\begin{equation}\binom{4}{2}^2\label{a}\end{equation}",
        r"$$\begin{aligned} a &= 1 \\[2pt] b &= \begin{cases} 1 & x \\ 2 & y \end{cases}"
        r"\end{aligned}$$",
    ],
)
@pytest.mark.parametrize("around", ["It costs $5, so {} it is.", "<details>\n{}\n</details>"])
def test_a_formula_is_typeset(typed, around):
    source = around.format(typed)
    assert found_in(source) == [typed]
    assert soup(source).math
    assert "\\" not in soup(source).get_text()


@pytest.mark.parametrize(
    "source",
    [
        *("$5 or $6", "$5-$6", "5$, 6$", "5 $ o 6 $", "$ 5 o $ 6", "US$5 and US$ 6", "$ and $ "),
        *("`$x^2$`", "`$a` and `$b`", "```\n$x$\n```", "    $x$", "<code>$x$</code>", "$a\n\nb$"),
    ],
)
def test_prices_and_code_are_no_formulas(source):
    assert found_in(source) == []
    assert soup(source).get_text().count("$") == source.count("$")


def test_a_fraction_has_its_parts_and_a_decimal_comma_is_no_operator():
    math = soup(r"$ \frac{4}{40} = 0{,}1$").math
    assert [part.get_text() for part in math.mfrac.children] == ["4", "40"]
    assert [one.get_text() for one in math.select("mo")] == ["="]


def test_a_long_formula_can_break_only_outside_its_brackets():
    pieces = soup("$$(a + b + c)(a + b + c) = aa + bb + cc$$").select("math")
    assert [one.get_text() for one in pieces] == ["(a+b+c)(a+b+c)", "=aa", "+bb", "+cc"]


def test_a_quoted_formula_loses_the_quotes_marks():
    assert soup("> $$\n> x\n> $$").blockquote.math.get_text() == "x"


@pytest.mark.parametrize(
    "tex",
    [
        r"\text{<script>alert(1)</script>}",
        r"\text{&#x3C;img src=x onerror=alert(1)&#x3E;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x} \class{trouble}{x}",
        r'\color{red" onclick="alert(1)}{x}',
        r"\color{url(//a.example)}{x}",
        r"\unicode{x3C}b\unicode{x3E} \unicode{xD800} \verb|<a href=x>|",
        "</span><b>x^2",
    ],
)
def test_a_formula_carries_no_script_link_or_style(tex):
    page = soup(f"${tex}$")
    page.encode()
    for element in page.p.find_all(True):
        assert element.name == "span" or element.name in {"math", "mrow", "mstyle", "mtext"} | {
            *("mi", "mo", "mn", "msup")
        }
        assert {*element.attrs} <= {"class", "data-typed", "mathvariant", "stretchy"}
        assert element.get("class", ["tv-formula"]) == ["tv-formula"]


def test_a_table_may_have_a_short_row_and_a_bar_in_a_formula():
    rows = soup("| a | b |\n|---|---|\n| 1 |\n| $P(A|B)$ | 2 |").select("tbody tr")
    assert [[cell.get_text() for cell in row.select("td")] for row in rows] == [
        ["1", ""],
        ["P(A|B)", "2"],
    ]


def test_headings_have_jupyterlabs_ids_but_none_that_the_page_uses(tmp_path):
    """JupyterLab's `createHeaderId` is `textContent.replace(/ /g, "-")`, before any typesetting."""
    titles = ["The points", "Perché *no*?", "a  b", "On $x^2$", "cell 1", "step 2", "The points"]
    write(tmp_path / "a.ipynb", "# A\n" + "".join(f"## {title}\n" for title in titles))
    course = Course(folder=tmp_path)
    html = Pages(course, ServedLinks("/", "/assets"), "en").notebook(course.entries("en")[-1])
    ids = [one.get("id") for one in BeautifulSoup(html, "html.parser").select(".prose h2")]
    assert ids == ["The-points", "Perché-no?", "a--b", "On-$x^2$", None, None, None]


def test_a_link_to_a_heading_that_is_not_there_is_named(tmp_path):
    links = "[a](#Perché-no?) [b](#Perch%C3%A9-no?) [c](#step-2) [d](#here) <a id='here'></a>"
    assert not checked(tmp_path, f"# Perché *no*?\n{links}").is_fault
    assert "“#Nowhere” leads to no heading" in checked(tmp_path, "# A\n[a](#Nowhere)").line()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (r"$\fraq{1}{40}$", r"don't know \fraq"),
        (r"$\href{https://example.org}{x}$", r"don't know \href"),
        (r"$\begin{tikzcd} a \end{tikzcd}$", r"don't know \begin{tikzcd}"),
        *((typed, "can't read") for typed in [r"$\frac{1}{40$", r"$\frac{1}$", "$x^$", "$a & b$"]),
        *((typed, "can't read") for typed in [r"$\left( x$", "$x}$", r"$\sqrt$"]),
    ],
)
def test_an_unreadable_formula_is_named_and_shown_as_typed(tmp_path, typed, cause):
    result = checked(tmp_path, f"# A\n$x^2$ and {typed}")
    assert result.is_fault
    assert cause in result.line()
    assert f"“{typed}”" in result.line()
    assert soup(typed).get_text().strip() == typed


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        (r'Math(r"\fraq{1}{2}")', r"don't know \fraq"),
        (r'Markdown("Half is $\frac{1}{2}$")', "Put an r before"),
    ],
)
def test_a_computed_formula_is_checked_too(tmp_path, shown, said):
    result = checked(tmp_path, f"from IPython.display import Markdown, Math\n{shown}")
    assert result.is_fault
    assert said in result.line()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (r'r"Is it $\frac{1}{2}$?"', r"“$\frac{1}{2}$” as it is typed. If that is a formula, add"),
        (r'"Why?", why="$x^2$"', "formulas=True"),
        ('"$5 or $6?"', "fine."),
    ],
)
def test_a_formula_that_a_question_did_not_ask_for_is_remarked_on(tmp_path, words, said):
    code = f"from cardlib.course import *\nQuiz([TypeTheNumber({words}, right=1)])"
    result = checked(tmp_path, code)
    assert not result.is_fault
    assert said in result.line()


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"P(A)=\frac{|A|}{40}", "P(A) = |A|/40"),
        (r"\frac{a+b}{2n}", "(a+b)/(2n)"),
        (r"\binom{40}{2}=780", "C(40, 2) = 780"),
        (r"x^2+\sqrt{x_1}", "x²+√(x_1)"),
        (r"2^{n+1}", "2^(n+1)"),
    ],
)
def test_a_title_and_a_summary_have_their_formulas_on_one_line(tex, plain):
    cell = Cell("markdown", f"# On ${tex}$\n\nSo ${tex}$.")
    assert opening([cell]) == (f"On {plain}", f"So {plain}.")


def test_an_unreadable_formula_in_a_question_is_named(tmp_path):
    question = r'MultipleChoice("$x^2$", right=1, wrong={2: r"$\oops$"}, formulas=True)'
    result = checked(tmp_path, f"from cardlib.course import *\nQuiz([{question}])")
    assert (result.is_fault, result.needs) == (True, ())
    assert r"don't know \oops" in result.line()


@pytest.mark.parametrize(
    ("prose", "is_fault", "said"),
    [
        ("![A](my photo (2).png)", True, "my%20photo%20(2).png"),
        ('![A](le foto/a.png "Title")', True, "le%20foto/a.png"),
        ("![A](https://example.org/a.png)", False, "comes from example.org"),
        ('<img src="//example.org/a.png">', False, "comes from example.org"),
        ("`![A](my photo.png)`", False, "fine."),
    ],
)
def test_a_picture_that_may_not_show_is_pointed_out(tmp_path, prose, is_fault, said):
    result = checked(tmp_path, f"# A\n{prose}")
    assert result.is_fault == is_fault
    assert said in result.line()
