// The page that chooses the variant, players and language, and sets up variants.

import { make, menu, plural } from "../dom.js";
import { ask, inTurn } from "../server.js";
import { state } from "../store.js";
import { inWords } from "./checks.js";
import { fieldLine, main, rare, settingLines, strays } from "./form.js";
import { change, forms, isTable, listOf, setup, tableOf, valueAt, write } from "./model.js";

/** @import { Part, Path } from "./model.js" */
/** @import { Kept } from "./kept.js" */

const MOST_PLAYERS = 12; // offered when the game does not say

/** @returns {[string, Record<string, any>][]} */
const variants = () => Object.entries(tableOf(valueAt(["variant"]))).filter(([, each]) => isTable(each));

/** @param {string} code */
function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}

/** What is chosen, in a few words, or "" if it is the usual game. */
export function choiceWords() {
  const { variants: on = [], players, lang } = state.game?.choice ?? {};
  return [...on.map((name) => valueAt(["variant", name, "title"]) ?? name), players && plural(players, "player"), lang && languageName(lang)].filter(Boolean).join(", ");
}

/** @param {(now: {variants: string[]}) => object} changed */
const choose = (changed) => inTurn(async () => state.game && ask("setup.choose", { ...state.game.choice, ...changed(state.game.choice) }));

/** @param {Kept} kept */
function chooser(kept) {
  const choice = state.game?.choice;
  const titles = variants().map(([name, each]) => [name, String(each.title ?? name)]);
  const own = String(valueAt(["language"]) ?? "en");
  return kept.part("choice", "section.form", [choice, titles, setup.players, setup.languages, own], () => {
    const field = (/** @type {string} */ label, /** @type {HTMLElement} */ control, help = "") =>
      make("div", { class: "field" }, make("span", {}, label), make("div", {}, control, help && make("small", {}, help)));
    const tick = (/** @type {string[]} */ [name, title]) => {
      const box = make("input", { type: "checkbox", name, checked: choice?.variants.includes(name) });
      box.onchange = () => choose((now) => ({ variants: box.checked ? [...now.variants, name] : now.variants.filter((each) => each !== name) }));
      return make("label", {}, box, title);
    };
    const [fewest, most] = setup.players ?? [1, MOST_PLAYERS];
    const counts = Array.from({ length: most - fewest + 1 }, (_, index) => [String(fewest + index), plural(fewest + index, "player")]);
    const codes = [...new Set([...setup.languages, ...(choice?.lang ? [choice.lang] : [])])];
    const languages = codes.map((code) => [code, languageName(code)]);
    return [
      make("h3", {}, "What is shown and printed now"),
      titles.length > 0 && field("Variants", make("div", { class: "ticks", role: "group", "aria-label": "Variants" }, titles.map(tick))),
      field("Players", menu("Players", [["", setup.players ? `The most (${most})` : "Not said"], ...counts], String(choice?.players ?? ""), (count) => choose(() => ({ players: Number(count) || null })))),
      field(
        "Language",
        menu("Language", [["", `${languageName(own)}, as written`], ...languages], choice?.lang ?? "", (lang) => choose(() => ({ lang: lang || null }))),
        codes.length ? "" : "For another language, add columns such as “Name (de)” to your spreadsheet.",
      ),
    ];
  });
}

/**
 * A variant's filter replaces the piece's own, so it starts from that.
 * @param {Kept} kept
 * @param {Path} variant
 * @param {Part} part
 */
function filterLine(kept, variant, part) {
  const path = [...variant, "component", part.name, "where"];
  const [field] = forms.sections.source.filter((each) => each.key === "where");
  const usual = valueAt([...part.path, "where"]);
  const save = (/** @type {object | null} */ where) => change("changing a variant’s rows", [path, where ?? (usual ? {} : null)]);
  return fieldLine(kept, String(path), { ...field, label: part.title }, valueAt(path) ?? usual, save, { columns: part.columns });
}

/**
 * A variant skips a check by its name, so a check that has none is given one.
 * @param {Kept} kept
 * @param {Path} variant
 */
function skippedChecks(kept, variant) {
  const path = [...variant, "remove_checks"];
  const [field] = forms.sections.variant.filter((each) => each.key === "remove_checks");
  const all = listOf(valueAt(["check"])).filter(isTable);
  const free = (/** @type {string} */ name) => (all.some((each) => each.name === name) ? `${name}-${all.length}` : name);
  const checks = all.map((each, index) => [each.name ?? free(`check-${index + 1}`), inWords(each).join(": ")]);
  const save = (/** @type {string[] | null} */ names) => {
    const naming = checks.flatMap(([name], index) => (names?.includes(name) ? [[["check", index, "name"], name]] : []));
    return change("changing a variant’s checks", .../** @type {[Path, unknown][]} */ (naming), [path, names]);
  };
  return (all.length > 0 || Boolean(valueAt(path))) && fieldLine(kept, String(path), field, valueAt(path), save, { choices: { checks } });
}

/**
 * @param {Kept} kept
 * @param {string} name
 * @param {Record<string, any>} variant
 */
function variantParts(kept, name, variant) {
  const [path, title] = [["variant", name], String(variant.title ?? name)];
  const fields = [...strays(variant, forms.sections.variant), ...forms.sections.variant];
  const choices = {
    components: setup.parts.filter((part) => part.kind).map((part) => [part.name, part.title]),
    variants: variants().filter(([other]) => other !== name).map(([other, each]) => [other, String(each.title ?? other)]),
  };
  const filters = setup.parts.filter((part) => part.path[0] === "component" && part.columns.length).map((part) => filterLine(kept, path, part));
  const remove = () => write("remove", `removing ${title}`, { name, variant: true });
  return kept.folded(
    `variant ${name}`,
    title,
    settingLines(kept, path, main(fields), { choices }),
    skippedChecks(kept, path),
    filters.length > 0 && kept.part(`${name} filters`, "h3", "", () => "Uses only the rows where"),
    filters,
    kept.folded(`${name} more`, "More settings", settingLines(kept, path, rare(fields), { choices })),
    kept.part(`${name} remove`, "div.buttons", title, () => make("button", { onclick: remove }, `Remove ${title}`)),
  );
}

/** @param {Kept} kept */
export function variantsPage(kept) {
  const adder = kept.part("adder", "div.line.adder", "", () => {
    const box = make("input", { "aria-label": "New variant", placeholder: "Such as Short game", autocomplete: "off", required: true });
    const add = async () => {
      const title = box.value.trim();
      if (!box.reportValidity() || !title) return;
      const { name } = await write("addVariant", `adding ${title}`, { title });
      box.value = "";
      kept.element(`variant ${name}`, "details").toggleAttribute("open", true);
    };
    box.onkeydown = (event) => void (event.key === "Enter" && add());
    return [box, make("button", { onclick: add }, "Add a variant")];
  });
  return [
    kept.text("h2", "Ways to play"),
    chooser(kept),
    kept.group("adding", "section", kept.text("h3", "Variants"), kept.text("p.quiet", "A variant is the same game with some pieces or rows left out, or for other players."), adder),
    ...variants().map(([name, variant]) => variantParts(kept, name, variant)),
  ];
}
