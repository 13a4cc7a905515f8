// The dialog that makes or changes a check, and tries it on the rows as it is filled in.

import { fill, make } from "../dom.js";
import { openDialog } from "../notices.js";
import { ask } from "../server.js";
import { state } from "../store.js";
import { fieldLine, strays } from "./form.js";
import { Kept, holding } from "./kept.js";
import { columnOf, forms, listOf, setup, valueAt, write } from "./model.js";
import { problemBox } from "./rows.js";

/** @import { Field, Path, Result, Tally } from "./model.js" */

const MOST_FINDINGS = 3;
const MOST_GROUPS = 12; // values of a column that is likely to be a type or a tier
const FIELDS = forms.sections.check;
const withRows = () => setup.parts.filter((part) => part.columns.length);

/** @param {Record<string, any>} check */
export const subjectsOf = (check) => (check.component ? listOf(check.component) : withRows().filter((part) => part.kind).slice(0, 1).map((part) => part.name));

/** @param {Tally} tally */
function tallyTable({ label, rows }) {
  const most = Math.max(1, ...rows.flatMap((row) => [row.have, row.have + row.short]));
  const line = (/** @type {Tally["rows"][0]} */ { value, have, want, short }) => {
    const [bar, mark] = [make("i", {}), make("b", {})];
    bar.style.width = `${(100 * have) / most}%`;
    mark.style.left = `${(100 * (have + short)) / most}%`;
    const mend = short ? `${Math.abs(short)} too ${short > 0 ? "few" : "many"}` : "✓";
    const cells = [have, want, make("div", { class: "bar" }, bar, mark), mend].map((cell) => make("td", {}, cell));
    return make("tr", { class: short ? "unmet" : "" }, make("th", { scope: "row" }, value), cells);
  };
  const heads = [label, "Have", "Want"].map((words) => make("th", { scope: "col" }, words));
  return make("table", { class: "tally" }, make("thead", {}, make("tr", {}, heads, make("td"), make("td"))), make("tbody", {}, rows.map(line)));
}

/** @param {Omit<Result, "path">} result */
export function outcome({ tallies = [], problems = [], count = 0 }) {
  const more = count > MOST_FINDINGS && make("small", {}, `And ${count - MOST_FINDINGS} more.`);
  return [...tallies.map(tallyTable), ...problems.slice(0, MOST_FINDINGS).map(problemBox), more];
}

/** @param {Path} [path] without it, a new check */
export function editCheck(path) {
  if (path) return checkForm(structuredClone(valueAt(path)), FIELDS.filter((field) => field.asks && field.key in valueAt(path)), path);
  const start = (/** @type {Field} */ field) => {
    const [part] = withRows();
    const groups = part?.columns.find(({ values }) => values.length > 1 && values.length <= MOST_GROUPS && values.some((it) => isNaN(Number(it)) && it.length < 16));
    const first = { equal: { equal: true }, same_back: { same_back: true, by: undefined } }[field.key];
    dialog.close();
    checkForm({ component: part?.name, by: field.needs?.includes("by") ? groups?.label : undefined, ...first }, [field]);
  };
  const tile = (/** @type {Field} */ field) => make("button", { onclick: () => start(field) }, make("strong", {}, field.asks), make("small", {}, field.example));
  const dialog = openDialog("What should be checked?", make("div", { class: "tiles plain" }, FIELDS.filter((field) => field.asks).map(tile)));
  dialog.classList.add("setup");
}

/**
 * @param {Record<string, any>} check
 * @param {Field[]} kinds
 * @param {Path} [path]
 */
function checkForm(check, kinds, path) {
  const hash = state.settings?.hash; // `path` counts the checks as they were then
  const needed = kinds.flatMap((field) => field.needs ?? []);
  const first = FIELDS.filter((field) => field.main || (field.key === "by" && needed.includes("by")));
  const shown = [...strays(check, FIELDS), ...first, ...kinds, ...FIELDS.filter((field) => needed.includes(field.key) && !first.includes(field))];
  const others = FIELDS.filter((field) => !shown.includes(field) && !field.asks && (!["copies", "per_player"].includes(field.key) || field.key in check));
  const [kept, form, live] = [new Kept(), make("div", { class: "form" }), make("div", { class: "live", role: "status" })];
  const buttons = make("div", { class: "buttons" }, make("button", { class: "primary", onclick: save }, path ? "Save" : "Add the check"));
  const isFilled = () => !kinds.length || kinds.some((field) => field.key in check);
  let turn = 0;

  /** @param {Field} field */
  function line(field) {
    const parts = setup.parts.filter((part) => subjectsOf(check).includes(part.name));
    const all = parts.flatMap((part) => part.columns);
    const columns = all.filter((column) => columnOf(all, column.label) === column);
    const values = field.keys === "value" ? [...new Set(parts.flatMap((part) => columnOf(part.columns, listOf(check.by)[0])?.values ?? []))] : [];
    const choices = {
      components: setup.parts.filter((part) => !forms.kinds[part.kind]?.whole).map((part) => [part.name, part.title]),
      references: withRows().flatMap((part) => part.columns.map((it) => [`${part.name}.${it.name}`, `${part.title}: ${it.label}`])),
    };
    const set = (/** @type {unknown} */ value) => {
      if (value === null) delete check[field.key];
      else check[field.key] = value;
      draw();
    };
    return fieldLine(kept, field.key, field, field.key === "component" ? (check.component ?? subjectsOf(check)) : check[field.key], set, { columns, values, choices });
  }

  async function draw() {
    holding(form, [...shown.map(line), kept.folded("more", "More", others.map(line)), buttons]);
    const mine = ++turn;
    const result = isFilled() && (await ask("setup.tryCheck", { check }));
    if (mine !== turn) return;
    const verdict = result && result.state !== "faulty" && make("strong", { class: result.state }, result.state === "met" ? "Your rows meet this." : "Your rows do not meet this yet.");
    fill(live, verdict, result ? outcome(result) : make("small", {}, "Fill it in to see what you have, and what you want."));
  }

  async function save() {
    if (form.querySelector("[aria-invalid=true]") || (await ask("setup.tryCheck", { check })).state === "faulty") {
      if (!isFilled()) fill(live, make("strong", { class: "error" }, `Fill in “${kinds[0].label}” first.`));
      return live.scrollIntoView({ block: "nearest" });
    }
    const at = path ?? ["check", listOf(valueAt(["check"])).length];
    await write("set", path ? "changing a check" : "adding a check", { changes: [[at, check]], ...(path && { hash }) });
    dialog.close();
  }

  const dialog = openDialog(kinds.length === 1 ? `Check: ${kinds[0].asks?.toLowerCase()}` : "Check", make("div", { class: "trying" }, form, live));
  dialog.classList.add("setup", "wide");
  draw();
}
