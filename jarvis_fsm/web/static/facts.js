// The list of what Jarvis was told to remember.

import { act, get } from "./api.js";
import { button, byId, element, fill } from "./dom.js";
import { say } from "./words.js";

export async function showFacts() {
  const facts = (await get("facts"))?.facts;
  if (!facts) return;
  byId("facts").dataset.empty = say("noFacts");
  fill(byId("facts"), facts.map(factRow));
}

const factRow = ({ id, text, ts }) =>
  element(
    "li.row",
    { "data-fact": id },
    element("span", {}, text),
    element("small", {}, `${ts.slice(0, 10)} #${id}`),
    button(say("remove"), () => act("facts/forget", { id })),
  );
