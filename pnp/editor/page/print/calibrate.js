// Measures how far a printer shifts the backs, and saves that under a name.

import { fill, make, menu } from "../dom.js";
import { askUser, notify, openDialog, problemText } from "../notices.js";
import { Refusal, ask } from "../server.js";
import { HOME, askReplacing, choose, optionsOf, printer, printing, replan } from "./model.js";

/** @import { Printer } from "./model.js" */

/** @param {Printer} printer */
function moves({ moves: [right, down] }) {
  return `${Math.abs(right)} mm ${right < 0 ? "left" : "right"} and ${Math.abs(down)} mm ${down < 0 ? "up" : "down"}`;
}

export function calibrate() {
  const form = printing.form;
  if (!form) return;
  const usual = { ...printing.plan?.usual, ...optionsOf(HOME) };
  const given = { printer: printer()?.name ?? "", flip: usual.flip ?? "long", paper: usual.paper ?? "letter" };
  const known = () => form.printers.find((each) => each.name === given.printer);
  const field = (/** @type {string} */ label, /** @type {HTMLElement} */ control) => make("label", {}, label, control);
  const [right, down, name] = ["0", "0", "Home"].map((placeholder) => make("input", { placeholder, required: true }));
  const fault = make("div", { class: "problem error", role: "alert" }, ...form.problems.map(problemText));
  const note = make("small");
  const flip = menu(
    "Paper turns on its",
    [
      ["long", "Long edge"],
      ["short", "Short edge"],
    ],
    given.flip,
    (value) => (given.flip = value),
  );
  const saved = form.printers.map((each) => [each.name, `Check ${each.name} again`]);
  const which = menu("Printer to measure", [["", "A new printer"], ...saved], given.printer, showPrinter);

  /** @param {string} chosen */
  function showPrinter(chosen) {
    given.printer = name.value = chosen;
    const before = known();
    flip.value = before?.flip ?? given.flip;
    flip.disabled = name.disabled = Boolean(before);
    fill(
      note,
      before && `Its backs are moved ${moves(before)}, so the test page should read 0 and 0. Any other reading is added to that.`,
    );
  }

  /** @param {() => Promise<unknown>} work */
  async function trying(work) {
    fill(fault);
    await work().catch((refusal) => {
      if (!(refusal instanceof Refusal)) throw refusal;
      fill(fault, problemText(refusal.problems[0]));
    });
  }

  async function openTestPage() {
    const page = await askReplacing("finish.testPage", given);
    await ask("finish.open", { number: page.open });
  }

  async function save() {
    const isNamed = (/** @type {Printer} */ each) => each.name.toLowerCase() === name.value.trim().toLowerCase();
    const earlier = !known() && form?.printers.find(isNamed);
    if (
      earlier &&
      (await askUser("That name is taken", `Replace the measurement of ${earlier.name}?`, ["Replace", "Cancel"])) !== "Replace"
    )
      return;
    const answer = await ask("finish.savePrinter", { ...given, name: name.value, right: right.value, down: down.value });
    Object.assign(form ?? {}, answer);
    const now = answer.printers.find(isNamed);
    dialog.close();
    notify(`Saved ${now.name}. Its backs are moved ${moves(now)}.`);
    await choose({ printer: now.name }, HOME);
    await replan(true);
  }

  const step = (/** @type {string} */ words, /** @type {HTMLElement[]} */ ...parts) =>
    make("li", {}, make("p", {}, words), make("div", { class: "beside" }, parts));
  const steps = make(
    "ol",
    {},
    step(
      "Print the test page on both sides of one sheet of plain paper, at 100%.",
      field("Paper turns on its", flip),
      make("button", { type: "button", onclick: () => trying(openTestPage) }, "Open the test page"),
    ),
    step(
      "Hold it against a window, with the numbers facing you. Find the short line that lies on a long one, in the row and in the column.",
      field("The row’s number", right),
      field("The column’s number", down),
    ),
    step(
      "Give the printer a name, to choose it by.",
      field("Name", name),
      make("button", { class: "primary" }, "Save the printer"),
    ),
  );
  const whole = make(
    "form",
    { onsubmit: () => trying(save) },
    saved.length > 0 && which,
    note,
    steps,
    fault,
  );
  const dialog = openDialog(
    "Line up the backs",
    make("p", {}, "Most printers put the back a millimetre or two from the front. Measure that once, and pnp corrects it."),
    whole,
  );
  dialog.classList.add("printing");
  showPrinter(given.printer);
}
