// The print view: where to on the left, what will be made in the middle, and its options on the right.

import { differs, fill, loadStyle, make, menu, plural, refill, sentence } from "../dom.js";
import { HOME, errorsIn, hasNoPieces, load, makeFiles, onPrinting, optionsOf, printing, redraw } from "../print/model.js";
import { options } from "../print/options.js";
import { plan } from "../print/plan.js";
import { markPrinted } from "../print/record.js";
import { result } from "../print/result.js";
import { openUpload, uploaded } from "../print/upload.js";
import { ask } from "../server.js";
import { state } from "../store.js";

/** @import { Target } from "../print/model.js" */

await loadStyle("/editor/print/print.css");

const targets = make("nav", { "aria-label": "Where to" });
const stage = make("div", { class: "stage" }, uploaded, result, plan);
const edition = make("small");
const task = make("small", { role: "status" });
const bar = make("progress", { "aria-label": "Progress" });
const stop = make("button", { onclick: () => ask("finish.stop") }, "Stop");
const working = make("div", { class: "working" }, make("div", {}, task, bar), stop);
const start = make("button", { class: "primary", onclick: run });
const uploadTarget = () => printing.form?.targets.find((each) => each.name === printing.target && each.uploads);
const upload = make("button", { onclick: () => openUpload(/** @type {Target} */ (uploadTarget())) }, "Upload…");
const footer = make("footer", {}, edition, working, upload, start);

async function run() {
  const target = printing.target;
  await makeFiles();
  if (target !== printing.target || document.querySelector("dialog")) return;
  result.tabIndex = -1;
  result.focus({ preventScroll: true });
  result.scrollIntoView({ block: "start" });
}

/** @param {string} name */
function showTarget(name) {
  printing.target = name;
  stage.scrollTop = 0;
  redraw();
}

function showTargets() {
  if (!printing.form || !differs(targets, printing.target)) return;
  const all = [
    { name: HOME, title: "Print at home", group: "" },
    ...printing.form.targets.map((each) => ({ ...each, title: sentence(each.title) })),
  ];
  const buttons = all.flatMap(({ name, title, group }, index) => [
    group !== (all[index - 1]?.group ?? "") && make("h3", {}, group),
    make("button", { class: "bare", "aria-pressed": name === printing.target, onclick: () => showTarget(name) }, title),
  ]);
  const list = menu(
    "Where to",
    all.map(({ name, title, group }) => [name, group ? `${group}: ${title}` : title]),
    printing.target,
    showTarget,
  );
  refill(targets, make("div", {}, buttons), list, make("button", { onclick: () => markPrinted() }, "Already printed…"));
}

function isBlocked() {
  const found = printing.plan;
  if (printing.target !== HOME) return !state.drawn || errorsIn(state.drawn.problems).length > 0;
  if (!found || hasNoPieces()) return true;
  if (printing.planning) return false;
  return errorsIn(found.problems).length ? !(optionsOf().draft && found.jobs.length) : !found.jobs.length && !found.pull.length;
}

function showFooter() {
  const { running, target } = printing;
  const { variants = [], players, lang } = state.game?.choice ?? {};
  const chosen = [...variants, players && plural(players, "player"), lang].filter(Boolean);
  if (differs(edition, chosen)) fill(edition, chosen.length > 0 && ["For ", make("a", { href: "#game" }, chosen.join(", "))]);
  const hadKeyboard = footer.contains(document.activeElement);
  working.hidden = !running;
  start.hidden = Boolean(running);
  upload.hidden = Boolean(running) || !uploadTarget();
  start.disabled = upload.disabled = isBlocked();
  start.textContent = target === HOME ? "Make the print files" : "Export";
  if (hadKeyboard && (running || document.activeElement !== upload)) (running ? stop : start).focus();
  if (!running) return;
  task.textContent = running.task;
  if (running.total) bar.value = running.done / running.total;
  else bar.removeAttribute("value");
}

onPrinting(() => (showTargets(), showFooter()));

/** @param {HTMLElement} root */
export function show(root) {
  if (!root.firstChild)
    fill(root, targets, make("div", { class: "body" }, make("aside", { "aria-label": "Options" }, options), stage), footer);
  return load();
}
