// The page of one component or table: its size, its rows and its other settings.

import { make, plural } from "../dom.js";
import { askUser } from "../notices.js";
import { go, pictureOf, state } from "../store.js";
import { styleLines } from "./about.js";
import { contextOf, fieldsOf, withShape } from "./adding.js";
import { rowsParts } from "./component-rows.js";
import { fieldLine, main, rare, settingLines, strays } from "./form.js";
import { lookLine } from "./looks.js";
import { changeIn, forms, openPage, setup, valueAt, write } from "./model.js";
import { rulebookText } from "./rulebook.js";

/** @import { Component } from "../store.js" */
/** @import { Kind, Part } from "./model.js" */
/** @import { Kept } from "./kept.js" */

const PICTURE_HEIGHT = 170;
const MOST_PICTURES = 8;

/**
 * Some fronts, each of which leads to its design.
 * @param {Kept} kept
 * @param {string} [name] of a component. Without it, there is one of each.
 */
export function pictures(kept, name) {
  const { components = [], shapes = [] } = state.drawn ?? {};
  const pieces = components.filter((it) => !name || it.name === name).flatMap((it) => it.pieces.slice(0, name ? MOST_PICTURES : 1).map((piece) => ({ it, piece })));
  const shown = pieces.slice(0, MOST_PICTURES).map(({ it, piece }) => ({ component: it.name, key: piece.key, name: piece.name, front: piece.front, box: shapes[piece.shape].box }));
  return kept.part("pictures", "div.pictures", shown, () =>
    shown.map(({ component, key, name, front, box: [, , width, height] }) => {
      const scale = Math.min(PICTURE_HEIGHT / height, (1.5 * PICTURE_HEIGHT) / width, 3.4);
      const image = make("img", { src: pictureOf(front, width * scale * 1.5), alt: name, width: width * scale, height: height * scale });
      return make("button", { class: "bare", title: `Design ${name}`, onclick: () => go("design", { component, key }) }, image);
    }),
  );
}

/**
 * @param {Component} drawn
 * @param {Kind} kind
 */
function amountOf({ pieces, copies, inside }, kind) {
  if (inside) return `${inside.map(Math.round).join(" × ")} mm`;
  if (kind.paged) return plural(pieces.length, "page");
  return kind.plural && copies !== 1 ? `${copies} ${kind.plural}` : plural(copies, kind.noun);
}

/** @param {Part} part */
async function remove(part) {
  const question = "Its checks go with it. Its spreadsheet, text and designs stay in the game’s folder, and Undo brings it back.";
  if ((await askUser(`Remove ${part.title}?`, question, ["Cancel", "Remove"])) !== "Remove") return;
  await write("remove", `removing ${part.title}`, { name: part.name });
  openPage("about");
}

/**
 * @param {Kept} kept
 * @param {Part} part
 */
function settingsParts(kept, part) {
  const [kind, settings] = [forms.kinds[part.kind], valueAt(part.path)];
  const known = fieldsOf(kind?.sections ?? ["source"], settings);
  const ofRows = forms.sections.source.filter((field) => known.includes(field));
  const wrongKind = settings.kind && !forms.kinds[settings.kind] ? [{ key: "kind", label: "Kind", control: "choice", choices: Object.keys(forms.kinds), main: true }] : [];
  const fields = [...wrongKind, ...strays(settings, known), ...known.filter((field) => !ofRows.includes(field))];
  const decks = setup.parts.filter((each) => forms.kinds[each.kind]?.deck);
  const ofDecks = new Map(decks.flatMap((deck) => deck.columns).map((column) => [column.label, column]));
  const context = { ...contextOf(kind), columns: kind?.outer ? [...ofDecks.values()] : part.columns };
  const files = { templates: setup.templates.map((name) => [name, name.replace(".xml.j2", "")]), markdown: setup.markdown.map((name) => [name, name]) };
  Object.assign(context.choices ?? {}, files);
  const reshape = (/** @type {string} */ shape) =>
    changeIn("changing the shape", part.path, withShape(kind, valueAt(part.path), shape));
  const lines = main(fields).flatMap((field) =>
    field.key === "shape" ? fieldLine(kept, "shape", field, settings.shape, reshape) : settingLines(kept, part.path, [field.key === "title" ? { ...field, default: part.title } : field], context),
  );
  const look = kind?.look && kept.part("look", "div.field", [part.look, part.title], () => [
    make("span", {}, "Look"),
    make("div", {}, lookLine(part)),
  ]);
  const style = kind && styleLines(kept, [...part.path, "style"], valueAt(["style"]));
  const forRows = main(ofRows).filter((field) => field.key in settings || (field.key === "copies" ? !kind?.whole : part.columns.length));
  return [
    kind && pictures(kept, part.name),
    kept.group("main", "section.form", lines, look),
    ofRows.length > 0 && kept.group("rows", "section.form", rowsParts(kept, part), settingLines(kept, part.path, forRows, context)),
    style && kept.folded("style", "Its own colours and fonts", style.main, style.rare),
    kept.folded("more", "More settings", settingLines(kept, part.path, rare([...fields, ...ofRows]), context)),
  ];
}

/**
 * @param {Kept} kept
 * @param {Part} part
 */
export function componentPage(kept, part) {
  const drawn = state.drawn?.components.find((each) => each.name === part.name);
  const kind = forms.kinds[part.kind];
  const count = kind && drawn && amountOf(drawn, kind);
  const tabs = kept.element("tabs", "div");
  const isText = Boolean(part.text) && !tabs.dataset.settings;
  const tab = (/** @type {string} */ words, /** @type {string} */ settings) =>
    make("button", { class: "bare", "aria-pressed": isText === !settings, onclick: () => ((tabs.dataset.settings = settings), setup.redraw()) }, words);
  const heading = kept.part("heading", "header", [part.title, count, isText], () => [
    make("h2", {}, part.title, " ", make("small", {}, count || (kind ? "" : "a table, which is not printed"))),
    part.text && make("div", { class: "tabs" }, tab("Text", ""), tab("Set up", "yes")),
    !isText && make("button", { onclick: () => remove(part) }, "Remove…"),
    kind && make("button", { class: "primary", onclick: () => go("design", { component: part.name }) }, kind.paged ? "Design the cover" : "Design"),
  ]);
  const notes = [
    ...(part.unused ? ["The variant that is switched on leaves this out."] : []),
    ...part.changed.map(({ variant, keys }) => `The variant “${variant}” is switched on, and has its own: ${keys.join(", ").replaceAll("_", " ")}.`),
  ];
  return [heading, ...notes.map((words) => kept.text("p.remark", words)), ...(isText ? rulebookText(kept, part) : settingsParts(kept, part))];
}
