"""A tiny course, to test the pages apart from the real lessons."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

CASES = Path(__file__).parent / "cases"
COUNTER = """
import ipywidgets
button = ipywidgets.Button(description="Taps: 0")
def count(_):
    button.description = f"Taps: {int(button.description[6:]) + 1}"
button.on_click(count)
button
"""
FAULTY = """
import ipywidgets
button = ipywidgets.Button(description="Break")
button.on_click(lambda _: 1 / 0)
button
"""
PROSE = """
Go on to [the next lesson](02-turn.ipynb#Top) or to [the counter](../apps/counter.ipynb?seed=4).

## Points

| Card | Asso | Due | Tre | Quattro | Cinque | Sei | Sette | Donna | Cavallo | Re |
|---|---|---|---|---|---|---|---|---|---|---|
| Points | 16 | 12 | 13 | 14 | 15 | 18 | 21 | 10 | 10 | 10 |

> **Ruling.** The Ace pile comes first.
"""
NEVER_RUN = "Lesson({}, parts=['a', 'b', 'c', 'd', 'quiz'])\nraise SystemError"
STOCK = [
    """
import ipywidgets as w
from IPython.display import HTML, JSON, Image, Markdown, Math, display
from cardlib import Card
from cardlib.widgets import HandCalculator
@w.interact(n=(1, 9), suit=["D", "C"], loud=True)
def double(n=2, suit="D", loud=True):
    print("Twice is", 2 * n)
    display(Card.parse(f"{n if 1 < n < 8 else 7}{suit}"))
""",
    """
looks = ["", "primary", "success", "info", "warning", "danger"]
buttons = [w.Button(description=look or "plain", button_style=look, icon="check") for look in looks]
fields = [w.Text("Some words", description="Text"), w.IntProgress(60, description="Bar"), w.Play()]
fields += [w.ToggleButtons(options=["Up", "Down"]), w.RadioButtons(options=["Left", "Right"])]
fold = w.Accordion([w.Label("Unfolded")], titles=["Fold"])
pages = [w.VBox([*buttons, *fields, fold]), HandCalculator("7C 6C AC 2S")]
w.Tab(pages, titles=["Stock", "Ours"])
""",
    """
out = w.Output()
display(out)
out.append_stderr("A warning")
out.append_display_data(HTML("<table><tr><th>Rank<th>Points<tr><td>7<td>21</table>"))
""",
    f"""
display(Image({str(CASES / "teal.png")!r}, width=400))
display(Image({str(CASES / "teal.jpg")!r}, width=90))
display(Markdown("Some **bold** words"), JSON({{"rank": 7}}))
display(Markdown(r"A chance of $\\frac{{4}}{{40}}$"), Math("x^2 < 5"))
""",
    """
import pandas
pandas.DataFrame([range(30), range(30)], index=["first", "second"])
""",
    "from cardlib import parse_cards\nparse_cards('7D <b>')",
]
TITLES = {
    "01-deck": {"en": "The deck", "it": "Il mazzo"},
    "02-turn": {"en": "The turn", "it": "Il turno"},
    "03-passing": {"en": "Passing <cards>", "it": "Passare le carte"},
}


def write_notebook(path, cells, title, summary="", section="tivitti", cards="7D AS", **more):
    about = {"title": title, "summary": summary, "section": section, "cards": cards, **more}
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata={"tivitti": about}), path)


def write_app(root, name, *code, **more):
    words = {"en": f"The {name}", "it": f"Il {name}"}
    path = root / "apps" / f"{name}.ipynb"
    write_notebook(path, list(map(new_code_cell, code)), words, words, section="tools", **more)


def write_course(root):
    for name, titles in TITLES.items():
        for language, title in titles.items():
            cells = [
                new_markdown_cell(f"# {title}"),
                new_markdown_cell("Run this cell.", metadata={"tags": ["lab-only"]}),
                new_code_cell(NEVER_RUN.format(int(name[:2])), metadata={"tags": ["lab-only"]}),
                new_markdown_cell("Tap the button.", metadata={"tags": ["page-only"]}),
                new_code_cell("import sys  # a secret comment"),
                new_code_cell(COUNTER),
                new_markdown_cell(PROSE),
                new_code_cell("print('<b>', sys.prefix)"),
            ]
            write_notebook(root / language / f"{name}.ipynb", cells, title, "A short lesson.")
    write_app(root, "counter", COUNTER, order=2)
    write_app(root, "faulty", FAULTY, order=1)
    write_app(root, "broken", "1 / 0", order=3)
    write_app(root, "stock", *STOCK, order=4)
    return root
