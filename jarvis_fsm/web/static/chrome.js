// The frame round the views: language, theme, navigation and keys.

import { byId } from "./dom.js";
import { language, say } from "./words.js";

const VIEWS = ["live", "talk", "learning", "machines"];
const root = document.documentElement;

export const currentView = () => document.body.dataset.view;

export function setUpChrome(onView) {
  translate();
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
  hideTalk(sessionStorage.hidden === "true");

  byId("hide").onclick = () => hideTalk(!root.classList.contains("private"));
  byId("language").onclick = () => {
    localStorage.language = language === "ja" ? "en" : "ja";
    location.reload();
  };
  byId("theme").onclick = () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = localStorage.theme = dark ? "light" : "dark";
  };
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => {
    showView();
    onView();
  });
  showView();
}

function translate() {
  root.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = say(node.dataset.label);
    if ("placeholder" in node) node.placeholder = node.ariaLabel;
  }
}

function showView() {
  const view = VIEWS.find((name) => location.hash === `#${name}`) ?? "live";
  document.body.dataset.view = view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
}

function hideTalk(hidden) {
  root.classList.toggle("private", hidden);
  byId("hide").ariaPressed = sessionStorage.hidden = hidden;
}

function onKey(event) {
  if (event.metaKey || event.ctrlKey || event.altKey || event.isComposing) return;
  if (event.target.matches("input")) {
    if (event.key === "Escape") event.target.blur();
  } else if (event.code === "KeyH" || event.key === "h") {
    byId("hide").click();
  } else if (event.key === "/") {
    event.preventDefault();
    location.hash = "live";
    showView();
    byId("request").focus();
  }
}
