// The tables of icon codes and keywords.

import { glyphButton, make } from "../dom.js";
import { CLOSE } from "../notices.js";
import { pick } from "../design/pickers.js";
import { input } from "./form.js";
import { typed } from "./inputs.js";
import { change, isTable, setup, tableOf, valueAt } from "./model.js";

/** @import { Kept } from "./kept.js" */

const BADGE_SHAPES = ["circle", "square", "diamond", "hexagon", "shield", "hearts", "drop"];
const isBadge = (/** @type {unknown} */ icon) => String(icon).startsWith("badge:");

/** @param {string} key */
const tableAt = (key) => tableOf(valueAt([key]));

/**
 * The cells that every row has: its word, which can be typed over, and a button that removes it.
 * @param {string} key
 * @param {string} word
 * @param {HTMLElement[]} cells
 */
function row(key, word, ...cells) {
  const read = (/** @type {string} */ text) => (Object.hasOwn(tableAt(key), text) ? undefined : text);
  const rename = (/** @type {string | null} */ text) => text && change(`renaming ${word}`, [[key, text], tableAt(key)[word]], [[key, word], null]);
  const name = typed({ key, label: `Spelling of ${word}`, control: "text" }, word, rename, { read, complaint: "That is here already." });
  return [name, ...cells, glyphButton(`Remove ${word}`, CLOSE, () => change(`removing ${word}`, [[key, word], null]))];
}

/** @param {string} code */
function iconRow(code) {
  const written = tableAt("icons")[code];
  const now = { ...(isTable(written) ? written : { icon: written }) };
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
    now[key] = value;
    if (value === null) delete now[key];
    if (!isBadge(now.icon)) for (const own of ["shape", "text_color"]) delete now[own];
    return change(`changing ${code}`, [["icons", code], Object.keys(now).length > 1 ? { ...now } : now.icon]);
  };
  const shape = { key: "shape", label: `Shape of ${code}`, control: "choice", choices: [...new Set([...BADGE_SHAPES, now.shape ?? "circle"])], words: { "": "Label" } };
  return row(
    "icons",
    code,
    input({ key: "icon", label: `Icon for ${code}`, control: "icon", always: true }, now.icon, set("icon"), {}),
    input({ key: "color", label: `Colour of ${code}`, control: "color" }, now.color, set("color"), {}),
    isBadge(now.icon) ? input(shape, now.shape, set("shape"), {}) : make("span", {}),
  );
}

/** @param {string} word */
function keywordRow(word) {
  const written = tableAt("keywords")[word];
  const now = isTable(written) && Object.keys(written).length ? { ...written } : { weight: "bold" };
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) => change(`changing ${word}`, [["keywords", word], { weight: "normal", ...Object.assign(now, { [key]: value }) }]);

  /** @type {(label: string, letters: string, key: string, on: unknown, off: unknown) => HTMLElement} */
  const toggle = (label, letters, key, on, off) => {
    const button = make("button", { class: `bare ${key}`, title: label, "aria-label": `${word} ${label}`, "aria-pressed": now[key] === on }, letters);
    button.onclick = () => set(key, now[key] === on ? off : on);
    return button;
  };
  const toggles = [toggle("in bold", "B", "weight", "bold", "normal"), toggle("in italics", "I", "italic", true, null), toggle("in capitals", "AA", "text-transform", "uppercase", null)];
  const color = input({ key: "color", label: `Colour of ${word}`, control: "color" }, now.color, (value) => set("color", value), {});
  const pill = input({ key: "background", label: `Pill behind ${word}`, control: "color" }, now.background, (value) => set("background", value), {});
  return row("keywords", word, make("div", { class: "line" }, toggles), color, pill);
}

/**
 * @param {Kept} kept
 * @param {string} key
 * @param {{heads: string[], label: string, example: string, button: string}} words
 * @param {(word: string) => HTMLElement[]} cells
 * @param {() => Promise<unknown>} first gives a new word's setting
 */
function table(kept, key, words, cells, first) {
  const rows = Object.entries(tableAt(key)).map(([word, value]) => kept.part(`${key} ${word}`, "div.row", [value, setup.dropped], () => cells(word)));
  const adder = kept.part(`${key}+`, "div.line.adder", "", () => {
    const box = make("input", { "aria-label": words.label, placeholder: words.example, autocomplete: "off", required: true });
    const add = async () => {
      const word = box.value.trim();
      box.setCustomValidity(Object.hasOwn(tableAt(key), word) ? "That is here already." : "");
      const value = box.reportValidity() && word && (await first());
      if (value) await change(`adding ${word}`, [[key, word], value]).then(() => box.value.trim() === word && (box.value = ""));
    };
    box.onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), add()));
    return [box, make("button", { onclick: add }, words.button)];
  });
  const heads = rows.length > 0 && kept.part(`${key} heads`, "div.row.heads", "", () => words.heads.map((each) => make("small", {}, each)));
  return kept.group(key, "div.words", heads, rows, adder);
}

/** @param {Kept} kept */
export function wordsPage(kept) {
  const icons = { heads: ["Where a cell has", "Print this icon", "Colour", "Badge shape"], label: "New code", example: "Such as {G} or (ATK)", button: "Choose its icon…" };
  const keywords = { heads: ["Where a cell has", "Print it in", "Colour", "On a pill"], label: "New keyword", example: "Such as Flying", button: "Add keyword" };
  return [
    kept.text("h2", "Icons and keywords"),
    kept.text("p.lead", "These work in your cards’ text and in the rulebook. Capitals must match."),
    kept.group("icon codes", "section", kept.text("h3", "Icon codes"), table(kept, "icons", icons, iconRow, () => pick("icon").then((it) => it?.name))),
    kept.group("key words", "section", kept.text("h3", "Keywords"), table(kept, "keywords", keywords, keywordRow, async () => ({ weight: "bold" }))),
  ];
}
