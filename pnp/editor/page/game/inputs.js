// The inputs for one value. Each keeps itself up to date, and calls `save` with the value, or null for none.

import { pick } from "../design/pickers.js";
import { fill, glyphButton, hexOf, make, menu, sentence } from "../dom.js";
import { CLOSE } from "../notices.js";
import { ask } from "../server.js";
import { isTable, listOf } from "./model.js";

/**
 * @import { Column, Field, Kind } from "./model.js"
 * @typedef {{columns?: Column[], values?: string[], kind?: Kind, choices?: Record<string, string[][]>}} Context
 * @typedef {(field: Field, value: any, save: (value: any) => unknown, context: Context) => HTMLElement} Input
 */

let lists = 0;

/** @param {...(HTMLElement | string | false | undefined)} parts */
export const inLine = (...parts) => make("div", { class: "line" }, parts);

/**
 * A number stays text if it would not be written the same way again, as 007 and 1.50.
 * @param {string} text
 */
export const numberOrText = (text) => (/^-?[\d.]+$/.test(text) && String(Number(text)) === text ? Number(text) : text);

/** @param {string} text */
const asNumber = (text) => (/^-?\d*[.,]?\d+$/.test(text) ? Number(text.replace(",", ".")) : undefined);

/**
 * A box to type in. `read` gives the value of what was typed, or undefined to refuse it with `complaint`.
 * @param {Field} field
 * @param {unknown} shown
 * @param {(value: any) => unknown} save
 * @param {{read?: (text: string) => unknown, complaint?: string, unit?: string, offered?: string[]}} how
 */
