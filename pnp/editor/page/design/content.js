// The controls for a text's words, and for when and how often an element is shown.

import { glyphButton, make, menu } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { isSameAsLast } from "./commands.js";
import { valuesOf } from "./fields.js";
import { formulaInput } from "./inputs.js";
import { change, columnLabel, columnOptions, component, tagOf } from "./model.js";

/** @import { Condition, Content, Item } from "./model.js" */

const SAVE_AFTER = 250; // milliseconds
const TESTS = [["filled", "is not blank"], ["blank", "is blank"], ["eq", "is"], ["ne", "is not"], ["gt", "is more than"], ["lt", "is less than"], ["yes", "is yes, or not 0"]];

/**
 * "Costs [Cost] gold" has a column in the middle. Other brackets are mere text.
 * @param {string} typed
 * @returns {Content}
 */
function wordsOf(typed) {
  const columns = new Map(columnOptions().map(([name, label]) => [`[${label}]`, name]));
  const names = [...columns.keys()].map((each) => each.replace(/[^\w\s]/g, (sign) => (sign < "\x7f" ? `\\${sign}` : sign)));
  const pieces = names.length ? typed.split(new RegExp(`(${names.join("|")})`)) : [typed];
  return { kind: "words", parts: pieces.filter(Boolean).map((each) => (columns.has(each) ? { column: columns.get(each) } : { text: each })) };
}

/** @param {Item} text */
export function wordsFields(text) {
  const { content, paragraphs } = tagOf(text);
  if (!paragraphs.length) return wordsField(text, /** @type {Content} */ (content));
  return paragraphs.map((each, paragraph) => {
    const remove = () => change("content", "the words", { ids: [text.id], paragraph, value: null });
    const [area] = wordsField(text, each, paragraph);
    return make("div", { class: "joined" }, area, glyphButton(`Remove paragraph ${paragraph + 1}`, GLYPHS.remove, remove));
  });
}

/**
 * @param {Item} text
 * @param {Content} content
 * @param {number} [paragraph]
 */
function wordsField(text, content, paragraph) {
  const [label, least] = paragraph === undefined ? ["Words", 2] : [`Paragraph ${paragraph + 1}`, 1];
  const typed = content.kind === "words" ? content.parts.map((part) => (part.column ? `[${columnLabel(part.column)}]` : part.text)).join("") : content.text;
  const area = make("textarea", { "aria-label": label, value: typed, rows: Math.min(6, Math.max(least, Math.ceil(typed.length / 34))), class: content.kind === "words" ? "" : "formula" });
  let [saved, timer] = [typed, 0];
  const save = () => {
    clearTimeout(timer);
    if (area.value === saved) return;
    saved = area.value;
    const value = content.kind === "words" ? wordsOf(saved) : { kind: "formula", text: saved };
    change("content", "the words", { ids: [text.id], paragraph, value, joined: isSameAsLast("words"), keepSelection: true });
  };
  area.onchange = save;
  // Half a formula is a fault, so that waits until it is left.
  area.oninput = () => content.kind === "words" && (clearTimeout(timer), (timer = setTimeout(save, SAVE_AFTER)));
  const insert = (/** @type {string} */ column) => {
    const words = content.kind === "words" ? `[${columnLabel(column)}]` : `{{ ${column} | rich }}`;
    if (area.value === "Your words") area.value = "";
    area.setRangeText(words, area.selectionStart, area.selectionEnd, "end");
    save();
  };
  area.setSelectionRange(typed.length, typed.length);
  return [area, columnOptions().length > 0 && menu("Insert a column", [["", "Insert a column…"], ...columnOptions()], "", insert)];
}

/**
 * @param {string} label
 * @param {...HTMLElement} inputs
 */
const field = (label, ...inputs) => make("div", { class: "field wide" }, make("span", {}, label), make("div", { class: "stacked" }, inputs));

/** @param {Item[]} items */
export function conditionField(items) {
  const { condition } = tagOf(items[0]);
  /** @param {Condition | null} value */
  const save = (value) => change("condition", "when it shows", { ids: items.map((each) => each.id), value, keepSelection: true });
  if (condition?.kind === "formula") return field("Show if", formulaInput("Show if", condition.text, save));
  const options = [["", `On every ${component()?.traits.noun}`], ...columnOptions().map(([name, label]) => [name, `Only if ${label}…`])];
  const columns = menu("Show", options, condition?.column ?? "", (column) => save(column ? { kind: "test", column, test: "filled", value: "" } : null));
  if (!condition) return field("Show", columns);
  const values = valuesOf(condition.column);
  const tests = menu("Test", TESTS, condition.test, (test) => save({ ...condition, test, value: ["gt", "lt"].includes(test) ? String(Number(condition.value) || 0) : condition.value || (values[0] ?? "") }));
  const number = make("input", { type: "number", step: "any", "aria-label": "Compared with", value: condition.value, onchange: () => save({ ...condition, value: number.value }) });
  const known = values.find((each) => each.toLowerCase() === condition.value.toLowerCase()) ?? condition.value;
  const word = menu("Compared with", [...new Set([...values, known])].map((each) => [each, each]), known, (value) => save({ ...condition, value }));
  return field("Show", columns, tests, ...({ eq: [word], ne: [word], gt: [number], lt: [number] }[condition.test] ?? []));
}

/** @param {Item} each */
export function repeatField(each) {
  const { repeat } = tagOf(each);
  /** @param {object | null} value */
  const save = (value) => change("repeat", "the repeat", { ids: [each.id], value });
  if (repeat?.kind === "formula") return field("Repeat for", formulaInput("Repeat for", repeat.text, save));
  const counts = columnOptions().filter(([name]) => name === repeat?.column || valuesOf(name).some((cell) => /^\d+$/.test(cell)));
  const options = [["", "Once"], ...counts.map(([name, label]) => [name, `As many as ${label}`])];
  return counts.length > 0 && field("Repeat", menu("Repeat", options, repeat?.column ?? "", (column) => save(column ? { kind: "count", column } : null)));
}
