// One piece, large, with its problems and the cells that it is made from.

import { $, ask, differs, make, reconcile } from "./dom.js";
import { matchingPieces } from "./filters.js";
import { boxOf, newFace, showFace } from "./pictures.js";
import { problemNote, worstFirst } from "./problems.js";
import { allPieces, game } from "./store.js";

const dialog = $("#inspector");
let shown = "";

export function sizeOf(piece) {
  const [, , width, height] = game.shapes[piece.shape].box;
  return `${+width.toFixed(1)} × ${+height.toFixed(1)} mm`;
}

export function inspect(id) {
  shown = id;
  if (!dialog.open) dialog.showModal();
  showInspector();
}

export function showInspector() {
  if (!dialog.open) return;
  const piece = allPieces().find((each) => each.id === shown);
  if (!piece) return dialog.close();
  const shape = game.shapes[piece.shape];
  const [, , across, down] = boxOf(shape);
  const faces = [piece.front, piece.back].filter(Boolean);
  const { clientWidth, clientHeight } = $("#large");
  const width = Math.floor(Math.min((clientWidth - 32) / faces.length - 24, ((clientHeight - 64) * across) / down));
  reconcile($("#large"), [...faces.keys()], String, newFace, (face, index) =>
    showFace(face, faces[index], shape, Math.max(width, 60), index ? `${piece.name}, back` : piece.name),
  );
  $("#large").classList.toggle("stale", piece.stale);
  $("#piece-name").textContent = piece.name;
  $("#piece-facts").textContent = [piece.component.title, `×${piece.copies}`, sizeOf(piece)].join(" · ");
  $("#piece-problems").replaceChildren(...worstFirst(piece.problems).map((problem) => problemNote(problem)));
  if (differs($("#cells"), piece.id, game.version)) showCells(piece);
}

async function showCells(piece) {
  const cells = await ask("cells", { component: piece.component.name, key: piece.key }).catch(() => []);
  if (piece.id !== shown) return;
  const rows = cells.map(({ column, text, cell, place }) => {
    const parts = [make("th", {}, column), make("td", { dir: "auto" }, text), make("td.cell", { title: place }, cell)];
    const fault = cell && worstFirst(piece.problems).find((problem) => problem.place === place);
    return make(fault ? `tr.${fault.severity}` : "tr", {}, ...parts);
  });
  $("#cells").replaceChildren(...rows);
}

function step(way) {
  const pieces = matchingPieces();
  const next = pieces[pieces.findIndex((piece) => piece.id === shown) + way];
  if (next) inspect(next.id);
}

$("#previous").onclick = () => step(-1);
$("#next").onclick = () => step(1);
$("#close").onclick = () => dialog.close();
dialog.onclick = (event) => event.target === dialog && dialog.close();
dialog.onkeydown = (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way) step(way);
};
