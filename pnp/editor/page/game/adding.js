// The dialog that adds a deck, tokens, a board, a die, a box or a rulebook.

import { fill, glyph, make } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { openDialog } from "../notices.js";
import { Refusal } from "../server.js";
import { fieldLine } from "./form.js";
import { Kept, holding } from "./kept.js";
import { forms, openPage, setup, write } from "./model.js";
import { problemBox } from "./rows.js";
import { sourceChooser } from "./source.js";

/** @import { Field, Kind } from "./model.js" */
/** @import { Context } from "./inputs.js" */

const ASKED = ["title", "size", "shape", "orientation", "holds", "sleeved", "dice", "stickers"];

/** @param {Partial<Kind> | undefined} kind */
export const kindGlyph = (kind) => glyph(kind?.glyph ?? GLYPHS.spreadsheet);

/**
 * A kind's fields. Which way up a piece can be depends on its shape.
 * @param {string[]} sections
 * @param {Record<string, any>} settings
 * @returns {Field[]}
 */
export function fieldsOf(sections, settings) {
  const ways = { hex: ["flat", "pointy"], rectangle: ["portrait", "landscape"] }[String(settings.shape ?? "rectangle")];
  const fields = sections.flatMap((name) => forms.sections[name]);
  return fields.map((field) => (field.key === "orientation" ? { ...field, choices: ways ?? [], apart: !ways && !settings.orientation } : field));
}

/**
 * The other settings that must change with a shape, since a circle has one size and no way up.
 * @param {Kind} kind
 * @param {Record<string, any>} settings
 * @param {string} shape
 */
export function withShape(kind, settings, shape) {
  const size = String(settings.size ?? kind.size);
  const [, width, height, unit] = /^([\d.]+) *[a-z"]* *[x×] *([\d.]+) *([a-z"]*)$/.exec(size) ?? [];
  const sides = forms.sizes[size] ?? [Number(width ?? 0), Number(height ?? 0)];
  return { shape, orientation: null, ...(shape !== "rectangle" && sides[0] !== sides[1] && { size: `${Math.min(...sides)}${unit || "mm"}` }) };
}

/**
 * What a component's inputs choose from.
 * @param {Kind | undefined} kind
 * @returns {Context}
 */
export function contextOf(kind) {
  const pieces = setup.parts.filter((part) => part.kind);
  const isBox = (/** @type {typeof pieces[0]} */ part) => forms.kinds[part.kind].holds;
  return {
    kind,
    choices: {
      components: pieces.filter((part) => kind?.holds && !forms.kinds[part.kind][kind.outer ? "outer" : "holds"]).map((part) => [part.name, part.title]),
      boxes: pieces.filter((part) => kind?.paged && isBox(part)).map((part) => [part.name, `To fit in “${part.title}”`]),
    },
  };
}

export function addPiece() {
  const tile = (/** @type {[string, Kind]} */ [name, kind]) =>
    make("button", { onclick: () => (dialog.close(), describe(name, kind)) }, kindGlyph(kind), make("strong", {}, kind.label), make("small", {}, kind.about));
  const dialog = openDialog("Add to the game", make("div", { class: "tiles" }, Object.entries(forms.kinds).map(tile)));
  dialog.classList.add("setup");
}

/**
 * @param {string} name
 * @param {Kind} kind
 */
function describe(name, kind) {
  const titles = setup.parts.map((part) => part.title);
  const title = [kind.title, ...titles.map((_, index) => `${kind.title} ${index + 2}`)].find((each) => !titles.includes(each));
  const decks = setup.parts.filter((part) => forms.kinds[part.kind]?.deck).map((part) => part.name);
  /** @type {Record<string, any>} */
  const settings = { kind: name, title, size: kind.size || null, ...kind.start, ...(kind.holds && !kind.outer && { holds: decks }) };
  /** @type {object | null} */
  let source = {};
  const [kept, form, faults] = [new Kept(), make("div", { class: "form" }), make("div", { role: "alert" })];
  const button = make("button", { class: "primary", onclick: add }, "Add");
  const chooser = kind.sections.includes("source") && sourceChooser(kind, (chosen) => ((source = chosen), draw()));

  function draw() {
    const fields = fieldsOf(kind.sections, settings).filter((field) => ASKED.includes(field.key) && !field.apart);
    const set = (/** @type {string} */ key) => (/** @type {any} */ value) => (Object.assign(settings, key === "shape" ? withShape(kind, settings, value) : { [key]: value }), draw());
    holding(form, fields.map((field) => fieldLine(kept, field.key, field, settings[field.key] ?? undefined, set(field.key), contextOf(kind))));
    button.disabled = !source || (kind.holds && !kind.outer && !settings.holds?.length);
  }

  async function add() {
    const given = Object.fromEntries(Object.entries({ ...settings, ...source }).filter(([, value]) => value !== null));
    button.disabled = true;
    try {
      const added = await write("add", `adding ${settings.title ?? kind.title}`, { settings: given });
      dialog.close();
      openPage(`part:${added.name}`);
    } catch (problem) {
      if (!(problem instanceof Refusal)) throw problem;
      fill(faults, problem.problems.slice(0, 2).map(problemBox));
      draw();
    }
  }

  draw();
  const back = make("button", { onclick: () => (dialog.close(), addPiece()) }, "Back");
  const rows = chooser && [make("h3", {}, "Where its rows come from"), chooser.element];
  const dialog = openDialog(`Add: ${kind.label.toLowerCase()}`, form, rows, faults, make("div", { class: "buttons" }, back, button));
  dialog.classList.add("setup");
  if (chooser) dialog.ondrop = chooser.drop;
  form.querySelector("input")?.select();
}
