import pytest
from widget_screen import WidgetScreen

from cardlib import Cards, InputError
from cardlib.course.needs import kernel_needs, runs_in_jupyterlite
from cardlib.widgets import Pile

CARDS = Cards("7D 6C RS")


@pytest.mark.parametrize(
    ("face_down", "spread", "seen"),
    [(True, False, ""), (True, True, ""), (False, False, "7D"), (False, True, "7D 6C RS")],
)
def test_only_the_faces_that_show_reach_the_page(face_down, spread, seen):
    pile = Pile(CARDS, face_down, spread).on_click(print)
    html = WidgetScreen(pile).html
    assert Cards(card for card in CARDS if card.name in html) == Cards(seen)
    other = Pile(Cards(seen) + Cards("AB 2B 3B")[len(Cards(seen)) :], face_down, spread)
    assert WidgetScreen(other.on_click(print)).html == html
    assert not set(pile.TRAITS) & set(pile.get_state())


def test_a_tap_gives_the_top_of_a_heap_or_the_card_of_a_row():
    tapped = []
    pile = Pile(CARDS, face_down=True).on_click(tapped.append)
    page = WidgetScreen(pile)
    page.tap("tap_place:0")
    pile.spread = True
    page.tap("tap_place:2")
    pile.face_down = False
    page.tap("tap:6C")
    pile.cards, pile.spread = "", False
    page.tap("tap_place:0")
    assert tapped == [*Cards("7D RS 6C"), None]


def test_a_pile_that_nobody_listens_to_has_no_buttons():
    assert "<button" not in WidgetScreen(Pile(CARDS, spread=True)).html


def test_its_cards_are_a_trait_that_bad_input_leaves_alone():
    pile, heard = Pile("7D", label="<b>Mine"), []
    page = WidgetScreen(pile)
    pile.observe(lambda change: heard.append(change.new), "cards")
    pile.cards += "sei di coppe"
    with pytest.raises(InputError, match="no such suit"):
        pile.cards = "7X"
    assert heard == [pile.value] == [Cards("7D 6C")]
    assert "&lt;b&gt;Mine: 2 cards" in page.html


def test_a_label_may_be_a_score():
    assert [Pile(label=label).label for label in (0, 10.5, None)] == ["0", "10.5", ""]


def test_a_listeners_error_is_shown_until_the_next_tap():
    pile = Pile(CARDS, spread=True).on_click(lambda card: Cards("7D") - card)
    page = WidgetScreen(pile)
    assert "InputError: 6C is not among these cards." in page.tap("tap:6C").text
    assert "It happened here: pile = Pile(CARDS, spread=True)" in page.text
    assert "InputError" not in page.tap("tap:7D").text


def test_a_notebook_that_listens_to_a_pile_needs_a_kernel():
    assert kernel_needs(["Pile('7D')"]) == ()
    assert kernel_needs(["Pile('7D').on_click(print)"]) == ("on_click()",)
    assert runs_in_jupyterlite(["on_click()"])
