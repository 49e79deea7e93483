// The timers and reminders that are running.

import { act } from "./api.js";
import { button, element } from "./dom.js";
import { room } from "./room.js";
import { clock, dayAndClock, length, say } from "./words.js";

export const timerRows = (timers) =>
  timers.map(({ id, due, text }) =>
    element(
      "li.row",
      { key: id, "data-timer": id },
      element("span", {}, "⏰ ", element("time", { datetime: due }, (due.startsWith(room.status.day) ? clock : dayAndClock)(due)), ` ${text}`),
      element("small", {}, say("left", length((Date.parse(due) - Date.now()) / 1000))),
      button(say("cancel"), () => act("timers/cancel", { id })),
    ),
  );
