// Sends the game to a printer's site: the plan, the sign-in, and what came of it.

import { differs, fill, make, plural, refill, sentence } from "../dom.js";
import { openDialog, showProblems } from "../notices.js";
import { ask, settled } from "../server.js";
import { errorsIn, follow, onPrinting, printing } from "./model.js";
import { tick } from "./options.js";
import { problemList } from "./problems.js";

/** @import { Result, Target } from "./model.js" */

/**
 * @typedef {{component: string, product: string, contents: string, action: "create" | "update" | "keep" | "remove", details: string}} Step
 * @typedef {Result & {name: string, address: string | null, price: number | null, images: number, steps: Step[], signedIn: boolean}} Sent
 */

const DONE = { create: "Created", update: "Updated", keep: "Unchanged", remove: "Removed" };
export const uploaded = make("section", { class: "panel uploaded", "aria-label": "Upload", hidden: true });

/**
 * @param {"plan" | "upload"} what
 * @param {string} target
 * @param {object} given
 */
async function perform(what, target, given) {
  await settled();
  await follow(await ask("finish.upload", { what, target, ...given }));
  return /** @type {Sent} */ (printing.results[`${what} ${target}`]);
}

/**
 * @param {Step[]} steps
 * @param {(action: Step["action"]) => string} word
 */
function stepTable(steps, word) {
  const rows = steps.map(({ component, product, contents, action, details }) =>
    make(
      "tr",
      { "data-action": action },
      make("td", {}, word(action)),
      make("th", { scope: "row" }, component, details && make("small", {}, sentence(details))),
      make("td", {}, [product, contents].filter(Boolean).join(", ")),
    ),
  );
  return make("table", { class: "steps" }, make("tbody", {}, rows));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
const field = (label, control, help = "") => make("label", { class: "field" }, label, control, help && make("small", {}, help));

/** @param {Target} target */
export function openUpload({ name: target, title }) {
  // The inputs have no names, so that the browser itself can never put them in an address.
  const input = (type = "text") => make("input", { type, autocomplete: "off", spellcheck: false });
  const [key, user, password, name, designer] = [input("password"), input(), input("password"), input(), input()];
  const plan = make("div", { class: "upload-plan", role: "status" });
  const signIn = make("div", { class: "sign-in" });
  const send = make("button", { class: "primary" }, "Upload");
  let remember = false;
  let planning = false;

  function askForSignIn() {
    key.required = user.required = password.required = true;
    fill(
      signIn,
      field("API key id", key, "On their site, say in your preferences that you are a developer, then request one under API Keys."),
      field("User name", user),
      field("Password", password),
      tick("Remember me", remember, (on) => (remember = on), "In this computer’s keyring. pnp puts your sign-in in no file."),
    );
  }

  async function showPlan() {
    if (planning) return;
    planning = send.disabled = true;
    fill(plan, make("p", { class: "quiet" }, "Working out what to send…"));
    const asked = name.value;
    const found = await perform("plan", target, { name: asked }).finally(() => (planning = false));
    if (dialog.open && asked !== name.value) return showPlan();
    if (found.outcome !== "made") return void fill(plan, problemList(found.problems));
    name.placeholder = found.name;
    send.disabled = false;
    const lead = `${found.address ? "This updates" : "This creates"} “${found.name}”, and sends ${plural(found.images, "image")}.`;
    const warnings = found.problems.filter((each) => each.severity !== "note");
    fill(plan, make("strong", {}, lead), stepTable(found.steps, sentence), problemList(warnings));
    if (signIn.firstChild) return;
    if (!found.signedIn) return askForSignIn();
    const forget = () => ask("finish.forget", { target }).then(askForSignIn);
    const button = make("button", { type: "button", onclick: forget }, "Forget it");
    fill(signIn, make("div", { class: "beside" }, make("span", {}, "pnp has your sign-in."), button));
  }

  async function start() {
    const given = { api_key_id: key.value, username: user.value, password: password.value };
    dialog.close();
    const sent = await perform("upload", target, { ...given, name: name.value, designer: designer.value, remember });
    if (location.hash === "#print" && printing.target === target) uploaded.scrollIntoView({ block: "start" });
    else showProblems(errorsIn(sent.problems));
  }

  name.onchange = showPlan;
  const more = make(
    "details",
    {},
    make("summary", {}, "More options"),
    field("Name on the site", name, "Each name is a game of its own."),
    field("Designer", designer, "Needed only if your account has several."),
  );
  const cancel = make("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const dialog = openDialog(
    `Upload to ${title}`,
    plan,
    make(
      "form",
      { onsubmit: start },
      signIn,
      more,
      make("small", {}, "Nothing is published or ordered. This has not been tried with the real site, so look at every piece there."),
      make("div", { class: "buttons" }, cancel, send),
    ),
  );
  dialog.classList.add("printing", "uploading");
  dialog.addEventListener("close", () => planning && ask("finish.stop"));
  return showPlan();
}

/** @param {Sent} sent */
function parts(sent) {
  if (sent.outcome === "stopped")
    return [make("h2", {}, "The upload is stopped"), make("p", {}, "Upload again, and it goes on from where it stopped.")];
  if (sent.outcome === "failed") return [make("h2", {}, "The upload did not finish"), problemList(sent.problems)];
  const price = sent.price === null ? "" : ` The site gives the cost of one copy as $${sent.price.toFixed(2)}.`;
  return [
    make("h2", {}, `Uploaded “${sent.name}”`),
    make("a", { href: sent.address ?? "", target: "_blank", rel: "noreferrer" }, sent.address),
    make("p", {}, `Sent ${plural(sent.images, "image")}.${price} Proof every image on the site before you order.`),
    problemList(sent.problems),
    stepTable(sent.steps, (action) => DONE[action]),
  ];
}

onPrinting(() => {
  const name = `upload ${printing.target}`;
  const sent = printing.running?.target === name ? undefined : /** @type {Sent | undefined} */ (printing.results[name]);
  uploaded.hidden = !sent;
  uploaded.dataset.outcome = sent?.outcome ?? "";
  if (sent && differs(uploaded, name, sent)) refill(uploaded, parts(sent));
});
