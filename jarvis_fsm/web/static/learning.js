// The learning view: a box to try a sentence, the learned rules, and the weekly reports.

import { act, get } from "./api.js";
import { weeklyChart } from "./charts.js";
import { button, byId, choices, element, fill } from "./dom.js";
import { language, pick, say } from "./words.js";

const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

byId("week").onchange = showReport;

byId("try").onsubmit = async (event) => {
  event.preventDefault();
  const verdict = await act("explain", { text: byId("sentence").value });
  if (!verdict) return;
  const detail = verdict.mode ? say(verdict.mode) : verdict.request;
  fill(
    byId("verdict"),
    element("strong", {}, say(verdict.verdict), detail && `: ${detail}`),
    verdict.path.map((step) => element("p", {}, pick(step))),
    element("code", {}, verdict.rule),
  );
};

export async function showLearning() {
  showRules();
  const weeks = (await get("weeks"))?.weeks;
  if (!weeks) return;
  const rate = ({ calls, retracted }) => (calls ? (100 * retracted) / calls : 0);
  const tokens = (figures) => Object.values(figures.tokens).reduce((sum, count) => sum + count);
  fill(
    byId("charts"),
    weeklyChart(say("retractionRate"), weeks, rate, (value) => `${Math.round(value)}%`),
    weeklyChart(say("tokensSpent"), weeks, tokens, compact),
  );
  const names = weeks.map(({ week }) => week).reverse();
  choices(byId("week"), names.map((week) => [week, week]), byId("week").value || names[0]);
  showReport();
}

export async function showRules() {
  const rules = (await get("rules"))?.rules.filter((rule) => rule.state !== "removed");
  if (!rules) return;
  rules.sort((a, b) => (b.state === "proposed") - (a.state === "proposed") || b.id - a.id);
  byId("rules").dataset.empty = say("noRules");
  fill(byId("rules"), rules.map(ruleCard));
}

function ruleCard({ id, state, text, since, count, applied, conflict, evidence }) {
  const proposed = state === "proposed";
  const decide = (verb) => () => act(`rules/${verb}`, { rule: String(id) });
  const cases = evidence.map((fire) => element("li", {}, `${fire.ts.slice(5, 10)} ${fire.text}`));
  return element(
    "article.card",
    { "data-state": state, "data-rule": id },
    element("p", {}, proposed ? "" : "🛡 ", pick(text)),
    proposed && element("p.note", {}, say("conflict", conflict)),
    count > 0 && element("details", { open: proposed }, element("summary", {}, say("evidence", count)), element("ul", {}, cases)),
    element(
      "footer",
      {},
      proposed ? element("span.state", {}, say("proposed")) : say("ruleFacts", since.slice(0, 10), applied),
      element(
        "span.actions",
        {},
        proposed && button(say("accept"), decide("accept"), { className: "primary" }),
        button(say("remove"), decide("forget")),
      ),
    ),
  );
}

async function showReport() {
  const report = await get("report", { week: byId("week").value, language });
  if (report) byId("report").innerHTML = report.markdown_html;
}
