// The inputs that choose among what the game has: its columns, pieces, files and sizes.

import { fill, make, menu, sentence } from "../dom.js";
import { amountText, choosing, inLine, numberOrText, readAmount, readList, typed } from "./inputs.js";
import { columnOf, forms, isTable, listOf } from "./model.js";

/** @import { Field } from "./model.js" */
/** @import { Input } from "./inputs.js" */
/** @typedef {[unknown, string][]} Options */

/**
 * @param {Field} field
 * @param {string[][]} options
 * @param {string[]} chosen
 * @param {(value: any) => unknown} save
 */
function ticks(field, options, chosen, save) {
  const strays = chosen.filter((name) => !options.some(([each]) => each === name));
  let now = chosen;
  const tick = (/** @type {string[]} */ [name, words]) => {
    const box = make("input", { type: "checkbox", checked: chosen.includes(name) });
    box.onchange = () => {
      now = box.checked ? [...now, name] : now.filter((each) => each !== name);
      save(now.length ? (now.length === 1 && field.types?.includes("string") ? now[0] : now) : (field.none ?? null));
    };
    return make("label", {}, box, words);
  };
  const all = [...options, ...strays.map((name) => [name, name === "component" ? "Each piece" : `${name} (not found)`])];
  return make("div", { class: "ticks", role: "group", "aria-label": field.label }, all.length ? all.map(tick) : make("small", {}, "There are none."));
}

/** @type {Input} */
function columns(field, value, save, { columns = [] }) {
  const chosen = listOf(value).filter((name) => typeof name === "string").map((name) => columnOf(columns, name)?.label ?? name);
  return ticks(field, columns.map(({ label }) => [label, label]), chosen, save);
}

/** @type {Input} */
function column(field, value, save, context) {
  if (Array.isArray(value)) return columns(field, value, save, context);
  const { words = {} } = field;
  const options = /** @type {Options} */ ([[null, words[""] ?? "–"], ...[false, true].filter((each) => words[String(each)]).map((each) => [each, words[String(each)]])]);
  const all = context.columns ?? [];
  return choosing(field, [...options, ...all.map(({ label }) => /** @type {Options[0]} */ ([label, label]))], (typeof value === "string" && columnOf(all, value)?.label) || value, save);
}

/** @type {Input} */
function template(field, value, save, { choices }) {
  const special = Object.entries(field.words ?? {}).map(([each, words]) => [each === "true", words]);
  const options = /** @type {Options} */ ([[null, "Usual"], ...special, ...(choices?.templates ?? [])]);
  return choosing({ ...field, default: undefined }, options, value === true && field.default ? undefined : value, save);
}

/** @param {string} name */
function sizeWords(name) {
  const sides = forms.sizes[name]?.map((side) => Number(side.toFixed(1)));
  return sides ? `${sentence(name.replaceAll("-", " "))} · ${sides.join(" × ")} mm` : name.replace("x", " × ").replace("mm", " mm");
}

/** @type {Input} */
function size(field, value, save, { kind, choices }) {
  const usual = kind?.size;
  const options = [...(usual ? [] : [["", "Usual"]]), ...(kind?.sizes ?? []).map((name) => [name, sizeWords(name)]), ...(choices?.boxes ?? [])];
  const now = String(value ?? usual);
  const isListed = options.some(([name]) => name === now);
  const own = typed({ ...field, label: `Own ${field.label.toLowerCase()}`, default: "63x88mm, or 2x3in" }, isListed ? "" : now, (text) => text && save(text));
  own.hidden = isListed;
  const choose = (/** @type {string} */ name) => {
    own.hidden = name !== "other";
    return own.hidden ? save(name || null) : own.querySelector("input")?.focus();
  };
  return inLine(menu(field.label, [...options, ["other", "Another size…"]], isListed ? now : "other", choose), own);
}

/** @type {Input} */
function span(field, value, save) {
  const ends = [...listOf(value)];
  const end = (/** @type {string} */ words, /** @type {number} */ index) => {
    const read = (/** @type {string} */ text) => (/^\d+$/.test(text) ? Number(text) : undefined);
    const set = (/** @type {number | null} */ number) => {
      ends[index] = number;
      if (ends[0] && ends[1]) save([...ends]);
      else if (!ends[0] && !ends[1]) save(null);
    };
    return typed({ ...field, label: `${words} ${field.label.toLowerCase()}` }, ends[index], set, { read, complaint: "Type a number.", unit: " " });
  };
  return inLine(end("Fewest", 0), "to", end("Most", 1));
}

const TESTS = { is: "is", not: "is not", range: "is in the range", contains: "contains", blank: "is blank", filled: "is not blank" };

/**
 * One condition of a `where`, as a test and its text.
 * @param {any} value
 * @returns {[keyof TESTS, string]}
 */
function conditionParts(value) {
  const text = (/** @type {unknown} */ each) => listOf(each).map((it) => (isTable(it) ? amountText(it) : it)).join(", ");
  if (!isTable(value)) return ["is", text(value)];
  if ("blank" in value) return [value.blank ? "blank" : "filled", ""];
  if ("not" in value || "contains" in value) return ["not" in value ? "not" : "contains", text(value.not ?? value.contains)];
  return ["range", amountText(value)];
}

/** @param {any} value */
export function conditionText(value) {
  const [test, text] = conditionParts(value);
  return `${test === "range" ? "is" : TESTS[test]} ${text}`.trim();
}

/** @type {Input} */
function condition(field, value, save, { values = [] }) {
  let [test, text] = conditionParts(value);
  const holder = make("div", { class: "typed" });

  /** @param {string} words */
  function read(words) {
    const list = values.includes(words) ? [numberOrText(words)] : readList(words);
    const wanted = test === "range" ? readAmount(words) : list.length === 1 ? list[0] : list;
    return ["not", "contains"].includes(test) ? { [test]: wanted } : wanted;
  }

  function draw() {
    const how = { read: (/** @type {string} */ words) => read((text = words)), offered: values, complaint: "Type it like 1 to 3, or at least 2." };
    holder.hidden = ["blank", "filled"].includes(test);
    fill(holder, typed({ ...field, default: test === "range" ? "1 to 3" : "" }, text, save, how));
  }

  const choose = (/** @type {string} */ chosen) => {
    test = /** @type {keyof TESTS} */ (chosen);
    draw();
    const now = holder.hidden ? { blank: test === "blank" } : text ? read(text) : undefined;
    if (now !== undefined) save(now);
  };
  draw();
  return inLine(menu(`Test of ${field.label}`, Object.entries(TESTS), test, choose), holder);
}

/** @type {(name: string) => Input} */
const oneOf = (name) => (field, value, save, { choices }) =>
  choosing(field, /** @type {Options} */ ([...(field.default ? [] : [[null, "–"]]), ...(choices?.[name] ?? [])]), value ?? field.default, save);

/** @type {Record<string, Input>} */
export const CHOICES = {
  column,
  columns,
  template,
  size,
  span,
  condition,
  markdown: oneOf("markdown"),
  reference: oneOf("references"),
  sheet: (field, value, save) => typed({ ...field, default: "book.xlsx#Sheet" }, value, save),
  components: (field, value, save, { choices }) => ticks(field, choices?.components ?? [], listOf(value), save),
  checks: (field, value, save, { choices }) => ticks(field, choices?.checks ?? [], listOf(value), save),
  variants: (field, value, save, { choices }) => ticks(field, choices?.variants ?? [], listOf(value), save),
};
