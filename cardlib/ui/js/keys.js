// Handles the keyboard: shortcuts, arrows within a group of buttons, and keeping the focus.

import { isStep } from "./guard.js";
import { isOnScreen } from "./sight.js";

// No links: a second Enter would follow one, and "Not you?" signs the pupil out.
const USABLE = "[data-do], [data-copy], [data-input]";
const visible = (element) => element.getClientRects().length > 0;

/** Finds the nearest button of a [data-arrows] group in the arrow's direction. */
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

const isForText = ({ ctrlKey, metaKey, altKey, target }) =>
  ctrlKey || metaKey || altKey || target.matches("input, textarea, select");

function shortcutFor(root, key) {
  const keysOf = (button) => button.getAttribute("aria-keyshortcuts").toLowerCase().split(" ");
  return [...root.querySelectorAll("[aria-keyshortcuts][data-do]")].find((button) =>
    keysOf(button).includes(key?.toLowerCase()),
  );
}

/** Clicks a button for a key. A held key clicks only once, unless the button is a step. */
function press(button, event) {
  event.preventDefault();
  if (event.repeat && !isStep(button)) return;
  // Not `button.click()`: the guard must know when the key was pressed, however late this runs.
  const click = new MouseEvent("click", { bubbles: true, cancelable: true });
  button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: event.timeStamp }));
}

export function handleKey(root, event) {
  const { key, target } = event;
  if (key === "Enter" && event.repeat && !isStep(target)) event.preventDefault();
  const form = key === "Enter" && target.matches("input") && target.closest("[data-form]");
  if (form) press(form.querySelector("button[data-do]"), event);
  if (isForText(event)) return;
  if (key.startsWith("Arrow") && target.closest("[data-arrows]")) {
    event.preventDefault();
    neighbour(target, key)?.focus();
    return;
  }
  const shortcut = shortcutFor(root, key);
  if (shortcut) press(shortcut, event);
}

/** Gives a shortcut to the first widget in sight when none has the focus, as after a reload. */
export function handleStrayKey(root, event) {
  if (event.defaultPrevented || isForText(event) || event.target.closest(".tv")) return;
  if (root.closest("[inert], [hidden]")) return;
  const shortcut = shortcutFor(root, event.key);
  const isAlone = document.querySelectorAll(".tv").length === 1;
  if (!shortcut || !(isAlone || isOnScreen(shortcut))) return;
  shortcut.focus({ preventScroll: true });
  press(shortcut, event);
}

/** Runs `change`. If that takes away the focused control, the next thing to do gets the focus. */
export function keepingFocus(root, change) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const offered = root.querySelector("[data-focus]");
  const key = focused?.dataset.key;
  change();
  if (!focused) return;
  const wanted = [...root.querySelectorAll("[data-focus]")].find(visible);
  const lost = !root.contains(focused) || focused.dataset.key !== key || !visible(focused);
  const isIdle = focused === root || focused.matches("[aria-disabled]");
  const spent = isIdle && wanted && wanted !== offered;
  if (lost || spent) {
    const next = wanted ?? [...root.querySelectorAll(USABLE)].find(visible) ?? root;
    // Only keyboard users want the page to scroll after the focus.
    next.focus({ preventScroll: !root.hasAttribute("data-keyboard") });
  } else if (document.activeElement !== focused) {
    focused.focus({ preventScroll: true });
  }
}
