// The keyboard: shortcuts, arrows within a group of buttons, and never losing the focus.

const USABLE = "[data-do], [data-input], a[href]";
const visible = (element) => element.getClientRects().length > 0;

/** In a [data-arrows] group, the nearest button in the arrow's direction. */
function neighbour(from, key) {
  const [dx, dy] = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] }[key.slice(5)];
  const here = from.getBoundingClientRect();
  const ahead = [...from.closest("[data-arrows]").querySelectorAll("button")]
    .filter(visible)
    .map((button) => {
      const there = button.getBoundingClientRect();
      const [x, y] = [there.x - here.x, there.y - here.y];
      return { button, along: x * dx + y * dy, across: Math.abs(x * dy + y * dx) };
    })
    .filter(({ along }) => along > here.width / 3);
  const distance = ({ along, across }) => along + 5 * across;
  return ahead.sort((a, b) => distance(a) - distance(b))[0]?.button;
}

export function handleKey(root, event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, textarea, select")) return;
  if (key.startsWith("Arrow") && target.closest("[data-arrows]")) {
    event.preventDefault();
    neighbour(target, key)?.focus();
    return;
  }
  const shortcut = [...root.querySelectorAll("[aria-keyshortcuts][data-do]")].find(
    (button) => button.getAttribute("aria-keyshortcuts").toLowerCase() === key.toLowerCase(),
  );
  if (shortcut) {
    event.preventDefault();
    shortcut.click();
  }
}

/** Runs `change`. If that takes away the focused control, the next thing to do gets the focus. */
export function keepingFocus(root, change) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const offered = root.querySelector("[data-focus]");
  change();
  if (!focused) return;
  const wanted = [...root.querySelectorAll("[data-focus]")].find(visible);
  const lost = !root.contains(focused) || !visible(focused);
  const spent = focused.matches("[aria-disabled]") && wanted && wanted !== offered;
  if (lost || spent) {
    const next = wanted ?? [...root.querySelectorAll(USABLE)].find(visible) ?? root;
    // Only keyboard users want the page to scroll after the focus.
    next.focus({ preventScroll: !root.hasAttribute("data-keyboard") });
  } else if (document.activeElement !== focused) {
    focused.focus({ preventScroll: true });
  }
}
