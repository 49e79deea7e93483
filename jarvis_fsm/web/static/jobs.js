// The cards of the optional jobs, which say all their own words.

import { act } from "./api.js";
import { button, element, withCode } from "./dom.js";
import { pick } from "./words.js";

export const jobCards = (cards) =>
  cards.map(({ job, title, rows, state }) =>
    element("article.card", { key: job, "data-job": job, "data-state": state }, element("h3", {}, pick(title)), rows.map(row)),
  );

function row({ text, buttons }) {
  const press = ({ label, action, body }) => button(pick(label), () => act(action, body), { key: action + JSON.stringify(body) });
  return element("div.row", {}, element("p", {}, withCode(pick(text))), element("span.actions", {}, buttons.map(press)));
}
