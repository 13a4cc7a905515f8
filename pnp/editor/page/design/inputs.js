// The input for one fixed value, by its control's type.

import { glyph, glyphButton, hexOf, make, menu, sentence } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { pick } from "./pickers.js";

/** @import { Control } from "./model.js" */
/** @typedef {(text: string | null) => unknown} Save null removes the attribute */
/** @typedef {(control: Control, text: string, usual: string, save: Save) => HTMLElement} Input `usual` holds if `text` is empty */

/** @param {string} color */
const opaque = (color) => hexOf(/^#[\da-f]{8}$/i.test(color) ? color.slice(0, 7) : color);

/** @param {...(HTMLElement | false | "" | undefined)} parts */
const joined = (...parts) => make("div", { class: "joined" }, parts);

/** @type {Input} */
function textInput({ label, help }, text, usual, save) {
  const input = make("input", { "aria-label": label, value: text, placeholder: usual, title: help, spellcheck: false, autocomplete: "off" });
  input.onchange = () => save(input.value.trim() || null);
  return input;
}

/** @type {Input} */
function numberInput(control, text, usual, save) {
  const input = /** @type {HTMLInputElement} */ (textInput(control, text, usual, (typed) => save(typed && typed.replace(/^(-?\d*),(\d+)$/, "$1.$2"))));
  input.onkeydown = (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const [, number, unit] = /^(-?[\d.]*)(\D*)$/.exec(input.value || usual) ?? [];
    if (!way || number === undefined) return;
    event.preventDefault();
    input.value = Number((Number(number) + way * (event.shiftKey ? 5 : control.unit === "mm" ? 0.5 : 1)).toFixed(2)) + (number && unit);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  };
  return make("div", { class: "number" }, input, !/[a-z%]/i.test(text) && make("small", {}, control.unit));
}

/** @type {Input} */
function colorInput(control, text, usual, save) {
  const well = make("input", { type: "color", value: opaque(text || usual), "aria-label": `Pick ${control.label.toLowerCase()}`, class: text || usual ? "" : "none" });
  well.onchange = () => save(well.value + (/^#[\da-f]{8}$/i.test(text) ? text.slice(7) : ""));
  return joined(well, textInput(control, text, usual || "None", save));
}

/** @type {Input} */
function fillInput(control, text, usual, save) {
  const pieces = text.includes("gradient(") ? text.split(/(#[\da-f]{3,8}\b|-?[\d.]+(?=deg))/i) : [text];
  const isFade = pieces.length > 1;
  const fade = () => (isFade ? (pieces.find((each) => each[0] === "#") ?? null) : `linear-gradient(180deg, ${opaque(text)}, #ffffff)`);
  const toggle = glyphButton(`${control.label}: fade between colours`, GLYPHS.gradient, () => save(fade()));
  toggle.ariaPressed = String(isFade);
  if (!isFade) return joined(colorInput(control, text, usual, save), toggle);
  let stops = 0;
  const inputs = pieces.flatMap((piece, index) => {
    if (index % 2 === 0) return [];
    const part = (/** @type {string | null} */ typed) => save(pieces.with(index, typed ?? piece).join(""));
    if (piece[0] === "#") return colorInput({ ...control, label: `${control.label} ${++stops}` }, piece, "", part);
    return numberInput({ ...control, label: `${control.label} direction`, unit: "°" }, piece, "", part);
  });
  return make("div", { class: "stacked" }, joined(inputs[0], toggle), inputs.slice(1));
}

/** @type {Input} */
function flagInput(control, text, usual, save) {
  const normally = (control.default ?? usual) === "true";
  const box = make("input", { type: "checkbox", "aria-label": control.label, checked: text ? !["false", "no", "0"].includes(text.toLowerCase()) : normally });
  box.onchange = () => save(String(box.checked));
  return joined(box);
}

/** @type {Input} */
function choiceInput({ label, choices = [], words = {}, synonyms = {} }, text, usual, save) {
  const value = synonyms[text] ?? text;
  const all = [...new Set([...choices, ...(value ? [value] : [])])];
  return menu(label, [["", "Usual"], ...all.map((each) => [each, words[each] ?? sentence(each.replace("center", "centre").replaceAll("-", " "))])], value, (chosen) => save(chosen || null));
}

/** @type {Input} */
function segmentsInput({ label, choices = [], synonyms = {} }, text, usual, save) {
  const value = (synonyms[text] ?? text.replace("start", "left").replace("end", "right")) || choices[0];
  return joined(...choices.map((each) => Object.assign(glyphButton(`${label} ${each}`, GLYPHS[each], () => save(each)), { ariaPressed: String(each === value) })));
}

/** @type {Input} */
function shareInput({ label, name, default: normally = "1" }, text, usual, save) {
  const slider = make("input", { type: "range", min: "0", max: "1", step: "0.05", "aria-label": label });
  slider.value = text.endsWith("%") ? String(parseFloat(text) / 100) : ({ true: "1", yes: "1", false: "0", no: "0" }[text] ?? (text || normally));
  slider.onchange = () => save(slider.value === normally && ["opacity", "grayscale"].includes(name) ? null : slider.value);
  return joined(slider, make("small", {}, `${Math.round(Number(slider.value) * 100)}%`));
}

/** @type {Input} */
function shrinkInput(control, text, usual, save) {
  const box = make("input", { type: "checkbox", "aria-label": control.label, checked: Boolean(text), onchange: () => save(box.checked ? "6" : null) });
  return joined(box, text && make("small", {}, "down to"), text && numberInput({ ...control, label: "Smallest size" }, text, "", save));
}

/**
 * A tick that turns an effect on.
 * @param {Control} control @param {string} text @param {string} first its value when it is turned on @param {Save} save
 */
const tick = ({ label }, text, first, save) => make("input", { type: "checkbox", "aria-label": label, checked: Boolean(text), onchange: () => save(text ? null : first) });

/**
 * An effect that is written as lengths and then a colour.
 * @param {string} first its value when it is turned on @param {string[]} names of the lengths; the last may be left out
 * @returns {Input}
 */
const haloInput = (first, names) => (control, text, usual, save) => {
  const box = tick(control, text, first, save);
  const [, numbers = "", color] = /^((?:[-+.\d]\S* +)+)([^-+.\d].*)$/.exec(text) ?? [];
  const given = numbers.trim().split(/ +/);
  if (!color || ![0, 1].includes(names.length - given.length)) return joined(box, text && textInput({ ...control, label: `${control.label} as text` }, text, "", save));
  const parts = [...names.map((_, index) => given[index] ?? "0"), color];
  const part = (/** @type {number} */ index) => (/** @type {string | null} */ typed) => save(parts.with(index, typed ?? parts[index]).join(" "));
  const named = (/** @type {string} */ words) => ({ ...control, label: `${control.label} ${words}`, unit: "mm" });
  return make(
    "div",
    { class: "stacked" },
    joined(box, colorInput(named("colour"), color, "", part(names.length))),
    names.map((name, index) => joined(make("small", { class: "part" }, sentence(name)), numberInput(named(name), parts[index], "", part(index)))),
  );
};

/** @type {Input} */
function gradientInput(control, text, usual, save) {
  const box = tick(control, text, "linear-gradient(180deg, #f0a800, #b02e26)", save);
  if (!text) return joined(box);
  return make("div", { class: "stacked" }, joined(box), fillInput(control, text, usual, (typed) => save(typed?.includes("gradient(") ? typed : null)));
}

/** @type {Record<string, string>} */
const MASKS = {
  "linear-gradient(to bottom, black 50%, transparent)": "Fade at the bottom",
  "linear-gradient(to top, black 50%, transparent)": "Fade at the top",
  "linear-gradient(to left, black 50%, transparent)": "Fade at the left",
  "linear-gradient(to right, black 50%, transparent)": "Fade at the right",
  "radial-gradient(black 40%, transparent 70%)": "Fade all round",
  ellipse: "Oval",
  diamond: "Diamond",
  "hex-flat": "Hexagon",
  "hex-pointy": "Hexagon on its point",
};

/** @type {Input} */
function maskInput({ label }, text, usual, save) {
  const choices = Object.entries({ "": "None", ...MASKS, ...(text && !MASKS[text] ? { [text]: text } : {}), "?picture": "A picture…", "?icon": "An icon…" });
  const select = menu(label, choices, text, (chosen) => {
    if (!chosen.startsWith("?")) return save(chosen || null);
    select.value = text;
    return pick(chosen === "?icon" ? "icon" : "picture").then((picked) => picked && save(picked.name));
  });
  return select;
}

/** @type {Input} */
function sliceInput(control, text, usual, save) {
  return joined(tick(control, text, "25%", save), text && make("small", {}, "corners"), text && numberInput({ ...control, label: "Corners reach", unit: "px" }, text, "", save));
}

/** @type {Input} */
function pickedInput({ label, type }, text, usual, save) {
  const kind = /** @type {"picture" | "icon" | "font"} */ (type);
  const onclick = () => pick(kind).then((picked) => picked && save(picked.name));
  return make("button", { class: "picked", "aria-label": label, title: text, onclick }, make("span", { class: text ? "" : "quiet" }, (text || usual).split("/").pop() || "Choose…"), glyph("M6 8l4 4 4-4"));
}

/** @type {Record<string, Input>} */
const INPUTS = {
  number: numberInput,
  color: colorInput,
  fill: fillInput,
  flag: flagInput,
  choice: choiceInput,
  segments: segmentsInput,
  share: shareInput,
  shrink: shrinkInput,
  shadow: haloInput("0.4 0.4 0.8 #00000080", ["right", "down", "blur"]),
  glow: haloInput("1.5 #ffd84a", ["size"]),
  gradient: gradientInput,
  mask: maskInput,
  slice: sliceInput,
  picture: pickedInput,
  icon: pickedInput,
  font: pickedInput,
};

/** @type {Input} */
export const inputFor = (control, ...rest) => (INPUTS[control.type] ?? textInput)(control, ...rest);

/**
 * @param {string} label
 * @param {string} text
 * @param {(value: {kind: "formula", text: string} | null) => unknown} save
 */
export function formulaInput(label, text, save) {
  const input = make("input", { class: "formula", "aria-label": label, value: text, spellcheck: false });
  input.onchange = () => save(input.value.trim() ? { kind: "formula", text: input.value } : null);
  return input;
}
