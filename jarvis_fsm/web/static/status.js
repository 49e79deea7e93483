// The header and the banners.

import { go } from "./address.js";
import { act } from "./api.js";
import { button, byId, element, fill, withCode } from "./dom.js";
import { room } from "./room.js";
import { number, pick, say } from "./words.js";

const MODES = ["standby", "meeting", "learning"];
const EXTRA_TOKENS = 10_000;
const MOST_WARNINGS = 3;

export function drawStatus() {
  const { status, lost } = room;
  drawInput(status, lost);
  fill(byId("banners"), lost === "signedOut" && banner("error", say("howToSignIn")), status && banners(status));
  byId("banners").tabIndex = byId("banners").firstChild ? 0 : -1; // it scrolls when there are many
  if (!status) return;
  fill(byId("name"), status.name);
  fill(byId("modes"), MODES.map((name) => modeButton(name, status.mode)));
  drawBudget(status.budget);
}

export function showLevel({ level }) {
  byId("level").style.scale = `${level} 1`;
}

function drawInput(status, lost) {
  const { state: own, name } = status?.input ?? { state: "opening", name: "" };
  const state = lost ?? (status?.paused ? "paused" : own);
  Object.assign(byId("input"), { className: lost ? "unavailable" : state, title: name });
  fill(byId("input"), (status || lost) && say(state, name));
  byId("meter").hidden = !["listening", "no_signal"].includes(state);
  const toggle = status?.paused ? "resume" : "pause";
  const look = status?.paused ? "primary" : null;
  fill(byId("pause"), status && !lost && state !== "ended" && button(say(toggle), () => act(toggle), { key: "toggle", look }));
}

function modeButton(name, { state, expires_at }) {
  const minutes = Math.max(0, Math.ceil((new Date(expires_at) - Date.now()) / 60_000));
  const left = say("left", `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`);
  const label = [say(name), name === state && expires_at && element("small", {}, left)];
  return button(label, () => act("mode", { mode: name }), { key: name, "aria-pressed": name === state, "data-mode": name });
}

function drawBudget({ state, spent, cap, calls_left, account, stopped, has_room }) {
  const [lift, fields] = has_room ? ["resumeAnswers", {}] : ["addTokens", { extra: EXTRA_TOKENS }];
  byId("budget").className = state;
  fill(
    byId("budget"),
    element("progress", { max: cap || 1, value: spent, "aria-label": say("tokensSpent") }),
    element("span", {}, `${number(spent)} / ${number(cap)}`),
    element("strong", {}, stopped ? pick(stopped) : say("callsLeft", calls_left)),
    stopped && button(say(lift), () => act("budget/resume", fields)),
    account === "dry_run" && element("span.tag", {}, say("dryRun")),
  );
}

const banners = ({ alerts, rules, pending, notices }) => [
  alerts.map((alert) => banner("warn", pick(alert.text))),
  rules.errors.map(({ file, line, cause }) => banner("error", `${file.split("/").pop()}:${line}: ${pick(cause)} — ${say("lastGood")}`)),
  rules.warnings.slice(0, MOST_WARNINGS).map((warning) => banner("quiet", pick(warning))),
  pending.map(({ text, when }) =>
    when === "restart"
      ? banner("warn", pick(text))
      : banner(when === "failed" ? "error" : "quiet", pick(text), [button(say("applyNow"), () => act("reload"))]),
  ),
  notices.map(noticeBanner),
];

const banner = (tone, text, buttons = [], attributes = {}) =>
  element(`div.banner.${tone}`, attributes, element("p", {}, withCode(text)), buttons);

function noticeBanner({ notice, text, banner: prominent, button: offer }) {
  function press() {
    if (offer.page) go(offer.page, { week: offer.week });
    act("notice/press", { notice });
  }
  const buttons = [
    offer && button(pick(offer.label), press, { look: "primary" }),
    button("✕", () => act("notice/dismiss", { notice }), { look: "plain", "aria-label": say("dismiss") }),
  ];
  return banner(prominent ? "warn" : "quiet", pick(text), buttons, { key: notice, "data-notice": notice });
}
