// What the Game view knows, and how it saves.

import { askUser } from "../notices.js";
import { ask, inTurn, settled } from "../server.js";
import { state } from "../store.js";

/**
 * @import { Problem } from "../store.js"
 * @typedef {(string | number)[]} Path the keys that lead to a setting in game.toml
 * @typedef {{name: string, label: string, values: string[]}} Column
 *
 * @typedef {object} Field one setting, as pnp/editor/setup/forms.py describes it
 * @property {string} key
 * @property {string} label
 * @property {string} control
 * @property {string} [help]
 * @property {string[]} [types]
 * @property {any} [default]
 * @property {any[]} [choices]
 * @property {Record<string, string>} [words] for its choices
 * @property {Field[]} [fields] of a group
 * @property {string[]} [required] a group is saved only when these are filled in
 * @property {boolean} [always] it has a value, which cannot be cleared
 * @property {string} [keys] where the names of its pairs come from
 * @property {string} [of] the control for the values of its pairs
 * @property {string} [add]
 * @property {any} [none] its value when nothing is ticked
 * @property {boolean} [main]
 * @property {boolean} [apart]
 * @property {string} [asks]
 * @property {string} [example]
 * @property {string[]} [needs]
 *
 * @typedef {object} Kind
 * @property {string} label
 * @property {string} title
 * @property {string} noun
 * @property {string} size
 * @property {string[]} sizes
 * @property {string[]} sections
 * @property {boolean} holds
 * @property {boolean} outer
 * @property {string} [plural]
 * @property {boolean} deck
 * @property {boolean} paged
 * @property {boolean} whole
 * @property {string} [about]
 * @property {string} [glyph]
 * @property {string} [look]
 * @property {boolean} [wants_sheet]
 * @property {object} [start]
 * @property {Record<string, any>[]} [rows]
 *
 * @typedef {object} Part a component, or with no `kind` a table
 * @property {string} name
 * @property {string} title
 * @property {string} kind
 * @property {Path} path
 * @property {Column[]} columns
 * @property {string | null} look
 * @property {string | null} text a rulebook's file
 * @property {number[]} lastLines of that file, on each page
 * @property {{variant: string, keys: string[]}[]} changed
 * @property {boolean} unused
 *
 * @typedef {{label: string, rows: {value: string, have: number, want: string, short: number}[]}} Tally
 * @typedef {{path: Path, state: string, problems?: Problem[], count?: number, tallies?: Tally[]}} Result
 */

/** @type {{sections: Record<string, Field[]>, kinds: Record<string, Kind>, sizes: Record<string, number[]>, looks: Record<string, string>}} */
export const forms = await ask("setup.forms");

export const setup = {
  page: "about",
  parts: /** @type {Part[]} */ ([]),
  checks: /** @type {Result[]} */ ([]),
  players: /** @type {number[] | null} */ (null),
  languages: /** @type {string[]} */ ([]),
  templates: /** @type {string[]} */ ([]),
  markdown: /** @type {string[]} */ ([]),
  headings: /** @type {[number, string][]} */ ([]),
  /** Changes on their way. Until they arrive, the controls know better than the settings. */
  saving: 0,
  /** Counts changes that were not saved, after which each control shows its setting again. */
  dropped: 0,
  redraw: () => {},
};

/** @param {string} page */
export function openPage(page) {
  setup.page = page;
  setup.redraw();
}

/**
 * @param {Path} path
 * @returns {any}
 */
export const valueAt = (path) => path.reduce((/** @type {any} */ table, key) => table?.[key], state.settings?.values);

/** @param {unknown} value */
export const isTable = (value) => Boolean(value) && typeof value === "object" && !Array.isArray(value);

/**
 * @param {any} value
 * @returns {Record<string, any>} empty, if it is no table
 */
export const tableOf = (value) => (isTable(value) ? value : {});

/**
 * @param {any} value one, or a list
 * @returns {any[]}
 */
export const listOf = (value) => (Array.isArray(value) ? value : value === undefined || value === null ? [] : [value]);

/** @param {string} text */
const folded = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * A setting may spell a column's name in several ways.
 * @param {Column[]} columns
 * @param {unknown} name
 */
export const columnOf = (columns, name) =>
  columns.find((it) => it.label === name || it.name === name) ?? columns.find((it) => folded(it.label) === (folded(String(name)) || null));

/** @param {string} name */
export const titleOf = (name) => setup.parts.find((part) => part.name === name)?.title ?? name;

/**
 * Runs an action of setup.py that writes.
 * @param {string} action
 * @param {string} label what "Undo" is followed by
 * @param {object} given
 * @returns {Promise<any>}
 */
export async function write(action, label, given) {
  setup.saving++;
  try {
    return await inTurn(() => ask(`setup.${action}`, { label, hash: state.settings?.hash, ...given }));
  } catch (problem) {
    setup.dropped++;
    throw problem;
  } finally {
    await settled();
    setup.saving--;
    setup.redraw();
  }
}

/**
 * Changes settings, as one step. Before a size changes under a design, the user says what becomes of that.
 * @param {string} label
 * @param {...[Path, unknown]} changes
 */
export async function change(label, ...changes) {
  /** @type {{resized?: {title: string, look: string | null, fits: boolean}[]}} */
  const { resized } = await write("set", label, { changes });
  if (!resized) return;
  const titles = new Intl.ListFormat("en").format(resized.map((each) => `“${each.title}”`));
  const fits = resized.some((each) => each.fits);
  const fit = resized.every((each) => each.look) ? "Fit the look afresh" : "Start from a look";
  const question = [
    `The design of ${titles} was made for the old size, and its parts will not move by themselves. `,
    fits ? "pnp can lay it out afresh, without the changes that you made under Design. The old design is kept, and Undo brings it back." : "",
  ];
  setup.saving++;
  const answer = await askUser("Change the size?", question, ["Cancel", "Keep my design", ...(fits ? [fit] : [])]);
  setup.saving--;
  if (answer && answer !== "Cancel") return write("set", label, { changes, refit: answer === fit });
  setup.dropped++;
  setup.redraw();
}

/**
 * Changes several settings of the table at `path`.
 * @param {string} label
 * @param {Path} path
 * @param {object} values
 */
export const changeIn = (label, path, values) => change(label, ...Object.entries(values).map(([key, value]) => /** @type {[Path, unknown]} */ ([[...path, key], value])));
