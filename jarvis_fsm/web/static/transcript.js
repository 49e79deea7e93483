// The transcript. It shows the end of the day, and fetches earlier lines a page at a time.

import { act, get } from "./api.js";
import { button, byId, element, fill } from "./dom.js";
import { clock, pick, say } from "./words.js";

const MOST_LINES = 1000;
const NEAR_END_PIXELS = 60;

export class Transcript {
  #lines = new Map();
  #day;
  #fires;
  #following = true;

  /** `fires` looks up a fire by id, and the retry of one. */
  constructor(fires) {
    this.#fires = fires;
    const scroller = byId("scroller");
    scroller.onscroll = () => {
      if (!scroller.clientHeight) return;
      this.#following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PIXELS;
    };
    new ResizeObserver(() => this.#follow()).observe(scroller);
    byId("earlier").onclick = () => this.#load(Number(byId("lines").firstChild.dataset.id));
  }

  open(day) {
    this.#day = day;
    this.#following = true;
    this.#lines.clear();
    byId("lines").replaceChildren();
    return this.#load(0);
  }

  add(line) {
    if (!line.ts.startsWith(this.#day)) return;
    this.#show(line);
    while (this.#following && this.#lines.size > MOST_LINES) {
      const oldest = byId("lines").firstChild;
      this.#lines.delete(Number(oldest.dataset.id));
      oldest.remove();
      byId("earlier").hidden = false;
    }
    this.#follow();
  }

  /** A line shows what became of its fire. */
  refresh(fire) {
    for (const line of this.#lines.values()) {
      if (line.fire_id === fire.id || line.id === fire.line_id) this.#show(line);
    }
    this.#follow();
  }

  async #load(before) {
    const day = this.#day;
    const page = await get("lines", { day, before });
    if (!page || day !== this.#day) return;
    const scroller = byId("scroller");
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    page.lines.reverse().forEach((line) => this.#show(line));
    byId("earlier").hidden = !page.more;
    scroller.scrollTop = before ? scroller.scrollHeight - fromEnd : scroller.scrollHeight;
  }

  #show(line) {
    const row = byId(`line-${line.id}`) ?? this.#insert(line);
    const fire = this.#fires.byId(line.fire_id);
    const retried = this.#fires.retryOfLine(line.id);
    const stopped = fire?.state === "ignored" && !retried;
    const answerThis = button(say("answerThis"), () => act("answer-line", { id: line.id }));
    this.#lines.set(line.id, line);
    row.className = stopped ? "stopped" : retried ? "fire" : line.verdict;
    fill(
      row,
      element("time", { dateTime: line.ts }, clock(line.ts)),
      element("p", {}, line.speaker && element("b", {}, `${line.speaker} `), line.text),
      stopped && element("p.why", {}, `${pick(fire.reason)} `, element("code", {}, fire.rule)),
      (stopped || (line.verdict === "ignore" && !retried)) && answerThis,
    );
  }

  /** Lines stand in the order that they were spoken, whenever they arrived. */
  #insert({ id, ts }) {
    const list = byId("lines");
    const at = Date.parse(ts);
    const row = element("li", { id: `line-${id}`, "data-id": id, "data-at": at });
    const isEarlier = ({ dataset }) => (Number(dataset.at) - at || Number(dataset.id) - id) < 0;
    let next = !list.lastChild || isEarlier(list.lastChild) ? null : list.firstChild;
    while (next && isEarlier(next)) next = next.nextSibling;
    return list.insertBefore(row, next);
  }

  #follow() {
    if (this.#following) byId("scroller").scrollTop = byId("scroller").scrollHeight;
  }
}
