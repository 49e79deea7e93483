// Building elements. Strings always become text nodes, so talk can never become markup.

export const byId = (id) => document.getElementById(id);

function build(create, selector, properties, children) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag);
  if (classes.length) node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || node instanceof SVGElement) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.flat(2).filter(Boolean));
  return node;
}

/** `element("p.muted", { title }, ...children)`. Children that are false or empty are left out. */
export const element = (selector, properties = {}, ...children) =>
  build((tag) => document.createElement(tag), selector, properties, children);

export const shape = (selector, attributes = {}, ...children) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, attributes, children);

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** Text in which `backticks` mark a command. */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** Replace a node's children only if they differ, and keep the keyboard's place when they do. */
export function fill(node, ...children) {
  const fresh = element("div", {}, ...children);
  if (node.firstChild && fresh.innerHTML === node.innerHTML) return;
  const focused = [...node.querySelectorAll("button")].indexOf(document.activeElement);
  node.replaceChildren(...fresh.childNodes);
  const buttons = node.querySelectorAll("button");
  if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus();
}

/** Give a `<select>` its `[value, label]` choices. */
export function choices(select, pairs, chosen) {
  fill(select, pairs.map(([value, label]) => element("option", { value }, label)));
  select.value = chosen;
}
