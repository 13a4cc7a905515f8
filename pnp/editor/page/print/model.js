// What the Print view knows: the choices, what they would print, and what has been made.

import { askUser, problemText, showProblems } from "../notices.js";
import { Refusal, ask, settled } from "../server.js";
import { onChange, state } from "../store.js";

/** @import { Problem } from "../store.js" */

/**
 * @typedef {{name: string, kind: string, label: string, help?: string, example?: string, more?: boolean, choices?: Record<string, string>}} Control
 * @typedef {{name: string, title: string, group: string, about: string, caution: string, uploads: boolean, controls: Control[]}} Target
 * @typedef {{name: string, flip: string, moves: number[]}} Printer
 * @typedef {{file: string, title: string, stock: string, flip: string | null, sheets: number, cuts: number, machine_sheets: number, pages: {digest: string, width: number, height: number}[]}} Job
 * @typedef {{component: string, name: string, copies: number, reason: string, text: string}} Pull
 * @typedef {{jobs: Job[], pull: Pull[], problems: Problem[], usual: Record<string, string>, paper: string, state: string}} Plan
 * @typedef {{path: string, open: number | null, bytes?: number, sheets?: number, cuts?: number, machine_sheets?: number, pages?: number, flip?: string | null, optional?: boolean}} MadeFile
 * @typedef {string | [string, any[]]} Markup text, or a tag and the Markup inside it
 *
 * @typedef {object} Result only one that was made has more than an outcome, a number and problems
 * @property {"made" | "failed" | "stopped"} outcome
 * @property {number} number
 * @property {Problem[]} problems
 * @property {string} folder
 * @property {number | null} open
 * @property {MadeFile[]} files
 * @property {string[]} removed
 * @property {string} state
 * @property {Record<string, unknown>} options
 * @property {Record<string, string>} [usual] the game’s own print settings at the time
 * @property {string[]} components
 * @property {number | null} inkSaved
 * @property {number} count
 * @property {Markup[]} checklist
 */

export const HOME = "home";
const POLL = 250; // milliseconds

const fresh = () => ({
  /** For each target, the controls that differ from the usual. */
  chosen: /** @type {Record<string, Record<string, any>>} */ ({}),
  plan: /** @type {Plan | null} */ (null),
  planning: false,
  running: /** @type {{target: string, task: string, done: number, total: number} | null} */ (null),
  results: /** @type {Record<string, Result>} */ ({}),
  /** The number of the result that was marked as printed. */
  marked: 0,
});

export const printing = {
  target: HOME,
  form: /** @type {{build: Control[], targets: Target[], papers: string[], printers: Printer[], problems: Problem[]} | null} */ (
    null
  ),
  ...fresh(),
};

/** @type {Set<() => void>} */
const listeners = new Set();
/** @param {() => void} listener */
export const onPrinting = (listener) => listeners.add(listener);
export const redraw = () => listeners.forEach((listener) => listener());

export const optionsOf = (target = printing.target) => (printing.chosen[target] ??= {});
export const printer = () => printing.form?.printers.find((each) => each.name === optionsOf(HOME).printer);
/** @param {Problem[]} problems */
export const errorsIn = (problems = []) => problems.filter((each) => each.severity === "error");
export const hasNoPieces = () => printing.target === HOME && optionsOf(HOME).only?.length === 0;

/**
 * An empty value, or the usual one, clears the choice.
 * @param {Record<string, unknown>} changes
 */
export function setOptions(changes, target = printing.target) {
  const options = optionsOf(target);
  for (const [name, value] of Object.entries(changes)) {
    if (value && !(target === HOME && value === printing.plan?.usual[name])) options[name] = value;
    else delete options[name];
  }
  if (printer()) delete optionsOf(HOME).flip;
  if ("printer" in changes) localStorage.setItem("printer", options.printer ?? "");
}

/** @param {Record<string, unknown>} changes */
export function choose(changes, target = printing.target) {
  setOptions(changes, target);
  return replan();
}

let planned = "";
let folder = "";

/** Asks for one plan at a time, until it has the one for the game and the choices as they are. */
export async function replan(always = false) {
  const wanted = () => JSON.stringify([folder, state.drawn?.version, optionsOf(HOME)]);
  if (always) planned = "";
  if (printing.planning || !state.drawn || planned === wanted()) return redraw();
  printing.planning = true;
  redraw();
  while (planned !== wanted()) {
    planned = wanted();
    printing.plan = await ask("finish.plan", { options: optionsOf(HOME) }).catch((refusal) => {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (state.link !== "live") planned = "";
      return { usual: {}, ...printing.plan, jobs: [], pull: [], paper: "", state: "", problems: refusal.problems };
    });
    if (!planned && state.link !== "live") break;
  }
  printing.planning = false;
  redraw();
}

export async function load() {
  if (folder !== state.game?.folder) {
    folder = state.game?.folder ?? "";
    Object.assign(printing, fresh(), { form: await ask("finish.form") });
    optionsOf(HOME).printer = localStorage.getItem("printer");
    if (!printer()) delete optionsOf(HOME).printer;
    follow(await ask("finish.status"));
  }
  await replan();
}

/** @param {any} status */
export async function follow(status) {
  try {
    while (status.running) {
      printing.running = status.running;
      redraw();
      await new Promise((resume) => setTimeout(resume, POLL));
      status = await ask("finish.status");
    }
    printing.results = status.results;
  } finally {
    printing.running = null;
    redraw();
  }
}

/**
 * Whether the user wants files that pnp did not make replaced, if that is all that stands in the way.
 * @param {Problem[]} problems
 */
async function mayReplace(problems, code = "exists") {
  if (!problems.length || problems.some((each) => each.code !== code)) return false;
  const what = problems.length > 1 ? `${problems.length} files are` : "A file is";
  const question = [...problemText({ ...problems[0], hint: null }), "pnp cannot bring back what it replaces."];
  return (await askUser(`${what} in the way`, question, ["Replace", "Leave it"])) === "Replace";
}

/**
 * Runs an action, and again with `overwrite` if the user wants what is in its way replaced.
 * @param {string} action
 * @param {object} given
 * @param {string} [code] of the refusal that asks this
 */
export const askReplacing = (action, given, code) =>
  ask(action, given).catch(async (refusal) => {
    if (!(refusal instanceof Refusal && (await mayReplace(refusal.problems, code)))) throw refusal;
    return ask(action, { ...given, overwrite: true });
  });

/** @returns {Promise<void>} */
export async function makeFiles(target = printing.target, overwrite = false) {
  await settled();
  const usual = target === HOME ? printing.plan?.usual : {};
  await follow(await ask("finish.start", { target, options: optionsOf(target), usual, overwrite }));
  const result = printing.results[target];
  if (result?.outcome !== "failed") return;
  if (!overwrite && (await mayReplace(result.problems))) return makeFiles(target, true);
  if (location.hash !== "#print" || printing.target !== target) showProblems(result.problems);
}

let watched = "";

// This goes on under the other views, since that is where the changes are made.
function watch() {
  const version = state.drawn?.version ?? "";
  if (printing.running || !version || version === watched) return;
  watched = version;
  if (!optionsOf(HOME).watch || optionsOf(HOME).only?.length === 0 || folder !== state.game?.folder || state.link !== "live")
    return;
  printing.running = { target: HOME, task: "Reading the game", done: 0, total: 0 };
  makeFiles(HOME).finally(() => ((printing.running = null), redraw()));
}
watch();
onChange(watch);
onPrinting(watch);
