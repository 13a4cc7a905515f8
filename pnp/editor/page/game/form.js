// Forms, made from the fields that the server describes.

import { differs, glyphButton, make, refill } from "../dom.js";
import { CLOSE } from "../notices.js";
import { CHOICES } from "./choices.js";
import { INPUTS, amountText, inLine, readAmount, readList, typed } from "./inputs.js";
import { change, columnOf, isTable, listOf, setup, tableOf, valueAt } from "./model.js";

/** @import { Field, Path } from "./model.js" */
/** @import { Context, Input } from "./inputs.js" */
/** @import { Kept } from "./kept.js" */

/**
 * For a value that no schema describes, such as one of the game's own colours.
 * @param {string} key
 * @param {unknown} value
 */
export function guessControl(key, value) {
  if (typeof value === "boolean") return "flag";
  if (value && typeof value === "object") return !Array.isArray(value) ? "pairs" : value.some((it) => typeof it === "object") ? "fixed" : "list";
  if (/colou?r$/.test(key) || /^#[\da-f]{3,8}$/i.test(String(value))) return "color";
  return /(^|_)font$/.test(key) ? "font" : /(^|_)icon$/.test(key) ? "icon" : "numeric";
}

/**
 * Names, each with a value. A pair is saved once it has both.
 * @type {Input}
 */
function pairs(field, value, save, context) {
  const { columns = [], values = [] } = context;
  /** @type {{key: string, value: any}[]} */
  const entries = Object.entries(tableOf(value)).map(([key, each]) => ({ key, value: each }));
  const isListed = (/** @type {string} */ text) => entries.some(({ key }) => key.trim().toLowerCase() === text.trim().toLowerCase());
  const offered = field.keys === "value" ? values : [];
  entries.push(...offered.filter((text) => !isListed(text)).map((key) => ({ key, value: null })));
  const list = make("div", { class: "pairs", role: "group", "aria-label": field.label });

  function saveAll() {
    const whole = entries.filter((it) => it.key && it.value !== null).map((it) => [it.key, it.value]);
    save(whole.length ? Object.fromEntries(whole) : null);
  }

  /** @type {(entry: typeof entries[0]) => HTMLElement} */
  function line(entry) {
    const holder = make("div", { class: "value" });
    const drawValue = () => {
      const control = field.of ?? guessControl(entry.key, entry.value);
      const inner = { ...context, values: columnOf(columns, entry.key)?.values };
      const set = (/** @type {unknown} */ each) => ((entry.value = each), saveAll());
      refill(holder, input({ key: entry.key, label: `${field.label} ${entry.key}`.trim(), control }, entry.value ?? undefined, set, inner));
    };
    const rename = (/** @type {string | null} */ key) => ((entry.key = key ?? ""), drawValue(), entry.value !== null && saveAll());
    const naming = { key: "", label: `${field.label}: ${field.keys ?? "name"}`, control: "", words: { "": "Column…" } };
    const read = (/** @type {string} */ key) => (entries.some((it) => it !== entry && it.key === key) ? undefined : key);
    const remove = () => (entries.splice(entries.indexOf(entry), 1), draw(), list.querySelector("button")?.focus(), saveAll());
    drawValue();
    if (offered.some((text) => text.toLowerCase() === entry.key.toLowerCase())) return inLine(make("span", { class: "name" }, entry.key), holder);
    const name = field.keys === "column" ? CHOICES.column(naming, entry.key || undefined, rename, context) : typed(naming, entry.key, rename, { read, complaint: "That is here already." });
    name.classList.add("name");
    return inLine(name, holder, glyphButton(`Remove ${entry.key || "this line"}`, CLOSE, remove));
  }

  function add() {
    entries.push({ key: "", value: null });
    const added = line(entries[entries.length - 1]);
    list.lastChild?.before(added);
    /** @type {HTMLElement | null} */ (added.querySelector("input, select"))?.focus();
  }

  const draw = () => list.replaceChildren(...entries.map(line), make("button", { class: "link", onclick: add }, field.add ?? "Add a value"));
  draw();
  return list;
}

/** @type {Input} */
function group(field, value, save, context) {
  const values = { ...tableOf(value) };
  const set = (/** @type {string} */ key) => (/** @type {unknown} */ each) => {
    if (each === null) delete values[key];
    else values[key] = each;
    const filled = Object.keys(values).length;
    if (!filled || (field.required ?? []).every((name) => name in values)) save(filled ? { ...values } : null);
  };
  const lines = (field.fields ?? []).map((each) => inLine(make("span", { class: "name" }, each.label), input(each, values[each.key], set(each.key), context)));
  return make("div", { class: "pairs" }, lines);
}

/** @type {Record<string, Input>} */
const CONTROLS = {
  ...INPUTS,
  ...CHOICES,
  pairs,
  group,
  fixed: (field, value, save) => inLine(make("code", {}, JSON.stringify(value)), make("button", { onclick: () => save(null) }, "Remove it")),
  axes: (field, value, save, context) => (isTable(value) ? pairs({ ...field, keys: "column", of: "axis" }, value, save, context) : CHOICES.columns({ ...field, types: [] }, value, save, context)),
  axis(field, value, save) {
    const read = (/** @type {string} */ text) => (isTable(readAmount(text)) ? readAmount(text) : readList(text));
    return typed(field, isTable(value) ? amountText(value) : listOf(value).join(", "), save, { read });
  },
};

/** @type {Input} */
export const input = (field, value, save, context) => (CONTROLS[field.control] ?? INPUTS.text)(field, value, save, context);

/**
 * One labelled line of a form. It is built again only when the setting is not what the input last showed or saved.
 * @param {Kept} kept
 * @param {string} id
 * @param {Field} field
 * @param {unknown} value
 * @param {(value: any) => unknown} save
 * @param {Context} context
 */
export function fieldLine(kept, id, field, value, save, context = {}) {
  const facts = (/** @type {unknown} */ now) => [now ?? null, field, context, setup.dropped];
  const saving = (/** @type {unknown} */ now) => (differs(line, facts(now)), save(now));
  const line = kept.part(id, "div.field", facts(value), () => [
    make("span", {}, field.label),
    make("div", {}, input(field, value, saving, context), field.help && make("small", {}, field.help)),
  ]);
  return line;
}

/**
 * The lines for the table of game.toml at `path`.
 * @param {Kept} kept
 * @param {Path} path
 * @param {Field[]} fields
 * @param {Context} context
 */
export function settingLines(kept, path, fields, context = {}) {
  return fields.map((field) => {
    const save = (/** @type {unknown} */ value) => change(`changing “${field.label}”`, [[...path, field.key], value]);
    return fieldLine(kept, JSON.stringify([...path, field.key]), field, valueAt([...path, field.key]), save, context);
  });
}

/**
 * Lines for the settings that pnp does not know, by which they can be removed.
 * @param {object | undefined} table
 * @param {Field[]} known
 * @returns {Field[]}
 */
export const strays = (table, known) =>
  Object.keys(table ?? {})
    .filter((key) => !known.some((field) => field.key === key))
    .map((key) => ({ key, label: key, control: "fixed", main: true, help: "pnp has no such setting." }));

/** @param {Field[]} fields */
export const main = (fields) => fields.filter((field) => field.main && !field.apart);

/** @param {Field[]} fields */
export const rare = (fields) => fields.filter((field) => !field.main && !field.apart);
