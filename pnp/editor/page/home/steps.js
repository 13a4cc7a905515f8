// The steps from some cards to a game: check what was understood, choose a look, and name it.

import { differs, fill, make, plural, refill } from "../dom.js";
import { draft, leave, onDraft, update } from "./draft.js";
import { copiesOf, finishedParts } from "./finished.js";
import { lookTiles } from "./looks.js";
import { namingForm } from "./naming.js";
import { sizeFields } from "./parts.js";
import { sheetParts } from "./sheets.js";

/** @import { Source } from "./draft.js" */
/** @typedef {typeof draft.step} Step */

const NAMES = { check: "Check your cards", look: "Choose a look", name: "Name the game" };
const DROPPED = " A dropped spreadsheet is copied. To go on using the original, go back and press “Choose your cards”.";

const [heading, main, side] = [make("header"), make("div", { class: "main" }), make("aside")];
const body = make("div", { class: "body" }, make("div", { class: "column" }, heading, main, side));
const trail = make("ol", { "aria-label": "Steps" });
const back = make("button", { class: "large", onclick: () => move(-1) }, "Back");
const next = make("button", { class: "primary large", onclick: () => move(1) });
const finish = make("button", { class: "primary large" }, "Make the game");
export const steps = make("div", { class: "steps" }, body, make("footer", {}, make("div", { class: "column" }, back, trail, next, finish)));

/** @returns {Step[]} */
const stepsOf = () => (draft.source?.origin === "example" ? ["look", "name"] : draft.source?.kind === "spreadsheet" ? ["check", "look", "name"] : ["check", "name"]);

/** @param {number} by */
function move(by) {
  const step = stepsOf()[stepsOf().indexOf(draft.step) + by];
  return step ? update({ step }) : leave();
}

function total() {
  const ofSheets = draft.found?.sheets?.map((sheet) => (sheet.printed ? sheet.cards : 0));
  return (ofSheets ?? draft.found?.decks?.flatMap(({ cards }) => cards.map(copiesOf)) ?? []).reduce((sum, each) => sum + each, 0);
}

const hasPictures = () =>
  Boolean(draft.found?.sheets?.some(({ printed, columns }) => printed && columns.some(({ role }) => role.endsWith("art"))));

/**
 * What becomes of the designer's files.
 * @param {Source} source
 * @param {boolean} isBeside
 */
function aboutTheFiles({ kind, origin, name, inPlace }, isBeside) {
  if (origin === "example") return "The game gets a spreadsheet, cards.xlsx. Type your own cards over the examples and save, and the page follows.";
  if (origin === "link") return "Your cards stay in Google Sheets. pnp fetches them afresh each time you open the game.";
  if (kind !== "spreadsheet") return `${kind === "pdf" ? "The PDF is" : "The pictures are"} copied into the game’s folder. Yours are not changed.`;
  const pictures = hasPictures() && !isBeside ? " Its pictures are copied into the game’s folder: put new ones there." : "";
  if (inPlace) return `${name} stays where it is. Whenever you save it, your cards follow.${pictures}`;
  return `${name} is copied into the game’s folder. From now on, edit the copy: changes to the original will not show.${pictures}`;
}

/** @param {Source} source */
function words({ name, origin, kind }) {
  if (draft.step === "name") return [NAMES.name, "You can change its name, its look and everything on its cards later."];
  if (draft.step === "look") {
    return [NAMES.look, `These are ${origin === "example" ? "the example" : "your own"} cards. Afterwards you can move and change anything.`];
  }
  if (!draft.found) return [`Reading ${name}…`, ""];
  if (!draft.found.ok) return [`Something in ${name} needs correcting`, "Change the choices below, or mend the file itself."];
  const copy = origin === "dropped" && kind === "spreadsheet" ? DROPPED : "";
  return [`${plural(total(), "card")} in ${name}`, `This is what pnp understood. Correct anything that is wrong.${copy}`];
}

/** @param {Source} source */
function naming(source) {
  const options = { ...draft.options, look: source.kind === "spreadsheet" ? draft.look : undefined };
  const form = namingForm({
    title: source.title,
    given: { source: source.key, options, counts: draft.counts },
    button: finish,
    made: leave,
    beside: source.ownFolder ? { folder: source.ownFolder, suggested: hasPictures() } : undefined,
    remark: (isBeside) => aboutTheFiles(source, isBeside),
  });
  form.oninput = () => (source.title = form.querySelector("input")?.value.trim() || source.title);
  return form;
}

onDraft(() => {
  const { source, step, found, busy } = draft;
  const isNew = differs(steps, source?.key, step);
  if (!source) return;
  const all = stepsOf();
  const [title, about] = words(source);
  steps.dataset.step = step === "check" ? source.kind : step;
  steps.ariaBusy = String(busy);
  refill(heading, make("h2", { tabIndex: -1 }, title), make("p", {}, about));
  fill(trail, all.map((each) => make("li", { "aria-current": each === step ? "step" : undefined }, NAMES[each])));
  fill(next, `Next: ${NAMES[all[all.indexOf(step) + 1]]?.toLowerCase()}`).disabled = !found?.ok || !total();
  [next.hidden, finish.hidden] = [step === "name", step !== "name"];
  if (isNew) (fill(main, step === "name" && naming(source)), fill(side), body.scrollTo(0, 0));
  if (isNew && step !== "name") setTimeout(() => heading.querySelector("h2")?.focus());
  if (!found || busy || step === "name") return;
  if (step === "look") {
    const tiles = lookTiles();
    if (!tiles.isConnected) fill(main, tiles);
    refill(side, sizeFields());
    return;
  }
  const [inMain, inSide] = source.kind === "spreadsheet" ? sheetParts() : finishedParts(source.kind);
  refill(main, inMain);
  refill(side, inSide);
});
