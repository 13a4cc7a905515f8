// The recent games, and the bundled ones to copy.

import { differs, glyph, glyphButton, make, refill } from "../dom.js";
import { GLYPHS } from "../glyphs.js";
import { CLOSE, openDialog } from "../notices.js";
import { ask } from "../server.js";
import { go, state } from "../store.js";
import { offers } from "./draft.js";
import { namingForm } from "./naming.js";
import { openGame } from "./opening.js";

/** @import { Game } from "./draft.js" */

const FIRST_SHOWN = 4;
let showsAll = false;

/** @param {Game} game */
const cover = (game) => make("div", { class: "cover" }, game.cover ? make("img", { src: game.cover, alt: "" }) : glyph(GLYPHS.game));

/**
 * @param {Game} game
 * @param {string} words under its title
 * @param {() => unknown} onclick
 */
const tile = (game, words, onclick) =>
  make("button", { class: "tile", onclick }, cover(game), make("strong", {}, game.title), make("small", { title: words }, words));

/** @param {Game & {name: string}} game */
export function copyBundled(game) {
  const button = make("button", { class: "primary" }, "Make my copy");
  const look = make("button", { onclick: () => (dialog.close(), openGame(game.file)) }, "Just look at it");
  const form = namingForm({ title: game.title, given: { copy: game.name }, button, made: () => dialog.close() });
  const about = make("div", { class: "about" }, cover(game), make("p", {}, game.description));
  const dialog = openDialog(`Your own copy of ${game.title}`, about, form, make("div", { class: "buttons" }, look, button));
  dialog.classList.add("home");
}

export const bundled = make(
  "section",
  { "aria-label": "Games to copy" },
  make("header", {}, make("h2", {}, "Or copy a finished game"), make("span", { class: "quiet" }, "Print it as it is, or make it your own.")),
  make("ul", { class: "tiles" }, offers.bundled.map((game) => make("li", {}, tile(game, game.subtitle, () => copyBundled(game))))),
);

export const recent = make("section", { "aria-label": "Recent games", hidden: true });

/** @param {Game} game */
function recentTile(game) {
  const isOpen = game.folder === state.game?.folder;
  const forget = () => ask("home.forget", { file: game.file }).then(showRecent);
  const place = game.folder.split(/[\\/]/).slice(-2).join(" › ");
  const open = tile(game, isOpen ? "Open now" : place, () => (isOpen ? go("design") : openGame(game.file)));
  open.title = game.folder;
  return make("li", {}, open, glyphButton(`Take ${game.title} off this list`, CLOSE, forget));
}

export async function showRecent() {
  /** @type {{games: Game[]}} */
  const { games } = await ask("home.recent");
  if (!differs(recent, games, showsAll, state.game?.folder)) return;
  const more = make("button", { class: "bare", onclick: () => ((showsAll = true), showRecent()) }, `Show all ${games.length}`);
  recent.hidden = !games.length;
  refill(
    recent,
    make("header", {}, make("h2", {}, "Your games"), !showsAll && games.length > FIRST_SHOWN && more),
    make("ul", { class: "tiles" }, games.slice(0, showsAll ? undefined : FIRST_SHOWN).map(recentTile)),
  );
}
