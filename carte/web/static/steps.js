// Shows a lesson one step at a time. cardlib/course/steps.py says what the steps are.
//
// The place is the address's fragment: #step-N, #step-quiz, #step-end, or #page for the whole lesson.
// This runs before the widgets' Python does, so it learns of them only from their views and from
// the learner's record, and changes one only by tapping what its view offers.

(() => {
  const GLANCE_MS = 500; // a second tap that comes sooner was meant for the step before
  const ASK_AGAIN_MS = 1000;
  const STILL_ASKING = ".loading, .tv-primary:not([aria-disabled]), .tv-call, .tv-question";
  const root = document.documentElement;
  const query = new URLSearchParams(location.search);
  const isHomework = query.has("homework");
  const one = (selector, within = document) => within.querySelector(selector);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  let lesson; // as steps.html outlines it
  let steps;
  let main;
  let at = null; // the index of the step in view, or null on the whole page
  let isLed = false; // by the teacher's slides
  let isGuessed = false; // the address named no place
  let movedAt = -Infinity;
  let focusedAt = -Infinity; // when Continue took the focus
  let asked = {}; // the level that a widget was last asked for
  let wasInviting = true;
  let recordedBefore; // how many parts the record had when it was last read
  let sought = null; // a linked heading, kept in sight while the boards above it come and grow
  /** The parts that a view has shown as done. Storage may be blocked, or be another pupil's. */
  const seenDone = new Set();
  /** The steps that the learner has gone on from. The history keeps them through a reload. */
  const passed = new Set(history.state?.passed);

  // What is done

  /** Reads the lesson's record, or its parts in the homework's attempt that the address names. */
  function recorded() {
    const storage = () => window.tvStorage ?? localStorage;
    const load = (key) => JSON.parse(storage().getItem(`tivitti${root.dataset.tvPath ?? ""}:${key}`));
    try {
      if (!query.has("attempt")) {
        const { parts, done, total } = load(lesson.record);
        return { parts: [...parts], isFinished: total > 0 && done >= total };
      }
      const [homework, number] = query.get("attempt").split(".");
      const { levels } = load(`homework:${homework}`).attempts.find(({ attempt }) => `${attempt}` === number);
      return { parts: [...levels[lesson.record]] };
    } catch {
      return { parts: [] }; // There is no record yet, or storage is blocked.
    }
  }

  /** Says whether this tab remembers the steps passed. A class or homework may be another pupil's. */
  const keepsPassed = () => !isHomework && Boolean(one(".next-stop"));
  const passedKey = () => `tivitti${root.dataset.tvPath ?? ""}-passed:${lesson.record ?? location.pathname}`;

  function keepPassed() {
    const kept = { version: 1, steps: [...passed], parts: recorded().parts.length };
    try {
      if (keepsPassed()) sessionStorage.setItem(passedKey(), JSON.stringify(kept));
    } catch {
      // Storage is blocked or full, and only the history keeps them.
    }
  }

  /** Takes up the steps passed on an earlier visit, unless the progress has been reset since. */
  function recallPassed() {
    try {
      const kept = keepsPassed() && JSON.parse(sessionStorage.getItem(passedKey()));
      if (kept && kept.parts <= recorded().parts.length) for (const index of kept.steps) passed.add(index);
    } catch {
      // Storage is blocked.
    }
  }

  function doneParts() {
    for (const { dataset } of all("[data-solved], [data-done], [data-tick]:not([hidden], [data-ours])", main)) {
      seenDone.add(dataset.tick ?? dataset.done ?? dataset.level);
    }
    return new Set([...recorded().parts, ...seenDone]);
  }

  /** Tells the home page, when a part gets done, that this is the lesson to go on from. */
  function noteWork() {
    const { length } = recorded().parts;
    const hasGrown = length > recordedBefore;
    recordedBefore = length;
    if (!hasGrown || isHomework || window.tvStorage) return;
    try {
      localStorage.setItem(`tivitti${root.dataset.tvPath ?? ""}-settings:last-stop`, lesson.record);
    } catch {
      // Storage is full, and the home page goes by the furthest lesson.
    }
  }

  /** Lists the parts that finish the lesson. Homework may ask its own questions as the quiz. */
  function requiredParts() {
    if (recorded().isFinished) return []; // for good, even if the lesson has new parts since
    const parts = lesson.required.length ? lesson.required : steps.flatMap((step) => step.parts);
    return parts.filter((part) => part !== "quiz" || query.get("homework") !== "levels");
  }

  const inStep = (step, selector) => step.elements.flatMap((element) => all(selector, element));
  /** Returns "on" or "over" if the step has a game, a board or an experiment with an end. */
  const playOf = (step) => inStep(step, "[data-play]")[0]?.dataset.play;
  const isTicked = (step, done) => step.parts.length > 0 && step.parts.every((part) => done.has(part));

  function firstUndone(done) {
    const left = requiredParts().filter((part) => !done.has(part));
    return steps.findIndex((step) => step.parts.some((part) => left.includes(part)));
  }

  /** Says whether nothing in the step is waiting for a tap, so that Continue is the thing to do. */
  function isInviting(step, done) {
    if (step.level && inStep(step, "[data-solved]").length) return shownLevel(step) === step.level;
    if (step.parts.length && !isTicked(step, done)) return false;
    if (step.isQuiz) return inStep(step, "[data-done]").length > 0;
    return playOf(step) ? playOf(step) === "over" : !inStep(step, STILL_ASKING).length;
  }

  // Moving

  /** Says whether a step's code turned out to show nothing, which Python could only guess. */
  const isBlank = (step) =>
    step.elements.length > 0 && step.elements.every((element) => element.matches(".output:empty"));

  /** Finds the next step in this direction. Optional steps count only from one of their own. */
  function neighbour(direction) {
    const isPassed = (step) => isBlank(step) || (step.isOptional && !steps[at].isOptional);
    let index = at + direction;
    while (steps[index] && isPassed(steps[index])) index += direction;
    return steps[index] ? index : null;
  }

  /** Finds where an unfinished lesson was left: just after the last task before the first undone. */
  function resumed() {
    const undone = Math.max(0, firstUndone(doneParts()));
    const before = steps.slice(0, undone).findLastIndex((step) => step.parts.length && !step.isOptional);
    return steps.findIndex((step, index) => index > before && (!step.isOptional || index >= undone));
  }

  function anchored() {
    try {
      const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
      return target?.closest("main > [data-cell]") ? target : null;
    } catch {
      return null; // a stray "%"
    }
  }

  /** Reads the address: a step's index, null for the whole page, or undefined if it names neither. */
  function addressed() {
    const { hash } = location;
    const number = hash.match(/^#step-(\d+)$/)?.[1];
    if (number) return Math.max(0, Math.min(number, steps.length) - 1);
    if (hash === "#step-end") return steps.length - 1;
    if (hash === "#step-quiz" && steps.some((step) => step.isQuiz)) {
      return steps.findIndex((step) => step.isQuiz);
    }
    return hash === "#page" || anchored() ? null : undefined;
  }

  const fragment = (index) => (index === null ? "#page" : `#step-${index + 1}`);
  const pin = () => at !== null && history.replaceState({ passed: [...passed] }, "", fragment(at));

  function go(index) {
    if (at !== null && index > at && playOf(steps[at]) !== "on") passed.add(at);
    keepPassed();
    if (index !== at) history.pushState({ passed: [...passed] }, "", fragment(index));
    move(index);
  }

  /** Shows a step that the learner asked for, and puts the screen and the focus at its start. */
  function move(index) {
    const before = steps[at];
    isGuessed = false;
    show(index);
    const start = index === null ? (anchored() ?? before?.elements[0]) : null;
    if (start && start !== steps[0].elements[0]) start.scrollIntoView({ behavior: "instant" });
    else scrollTo({ top: 0, behavior: "instant" });
    const first = start ?? one(":scope > :is(.step-end, .prose, .output:not(:empty)):not([hidden], .kicker)", main);
    first?.setAttribute("tabindex", "-1");
    first?.focus({ preventScroll: true });
  }

  function followAddress() {
    if (isLed) return;
    const index = addressed();
    if (index === undefined) pin(); // such as the link that skips the header
    else if (index !== at) move(index);
  }

  // Drawing

  function show(index) {
    at = index;
    asked = {};
    wasInviting = true;
    const step = steps[at];
    for (const element of all(":scope > :is([data-cell], .output)", main)) {
      element.hidden = Boolean(step) && !step.elements.includes(element);
      element.toggleAttribute("data-one-level", Boolean(step?.level) && !element.hidden);
      element.removeAttribute("data-other-level");
    }
    for (const title of all(":scope > [data-title]", main)) title.hidden = at > 0;
    root.dataset.view = isLed ? "slide" : step ? "steps" : "page";
    root.toggleAttribute("data-last-step", at === steps.length - 1);
    window.speechSynthesis?.cancel();
    if (lesson.isLesson) showControls();
    refresh();
  }

  function showControls() {
    const isStepping = root.dataset.view === "steps";
    one(".step-list").open = false;
    one(".step-end").hidden = !(isStepping && at === steps.length - 1);
    one(".step-offer").hidden = true;
    for (const link of all(".languages a")) link.hash = at === null && !location.hash ? "" : fragment(at);
    if (isStepping) one(".to-steps a").hash = fragment(at);
  }

  /** Shows the step's number, and offers the optional step that Continue will pass over. */
  function showPlace() {
    const real = steps.filter((step, index) => index === at || !isBlank(step));
    const place = real.indexOf(steps[at]);
    one("[data-count]").textContent = `${place + 1}/${real.length}`;
    one(".step-back").disabled = neighbour(-1) === null;
    const [offer, next] = [one(".step-offer"), real[place + 1]];
    offer.hidden = !next?.isOptional || steps[at].isOptional;
    if (offer.hidden) return;
    one("a", offer).hash = next.link.hash;
    one("b", offer).textContent = one("[data-title]", next.link).textContent;
  }

  const shownLevel = (step) => inStep(step, "[data-level]")[0]?.dataset.level;

  /** Taps the tab of the step's level, and keeps any other level out of sight until it has come. */
  function askForLevel(step) {
    const tab = inStep(step, "[data-level-tab]").find(({ dataset }) => dataset.levelTab === step.level);
    const isOther = Boolean(tab) && shownLevel(step) !== step.level;
    inStep(step, "[data-level]")[0]?.closest(".output").toggleAttribute("data-other-level", isOther);
    const view = tab?.closest(".tv");
    // A reply that is on its way may change the level, and it brings this function round again.
    if (!isOther || !view.matches("[data-ready]:not([data-busy])")) return;
    if (asked.view === view && performance.now() - asked.time < ASK_AGAIN_MS) return;
    asked = { view, time: performance.now() };
    setTimeout(refresh, ASK_AGAIN_MS + 1);
    tab.dispatchEvent(Object.assign(new MouseEvent("click", { bubbles: true }), { isScripted: true }));
  }

  /** Brings all that depends on the widgets' views and the learner's record up to date. */
  function refresh() {
    if (!steps) return;
    sought?.scrollIntoView({ behavior: "instant" });
    const step = steps[at];
    if (step?.level) askForLevel(step);
    // Levels that Python could not name from their code share a step, and their view names them.
    for (const shared of steps.filter(({ parts }) => !parts.length)) {
      shared.parts = [...new Set(inStep(shared, "[data-tick]").map(({ dataset }) => dataset.tick))];
    }
    noteWork();
    const done = doneParts();
    for (const tick of all("[data-tick]:is([hidden], [data-ours])", main)) {
      tick.hidden = !done.has(tick.dataset.tick);
      tick.dataset.ours = "";
    }
    const toHomework = one(".next-stop[data-homework]");
    // A level's own link names the attempt, so the homework need not ask who is there.
    if (toHomework) toHomework.href = one(".tv-whose-homework > a:last-child")?.href ?? toHomework.href;
    if (root.dataset.view !== "steps") return;
    const isFinished = requiredParts().every((part) => done.has(part));
    markSteps(done, isFinished);
    showPlace();
    if (at === steps.length - 1) showEnd(done, isFinished);
    const [onward, invites] = [one(".step-on"), isInviting(step, done)];
    onward.classList.toggle("quiet", !invites);
    const label = one("span", onward);
    const isUnfinished = step.parts.length ? !isTicked(step, done) : playOf(step) === "on";
    const words = isUnfinished && !invites ? label.dataset.skip : label.dataset.continue;
    if (label.textContent !== words) label.textContent = words;
    // A solved level or a finished quiz has nothing left to hold the focus.
    const isSolved = invites && !wasInviting && inStep(step, "[data-solved], [data-quiz][data-done]").length;
    if (isSolved && document.activeElement.closest(".tv")) {
      onward.focus({ preventScroll: true });
      focusedAt = performance.now();
    }
    wasInviting = invites;
  }

  /** Marks the bar and the list. A step with no task is done once passed, or between two done tasks. */
  function markSteps(done, isFinished) {
    const hasTask = (step) => step.parts.length > 0;
    const isBetweenDone = (index) => {
      const [before, after] = [steps.slice(0, index).findLast(hasTask), steps.slice(index).find(hasTask)];
      return Boolean(after) && isTicked(after, done) && (!before || isTicked(before, done));
    };
    let isReached = true; // whether all the steps so far are done
    steps.forEach((step, index) => {
      const isRead =
        index === steps.length - 1
          ? isFinished && (isReached || index === at)
          : passed.has(index) || (!step.isOptional && isBetweenDone(index));
      const isDone = step.parts.length ? isTicked(step, done) : playOf(step) === "over" || isRead;
      isReached &&= isDone || step.isOptional || isBlank(step);
      for (const mark of [step.segment, step.link]) {
        mark.toggleAttribute("data-is-done", isDone);
        mark.setAttribute("aria-current", index === at ? "step" : "false");
        mark.hidden = isBlank(step);
      }
    });
  }

  function showEnd(done, isFinished) {
    const undone = firstUndone(done);
    for (const part of all(".step-end [data-when]")) {
      part.hidden = (part.dataset.when === "finished") !== isFinished;
    }
    Object.assign(one(".step-end > a"), { hash: fragment(undone), hidden: undone < 0 });
    for (const link of all(".next-stop")) link.classList.toggle("quiet", undone >= 0);
    window.tvStars?.show();
  }

  // Taps

  /** Refuses the second half of a double tap, whatever the new step has put under the finger. */
  function refuseEcho(event) {
    const isKey = !event.detail;
    const since = isKey ? event.target.matches(".step-on") && focusedAt : movedAt;
    const isEcho = since && event.timeStamp - since < GLANCE_MS;
    if (!isEcho || !main.contains(event.target) || window.tvUnguarded) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function tap(event) {
    const { target } = event;
    if (event.isScripted) return;
    const list = one(".step-list");
    if (target.closest(".step-bar")) list.open = !list.open;
    else if (!list.contains(target)) list.open = false;
    const direction = target.closest(".step-on") ? 1 : target.closest(".step-back") ? -1 : 0;
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
    const link = target.closest(":is(.step-list li, .step-end, .step-offer, .to-steps) > a");
    const linked = link && isPlain ? link.hash.slice("#step-".length) - 1 : null;
    const index = direction ? neighbour(direction) : linked;
    if (index === null) return;
    event.preventDefault();
    movedAt = event.timeStamp;
    go(index);
  }

  /** Brings a fold into sight as it opens, since at the foot of the screen nothing would change. */
  function showFold({ target }) {
    const fold = target.closest("main summary")?.parentElement;
    if (!fold || fold.open || fold.matches(".step-list")) return;
    requestAnimationFrame(() => fold.open && fold.scrollIntoView({ block: "nearest", behavior: "instant" }));
  }

  function listen() {
    addEventListener("click", refuseEcho, true);
    addEventListener("click", tap);
    addEventListener("hashchange", followAddress);
    for (const type of ["storage", "pageshow"]) addEventListener(type, refresh);
    const list = one(".step-list");
    list.addEventListener("toggle", () => list.open && steps[at]?.link.scrollIntoView({ block: "nearest" }));
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !list.open) return;
      list.open = false;
      one("summary", list).focus();
    });
    addEventListener("beforeprint", () => {
      const folds = all(".prose details:not([open])");
      for (const fold of folds) fold.open = true;
      addEventListener("afterprint", () => folds.forEach((fold) => (fold.open = false)), { once: true });
    });
  }

  function start(outline) {
    [lesson, main] = [outline, one("main")];
    const [segments, links] = [all(".step-bar > i"), all(".step-list li > a")];
    const cell = (place) => one(`:scope > :is([data-cell="${place}"], #cell-${place})`, main);
    steps = outline.steps.map((step, index) => ({
      ...step,
      elements: step.cells.map(cell).filter(Boolean),
      segment: segments[index],
      link: links[index],
    }));
    const watcher = new MutationObserver(refresh);
    const attributeFilter = ["data-level", "data-solved", "data-done", "data-play", "data-ready", "data-busy"];
    for (const output of all(":scope > .output", main)) {
      watcher.observe(output, { subtree: true, childList: true, attributeFilter });
    }
    sought = anchored();
    for (const type of ["pointerdown", "wheel", "keydown", "hashchange"]) {
      addEventListener(type, () => (sought = null), { capture: true, passive: true });
    }
    addEventListener("click", showFold);
    if (!lesson.isLesson) return show(null);
    if (one(".next-stop[data-homework]") && isHomework) {
      for (const link of all(".next-stop")) link.hidden = !link.hidden;
    }
    root.toggleAttribute("data-homework", isHomework);
    recallPassed();
    listen();
    const index = addressed();
    isGuessed = index === undefined && !window.tvOnePage; // tests of the widgets want them all
    show(isGuessed ? resumed() : (index ?? null));
    pin();
    // A class clears the last pupil's record as its page starts, which is after this.
    addEventListener("DOMContentLoaded", () => {
      if (!isGuessed || isLed || at === resumed()) return;
      show(resumed());
      pin();
    });
  }

  /** Shows the teacher's slide. With none, the learner goes on alone from the last slide. */
  function lead(index) {
    const wasLed = isLed;
    isLed = index !== undefined;
    if (isLed) {
      show(Math.min(index, steps.length - 1));
      return scrollTo({ top: 0, behavior: "instant" });
    }
    if (!wasLed) return;
    move(lesson.isLesson && !window.tvOnePage ? at : null);
    pin();
  }

  window.lessonSteps = { start, lead, refresh };
})();
