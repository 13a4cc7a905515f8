// Asks for a new game's name and place, then makes it and opens it.

import { browse } from "../browser.js";
import { fill, make } from "../dom.js";
import { problemText } from "../notices.js";
import { Refusal, ask } from "../server.js";
import { openGame } from "./opening.js";
import { field } from "./parts.js";

/**
 * @param {object} about
 * @param {string} about.title to begin with
 * @param {object} about.given what `home.create` makes the game from
 * @param {HTMLButtonElement} about.button which makes it; it need not be in the form
 * @param {() => unknown} about.made
 * @param {{folder: string, suggested: boolean}} [about.beside] the spreadsheet's folder, if the game may share it
 * @param {(isBeside: boolean) => string} [about.remark]
 */
export function namingForm({ title, given, button, made, beside, remark = () => "" }) {
  let parent = localStorage.getItem("games folder") ?? "";
  let asked = 0;
  const name = make("input", { name: "title", value: title, required: true, maxLength: 100, autocomplete: "off", oninput: showPlace });
  const [folder, said] = [make("output", { class: "path", "aria-label": "Folder" }), make("p", { class: "said" })];
  const fault = make("div", { class: "problem error", role: "alert", hidden: true });
  const radio = (/** @type {boolean} */ checked) => make("input", { type: "radio", name: "place", checked, onchange: showPlace });
  const [apart, together] = [radio(!beside?.suggested), radio(Boolean(beside?.suggested))];
  const change = make("button", { type: "button", onclick: changePlace }, "Change…");
  const place = (/** @type {Node | undefined} */ input, /** @type {string} */ words, /** @type {Node} */ path) =>
    make("label", {}, input, make("div", {}, words, path));
  const places = make(
    "fieldset",
    {},
    make("legend", {}, "Where to keep it"),
    make("div", { class: "place" }, place(beside && apart, "In a new folder", folder), change),
    beside && make("div", { class: "place" }, place(together, "With the spreadsheet", make("span", { class: "path" }, beside.folder))),
  );
  const form = make("form", { class: "naming", id: "naming", onsubmit: create }, field("Name of the game", name), places, said, fault);
  button.setAttribute("form", form.id);

  /** @param {unknown} problem */
  function explain(problem) {
    if (!(problem instanceof Refusal)) throw problem;
    fill(fault, problemText(problem.problems[0])).hidden = false;
  }

  async function showPlace() {
    const turn = ++asked;
    said.hidden = !fill(said, remark(together.checked)).firstChild;
    try {
      const found = await ask("home.place", { title: name.value.trim() || title, parent });
      if (turn === asked) folder.value = found.folder;
    } catch (problem) {
      if (!parent) return explain(problem);
      if (asked > 1) explain(problem); // a place that is only remembered may be gone, and is dropped in silence
      parent = "";
      await showPlace();
    }
  }

  async function changePlace() {
    parent = (await browse("place"))?.path ?? parent;
    apart.checked = fault.hidden = true;
    await showPlace();
  }

  async function create() {
    const words = button.textContent;
    fill(button, "Making it…").disabled = fault.hidden = true;
    try {
      const game = await ask("home.create", { ...given, title: name.value, parent, beside: together.checked }).catch(explain);
      if (!game) return;
      localStorage.setItem("games folder", parent);
      await openGame(game.folder, game.trust).finally(made);
    } finally {
      fill(button, words).disabled = false;
    }
  }

  showPlace();
  setTimeout(() => (name.focus(), name.select()));
  return form;
}
