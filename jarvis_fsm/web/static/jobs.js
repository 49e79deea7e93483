// The cards of the optional jobs, which say all their own words.

import { act } from "./api.js";
import { button, byId, element, fill, withCode } from "./dom.js";
import { pick } from "./words.js";

export function showJobs(cards) {
  fill(
    byId("jobs"),
    cards.map(({ job, title, rows, state }) =>
      element("article.card", { "data-job": job, "data-state": state }, element("h3", {}, pick(title)), rows.map(row)),
    ),
  );
}

function row({ text, buttons }) {
  // `fill` keeps nodes whose markup is unchanged, so what a button sends must be part of its markup.
  const press = ({ label, action, body }) => button(pick(label), () => act(action, body), { "data-body": JSON.stringify(body) });
  return element("div.row", {}, element("p", {}, withCode(pick(text))), element("span.actions", {}, buttons.map(press)));
}
