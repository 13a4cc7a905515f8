// What was understood of a spreadsheet: its sheets, their headers and the role of each column.

import { differs, fill, make, menu, plural, sentence } from "../dom.js";
import { NO_COUNT, optionsOf, setCount, setRole, settle } from "./corrections.js";
import { correct, draft, draw, update } from "./draft.js";
import { choice, problemList, sizeFields } from "./parts.js";

/** @import { Column, Drawn, Sheet } from "./draft.js" */

/** @type {Record<string, string>} */
const ROLES = {
  name: "Name",
  cost: "Cost",
  type: "Type",
  rules: "Main text",
  flavor: "Flavour text",
  art: "Picture",
  icon: "Icon",
  color: "Colour",
  footer: "Footer",
  back_art: "Picture for the back",
  stat: "Number in a badge",
  detail: "Small print",
  off: "Not on the card",
};

const samples = make("div", { class: "samples", role: "group", "aria-label": "Some of your cards" });
let drawings = 0;

/** @param {Column} column */
const labelOf = (column) => column.header || `Column ${column.name.replace(/^column_?/, "").toUpperCase()}`;

/** @param {Sheet[]} sheets */
function sheetList(sheets) {
  const printed = sheets.filter((sheet) => sheet.printed).map(({ name }) => name);
  const items = sheets.map(({ name, cards, printed: checked }) => {
    const onchange = () => (update({ sheet: name }), correct({ sheet: checked ? printed.filter((it) => it !== name) : [...printed, name] }));
    const disabled = checked && printed.length === 1;
    const words = [name, make("small", {}, checked ? plural(cards, "card") : "left out")];
    return make(
      "li",
      { class: name === draft.sheet ? "current" : "" },
      make("input", { type: "checkbox", "aria-label": `Print ${name}`, title: "Print this sheet", checked, disabled, onchange }),
      make("button", { class: "bare", name, "aria-current": name === draft.sheet, onclick: () => update({ sheet: name }) }, words),
    );
  });
  return make("ul", { class: "sheets", "aria-label": "Sheets" }, items);
}

/** @param {Sheet} sheet */
function readingFields(sheet) {
  const own = optionsOf(sheet);
  const rows = sheet.first_rows.map(({ row, cells }) => [String(row), `Row ${row}: ${cells.filter(Boolean).join(", ").slice(0, 48)}`]);
  const header = sheet.transpose ? "side" : String(sheet.header_row ?? "");
  if (Number(header) && !rows.some(([row]) => row === header)) rows.push([header, `Row ${header}`]);
  rows.push(["side", "Down the first column"], ["0", "There are none"]);
  // Under another header the columns have other names, so what was chosen for them goes.
  const setHeader = (/** @type {string} */ row) =>
    settle({ name: sheet.name, transpose: row === "side", header_row: row === "side" ? undefined : Number(row) });
  const counts = sheet.columns.map((column) => [column.name, `As in “${labelOf(column)}”`]);
  const hasBlanks = own.blank_count !== undefined || draft.found?.problems.some(({ code }) => code === "blank-count");
  const setBlanks = (/** @type {string} */ copies) => settle({ ...optionsOf(sheet), blank_count: Number(copies) });
  return make(
    "div",
    { class: "fields" },
    choice("Headers", rows, header, setHeader),
    choice("Copies of each card", [[NO_COUNT, "One of each"], ...counts], sheet.count, (count) => setCount(sheet, count)),
    hasBlanks && choice("An empty quantity means", [["0", "No copies"], ["1", "One copy"]], String(own.blank_count ?? 0), setBlanks),
  );
}

/** @param {Sheet} sheet */
function columnTable(sheet) {
  const roles = (draft.found?.roles ?? []).map((role) => [role, ROLES[role] ?? role]);
  const rows = sheet.columns.map((column) => {
    const reason = column.role === "off" && column.reason !== "as you chose" && column.reason;
    return make(
      "tr",
      { class: column.role === "off" ? "off" : "" },
      make("th", { scope: "row" }, labelOf(column)),
      make("td", {}, make("div", { class: "cells" }, column.samples.map((text) => make("span", { title: text }, text)))),
      make(
        "td",
        {},
        menu(`Role of ${labelOf(column)}`, [["count", "Number of copies"], ...roles], column.role, (role) => setRole(sheet, column, role)),
        reason && make("small", {}, sentence(reason.replace(/, for --lang.*/, ""))),
      ),
    );
  });
  const heads = ["Column", "It holds", "On the card it is"].map((words) => make("th", { scope: "col" }, words));
  return make("table", {}, make("thead", {}, make("tr", {}, heads)), make("tbody", {}, rows));
}

/** @param {Sheet} sheet */
async function drawSamples(sheet) {
  if (!differs(samples, draft.source?.key, draft.foundWith, sheet, draft.look)) return;
  const turn = ++drawings;
  if (samples.dataset.source !== draft.source?.key) fill(samples).dataset.source = draft.source?.key;
  samples.ariaBusy = "true";
  const given = { options: { ...draft.foundWith, look: draft.look }, sheet: sheet.name || null, count: 4 };
  /** @type {{cards: Drawn[]} | null} */
  const drawn = await draw("home.cards", given, () => turn === drawings && sheet.printed && Boolean(draft.found?.ok));
  if (turn !== drawings) return;
  samples.ariaBusy = "false";
  const pictures = drawn?.cards.map(({ name, front }) => make("img", { src: front, alt: name }));
  fill(samples, pictures ?? make("p", { class: "quiet" }, sheet.printed ? "These cards cannot be drawn yet." : "This sheet is left out."));
}

/** The main part of the step, and the part beside it. */
export function sheetParts() {
  const sheets = draft.found?.sheets ?? [];
  const sheet = sheets.find(({ name }) => name === draft.sheet) ?? sheets.find(({ printed }) => printed) ?? sheets[0];
  drawSamples(sheet);
  const why = sheet.reason && sheet.reason !== "it was not chosen" ? `: ${sheet.reason}` : "";
  const leftOut = !sheet.printed && make("p", { class: "said" }, `This sheet is left out${why}. Tick it to print it.`);
  const others = make("small", { class: "others" }, "Is a sheet for tokens, tiles or a board? Untick it here. Once the game is made, choose Add to bring it in.");
  return [
    [sheets.length > 1 && make("div", {}, sheetList(sheets), others), leftOut, problemList(), readingFields(sheet), sheet.columns.length > 0 && columnTable(sheet)],
    [sizeFields(), samples],
  ];
}
