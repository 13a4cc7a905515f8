// Dialogs for choosing a picture, an icon or a font, or bringing one in.

import { fill, make } from "../dom.js";
import { answerOf, openDialog } from "../notices.js";
import { ask, inTurn, upload } from "../server.js";

/** @typedef {"picture" | "icon" | "font"} Kind */
/** @typedef {{kind: Kind, name: string, aspect?: number}} Picked */

const AT_ONCE = 48;
const PICTURES = ".png,.jpg,.jpeg,.webp,.tif,.tiff,.svg";
const WORDS = {
  picture: { title: "Choose a picture", hint: "Search the game’s pictures", none: "The game has no such picture yet. Add one from this computer.", accept: PICTURES },
  icon: { title: "Choose an icon", hint: "Search 4,000 icons, or type a number or an emoji", none: "No icon has that name. Try a simpler word.", accept: PICTURES },
  font: { title: "Choose a font", hint: "Search, also among this computer’s fonts", none: "No font has that name.", accept: ".ttf,.otf,.ttc" },
};

/**
 * Copies files into the game.
 * @param {File[]} files
 * @param {Kind} [kind]
 * @returns {Promise<Picked[]>}
 */
export async function bringIn(files, kind) {
  const added = [];
  for (const file of files) added.push(await inTurn(() => upload("art.add", file, { kind })));
  return added.map((each) => ({ ...each, name: each.family ?? each.name }));
}

/**
 * @param {Kind} kind
 * @returns {Promise<Picked | null>}
 */
export function pick(kind) {
  const words = WORDS[kind];
  /** @type {Picked | null} */
  let picked = null;
  let asked = 0;
  const results = make("div", { class: `choices ${kind}` });
  const search = make("input", { type: "search", placeholder: words.hint, "aria-label": "Search", autofocus: true, oninput: find });
  const chooser = make("input", { type: "file", accept: words.accept, multiple: true, hidden: true, onchange: () => add([...(chooser.files ?? [])]) });
  const dialog = openDialog(words.title, make("div", { class: "search" }, search, make("button", { onclick: () => chooser.click() }, "From this computer…"), chooser), results);
  dialog.classList.add("picker");
  dialog.ondrop = (event) => add([...(event.dataTransfer?.files ?? [])]);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    results.querySelector("button")?.click();
  });

  /** @param {Picked} choice */
  function finish(choice) {
    picked = choice;
    dialog.close();
  }

  /** @param {File[]} files */
  async function add(files) {
    const added = await bringIn(files, kind);
    if (added.length && added.every((each) => each.kind === kind && each.name === added[0].name)) finish(added[0]);
    else await find();
  }

  /** @param {string[]} names */
  async function append(names) {
    const shown = names.slice(0, AT_ONCE);
    const images = shown.map(() => make("img", { alt: "" }));
    const more = make("button", { class: "more", onclick: () => (more.remove(), append(names.slice(AT_ONCE))) }, `Show more (${names.length - AT_ONCE})`);
    const tile = (/** @type {string} */ name, /** @type {number} */ index) =>
      make("button", { "aria-label": name, title: name, onclick: () => finish({ kind, name }) }, images[index], kind !== "font" && make("small", {}, name.split("/").pop()));
    results.append(...shown.map(tile), ...(names.length > AT_ONCE ? [more] : []));
    for (let start = 0; start < shown.length && images[start].isConnected; start += 12) {
      const { pictures } = await ask("art.thumbnails", { kind, names: shown.slice(start, start + 12) });
      pictures.forEach((/** @type {string} */ address, /** @type {number} */ index) => (images[start + index].src = address));
    }
  }

  async function find() {
    const turn = ++asked;
    const { names } = await ask("art.search", { kind, words: search.value });
    if (turn !== asked) return;
    fill(results, !names.length && make("p", { class: "quiet" }, words.none));
    await append(names);
  }

  search.focus();
  find();
  return answerOf(dialog).then(() => picked);
}
