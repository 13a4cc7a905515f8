// Connects the controls, and follows the server.

import { $, ask } from "./dom.js";
import { showFilters } from "./filters.js";
import { deal, drawOne, showHand } from "./hand.js";
import { inspect, showInspector } from "./inspector.js";
import { download, showPages } from "./paper.js";
import { showPieces } from "./pieces.js";
import { errors, showProblems } from "./problems.js";
import { choose, game, onChange, receive, view } from "./store.js";

const RETRY = 1000; // milliseconds

function show() {
  // The server keeps only the pages that were last asked for, so they are asked for on each visit.
  if (document.body.dataset.tab !== view.tab) $(`#${view.tab}`).facts = null;
  document.body.dataset.tab = view.tab;
  $("#zoom").textContent = `${view.zoom}%`;
  if (!game.version) return;
  document.title = `${game.title} · pnp preview`;
  $("#title").textContent = game.title;
  $("#about").textContent = game.about;
  $("#download").textContent = errors().length ? "Download draft" : "Download PDFs";
  $("#download").disabled = game.broken;
  if (view.tab === "pieces") {
    showPieces();
    showFilters();
  } else if (view.tab === "hand") showHand();
  else showPages(view.tab);
  showProblems(inspect);
  showInspector();
}

function setStatus(state, text) {
  $("#status").dataset.state = state;
  $("#status").textContent = text;
}

async function follow() {
  for (;;) {
    const state = await ask("state", { seen: game.version }).catch(() => false);
    if (state) {
      receive(state);
      setStatus("live", `Live · ${new Date().toLocaleTimeString([], { timeStyle: "medium" })}`);
    } else if (state === false) {
      setStatus("stopped", "pnp preview has stopped");
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

function settingOf(control) {
  if (control.type === "radio" && !control.checked) return {};
  return { [control.name]: control.type === "checkbox" ? control.checked : control.value };
}

for (const control of document.querySelectorAll("input[name], select[name]")) {
  Object.assign(view, settingOf(control));
  control.addEventListener("input", () => choose(settingOf(control)));
}
$("#deal").onclick = deal;
$("#draw").onclick = drawOne;
$("#download").onclick = () => download($("#download"));
$("#reload").onclick = () => {
  setStatus("waiting", "Drawing…");
  fetch("reload", { method: "POST" }).catch(() => setStatus("stopped", "pnp preview has stopped"));
};
addEventListener("resize", show);
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== $("#search")) {
    event.preventDefault();
    $("#search").focus();
  }
});
onChange(show);
show();
follow();
