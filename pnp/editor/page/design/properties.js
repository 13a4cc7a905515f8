// The panel of controls for what is selected, or else for the face itself.

import { differs, glyphButton, make, refill } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { go, state } from "../store.js";
import { align, clear, duplicate, group, placeFreely, remove, reorder, spread, ungroup } from "./commands.js";
import { conditionField, repeatField, wordsFields } from "./content.js";
import { fieldFor } from "./fields.js";
import { ancestorsOf, childrenOf, component, design, isFlowed, item, nameOf, onDesign, select, selected, tagOf } from "./model.js";

/** @import { Child } from "../dom.js" */
/** @import { Item } from "./model.js" */

const ALIGNS = [["Align left", "Centre across", "Align right"], ["Align top", "Centre down", "Align bottom"]];
const POSITIONS = ["x", "y", "right", "bottom", "cx", "cy"];
/** @type {Record<string, string[]>} A control is folded away while another attribute does its work. */
const SAID_BY = { x: ["cx", "right"], y: ["cy", "bottom"] };
export const properties = make("aside", { id: "properties", "aria-label": "Properties" });
/** @type {Set<string>} */
const unfolded = new Set();
let shownFor = "";

/**
 * @param {string} name
 * @param {boolean} folded
 * @param {...(Child | Child[])} fields
 */
function section(name, folded, ...fields) {
  if (!fields.flat().some(Boolean)) return null;
  if (!folded) return make("section", {}, make("h3", {}, name), ...fields);
  const details = make("details", { open: unfolded.has(name) }, make("summary", {}, name), make("div", {}, ...fields));
  details.ontoggle = () => (details.open ? unfolded.add(name) : unfolded.delete(name));
  return details;
}

/** @param {Item[]} items */
function heading(items) {
  const [first] = items;
  const title = items.length > 1 ? `${items.length} elements` : design.vocabulary[first.tag].label;
  const trail = items.length > 1 ? [] : ancestorsOf(first).slice(0, -1).slice(0, 3).reverse();
  return make(
    "header",
    {},
    make("h2", {}, title),
    first.parent && [
      glyphButton("Bring forward", GLYPHS.forward, () => reorder(1)),
      glyphButton("Send backward", GLYPHS.backward, () => reorder(-1)),
      glyphButton("Duplicate", GLYPHS.duplicate, duplicate),
      glyphButton("Delete", GLYPHS.remove, remove),
    ],
    trail.length > 0 && make("p", { class: "quiet" }, "In ", trail.flatMap((each, index) => [index > 0 && " › ", make("button", { class: "link", "aria-label": `Select its ${nameOf(each).toLowerCase()}`, onclick: () => select([each.id]) }, nameOf(each))])),
  );
}

/**
 * What else an edit would change is said before it is made.
 * @param {Item} first
 */
function reach(first) {
  const { turns, inMacro, file } = tagOf(first);
  const others = design.face?.alsoDraws ?? [];
  return [
    turns > 1 && `This is one of ${turns} made alike. A change applies to all of them.`,
    turns === 1 && inMacro && "This is a reusable part. A change applies wherever it is used.",
    others.length > 0 && `This design is also that of ${others.join(", ")}.`,
    design.face?.files[file].shared && "This design comes with pnp. Your first change gives the game its own copy.",
  ].map((words) => words && make("p", { class: "reach" }, words));
}

