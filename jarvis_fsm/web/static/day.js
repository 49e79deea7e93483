// The day on show: its fires, as cards and in the transcript.

import { get } from "./api.js";
import { showCard } from "./cards.js";
import { button, byId, choices, element } from "./dom.js";
import { Transcript } from "./transcript.js";
import { say } from "./words.js";

export class Day {
  fires = new Map();
  #retries = new Map(); // line id -> the latest fire that a person asked for on that line
  #status;
  #chosen = null; // null follows today
  #transcript = new Transcript({ byId: (id) => this.fires.get(id), retryOfLine: (id) => this.#retries.get(id) });

  constructor() {
    byId("day").onchange = () => this.choose(byId("day").value);
  }

  get #day() {
    return this.#chosen ?? this.#status.day;
  }

  /** A new connection, with all of today's fires. */
  reset(state) {
    this.#status = state;
    if (this.#chosen === null) this.#open(state.fires);
    else this.choose(this.#chosen);
  }

  update(status) {
    const isNewDay = status.day !== this.#status.day;
    this.#status = status;
    if (isNewDay && this.#chosen === null) this.#open([]);
  }

  async choose(day) {
    const reply = await get("fires", { day });
    if (!reply) return;
    this.#chosen = day === this.#status.day ? null : day;
    this.#open(reply.fires);
  }

  addFire(fire) {
    if (!fire.ts.startsWith(this.#day)) {
      // Someone has called, and must see the answer.
      if (this.#chosen && fire.state === "running" && !fire.answer) this.choose(this.#status.day);
      return;
    }
    this.#remember(fire);
    for (const changed of [this.fires.get(fire.parent_id), fire]) if (changed) this.#showCard(changed);
    this.#transcript.refresh(fire);
  }

  addLine(line) {
    this.#transcript.add(line);
  }

  #remember(fire) {
    this.fires.set(fire.id, fire);
    const isRetry = fire.by_request && fire.line_id && !fire.follow_up;
    if (isRetry && fire.id >= (this.#retries.get(fire.line_id)?.id ?? 0)) this.#retries.set(fire.line_id, fire);
  }

  #showCard(fire) {
    const retry = this.#retries.get(fire.line_id);
    showCard(fire, retry?.id > fire.id ? retry : null);
  }

  async #open(fires) {
    const today = this.#status.day;
    this.fires.clear();
    this.#retries.clear();
    byId("cards").replaceChildren();
    byId("cards").dataset.empty = this.#chosen ? say("noCardsThen") : say("noCards", this.#status.name);
    fires.forEach((fire) => this.#remember(fire));
    fires.forEach((fire) => this.#showCard(fire));
    byId("past")?.remove();
    if (this.#chosen) {
      const back = button(say("backToToday"), () => this.choose(this.#status.day));
      byId("cards").before(element("div.banner.quiet", { id: "past" }, element("p", {}, say("showingDay", this.#chosen)), back));
    }
    this.#transcript.open(this.#day);
    const earlier = ((await get("days"))?.days ?? []).filter((day) => day !== today).reverse();
    choices(byId("day"), [[today, say("today")], ...earlier.map((day) => [day, day])], this.#day);
  }
}
