// The header and the banners.

import { act } from "./api.js";
import { button, byId, element, fill, withCode } from "./dom.js";
import { showJobs } from "./jobs.js";
import { number, pick, say } from "./words.js";

const MODES = ["standby", "meeting", "learning"];
const MICROPHONE_STATES = ["opening", "listening", "no_signal", "unavailable", "paused"];
const EXTRA_TOKENS = 10_000;
const COUNTDOWN_MILLISECONDS = 5000;
let mode;

setInterval(() => mode && showModes(), COUNTDOWN_MILLISECONDS);

export function showStatus(status) {
  mode = status.mode;
  byId("name").textContent = status.name;
  showInput(status.input ?? { state: "opening", name: "" }, status.paused);
  showModes();
  showJobs(status.job_cards);
  showBudget(status.budget);
  fill(
    byId("banners"),
    status.alerts.map((alert) => banner("warn", pick(alert.text))),
    status.rules.errors.map(({ file, line, cause }) =>
      banner("error", `${file.split("/").pop()}:${line}: ${pick(cause)} — ${say("lastGood")}`),
    ),
    status.rules.warnings.slice(0, 3).map((warning) => banner("quiet", pick(warning))),
    status.pending.map(({ text, when }) =>
      when === "restart"
        ? banner("warn", pick(text))
        : banner(when === "failed" ? "error" : "quiet", pick(text), button(say("applyNow"), () => act("reload"))),
    ),
    status.notices.map(noticeBanner),
  );
}

export function showOffline(why) {
  Object.assign(byId("input"), { className: "unavailable", textContent: say(why) });
  showLevel({ level: 0 });
}

export function showLevel({ level }) {
  byId("level").style.scale = `${level} 1`;
}

function showInput({ state, name }, paused) {
  const isMicrophone = MICROPHONE_STATES.includes(state);
  Object.assign(byId("input"), { className: state, textContent: say(state, name), title: name });
  byId("meter").hidden = !["listening", "no_signal"].includes(state);
  const toggle = paused ? "resume" : "pause";
  fill(byId("pause"), isMicrophone && button(say(toggle), () => act(toggle), { className: paused ? "primary" : "" }));
}

function showModes() {
  const minutes = Math.max(0, Math.ceil((new Date(mode.expires_at) - Date.now()) / 60_000));
  const left = say("left", `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`);
  fill(
    byId("modes"),
    MODES.map((name) => {
      const chosen = name === mode.state;
      const label = [say(name), chosen && mode.expires_at && element("small", {}, left)];
      return button(label, () => act("mode", { mode: name }), { "aria-pressed": chosen, "data-mode": name });
    }),
  );
}

function showBudget({ state, spent, cap, calls_left, account }) {
  const stopped = state === "exhausted";
  byId("budget").className = state;
  fill(
    byId("budget"),
    element("progress", { max: cap || 1, value: spent, "aria-label": say("tokensSpent") }),
    element("span", {}, `${number(spent)} / ${number(cap)}`),
    element("strong", {}, stopped ? say("exhausted") : say("callsLeft", number(calls_left))),
    stopped && button(say("addTokens"), () => act("budget/resume", { extra: EXTRA_TOKENS })),
    account === "dry_run" && element("span.tag", {}, say("dryRun")),
  );
}

function banner(tone, text, ...buttons) {
  return element(`div.banner.${tone}`, {}, element("p", {}, withCode(text)), buttons);
}

function noticeBanner({ notice, text, banner: prominent, button: offer }) {
  function press() {
    if (offer.page) location.hash = offer.page;
    act("notice/press", { notice });
  }
  const node = banner(
    prominent ? "warn" : "quiet",
    pick(text),
    offer && button(pick(offer.label), press, { className: "primary" }),
    button("✕", () => act("notice/dismiss", { notice }), { className: "plain", "aria-label": say("dismiss") }),
  );
  node.dataset.notice = notice;
  return node;
}
