// The search box. Its results stand in for the transcript until it is emptied.

import { address, go, link } from "./address.js";
import { byId, element, fill, fillList } from "./dom.js";
import { changed, Remote } from "./remote.js";
import { dayAndClock, pick, say } from "./words.js";

const results = new Remote("search", { topics: ["search"], pageSize: 50 });
let shownQuery;
let last; // the latest search, which stays drawn behind the transcript so that Back finds it as it was left

export function setUpSearch() {
  const search = () => go(address.view, { day: address.day, q: byId("query").value.trim() });
  byId("search").onsubmit = (event) => {
    event.preventDefault();
    byId("query").blur();
    changed("search"); // the same words may find more by now
    search();
  };
  byId("query").oninput = ({ isComposing }) => byId("query").value || isComposing || !address.q || search();
}

export function drawSearch({ q = "", day }) {
  if (q !== shownQuery) byId("query").value = shownQuery = q;
  if (q) last = { q, day };
  if (last) drawResults(last);
  byId("found").hidden = !q;
  byId("scroller").hidden = Boolean(q);
}

function drawResults({ q, day }) {
  const found = results.read({ q, day });
  const why = results.error ? pick(results.error) : day ? say("nothingFoundOn", day) : say("nothingFound");
  fillList(byId("results"), results.error ? [] : found?.results.map(passage), why);
  fill(byId("more-results"), results.moreButton());
}

/** Some talk, as a link to its place in the transcript, or an answer, as a link to its card. */
export function passage({ ts, text, plain, line_ids: [line], fire_id: card, day }) {
  const href = card ? link("live", { day: day ?? ts.slice(0, 10), card }) : link("line", { line });
  return element("li.passage", {}, element("a", { href }, element("time", { datetime: ts }, dayAndClock(ts)), plain ?? text));
}
