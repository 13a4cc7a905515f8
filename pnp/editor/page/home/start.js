// What is seen first: the ways to bring cards, and the games to open.

import { browse } from "../browser.js";
import { fill, glyph, make } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { ask } from "../server.js";
import { begin } from "./draft.js";
import { filesOf, sendFiles } from "./dropping.js";
import { bundled, recent } from "./games.js";
import { openGame } from "./opening.js";

/** @import { Source } from "./draft.js" */

const INVITATION = "Drop your cards here";
const KINDS = [
  [GLYPHS.spreadsheet, "A spreadsheet", "One row for each card"],
  [GLYPHS.picture, "Pictures", "A folder or zip of finished cards"],
  [GLYPHS.pdf, "A PDF", "Pages of cards to print again"],
];

const says = make("h3", { role: "status" }, INVITATION);

/**
 * @param {string} words shown meanwhile
 * @param {() => Promise<Source | null>} find
 */
async function startFrom(words, find) {
  if (zone.ariaBusy === "true") return;
  zone.ariaBusy = "true";
  fill(says, words);
  try {
    const source = await find();
    if (source) await begin(source);
  } finally {
    zone.ariaBusy = "false";
    fill(says, INVITATION);
  }
}

/** @param {"cards" | "game"} wanted */
async function fromDisk(wanted) {
  const chosen = await browse(wanted);
  if (chosen?.isGame) await openGame(chosen.path);
  else if (chosen) await startFrom("Reading your cards…", () => ask("home.choose", { path: chosen.path }));
}

const fromLink = (/** @type {string} */ link) => startFrom("Fetching your sheet…", () => ask("home.choose", { link }));
const link = make("input", { "aria-label": "Google Sheets link", placeholder: "Or paste a Google Sheets link", required: true });

const zone = make(
  "div",
  { class: "zone" },
  make("ul", {}, KINDS.map(([path, name, words]) => make("li", {}, glyph(path), make("strong", {}, name), make("small", {}, words)))),
  says,
  make("button", { class: "primary large", onclick: () => fromDisk("cards") }, "Choose your cards…"),
  make("form", { onsubmit: () => fromLink(link.value) }, link, make("button", {}, "Use link")),
);

/** @type {(path: string, name: string, words: string, onclick: () => unknown) => HTMLElement} */
const way = (path, name, words, onclick) =>
  make("button", { class: "way", onclick }, glyph(path), make("strong", {}, name), make("small", {}, words));

const ways = make(
  "div",
  { class: "ways" },
  zone,
  way(GLYPHS.plus, "Start from nothing", "Pick a look, and get a small spreadsheet of example cards to type over.", () =>
    startFrom(INVITATION, () => ask("home.choose")),
  ),
  way(GLYPHS.folder, "Open a game", "One that you made before, or that someone sent you.", () => fromDisk("game")),
);

const heading = make(
  "header",
  { class: "welcome" },
  make("h2", {}, "Make a game you can print tonight"),
  make("p", {}, "Bring your cards, choose a look, and get sheets to cut out."),
);

export const start = make("div", { class: "start" }, make("div", { class: "column" }, heading, ways, recent, bundled));

start.ondragover = () => zone.classList.add("over");
start.ondragleave = () => zone.classList.remove("over");
start.addEventListener("drop", ({ dataTransfer }) => {
  zone.classList.remove("over");
  const text = dataTransfer?.getData("text/uri-list") ?? "";
  if (dataTransfer?.files.length) {
    startFrom("Reading your cards…", async () => sendFiles(await filesOf(dataTransfer), (words) => fill(says, words)));
  } else if (/^https?:/.test(text)) fromLink(text);
});
// A game's picture that is dragged by mistake would be dropped as a file.
start.addEventListener("dragstart", (event) => event.preventDefault());
