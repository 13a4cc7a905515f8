// What would be printed or exported, before anything is written.

import { differs, fill, make, plural, refill, sentence } from "../dom.js";
import { pictureOf, state } from "../store.js";
import { HOME, choose, errorsIn, hasNoPieces, onPrinting, optionsOf, printing } from "./model.js";
import { problemList } from "./problems.js";
import { markPrinted } from "./record.js";

/** @import { Job, Plan, Pull, Target } from "./model.js" */

const PAGE_WIDTH = 150;
const PIECE_WIDTH = 96;
const FIRST_PAGES = 4;
const REASONS = /** @type {Record<string, string>} */ ({
  changed: "the old version",
  removed: "no longer in the game",
  fewer: "spare",
});
export const plan = make("div", { class: "plan" });

/** @param {{sheets?: number, flip?: string | null, cuts?: number, machine_sheets?: number}} file */
export function sheetsText({ sheets, flip, cuts, machine_sheets: byMachine }) {
  if (!sheets) return "On the other side of the fronts";
  const sides = flip ? `two-sided, turned on the ${flip} edge` : "one-sided";
  return [plural(sheets, "sheet"), sides, cuts && plural(cuts, "cut"), byMachine && "cut by machine"].filter(Boolean).join(" · ");
}

/** @param {Job} job */
function jobSection(job) {
  const page = (/** @type {Job["pages"][0]} */ { digest, width, height }, /** @type {number} */ index) => {
    const label = job.flip ? `Sheet ${Math.floor(index / 2) + 1}, ${index % 2 ? "back" : "front"}` : `Page ${index + 1}`;
    const size = { width: PAGE_WIDTH, height: Math.round((PAGE_WIDTH * height) / width) };
    return make(
      "figure",
      {},
      make("img", { loading: "lazy", alt: "", ...size, src: pictureOf(digest, PAGE_WIDTH * 1.5) }),
      make("figcaption", {}, label),
    );
  };
  const showAll = () => fill(pages, job.pages.map(page)).focus();
  const rest = job.pages.length > FIRST_PAGES && make("button", { onclick: showAll }, `All ${job.pages.length} pages`);
  const pages = make("div", { class: "pages", tabIndex: -1 }, job.pages.slice(0, FIRST_PAGES).map(page), rest);
  return make(
    "section",
    { class: "job" },
    make("h3", {}, job.title, make("small", {}, [sheetsText(job), job.stock].filter(Boolean).join(" · "))),
    pages,
  );
}

/** @param {Pull[]} pull */
function pullList(pull) {
  const line = (/** @type {Pull} */ each) =>
    make(
      "li",
      {},
      `${each.copies} × ${each.name} `,
      make("small", {}, `${each.component}: ${REASONS[each.reason]}${each.text && `, which reads “${each.text}”`}`),
    );
  return (
    pull.length > 0 &&
    make("section", { class: "panel pull" }, make("h3", {}, "Take these out of the game"), make("ul", {}, pull.map(line)))
  );
}

/**
 * @param {string} title
 * @param {string} words
 * @param {HTMLElement | false} [button]
 */
const heading = (title, words, button) =>
  make("header", {}, make("div", {}, make("h2", {}, title), words && make("p", {}, words)), button);

/** @param {Plan} found */
function homeParts({ jobs, pull, problems, paper }) {
  const errors = errorsIn(problems);
  const sheets = `${plural(
    jobs.reduce((sum, job) => sum + job.sheets, 0),
    "sheet",
  )} of ${paper} paper`;
  if (hasNoPieces()) return [heading("Which pieces?", "Tick some, or type their names.")];
  if (errors.some((each) => each.code === "no-record")) {
    const mark = make("button", { onclick: () => markPrinted() }, "Mark as printed…");
    return [
      heading("Nothing is marked as printed yet", "pnp finds what has changed by comparing the game with what you marked.", mark),
    ];
  }
  let top = heading(sheets, pull.length ? "" : "This is what will be printed.");
  if (errors.length && jobs.length && optionsOf(HOME).draft)
    top = heading(`A draft, on ${sheets}`, "Faulty pieces are marked, or left out.");
  else if (errors.length) {
    const draft = jobs.length > 0 && make("button", { onclick: () => choose({ draft: true }) }, "Print a draft anyway");
    top = heading(`${plural(errors.length, "error")} to put right first`, "", draft);
  } else if (!jobs.length) {
    const why = optionsOf(HOME).changed ? "What you marked as printed has all that the game needs." : "Every quantity is 0.";
    top = heading("Nothing needs printing", why);
  }
  return [top, problemList(problems), pullList(pull), ...jobs.map(jobSection)];
}

/** @param {Target} target */
function exportParts(target) {
  const errors = errorsIn(state.drawn?.problems);
  const pieces = (state.drawn?.components ?? [])
    .filter((each) => each.pieces.length)
    .map(({ title, copies, traits, pieces: [first] }) =>
      make(
        "figure",
        {},
        make("img", { loading: "lazy", alt: "", src: pictureOf(first.front, PIECE_WIDTH) }),
        make("figcaption", {}, title, make("small", {}, plural(copies, traits.noun))),
      ),
    );
  return [
    heading(errors.length ? `${plural(errors.length, "error")} to put right first` : sentence(target.title), target.about),
    problemList(errors),
    target.caution && make("p", { class: "panel caution" }, target.caution),
    make("div", { class: "pieces" }, pieces),
    target.caution &&
      make("p", { class: "quiet" }, `If ${target.title} cannot take one of these, it is left out, and you are told why.`),
  ];
}

onPrinting(() => {
  const target = printing.form?.targets.find((each) => each.name === printing.target);
  plan.ariaBusy = String(!target && printing.planning);
  if (!differs(plan, printing.target, target ? state.drawn?.version : [printing.plan, hasNoPieces(), optionsOf(HOME).draft]))
    return;
  refill(
    plan,
    target
      ? exportParts(target)
      : printing.plan
        ? homeParts(printing.plan)
        : make("p", { class: "quiet" }, "Fitting the pieces to the paper…"),
  );
});
