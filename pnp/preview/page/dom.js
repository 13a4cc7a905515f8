// Builds and updates elements. Text only ever becomes text nodes, so a cell cannot become markup.

export const $ = (selector) => document.querySelector(selector);

export function make(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Gives `parent` a child for each item. Children stay, by key, so the page keeps its place and its pictures.
export function reconcile(parent, items, keyOf, create, update) {
  const wanted = new Map(items.map((item) => [keyOf(item), item]));
  const kept = new Map();
  for (const child of [...parent.children]) {
    if (wanted.has(child.key)) kept.set(child.key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const [key, item] of wanted) {
    const child = kept.get(key) ?? Object.assign(create(item), { key });
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
    update(child, item);
  }
}

// Whether `facts` differ from those last given for this element.
export function differs(element, ...facts) {
  const before = element.facts;
  element.facts = JSON.stringify(facts);
  return element.facts !== before;
}

export async function ask(path, query = {}) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`);
  return response.status === 204 ? null : response.json();
}
