// Importing the files that are dropped on the page or chosen, with their progress.

import { go, link } from "./address.js";
import { act, upload } from "./api.js";
import { button, byId, element, fill, withCode } from "./dom.js";
import { redraw } from "./drawing.js";
import { room } from "./room.js";
import { pick, say, text } from "./words.js";

const unsent = new Set(); // the files that the daemon has not taken, in the form in which it lists those that it has
let count = 0;

export function setUpImports() {
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
  const showTarget = (isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(false);
    go("meetings");
    sendAll([...event.dataTransfer.files]);
  });
  byId("choose-files").onclick = () => byId("files").click();
  byId("files").onchange = ({ target }) => {
    sendAll([...target.files]);
    target.value = "";
  };
}

async function sendAll(files) {
  const entries = files.map((file) => ({ id: `unsent ${(count += 1)}`, name: file.name, state: "waiting", share: 0, file, sending: new AbortController() }));
  entries.forEach((entry) => unsent.add(entry));
  redraw();
  for (const entry of entries) if (unsent.has(entry)) await sendOne(entry);
}

async function sendOne(entry) {
  const showShare = (share) => {
    Object.assign(entry, { state: "sending", share });
    redraw();
  };
  showShare(0);
  const reply = await upload(entry.file, showShare, entry.sending.signal);
  if (reply?.id) unsent.delete(entry);
  else Object.assign(entry, { state: "failed", problem: reply?.error ?? text("notSent") });
  redraw();
}

function dismiss(entry) {
  if (!unsent.delete(entry)) return act("upload/dismiss", { id: entry.id });
  entry.sending.abort();
  redraw();
}

export function drawImports() {
  fill(byId("imports"), [...room.status.imports, ...unsent].map(importRow));
}

function importRow(entry) {
  const { id, name, state, share, meeting, problem } = entry;
  const isOver = state === "done" || state === "failed";
  const news = problem ? pick(problem) : say(`import_${state}`, Math.floor(share * 100));
  const afterName = news.startsWith(name) ? news.slice(name.length) : ` ${news}`;
  return element(
    `li.banner.${problem ? "error" : "quiet"}`,
    { key: id, "data-state": state },
    element("p", {}, element("b", {}, name), withCode(afterName)),
    !isOver && element("progress", { value: share, "aria-label": name }),
    meeting && element("a", { href: link("meeting", { id: meeting }) }, say("open")),
    button(say(isOver ? "dismiss" : "cancel"), () => dismiss(entry)),
  );
}