export function typed(field, shown, save, { read = (text) => text, complaint = "", unit = "", offered } = {}) {
  const input = make("input", { "aria-label": field.label, value: String(shown ?? ""), placeholder: String(field.default ?? ""), autocomplete: "off" });
  const [after, fault] = [make("small", {}), make("small", { class: "fault", role: "alert" })];
  const showUnit = () => (after.textContent = /[a-z"]/i.test(input.value) ? "" : unit);
  input.onchange = () => {
    const value = input.value.trim() ? read(input.value.trim()) : null;
    input.ariaInvalid = String(value === undefined);
    fault.textContent = value === undefined ? `Not saved. ${complaint}` : "";
    showUnit();
    if (value !== undefined) save(value);
  };
  showUnit();
  const list = offered && make("datalist", { id: `offered-${++lists}` }, offered.map((value) => make("option", { value })));
  if (list) input.setAttribute("list", list.id);
  return make("div", { class: `typed ${unit && "short"}` }, input, unit && after, fault, list);
}

/** @param {any} value a number, or a range */
export function amountText(value) {
  if (!isTable(value)) return String(value ?? "");
  const { min, max } = value;
  return min === undefined ? `at most ${max}` : max === undefined ? `at least ${min}` : `${min} to ${max}`;
}

/** @param {string} text */
export function readAmount(text) {
  const number = "(-?\\d+(?:[.,]\\d+)?)";
  const found = (/** @type {string} */ pattern) => RegExp(`^${pattern.replaceAll("#", number)}$`, "i").exec(text)?.slice(1).map(asNumber);
  const [between, least, most] = [found("# *(?:to|-|–) *#"), found("at least #") ?? found("# *(?:\\+|or more)"), found("(?:at most|up to) #")];
  return between ? { min: between[0], max: between[1] } : least ? { min: least[0] } : most ? { max: most[0] } : asNumber(text);
}

/** @param {string} text */
export const readList = (text) => text.split(",").map((each) => numberOrText(each.trim().replace("(blank)", ""))).filter((it, at) => it !== "" || text.split(",")[at].trim());

/**
 * A menu of values of any type. One that is set but not offered is shown all the same.
 * @param {Field} field
 * @param {[unknown, string][]} options
 * @param {unknown} value
 * @param {(value: any) => unknown} save
 */
export function choosing(field, options, value, save) {
  const all = options.some(([each]) => each === (value ?? null)) || value === undefined ? options : [...options, [value, String(value)]];
  const index = Math.max(0, all.findIndex(([each]) => each === (value ?? field.default ?? null)));
  return menu(field.label, all.map(([, words], at) => [String(at), String(words)]), String(index), (at) => save(all[Number(at)][0]));
}

/** @type {Input} */
function choice(field, value, save) {
  const { choices = [true, false], words = {} } = field;
  const word = (/** @type {unknown} */ each) => sentence(words[String(each)] ?? (each === true ? "yes" : each === false ? "no" : String(each)));
  const options = choices.map((each) => /** @type {[unknown, string]} */ ([each, word(each)]));
  const unset = /** @type {[unknown, string][]} */ (choices.includes(field.default) ? [] : [[null, words[""] ?? "Usual"]]);
  return choosing(field, [...unset, ...options], value === field.default ? undefined : value, save);
}

/** @type {Input} */
function color(field, value, save) {
  const well = make("input", { type: "color", "aria-label": `Pick ${field.label}` });
  const show = (/** @type {string | null} */ text) => {
    well.value = hexOf(text ?? field.default ?? "");
    well.className = (text ?? field.default) ? "" : "none";
  };
  const read = (/** @type {string} */ text) => [text, `#${text}`].find((each) => CSS.supports("color", each) || /^(cmyk\(|none$)/.test(each));
  const box = typed(field, value, (text) => (show(text), save(text)), { read, complaint: "Type a colour, such as navy or #24425f." });
  well.onchange = () => ((/** @type {HTMLInputElement} */ (box.firstChild).value = well.value), show(well.value), save(well.value));
  show(value);
  return inLine(well, box);
}

/**
 * @param {"icon" | "font"} kind
 * @returns {Input}
 */
const picked = (kind) => (field, value, save) => {
  const button = make("button", { class: `chosen ${kind}`, "aria-label": field.label, onclick: () => pick(kind).then((it) => it && set(it.name)) });
  const clear = glyphButton(`Clear ${field.label}`, CLOSE, () => (set(null), button.focus()));
  const set = (/** @type {string | null} */ name) => (show(name), save(name));

  /** @param {string | null} name */
  function show(name) {
    const shown = name ?? field.default;
    const image = make("img", { alt: "", hidden: true });
    fill(button, image, make("span", { class: name ? "" : "quiet" }, shown?.replace(/^badge:.*/, "A badge") ?? "Choose…")).title = shown ?? "";
    clear.hidden = !name || Boolean(field.always);
    const drawn = (/** @type {{pictures: string[]}} */ { pictures: [src] }) => Object.assign(image, { src, hidden: false });
    // A game that does not load cannot draw the picture, and then the name is enough.
    if (shown) ask("art.thumbnails", { kind, names: [String(shown)] }).then(drawn, () => {});
  }

  show(value);
  return inLine(button, clear);
};

/**
 * @param {Field} field
 * @param {string} text
 * @param {(text: string) => unknown} save
 */
function area(field, text, save) {
  const box = make("textarea", { "aria-label": field.label, value: text, rows: 3, onchange: () => save(box.value.trim()) });
  return box;
}

/** @type {Record<string, Input>} */
export const INPUTS = {
  choice,
  color,
  icon: picked("icon"),
  font: picked("font"),
  text: (field, value, save) => typed(field, Array.isArray(value) ? value.join("x") : value, save),
  numeric: (field, value, save) => typed(field, value, save, { read: numberOrText }),
  length: (field, value, save) => typed(field, value, save, { read: (text) => asNumber(text) ?? text, unit: "mm" }),
  number: (field, value, save) => typed(field, value, save, { read: asNumber, complaint: "Type a number.", unit: " " }),
  share: (field, value, save) => typed(field, value, save, { read: (text) => asNumber(text.replace(/ *%$/, "")), complaint: "Type a number.", unit: "%" }),
  amount: (field, value, save) => typed(field, amountText(value), save, { read: readAmount, complaint: "Type it like 12, 10 to 15, or at least 20." }),
  list: (field, value, save) => typed({ ...field, default: "" }, listOf(value).map((it) => (it === "" ? "(blank)" : it)).join(", "), save, { read: readList }),
  long: (field, value, save) => area(field, value ?? "", (text) => save(text || null)),
  lines: (field, value, save) => area(field, listOf(value).join("\n"), (text) => save(text ? text.split(/\s*\n\s*/) : null)),
  flag(field, value, save, context) {
    if (field.default === undefined) return choice(field, value, save, context);
    const box = make("input", { type: "checkbox", "aria-label": field.label, checked: Boolean(value ?? field.default) });
    box.onchange = () => save(box.checked === field.default ? null : box.checked);
    return inLine(box);
  },
};
