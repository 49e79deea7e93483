// One card for each call, newest first.

import { act } from "./api.js";
import { button, byId, element, fill } from "./dom.js";
import { clock, number, pick, say } from "./words.js";

export function showCards(fires) {
  byId("cards").replaceChildren();
  fires.forEach(showCard);
}

export function showCard(fire) {
  let card = byId(`fire-${fire.id}`);
  if (fire.state === "ignored") return card?.remove();
  if (!card) {
    card = element("article.card", { id: `fire-${fire.id}` });
    byId("cards").prepend(card);
  }
  card.dataset.state = fire.state;
  fill(
    card,
    element("h2", {}, fire.request || fire.text),
    // The daemon renders this with raw HTML and images turned off.
    element("div.answer", { innerHTML: fire.answer_html }),
    fire.problem && fire.state !== "retracted" && element("p.problem", {}, pick(fire.problem.text)),
    fire.over_cap && element("p.problem", {}, say("overCap")),
    fire.prompt && element("details", {}, element("summary", {}, say("prompt")), element("pre", {}, fire.prompt)),
    element("footer", {}, facts(fire), actions(fire)),
  );
}

function facts(fire) {
  return [
    element("span.state", {}, pick(fire.label)),
    element("time", { dateTime: fire.ts }, clock(fire.ts)),
    fire.tokens > 0 && element("span", {}, say("tokens", number(fire.tokens))),
    fire.dry_run && element("span.tag", {}, say("dryRun")),
  ];
}

function actions({ id, state, problem }) {
  if (state === "retracted") return button(say("undo"), () => act("undo", { id }));
  return [
    problem && button(say("answerThis"), () => act("answer", { id })),
    button(say("notCalled"), () => act("retract", { id })),
  ];
}