/** @param {Item[]} items */
function arranging(items) {
  const [first] = items;
  const free = items.filter((each) => each.box && !isFlowed(each));
  const buttons = ALIGNS.flatMap((labels, axis) => labels.map((label, stop) => glyphButton(label, GLYPHS[`align${axis}${stop}`], () => align(axis, stop))));
  const spreads = ["Space evenly across", "Space evenly down"].map((label, axis) => glyphButton(label, GLYPHS[`spread${axis}`], () => spread(axis)));
  const parent = item(first.parent);
  const groups = [["box", "Group"], ["row", "Make a row"], ["column", "Make a column"]].map(([tag, label]) => make("button", { onclick: () => group(tag) }, label));
  return [
    free.length > 0 && make("div", { class: "aligns" }, buttons, free.length > 2 && spreads),
    items.length > 1 && make("div", { class: "commands" }, groups),
    items.length === 1 && childrenOf(first).length > 0 && ["box", "row", "column"].includes(first.tag) && make("div", { class: "commands" }, make("button", { onclick: ungroup }, "Ungroup")),
    items.length === 1 && parent && ["row", "column", "grid"].includes(parent.tag) &&
      make("div", { class: "commands" }, make("small", {}, `Its ${design.vocabulary[parent.tag].label.toLowerCase()} places it.`), make("button", { onclick: placeFreely }, "Place freely")),
  ];
}

/** @param {Item[]} items */
function sections(items) {
  const [first] = items;
  const { attributes, content } = tagOf(first);
  const isShared = (/** @type {string} */ name) => items.every((each) => design.vocabulary[each.tag].sections.some((it) => it.controls.some((control) => control.name === name)));
  const isStacked = ["row", "column"].includes(item(first.parent)?.tag ?? "");
  const rare = /** @type {HTMLElement[]} */ ([]);
  const made = design.vocabulary[first.tag].sections.map(({ name, folded, controls }) => {
    const offered = controls.filter((it) => isShared(it.name) && !(POSITIONS.includes(it.name) && (isStacked || items.length > 1)));
    const fields = offered.flatMap((control) => {
      const isRare = (control.rare || SAID_BY[control.name]?.some((other) => other in attributes)) && !(control.name in attributes);
      if (isRare) rare.push(...fieldFor(control, items));
      return isRare ? [] : fieldFor(control, items);
    });
    return { name, folded, fields };
  });
  const shows = first.parent && Boolean(design.face?.columns.length || tagOf(first).condition || tagOf(first).repeat);
  const toWords = make("button", { class: "link", onclick: () => go("game", { page: "words" }) }, "Icons and keywords in text…");
  return [
    content && items.length === 1 && section("Words", false, wordsFields(first), make("div", {}, toWords)),
    ...made.filter((each) => !each.folded).map(({ name, fields }) => section(name, false, fields)),
    shows && section(`From ${component()?.traits.noun} to ${component()?.traits.noun}`, false, conditionField(items), items.length === 1 && repeatField(first)),
    ...made.filter((each) => each.folded).map(({ name, fields }, index, all) => section(name, true, fields, index === all.length - 1 && rare)),
  ];
}

function introduction() {
  const [width, height] = design.face?.size.map((side) => Number(side.toFixed(1))) ?? [];
  const setUp = make("button", { onclick: () => go("game", { component: design.component }) }, "Size, look and data…");
  return make(
    "section",
    {},
    make("h3", {}, component()?.title),
    make("p", { class: "quiet" }, `${width} × ${height} mm. Click anything on it to change it, or drop a picture or a font on it.`),
    make("div", { class: "commands" }, setUp, design.face && design.face.elements.length > 1 && make("button", { onclick: clear }, "Start blank")),
  );
}

function show() {
  const root = design.face?.elements[0];
  const items = selected().length ? selected() : root ? [root] : [];
  const facts = items.map((each) => [each.id, each.shown, each.box, each.parent, each.inherited, tagOf(each)]);
  if (!differs(properties, facts, design.component, design.face?.size, design.face?.style, design.face?.columns.map((it) => it.label), design.face?.alsoDraws, design.key, state.game?.folder)) return;
  if (shownFor !== String(design.selection)) properties.scrollTop = 0;
  shownFor = String(design.selection);
  if (!items.length) return refill(properties, design.face && introduction());
  const top = [...reach(items[0]), ...(items[0].parent ? arranging(items) : [])];
  refill(properties, !items[0].parent && introduction(), heading(items), top.some(Boolean) && make("section", { class: "arranging" }, top), sections(items));
}

onDesign(show);
