// What a view reads from the daemon, kept until an event says that it has changed.

import { query, read } from "./api.js";
import { button } from "./dom.js";
import { redraw } from "./drawing.js";
import { say } from "./words.js";

const changes = new Map(); // topic -> how often it has changed

/** The topic "everything" is a new connection, after which any talk may have been erased. */
export function changed(topic) {
  changes.set(topic, (changes.get(topic) ?? 0) + 1);
  redraw();
}

/** A number that grows with each change to any of these topics. */
export const edition = (...topics) => ["everything", ...topics].reduce((sum, topic) => sum + (changes.get(topic) ?? 0), 0);

export class Remote {
  error = null;
  #route;
  #topics;
  #pageSize;
  #pages = 1;
  #subject;
  #asked;
  #reply = null;

  /** With a `pageSize`, the route takes a `limit` and says whether there is `more`. */
  constructor(route, { topics = [], pageSize } = {}) {
    this.#route = route;
    this.#topics = topics;
    this.#pageSize = pageSize;
  }

  /** The reply, or null until there is one. An outdated reply stands until the next comes, so that nothing flickers. */
  read(parameters = {}) {
    const subject = query(parameters);
    if (subject !== this.#subject) [this.#subject, this.#pages, this.#reply, this.error] = [subject, 1, null, null];
    const asking = `${subject} ${this.#pages} ${edition(...this.#topics)}`;
    if (asking !== this.#asked) this.#ask((this.#asked = asking), parameters);
    return this.#reply;
  }

  moreButton() {
    const more = () => {
      this.#pages += 1;
      redraw();
    };
    return this.#reply?.more && button(say("more"), more);
  }

  async #ask(asking, parameters) {
    const reply = await read(this.#route, { ...parameters, limit: this.#pageSize && this.#pageSize * this.#pages });
    if (!reply || asking !== this.#asked) return;
    [this.#reply, this.error] = reply.error ? [null, reply.error] : [reply, null];
    redraw();
  }
}
