// The Game view: a list of pages on the left, and one of them beside it.

import { differs, fill, glyph, loadStyle, make, menu, refill } from "../dom.js";
import { aboutPage, filePage, stylePage } from "../game/about.js";
import { addPiece, kindGlyph } from "../game/adding.js";
import { checksPage } from "../game/checks.js";
import { componentPage, pictures } from "../game/component.js";
import { Kept, holding } from "../game/kept.js";
import { forms, isTable, openPage, setup, valueAt } from "../game/model.js";
import { pageOf, problemList } from "../game/problems.js";
import { choiceWords, variantsPage } from "../game/variants.js";
import { wordsPage } from "../game/words.js";
import { GLYPHS } from "../glyphs.js";
import { Refusal, ask } from "../server.js";
import { state } from "../store.js";

await Promise.all([loadStyle("/editor/design/design.css"), loadStyle("/editor/game/game.css")]);

/** @type {Record<string, {label: string, path: string, build: (kept: Kept) => import("../dom.js").Child[]}>} */
const PAGES = {
  about: { label: "About the game", path: "M10 3a7 7 0 100 14 7 7 0 000-14zM10 9v4.5M10 6.5h.01", build: aboutPage },
  style: { label: "Colours and fonts", path: "M10 3c3 4 5 6.2 5 9a5 5 0 01-10 0c0-2.8 2-5 5-9z", build: (kept) => stylePage(kept, pictures(kept)) },
  words: { label: "Icons and keywords", path: GLYPHS.icon, build: wordsPage },
  checks: { label: "Checks", path: "M4 10.5l4 4 8-9", build: checksPage },
  variants: { label: "Ways to play", path: "M10 17v-6M10 11L5 6V3M10 11l5-5V3", build: variantsPage },
  file: { label: "Settings file", path: GLYPHS.source, build: filePage },
};

const nav = make("nav", { "aria-label": "Pages" });
const page = make("div", { class: "page" });
const middle = make("div", { class: "middle" });
const keptProblems = new Kept();
let kept = new Kept();
/** The facts that `setup` was last read for. */
let known = "";
let asked = "";

function drawNav() {
  const faulty = new Set((state.drawn?.problems ?? []).filter((each) => each.severity === "error").map(pageOf));
  const parts = state.settings?.values ? setup.parts : [];
  if (!differs(nav, setup.page, [...faulty], choiceWords(), parts.map((part) => [part.name, part.title, part.kind]), !state.settings?.values)) return;
  /** @type {(name: string, label: string, drawing: Element) => HTMLElement} */
  const link = (name, label, drawing) =>
    make(
      "button",
      { class: "bare", "aria-current": name === setup.page ? "page" : undefined, disabled: !state.settings?.values && name !== "file", onclick: () => openPage(name) },
      drawing,
      make("span", {}, label, name === "variants" && make("small", {}, choiceWords())),
      faulty.has(name) && make("i", { class: "mark", role: "img", "aria-label": "has a problem" }, "!"),
    );
  const links = Object.entries(PAGES).map(([name, { label, path }]) => link(name, label, glyph(path)));
  const partLink = (/** @type {typeof parts[0]} */ part) => link(`part:${part.name}`, part.title, kindGlyph(forms.kinds[part.kind]));
  const pages = Object.entries(PAGES).map(([value, { label }]) => make("option", { value }, label));
  const pieces = parts.map((part) => make("option", { value: `part:${part.name}` }, part.title));
  const all = [make("optgroup", { label: "Game" }, pages), make("optgroup", { label: "Pieces" }, pieces)];
  refill(
    nav,
    links.slice(0, -1),
    make("h3", {}, "Pieces"),
    parts.filter((part) => part.kind).map(partLink),
    menu("Page", all, setup.page, openPage),
    make("button", { class: "add", disabled: !state.settings?.values, onclick: addPiece }, glyph(GLYPHS.larger), "Add a piece"),
    parts.some((part) => !part.kind) && [make("h3", {}, "Tables"), ...parts.filter((part) => !part.kind).map(partLink)],
    links.slice(-1),
  );
}

/** Learns what the server knows of the game as it now is, and then draws. */
async function draw() {
  const facts = JSON.stringify([state.game?.folder, state.game?.choice, state.settings?.hash, state.drawn?.version]);
  if (setup.saving) return;
  if (facts !== known && state.settings?.values) {
    if (facts === asked) return;
    asked = facts;
    const found = await ask("setup.describe").catch((problem) => (problem instanceof Refusal ? {} : Promise.reject(problem)));
    if (facts !== asked) return;
    Object.assign(setup, found);
    [known, asked] = [facts, ""];
    return draw();
  }
  const part = setup.parts.find((each) => `part:${each.name}` === setup.page && isTable(valueAt(each.path)));
  setup.page = !state.settings?.values ? "file" : part || setup.page in PAGES ? setup.page : "about";
  if (differs(page, setup.page, state.game?.folder)) [kept, page.scrollTop] = [new Kept(), 0];
  drawNav();
  holding(page, part && setup.page !== "file" ? componentPage(kept, part) : PAGES[setup.page].build(kept));
  holding(middle, [page, problemList(keptProblems)]);
}

setup.redraw = draw;
// What is being typed in is not drawn again until it is left.
page.addEventListener("focusout", () => setTimeout(draw));

/**
 * @param {HTMLElement} root
 * @param {URLSearchParams} place may name a `component` or a `page`, or ask to `add` one
 */
export async function show(root, place) {
  if (!root.firstChild) fill(root, nav, middle).classList.add("setup");
  if (differs(root, state.game?.folder)) Object.assign(setup, { page: "about", parts: [], checks: [] });
  setup.page = place.get("page") ?? setup.page;
  if (place.has("component")) setup.page = `part:${place.get("component")}`;
  await draw();
  if (place.has("add") && state.settings?.values) addPiece();
}
