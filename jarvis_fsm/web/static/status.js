// The header and the banners.

import { act } from "./api.js";
import { button, byId, element, fill } from "./dom.js";
import { clock, number, pick, say } from "./words.js";

const MODES = ["standby", "meeting", "learning"];

export function showStatus(status) {
  const input = status.input ?? { state: "opening", name: "" };
  byId("name").textContent = status.name;
  Object.assign(byId("input"), { className: input.state, textContent: say(input.state, input.name), title: input.name });
  fill(byId("modes"), MODES.map((mode) => modeButton(mode, status.mode)));
  showBudget(status.budget);
  fill(
    byId("banners"),
    status.alerts.map((alert) => element("p.banner", {}, pick(alert.text))),
    status.rules.errors.map((error) =>
      element("p.banner.error", {}, `${error.file}:${error.line}: ${pick(error.cause)} — ${say("lastGood")}`),
    ),
  );
}

export function showOffline() {
  Object.assign(byId("input"), { className: "unavailable", textContent: say("offline") });
}

function modeButton(mode, current) {
  const chosen = mode === current.state;
  const until = chosen && current.expires_at ? ` · ${say("until", clock(current.expires_at))}` : "";
  return button(say(mode) + until, () => act("mode", { mode }), { "aria-pressed": chosen, "data-mode": mode });
}

function showBudget(budget) {
  byId("budget").className = budget.state;
  fill(
    byId("budget"),
    element("progress", { max: budget.cap || 1, value: budget.spent }),
    say("tokens", `${number(budget.spent)} / ${number(budget.cap)}`),
    budget.account === "dry_run" && element("span.tag", {}, say("dryRun")),
  );
}
