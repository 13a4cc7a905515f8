// Asks the server to do things.

import { state, tell } from "./store.js";

/** @import { Drawn, Problem } from "./store.js" */

const given = new URLSearchParams(location.search).get("key");
if (given) {
  localStorage.setItem("key", given);
  history.replaceState(null, "", `/${location.hash}`);
}

/** The server said no, and `problems` say why. Left uncaught, it is shown as a notice. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/**
 * @param {string} code
 * @param {string} message
 * @param {string} hint
 */
export const refusal = (code, message, hint) => new Refusal([{ severity: "error", code, message, hint, place: "", pieces: [] }]);

/** @param {"live" | "stopped" | "no-key" | "quit"} link */
export function setLink(link) {
  if (state.link === link || state.link === "quit") return;
  state.link = link;
  tell();
}

/**
 * @param {string} address
 * @param {BodyInit} body
 */
async function post(address, body) {
  const headers = { "X-Pnp-Key": localStorage.getItem("key") ?? "" };
  const response = await fetch(address, { method: "POST", headers, body }).catch(() => null);
  const result = response?.ok ? await response.json().catch(() => null) : null;
  setLink(response?.status === 403 ? "no-key" : response ? "live" : "stopped");
  if (!result) throw refusal("stopped", "pnp did not answer, so this was not done", "all that you did before it is saved");
  if (result.refused) throw new Refusal(result.refused);
  return result;
}

/**
 * Runs an action of pnp/editor/actions, such as "files.undo".
 * @param {string} action
 * @param {object} given
 * @returns {Promise<any>}
 */
export const ask = (action, given = {}) => post(`/do/${action}`, JSON.stringify(given));

/**
 * Runs an action that is given a file. Its name is the argument `name`, unless `given` has another.
 * @param {string} action
 * @param {File} file
 * @param {object} given
 * @returns {Promise<any>}
 */
export async function upload(action, file, given = {}) {
  if (file.size > state.maxUpload) {
    throw refusal("limit", `${file.name} is larger than ${state.maxUpload / 1e6} MB`, "use a smaller file");
  }
  return post(`/do/${action}?${new URLSearchParams({ with: JSON.stringify({ name: file.name, ...given }) })}`, file);
}

let asked = 0;
let answered = 0;

/**
 * Learns which game is open, its settings, and what can be undone.
 * @param {Drawn} [drawn] a new drawing of the game, to show along with that
 */
export async function refreshStatus(drawn) {
  const turn = ++asked;
  const status = await ask("files.status");
  if (turn > answered) {
    answered = turn;
    if (status.game?.folder !== state.game?.folder) state.drawn = null;
    Object.assign(state, status);
  }
  if (drawn && state.game) state.drawn = drawn;
  tell();
}

let queue = Promise.resolve();

/**
 * Changes wait for one another, so that each is based on the files as the last one left them.
 * @template Result
 * @param {() => Promise<Result>} work
 */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {}).then(() => (state.link === "quit" ? undefined : refreshStatus())).catch(() => {});
  return done;
}

/** Waits for the changes that are on their way. */
export const settled = () => queue;

/**
 * Changes game.toml, as one step that can be undone. A null value removes its setting.
 * @param {string} label what "Undo" is followed by, such as "the title"
 * @param {...[(string | number)[], unknown]} changes each a path of keys and a value
 */
export const changeSettings = (label, ...changes) =>
  inTurn(() => ask("files.set", { label, changes, hash: state.settings?.hash }));

/** @param {string} component */
export async function openSpreadsheet(component) {
  const { link } = await ask("files.openSpreadsheet", { component });
  if (link) open(link, "_blank", "noopener");
}
