// What the last build or export made, or why it made nothing.

import { differs, make, plural, refill } from "../dom.js";
import { ask } from "../server.js";
import { HOME, onPrinting, optionsOf, printing } from "./model.js";
import { sheetsText } from "./plan.js";
import { problemList } from "./problems.js";
import { markPrinted } from "./record.js";

/** @import { MadeFile, Markup, Result } from "./model.js" */

const TAGS = ["p", "ul", "ol", "li", "strong", "em", "code", "table", "thead", "tbody", "tr", "th", "td"];
export const result = make("section", { class: "panel result", "aria-label": "Result", hidden: true });

/** @param {number | null} number */
const open = (number) => () => ask("finish.open", { number });

/**
 * @param {MadeFile} file
 * @param {string} words
 */
function fileLine(file, words = "") {
  const button = file.open !== null && make("button", { "aria-label": `Open ${file.path}`, onclick: open(file.open) }, "Open");
  return make("li", {}, make("strong", {}, file.path), make("span", {}, words), button);
}

/**
 * @param {Markup} part
 * @returns {Node | string | false}
 */
function built(part) {
  if (typeof part === "string") return part;
  const [tag, children] = part;
  const [first, ...rest] = children;
  if (tag === "p" && typeof first === "string" && first.startsWith("[ ] ")) {
    return make("label", { class: "tick" }, make("input", { type: "checkbox" }), make("span", {}, first.slice(4), rest.map(built)));
  }
  return (
    tag !== "h1" && make(/** @type {"p"} */ (TAGS.includes(tag) ? tag : tag === "h2" ? "h3" : "span"), {}, children.map(built))
  );
}

const sizeText = (bytes = 0) =>
  bytes >= 999_500 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.max(1, Math.round(bytes / 1e3))} kB`;

/** @param {Result} made */
function buildParts(made) {
  const words = (/** @type {MadeFile} */ file, /** @type {number} */ index) =>
    !index ? "Read this first: what to print on, and how to cut" : file.optional ? "For reading on a screen" : sheetsText(file);
  const extras = made.files.filter((file) => !file.pages);
  const mark = make("button", { onclick: () => markPrinted(made) }, "Mark as printed…");
  return [
    make(
      "ul",
      { class: "files" },
      made.files.filter((file) => file.pages).map((file, index) => fileLine(file, `${words(file, index)} (${sizeText(file.bytes)})`)),
    ),
    extras.length > 0 && folded(`${plural(extras.length, "file")} for a cutting machine`, extras),
    made.inkSaved !== null && make("p", {}, `Line art saves about ${Math.round(made.inkSaved * 100)}% of the ink.`),
    make(
      "footer",
      {},
      make(
        "p",
        {},
        made.files.length
          ? ["Print at ", make("strong", {}, "Actual size"), " or 100%."]
          : "Once the old pieces are out, mark the game as printed.",
      ),
      printing.marked === made.number ? make("strong", { class: "fine" }, "Marked as printed") : mark,
    ),
  ];
}

/**
 * @param {string} title
 * @param {MadeFile[]} files
 */
const folded = (title, files) =>
  make(
    "details",
    {},
    make("summary", {}, title),
    make(
      "ul",
      { class: "files" },
      files.map((file) => fileLine(file)),
    ),
  );

/** @param {Result} made */
const exportParts = (made) => [
  problemList(made.problems),
  folded(made.count > made.files.length ? `The first ${plural(made.files.length, "file")}` : "List the files", made.files),
  make("div", { class: "checklist" }, made.checklist.map(built)),
];

/**
 * @param {Result} made
 * @param {string} stale
 */
function parts(made, stale) {
  if (made.outcome === "stopped")
    return [make("h2", {}, "Stopped"), make("p", {}, "Any files that were there before are unchanged.")];
  if (made.outcome === "failed") return [make("h2", {}, "No files were made"), problemList(made.problems)];
  const isBuild = printing.target === HOME;
  const sheets = made.files.slice(1).reduce((sum, file) => sum + (file.optional ? 0 : (file.sheets ?? 0)), 0);
  const title = !isBuild
    ? `Made ${plural(made.count, "file")}`
    : sheets
      ? `Ready to print: ${plural(sheets, "sheet")}`
      : "No sheets were needed";
  const unseen = made.problems.filter((each) => !printing.plan?.problems.some(({ message }) => message === each.message));
  const [where, opener] =
    made.open === null ? [] : [make("small", {}, made.folder), make("button", { onclick: open(made.open) }, "Open the folder")];
  const removed = `${made.removed.slice(0, 8).join(", ")}${made.removed.length > 8 ? " and more" : ""}`;
  const whole = [
    make("header", {}, make("div", {}, make("h2", {}, stale ? "The earlier files" : title), where), opener),
    ...(isBuild ? [problemList(unseen), ...buildParts(made)] : exportParts(made)),
    removed && make("small", {}, `Removed, from the last time: ${removed}.`),
  ];
  if (!stale) return whole;
  const summary = make("summary", { class: "stale" }, `${stale} since the last files were made.`);
  return [make("details", {}, summary, make("div", { class: "earlier" }, whole))];
}

/** @param {Record<string, unknown>} options */
const settings = (options) =>
  JSON.stringify(
    Object.entries(options)
      .filter(([name]) => name !== "watch")
      .sort(),
  );

onPrinting(() => {
  const made = printing.running?.target === printing.target ? undefined : printing.results[printing.target];
  const usual = printing.target === HOME ? printing.plan?.usual : {};
  const isMade = made?.outcome === "made";
  const edited = isMade && !printing.planning && printing.plan?.state && printing.plan.state !== made.state;
  const rechosen = isMade && settings({ ...made.usual, ...made.options }) !== settings({ ...usual, ...optionsOf() });
  const stale = edited ? "The game has changed" : rechosen ? "The options have changed" : "";
  result.hidden = !made;
  result.dataset.outcome = stale ? "stale" : (made?.outcome ?? "");
  if (made && differs(result, printing.target, made.number, made.folder, stale, printing.marked))
    refill(result, parts(made, stale));
});
