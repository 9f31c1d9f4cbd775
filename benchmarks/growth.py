"""A long sitting of Tivitti in Chromium: nothing may pile up over 500 moves and 50 new games."""

import re

from benchmarks.harness import chromium, course

GAMES = 50
MOVES_A_GAME = 10

# Taps the first of these that is on offer, and waits for Python's answer.
TAP = """async (selectors) => {
  const root = document.querySelector(".tv");
  const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
  const offered = () => selectors.map((selector) => root.querySelector(selector)).find(Boolean);
  for (let tries = 0; !offered() && tries < 4000; tries += 1) await pause();
  offered().click();
  while ("busy" in root.dataset) await pause();
}"""
# A careless player, who keeps every card.
MOVE = [
    "[data-do=carry_on]",
    "[data-do^=proceed]",
    ".tv-felt:has([data-spot=hand] .tv-card) [data-do='play:pile 0']",
    "[data-do='play:turn']",
]


def measure() -> list[str]:
    with chromium() as browser, course() as server:
        page, frames = browser.new_page(), []

        def count_widgets(frame: str | bytes) -> None:
            if re.search(r'"msg_type": ?"comm_open"', str(frame)):
                frames.append(frame)

        page.on("websocket", lambda socket: socket.on("framereceived", count_widgets))
        page.add_init_script("window.tvUnguarded = true")  # It taps faster than a person.
        page.goto(f"{server.url}/voila/render/apps/play-tivitti.ipynb")
        page.get_by_text("More options").click()
        page.get_by_role("button", name="On my tap").click()
        devtools = page.context.new_cdp_session(page)
        (kernel,) = server.kernels()

        def play_a_game() -> None:
            page.evaluate(TAP, [".tv-opponent"])
            if page.locator("[data-do=back_to_game]").count():  # It asks before replacing a game.
                page.evaluate(TAP, ["[data-do=start]"])
            for _move in range(MOVES_A_GAME):
                page.evaluate(TAP, MOVE)
            while not page.locator(".tv-opponent").count():
                page.evaluate(
                    TAP, [f"[data-do={way}]" for way in ("new_game", "pause", "carry_on")]
                )

        def footprint() -> str:
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            elements = page.evaluate("document.querySelectorAll('*').length")
            return (
                f"{len(frames)} widgets opened since loading, {elements} elements, "
                f"kernel {kernel.memory_info().rss / 1e6:.1f} MB, browser heap {heap:.1f} MB"
            )

        play_a_game()
        first = footprint()
        for _ in range(GAMES):
            play_a_game()
        return [
            f"After one game: {first}",
            f"After {GAMES} more, {GAMES * MOVES_A_GAME} moves: {footprint()}",
        ]
