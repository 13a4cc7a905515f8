// The page of checks: each in words, with what it has and wants.

import { glyphButton, make, plural } from "../dom.js";
import { CLOSE } from "../notices.js";
import { editCheck, outcome, subjectsOf } from "./check-form.js";
import { conditionText } from "./choices.js";
import { amountText } from "./inputs.js";
import { change, forms, isTable, listOf, setup, tableOf, titleOf, valueAt } from "./model.js";

/** @import { Result } from "./model.js" */
/** @import { Kept } from "./kept.js" */

/** @type {Record<string, string>} */
const STATES = { met: "Met", error: "Stops printing", warning: "Warning", note: "Note", faulty: "Cannot be checked", unused: "Off in this variant" };

/** @param {any} names */
const and = (names) => new Intl.ListFormat("en").format(listOf(names).map(String));

/** @type {(table: any, words: (key: string, value: any) => string) => string} */
const each = (table, words) => Object.entries(tableOf(table)).map(([key, value]) => words(key, value)).join(", ");

/** @type {Record<string, (given: any, check: Record<string, any>) => string>} */
const WORDS = {
  ratio(given) {
    const sum = Object.values(given).reduce((total, share) => total + Number(share), 0);
    return each(given, (value, share) => `${Number(((100 * share) / sum).toFixed(1))}% ${value}`);
  },
  total: (given, check) => `${amountText(given)} ${check.per_player ? "for each player" : "in all"}`,
  counts: (given, check) => each(given, (value, amount) => `${amountText(amount)} of ${value}`) + (check.per_player ? " for each player" : ""),
  equal: (given, check) => `${given === true ? "as many" : `the same total ${and(given)}`} for each ${and(check.by)}`,
  alike: (given, check) => `every ${and(check.by)} has the same ${and(given)}`,
  grid: (given) => `every combination of ${and(isTable(given) ? Object.keys(given) : given)}`,
  unique: (given) => `no repeats in ${and(given)}`,
  required: (given) => `${and(given)} never blank`,
  allowed: (given) => each(given, (column, values) => `${column} is ${listOf(values).map((it) => (it === "" ? "blank" : it)).join(" or ")}`),
  range: (given) => each(given, (column, amount) => `${column} is ${amountText(amount)}`),
  references: (given) => each(given, (column, other) => `${column} names one of ${titleOf(String(other).split(".")[0])}`),
  dice: (given) => `dice in ${and(given)}`,
  same_back: (given) => (given === "own" ? "each group has a back of its own" : "the backs match"),
};

/**
 * @param {Record<string, any>} check
 * @returns {[string, string]} what it looks at, and what it asks
 */
export function inWords(check) {
  const where = each(check.where, (column, value) => `${column} ${conditionText(value)}`);
  const repeats = listOf(check.each).map((name) => (name === "component" ? "piece" : name));
  const kinds = forms.sections.check.filter((field) => field.asks && (check[field.key] ?? false) !== false);
  return [
    and(subjectsOf(check).map(titleOf)) + (where && ` where ${where}`) + (repeats.length ? `, for each ${and(repeats)}` : ""),
    kinds.map((field) => WORDS[field.key]?.(check[field.key], check) ?? field.asks).join("; "),
  ];
}

/** @param {Result} result */
function checkCard(result) {
  const [subject, asks] = inWords(valueAt(result.path));
  const variant = result.path[0] === "variant" && ` · in the variant “${result.path[1]}”`;
  return [
    make(
      "header",
      {},
      make("div", {}, make("strong", {}, subject), make("span", {}, asks, variant)),
      make("span", { class: `badge ${result.state}` }, STATES[result.state]),
      make("button", { "aria-label": `Change the check of ${subject}`, onclick: () => editCheck(result.path) }, "Change…"),
      glyphButton(`Remove the check of ${subject}`, CLOSE, () => change("removing a check", [result.path, null])),
    ),
    outcome(result),
  ];
}

/** @param {Kept} kept */
export function checksPage(kept) {
  const results = setup.checks.filter((result) => isTable(valueAt(result.path)));
  const unmet = results.filter((result) => !["met", "unused"].includes(result.state)).length;
  const summary = results.length ? (unmet ? `${unmet} of ${results.length} not met` : `${plural(results.length, "check")}, all met`) : "";
  return [
    kept.part("heading", "header", summary, () => [
      make("h2", {}, "Checks ", make("small", {}, summary)),
      make("button", { class: "primary", onclick: () => editCheck() }, "Add a check"),
    ]),
    kept.text("p.lead", "Say what your decks should hold. pnp counts them each time you save the spreadsheet, before you waste any card."),
    ...results.map((result) => kept.part(String(result.path), "section.check", [result, valueAt(result.path)], () => checkCard(result))),
  ];
}
