// Shows the view that the address names, and follows the server.

import { showBar } from "./bar.js";
import { make } from "./dom.js";
import { showProblems } from "./notices.js";
import { Refusal, refreshStatus, setLink } from "./server.js";
import { onChange, state } from "./store.js";

/**
 * A module in views/. `show` is called when it is opened and on each change of the state while it is open.
 * `place` is what follows its name in the address; it is given once, and is empty after that.
 * @typedef {{show: (root: HTMLElement, place: URLSearchParams) => unknown}} View
 */

const VIEWS = ["home", "design", "game", "preview", "print"];
const RETRY = 1000; // milliseconds
const pause = () => new Promise((resume) => setTimeout(resume, RETRY));
const roots = new Map(VIEWS.map((name) => [name, make("section", { id: name, hidden: true })]));
document.getElementById("views")?.append(...roots.values());

function current() {
  const [named] = location.hash.slice(1).split("?");
  return !state.game ? "home" : VIEWS.includes(named) ? named : "design";
}

async function show() {
  const name = current();
  showBar(name);
  if (state.link !== "live") return;
  /** @type {View} */
  const view = await import(`./views/${name}.js`);
  if (name !== current()) return;
  const place = new URLSearchParams(location.hash.split("?")[1]);
  if (place.size) history.replaceState(null, "", `#${name}`);
  for (const [each, root] of roots) root.hidden = each !== name;
  await view.show(/** @type {HTMLElement} */ (roots.get(name)), place);
}

async function follow() {
  while (state.link !== "quit") {
    try {
      if (state.link !== "live") await pause().then(() => refreshStatus());
      if (!state.game) await new Promise((resume) => onChange(() => state.game && resume(null)));
      const response = await fetch(`/state?seen=${state.drawn?.version ?? ""}`);
      const drawn = response.status === 200 ? await response.json() : undefined;
      if (/** @type {string} */ (state.link) !== "quit") await refreshStatus(drawn);
    } catch (problem) {
      if (!(problem instanceof Refusal)) setLink("stopped");
    }
  }
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  if (state.link !== "quit") showProblems(event.reason.problems);
});
// Neither a form nor a file that is dropped beside its target may replace the page.
for (const name of ["submit", "dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
addEventListener("hashchange", show);
onChange(show);
await refreshStatus().catch(() => {});
follow();
