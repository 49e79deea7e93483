// One card for each call.

import { act } from "./api.js";
import { button, element, remembering, rendered, withCode } from "./dom.js";
import { isWorking } from "./room.js";
import { passage } from "./search.js";
import { toast } from "./toast.js";
import { clock, dayAndClock, language, pick, say } from "./words.js";

const LONG_REQUEST_CHARACTERS = 120;

/** The cards of some fires, newest first. `prefix` begins their ids, so that two views can hold the same one. */
export const cards = (fires, outcomes, prefix) =>
  fires
    .filter((fire) => fire.state !== "ignored")
    .map((fire) => card(fire, outcomes.retryOf(fire), prefix, language))
    .reverse();

/** `retry` is the id of the later fire that asked the same again, if there is one. */
const card = remembering((fire, retry, prefix) =>
  element(
    `article.card${fire.dry_run ? ".dry" : ""}${retry ? ".retried" : ""}`,
    { id: `${prefix}fire-${fire.id}`, "data-state": fire.state, "aria-busy": isWorking(fire) },
    heading(fire.request || fire.text),
    fire.answer && element("div.answer.markdown", {}, rendered(fire.answer_html)),
    !fire.retraction && grounds(fire),
    notes(fire, retry).map((note) => element("p.note", {}, withCode(note))),
    fire.prompt && fire.state === "posted" && prompt(fire),
    element("footer", {}, element("span.facts", {}, facts(fire, retry)), element("span.actions", {}, actions(fire, retry))),
  ),
);

/** A long request is folded, or it would bury its answer. */
function heading(request) {
  const whole = element("h3", {}, request);
  return request.length > LONG_REQUEST_CHARACTERS ? element("details.request", {}, element("summary", {}, whole)) : whole;
}

function notes({ retraction, problem, progress, over_cap }, retry) {
  if (retraction) return [say(retraction)];
  if (retry) return [say("answeredAs", String(retry))];
  return [progress && pick(progress), problem && pick(problem.text), over_cap && say("overCap")].filter(Boolean);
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
      element(
        "details",
        { key: "passages" },
        element("summary", {}, say("passages", passages.length)),
        element("ol.passages", {}, passages.map(passage)),
      ),
  ];
}

function prompt(fire) {
  const summary = element("summary", {}, say("prompt"));
  return element("details", { key: "prompt" }, summary, element("pre", {}, fire.prompt), element("p", {}, say("dryRunNext")));
}

function facts(fire, retry) {
  return [
    fire.state !== "posted" && !retry && !fire.progress && element("span.state", {}, pick(fire.label)),
    fire.tag && element("span.tag", {}, pick(fire.tag)),
    fire.dry_run && element("span.tag", {}, say("dryRun")),
    element("time", { datetime: fire.ts }, `#${fire.id} · ${clock(fire.ts)}`),
    fire.tokens > 0 && element("span", {}, say("tokens", fire.tokens)),
  ];
}

function actions(fire, retry) {
  const { id, state, offer, buttons, answer, problem, retraction } = fire;
  const notCalled = fire.teaches && button(say("notCalled"), () => act("retract", { id }));
  if (retraction) return [retraction === "unconfirmed" && notCalled, button(say("undo"), () => act("undo", { id }))];
  const again = say(state === "failed" || state === "posted" ? "askAgain" : "answerThis");
  const takeBack = () => act("retract", { id, teach: false });
  return [
    problem && !retry && button(again, () => act("answer", { id }), { look: "primary" }),
    answer && state !== "running" && button(say("copy"), () => copy(fire.copy)),
    offer && !retry && button(pick(offer), () => act("accept-offer", { id }), { look: "primary" }),
    buttons.map(({ label, action, body }) => button(pick(label), () => act(action, { id, ...body }))),
    answer ? button(say("badAnswer"), takeBack) : !fire.teaches && !retry && button(say("takeBack"), takeBack),
    notCalled,
  ];
}

function copy(text) {
  navigator.clipboard.writeText(text).then(() => toast(say("copied")), (error) => toast(error.message));
}
