// One card for each call, newest first.

import { act, toast } from "./api.js";
import { button, byId, element, fill, withCode } from "./dom.js";
import { passage } from "./search.js";
import { clock, dayAndClock, number, pick, say } from "./words.js";

const WORKING = ["awaiting", "filtered", "running"];

/** `retry` is the later fire that asked the same again, if there is one. */
export function showCard(fire, retry) {
  let card = byId(`fire-${fire.id}`);
  if (fire.state === "ignored") return card?.remove();
  if (!card) {
    card = element("article.card", { id: `fire-${fire.id}` });
    byId("cards").prepend(card);
  }
  card.dataset.state = fire.state;
  card.classList.toggle("dry", fire.dry_run);
  card.ariaBusy = WORKING.includes(fire.state);
  fill(
    card,
    element("h3", {}, fire.request || fire.text),
    // The daemon renders this with raw HTML and images turned off.
    fire.answer && element("div.answer.markdown", { innerHTML: fire.answer_html }),
    !fire.retraction && grounds(fire),
    notes(fire, retry).map((note) => element("p.note", {}, withCode(note))),
    fire.prompt && fire.state === "posted" && prompt(fire),
    element("footer", {}, element("span.facts", {}, facts(fire)), element("span.actions", {}, actions(fire, retry))),
  );
}

function notes({ retraction, problem, over_cap }, retry) {
  if (retraction) return [say(retraction)];
  if (retry) return [say("answeredAs", retry.id)];
  return [problem && pick(problem.text), over_cap && say("overCap")].filter(Boolean);
}

/** What the answer rests on. */
function grounds({ covered, notes, passages, sources }) {
  const span = covered && `${dayAndClock(covered.from)}–${clock(covered.to)}`;
  const link = ({ title, url }) => element("li", {}, element("a", { href: url, target: "_blank", rel: "noreferrer" }, title || url));
  return [
    covered && element("p.grounds", {}, say(covered.partial ? "coversOnly" : "covers", span)),
    notes.map((note) => element("p.grounds", {}, withCode(pick(note)))),
    sources.length > 0 && element("ul.grounds", {}, sources.map(link)),
    passages.length > 0 &&
      element("details", {}, element("summary", {}, say("passages", passages.length)), element("ol.passages", {}, passages.map(passage))),
  ];
}

function prompt(fire) {
  const summary = element("summary", {}, say("prompt"));
  return element("details", {}, summary, element("pre", {}, fire.prompt), element("p", {}, say("dryRunNext")));
}

function facts(fire) {
  const answered = fire.state === "posted";
  return [
    !answered && element("span.state", {}, pick(fire.label)),
    fire.tag && element("span.tag", {}, pick(fire.tag)),
    fire.dry_run && element("span.tag", {}, say("dryRun")),
    element("time", { dateTime: fire.ts }, `#${fire.id} · ${clock(fire.ts)}`),
    fire.tokens > 0 && element("span", {}, say("tokens", number(fire.tokens))),
  ];
}

function actions({ id, state, offer, buttons, answer, problem, retraction }, retry) {
  const notCalled = button(say("notCalled"), () => act("retract", { id }));
  if (retraction) return [retraction === "unconfirmed" && notCalled, button(say("undo"), () => act("undo", { id }))];
  const again = say(state === "failed" || state === "posted" ? "askAgain" : "answerThis");
  return [
    problem && !retry && button(again, () => act("answer", { id }), { className: "primary" }),
    answer && state !== "running" && button(say("copy"), () => copy(answer)),
    offer && !retry && button(pick(offer), () => act("accept-offer", { id }), { className: "primary" }),
    buttons.map(({ label, action, body }) => button(pick(label), () => act(action, { id, ...body }))),
    answer && button(say("badAnswer"), () => act("retract", { id, teach: false })),
    notCalled,
  ];
}

function copy(text) {
  navigator.clipboard.writeText(text).then(() => toast(say("copied")), (error) => toast(error.message));
}
