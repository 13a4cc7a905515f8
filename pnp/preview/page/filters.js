// The sidebar: search, components, and a filter for each column that has only a few values.

import { $, differs, make } from "./dom.js";
import { allPieces, changed, choose, game, view } from "./store.js";

const MOST_VALUES = 14;
const LONGEST_VALUE = 22;
const SUBSETS = {
  problems: ["With problems", (piece) => piece.problems.some((problem) => problem.severity !== "note")],
  changed: ["Just changed", (piece) => changed.has(piece.id)],
};

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const cell = (piece, column) => piece.cells[piece.component.columns.indexOf(column)];
const inScope = () => game.components.filter((each) => !view.component || each.name === view.component);

export function matchingPieces() {
  const words = plain(view.search).split(/\s+/).filter(Boolean);
  const text = (piece) => (piece.text ??= plain([piece.name, ...piece.cells].join("\n")));
  return inScope()
    .flatMap((component) => component.pieces)
    .filter((piece) => words.every((word) => text(piece).includes(word)))
    .filter((piece) => !view.subset || SUBSETS[view.subset][1](piece))
    .filter((piece) => [...view.facets].every(([column, values]) => values.has(cell(piece, column))));
}

export function clearFilters() {
  $("#search").value = "";
  choose({ search: "", subset: "", facets: new Map() });
}

// The columns worth filtering by, each with its values and their numbers of copies.
function facets() {
  const found = new Map([...view.facets].map(([column, values]) => [column, new Map([...values].map((v) => [v, 0]))]));
  for (const component of inScope()) {
    component.columns.forEach((column, index) => {
      const values = new Set(component.pieces.map((piece) => piece.cells[index]).filter(Boolean));
      const few = values.size > 1 && values.size <= Math.min(MOST_VALUES, component.pieces.length * 0.75);
      const worded = [...values].every((value) => value.length <= LONGEST_VALUE && !/^#|\.[a-z]{3,4}$/i.test(value));
      if (!few || !worded || index === component.counted) return;
      if (!found.has(column)) found.set(column, new Map());
      for (const value of values) found.get(column).set(value, 0);
    });
  }
  for (const piece of inScope().flatMap((component) => component.pieces)) {
    for (const [column, counts] of found) {
      const value = cell(piece, column);
      if (counts.has(value)) counts.set(value, counts.get(value) + piece.copies);
    }
  }
  const byValue = new Intl.Collator("en", { numeric: true }).compare;
  return [...found].map(([column, counts]) => [column, [...counts].sort(([a], [b]) => byValue(a, b))]);
}

function toggle(column, value) {
  const values = view.facets.get(column) ?? new Set();
  if (!values.delete(value)) values.add(value);
  if (values.size) view.facets.set(column, values);
  else view.facets.delete(column);
  choose({});
}

const entry = (label, count, pressed, onclick) =>
  make("button", { onclick, ariaPressed: pressed }, make("span", {}, label), make("small", {}, String(count)));

// Replaces a list's buttons only when they differ, and keeps the keyboard's place among them.
function refill(selector, facts, build) {
  const list = $(selector);
  if (!differs(list, facts)) return;
  const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...build());
  list.querySelectorAll("button")[focused]?.focus();
}

export function showFilters() {
  const total = game.components.reduce((sum, component) => sum + component.copies, 0);
  const components = [["", "Everything", total], ...game.components.map((c) => [c.name, c.title, c.copies])];
  refill("#components", [components, view.component], () =>
    components.map(([name, title, copies]) =>
      entry(title, copies, name === view.component, () => {
        choose({ component: name, facets: new Map() });
        $("#pieces").scrollTop = 0;
      }),
    ),
  );
  const subsets = Object.entries(SUBSETS).map(([name, [label, test]]) => [name, label, allPieces().filter(test).length]);
  refill("#subsets", [subsets, view.subset], () =>
    subsets.map(([name, label, count]) =>
      entry(label, count, name === view.subset, () => choose({ subset: name === view.subset ? "" : name })),
    ),
  );
  const columns = facets();
  refill("#facets", [columns, [...view.facets].map(([column, values]) => [column, ...values])], () =>
    columns.flatMap(([column, counts]) => {
      const chips = counts.map(([value, count]) =>
        entry(value, count, Boolean(view.facets.get(column)?.has(value)), () => toggle(column, value)),
      );
      return [make("h3", {}, column), make("div.chips", {}, ...chips)];
    }),
  );
}
