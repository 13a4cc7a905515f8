// The game's components, and the columns of the one that is shown.

import { differs, make, refill } from "../dom.js";
import { openSpreadsheet } from "../server.js";
import { go, pictureOf, state } from "../store.js";
import { COLUMN_TYPE, addColumn } from "./adding.js";
import { choose, component, design, onDesign, piece } from "./model.js";

export const components = make("div", { id: "components" });
export const columns = make("section", { id: "columns", "aria-label": "Columns" });
export const sides = make("div", { class: "sides", role: "group", "aria-label": "Side" });

function showComponents() {
  const all = state.drawn?.components ?? [];
  if (!differs(components, design.component, all.map((each) => [each.name, each.title, each.copies, each.pieces[0]?.front]))) return;
  const lines = all.map((each) =>
    make(
      "button",
      { class: "bare", "aria-pressed": each.name === design.component, "aria-label": each.title, onclick: () => choose({ component: each.name, key: "", side: "front" }) },
      make("img", { alt: "", src: each.pieces[0] && pictureOf(each.pieces[0].front, 48) }),
      make("span", {}, each.title),
      !each.traits.whole && make("small", {}, each.copies),
    ),
  );
  refill(components, lines);
}

function showColumns() {
  const all = design.face?.columns ?? [];
  const used = new Set(design.face?.elements.flatMap((each) => each.columns));
  columns.hidden = !all.length;
  if (!differs(columns, all, [...used])) return;
  const chips = all.map(({ name, label, text, cell }) =>
    make(
      "button",
      {
        class: used.has(name) ? "used" : "",
        draggable: true,
        "aria-label": `Place the column ${label}`,
        title: text,
        onclick: () => addColumn(name),
        ondragstart: (event) => event.dataTransfer?.setData(COLUMN_TYPE, name),
      },
      make("strong", {}, label),
      make("span", {}, text),
      make("small", {}, cell),
    ),
  );
  refill(
    columns,
    make("header", {}, make("h3", {}, "Columns"), all.some(({ cell }) => cell) && make("button", { class: "link", onclick: () => openSpreadsheet(design.component) }, "Open spreadsheet")),
    make("p", { class: "quiet" }, `Drag one onto the ${component()?.traits.noun}.`),
    make("div", {}, chips),
  );
}

function showSides() {
  sides.hidden = !piece() || Boolean(component()?.traits.whole);
  if (!differs(sides, design.side)) return;
  refill(sides, [["front", "Front"], ["back", "Back"]].map(([side, label]) => make("button", { class: "bare", "aria-pressed": side === design.side, onclick: () => choose({ side }) }, label)));
}

export const addComponent = make("button", { class: "link", onclick: () => go("game", { add: "piece" }) }, "Add…");
addComponent.ariaLabel = "Add a deck, tokens, a board, a box or a rulebook";

for (const show of [showComponents, showColumns, showSides]) onDesign(show);
