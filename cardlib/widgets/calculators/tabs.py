"""All the calculators as one app."""

from cardlib.art.html import Html
from cardlib.locale import _
from cardlib.widgets.calculators.hand import HandCalculator
from cardlib.widgets.calculators.scopa import ScopaCalculator
from cardlib.widgets.calculators.showdown import ShowdownCalculator
from cardlib.widgets.controls import choices, panel
from cardlib.widgets.live import Controller, page
from cardlib.widgets.play_primiera.coach import DiscardCoach


class Calculators(Controller):
    """Each tab keeps its cards while another is shown. `?tab=scopa` in the link opens that one."""

    def __init__(self) -> None:
        self._tabs: dict[str, Controller] = {
            "hand": HandCalculator(),
            "showdown": ShowdownCalculator(),
            "discard": DiscardCoach(),
            "scopa": ScopaCalculator(),
        }
        self._shown = "hand"

    def opened(self) -> None:
        wanted = page().query.get("tab", "").lower()
        self._shown = wanted if wanted in self._tabs else self._shown

    def show_tab(self, tab: str) -> None:
        self._shown = tab
        page().set_query(tab=tab)

    def view(self) -> Html:
        names = {
            "hand": _("Hand"),
            "showdown": _("Winner"),
            "discard": _("Discards"),
            "scopa": "Scopa",
        }
        tabs = choices(_("Calculator"), names, self._shown, self.show_tab, labelled=False)
        return panel(tabs, self._tabs[self._shown].view())
