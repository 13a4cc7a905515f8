// The part of a component's page that shows its rows, and changes where they come from.

import { differs, make, refill } from "../dom.js";
import { openDialog } from "../notices.js";
import { Refusal, ask, openSpreadsheet } from "../server.js";
import { state } from "../store.js";
import { change, changeIn, forms, isTable, listOf, setup, valueAt } from "./model.js";
import { readRows, typedRows } from "./rows.js";
import { sourceChooser, sourceWords } from "./source.js";

/** @import { Part } from "./model.js" */
/** @import { Kept } from "./kept.js" */

/** Settings that are true of one sheet, and not of the next. */
const READING = ["header_row", "blank_count", "decimal", "encoding", "separator", "transpose"];
let asked = 0;

/** @param {Part} part */
function changeSource(part) {
  const settings = valueAt(part.path);
  /** @type {{data?: string, rows?: object[]} | null} */
  let source = null;
  const use = async () => {
    const unset = ["product", ...(source?.data === settings.data ? [] : READING)].map((key) => [key, null]);
    await changeIn("changing the rows", part.path, { data: source?.data ?? null, rows: source?.rows ?? null, ...Object.fromEntries(unset) });
    dialog.close();
  };
  const button = make("button", { class: "primary", onclick: use }, "Use these rows");
  const chooser = sourceChooser(forms.kinds[part.kind] ?? {}, (chosen) => (button.disabled = !(source = chosen)), settings);
  const dialog = openDialog(`Rows of ${part.title}`, chooser.element, make("div", { class: "buttons" }, button));
  dialog.classList.add("setup");
  dialog.ondrop = chooser.drop;
}

/**
 * @param {Kept} kept
 * @param {Part} part
 */
export function rowsParts(kept, part) {
  const { data, rows, product } = valueAt(part.path);
  const isLink = /^https?:/.test(listOf(data)[0]);
  const heading = kept.part("rows heading", "header", [data, Boolean(rows), Boolean(product)], () => [
    make("h3", {}, "Rows ", make("small", { title: listOf(data).join("\n") }, data ? listOf(data).map(String).map(sourceWords).join(", ") : rows ? "typed here" : product ? "every combination" : "none")),
    isLink && make("button", { onclick: () => ask("setup.reload") }, "Read again"),
    data && make("button", { onclick: () => openSpreadsheet(part.name) }, "Open spreadsheet"),
    make("button", { onclick: () => changeSource(part) }, data || rows || product ? "Change…" : "Give it rows…"),
  ]);
  const facts = (/** @type {unknown} */ now) => [now, setup.dropped];
  const save = (/** @type {object[]} */ typed) => (differs(kept.element("typed", "div"), facts(typed)), change("typing rows", [[...part.path, "rows"], typed]));
  const read = kept.element("read", "div.shown");
  if ((data || product) && differs(read, state.drawn?.version, state.settings?.hash)) {
    const turn = ++asked;
    const show = (/** @type {any} */ found) => turn === asked && differs(kept.element("found", "div"), found) && refill(read, readRows(found));
    ask("setup.rows", { name: part.name }).then(show, (problem) => problem instanceof Refusal || Promise.reject(problem));
  }
  return [heading, listOf(rows).some(isTable) && kept.part("typed", "div", facts(rows), () => typedRows(rows.filter(isTable), save)), (data || product) && read];
}
