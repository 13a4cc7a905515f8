// What was understood of finished cards: their backs, quantities and size, and a PDF's grid.

import { fill, make, plural, sentence, svg } from "../dom.js";
import { correct, draft, draw, update } from "./draft.js";
import { choice, field, millimetres, problemList, sizeFields } from "./parts.js";

/** @import { Card, Deck, Drawn, Page } from "./draft.js" */

/** @type {Record<string, string[][]>} */
const BACKS = {
  pictures: [
    ["", "As their names say"],
    ["none", "There are none"],
    ["alternate", "Each front is followed by its back"],
  ],
  pdf: [
    ["", "As pnp finds them"],
    ["none", "There are none"],
    ["alternate", "On every second page"],
    ["long", "Every second page, turned on the long edge"],
    ["short", "Every second page, turned on the short edge"],
    ["same", "Every second page, not mirrored"],
    ["fold", "On the other half of each page"],
  ],
};
const MOST_PAGES = 500;

/** Pictures that were drawn, or are being: they outlast the redrawing of the step. @type {Map<string, HTMLElement>} */
const kept = new Map();
/** @type {WeakMap<Element, () => unknown>} */
const waiting = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) waiting.get(target)?.();
});
let keptFor = "";

/**
 * A place for pictures that are asked for once it is in view.
 * @param {unknown[]} facts all that they depend on
 * @param {(wanted: () => boolean) => Promise<Node[] | null>} pictures
 */
function lazily(facts, pictures) {
  const key = JSON.stringify(facts);
  const holder = kept.get(key) ?? make("div", { class: "pictures" });
  kept.set(key, holder);
  if (holder.firstChild) return holder;
  waiting.set(holder, async () => {
    watcher.unobserve(holder);
    const drawn = await pictures(() => holder.isConnected && !holder.firstChild);
    if (drawn) fill(holder, drawn);
  });
  watcher.observe(holder);
  return holder;
}

/** @param {Card} card */
export const copiesOf = (card) => draft.counts[card.front.src] ?? card.count;

/** @type {(deck: Deck, index: number) => HTMLElement} */
function deckPart(deck, index) {
  const items = deck.cards.map((card, number) => {
    const pictures = lazily([card.front, card.back, deck.size], async (wanted) => {
      /** @type {Drawn | undefined} */
      const drawn = (await draw("home.cards", { deck: index, numbers: [number] }, wanted))?.cards[0];
      const back = drawn?.back ? [make("img", { class: "back", src: drawn.back, alt: `The back of ${card.name}` })] : [];
      return drawn ? [make("img", { src: drawn.front, alt: card.name }), ...back] : null;
    });
    pictures.style.aspectRatio = deck.size.join("/");
    const copies = make("input", { type: "number", min: "0", max: "999", required: true, "aria-label": `Copies of ${card.name}` });
    copies.value = String(copiesOf(card));
    copies.onchange = () => copies.reportValidity() && update({ counts: { ...draft.counts, [card.front.src]: copies.valueAsNumber } });
    const name = make("span", { title: card.name }, card.name);
    return make("li", { class: copiesOf(card) ? "" : "off" }, pictures, name, make("label", {}, "×", copies));
  });
  const total = deck.cards.reduce((sum, card) => sum + copiesOf(card), 0);
  const facts = [plural(total, "card"), millimetres(deck.size), deck.cards.some(({ back }) => back) ? "with backs" : "no backs"];
  const heading = make("header", {}, make("h3", {}, sentence(deck.title)), make("span", { class: "quiet" }, facts.join(" · ")));
  return make("section", {}, heading, make("ul", { class: "cards" }, items));
}

/** @param {Page} page */
const gridOver = (page) =>
  svg(
    "svg",
    { viewBox: `0 0 ${page.size.join(" ")}`, role: "img", "aria-label": `${plural(page.cells.length, "card")} on page ${page.number}` },
    ...page.cells.map(([x, y, width, height]) => svg("rect", { x, y, width, height })),
  );

const pageNumbers = () => Array.from({ length: Math.min(draft.found?.page_count ?? 0, MOST_PAGES) }, (_, index) => index + 1);

function pagesPart() {
  const numbers = pageNumbers();
  const chosen = draft.options.pages?.split(",").map(Number) ?? numbers;
  const items = numbers.map((number) => {
    const page = draft.found?.pages?.find((each) => each.number === number);
    const checked = chosen.includes(number);
    const onchange = () => correct({ pages: numbers.filter((each) => chosen.includes(each) !== (each === number)).join(",") });
    const picture = lazily([number], async (wanted) => {
      const drawn = await draw("home.page", { number }, wanted);
      return drawn && [make("img", { src: drawn.picture, alt: "" })];
    });
    const isUsed = page && page.role !== "skipped";
    const tick = make("input", { type: "checkbox", "aria-label": `Page ${number}`, checked, disabled: checked && chosen.length < 2, onchange });
    const words = make("small", {}, isUsed ? page.role : checked ? "no cards" : "left out");
    return make(
      "li",
      { class: isUsed ? page.role : "off" },
      make("div", { class: "paper" }, picture, isUsed && gridOver(page)),
      make("label", { class: "tick" }, tick, `Page ${number}`, words),
    );
  });
  const heading = make("header", {}, make("h3", {}, "Pages"), make("span", { class: "quiet" }, "Each frame is cut out as a card."));
  return make("section", {}, heading, make("ul", { class: "pages" }, items));
}

function gridFields() {
  const found = draft.found?.pages?.find(({ grid }) => grid)?.grid ?? [3, 3];
  const grid = draft.options.grid?.split("x").map(Number) ?? found;
  const setWay = (/** @type {string} */ way) => correct({ grid: way ? grid.join("x") : undefined });
  const inputs = ["Across", "Down"].map((name, index) => {
    const input = make("input", { type: "number", name, min: "1", max: "30", required: true, value: String(grid[index]) });
    input.onchange = () => input.reportValidity() && correct({ grid: grid.map((each, at) => (at === index ? input.value : each)).join("x") });
    return field(name, input);
  });
  const way = choice("Cards on a page", [["", "As pnp finds them"], ["own", "As I say…"]], draft.options.grid ? "own" : "", setWay);
  return make("div", { class: "fields" }, way, draft.options.grid && inputs);
}

/** @param {"pictures" | "pdf"} kind */
function backsField(kind) {
  const backs = draft.options.backs ?? "";
  const sides = draft.found?.decks?.flatMap(({ cards }) => cards.flatMap(({ front, back }) => (back ? [front, back] : [front]))) ?? [];
  const files = sides.map(({ src }) => src.replace(/^.*?\.zip#/i, ""));
  const pages = pageNumbers().map(String);
  const named = new Set([...(kind === "pdf" ? pages : files), ...(BACKS[kind].some(([value]) => value === backs) ? [] : [backs])]);
  const group = make(
    "optgroup",
    { label: "The same for every card" },
    [...named].map((value) => make("option", { value }, kind === "pdf" ? `Page ${value}` : value)),
  );
  return make("div", { class: "fields" }, choice("Backs", [...BACKS[kind], group], backs, (value) => correct({ backs: value })));
}

/**
 * The main part of the step, and the part beside it.
 * @param {"pictures" | "pdf"} kind
 */
export function finishedParts(kind) {
  if (keptFor !== draft.source?.key) (kept.clear(), watcher.disconnect());
  keptFor = draft.source?.key ?? "";
  return [
    [kind === "pdf" && pagesPart(), ...(draft.found?.decks ?? []).map(deckPart)],
    [sizeFields(), kind === "pdf" && gridFields(), backsField(kind), problemList()],
  ];
}
