// Tells the user what happened, and asks questions.

import { glyphButton, make, sentence } from "./dom.js";

/** @import { Problem } from "./store.js" */
/** @import { Child } from "./dom.js" */

const SHOWN_FOR = 6000; // milliseconds; an error stays until it is closed
const MOST_SHOWN = 3;
export const CLOSE = "M5 5l10 10M15 5L5 15";

/** @param {Problem} problem */
export const problemText = (problem) => [
  make("strong", {}, `${sentence(problem.message)}.`),
  problem.hint && make("span", {}, sentence(problem.hint) + (/[.?]$/.test(problem.hint) ? "" : ".")),
  problem.place && make("small", { title: problem.place }, problem.place.replace(/^(\/|[A-Z]:)[^,]*[/\\]/, "")),
];

/**
 * @param {Child | Child[]} words
 * @param {string} severity
 */
export function notify(words, severity = "note") {
  const list = /** @type {HTMLElement} */ (document.getElementById("notices"));
  const notice = make("div", { class: `notice ${severity}` }, make("div", { class: "problem" }, words));
  notice.append(glyphButton("Dismiss", CLOSE, () => notice.remove()));
  for (const old of [...list.children]) if (old.textContent === notice.textContent) old.remove();
  list.append(notice);
  if (list.children.length > MOST_SHOWN) list.firstElementChild?.remove();
  if (severity !== "error") setTimeout(() => notice.remove(), SHOWN_FOR);
}

/** @param {Problem[]} problems */
export function showProblems(problems) {
  const errors = problems.filter((problem) => problem.severity === "error");
  for (const problem of (errors.length ? errors : problems).slice(0, MOST_SHOWN)) notify(problemText(problem), problem.severity);
}

/**
 * A modal dialog, removed when it closes. Call `close` on it to end it.
 * @param {string} title
 * @param {...(Child | Child[])} contents
 */
export function openDialog(title, ...contents) {
  const dialog = make("dialog", { "aria-label": title });
  const close = glyphButton("Close", CLOSE, () => dialog.close());
  dialog.append(make("h2", {}, title), make("div", { class: "contents" }, ...contents), close);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Gives the answer that was chosen, or "" if none was. The last one is the suggested one.
 * @param {string} title
 * @param {Child | Child[]} question
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function askUser(title, question, answers) {
  const buttons = answers.map((answer, index) =>
    make("button", { class: index === answers.length - 1 ? "primary" : "", onclick: () => dialog.close(answer) }, answer),
  );
  const dialog = openDialog(title, make("p", {}, question), make("div", { class: "buttons" }, buttons));
  return answerOf(dialog);
}

/**
 * Waits for a dialog to close, and gives what `close` was called with.
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export const answerOf = (dialog) => new Promise((done) => dialog.addEventListener("close", () => done(dialog.returnValue)));
