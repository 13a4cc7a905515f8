// The pages for the game as a whole: its title and players, its colours and fonts, and its settings file.

import { make, sentence } from "../dom.js";
import { state } from "../store.js";
import { fieldLine, guessControl, main, rare, settingLines, strays } from "./form.js";
import { changeIn, forms, tableOf, valueAt } from "./model.js";
import { textFile } from "./text.js";

/** @import { Field, Path } from "./model.js" */
/** @import { Kept } from "./kept.js" */

/** @param {Kept} kept */
export function aboutPage(kept) {
  const fields = [...strays(valueAt([]), forms.sections.game), ...forms.sections.game];
  return [
    kept.text("h2", "About the game"),
    kept.group("main", "section.form", settingLines(kept, [], main(fields))),
    kept.folded("more", "More settings", settingLines(kept, [], rare(fields))),
  ];
}

/**
 * The usual colours and fonts, then any of the game's own, then the rare ones.
 * @param {Kept} kept
 * @param {Path} path
 * @param {Record<string, unknown>} inherited what holds where nothing is set
 */
export function styleLines(kept, path, inherited = {}) {
  const style = tableOf(valueAt(path));
  const usual = forms.sections.style.map((field) => ({ ...field, default: inherited[field.key] }));
  /** @type {Field[]} */
  const own = strays(style, usual).map(({ key }) => ({ key, label: sentence(key.replaceAll("_", " ")), control: guessControl(key, style[key]) }));
  const adding = { key: "", label: "Add your own", control: "pairs", add: "Add a value", help: "Under Design, any colour or font can be tied to one of these." };
  const add = (/** @type {object | null} */ added) =>
    changeIn("adding to the style", path, added ?? {});
  return {
    main: settingLines(kept, path, [...main(usual), ...own]),
    rare: [...settingLines(kept, path, rare(usual)), fieldLine(kept, `${path} adding ${own.length}`, adding, undefined, add)],
  };
}

/**
 * @param {Kept} kept
 * @param {HTMLElement} pictures
 */
export function stylePage(kept, pictures) {
  const lines = styleLines(kept, ["style"]);
  return [
    kept.text("h2", "Colours and fonts"),
    kept.text("p.lead", "Every piece follows these, unless it has its own."),
    pictures,
    kept.group("main", "section.form", lines.main),
    kept.folded("more", "More settings", lines.rare),
  ];
}

/** @param {Kept} kept */
export function filePage(kept) {
  const file = textFile(state.game?.file ?? "", "Settings file");
  const lead = state.settings?.values ? "Everything on the other pages is kept in this file. You never need to type in it." : "The other pages come back as soon as this can be read.";
  return [
    kept.part("title", "header", lead, () => make("div", {}, make("h2", {}, "Settings file"), make("p", { class: "lead" }, lead))),
    file.notice,
    kept.group("text", "div.code", file.area),
  ];
}
