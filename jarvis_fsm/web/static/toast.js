// A short message at the foot of the page.

import { button, byId, fill, withCode } from "./dom.js";
import { say } from "./words.js";

const MILLISECONDS = 4000;
const MILLISECONDS_WITH_UNDO = 15_000;
let timer;

/** With `undo`, it offers to take back what was just done. */
export function toast(message, undo) {
  byId("toast").hidden = false;
  fill(byId("toast"), withCode(message), undo && button(say("undo"), () => (hide(), undo())));
  clearTimeout(timer);
  timer = setTimeout(hide, undo ? MILLISECONDS_WITH_UNDO : MILLISECONDS);
}

function hide() {
  byId("toast").hidden = true;
  fill(byId("toast"));
}
