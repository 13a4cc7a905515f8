// The face on the canvas, what is selected on it, and the changes that are sent to the server.

import { notify } from "../notices.js";
import { Refusal, ask, inTurn, settled } from "../server.js";
import { state } from "../store.js";

/** @import { Problem } from "../store.js" */
/** @import { Box, Matrix } from "./geometry.js" */

/**
 * How a value is written in its template: see pnp/editor/source/bindings.py.
 * @typedef {{kind: "literal" | "formula", text: string, fromStyle?: boolean} | {kind: "column", column: string}
 *   | {kind: "style", key: string} | {kind: "map", column: string, cases: [string, string][], other: string}} Value
 * @typedef {{kind: "words", parts: {text?: string, column?: string}[]} | {kind: "formula", text: string}} Content
 * @typedef {{kind: "test", column: string, test: string, value: string} | {kind: "formula", text: string}} Condition
 * @typedef {{kind: "count", column: string} | {kind: "formula", text: string}} Repeat
 *
 * @typedef {object} Tag a tag of a template
 * @property {string} file
 * @property {[number, number]} lines
 * @property {[number, number]} span
 * @property {Record<string, Value>} attributes
 * @property {Content | null} content
 * @property {Content[]} paragraphs if the content is nothing else
 * @property {Condition | null} condition
 * @property {Repeat | null} repeat
 * @property {boolean} inMacro
 * @property {number} turns how many elements of this face it makes
 *
 * @typedef {object} Item an element of the face
 * @property {string} id
 * @property {string} key of its Tag
 * @property {string} tag
 * @property {string | null} parent
 * @property {Record<string, string>} shown its attributes as they came out
 * @property {Record<string, string>} [inherited]
 * @property {string} words
 * @property {string[]} columns
 * @property {Box | null} box null if this face leaves it out
 * @property {Matrix} matrix
 * @property {Matrix} outer
 * @property {Box | null} [ink]
 * @property {{path: string, filled: boolean, stroke: number | null}[]} [shapes]
 *
 * @typedef {object} Face
 * @property {string} digest
 * @property {string} picture
 * @property {[number, number]} size
 * @property {Record<string, {hash: string, shared: boolean}>} files
 * @property {Record<string, Tag>} tags
 * @property {Item[]} elements in the order of drawing
 * @property {{name: string, label: string, text: string, cell: string | null}[]} columns
 * @property {Record<string, string>} style
 * @property {string[]} alsoDraws
 * @property {Problem[]} faults
 *
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {string} type
 * @property {string[]} [choices]
 * @property {Record<string, string>} [words]
 * @property {Record<string, string>} [synonyms]
 * @property {string} [unit]
 * @property {string} [help]
 * @property {string} [default]
 * @property {boolean} [rare]
 */

export const design = {
  component: "",
  key: "",
  side: "front",
  /** Of the picture, in pixels. */
  width: 600,
  face: /** @type {Face | null} */ (null),
  /** Why there is no face. */
  refused: /** @type {Problem[]} */ ([]),
  selection: /** @type {string[]} */ ([]),
  sourceShown: false,
  /** @type {Record<string, {label: string, holds: string[], sections: {name: string, folded: boolean, controls: Control[]}[]}>} */
  vocabulary: await ask("design.vocabulary"),
};

/** @type {Map<string, Item>} */
let items = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {Map<string, string>} shared templates that have been copied, and their copies */
const copies = new Map();
let loaded = "";
let pictured = "";
let requests = 0;
let faceOf = "";

/** @param {() => void} listener */
export const onDesign = (listener) => listeners.add(listener);
export const redraw = () => listeners.forEach((listener) => listener());

let showFace = async () => {};
/**
 * Names what shows a changed face. The panels take longer to draw, so they wait for it.
 * @param {() => Promise<void>} show
 */
export const onChangedFace = (show) => (showFace = show);

export const component = () => state.drawn?.components.find((each) => each.name === design.component);
export const piece = () => component()?.pieces.find((each) => each.key === design.key);
export const which = () => ({ component: design.component, key: design.key, side: design.side });
/** Just after another piece is chosen, the face is still that of the last. */
export const isEditable = () => Boolean(design.face?.elements.length) && faceOf === JSON.stringify(which());
export const base = () => Object.fromEntries(Object.entries(design.face?.files ?? {}).map(([name, { hash }]) => [name, hash]));
/** @param {string | null | undefined} id */
export const item = (id) => items.get(id ?? "");
/** @param {Item} each */
export const tagOf = (each) => /** @type {Face} */ (design.face).tags[each.key];
export const selected = () => design.selection.flatMap((id) => item(id) ?? []);
/** @param {Item} parent */
export const childrenOf = (parent) => design.face?.elements.filter((each) => each.parent === parent.id) ?? [];
/** @param {Item} each */
export const isFlowed = (each) => ["row", "column", "grid", "table", "tr"].includes(item(each.parent)?.tag ?? "");

