// The game that is being started: its cards, what pnp understood of them, and the user's corrections.

import { Refusal, ask } from "../server.js";

/** @import { Problem } from "../store.js" */

/**
 * @typedef {{key: string, kind: "spreadsheet" | "pictures" | "pdf", origin: "disk" | "dropped" | "link" | "example",
 *   name: string, title: string, inPlace: boolean, ownFolder: string | null}} Source
 * @typedef {{file: string, folder: string, title: string, subtitle: string, description: string, cover: string | null}} Game
 * @typedef {{name: string, header: string, role: string, reason: string | null, samples: string[]}} Column
 * @typedef {{name: string, printed: boolean, reason: string | null, transpose: boolean, header_row: number | null,
 *   count: string, designs: number, cards: number, columns: Column[], first_rows: {row: number, cells: string[]}[]}} Sheet
 * @typedef {{name: string, count: number, front: {src: string}, back: {src: string} | null}} Card
 * @typedef {{title: string, size: number[], bleed: number, cards: Card[]}} Deck
 * @typedef {{number: number, size: number[], role: string, grid: number[] | null, cells: number[][]}} Page
 * @typedef {{ok: boolean, problems: Problem[], sheets?: Sheet[], roles?: string[], decks?: Deck[], pages?: Page[],
 *   page_count?: number}} Understood
 * @typedef {{name: string, header_row?: number, count?: string, blank_count?: number, transpose?: boolean,
 *   column?: string[][]}} SheetOptions
 * @typedef {{size?: string, backs?: string, grid?: string, pages?: string, sheet?: string[], per_sheet?: SheetOptions[]}} Options
 * @typedef {{name: string, front: string, back: string | null}} Drawn
 */

/**
 * @type {{bundled: (Game & {name: string})[], looks: {name: string, about: string}[], sizes: Record<string, number[]>,
 *   mostFiles: number, first: Source | null}}
 */
export const offers = await ask("home.offers");

const blank = () => ({
  source: /** @type {Source | null} */ (null),
  step: /** @type {"check" | "look" | "name"} */ ("check"),
  options: /** @type {Options} */ ({}),
  found: /** @type {Understood | null} */ (null),
  /** The options that `found` came from. */
  foundWith: /** @type {Options} */ ({}),
  /** Corrected quantities of finished cards, by the `src` of their fronts. */
  counts: /** @type {Record<string, number>} */ ({}),
  sheet: "",
  ownSize: false,
  look: offers.looks[0].name,
  busy: false,
});

export const draft = blank();

/** @type {(() => void)[]} */
const listeners = [];
let asked = 0;

/** @param {() => void} listener */
export const onDraft = (listener) => listeners.push(listener);

/** @param {Partial<typeof draft>} changes */
export function update(changes) {
  Object.assign(draft, changes);
  for (const listener of listeners) listener();
}

export function leave() {
  asked++;
  update(blank());
}

/** @param {Source} source */
export async function begin(source) {
  update({ ...blank(), source, step: source.origin === "example" ? "look" : "check" });
  try {
    await correct({});
  } catch (problem) {
    leave();
    throw problem;
  }
  const sheets = draft.found?.sheets ?? [];
  update({ sheet: (sheets.find((sheet) => sheet.printed) ?? sheets[0])?.name ?? "" });
}

/**
 * Reads the cards again. If that is refused, the options go back to the last that worked.
 * @param {Options} changes
 */
export async function correct(changes) {
  const [turn, options] = [++asked, { ...draft.options, ...changes }];
  update({ options, busy: true });
  try {
    const found = await ask("home.understand", { source: draft.source?.key, options });
    if (turn === asked) update({ found, foundWith: options, busy: false });
  } catch (problem) {
    if (turn !== asked) return;
    update({ options: draft.foundWith, busy: false });
    throw problem;
  }
}

// Whoever comes back from another window may have mended the spreadsheet there.
addEventListener("focus", async () => {
  const { source, step, options, busy } = draft;
  if (!source?.inPlace || step !== "check" || busy) return;
  const turn = asked;
  const found = await ask("home.understand", { source: source.key, options });
  if (turn === asked && JSON.stringify(found) !== JSON.stringify(draft.found)) update({ found });
});

let drawing = Promise.resolve();

/**
 * Asks for pictures one lot at a time, so that a correction never waits behind them. Gives null if `wanted` is no
 * longer true when their turn comes, or if they cannot be drawn: the list of problems says why.
 * @param {string} action
 * @param {object} given
 * @param {() => boolean} wanted
 * @returns {Promise<any>}
 */
export function draw(action, given, wanted) {
  const about = { source: draft.source?.key, title: draft.source?.title, options: draft.foundWith, ...given };
  const done = drawing
    .then(() => (wanted() ? ask(action, about) : null))
    .catch((problem) => (problem instanceof Refusal ? null : Promise.reject(problem)));
  drawing = done.catch(() => {});
  return done;
}
