import os
import re
import sys

from driving import click
from playwright.sync_api import expect
from serving import running, wait_until


def test_the_board_and_the_calculator_work_in_jupyterlab(page, tmp_path):
    command = [sys.executable, "-m", "cardlib", "lab", "copy", "--no-browser"]
    private = {"JUPYTER_CONFIG_DIR": str(tmp_path), "JUPYTER_DATA_DIR": str(tmp_path)}
    with running(command, cwd=tmp_path, env=os.environ | private) as lab:
        token = wait_until(lambda: re.search(r"token=(\w+)\s", lab.log()))[1]

        def run(app):
            page.goto(f"{lab.url}/doc/tree/apps/{app}.ipynb?token={token}")
            notebook = page.locator(".jp-NotebookPanel:visible")
            # Asked to run before it has a kernel, JupyterLab opens a dialog instead.
            expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
            notebook.locator(".jp-CodeCell .cm-content").first.press("Control+Enter")
            return notebook.locator(".tv[data-ready]")

        board = run("example-game")
        board.get_by_role("slider").fill("13")
        expect(board).to_contain_text("Step 13 of 15")
        board.get_by_role("button", name="Next", exact=True).press("ArrowRight")
        expect(board).to_contain_text("Step 14 of 15")
        click(board, "call")
        expect(board).to_contain_text("The Ace pile comes first.")

        calculator = run("calculator")
        calculator.get_by_label("Or type the cards").press_sequentially("asso di coppe 7c 6c 2s")
        expect(calculator).to_contain_text("Cinquantacinque")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        page.goto("about:blank")
