// Sends dropped files and folders to pnp, and finds which of them are the cards.

import { make, plural } from "../dom.js";
import { answerOf, notify, openDialog } from "../notices.js";
import { Refusal, ask, refusal, upload } from "../server.js";
import { state } from "../store.js";
import { offers } from "./draft.js";

/** @import { Source } from "./draft.js" */
/** @typedef {{name: string, file: File}} Dropped */

const LITTER = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)/i;
const MOST_NAMED = 4;

/**
 * @param {FileSystemEntry} entry
 * @param {Dropped[]} found
 */
async function gather(entry, found) {
  if (LITTER.test(entry.name)) return;
  if (found.length > offers.mostFiles) {
    throw refusal("limit", `that is more than ${plural(offers.mostFiles, "file")}`, "drop a folder that holds only the cards");
  }
  if (entry.isFile) {
    const file = await new Promise((done, failed) => /** @type {FileSystemFileEntry} */ (entry).file(done, failed));
    found.push({ name: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (let lot; (lot = await new Promise((done, failed) => reader.readEntries(done, failed))).length; ) {
    for (const inner of lot) await gather(inner, found);
  }
}

/**
 * Call it during the event: a browser empties `transfer` afterwards.
 * @param {DataTransfer} transfer
 */
export async function filesOf(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  /** @type {Dropped[]} */
  const found = [];
  try {
    for (const item of items) {
      if (item instanceof File) found.push({ name: item.name, file: item });
      else if (item) await gather(item, found);
    }
  } catch (problem) {
    if (!(problem instanceof DOMException)) throw problem;
    throw refusal("unreadable-file", "the browser could not read what you dropped", "press Choose your cards instead");
  }
  return found;
}

/**
 * @param {string[]} names
 * @returns {Promise<string>}
 */
function whichOf(names) {
  const words = (/** @type {string} */ name) => (name === "." || !/\.\w+$/.test(name) ? "The pictures, each as a whole card" : name);
  const buttons = names.map((name) => make("button", { onclick: () => dialog.close(name) }, words(name)));
  const dialog = openDialog("Which of these are your cards?", buttons);
  return answerOf(dialog);
}

/**
 * @param {Dropped[]} files
 * @param {(words: string) => void} progress
 * @returns {Promise<Source | null>}
 */
export async function sendFiles(files, progress) {
  if (files.some(({ name }) => /^([^/]+\/)?game\.toml$/.test(name))) {
    throw refusal("exists", "that is a game already", "press Open a game, so that it is changed where it is");
  }
  const { drop } = await ask("home.newDrop");
  /** @type {[string, Refusal][]} */
  const refused = [];
  for (const [index, { name, file }] of files.entries()) {
    progress(files.length > 1 ? `Copying file ${index + 1} of ${files.length}…` : `Reading ${name}…`);
    await upload("home.addFile", file, { drop, name }).catch((problem) => {
      const code = problem instanceof Refusal ? problem.problems[0].code : "";
      if (!code || state.link !== "live" || code === "limit" || code === "cannot-write") throw problem;
      refused.push([name, problem]);
    });
  }
  if (refused.length === files.length) throw refused[0]?.[1] ?? refusal("no-cards", "there is nothing in that folder", "");
  if (refused.length) {
    const lines = refused.slice(0, MOST_NAMED).map(([name, { message }]) => make("span", {}, `${name}: ${message}.`));
    notify([make("strong", {}, `${plural(refused.length, "file")} left out.`), ...lines], "error");
  }
  const found = await ask("home.choose", { drop });
  const name = found.candidates && (await whichOf(found.candidates));
  return name ? ask("home.choose", { drop, name }) : found.candidates ? null : found;
}
