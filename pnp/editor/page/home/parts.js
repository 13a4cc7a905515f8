// Small parts that several steps share.

import { make, menu, sentence } from "../dom.js";
import { problemText } from "../notices.js";
import { correct, draft, offers, update } from "./draft.js";

/** @import { Child } from "../dom.js" */

const MOST_PROBLEMS = 4;

/**
 * @param {string} label
 * @param {...(Child | Child[])} controls
 */
export const field = (label, ...controls) => make("label", { class: "field" }, make("span", {}, label), ...controls);

/**
 * A menu under its label.
 * @type {(...given: Parameters<typeof menu>) => HTMLElement}
 */
export const choice = (label, options, value, choose) => field(label, menu(label, options, value, choose));

/** @param {number[]} size */
export const millimetres = (size) => `${size.map((side) => Number(side.toFixed(1))).join(" × ")} mm`;

/** The size of the cards: one that has a name, or any other. */
export function sizeFields() {
  const size = draft.options.size ?? "";
  const isSheet = draft.source?.kind === "spreadsheet";
  const sides = offers.sizes[size || "poker"] ?? size.replace("mm", "").split("x").map(Number);
  const named = Object.keys(offers.sizes).find((name) => String(offers.sizes[name]) === String([...sides].sort((a, b) => a - b)));
  const isOwn = Boolean(size) && (!named || draft.ownSize);
  const isWide = sides[0] > sides[1];
  const resize = (/** @type {number[]} */ to) => correct({ size: `${to.join("x")}mm` });
  const options = Object.entries(offers.sizes).map(([name, each]) => [name, `${sentence(name.replace("-", " "))}, ${millimetres(each)}`]);
  if (!isSheet) options.unshift(["", "As in my files"]);
  options.push(["own", "Another size…"]);
  const choose = (/** @type {string} */ name) => {
    update({ ownSize: name === "own" });
    if (name === "own") return resize(size || isSheet ? sides : (draft.found?.decks?.[0]?.size ?? sides));
    return isWide && name ? resize([...offers.sizes[name]].reverse()) : correct({ size: name });
  };
  const side = (/** @type {string} */ label, /** @type {number} */ index) => {
    const input = make("input", { type: "number", min: "5", max: "3000", step: "any", required: true, value: String(sides[index]) });
    input.onchange = () => input.reportValidity() && resize(sides.map((each, at) => (at === index ? input.valueAsNumber : each)));
    input.name = label;
    return field(label, input);
  };
  const turn = () => (isWide && named ? correct({ size: named }) : resize([...sides].reverse()));
  const sideways = make("input", { type: "checkbox", name: "sideways", checked: isWide, onchange: turn });
  return make(
    "div",
    { class: "fields" },
    choice("Card size", options, isOwn ? "own" : size || isSheet ? (named ?? "") : "", choose),
    isOwn && [side("Width, mm", 0), side("Height, mm", 1)],
    !isOwn && isSheet && sides[0] !== sides[1] && make("label", { class: "tick" }, sideways, "Sideways"),
  );
}

/** What is wrong with the cards, or worth knowing. */
export function problemList() {
  const items = (draft.found?.problems ?? []).map((problem) =>
    make("li", { class: `problem ${problem.severity}` }, problemText(problem)),
  );
  const rest = items.splice(MOST_PROBLEMS);
  return (
    items.length > 0 &&
    make(
      "div",
      { class: "remarks" },
      make("ul", { "aria-label": "Remarks" }, items),
      rest.length > 0 && make("details", {}, make("summary", {}, `${rest.length} more`), make("ul", {}, rest)),
    )
  );
}
