// Keeps a page with its class: after a restart, a long sleep, or when the teacher sets new work.

document.addEventListener("DOMContentLoaded", () => {
  const PULSE_MS = 2000;
  const PATIENCE_MS = 8000;
  const config = document.getElementById("jupyter-config-data");
  // A page whose kernel never started has no id, and is told to reload.
  const pageId = config ? JSON.parse(config.textContent).kernelId : "none";
  let quietUntil = 0;

  function show(name) {
    for (const message of document.querySelectorAll("[data-class-trouble]")) {
      message.hidden = message.dataset.classTrouble !== name;
    }
  }

  async function advice() {
    const abort = new AbortController();
    setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(`/pulse/${pageId}`, { signal: abort.signal });
      return (await response.json()).do;
    } catch {
      return "wait";
    }
  }

  async function pulse() {
    const next = document.hidden ? "stay" : await advice();
    if (Date.now() > quietUntil) {
      if (next === "reload") location.reload();
      else if (next === "follow") location.replace(`/?lang=${document.documentElement.lang}`);
      else show(next);
    }
    setTimeout(pulse, PULSE_MS);
  }

  // A page that is on its way somewhere must not be sent elsewhere.
  addEventListener("beforeunload", () => (quietUntil = Date.now() + PATIENCE_MS));
  setTimeout(pulse, PULSE_MS);
});
