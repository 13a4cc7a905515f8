// Opens a game, and asks first if that would run a program.

import { make } from "../dom.js";
import { answerOf, openDialog } from "../notices.js";
import { ask, refreshStatus } from "../server.js";
import { go } from "../store.js";

/** @import { OpenGame } from "../store.js" */

/**
 * Gives whether the game is trusted, or null for no answer. The keyboard starts on the safe one.
 * @param {string} question
 * @param {string} declining
 * @returns {Promise<boolean | null>}
 */
function isTrusted(question, declining) {
  const dialog = openDialog(
    "Do you trust this game?",
    make("p", {}, question),
    make("p", {}, "A program can do anything on this computer that you can. Trust it only if you wrote it, or know who did."),
    make(
      "div",
      { class: "buttons" },
      make("button", { onclick: () => dialog.close("no") }, declining),
      make("button", { class: "primary", onclick: () => dialog.close("yes") }, "I trust it"),
    ),
  );
  return answerOf(dialog).then((answer) => (answer ? answer === "yes" : null));
}

/**
 * @param {string} path its folder, or its game.toml
 * @param {boolean | null} trust null to ask, if there is anything to ask about
 */
export async function openGame(path, trust = null) {
  const { rules, title } = await ask("home.open", { path, trust });
  if (rules) {
    const question = `“${title}” comes with a program of its own (${rules}), which pnp runs to check and draw its pieces.`;
    const answer = await isTrusted(question, "Open without running it");
    if (answer !== null) await openGame(path, answer);
    return;
  }
  await refreshStatus();
  go("design");
}

/** @param {OpenGame} game */
export async function askTrust(game) {
  const question = "If you trust it, pnp runs any program that comes with it, and lets it read files outside its folder.";
  if (await isTrusted(question, "Not now")) await openGame(`${game.folder}/${game.file}`, true);
  else go("design");
}
