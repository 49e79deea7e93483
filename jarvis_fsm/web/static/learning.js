// The learning view: a box to try a sentence, the learned rules, and the weekly reports.

import { go } from "./address.js";
import { act } from "./api.js";
import { weeklyChart } from "./charts.js";
import { button, byId, choices, element, fill, fillList, rendered } from "./dom.js";
import { redraw } from "./drawing.js";
import { Remote } from "./remote.js";
import { toast } from "./toast.js";
import { language, pick, say } from "./words.js";

const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const rules = new Remote("rules", { topics: ["rules"] });
// These take long to work out, so they are read again on a visit and not after each call.
const figures = new Remote("weeks", { topics: ["visit", "rules"] });
const report = new Remote("report", { topics: ["visit", "rules"] });
let tried = null;

export function setUpLearning() {
  byId("week").onchange = ({ target }) => go("learning", { week: target.value });
  byId("try").onsubmit = async (event) => {
    event.preventDefault();
    tried = await act("explain", { text: byId("sentence").value });
    redraw();
  };
}

export function drawLearning({ week }) {
  fill(byId("verdict"), tried && verdict(tried));
  const shown = rules.read()?.rules.filter((rule) => rule.state !== "removed");
  shown?.sort((a, b) => (b.state === "proposed") - (a.state === "proposed") || b.id - a.id);
  fillList(byId("rules"), shown?.map(ruleCard), say("noRules"));

  const weeks = figures.read()?.weeks ?? [];
  const chosen = report.read({ week, language });
  const names = new Set([...weeks.map((each) => each.week), chosen?.week].filter(Boolean).sort().reverse());
  choices(byId("week"), [...names].map((name) => [name, name]), week ?? chosen?.week);
  fill(byId("charts"), weeks.length > 0 && charts(weeks));
  fill(byId("report"), chosen ? rendered(chosen.markdown_html) : report.error && pick(report.error));
}

function verdict({ verdict: kind, mode, request, path, rule }) {
  const detail = mode ? say(mode) : request;
  return [
    element("strong", {}, say(kind), detail && `: ${detail}`),
    path.map((step) => element("p", {}, pick(step))),
    element("code", {}, rule),
  ];
}

function charts(weeks) {
  const rate = ({ calls, retracted }) => (calls ? (100 * retracted) / calls : 0);
  const tokens = (account) => Object.values(account.tokens).reduce((sum, count) => sum + count, 0);
  return [
    weeklyChart(say("retractionRate"), weeks, rate, (value) => `${Math.round(value)}%`),
    weeklyChart(say("tokensSpent"), weeks, tokens, compact),
  ];
}

function ruleCard({ id, state, text, since, count, applied, conflict, evidence }) {
  const proposed = state === "proposed";
  const decide = (verb) => act(`rules/${verb}`, { rule: String(id) });
  const remove = async () => (await decide("forget")) && toast(say("ruleRemoved"), () => decide("restore"));
  const cases = evidence.map((fire) => element("li", {}, `${fire.ts.slice(5, 10)} ${fire.text}`));
  return element(
    "article.card",
    { key: id, "data-state": state, "data-rule": id },
    element("p", {}, proposed ? "" : "🛡 ", pick(text)),
    proposed && element("p.note", {}, say("conflict", conflict)),
    count > 0 && element("details", { open: proposed }, element("summary", {}, say("evidence", count)), element("ul", {}, cases)),
    element(
      "footer",
      {},
      proposed ? element("span.state", {}, say("proposed")) : say("ruleFacts", since.slice(0, 10), applied),
      element("span.actions", {}, proposed && button(say("accept"), () => decide("accept"), { look: "primary" }), button(say("remove"), remove)),
    ),
  );
}
