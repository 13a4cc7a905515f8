// One line of the properties panel: a fixed value, or where each piece's value comes from.

import { glyph, make, menu } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { go } from "../store.js";
import { formulaInput, inputFor } from "./inputs.js";
import { cellsOf, change, columnLabel, columnOptions, design, literal, tagOf } from "./model.js";

/** @import { Control, Item, Value } from "./model.js" */

const MOST_LISTED = 12;
const COLORS = ["#b5402f", "#2f6299", "#3c7d4b", "#b8791b", "#6d4a96", "#1f7d80", "#a33d6c", "#5a6270"];

/** @param {string} column */
export const valuesOf = (column) => [...new Map(cellsOf(column).filter(Boolean).map((cell) => [cell.toLowerCase(), cell])).values()];

/**
 * @param {string} label
 * @param {string} kind
 * @param {string[][]} options
 */
const group = (label, kind, options) =>
  make("optgroup", { label, hidden: !options.length }, options.map(([value, words]) => make("option", { value: `${kind}:${value}` }, words)));

/**
 * @param {Control} control
 * @param {string} choice
 * @param {string} now what this piece has
 * @returns {Value | null}
 */
function valueFor(control, choice, now) {
  const [, kind, name] = /** @type {string[]} */ (/^(\w+):?(.*)$/s.exec(choice));
  const isColor = ["color", "fill"].includes(control.type);
  const other = now || (isColor ? "#808080" : (control.choices?.[0] ?? (control.type === "flag" ? "false" : "1")));
  if (kind === "column") return { kind, column: name };
  if (kind === "style") return { kind, key: name };
  if (kind === "formula") return { kind, text: `{{ ${JSON.stringify(other)} }}` };
  if (kind !== "map") return now ? literal(now) : null;
  return { kind, column: name, other, cases: isColor ? valuesOf(name).map((each, index) => [each, COLORS[index % COLORS.length]]) : [] };
}

/**
 * @param {Control} control
 * @param {Extract<Value, {kind: "map"}>} map
 * @param {(value: Value | null) => unknown} save
 */
function casesOf(control, map, save) {
  const find = (/** @type {string} */ name) => map.cases.find(([key]) => key.toLowerCase() === name.toLowerCase());
  const line = (/** @type {string} */ name, /** @type {string} */ text, /** @type {(typed: string | null) => Value} */ changed) =>
    make("div", { class: "field" }, make("span", { title: name }, name), inputFor({ ...control, type: control.type.replace("fill", "color"), label: `${control.label} for ${name}` }, text, map.other, (typed) => save(changed(typed))));
  const withCase = (/** @type {string} */ name) => (/** @type {string | null} */ typed) => {
    const known = find(name);
    /** @type {[string, string][]} */
    const cases = known ? map.cases.map((each) => (each === known ? [each[0], typed ?? ""] : each)) : [...map.cases, [name, typed ?? ""]];
    return (map = { ...map, cases: cases.filter(([, result]) => result) });
  };
  // A long list, such as an emblem for each name, is gone through piece by piece.
  const all = valuesOf(map.column);
  const own = design.face?.columns.find((each) => each.name === map.column)?.text;
  const lines = (all.length > MOST_LISTED ? all.filter((each) => each.toLowerCase() === own?.toLowerCase()) : all).map((name) => line(name, find(name)?.[1] ?? "", withCase(name)));
  return make("div", { class: "cases" }, lines, line("any other", map.other, (typed) => (map = { ...map, other: typed ?? map.other })));
}

/**
 * @param {Control} control
 * @param {Item[]} items the first one's value is shown, and all are changed
 */
export function fieldFor(control, items) {
  const [first] = items;
  const { name, label } = control;
  const value = tagOf(first).attributes[name];
  const measured = first.box && { width: first.box[2], height: first.box[3] }[name];
  const usual = (control.type !== "choice" && first.inherited?.[name]) || (typeof measured === "number" ? measured.toFixed(1) : "");
  const now = first.shown[name] ?? (value?.kind === "literal" ? value.text : "");
  /** @param {Value | null} changed */
  const save = (changed) => change("set", `the ${label.toLowerCase()}`, { ids: items.map((each) => each.id), values: { [name]: changed }, keepSelection: true });

  const columns = columnOptions();
  const isColor = (/** @type {string} */ text) => CSS.supports("color", text);
  const styles = Object.entries(design.face?.style ?? {}).filter(([key, text]) => (value?.kind === "style" && value.key === key) || isColor(text) === ["color", "fill"].includes(control.type));
  const chosen = !value || value.kind === "literal" ? "literal" : value.kind === "style" ? `style:${value.key}` : "column" in value ? `${value.kind}:${value.column}` : "formula";
  const sources = menu(
    `Where ${label.toLowerCase()} comes from`,
    [
      ["literal", "The same on every piece"],
      group("Choose one for each value of", "map", columns),
      group("As typed in the column", "column", columns),
      group("The game’s style", "style", styles.map(([key, text]) => [key, `${key.replaceAll("_", " ")} (${text})`])),
      ["formula", "A formula"],
    ],
    chosen,
    (choice) => save(valueFor(control, choice, now || usual)),
  );
  const link = make("span", { class: `from ${chosen === "literal" ? "" : "bound"}`, title: "Vary it from piece to piece" }, glyph(GLYPHS.link), sources);
  const line = (/** @type {HTMLElement} */ input) => make("div", { class: "field" }, make("span", {}, label), input, link);
  const chip = (/** @type {string} */ words) => make("div", { class: "chip", title: now }, words);
  const fixed = () => inputFor(control, now, usual, (text) => save(text === null ? null : literal(text)));

  if (!value || value.kind === "literal") return [line(fixed())];
  if (value.kind === "column") return [line(chip(columnLabel(value.column)))];
  if (value.kind === "style" || (value.kind === "formula" && value.fromStyle)) {
    const source = "key" in value ? `The game’s ${value.key.replaceAll("_", " ")}. ` : "From the game’s style. ";
    const everywhere = make("button", { class: "link", onclick: () => go("game") }, "Change it everywhere");
    return [line(make("div", { class: "stacked" }, fixed(), make("small", {}, source, everywhere)))];
  }
  if (value.kind === "map") return [line(chip(`By ${columnLabel(value.column)}`)), casesOf(control, value, save)];
  const formula = formulaInput(`${label} formula`, value.text, save);
  return [line(make("div", { class: "stacked" }, formula, make("small", {}, `Here: ${now.replace(/(\.\d\d)\d+/g, "$1") || "nothing"}`)))];
}
