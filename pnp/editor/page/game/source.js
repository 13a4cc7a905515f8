// Chooses where a component's rows come from, and shows them before anything is saved.

import { browse } from "../browser.js";
import { fill, make, menu, refill } from "../dom.js";
import { Refusal, ask, inTurn, upload } from "../server.js";
import { state } from "../store.js";
import { inLine } from "./inputs.js";
import { problemBox, readRows, typedRows } from "./rows.js";

/** @import { Kind } from "./model.js" */
/** @typedef {{data?: string, rows?: object[]} | null} Source null until one is chosen that can be read */

const WAYS = { game: "This game’s sheets", file: "Another spreadsheet", link: "Google Sheets", rows: "Type rows", none: "Just one" };

/** @returns {Promise<{source: string, used: boolean}[]>} */
const gameSheets = async () => (await ask("setup.gameSheets")).sheets;

/** @param {string} source */
export function sourceWords(source) {
  if (/^https?:/.test(source)) return `Google Sheet${/#(?!gid=\d+$)/.test(source) ? ` › ${source.split("#").pop()}` : ""}`;
  return source.replace(/^[^#]*[/\\]/, "").replace(/(\.\w{3,4})#/, "$1 › ");
}

/**
 * @param {Partial<Kind>} kind
 * @param {(source: Source) => unknown} chosen
 * @param {{data?: unknown, rows?: Record<string, any>[]}} [now] the settings that it has
 */
export function sourceChooser(kind, chosen, now) {
  const [tabs, panel, sheets, shown] = ["tabs", "way", "line", "shown"].map((name) => make("div", { class: name }));
  let rows = now?.rows ?? kind.rows ?? [{ Name: "First", Count: 1 }];
  let turn = 0;
  /** @type {string | undefined} */
  let namesake;

  /**
   * Shows why `work` was refused. `isLatest` tells it whether the user has since chosen something else.
   * @param {(isLatest: () => boolean) => Promise<unknown>} work
   */
  async function trying(work) {
    const mine = ++turn;
    chosen(null);
    fill(shown, make("small", {}, "Reading…"));
    await work(() => mine === turn).catch((problem) => {
      if (!(problem instanceof Refusal)) throw problem;
      if (mine === turn) fill(shown, problem.problems.slice(0, 2).map(problemBox));
    });
  }

  /** @param {string} data */
  const read = (data) =>
    trying(async (isLatest) => {
      const found = await ask("setup.rows", { settings: { data } });
      if (isLatest()) (fill(shown, readRows(found)), chosen({ data }));
    });

  /** @type {(options: string[][], first: string) => unknown} */
  const offer = (options, first) => (fill(sheets, make("span", {}, "Sheet"), menu("Sheet", options, first, read)), read(first));

  /** @param {() => Promise<string>} find gives a file or a link */
  const openBook = (find) =>
    trying(async (isLatest) => {
      fill(sheets);
      /** @type {{sources: string[]}} */
      const { sources } = await ask("setup.sheets", { source: await find() });
      if (isLatest()) offer(sources.map((each) => [each, sourceWords(each)]), sources[0]);
    });

  /** @param {File} file */
  function copyIn(file) {
    show("file");
    panel.append(make("small", {}, "A dropped file is copied into the game’s folder. From now on, change that copy."));
    openBook(async () => (await inTurn(() => upload("setup.copyIn", file))).name);
  }

  /** @param {string} way */
  function show(way) {
    turn++;
    refill(tabs, Object.entries(WAYS).map(([name, words]) => make("button", { class: "bare", "aria-pressed": name === way, onclick: () => show(name) }, words)));
    [panel, sheets, shown].forEach((each) => fill(each));
    chosen(way === "rows" ? { rows } : way === "none" ? {} : null);
    if (way === "rows") fill(panel, typedRows(rows, (typed) => chosen({ rows: (rows = typed) })), make("small", {}, "Add a column named Icon, Color or Value to choose those too."));
    if (way === "none") fill(panel, make("p", { class: "quiet" }, "One design, with no rows. You can draw anything on it."));
    if (way === "game") trying(ownSheets);
    if (way === "file") {
      const onclick = () => browse("spreadsheet", `${state.game?.folder}/..`).then((it) => void (it && (show("file"), openBook(async () => it.path))));
      fill(panel, make("div", { class: "drop" }, make("button", { onclick }, "Choose a spreadsheet…"), "or drop one here"));
    }
    if (way === "link") {
      const link = make("input", { type: "url", "aria-label": "Link", placeholder: "https://docs.google.com/spreadsheets/d/…" });
      const open = () => link.value.trim() && link.reportValidity() && openBook(async () => link.value);
      link.onkeydown = (event) => void (event.key === "Enter" && open());
      fill(panel, inLine(link, make("button", { onclick: open }, "Read it")), make("small", {}, "In Google Sheets, choose Share, then “Anyone with the link”, and copy the link."));
    }
  }

  /** @param {() => boolean} isLatest */
  async function ownSheets(isLatest) {
    const found = await gameSheets();
    if (!isLatest()) return;
    if (!found.length) return turn === 2 ? show("file") : fill(shown, make("p", { class: "quiet" }, "The game has no spreadsheet yet."));
    const first = found.find((it) => it.source === (now?.data ?? namesake)) ?? found.find((it) => !it.used) ?? found[0];
    offer(found.map((it) => [it.source, sourceWords(it.source) + (it.used ? " (in use)" : "")]), first.source);
  }

  /** A sheet that is named after this kind of piece, and not yet in use, is most likely the one. */
  async function offerNamesake() {
    const found = await gameSheets();
    namesake = found.find((it) => !it.used && sourceWords(it.source).toLowerCase().includes(kind.noun ?? "?"))?.source;
    if (namesake && turn === 1 && rows === kind.rows) show("game");
  }

  show(now?.data || kind.wants_sheet ? "game" : now?.rows || kind.rows ? "rows" : "none");
  if (!now && !kind.wants_sheet) offerNamesake();
  return { element: make("div", { class: "source" }, tabs, panel, sheets, shown), drop: (/** @type {DragEvent} */ event) => event.dataTransfer?.files[0] && copyIn(event.dataTransfer.files[0]) };
}
