// Chooses a file or folder where it lies. The system's own dialog would give the page only a copy.

import { fill, glyph, glyphButton, loadStyle, make, plural } from "./dom.js";
import { GLYPHS } from "./glyphs.js";
import { answerOf, openDialog, problemText } from "./notices.js";
import { Refusal, ask } from "./server.js";

await loadStyle("/editor/browser.css");

/**
 * @typedef {{name: string, path: string, kind: "folder" | "game" | "spreadsheet" | "picture" | "pdf" | "zip"}} Entry
 * @typedef {{folder: string, file: string | null, parent: string | null, isGame: boolean, entries: Entry[], more: boolean,
 *   places: {name: string, path: string}[]}} Listing
 */

const TITLES = { cards: "Choose your cards", spreadsheet: "Choose a spreadsheet", game: "Open a game", place: "Choose where to keep the game" };
const NOTHING = { cards: "No spreadsheets, pictures or PDFs are here.", spreadsheet: "No spreadsheets are here.", game: "No games are here.", place: "No folders are here." };
const KINDS = { folder: "", game: "Game", spreadsheet: "Spreadsheet", picture: "", pdf: "PDF", zip: "Zip file" };
const PICTURES_NAMED = 6;
let lastFolder = "";

/**
 * Gives what was chosen, or null if nothing was.
 * @param {keyof typeof TITLES} wanted
 * @param {string} start the folder to show first
 * @returns {Promise<{path: string, isGame: boolean} | null>}
 */
export function browse(wanted, start = lastFolder) {
  /** @type {{path: string, isGame: boolean} | null} */
  let chosen = null;
  let asked = 0;
  const places = make("nav", { "aria-label": "Places" });
  const list = make("div", { class: "entries", role: "group", "aria-label": "In this folder" });
  const typed = make("input", { "aria-label": "Folder", spellcheck: false });
  const up = glyphButton("Up one folder", GLYPHS.up, () => {});
  const fault = make("div", { class: "problem error", role: "alert", hidden: true });
  const use = make("button", { class: "primary", hidden: wanted === "spreadsheet" });
  const address = make("form", { onsubmit: () => visit(typed.value.trim()) }, up, typed);
  const cancel = make("button", { onclick: () => dialog.close() }, "Cancel");
  const body = make("div", { class: "browser" }, places, address, list);
  const dialog = openDialog(TITLES[wanted], body, fault, make("div", { class: "buttons" }, cancel, use));
  dialog.classList.add("browsing");

  const finish = (/** @type {string} */ path, isGame = false) => ((chosen = { path, isGame }), dialog.close());

  /** @param {Entry} entry */
  function row({ name, path, kind }) {
    const isEntered = kind === "folder" || (kind === "game" && ["place", "spreadsheet"].includes(wanted));
    const onclick = () => (isEntered ? visit(path) : finish(path, kind === "game"));
    const parts = [glyph(GLYPHS[kind]), make("span", {}, name), make("small", {}, KINDS[kind])];
    return make("button", { class: `bare ${kind}`, disabled: kind === "picture", onclick }, parts);
  }

  /** @param {Listing} at */
  function show(at) {
    const shown = at.entries.filter(({ kind }) => wanted === "cards" || ["folder", "game", wanted].includes(kind));
    const pictures = shown.filter(({ kind }) => kind === "picture");
    const rows = [...shown.filter(({ kind }) => kind !== "picture"), ...pictures.slice(0, PICTURES_NAMED)].map(row);
    const unnamed = pictures.length - PICTURES_NAMED;
    const remark = at.more ? "There is more here than can be listed: type a name above." : !rows.length && NOTHING[wanted];
    const hadKeyboard = list.contains(document.activeElement) || document.activeElement === up;
    fill(list, rows, make("p", { class: "quiet" }, remark || (unnamed > 0 && `and ${plural(unnamed, "more picture")}`)));
    if (!places.firstChild) {
      fill(places, at.places.map(({ name, path }) => make("button", { class: "bare", value: path, onclick: () => visit(path) }, name)));
    }
    for (const place of places.querySelectorAll("button")) place.ariaPressed = String(place.value === at.folder);
    typed.value = lastFolder = at.folder;
    list.scrollTop = 0;
    Object.assign(up, { disabled: !at.parent, onclick: () => visit(at.parent ?? "") });
    const opens = wanted === "game" || (wanted === "cards" && at.isGame);
    fill(use, wanted === "place" ? "Keep it here" : opens ? "Open this game" : "Use the pictures in this folder");
    const isUsual = at.places.some(({ path }) => path === at.folder);
    use.disabled = opens ? !at.isGame : wanted === "cards" && !pictures.length && (isUsual || !rows.length);
    use.className = wanted === "cards" && !opens && (!pictures.length || shown.length > pictures.length) ? "" : "primary";
    use.onclick = () => finish(at.folder, opens);
    if (hadKeyboard) (rows.find((each) => !each.disabled) ?? (use.disabled ? up : use)).focus();
  }

  /** @param {string} path */
  async function visit(path) {
    const turn = ++asked;
    try {
      /** @type {Listing} */
      const at = await ask("home.list", { path });
      if (turn !== asked) return;
      fault.hidden = true;
      show(at);
      if (at.file && wanted !== "place") finish(at.file, wanted === "game" || at.file.endsWith(".toml"));
    } catch (problem) {
      if (!(problem instanceof Refusal)) throw problem;
      if (path && !places.firstChild) await visit("");
      else fill(fault, problemText(problem.problems[0])).hidden = false;
    }
  }

  list.onkeydown = (event) => {
    const next = { ArrowDown: document.activeElement?.nextElementSibling, ArrowUp: document.activeElement?.previousElementSibling }[event.key];
    if (next instanceof HTMLButtonElement) (event.preventDefault(), next.focus());
  };
  visit(start);
  return answerOf(dialog).then(() => chosen);
}
