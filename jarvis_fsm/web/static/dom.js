// Describing elements, and bringing the page into line with a description.
// A string is always a text node, so talk can never become markup.

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap(); // node -> its name among its siblings, and the description that it now matches

export const byId = (id) => document.getElementById(id);

/** Children that are false or empty are left out. */
const present = (children) => children.flat(Infinity).filter(Boolean);

function describe(namespace, selector, { key, ...attributes }, children) {
  const [tag, ...classes] = selector.split(".");
  if (classes.length) attributes.class = classes.join(" ");
  return { namespace, tag, key: key ?? attributes.id, attributes, children: present(children) };
}

/** `element("p.note", { title }, ...children)`. One of a list needs a `key` or an `id`, by which it is found again. */
export const element = (selector, attributes = {}, ...children) => describe(HTML, selector, attributes, children);

export const shape = (selector, attributes = {}, ...children) => describe(SVG, selector, attributes, children);

/** `look` is "primary" or "plain". A button with another label is another button, unless it has a `key`. */
export const button = (label, onclick, { look, ...attributes } = {}) =>
  element(look ? `button.${look}` : "button", { type: "button", key: label, onclick, ...attributes }, label);

/** Text in which `backticks` mark a command. */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** Markdown that the daemon has rendered, with raw HTML and images turned off. */
export function rendered(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const table of template.content.querySelectorAll("table")) table.tabIndex = 0; // a wide one scrolls
  const described = (node) =>
    node instanceof Element
      ? element(node.localName, Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value])), inside(node))
      : node.data;
  const inside = (parent) => [...parent.childNodes].map(described);
  return inside(template.content);
}

/** `describe`, but giving the very same description while its arguments stay the same, which `fill` then skips. */
export function remembering(describe) {
  const last = new WeakMap();
  return (subject, ...others) => {
    if (!last.get(subject)?.others.every((other, index) => other === others[index])) {
      last.set(subject, { others, description: describe(subject, ...others) });
    }
    return last.get(subject).description;
  };
}

/** Change only what differs inside `parent`, so that the focus, a selection and an open passage all stay. */
export function fill(parent, ...children) {
  const wanted = named(present(children));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const name = drawn.get(node)?.name;
    if (wanted.has(name)) kept.set(name, node);
    else remove(node);
  }
  let next = parent.firstChild;
  for (const [name, description] of wanted) {
    const node = kept.get(name) ?? create(description);
    update(node, description, drawn.get(node)?.description);
    drawn.set(node, { name, description });
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Each child by its key, or else by its tag and class and its place among those like it. */
function named(children) {
  const counts = new Map();
  return new Map(
    children.map((child) => {
      const kind = child.tag ? `${child.tag} ${child.key ?? child.attributes.class}` : "text";
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return [`${kind} ${counts.get(kind)}`, child];
    }),
  );
}

const create = ({ namespace, tag }) => (tag ? document.createElementNS(namespace, tag) : new Text());

function update(node, description, before) {
  if (description === before) return;
  if (!description.tag) return void (node.data = description);
  for (const name of Object.keys({ ...before?.attributes, ...description.attributes })) {
    const value = description.attributes[name];
    if (value !== before?.attributes[name]) set(node, name, value);
  }
  fill(node, description.children);
}

function set(node, name, value) {
  if (name.startsWith("on") || name === "checked") node[name] = value;
  else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/** The keyboard's place passes to the parent, never to a neighbour that a second Enter would press. */
function remove(node) {
  if (node.contains(document.activeElement)) {
    if (node.parentNode.tabIndex < 0) node.parentNode.tabIndex = -1;
    node.parentNode.focus({ preventScroll: true });
  }
  node.remove();
}

/** Fill a list, or say why it is empty. Until its `items` have loaded they are null, and it says nothing. */
export function fillList(list, items, whenEmpty) {
  list.dataset.empty = items ? whenEmpty : "";
  fill(list, items);
}

/** Give a `<select>` its `[value, label]` choices. */
export function choices(select, pairs, chosen) {
  fill(select, pairs.map(([value, label]) => element("option", { key: value, value }, label)));
  if (select.value !== String(chosen)) select.value = chosen;
}

/** Make a `change` to `list` without moving what is being read in its `scroller`. Safari does not do this itself. */
export function keepingPlace(scroller, list, change) {
  const top = (node) => node.getBoundingClientRect().top;
  const anchor = [...list.children].find((row) => top(row) >= top(scroller));
  const before = anchor && top(anchor);
  change();
  if (anchor?.isConnected && top(anchor) !== before) scroller.scrollTop += top(anchor) - before;
}
