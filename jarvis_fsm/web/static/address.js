// Where the reader is. It is all in the URL, as `#view?name=value`, so a place can be bookmarked and Back works.

import { get, query } from "./api.js";
import { redraw } from "./drawing.js";

const VIEWS = ["live", "talk", "meetings", "meeting", "tasks", "learning", "machines"];
let jumps = 0;

/** The `view` and its parameters. `jump` tells one visit to a line from the next. */
export let address = { view: "live" };

export const link = (view, parameters = {}) => `#${[view, query(parameters)].filter(Boolean).join("?")}`;

export const linkTo = ({ view, jump, ...parameters }) => link(view, parameters);

export function go(view, parameters) {
  location.hash = link(view, parameters);
}

export function setUpAddress() {
  addEventListener("hashchange", follow);
  follow();
}

function follow() {
  const [view, search] = location.hash.slice(1).split("?");
  const parameters = Object.fromEntries(new URLSearchParams(search));
  if (view === "line") return openLine(parameters);
  address = { ...parameters, view: VIEWS.includes(view) ? view : "live", jump: jumps };
  redraw();
}

/** `#line?…` names a line as `lines/near` does, and gives way to the address of the transcript that holds it. */
async function openLine(parameters) {
  const from = location.hash;
  const found = await get("lines/near", { ...parameters, before: 0, after: 0 });
  if (location.hash !== from) return;
  if (!found) return location.replace(linkTo(address));
  const { line, day, meeting, within } = found;
  jumps += 1;
  const isOfMeeting = meeting && (within === "meeting" || address.view === "meeting");
  const target = isOfMeeting ? link("meeting", { id: meeting, line }) : link("talk", { day, line });
  if (target === linkTo(address)) history.back(); // the same place twice in the history would make Back seem dead
  else location.replace(target);
}
