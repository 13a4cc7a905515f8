// Builds elements. Text only ever becomes text nodes, so a cell or a file's name cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * An element. Names with a dash, and `role`, are attributes; `class` is its classes; the rest are properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">> & {class?: string, [name: `${string}-${string}`]: unknown}} properties
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-") || name === "class" || name === "role") element.setAttribute(name, String(value));
    else Reflect.set(element, name, value);
  }
  return fill(element, ...children);
}

/**
 * Replaces all that an element holds.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const kept = children.flat().filter((child) => child || child === 0);
  parent.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
  return parent;
}

/** @type {Map<Element, (Child | Child[])[]>} */
const postponed = new Map();
/** @type {EventTarget | null} */
let pressed = null;

/**
 * Like `fill`, but it waits while something in `parent` is being typed in or pressed, and afterwards the
 * keyboard stays on the control with the same `aria-label`, `name` or words.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function refill(parent, ...children) {
  const old = parent.contains(document.activeElement) ? document.activeElement : null;
  postponed.set(parent, children);
  if ((isTypedIn(old) && old.dataset.typed) || (pressed instanceof Node && parent.contains(pressed))) return;
  postponed.delete(parent);
  const nameOf = (/** @type {Element} */ each) => each.getAttribute("aria-label") ?? each.getAttribute("name") ?? each.textContent;
  const same = () => (old ? [...parent.querySelectorAll(old.tagName)].filter((each) => nameOf(each) === nameOf(old)) : []);
  const index = old ? same().indexOf(old) : -1;
  const top = parent.scrollTop;
  fill(parent, ...children).scrollTop = top;
  const now = same()[index];
  if (now instanceof HTMLElement) now.focus({ preventScroll: true });
  if (isTypedIn(now) && isTypedIn(old) && old.selectionStart !== null) now.setSelectionRange(old.selectionStart, old.selectionEnd);
}

function resume() {
  setTimeout(() => [...postponed].forEach(([parent, children]) => refill(parent, ...children)));
}

// A list that drops down takes the release of the button for itself.
addEventListener("pointerdown", ({ target }) => (pressed = target instanceof HTMLSelectElement ? null : target), true);
for (const name of ["pointerup", "pointercancel", "keydown"]) addEventListener(name, () => ((pressed = null), resume()), true);
addEventListener("input", ({ target }) => isTypedIn(target) && (target.dataset.typed = "yes"), true);
for (const name of ["change", "focusout"]) {
  addEventListener(name, ({ target }) => isTypedIn(target) && delete target.dataset.typed && name === "focusout" && resume(), true);
}

/** @type {WeakMap<Element, string>} */
const lastFacts = new WeakMap();

/**
 * Whether `facts` differ from those last given for this element, so that it must be drawn again.
 * @param {Element} element
 * @param {...unknown} facts
 */
export function differs(element, ...facts) {
  const before = lastFacts.get(element);
  return lastFacts.set(element, JSON.stringify(facts)).get(element) !== before;
}

/**
 * A menu that calls `choose` with the value that was picked.
 * @param {string} label
 * @param {(string[] | HTMLOptGroupElement)[]} options each a value and its words
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function menu(label, options, value, choose) {
  const items = options.map((each) => (Array.isArray(each) ? make("option", { value: each[0] }, each[1]) : each));
  const select = make("select", { "aria-label": label, onchange: () => choose(select.value) }, items);
  select.value = value;
  return select;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * A line drawing for a button, from path data on a 20 x 20 grid.
 * @param {string} path
 */
export const glyph = (path) => svg("svg", { viewBox: "0 0 20 20", class: "glyph", "aria-hidden": "true" }, svg("path", { d: path }));

/**
 * A button that shows only a drawing.
 * @param {string} label
 * @param {string} path
 * @param {(event: MouseEvent) => unknown} onclick
 */
export const glyphButton = (label, path, onclick) =>
  make("button", { class: "bare", type: "button", title: label, "aria-label": label, onclick }, glyph(path));

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Loads a view's own style sheet.
 * @param {string} address
 * @returns {Promise<unknown>}
 */
export const loadStyle = (address) =>
  new Promise((done) => document.head.append(make("link", { rel: "stylesheet", href: address, onload: done, onerror: done })));

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
export const isTypedIn = (target) =>
  target instanceof HTMLTextAreaElement ||
  (target instanceof HTMLInputElement && !["checkbox", "radio", "range", "color", "file", "button"].includes(target.type));

const painter = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));

/**
 * As a colour input takes it. White, if it is see-through or no colour at all.
 * @param {string} color
 */
export function hexOf(color) {
  painter.fillStyle = "#ffffff";
  painter.fillStyle = color;
  return String(painter.fillStyle).startsWith("#") ? String(painter.fillStyle) : "#ffffff";
}