/**
 * What moves when this is dragged. The repeats that fill a row have no order to change, so the row moves.
 * @param {Item} each
 */
export function movedWith(each) {
  const row = item(each.parent);
  const isFilled = row && isFlowed(each) && tagOf(each).repeat && childrenOf(row).every((it) => it.key === each.key);
  return isFilled ? row : each;
}

/** @param {string} name */
export const columnLabel = (name) => design.face?.columns.find((column) => column.name === name)?.label ?? name;
export const columnOptions = () => design.face?.columns.map(({ name, label }) => [name, label]) ?? [];

/**
 * From its parent outwards.
 * @param {Item} each
 * @returns {Item[]}
 */
export function ancestorsOf(each) {
  const parent = item(each.parent);
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/**
 * What the layer list and a screen reader call it.
 * @param {Item} each
 */
export function nameOf(each) {
  const { content, attributes } = tagOf(each);
  if (tagOf(each).paragraphs.length && each.columns.length) return each.columns.map(columnLabel).join(", ");
  const column = [content, attributes.src, attributes.name].some((value) => value && value.kind !== "literal" && value.kind !== "map") && each.columns[0];
  const file = (each.shown.src ?? each.shown.name ?? "").split("/").pop();
  return (column && columnLabel(column)) || each.words.slice(0, 40) || file || design.vocabulary[each.tag].label;
}

/**
 * What each piece has in a column.
 * @param {string} name
 */
export function cellsOf(name) {
  const index = design.face?.columns.findIndex((column) => column.name === name) ?? -1;
  return component()?.pieces.map((each) => each.cells[index] ?? "") ?? [];
}

/** @param {string[]} ids */
export function select(ids) {
  design.selection = ids;
  redraw();
}

/** @param {{component?: string, key?: string, side?: string}} choice */
export function choose(choice) {
  const before = [design.component, design.side].join();
  Object.assign(design, choice);
  if (before !== [design.component, design.side].join()) design.selection = [];
  return load();
}

/** @param {Face | null} face */
function receive(face) {
  if (face) face.picture ??= design.face?.picture ?? "";
  design.face = face;
  faceOf = JSON.stringify(which());
  items = new Map(face?.elements.map((each) => [each.id, each]));
  for (const [shared, copy] of copies) if (face?.files[shared] || !face?.files[copy]) copies.delete(shared);
}

/** Fetches the face again, if anything that it depends on has changed. */
export async function load() {
  const components = state.drawn?.components ?? [];
  if (!component()) Object.assign(design, { component: components[0]?.name ?? "", selection: [] });
  if (!piece()) design.key = component()?.pieces[0]?.key ?? "";
  const wanted = JSON.stringify([which(), design.width, state.drawn?.version, state.saves]);
  redraw();
  if (wanted === loaded || !state.drawn) return;
  loaded = wanted;
  await settled();
  if (wanted !== loaded) return;
  const turn = ++requests;
  const { width } = design;
  const lacking = design.side === "back" && !piece()?.back;
  const have = pictured === String(width) ? design.face?.digest : "";
  const answer = lacking || !piece() ? null : await ask("design.face", { ...which(), width, have }).catch((problem) => problem);
  if (turn !== requests) return;
  design.refused = answer instanceof Refusal ? answer.problems : [];
  receive(answer instanceof Refusal ? null : answer);
  pictured = String(width);
  redraw();
}

/**
 * Saves one change of the face's templates: see pnp/editor/actions/design.py.
 * @param {string} name
 * @param {string} label what "Undo" is followed by
 * @param {object | (() => object | null)} given a function is asked only when earlier changes are done
 */
export function change(name, label, given) {
  const face = which();
  return inTurn(async () => {
    const details = typeof given === "function" ? given() : given;
    const selection = design.selection;
    if (!details) return;
    requests++;
    try {
      if (details.ids) details.ids = details.ids.map(inCopy);
      const answer = await ask("design.change", { ...face, ...details, change: name, label, base: base(), width: design.width });
      if (JSON.stringify(face) !== JSON.stringify(which())) return;
      requests++;
      for (const [shared, copy] of Object.entries(answer.copied)) copies.set(shared, copy);
      if (Object.keys(answer.copied).length) notify("This design came with pnp, so your game now has its own copy of it to change.");
      receive(answer);
      design.selection = design.selection === selection && !details.keepSelection ? answer.selected : design.selection.map(inCopy);
      await showFace();
    } catch (problem) {
      state.saves++; // so that the face is fetched again, as it really is
      throw problem;
    } finally {
      redraw();
    }
  });
}

/** @param {string} id */
const inCopy = (id) => id.replace(/^.*(?=#)/, (file) => copies.get(file) ?? file);

/**
 * @param {string} text
 * @returns {Value}
 */
export const literal = (text) => ({ kind: "literal", text });
