// The list of the face's elements. Free ones are listed topmost first, and those of a row or column in their order.

import { differs, glyph, make, refill } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { canvas, hover } from "./canvas.js";
import { reorder } from "./commands.js";
import { change, childrenOf, design, isFlowed, item, nameOf, onDesign, select, selected, tagOf } from "./model.js";

/** @import { Item } from "./model.js" */

export const layers = make("div", { id: "layers", role: "tree", tabIndex: 0, "aria-label": "Layers", "aria-multiselectable": true });
/** @type {{each: Item, level: number}[]} */
let listed = [];
let dragged = "";

/**
 * The turns of a loop are one tag, so they share a line.
 * @param {Item} parent
 * @param {number} level
 * @returns {typeof listed}
 */
function below(parent, level) {
  const children = childrenOf(parent).filter((each, index, all) => all.findIndex((it) => it.key === each.key) === index || !tagOf(each).repeat);
  return (children.some(isFlowed) ? children : children.reverse()).flatMap((each) => [{ each, level }, ...below(each, level + 1)]);
}

/**
 * Tells one small group from another, by its first text.
 * @param {Item} group
 */
function heldBy(group) {
  const texts = group.parent ? below(group, 0).filter(({ each }) => tagOf(each).content) : [];
  return texts.length && texts.length < 3 ? [...new Set(texts.map(({ each }) => nameOf(each)))].join(", ") : "";
}

/**
 * @param {DragEvent} event
 * @param {HTMLElement} line
 * @param {Item} each
 */
function dropPlace(event, line, each) {
  const share = (event.clientY - line.getBoundingClientRect().top) / line.offsetHeight;
  const holds = design.vocabulary[each.tag].holds.includes(item(dragged)?.tag ?? "");
  return !each.parent || (holds && share > 0.3 && share < 0.7) ? "into" : share < 0.5 ? "above" : "below";
}

/**
 * @param {(typeof listed)[0]} entry
 * @param {number} index
 */
function lineFor({ each, level }, index) {
  const { condition, repeat } = tagOf(each);
  const note = repeat ? "repeats" : !each.box && condition ? "not on this one" : condition ? "on some" : "";
  const held = heldBy(each);
  const line = make(
    "div",
    { id: `layer-${index}`, role: "treeitem", "aria-level": level, class: each.box ? "" : "absent", draggable: Boolean(each.parent) },
    glyph(GLYPHS[each.tag] ?? GLYPHS.grid),
    make("span", {}, nameOf(each), held && make("small", {}, ` ${held}`)),
    note && make("small", {}, note),
  );
  line.style.paddingLeft = `${level * 14 - 6}px`;
  line.onclick = (event) => {
    const others = event.shiftKey || event.ctrlKey || event.metaKey ? design.selection : [];
    select(others.includes(each.id) ? others.filter((id) => id !== each.id) : [...others, each.id]);
  };
  line.onpointerenter = () => hover(each.parent ? each : undefined);
  line.ondragstart = (event) => event.dataTransfer?.setData("application/x-layer", (dragged = each.id));
  line.ondragend = () => (dragged = "");
  line.ondragover = (event) => dragged && dragged !== each.id && (line.dataset.drop = dropPlace(event, line, each));
  line.ondragleave = () => delete line.dataset.drop;
  line.ondrop = (event) => {
    delete line.dataset.drop;
    if (!dragged || dragged === each.id) return;
    const place = dropPlace(event, line, each);
    const where = place === "into" ? place : (place === "above") === isFlowed(each) ? "before" : "after";
    change("move", "the new order", { ids: [dragged], target: each.id, where });
  };
  return line;
}

function show() {
  const root = design.face?.elements[0];
  listed = root ? [...below(root, 1), { each: root, level: 1 }] : [];
  const facts = listed.map(({ each, level }) => [each.id, level, nameOf(each), heldBy(each), !each.box, !tagOf(each).condition, !tagOf(each).repeat, isFlowed(each), each.tag]);
  if (differs(layers, facts)) refill(layers, listed.map(lineFor));
  const isChosen = (/** @type {Item} */ each) => selected().some((it) => it === each || (it.key === each.key && tagOf(it).repeat));
  [...layers.children].forEach((line, index) => (line.ariaSelected = String(Boolean(listed[index] && isChosen(listed[index].each)))));
  const active = layers.children[listed.findIndex(({ each }) => each.id === design.selection.at(-1))];
  if ((layers.getAttribute("aria-activedescendant") ?? "") !== (active?.id ?? "")) active?.scrollIntoView({ block: "nearest" });
  layers.setAttribute("aria-activedescendant", active?.id ?? "");
}

layers.onpointerleave = () => hover(undefined);
layers.addEventListener("keydown", (event) => {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Enter") canvas.focus();
  if (!way) return;
  event.preventDefault();
  const index = listed.findIndex(({ each }) => each.id === design.selection.at(-1));
  const next = listed[Math.max(0, index + way)]?.each.id;
  if (event.altKey && index >= 0) reorder(isFlowed(listed[index].each) ? way : -way);
  else if (next) select([...(event.shiftKey ? design.selection.filter((id) => id !== next) : []), next]);
});
onDesign(show);
