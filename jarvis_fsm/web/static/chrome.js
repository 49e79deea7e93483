// The frame round the views: language, theme, hiding and keys.

import { address, go } from "./address.js";
import { byId } from "./dom.js";
import { redraw } from "./drawing.js";
import { language, say, switchLanguage } from "./words.js";

const root = document.documentElement;

export function setUpChrome() {
  translate();
  applyChoices();
  addEventListener("storage", applyChoices); // a choice holds for every tab
  addEventListener("keydown", onKey);

  byId("hide").onclick = () => choose("hidden", localStorage.hidden !== "true");
  byId("theme").onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    choose("theme", dark ? "light" : "dark");
  };
  byId("language").onclick = () => {
    switchLanguage();
    translate();
    redraw();
  };
}

function choose(name, value) {
  localStorage[name] = value;
  applyChoices();
}

function applyChoices() {
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
  const isHidden = localStorage.hidden === "true";
  root.classList.toggle("private", isHidden);
  byId("hide").ariaPressed = isHidden;
  if (isHidden) byId("dialog").close();
}

function translate() {
  root.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.dataset.label);
    if ("placeholder" in node) node.placeholder = node.ariaLabel;
  }
}

function onKey(event) {
  if (event.metaKey || event.ctrlKey || event.altKey || event.isComposing || event.repeat) return;
  if (event.target.matches("input:not([type=checkbox])")) {
    // Safari sends the Escape that ends a composition after the composition, with this code.
    if (event.key === "Escape" && event.keyCode !== 229) event.target.blur();
  } else if (event.code === "KeyH" || event.key.toLowerCase() === "h") {
    byId("hide").click();
  } else if (event.key === "/" && !byId("dialog").open) {
    event.preventDefault();
    focusRequest();
  }
}

/** The box has to be on show before it can take the next key. */
function focusRequest() {
  if (address.view === "meeting") return byId("meeting-request").focus();
  if (!byId("request").clientHeight) go((document.body.dataset.view = "live"));
  byId("request").focus();
}
