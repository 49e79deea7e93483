// A stretch of the transcript of a day or a meeting, which grows a page at a time in either direction.

import { act, get, read } from "./api.js";
import { button, byId, element, fill, keepingPlace, remembering } from "./dom.js";
import { redraw } from "./drawing.js";
import { edition } from "./remote.js";
import { clock, language, pick, say } from "./words.js";

const PAGE_LINES = 200;
const MOST_LINES = 1000;
const NEAR_END_PIXELS = 60;

export class Transcript {
  #prefix;
  #scroller;
  #place = {}; // the `day` or the `meeting`, the `line` to open it at, and the `card` that has the focus if any
  #opened;
  #edition;
  #stretch = { lines: [] }; // and whether there are `earlier` and `later` ones
  #arrivals = null; // the lines that have come since the stretch was asked for
  #isFollowing = false;
  #mustScroll = false;

  /** `prefix` begins the ids of its elements. */
  constructor(prefix) {
    this.#prefix = prefix;
    const scroller = (this.#scroller = byId(`${prefix}scroller`));
    scroller.onscroll = () => {
      const fromEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
      if (scroller.clientHeight && !this.#arrivals) this.#isFollowing = fromEnd < NEAR_END_PIXELS && !this.#stretch.later;
    };
    new ResizeObserver(() => this.#scroll()).observe(scroller);
  }

  draw(place, outcomes) {
    if (JSON.stringify(place) !== this.#opened) this.#open(place);
    else if (edition() !== this.#edition) this.#load();
    const { lines, earlier, later } = this.#stretch;
    const [prefix, cited] = [this.#prefix, Number(place.line)];
    const rows = lines.map((line) => row(line, outcomes.fireOf(line), outcomes.wasAskedFor(line), line.id === cited, prefix, language));
    const change = () => {
      fill(byId(`${prefix}earlier`), earlier && button(say("earlier"), () => this.#extend("before")));
      fill(byId(`${prefix}lines`), rows);
      fill(byId(`${prefix}later`), later && button(say("later"), () => this.#extend("after")));
    };
    if (this.#isFollowing || this.#mustScroll) change();
    else keepingPlace(this.#scroller, byId(`${prefix}lines`), change);
    this.#scroll();
  }

  /** Takes in a line that has just been heard or has changed, during the `meeting` with that id if any. */
  add(line, meeting) {
    const place = this.#place;
    if (place.meeting ? Number(place.meeting) !== meeting : !line.ts.startsWith(place.day)) return;
    this.#arrivals?.push(line);
    this.#insert(line);
  }

  #open(place) {
    [this.#place, this.#opened] = [place, JSON.stringify(place)];
    this.#stretch = { lines: [] };
    this.#isFollowing = !place.meeting && !place.line;
    this.#mustScroll = Boolean(place.line);
    this.#load();
  }

  /** Reads the stretch, or reads it again since some of it may have been erased. */
  async #load() {
    this.#edition = edition();
    const arrivals = (this.#arrivals = []);
    const stretch = (await this.#sameStretch()) ?? (await this.#firstStretch());
    if (arrivals !== this.#arrivals) return;
    this.#arrivals = null;
    if (!stretch) return;
    this.#stretch = stretch;
    arrivals.forEach((line) => this.#insert(line));
    redraw();
  }

  async #sameStretch() {
    const { lines, later } = this.#stretch;
    if (this.#isFollowing) return null;
    const [line, before, after] = lines.length
      ? [lines[0].id, 0, lines.length - 1 + (later ? 0 : PAGE_LINES)]
      : [this.#place.line, PAGE_LINES / 2, PAGE_LINES / 2];
    const near = line && (await read("lines/near", { line, before, after, within: this.#within }));
    return near?.lines ? near : null;
  }

  /** The end of a day, or the start of a meeting. */
  async #firstStretch() {
    const { day, meeting } = this.#place;
    const page = await (meeting ? read("meeting/lines", { meeting }) : read("lines", { day, imports: false }));
    return page && { lines: page.lines ?? [], [meeting ? "later" : "earlier"]: page.more };
  }

  get #within() {
    return this.#place.meeting ? "meeting" : "day";
  }

  async #extend(side) {
    const stretch = this.#stretch;
    const edge = () => stretch.lines.at(side === "before" ? 0 : -1).id;
    const line = edge();
    const page = await get("lines/near", { line, before: 0, after: 0, [side]: PAGE_LINES, within: this.#within });
    if (!page || line !== edge()) return;
    if (side === "before") Object.assign(stretch, { lines: [...page.lines, ...stretch.lines.slice(1)], earlier: page.earlier });
    else Object.assign(stretch, { lines: [...stretch.lines.slice(0, -1), ...page.lines], later: page.later });
    this.#isFollowing = false;
    redraw();
  }

  /** Lines stand in the order that they were spoken, whenever they arrived. */
  #insert(line) {
    const { lines, earlier, later } = this.#stretch;
    const at = lines.findLastIndex(({ ts, id }) => (Date.parse(ts) - Date.parse(line.ts) || id - line.id) <= 0);
    const isOutside = (at < 0 && earlier) || (at === lines.length - 1 && later);
    if (lines[at]?.id === line.id) lines[at] = line;
    else if (!isOutside) lines.splice(at + 1, 0, line);
    if (this.#isFollowing && lines.length > MOST_LINES) {
      lines.splice(0, lines.length - MOST_LINES);
      this.#stretch.earlier = true;
    }
  }

  #scroll() {
    const cited = this.#mustScroll && byId(`${this.#prefix}line-${this.#place.line}`);
    if (cited && this.#scroller.clientHeight) {
      this.#mustScroll = false;
      cited.scrollIntoView({ block: "center" });
      if (!this.#place.card) cited.focus({ preventScroll: true });
    } else if (this.#isFollowing) {
      this.#scroller.scrollTop = this.#scroller.scrollHeight;
    }
  }
}

/** A line shows what became of its `fire`. Only the day's transcript, which has no `prefix`, offers to answer one. */
const row = remembering((line, fire, wasAskedFor, isCited, prefix) => {
  const isStopped = fire?.state === "ignored" && !wasAskedFor;
  const look = isStopped ? "stopped" : wasAskedFor ? "fire" : line.verdict;
  return element(
    `li.${look}`,
    { id: `${prefix}line-${line.id}`, "aria-current": isCited ? "location" : null, tabindex: isCited ? -1 : null },
    element("time", { datetime: line.ts }, clock(line.ts)),
    element("p", {}, line.speaker && element("b", {}, `${line.speaker} `), line.text),
    isStopped && element("p.why", {}, `${pick(fire.reason)} `, element("code", {}, fire.rule)),
    !prefix && ["stopped", "ignore"].includes(look) && button(say("answerThis"), () => act("answer-line", { id: line.id })),
  );
});
