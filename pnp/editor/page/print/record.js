// Marks pieces as printed, so that the next print can leave them out.

import { fill, make, menu, plural } from "../dom.js";
import { notify, openDialog, showProblems } from "../notices.js";
import { ask } from "../server.js";
import { state } from "../store.js";
import { askReplacing, printing, replan } from "./model.js";
import { tick } from "./options.js";

/** @import { Result } from "./model.js" */

/** @param {Result} [shown] the files that were printed; without it, the user is asked */
export async function markPrinted(shown) {
  const last = shown ?? (await ask("finish.lastBuilt"));
  const components = state.drawn?.components ?? [];
  const list = make("div", { class: "ticks" });
  const mark = make("button", { class: "primary", onclick: confirm }, "Mark as printed");
  let what = "";
  let offered = /** @type {string[]} */ ([]);
  let ticked = new Set(offered);

  /** @param {string} chosen */
  function offer(chosen) {
    what = chosen;
    offered = what === "current" ? components.map((each) => each.name) : last.components;
    ticked = new Set(offered);
    mark.disabled = false;
    const change = (/** @type {string} */ name) => (/** @type {boolean} */ on) => {
      ticked[on ? "add" : "delete"](name);
      mark.disabled = !ticked.size;
    };
    fill(
      list,
      offered.length > 1 &&
        offered.map((name) => tick(components.find((each) => each.name === name)?.title ?? name, true, change(name))),
    );
  }

  async function confirm() {
    dialog.close();
    const given = { what, only: ticked.size < offered.length ? [...ticked] : [] };
    const done = await askReplacing("finish.markPrinted", given, "bad-record");
    if (shown && !given.only.length) printing.marked = shown.number;
    notify(
      `${plural(done.copies, "piece")} marked as printed. ${done.unprinted ? `Still to print: ${plural(done.unprinted, "piece")}.` : "The game is up to date."}`,
    );
    showProblems(done.problems);
    await replan(true);
  }

  const choice =
    !shown &&
    last.folder &&
    menu(
      "What you printed",
      [
        ["last", "The print files that I made last"],
        ["current", "The game as it is now"],
      ],
      "last",
      offer,
    );
  offer(shown ? "shown" : last.folder ? "last" : "current");
  const lead = shown
    ? "Do this once the sheets are printed."
    : choice
      ? "What is on your table?"
      : "This notes that the game, as it is now, is on your table.";
  const dialog = openDialog(
    "Mark as printed",
    make("p", {}, `${lead} From then on, “Only what has changed” leaves these pieces out.`),
    choice,
    list,
    make("div", { class: "buttons" }, make("button", { onclick: () => dialog.close() }, "Cancel"), mark),
  );
  dialog.classList.add("printing");
}
