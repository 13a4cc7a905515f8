// The controls of a build or an export, made from the list that the server gives.

import { differs, make, menu, refill, sentence } from "../dom.js";
import { changeSettings, upload } from "../server.js";
import { onChange, state } from "../store.js";
import { calibrate } from "./calibrate.js";
import { HOME, choose, onPrinting, optionsOf, printer, printing, setOptions } from "./model.js";

/** @import { Control } from "./model.js" */
/** @import { Child } from "../dom.js" */

const KEPT = ["paper", "layout", "flip", "bleed", "margin", "cuts", "cutter"]; // what game.toml can hold
const OTHER = "200x300mm";
export const options = make("div", { class: "options" });
let unfolded = false;

/** @param {string} name */
const usual = (name) => (printing.target === HOME && printing.plan?.usual[name]) || "";
/** @param {string} name */
const valueOf = (name) => (name === "flip" && printer()?.flip) || (optionsOf()[name] ?? usual(name));

/**
 * What is typed counts at once, but the keyboard reaches the next control before the form is drawn again.
 * @param {() => Record<string, unknown>} changes
 */
const onTyped = (changes) => () => (setOptions(changes()), setTimeout(() => choose({})));

/** @param {Control} control */
function typed({ name, label, example }, value = valueOf(name)) {
  const placeholder =
    name === "out" ? (printing.target === HOME ? state.game?.folder.split(/[\\/]/).pop() : printing.target) : example;
  /** @type {HTMLInputElement} */
  const input = make("input", {
    "aria-label": label,
    value,
    placeholder,
    onchange: onTyped(() => ({ [name]: input.value.trim() })),
  });
  return input;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function tick(label, checked, change, help = "") {
  const box = make("input", { type: "checkbox", "aria-label": label, checked, onchange: () => change(box.checked) });
  return make("label", { class: "tick" }, box, make("span", {}, label, help && make("small", {}, help)));
}

/** @param {Control} control */
function pieces({ label }) {
  const only = () => /** @type {string[]} */ (optionsOf().only ?? []);
  const components = state.drawn?.components ?? [];
  const isWhole = (/** @type {string} */ each) => components.some(({ name }) => name === each);
  const which = menu(
    label,
    [
      ["", "The whole game"],
      ["some", "Some of them"],
    ],
    optionsOf().only ? "some" : "",
    (some) => choose({ only: some && [] }),
  );
  if (!optionsOf().only) return which;
  const ticks = components.map(({ name, title }) =>
    tick(title, only().includes(name), (on) => choose({ only: on ? [...only(), name] : only().filter((each) => each !== name) })),
  );
  /** @type {HTMLInputElement} */
  const named = make("input", {
    "aria-label": "Single pieces",
    placeholder: "Single pieces, by name",
    value: only()
      .filter((each) => !isWhole(each))
      .join(", "),
    onchange: onTyped(() => ({ only: [...only().filter(isWhole), named.value.trim()].filter(Boolean) })),
  });
  const example = components
    .flatMap((each) => (each.traits.whole ? [] : each.pieces.slice(0, 2)))
    .slice(0, 2)
    .map((each) => each.name);
  return [
    which,
    make("div", { class: "ticks" }, ticks),
    named,
    make("small", {}, `Like “${example.join(", ")}”, or by a column, like “cost>=3”.`),
  ];
}

/** @type {Record<string, (control: Control) => Child | Child[]>} */
const KINDS = {
  pieces,
  text: (control) => typed(control),
  number: (control) => typed(control),
  length: (control) =>
    make("div", { class: "beside" }, typed(control), !/[a-z"]/i.test(valueOf(control.name)) && make("small", {}, "mm")),
  menu({ name, label, choices = {} }) {
    const select = menu(label, Object.entries(choices), valueOf(name), (value) => choose({ [name]: value }));
    return Object.assign(select, { disabled: name === "flip" && Boolean(printer()) });
  },
  paper(control) {
    const papers = printing.form?.papers ?? [];
    const isOther = valueOf("paper") && !papers.includes(valueOf("paper"));
    const named = papers.map((name) => [name, sentence(name)]);
    const select = menu(control.label, [...named, [OTHER, "Another size"]], isOther ? OTHER : valueOf("paper"), (paper) =>
      choose({ paper }),
    );
    return [select, isOther && typed({ ...control, label: "Paper size" })];
  },
  printer({ label }) {
    const saved = (printing.form?.printers ?? []).map(({ name }) => [name, name]);
    const select = menu(label, [["", "Not measured"], ...saved], printer()?.name ?? "", (name) => choose({ printer: name }));
    return [select, make("button", { onclick: calibrate }, "Line up the backs…")];
  },
  profile({ name, label }) {
    const send = async (/** @type {File | undefined} */ file) =>
      file && (await upload("finish.profile", file), choose({ [name]: file.name }));
    const input = make("input", { type: "file", accept: ".icc,.icm", hidden: true, onchange: () => send(input.files?.[0]) });
    if (!valueOf(name))
      return [
        input,
        make("button", { "aria-label": `Choose a ${label.toLowerCase()}`, onclick: () => input.click() }, "Choose a file…"),
      ];
    return make(
      "div",
      { class: "beside" },
      make("span", {}, valueOf(name)),
      make("button", { onclick: () => choose({ [name]: "" }) }, "Remove"),
    );
  },
};

/** @param {Control} control */
function row(control) {
  const { name, kind, label, help } = control;
  const parts =
    kind === "switch"
      ? [tick(label, Boolean(valueOf(name)), (on) => choose({ [name]: on }), help)]
      : [make("h3", {}, label), KINDS[kind](control), help && make("small", {}, help)];
  return make("div", { class: "option", "data-option": name }, ...parts);
}

async function keep() {
  const names = KEPT.filter((name) => name in optionsOf(HOME));
  const setting = (/** @type {string} */ text) => (/^[\d.,]+$/.test(text) ? Number(text.replace(",", ".")) : text);
  const before = state.drawn?.version;
  const redrawn = new Promise((done) => onChange(() => state.drawn?.version !== before && done(null)));
  await changeSettings(
    "the print settings",
    ...names.map((name) => /** @type {[string[], unknown]} */ ([["print", name], setting(optionsOf(HOME)[name])])),
  );
  await redrawn; // until then, a plan would still be made with the old settings
  for (const name of names) if (printing.plan) printing.plan.usual[name] = optionsOf(HOME)[name];
  await choose(Object.fromEntries(names.map((name) => [name, ""])), HOME);
}

onPrinting(() => {
  const { form, target, plan } = printing;
  const components = state.drawn?.components.map((each) => [each.name, each.title]);
  const canKeep = target === HOME && !state.game?.bundled && Boolean(plan?.paper) && KEPT.some((name) => name in optionsOf());
  if (!form || !differs(options, target, form.printers, optionsOf(), plan?.usual, components, canKeep)) return;
  const controls = (form.targets.find((each) => each.name === target)?.controls ?? form.build).filter(
    (each) => each.kind !== "elsewhere",
  );
  const usualRows = controls.filter((each) => !each.more).map(row);
  const more = make("details", { open: unfolded, ontoggle: () => (unfolded = more.open) }, make("summary", {}, "More options"));
  more.append(make("div", { class: "rows" }, controls.filter((each) => each.more).map(row)));
  refill(
    options,
    make(
      "div",
      { class: "rows" },
      usualRows.length ? usualRows : make("p", { class: "quiet" }, "There is nothing to set: pnp knows the sizes."),
    ),
    more,
    canKeep && make("button", { onclick: keep }, "Keep the paper settings for this game"),
  );
});
