// The tools over the canvas.

import { glyph, glyphButton, make } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { ADDERS, SHAPE_ADDERS } from "./adding.js";
import { drawCanvas, view } from "./canvas.js";
import { showKeys } from "./keys.js";
import { design, isEditable, onDesign, redraw } from "./model.js";

/**
 * @param {string} label
 * @param {string} tag
 * @param {(() => unknown) | undefined} onclick
 */
const tool = (label, tag, onclick) =>
  make("button", { class: "bare tool", "aria-label": `Add ${label.toLowerCase()}`, title: `Add ${label.toLowerCase()}`, onclick }, glyph(GLYPHS[tag]), make("span", {}, label));

/** @type {HTMLElement} */
const shapes = make("div", { class: "menu", popover: "auto" }, SHAPE_ADDERS.map(({ label, tag, add }) => tool(label, label === "Star" ? "icon" : tag, () => (shapes.hidePopover(), add()))));
const shapeTool = Object.assign(tool("Shape", "ellipse", undefined), { popoverTargetElement: shapes });
shapes.addEventListener("beforetoggle", () => {
  const { left, bottom } = shapeTool.getBoundingClientRect();
  Object.assign(shapes.style, { left: `${left}px`, top: `${bottom + 4}px` });
});
const adders = [
  tool("Text", "text", ADDERS.Text),
  tool("Picture", "image", ADDERS.Picture),
  tool("Icon", "icon", ADDERS.Icon),
  shapeTool,
  tool("Row", "row", ADDERS.Row),
  tool("Column", "column", ADDERS.Column),
];
const sourceToggle = glyphButton("Show the source", GLYPHS.source, () => ((design.sourceShown = !design.sourceShown), redraw()));
const safeToggle = glyphButton("Show the safe zone", GLYPHS.safe, () => ((view.safeZone = !view.safeZone), redraw()));

/** @param {number} times */
function zoom(times) {
  view.zoom = Math.max(1, Math.min(4, view.zoom * times));
  drawCanvas();
}

export const toolbar = make(
  "div",
  { id: "toolbar", role: "toolbar", "aria-label": "Tools" },
  make("div", {}, adders.slice(0, 4), shapes, adders.slice(4)),
  make("div", {}, safeToggle, sourceToggle, glyphButton("Keys", GLYPHS.keys, showKeys)),
);
export const zoomer = make("div", { class: "zoomer" }, glyphButton("Zoom in", GLYPHS.larger, () => zoom(1.5)), glyphButton("Zoom out", GLYPHS.smaller, () => zoom(1 / 1.5)));

onDesign(() => {
  for (const each of adders) each.disabled = !isEditable();
  sourceToggle.ariaPressed = String(design.sourceShown);
  safeToggle.ariaPressed = String(view.safeZone);
});
