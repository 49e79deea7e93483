// Building elements. Strings always become text nodes, so talk can never become markup.

export const byId = (id) => document.getElementById(id);

/** `element("p.muted", { title }, ...children)`. Properties named `aria-…` or `data-…` are set as attributes. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** Replace a node's children only if they differ, and keep the keyboard's place when they do. */
export function fill(node, ...children) {
  const fresh = element("div", {}, ...children);
  if (fresh.innerHTML === node.innerHTML) return;
  const focused = [...node.querySelectorAll("button")].indexOf(document.activeElement);
  node.replaceChildren(...fresh.childNodes);
  const buttons = node.querySelectorAll("button");
  if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus();
}
