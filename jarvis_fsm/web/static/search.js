// The search box. Its results stand in for the transcript until it is emptied.

import { get } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { dayAndClock, say } from "./words.js";

export function setUpSearch() {
  byId("results").dataset.empty = say("nothingFound");
  byId("search").onsubmit = (event) => {
    event.preventDefault();
    search();
  };
  byId("query").oninput = () => byId("query").value || search();
}

export async function search() {
  const q = byId("query").value.trim();
  const reply = q && (await get("search", { q }));
  if (q !== byId("query").value.trim()) return;
  fill(byId("results"), reply ? reply.results.map(passage) : []);
  byId("results").hidden = !reply;
  byId("scroller").hidden = Boolean(reply);
}

export const passage = ({ ts, text }) => element("li.passage", {}, element("time", { dateTime: ts }, dayAndClock(ts)), text);
