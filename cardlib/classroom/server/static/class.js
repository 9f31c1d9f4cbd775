// Keeps a page with its class: after a restart, a long sleep, or when the teacher sets new work.

document.addEventListener("DOMContentLoaded", () => {
  const PULSE_MS = 2000;
  const PATIENCE_MS = 8000;
  const { id, role, lesson, attempt } = document.getElementById("class-page").dataset;
  const STALL_PULSES = 10;
  let quietUntil = 0;
  let stalledPulses = 0;

  /** The last class may have done this lesson on this tablet, and the teacher counts afresh. */
  function startLessonAfresh() {
    const key = `tivitti-class:lesson:${lesson}`;
    try {
      if (localStorage.getItem(key) === attempt) return;
      localStorage.removeItem(`tivitti:lesson:${lesson}`);
      localStorage.removeItem(`tivitti:quiz:${lesson}`);
      localStorage.setItem(key, attempt);
    } catch {
      // Storage is blocked, so nothing was kept.
    }
  }

  function show(name) {
    for (const message of document.querySelectorAll("[data-class-trouble]")) {
      message.hidden = message.dataset.classTrouble !== name;
    }
  }

  async function advice() {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(`/pulse/${id}?role=${role}`, { signal: abort.signal });
      return (await response.json()).do;
    } catch {
      return "wait";
    }
  }

  /** Voilà has started, yet no widget has heard from Python. It would never ask again. */
  function isStalled() {
    const hasWidgets = window.jupyterapp && document.querySelector(".output .widget");
    return hasWidgets && !document.querySelector(".tv[data-ready]");
  }

  async function pulse() {
    let next = document.hidden ? "stay" : await advice();
    stalledPulses = next === "stay" && !document.hidden && isStalled() ? stalledPulses + 1 : 0;
    if (stalledPulses > STALL_PULSES) next = "reload";
    if (Date.now() > quietUntil) {
      if (next === "reload") location.reload();
      else if (next === "follow") location.replace(`/?lang=${document.documentElement.lang}`);
      else show(next);
    }
    setTimeout(pulse, PULSE_MS);
  }

  if (lesson) startLessonAfresh();
  // A page that is on its way somewhere must not be sent elsewhere.
  addEventListener("beforeunload", () => (quietUntil = Date.now() + PATIENCE_MS));
  setTimeout(pulse, PULSE_MS);
});
